from random import Random

import pytest
from msgspec.structs import replace

from ebbtide import Campaign, limits
from ebbtide.model.item import own_weapon
from ebbtide.model.value import write
from ebbtide.moves.editing import editing
from ebbtide_gui.widgets import fields
from tests.gui.driving import click, fill, find, press, texts, type_text
from tests.playing import named


@pytest.fixture(autouse=True)
def no_pause_by_chance(monkeypatch):
    for wait in ("PAUSE_MS", "LONGEST_WAIT_MS"):
        monkeypatch.setattr(fields, wait, 600_000)


def pause(qtbot, window):
    """Bring on the end of the pause that the last key began."""
    timer = window.focusWidget()._pause
    assert timer.isActive()
    timer.start(0)
    qtbot.waitUntil(lambda: saving(window) == "Saved")
    timer.setInterval(fields.PAUSE_MS)


def show(window, workspace, name):
    window.controller.show(workspace, named(window.controller.state, name))


def saving(window):
    return find(window, "Saving").text()


def enemies(window):
    return {one.id: one for one in window.controller.state.enemies.values()}


def test_renaming_an_enemy_out_of_the_search_stays_on_it(window):
    show(window, "Prep", "Reef Crab")
    before, crab = enemies(window), named(window.controller.state, "Reef Crab")
    fill(window, "Search enemies", "reef crab")
    fill(window, "Name", "Zed")
    fill(window, "HP", 77)
    assert enemies(window) == before | {crab.id: replace(crab, name="Zed", hp=77)}


@pytest.mark.parametrize("seed", range(2))
def test_typing_lands_on_the_entity_that_was_shown_whatever_comes_between(window, seed):
    random, controller = Random(seed), window.controller
    expected = {one.id: one.player for one in controller.state.roster}
    for step in range(8):
        one, other = random.sample(controller.state.roster, 2)
        controller.show("Roster", one)
        find(window, "Player").setFocus()
        press("Ctrl+A")
        type_text(f"P{step}")
        expected[one.id] = f"P{step}"
        line = random.choice([f"{other.name} damage 1", f"new character N{step}", f"{other.name} duplicate"])
        controller.run_line(line)
        expected |= {key: new.player for key, new in controller.state.characters.items() if key not in expected}
        controller.show("Roster", other)
        assert {one.id: one.player for one in controller.state.roster} == expected


def test_refused_text_stays_with_its_entity_until_it_is_mended_or_dropped(window):
    show(window, "Roster", "Bo")
    fill(window, "Damage of weapon 1", "2d")
    field = find(window, "Damage of weapon 1")
    assert (field.text(), field.property("invalid"), saving(window)) == ("2d", True, "Not saved")
    assert "The damage of" in field.accessibleDescription()
    show(window, "Roster", "Cy")
    cy = named(window.controller.state, "Cy")
    assert (field.text(), field.property("invalid")) == (cy.weapons[0].damage, False)
    assert saving(window) == "Not saved"
    show(window, "Roster", "Bo")
    assert (field.text(), field.property("invalid")) == ("2d", True)
    field.setFocus()
    press("End")
    type_text("12\n")
    assert (named(window.controller.state, "Bo").weapons[0].damage, saving(window)) == ("2d12", "Saved")
    fill(window, "Name", "Cy")
    find(window, "Name").setFocus()
    press("Escape")
    assert (find(window, "Name").text(), saving(window)) == ("Bo", "Saved")


@pytest.mark.parametrize(("workspace", "name"), [("Roster", "Bo"), ("Prep", "Reef Crab")])
def test_no_field_loses_text_that_is_too_long(window, workspace, name):
    show(window, workspace, name)
    find(window, "Name")
    before = window.controller.state
    typed_in = [one for one in fields.within(window, fields.Typed) if one.isVisible()]
    assert len(typed_in) > 6
    for field in typed_in:
        notes = isinstance(field, fields.NotesField)
        text = "x" * (limits.NOTES + 1 if notes else 300)
        field.setFocus()
        field.selectAll()
        (field.insertPlainText if notes else field.insert)(text)
        press("Tab")
        assert field.draft.text == text, field.accessibleName()
        assert field.draft.refusal
    assert window.controller.state is before


def test_a_draft_follows_its_row_when_one_above_goes(window):
    controller, path = window.controller, ("weapons",)

    def arm(*weapons):
        bo = named(controller.state, "Bo")
        controller.play(editing(bo, write(bo, path, weapons)))

    arm(own_weapon("Pike"), own_weapon("Sling", "1d4"), own_weapon("Net", "1d2"))
    show(window, "Roster", "Bo")
    find(window, "Damage of weapon 2").setFocus()
    press("Ctrl+A")
    type_text("3d")
    arm(own_weapon("Sling", "1d4"), own_weapon("Net", "1d2"))
    type_text("8\n")
    assert named(controller.state, "Bo").weapons == (own_weapon("Sling", "3d8"), own_weapon("Net", "1d2"))


def test_notes_reach_the_file_at_each_pause_and_are_one_undo(window, qtbot):
    show(window, "Roster", "Bo")
    campaign = window.controller.campaign
    before = named(campaign.state, "Bo").notes
    find(window, "Notes").setFocus()
    press("Ctrl+A")
    for word, so_far in (("Owes ", "Owes "), ("Pell", "Owes Pell")):
        type_text(word)
        assert saving(window) == "Typing…"
        pause(qtbot, window)
        with Campaign.open(campaign.path, read_only=True) as on_disk:
            assert named(on_disk.state, "Bo").notes == so_far
    assert len(campaign.recent(9)) == 1
    click(window, "Undo")
    assert find(window, "Notes").toPlainText() == named(campaign.state, "Bo").notes == before


def test_a_pause_does_not_hand_the_keys_to_a_waiting_prompt(window, qtbot):
    show(window, "Roster", "Bo")
    window.controller.run_line("roll 2d6")
    assert window.controller.pending
    notes = find(window, "Notes")
    notes.setFocus()
    press("Ctrl+A")
    type_text("One")
    pause(qtbot, window)
    type_text(" 2")
    assert notes.toPlainText() == "One 2"


@pytest.mark.parametrize(("key", "hp"), [("Return", 0), ("Escape", 22)])
def test_hp_typed_down_to_0_waits_for_the_offer_of_a_trauma(window, key, hp):
    show(window, "Roster", "Bo")
    find(window, "HP").setFocus()
    press("Ctrl+A")
    type_text("0\n")
    assert "Give a Trauma" in texts(window)
    press(key)
    assert (named(window.controller.state, "Bo").hp, find(window, "HP").value()) == (hp, hp)
    assert saving(window) == "Saved"
