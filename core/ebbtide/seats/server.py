"""HTTP for the seats, on a thread of its own. It never touches the campaign: `Table` does, on the session's thread."""

import asyncio
import logging
import socket
import traceback
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from hashlib import sha256
from threading import Thread
from time import monotonic
from typing import Protocol

import msgspec
from aiohttp import web
from msgspec import Struct

from ebbtide import limits
from ebbtide.error_log import write_log
from ebbtide.seats.keys import TELEVISION
from ebbtide.seats.page import FONT, page_files
from ebbtide.seats.seating import Answer, TakeBack
from ebbtide.views.story.drawings import is_drawing

# A status and its JSON.
Outcome = tuple[int, bytes]

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# The page takes a stream that is silent for much longer than this to be cut off.
_PULSE_SECONDS = 4
_STALLED_SECONDS = 10
# A phone that locks leaves its stream behind, so a seat's oldest makes way.
_STREAMS_A_SEAT = 6
_IDS_KEPT = 2_000
_NO_SEAT = "There is no seat at this address. Ask the GM for a new code."
_NO_PAGE = "There is no such page."
# aiohttp would log a bad request with its path, which holds a token.
_SILENT = logging.Logger("seats")
_SILENT.disabled = True


class Line(Struct, frozen=True):
    id: str
    line: str


Sent = Line | Answer | TakeBack
_POSTED: dict[str, type[Sent]] = {"move": Line, "answer": Answer, "back": TakeBack}
# Every address under a seat's own, besides the page's files. One that ends in a slash is followed by a name.
ROUTES = (*_POSTED, "view", "events", "story", "recap", "recaps", "handout/", "picture/")


class Table(Protocol):
    """All of these are called on the server's thread."""

    def holder(self, token: str) -> int | None: ...
    def send(self, who: int, sent: Sent) -> Future[Outcome]: ...
    def fetch(self, who: int, what: str) -> Future[bytes]: ...
    def is_behind(self) -> bool: ...
    def connections_changed(self) -> None: ...
    def server_failed(self) -> None: ...


class _Stream(Struct, eq=False):
    token: str
    transport: asyncio.BaseTransport
    wake: asyncio.Event


class _Seat:
    def __init__(self) -> None:
        self.view = b""
        self.streams: list[_Stream] = []
        self.replies: dict[bytes, asyncio.Task[Outcome]] = {}
        self.moved: deque[float] = deque(maxlen=limits.SEAT_MOVES_A_SECOND)
        # One job at a time on the session's thread, so that no seat can queue up ahead of the others.
        self.turn = asyncio.Lock()


class Server:
    """It serves on a socket that is already listening. `hosts` are the names that it answers to."""

    def __init__(self, table: Table, listening: socket.socket, hosts: Collection[str]) -> None:
        port = listening.getsockname()[1]
        self._hosts = {*hosts, *(f"{host}:{port}" for host in hosts)}
        self._table = table
        self._seats: dict[int, _Seat] = defaultdict(_Seat)
        self._busy: set[web.RequestHandler] = set()
        self.connected: frozenset[int] = frozenset()
        # On Windows, the default loop closes the listening socket after one aborted connection.
        self._loop, self._stopping = asyncio.SelectorEventLoop(), asyncio.Event()
        self._thread = Thread(target=self._run, args=(listening,), name="seats", daemon=True)
        self._thread.start()

    def publish(self, views: Mapping[int, bytes]) -> None:
        """From any thread. Streams whose token no longer holds are ended."""
        self._soon(partial(self._publish, views))

    def stop(self) -> None:
        self._soon(self._stopping.set)
        self._thread.join()

    def _soon(self, job: Callable[[], None]) -> None:
        # The loop is closed if the server has failed, and the table may not have heard yet.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(job)

    def _run(self, listening: socket.socket) -> None:
        try:
            with listening, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve(listening))
        except Exception:
            write_log(traceback.format_exc())
            self._table.server_failed()

    async def _serve(self, listening: socket.socket) -> None:
        http = web.Server(
            self._handle, access_log=None, logger=_SILENT, handler_cancellation=True, auto_decompress=False
        )

        def accept() -> web.RequestHandler:
            # Connections that ask for nothing must not keep a phone out.
            live = [one for one in http.connections if one.transport]
            idle = [one for one in live if one not in self._busy]
            for one in idle[: max(0, len(live) + 1 - limits.SEAT_CONNECTIONS)]:
                one.force_close()
            return http()

        listener = await self._loop.create_server(accept, sock=listening)
        try:
            await self._stopping.wait()
        finally:
            listener.close()
            for connection in http.connections:
                if connection.transport:
                    connection.transport.abort()
            await http.shutdown(0.1)

    def _publish(self, views: Mapping[int, bytes]) -> None:
        for who, seat in self._seats.items():
            if is_new := views.get(who, seat.view) != seat.view:
                seat.view = views[who]
            for stream in seat.streams:
                if is_new or self._table.holder(stream.token) != who:
                    stream.wake.set()

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.headers.get("Host", "").lower() not in self._hosts:
            return _refused(403, "That is not this table's address.")
        if len(self._busy) >= limits.SEAT_CONNECTIONS:
            response = _refused(503, f"A table is limited to {limits.SEAT_CONNECTIONS} connections.")
            response.force_close()
            return response
        _, prefix, token, name = [*request.path.split("/", 3), "", "", ""][:4]
        who = self._table.holder(token) if prefix == "s" else None
        if who is None:
            return _response(404, _NO_SEAT.encode(), "text/plain")
        if request.path == f"/s/{token}":
            return web.Response(status=308, headers=_HEADERS | {"Location": f"/s/{token}/"})
        self._busy.add(request.protocol)
        try:
            return await self._route(request, who, token, name)
        finally:
            self._busy.discard(request.protocol)

    async def _route(self, request: web.BaseRequest, who: int, token: str, name: str) -> web.StreamResponse:
        name = name or ("television.html" if who == TELEVISION else "phone.html")
        if request.method != ("POST" if name in _POSTED else "GET"):
            return _refused(405, "That address takes another method.")
        if name in _POSTED:
            return await self._take(request, who, token, _POSTED[name])
        if name in page_files():
            kind, content = page_files()[name]
            response = _response(200, content, kind)
            return _kept(response) if name == FONT else response
        route = "".join(name.partition("/")[:2])
        if route not in ROUTES:
            return _refused(404, _NO_PAGE)
        if route == "view":
            return _response(200, await self._view(who))
        if route == "events":
            return await self._stream(request, who, token)
        if not (content := await self._fetch(who, name)):
            return _refused(404, _NO_PAGE)
        return _kept(_picture(content)) if route == "picture/" else _response(200, content)

    async def _fetch(self, who: int, what: str) -> bytes:
        async with self._seats[who].turn:
            return await asyncio.shield(asyncio.wrap_future(self._table.fetch(who, what)))

    async def _view(self, who: int) -> bytes:
        """From its first asking, a seat's view is published after every change."""
        seat = self._seats[who]
        if not seat.view or self._table.is_behind():
            await self._fetch(who, "view")
        else:
            # A view that was published a moment ago is next in this loop's queue.
            await asyncio.sleep(0)
        return seat.view

    async def _take(self, request: web.BaseRequest, who: int, token: str, kind: type[Sent]) -> web.Response:
        try:
            async with asyncio.timeout(_STALLED_SECONDS):
                body = await _body(request)
            if body is None:
                return _refused(413, f"A request is limited to {limits.SEAT_BODY_BYTES // 1024} KB.")
            sent: Sent = msgspec.json.decode(body, type=kind)
        except TimeoutError:
            return _refused(408, "The request did not arrive whole.")
        except (ValueError, RecursionError) as error:
            return _refused(400, f"That is not the JSON that this address takes: {str(error)[:200]}.")
        # The code may have been replaced while the body was on its way.
        if self._table.holder(token) != who:
            return _refused(404, _NO_SEAT)
        seat, now = self._seats[who], monotonic()
        key = sha256(f"{kind.__name__} {sent.id}".encode()).digest()
        reply = seat.replies.get(key)
        if reply is None:
            if len(seat.moved) == seat.moved.maxlen and now - seat.moved[0] < 1:
                return _refused(429, f"A seat is limited to {limits.SEAT_MOVES_A_SECOND} moves a second.")
            seat.moved.append(now)
            # A task of its own, so that it outlives a phone that drops, and the retry finds it.
            reply = self._loop.create_task(self._send(who, sent))
            if sent.id is not None:
                seat.replies[key] = reply
            if len(seat.replies) > _IDS_KEPT:
                del seat.replies[next(iter(seat.replies))]
        return _response(*await asyncio.shield(reply))

    async def _send(self, who: int, sent: Sent) -> Outcome:
        async with self._seats[who].turn:
            return await asyncio.wrap_future(self._table.send(who, sent))

    async def _stream(self, request: web.BaseRequest, who: int, token: str) -> web.StreamResponse:
        """Each event is the whole view, so a slow phone skips to the latest and nothing queues up for it."""
        await self._view(who)
        seat, transport, sent = self._seats[who], request.transport, b""
        response = web.StreamResponse(headers=_HEADERS | {"Content-Type": "text/event-stream"})
        if transport is None:
            return response
        # A page cannot see a comment, so it asks for an event instead.
        pulse = b"event: pulse\ndata:\n\n" if "pulse" in request.query else b":\n\n"
        stream = _Stream(token, transport, asyncio.Event())
        seat.streams.append(stream)
        for old in seat.streams[:-_STREAMS_A_SEAT]:
            old.transport.close()
        self._count()
        try:
            await response.prepare(request)
            while self._table.holder(token) == who:
                stream.wake.clear()
                event = b"data: %s\n\n" % seat.view if sent is not seat.view else pulse
                sent = seat.view
                async with asyncio.timeout(_STALLED_SECONDS):
                    await response.write(event)
                with suppress(TimeoutError):
                    async with asyncio.timeout(_PULSE_SECONDS):
                        await stream.wake.wait()
        except (TimeoutError, ConnectionError):
            transport.abort()
        finally:
            seat.streams.remove(stream)
            self._count()
        return response

    def _count(self) -> None:
        self.connected = frozenset(who for who, seat in self._seats.items() if seat.streams)
        self._table.connections_changed()


async def _body(request: web.BaseRequest) -> bytes | None:
    """None if it is too long."""
    body = b""
    if (request.content_length or 0) > limits.SEAT_BODY_BYTES:
        return None
    async for chunk in request.content.iter_any():
        body += chunk
        if len(body) > limits.SEAT_BODY_BYTES:
            return None
    return body


def _response(status: int, body: bytes, kind: str = "application/json") -> web.Response:
    charset = "utf-8" if kind.startswith("text/") else None
    return web.Response(status=status, body=body, content_type=kind, charset=charset, headers=_HEADERS)


def _picture(content: bytes) -> web.Response:
    """A browser tells any picture's real kind from its bytes, except an SVG's, which has styles of its own."""
    if not is_drawing(content):
        return _response(200, content, "image/png")
    response = _response(200, content, "image/svg+xml")
    policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
    response.headers["Content-Security-Policy"] = policy
    return response


def _kept(response: web.Response) -> web.Response:
    """What never changes under its name is not sent again each time that it is drawn."""
    response.headers["Cache-Control"] = "private, max-age=86400"
    return response


def _refused(status: int, reason: str) -> web.Response:
    return _response(status, msgspec.json.encode({"refusal": reason}))
