"""The phones of `eight_phones`. Each line of input is an order in JSON, and gets a line in reply."""

import json
import sys
import time
from contextlib import suppress
from http.client import HTTPException
from queue import SimpleQueue
from threading import Thread

from tests.phoning import Phone


class Handsets:
    def join(self, links):
        self.phones, self.arrivals = [Phone(link) for link in links], [SimpleQueue() for _ in links]
        for phone, arrivals in zip(self.phones, self.arrivals, strict=True):
            Thread(target=_listen, args=(phone.open("events"), arrivals), daemon=True).start()
            arrivals.get(timeout=10)

    def tap(self, at, line):
        """Return the seconds until the last of the others has the new view."""
        # The views of the last undo must have come, or they would pass for this tap's.
        time.sleep(0.1)
        for arrivals in self.arrivals:
            while not arrivals.empty():
                arrivals.get()
        start = time.perf_counter()
        assert self.phones[at].move(line) == (200, {"waiting": False})
        return max(arrivals.get(timeout=10) for other, arrivals in enumerate(self.arrivals) if other != at) - start


def _listen(stream, arrivals):
    with suppress(OSError, HTTPException):
        for line in stream:
            if line.startswith(b"data: "):
                arrivals.put(time.perf_counter())


if __name__ == "__main__":
    handsets = Handsets()
    for order in sys.stdin:
        name, *arguments = json.loads(order)
        print(json.dumps(getattr(handsets, name)(*arguments)), flush=True)
