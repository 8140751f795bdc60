import socket
import subprocess
import sys
import textwrap

import pytest
import segno
from PySide6.QtWidgets import QApplication

from tests.gui.driving import choose, click, find, open_dialog, pick, press, texts, type_text
from tests.gui.fighting import do, notice, points, start_ambush, who, whose_turn
from tests.gui.hosting import PhoneAside, aside, close_panel, open_panel, scan, seats, turn_on, until
from tests.phoning import LOOPBACK


def seat(window, *names):
    panel = turn_on(window)
    phones = [PhoneAside(scan(panel, name)) for name in names]
    close_panel(window, panel)
    return phones


def test_while_it_is_off_no_socket_is_made_and_no_server_is_imported(campaign):
    campaign.close()
    script = """
        import sys
        made = []
        def note(event, details):
            # An event loop wakes itself through a pair of sockets. Windows makes that by connecting one to the other.
            pairing = event == "socket.connect" and sys._getframe(1).f_code.co_name.endswith("socketpair")
            if event.startswith("socket.") and not pairing:
                made.append(event)
        sys.addaudithook(note)
        from pathlib import Path
        from PySide6.QtWidgets import QApplication
        from ebbtide_gui.shell.window import Window
        application, window = QApplication([]), Window()
        window.start(Path(sys.argv[1]))
        window.show()
        window.controller.run_line("Bo aim")
        heavy = ("ebbtide.seats", "aiohttp", "segno", "ifaddr", "psutil")
        print([name for name in sys.modules if name.startswith(heavy)])
        window.view.phones_button.click()
        application.processEvents()
        print("aiohttp" in sys.modules, set(made) - {"socket.gethostname"})
        window.view.phones.turn_on("127.0.0.1", 0)
        print("aiohttp" in sys.modules, "socket.bind" in made, "socket.connect" in made)
        window.close()
    """
    command = [sys.executable, "-c", textwrap.dedent(script), campaign.path]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert said.splitlines() == ["[]", "False set()", "True True False"]


def test_the_code_on_the_screen_is_the_seats_link_and_the_panel_shows_who_is_connected(window):
    panel = turn_on(window)
    link = scan(panel, "Bo")
    matrix, picture = segno.make_qr(link, error="m").matrix, panel.code.grab().toImage()
    step = picture.width() // (len(matrix) + 8)
    middles = [(picture.width() - step * len(matrix)) // 2 + step * at + step // 2 for at in range(len(matrix))]
    assert [[picture.pixelColor(x, y).black() > 127 for x in middles] for y in middles] == [list(one) for one in matrix]
    assert seats(panel)["Bo"] == ("Act", "Not connected")
    with aside(PhoneAside(link).open, "events"):
        until(lambda: seats(panel)["Bo"] == ("Act", "Connected"))
        assert find(window, "Phones").text() == "Phones · 1"
    until(lambda: seats(panel)["Bo"] == ("Act", "Not connected"))
    click(panel, "If a phone cannot connect…")
    assert "firewall" in texts(open_dialog(window))


def test_a_seat_is_revoked_renewed_and_kept_until_next_week(window):
    panel = turn_on(window)
    old = PhoneAside(scan(panel, "Bo"))
    click(panel, "Revoke")
    assert (old.request("view")[0], seats(panel)["Bo"][1], panel.code.isVisible()) == (404, "Revoked", False)
    click(panel, "New code")
    new, path = PhoneAside(scan(panel, "Bo")), window.controller.campaign.path
    assert (old.request("view")[0], new.view["me"]["name"]) == (404, "Bo")
    window.close_campaign()
    with pytest.raises(ConnectionRefusedError):
        new.request("view")
    window.open_file(path)
    assert open_panel(window).status.text() == "Off."
    assert scan(turn_on(window, new.port), "Bo") == new.link


def test_a_port_in_use_is_told_in_the_panel(window):
    with socket.create_server((LOOPBACK, 0)) as taken:
        panel = turn_on(window, taken.getsockname()[1])
    assert "is in use" in panel.problem.text()
    assert window.view.phones.hosting is None


def test_a_seat_watches_or_asks_first(window):
    panel, focus = turn_on(window), points(window, "Bo", "focus")
    bo = PhoneAside(scan(panel, "Bo"))
    choose(panel, "This seat may", "Watch only")
    assert (bo.move("Bo aim")[0], bo.view["mode"]) == (403, "watch")
    choose(panel, "This seat may", "Ask first")
    close_panel(window, panel)
    assert bo.move("Bo aim") == (200, {"waiting": True})
    click(window, "Not now")
    until(lambda: bo.view["notice"])
    assert (bo.view["notice"][1], points(window, "Bo", "focus")) == ("Not now, says the GM: Aim Carefully.", focus)
    bo.move("Bo aim")
    click(window, "Allow")
    assert points(window, "Bo", "focus") == focus - 1
    assert window.controller.campaign.next_undo().call.seat == who(window, "Bo").id


def test_the_gm_can_answer_a_players_move_first_or_leave_it_and_play_on(window):
    start_ambush(window)
    (cy,) = seat(window, "Cy")
    cy.move("Cy attack Reef Crab 1")
    asked = cy.prompt
    press("Space")
    assert whose_turn(window) == "Bo"
    click(window, "Answer")
    open_dialog(window)
    press("Esc")
    assert cy.prompt == asked
    click(window, "Answer")
    dialog = open_dialog(window)
    type_text("14\n")
    assert cy.answer([20], prompt=asked["id"])[0] == 409
    cy.answer([5])
    # 5 on the die and +1 for the bow, less 1 Armor, from 10 HP.
    assert who(window, "Reef Crab 1").hp == 5
    assert not any(one.isVisible() for one in window.findChildren(type(dialog)))


def test_a_phone_leaves_the_command_bar_alone_even_when_it_ends_the_gms_move(window):
    start_ambush(window)
    (bo,), hp = seat(window, "Bo"), who(window, "Bo").hp
    window.controller.run_line("Bo damage 9")
    assert window.view.prompt.isVisible()
    armor = who(window, "Bo").tidal.armor
    press("Ctrl+K")
    type_text("note the ti")
    assert bo.move("Bo aim")[0] == 200
    while prompt := bo.prompt:
        assert bo.answer(False if prompt["questions"][0]["kind"] == "offer" else [0])[0] == 200
    type_text("de turns")
    assert (window.view.command_bar.text(), who(window, "Bo").hp) == ("note the tide turns", hp - (9 - armor))
    assert window.view.prompt.isHidden()


def test_a_phone_leaves_a_half_typed_die_alone(window):
    do(window, "encounter Ambush add 1 Reef Crab")
    (ana,) = seat(window, "Ana")
    window.controller.run_line("start Ambush level medium")
    press("Down", "Down")
    type_text("1")
    assert ana.answer([3])[0] == 200
    type_text("7")
    drafts = {one.question.who: one.draft() for one in window.view.prompt.inputs}
    assert [list(drafts[who(window, name).id]) for name in ("Bo", "Cy")] == [[""], ["17"]]


def test_a_phone_leaves_a_sheet_that_is_being_edited_alone(window):
    (bo,), focus = seat(window, "Bo"), points(window, "Bo", "focus")
    field = find(window.go("Roster", who(window, "Bo")), "Species or class")
    field.setFocus()
    press("Ctrl+A")
    type_text("Sea")
    bo.move("Bo aim")
    type_text(" otter\n")
    assert (who(window, "Bo").species, points(window, "Bo", "focus")) == ("Sea otter", focus - 1)
    press("Ctrl+K", "Ctrl+Z", "Ctrl+Z")
    assert (notice(window), points(window, "Bo", "focus")) == ("Undone: Bo uses Aim Carefully", focus)


def test_those_who_do_not_fit_in_the_strip_are_in_its_menu(window):
    names = ("Ana", "Bo", "Cy", "Di", "Ed")
    for name, phone in zip(names, seat(window, *names), strict=True):
        phone.move(f"{name} spirit check 12")
    click(window, "2 more")
    menu = QApplication.activePopupWidget()
    pick(menu, menu.actions()[-1].text())
    assert open_dialog(window).owner == who(window, "Ed").id


def test_the_phones_stay_on_when_the_text_size_changes(window):
    (bo,) = seat(window, "Bo")
    window.change_look("text_size", "125")
    bo.move("Bo spirit check")
    assert find(window, "Answer").isEnabled()


def test_the_gm_is_told_if_the_server_stops_by_itself(window, monkeypatch):
    def fail(*arguments, **more):
        raise OSError("The network is gone.")

    monkeypatch.setattr("asyncio.SelectorEventLoop.create_server", fail)
    panel = turn_on(window)
    until(lambda: panel.status.text() == "Off.")
    assert notice(window).startswith("The phones are cut off")
