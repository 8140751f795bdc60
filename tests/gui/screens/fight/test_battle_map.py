import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ebbtide import Campaign
from ebbtide.model.encounter import Hazard
from ebbtide.moves.editing import editing
from ebbtide_gui.widgets.map import items
from tests.gui.driving import click, fill, open_dialog, pick, press, type_text
from tests.gui.fighting import do, move_line, notice, row_of, who
from tests.gui.inspecting import settle
from tests.mapping import START, prepared_harbour, zone_of

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


@pytest.fixture
def harbour(window, tmp_path):
    """`harbour(*prep)` starts the fight of tests/mapping.py, with Ana up."""

    def start(*prep, line=START):
        window.show_campaign(Campaign.create_from(tmp_path / "Harbour.ebbtide", prepared_harbour().state))
        do(window, *prep, *filter(None, [line]))
        fight = window.go("Play")
        QApplication.processEvents()
        return fight

    return start


def spot(window, name):
    board = window.view.workspace("Play").stage.map.board
    if zone := next((one for one in board.shown.zones if one.name == name), None):
        return board.viewport(), board.rect_of(("zone", zone.id)).bottomRight().toPoint() - QPoint(12, 12)
    return board.viewport(), board.rect_of(("token", who(window, name).id)).center().toPoint()


def click_map(window, name):
    board, point = spot(window, name)
    QTest.mouseClick(board, LEFT, PLAIN, point)
    QApplication.processEvents()


def drag(window, name, zone, modifier=PLAIN):
    (board, start), (_, end) = spot(window, name), spot(window, zone)
    QTest.mousePress(board, LEFT, modifier, start)
    QTest.mouseMove(board, end)
    QTest.mouseRelease(board, LEFT, modifier, end)
    QApplication.processEvents()
    return window.controller.campaign.next_undo().move, zone_of(window.controller.state, name)


def captions(fight):
    return {one.name: one.caption for zone in fight.stage.map.board.shown.zones for one in zone.tokens if one.caption}


def test_a_drag_walks_unless_ctrl_is_held_or_they_cannot(window, harbour):
    harbour()
    assert drag(window, "Bo", "Deck") == ("move", "Deck")
    do(window, "Bo condition Grappled")
    assert drag(window, "Bo", "Mast") == ("place", "Mast")
    assert drag(window, "Cy", "Deck", Qt.KeyboardModifier.ControlModifier) == ("place", "Deck")
    assert drag(window, "Cy", "Mast") == ("move", "Mast")


def test_escape_puts_a_dragged_token_back(window, harbour):
    harbour()
    (board, start), (_, end) = spot(window, "Bo"), spot(window, "Deck")
    QTest.mousePress(board, LEFT, PLAIN, start)
    QTest.mouseMove(board, end)
    press("Esc")
    QTest.mouseRelease(board, LEFT, PLAIN, end)
    assert zone_of(window.controller.state, "Bo") == "Dock"


def test_the_keys_move_a_token_and_say_where_they_are(window, harbour):
    board = harbour().stage.map.board
    board.setFocus(Qt.FocusReason.TabFocusReason)
    press("Right", "Right", "Shift+Right")
    assert board.accessibleName().startswith("Map: Bo, in Deck")
    press("Return")
    assert window.controller.selection == (who(window, "Bo").id,)


def test_tokens_show_their_chances_and_a_click_aims(qtbot, window, harbour):
    fight = harbour()
    press("A")
    hint = window.view.prompt.shown.questions[0].options[0].hint
    wanted = {"Reef Crab 1": hint, "Reef Crab 2": hint, "Brine Stalker": "far"}
    qtbot.waitUntil(lambda: captions(fight) == wanted)
    assert [one.note for one in fight.stage.map.board.shown.zones][1:] == ["1 away", "2 away"]
    click_map(window, "Reef Crab 1")
    assert window.view.prompt.shown.questions[0].chance == hint
    qtbot.waitUntil(lambda: captions(fight) == wanted)
    click_map(window, "Brine Stalker")
    assert "2 zones away" in notice(window)
    click_map(window, "Reef Crab 2")
    type_text("15\n4\n")
    assert (who(window, "Reef Crab 1").hp, who(window, "Reef Crab 2").hp, captions(fight)) == (10, 5, {})


@pytest.mark.parametrize("zones", [True, False])
def test_an_attack_one_zone_away_takes_the_keys_that_it_takes_without_zones(window, harbour, zones):
    swapped = "encounter A place Reef Crab in Mast", "encounter A place Brine Stalker in Deck"
    harbour(*swapped if zones else ["encounter A zone Dock, Deck, Mast remove"])
    type_text("a\n19\n")
    assert window.view.prompt.shown.title.endswith("Brine Stalker" if zones else "Reef Crab 1")
    assert window.controller.pending.has_rolled


def test_those_too_far_come_last_with_the_reason_and_can_be_attacked_anyway(window, harbour):
    harbour("encounter A place Reef Crab in Mast", "encounter A place Brine Stalker in Deck")
    press("A")
    lines = window.view.prompt.inputs[0].list.lines.rows[:2]
    assert [(one.title, one.barred) for one in lines] == [
        ("Brine Stalker", ""),
        ("Reef Crab 1", "too far: 2 zones away"),
    ]
    assert [one.note.startswith("walk 1 · ") for one in lines] == [True, False]
    click_map(window, "Reef Crab 1")
    click(window.view.prompt, "Ignore range")
    click_map(window, "Reef Crab 1")
    assert window.view.prompt.shown.title.endswith("attacks Reef Crab 1")


def test_a_power_greys_those_beyond_its_range(qtbot, window, harbour):
    fight = harbour("teach Ed Shove")
    window.controller.run_line("Ed cast Shove")
    assert window.view.prompt.inputs[0].list.lines.rows[-1].barred == "too far: 2 zones away"
    assert window.view.prompt.inputs[0].list.lines.rows[0].note == "walk 1 · 10/10 HP"
    qtbot.waitUntil(lambda: captions(fight).get("Brine Stalker") == "far")
    click_map(window, "Brine Stalker")
    assert window.view.prompt.problem.text().startswith("Brine Stalker is out of range")


def test_a_click_on_a_zone_answers_whatever_asks_for_one(window, harbour):
    harbour("teach Di Wave")
    window.controller.run_line("Di cast Wave")
    click_map(window, "Deck")
    assert [who(window, name).hp for name in ("Reef Crab 1", "Reef Crab 2")] == [8, 8]
    press("Q")
    click_map(window, "Deck")
    assert zone_of(window.controller.state, "Ana") == "Deck"


def test_a_zone_is_hidden_revealed_and_edited_from_the_map(window, harbour):
    fight = harbour()
    for choice, hidden in (("Hide from the players", True), ("Reveal to the players", False)):
        click_map(window, "Mast")
        pick(QApplication.activePopupWidget(), choice)
        assert who(window, "Brine Stalker").hidden is hidden
    click_map(window, "Mast")
    pick(QApplication.activePopupWidget(), "Edit the map…")
    fill(open_dialog(window), "Zone's name", "Crow's nest")
    assert fight.stage.map.board.shown.zones[-1].name == "Crow's nest"


def test_the_card_and_the_table_say_where(window, harbour):
    fight = harbour()
    assert move_line(fight, "Move").key == "Q"
    assert move_line(fight, "Attack").note.endswith(" · range 0")
    do(window, "Ana attack Reef Crab 1 rolled 15 4")
    assert fight.side.card.stats.block.lines[0] == ("", "In Deck · has moved")
    assert "Deck" in [one.text for one in row_of(fight, who(window, "Ana").name).remarks]


def test_a_fight_with_a_hazard_starts_in_two_prompts_and_a_later_round_takes_no_more(window, harbour):
    harbour(line="")
    controller, card = window.controller, window.view.prompt
    encounter = next(one for one in controller.state.encounters.values() if one.name == "A")
    controller.play(editing(encounter, replace(encounter, hazards=(Hazard("Surf", amount="1d4+4", targets="one"),))))
    controller.run_line("start A")
    assert {"Brine Stalker · Initiative", "2 × Reef Crab · Initiative"} < {one.caption for one in card.shown.questions}
    # Seven initiatives, Bo's number, and the damage. Then comes what Bo does about it.
    type_text("20\n18\n16\n14\n12\n6\n1\n2\n4\n")
    assert {one.who for one in card.shown.questions} == {who(window, "Bo").id}
    click(card, "OK")
    assert controller.pending is None
    hurt = who(window, "Bo").hp
    assert hurt < who(window, "Bo").max_hp
    do(window, *["next"] * 7)
    press("Space")
    type_text("2\n4\n")
    click(card, "OK")
    assert (controller.pending, controller.state.fight.round) == (None, 2)
    assert who(window, "Bo").hp < hurt


def test_a_drag_beyond_their_speed_springs_the_trap_on_the_way(window, harbour):
    harbour("encounter A zone Deck with Net")
    drag(window, "Cy", "Mast")
    # The save, and no Willpower Surge.
    type_text("3\n\n")
    assert zone_of(window.controller.state, "Cy") == "Deck"
    assert [one.name for one in who(window, "Cy").effects] == ["Grappled"]


def test_terrain_from_the_catalogue_is_one_undo(window, harbour):
    harbour()
    before = window.controller.state
    click_map(window, "Mast")
    pick(QApplication.activePopupWidget(), "Edit the map…")
    click(open_dialog(window), "Terrain")
    pick(QApplication.activePopupWidget(), "Murk")
    assert window.controller.state.fight.encounter.zones[-1].holds == ("Murk",)
    window.controller.undo()
    assert (window.controller.state.fight, window.controller.state.conditions) == (before.fight, before.conditions)


def test_pinning_a_note_leaves_the_map_in_the_centre(window, harbour):
    stage = harbour("meet Oda Brack").stage
    stage.notes.pin.put(max(window.controller.state.notes))
    assert stage.map.isVisible()


def test_the_last_hit_is_still_read_under_the_map_once_the_turn_passes(window, harbour):
    fight = harbour()
    do(window, "Ana attack Reef Crab 1 rolled 15 4", "next")
    fight.latest.resize(600, 84)
    assert fight.latest.log.height() >= fight.fontMetrics().height()


def test_an_attack_is_offered_on_the_enemy_beside_them_before_one_that_takes_a_walk(window, harbour):
    harbour()
    do(window, "Brine Stalker place Dock")
    assert window.controller.previews.likely_target(who(window, "Ana").id) == who(window, "Brine Stalker").id
    press("A")
    assert window.view.prompt.inputs[0].answer() == who(window, "Brine Stalker").id


def test_a_crowded_zones_note_is_painted_clear_of_its_tokens(harbour, window, monkeypatch):
    notes, paint_text = [], items.paint_text

    def painted(painter, rect, text, *style):
        width = paint_text(painter, rect, text, *style)
        if text == "1 away":
            notes.append(QRectF(rect.left(), rect.top(), width, rect.height()))
        return width

    monkeypatch.setattr(items, "paint_text", painted)
    window.resize(1000, 600)
    harbour("encounter A zone Deck rename The Flooded Lower Gun Deck", "encounter A add 20 Reef Crab")
    board = window.view.workspace("Play").stage.map.board
    settle()
    notes.clear()
    for one in board.scene().items():
        one.update()
    board.grab()
    bars = [items.qrect(one.value.bar) for one in board.scene().items() if isinstance(one, items.TokenItem)]
    assert notes
    assert not any(note.intersects(bar) for note in notes for bar in bars)
