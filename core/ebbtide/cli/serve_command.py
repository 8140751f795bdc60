"""`ebbtide serve FILE [--host H] [--port P] [--json]`"""

import json
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread

from ebbtide import Campaign, Refusal
from ebbtide.model.names import listed
from ebbtide.seats.addresses import LOOPBACK
from ebbtide.seats.hosting import FAILED, Hosting, Job
from ebbtide.seats.keys import TELEVISION, Keys
from ebbtide.seats.stand_in import stand_in
from ebbtide.session.prompting import title_of
from ebbtide.session.prompts import GM
from ebbtide.session.session import Session

# Far past the limit on a move line, which is what then refuses it.
_LINE_BYTES = 65_536


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--host", metavar="H", help="this computer's address on the room's network")
    parser.add_argument("--port", metavar="P", type=_port, help="0 picks a free one")
    parser.add_argument("--json", action="store_true", help="print each line as JSON")


def run(options: Namespace) -> None:
    jobs: SimpleQueue[Job | None] = SimpleQueue()
    with Campaign.open(options.file) as campaign:
        keys = Keys(campaign.path)
        port = keys.port if options.port is None else options.port
        hosting = Hosting(Session(campaign), keys, options.host or LOOPBACK, port, jobs.put, failed=_give_up)
        with closing(hosting), closing(_Desk(hosting, options.json)) as desk:
            if hosting.host != LOOPBACK and port:
                keys.remember(hosting.host, port)
            desk.print_seats()
            Thread(target=_read_lines, args=(jobs.put, desk.take), daemon=True).start()
            while True:
                # Windows does not deliver Ctrl+C to a wait without end.
                with suppress(Empty):
                    if (job := jobs.get(timeout=1)) is None:
                        return
                    job()
                    desk.answer_for_the_gm()


def _give_up() -> None:
    raise Refusal(FAILED)


class _Desk:
    """The GM's side. `? LINE` puts the players' questions to their phones, and `!` stops waiting for anyone."""

    def __init__(self, hosting: Hosting, as_json: bool) -> None:
        self.hosting, self.session, self.as_json = hosting, hosting.session, as_json

    def print_seats(self) -> None:
        characters = (one for one in self.session.state.roster if one.attendance != "retired")
        seats = {one.name: link for one in characters if (link := self.hosting.link(one.id))}
        television = self.hosting.link(TELEVISION)
        if self.as_json:
            print(json.dumps({"seats": seats, "television": television or None}), flush=True)
            return
        for name, link in (*seats.items(), ("The television", television or "revoked")):
            print(f"{name}: {link}")
        print("Type the GM's move lines. The table closes when input ends.", flush=True)

    def take(self, line: str) -> None:
        shown: dict[str, object]
        try:
            log = self._play(line.strip())
            shown, words = {"log": log}, " ".join(log) or "Nothing changed."
        except Refusal as refusal:
            shown, words = {"refusal": str(refusal)}, f"Refused: {refusal}"
        self.hosting.refresh()
        print(json.dumps(shown) if self.as_json else " ".join(words.splitlines()), flush=True)

    def close(self) -> None:
        """Say which moves were never made. Standard output keeps to one line for each line of input."""
        own = [title_of(self.session.previews, one) for one in self.session.waiting()]
        for title in (*own, *self.hosting.unfinished()):
            print(f"Still waiting when the table closed, and so not made: {title}.", file=sys.stderr)

    def answer_for_the_gm(self) -> None:
        """An enemy's save against a player's power, say, would otherwise wait for ever."""
        for prompt in self.session.prompts():
            try:
                stand_in(self.session, prompt.owner, self.hosting.seating.answering())
            except Refusal:
                self.session.cancel(prompt.owner)
                self.hosting.seating.tell(prompt.owner, "That move needs the GM's window.")

    def _play(self, line: str) -> list[str]:
        session = self.session
        if line != "!" and not line.startswith("?"):
            return session.apply(lambda campaign: campaign.do(line, dice=session.dice))
        last = session.campaign.next_undo()
        if line == "!":
            for prompt in session.prompts():
                stand_in(session, prompt.owner)
            for who in list(self.hosting.seating.requests):
                self.hosting.seating.allow(who)
        else:
            session.play_line(line[1:].strip())
            try:
                stand_in(session, GM, self.hosting.seating.answering())
            except Refusal:
                session.cancel()
                raise
        if waiting := session.prompt():
            asked = dict.fromkeys(session.state.characters[one.answerer].name for one in waiting.questions)
            return [f"Waiting for {listed(asked)}."]
        made = session.campaign.next_undo()
        return [str(logged) for logged in made.lines] if made and made != last else []


def _read_lines(post: Callable[[Job | None], None], take: Callable[[str], None]) -> None:
    """Unbuffered, since Python cannot exit while a thread waits in a buffered read."""
    rest = b""
    with suppress(OSError):
        while chunk := os.read(0, _LINE_BYTES):
            *lines, rest = (rest + chunk).split(b"\n")
            rest = rest[:_LINE_BYTES]
            for line in lines:
                post(partial(take, line.decode("utf-8-sig", "replace")))
    if rest:
        post(partial(take, rest.decode("utf-8-sig", "replace")))
    post(None)


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) <= 65535):
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)
