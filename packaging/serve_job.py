"""Serve a campaign with one installed Ebbtide, and use a seat over loopback: `serve_job.py PROGRAM FILE`."""

import json
import re
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

# How the page, its styles and its scripts name one another.
_NAMED = re.compile(rb'(?:href=|src=|url\(|from )"(?:\./)?([\w.]+)"')


def fetch(link: str, name: str, body: str | None = None) -> bytes:
    seat = urlsplit(link)
    connection = HTTPConnection("127.0.0.1", seat.port, timeout=30)
    connection.request("POST" if body else "GET", seat.path + name, body)
    with connection.getresponse() as response:
        if response.status != 200:
            sys.exit(f"'{name}' gave {response.status}.")
        return response.read()


def whole_page(link: str) -> set[str]:
    names = [""]
    for name in names:
        names += {found.decode() for found in _NAMED.findall(fetch(link, name))}.difference(names)
    return set(names)


def main(program: str, file: str) -> None:
    command = [program, "serve", file, "--port", "0", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as served:
        assert served.stdout
        links = json.loads(served.stdout.readline())
        cy = links["seats"]["Cy"]
        assert {"phone.js", "prompt.js", "themes.css", "inter.ttf"} <= whole_page(cy)
        assert "television.js" in whole_page(links["television"])
        before = json.loads(fetch(cy, "view"))["me"]["pools"]["spirit"]["points"]
        fetch(cy, "move", json.dumps({"id": "1", "line": "Cy shield"}))
        assert json.loads(fetch(cy, "view"))["me"]["pools"]["spirit"]["points"] == before - 2
        assert json.loads(fetch(cy, "story"))["recap"]
    sys.exit(served.returncode)


if __name__ == "__main__":
    main(*sys.argv[1:])
