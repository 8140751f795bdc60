"""A session, served to its seats. The window and `ebbtide serve` each run one of these."""

import errno
import os
import socket
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

import msgspec

from ebbtide.error_log import write_log
from ebbtide.model.state import State
from ebbtide.refusal import Refusal
from ebbtide.seats.addresses import LOOPBACK, own_addresses
from ebbtide.seats.allowed import NotYours
from ebbtide.seats.keys import TELEVISION, Keys
from ebbtide.seats.lines import NOT_NOW, Withheld
from ebbtide.seats.seating import Answer, Seating
from ebbtide.seats.server import Line, Outcome, Sent, Server
from ebbtide.seats.views import SeatViews
from ebbtide.session.prompting import title_of
from ebbtide.session.prompts import GM
from ebbtide.session.session import Listener, Session

T = TypeVar("T")
Job = Callable[[], None]
FAILED = "The phones are cut off, because their server met an unexpected error. The details are in the error log."


class Hosting(Listener):
    """Making one opens the socket, or refuses. `post` is called from any thread, to run a job on the session's.

    `later` does the same from the session's, once the GM's own move has been drawn.
    `noticed` is told of what the GM should know, and `refreshed` whenever seats, requests or connections may differ.
    `failed` is called if the server stops by itself. It is then for the caller to `close`, and to tell the GM.
    """

    def __init__(
        self,
        session: Session,
        keys: Keys,
        host: str,
        port: int,
        post: Callable[[Job], object],
        noticed: Callable[[str], None] = lambda message: None,
        refreshed: Job = lambda: None,
        later: Callable[[Job], object] | None = None,
        failed: Job = lambda: None,
    ) -> None:
        self.session, self.keys = session, keys
        self._post, self._noticed, self._refreshed = post, noticed, refreshed
        self._later, self._failed = later or post, failed
        self.seating = Seating(session, keys, self.refresh_soon)
        self._views = SeatViews(self.seating)
        self._watching: set[int] = set()
        self._is_due = self._is_closed = False
        keys.seat_everyone(session.state)
        self._characters = frozenset(session.state.characters)
        listening = _listen(host, port)
        bound, self.port = listening.getsockname()[:2]
        hosts = [one.host for one in own_addresses()] if bound == "0.0.0.0" else [host.lower(), bound]
        self.host = hosts[0]
        names = [f"[{one}]" if ":" in one else one for one in (*hosts, LOOPBACK, "localhost")]
        self._server = Server(self, listening, names)
        session.listeners.append(self)

    @property
    def connected(self) -> frozenset[int]:
        return self._server.connected

    def link(self, who: int) -> str:
        return self.keys.link(who, self.host, self.port)

    def unfinished(self) -> list[str]:
        """The titles of the players' moves that are waiting, or that they have asked to make."""
        session, characters = self.session, self.session.state.characters
        waiting = [title_of(session.previews, one) for who in characters for one in session.waiting(who)]
        requests = self.seating.requests.items()
        return waiting + [f"{characters[who].name}: {one.title}" for who, one in requests if who in characters]

    def close(self) -> None:
        """The players' moves that are still waiting are dropped. The GM's are left as they are."""
        self._is_closed = True
        self.session.listeners.remove(self)
        self._server.stop()
        for who in self._characters:
            while self.session.waiting(who):
                self.session.cancel(who)

    def seat_changed(self, who: int) -> None:
        """After its code or what it may do has changed. A move whose dice have fallen is left for the GM."""
        self.seating.requests.pop(who, None)
        stack, seat = self.session.waiting(who), self.keys[who]
        if stack and not stack[-1].has_rolled and (seat.mode != "act" or not seat.token):
            self.session.cancel(who)
        self.refresh_soon()

    def refresh_soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._later(self._refresh_by_steps)

    def _refresh_by_steps(self) -> None:
        """Refresh, with a pause after each sheet, so that a move which changes them all holds nothing up."""
        if self._is_closed or not self._is_due:
            return
        goes_on = False
        try:
            goes_on = any(map(self._views.prepare_sheet, tuple(self._watching)))
        finally:
            if goes_on:
                self._later(self._refresh_by_steps)
            else:
                self.refresh()

    def refresh(self) -> None:
        if self._is_closed or not self._is_due:
            return
        try:
            self._publish(self.session.state)
        finally:
            self._is_due = False
        self._refreshed()

    def _publish(self, state: State) -> None:
        if self._characters != state.characters.keys():
            self._characters = frozenset(state.characters)
            try:
                self.keys.seat_everyone(state)
            except Refusal as refusal:
                self._noticed(str(refusal))
        self._server.publish({who: self._views.view(who) for who in self._watching})

    def changed(self, before: State) -> None:
        self.refresh_soon()

    def asked(self, owner: int) -> None:
        self.refresh_soon()

    def told(self, owner: int, message: str, refusal: bool) -> None:
        if owner != GM:
            self.seating.tell(owner, "Things have changed, and your move can no longer be made.")

    def holder(self, token: str) -> int | None:
        who = self.keys.holder(token)
        return who if who == TELEVISION or who in self._characters else None

    def is_behind(self) -> bool:
        return self._is_due

    def connections_changed(self) -> None:
        self._post(self.refresh_soon)

    def server_failed(self) -> None:
        self._post(lambda: None if self._is_closed else self._failed())

    def send(self, who: int, sent: Sent) -> Future[Outcome]:
        return self._on_session_thread(lambda: self._take(who, sent), _refused(500, NOT_NOW))

    def fetch(self, who: int, what: str) -> Future[bytes]:
        return self._on_session_thread(lambda: self._fetch(who, what), b"")

    def _on_session_thread(self, work: Callable[[], T], failed: T) -> Future[T]:
        future: Future[T] = Future()

        def job() -> None:
            if self._is_closed or not future.set_running_or_notify_cancel():
                return
            try:
                result = work()
            except Exception:
                write_log(traceback.format_exc())
                self._noticed("A phone's request met an unexpected error. The details are in the error log.")
                result = failed
            future.set_result(result)

        self._post(job)
        return future

    def _take(self, who: int, sent: Sent) -> Outcome:
        try:
            if isinstance(sent, Line):
                self.seating.move(who, sent.line)
            elif isinstance(sent, Answer):
                self.seating.answer(who, sent)
            else:
                self.seating.ask_to_take_back(who)
        except Refusal as refusal:
            if isinstance(refusal, Withheld):
                self._noticed(f"{self.session.state.characters[who].name}'s phone: {refusal.reason}")
            return _refused(403 if isinstance(refusal, NotYours) else 409, str(refusal))
        # Before the reply, so that whoever reads the view next finds their move in it.
        self.refresh()
        return 200, msgspec.json.encode({"waiting": bool(self.session.waiting(who)) or who in self.seating.requests})

    def _fetch(self, who: int, what: str) -> bytes:
        if what == "view":
            self._watching.add(who)
            self._is_due = True
            self.refresh()
            return b""
        kind, _, name = what.partition("/")
        if kind == "picture":
            return self._views.picture(who, name)
        story = self._views.story
        if kind == "handout":
            return story.handout(name)
        return {"recap": story.recap, "recaps": story.recaps, "story": story.whole}[kind]()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise Refusal(f"Port {port} is in use on {host}. Choose another port.") from None
        why = os.strerror(code) if code and code > 0 and code != errno.EADDRNOTAVAIL else "it is not this computer's"
        raise Refusal(f"The table cannot be served on {host[:60]}, port {port}: {why}.") from None


def _refused(status: int, reason: str) -> Outcome:
    return status, msgspec.json.encode({"refusal": reason})
