"""Screens that are built while the window is idle."""

from ebbtide import Campaign
from ebbtide_gui.shell import idle_building
from ebbtide_gui.shell.idle_building import IdleBuilder
from tests.gui.driving import click, find, texts, type_text
from tests.gui.fighting import who


def test_screens_are_built_without_disturbing_the_gm_and_then_show_what_is_new(qtbot, qapp, window, monkeypatch):
    monkeypatch.setattr(idle_building, "_AT_REST_MS", 0)
    monkeypatch.setattr(idle_building, "_BETWEEN_MS", 0)
    view, controller = window.view, window.controller
    controller.select([who(window, "Cy").id])
    name = find(view.go("Roster"), "Name")
    name.setFocus()
    type_text("Old ")

    def as_the_gm_left_it():
        return view.stack.currentWidget(), qapp.focusWidget(), controller.selection, controller.campaign.revision

    before = as_the_gm_left_it()
    qtbot.waitSignal(IdleBuilder(window).finished).wait()
    assert view.workspaces.keys() == view.rail.keys()
    assert as_the_gm_left_it() == before

    click(view, "Dwindle")
    assert view.workspaces["Dwindle"].chosen().name == "Old Ana Marín"
    assert "Old Ana Marín" in texts(view.workspaces["Dwindle"])


def test_building_follows_the_window_to_the_next_campaign(qtbot, window, monkeypatch, tmp_path):
    monkeypatch.setattr(idle_building, "_AT_REST_MS", 0)
    IdleBuilder(window)
    window.close_campaign()
    qtbot.wait(1)
    window.show_campaign(Campaign.create(tmp_path / "Next.ebbtide"))
    qtbot.waitUntil(lambda: "Play" in window.view.workspaces)
