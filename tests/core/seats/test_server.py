import json
import logging
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from ebbtide import Refusal
from ebbtide.seats.hosting import Hosting
from ebbtide.seats.keys import TELEVISION
from tests.phoning import LOOPBACK, Phone, next_view


def focus(served, name="Bo"):
    return served[name].tidal.pools["focus"].now


def test_the_view_has_the_sheet_as_show_gives_it(served):
    view, shown = served.phone("Bo").view, served.campaign.show()["characters"][1]
    assert {key: view["me"][key] for key in ("name", "hp", "max_hp", "pools")}.items() <= shown.items()
    assert (view["fight"], view["prompt"]) == (None, None)


def test_a_move_is_logged_as_the_seats_and_undone_like_any_other(served):
    bo, had = served.phone("Bo"), focus(served)
    before = bo.view["revision"]
    assert bo.move("Bo aim") == (200, {"waiting": False})
    assert (bo.view["me"]["pools"]["focus"]["points"], bo.view["revision"]) == (had - 1, before + 1)
    assert served.gm(served.campaign.next_undo).call.seat == served["Bo"].id
    served.do("undo")
    assert bo.view["me"]["pools"]["focus"]["points"] == had


def test_the_rules_refuse_with_409(served):
    served.do("Bo set focus 0")
    status, reply = served.phone("Bo").move("aim")
    assert (status, reply["refusal"].endswith("costs 1 Focus; Bo has 0.")) == (409, True)


def test_the_same_id_makes_one_move_even_at_once_or_after_an_undo(served):
    bo, had = served.phone("Bo"), focus(served)
    with ThreadPoolExecutor(6) as taps:
        replies = list(taps.map(lambda _: bo.move("Bo spend focus 1", id="tap"), range(6)))
    assert (replies, focus(served)) == ([(200, {"waiting": False})] * 6, had - 1)
    served.do("undo")
    assert (bo.move("Bo spend focus 1", id="tap")[0], focus(served)) == (200, had)
    had = focus(served, "Cy")
    assert (served.phone("Cy").move("Cy spend focus 1", id="tap")[0], focus(served, "Cy")) == (200, had - 1)


def test_events_bring_the_view_at_once_and_after_each_change(served):
    with served.phone("Cy").open("events") as stream:
        assert stream.headers["Content-Type"] == "text/event-stream"
        hp = next_view(stream)["me"]["hp"]
        assert served.hosting.connected == {served["Cy"].id}
        served.do("Cy damage 3 piercing")
        assert next_view(stream)["me"]["hp"] == hp - 3
        served.phone("Bo").move("Bo aim")
        assert next_view(stream)["party"][1]["marks"] != []


def test_revoking_ends_the_stream_and_renewing_gives_another_link(served):
    bo, who = served.phone("Bo"), served["Bo"].id
    with bo.open("events") as stream:
        next_view(stream)
        served.gm(served.keys.revoke, who)
        assert next_view(stream) is None
    assert bo.request("view")[0] == Phone(f"http://{LOOPBACK}:{bo.port}/s//").request("view")[0] == 404
    served.gm(served.keys.renew, who)
    assert (bo.request("view")[0], served.phone("Bo").request("view")[0]) == (404, 200)


def test_a_new_character_gets_a_seat_and_a_deleted_one_loses_it(served):
    served.do("new character Gil")
    gil = served.phone("Gil")
    assert gil.view["me"]["name"] == "Gil"
    served.do("Gil delete")
    assert gil.request("view")[0] == 404


def test_the_television_has_no_sheet_and_cannot_move(served):
    television = Phone(served.hosting.link(TELEVISION))
    assert (television.view["me"], len(television.view["party"]), television.move("Bo aim")[0]) == (None, 5, 403)


@pytest.mark.parametrize(
    ("name", "body", "headers", "status"),
    [
        ("view", None, {"Host": "tides.example"}, 403),
        ("view", None, {"Host": "127.0.0.1:1"}, 403),
        ("move", b" " * (64 * 1024 + 1), {}, 413),
        ("move", [b" " * 40_000] * 2, {}, 413),
        ("move", b"{", {}, 400),
        ("move", b'{"line": "aim"}', {}, 400),
        ("move", b'{"id": "\xff", "line": "aim"}', {}, 400),
        ("move", b'{"id": "1", "line": "aim", "x": ' + b"[" * 30_000, {}, 400),
        ("move", json.dumps({"id": "1", "line": "aim " * 600}), {}, 409),
        ("answer", b'{"prompt": "none"}', {}, 409),
        ("move", None, {}, 405),
        ("../../icon.png", None, {}, 404),
    ],
    ids=range(12),
)
def test_bad_requests_change_nothing(served, name, body, headers, status):
    before = served.session.state
    assert served.phone("Bo").request(name, body, headers)[0] == status
    assert served.session.state is before


def test_a_token_must_be_whole_and_is_never_logged(served, caplog):
    caplog.set_level(logging.DEBUG)
    bo = served.phone("Bo")
    for wrong in (bo.link[:-2] + "/", bo.link[:-1] + "x/", bo.link[:-1] + "%C3%A9/"):
        assert Phone(wrong).request("view")[0] == 404
    with socket.create_connection((LOOPBACK, bo.port), 5) as broken:
        broken.sendall(f"GET {bo.path} HTTP/9\r\n\r\n".encode())
        assert b" 400 " in broken.recv(100)
    assert bo.request("view")[0] == 200
    assert bo.path.split("/")[2][:-1] not in caplog.text


def test_a_flood_is_cut_short_and_holds_up_no_other_seat(served, monkeypatch):
    monkeypatch.setattr("ebbtide.seats.server.monotonic", lambda: 0)
    bo = served.phone("Bo")
    assert [bo.move("Bo heal 1")[0] for _ in range(25)] == [403] * 20 + [429] * 5
    assert served.phone("Cy").move("aim")[0] == 200
    monkeypatch.setattr("ebbtide.seats.server.monotonic", lambda: 1)
    assert bo.move("aim")[0] == 200


def test_silent_connections_and_one_seats_many_streams_keep_nobody_out(served):
    bo = served.phone("Bo")
    with ExitStack() as stack:
        for _ in range(70):
            stack.enter_context(socket.create_connection((LOOPBACK, bo.port), 5))
            next_view(stack.enter_context(bo.open("events")))
        assert served.phone("Cy").move("aim")[0] == 200


def test_the_65th_connection_is_refused(served):
    served.do(*(f"new character Extra {letter}" for letter in "ABCDEFGH"))
    phones = [served.phone(one.name) for one in served.session.state.roster]
    with ExitStack() as stack:
        for at in range(64):
            next_view(stack.enter_context(phones[at % 13].open("events")))
        status, body = phones[0].request("view")
    assert (status, b"64 connections" in body) == (503, True)


def test_a_request_that_stalls_holds_up_nobody_and_closing_does_not_wait_for_it(served):
    bo = served.phone("Bo")
    other = served.gm(Hosting, served.session, served.keys, LOOPBACK, 0, served.thread.submit)
    with socket.create_connection((LOOPBACK, other.port), 5) as slow:
        slow.sendall(f"POST {bo.path}move HTTP/1.1\r\nHost: {LOOPBACK}\r\nContent-Length: 90\r\n\r\n{{".encode())
        assert Phone(other.link(served["Bo"].id)).move("aim")[0] == 200
        began = time.monotonic()
        served.gm(other.close)
        assert time.monotonic() - began < 5
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((LOOPBACK, other.port), 5)


def test_a_port_in_use_is_refused_by_name(served):
    with pytest.raises(Refusal, match=f"Port {served.hosting.port} is in use"):
        Hosting(served.session, served.keys, LOOPBACK, served.hosting.port, served.thread.submit)
