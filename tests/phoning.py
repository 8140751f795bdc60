"""A table served on loopback, and phones that talk to it over real HTTP."""

import json
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import count
from random import Random
from urllib.parse import urlsplit

from ebbtide import Campaign
from ebbtide.seats.hosting import Hosting
from ebbtide.seats.keys import Keys
from ebbtide.session.session import Session
from tests.playing import named

LOOPBACK = "127.0.0.1"
_IDS = count()


class Phone:
    def __init__(self, link):
        parts = urlsplit(link)
        assert parts.hostname == LOOPBACK
        self.link, self.port, self.path = link, parts.port, parts.path

    def open(self, name, body=None, headers=None):
        connection = HTTPConnection(LOOPBACK, self.port, timeout=60)
        headers = {"Connection": "close", **(headers or {})}
        connection.request("GET" if body is None else "POST", self.path + name, body, headers)
        return connection.getresponse()

    def request(self, name, body=None, headers=None):
        with self.open(name, body, headers) as response:
            return response.status, response.read()

    def post(self, name, **sent):
        status, body = self.request(name, json.dumps({"id": str(next(_IDS)), **sent}))
        return status, json.loads(body)

    def move(self, line, **more):
        return self.post("move", line=line, **more)

    def answer(self, *answers, **more):
        return self.post("answer", **{"prompt": self.prompt["id"], "answers": dict(enumerate(answers)), **more})

    @property
    def view(self):
        return json.loads(self.request("view")[1])

    @property
    def prompt(self):
        return self.view["prompt"]


def next_view(stream):
    """The next view on an open `events` response, or None once it has ended."""
    for _ in range(20):
        line = stream.readline()
        if not line or line.startswith(b"data: "):
            return json.loads(line[6:]) if line else None
    raise AssertionError("No view came.")


class Served:
    """The session has a thread of its own, as it has in the window, so that a test can wait on a reply."""

    def __init__(self, path, state):
        self.thread, self.noticed = ThreadPoolExecutor(1), []
        self.campaign = self.thread.submit(Campaign.create_from, path, state).result()
        self.session, self.keys = Session(self.campaign, Random(1)), Keys(path)
        self.hosting = Hosting(self.session, self.keys, LOOPBACK, 0, self.thread.submit, self.noticed.append)

    def __getitem__(self, name):
        return named(self.session.state, name)

    def gm(self, work, *arguments):
        def job():
            result = work(*arguments)
            self.hosting.refresh_soon()
            self.hosting.refresh()
            return result

        return self.thread.submit(job).result()

    def do(self, *lines):
        """Play lines to their end."""
        for line in lines:
            self.gm(self.session.apply, lambda campaign, line=line: campaign.do(line, dice=self.session.dice))

    def type(self, line):
        self.gm(self.session.play_line, line)

    def ambush(self):
        self.do("encounter Ambush add 2 Reef Crab", "start Ambush level medium rolled 20 18 16 14 12 5")

    def phone(self, name):
        return Phone(self.hosting.link(self[name].id))

    def close(self):
        self.thread.submit(self.hosting.close).result()
        self.thread.submit(self.campaign.close).result()
        self.thread.shutdown()
