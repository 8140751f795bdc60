import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from ebbtide.exchange.layouts import layouts
from ebbtide.model.encounter import Hazard
from ebbtide.model.zone import neighbours
from ebbtide.views.map.maps import PARTY
from ebbtide_gui.panels.map.editor import MapEditor
from tests.gui.driving import click, fill, find, pick, press, shown, type_text
from tests.gui.fighting import do, notice, start_ambush, who
from tests.mapping import zone_of


@pytest.fixture
def prep(window):
    do(window, 'encounter "Reef Ambush" add 6 "Reef Crab"')
    page = window.go("Prep").tab("Encounters")
    find(page, "Add zones").setFocus()
    type_text("Quay, Deck, Rigging\n")
    QApplication.processEvents()
    return page


def joins(encounter):
    names = {zone.id: zone.name for zone in encounter.zones}
    return {names[key]: [names[one] for one in near] for key, near in neighbours(encounter.zones).items()}


def middle(board, *part):
    return board.rect_of(part).center().toPoint()


def drag(board, start, end):
    QTest.mousePress(board.viewport(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(board.viewport(), end)
    QTest.mouseRelease(board.viewport(), Qt.MouseButton.LeftButton, pos=end)


def from_menu(page, button, *names):
    click(page, button)
    pick(QApplication.activePopupWidget(), *names)


def test_typed_names_make_a_joined_row_that_goes_on(prep):
    type_text("Mast\n")
    assert joins(prep.subject()) == {
        "Quay": ["Deck"],
        "Deck": ["Quay", "Rigging"],
        "Rigging": ["Deck", "Mast"],
        "Mast": ["Rigging"],
    }


def test_zones_are_moved_sized_and_joined_by_dragging(prep):
    board = prep.map.board
    before = [zone.box for zone in board.shown.zones]
    drag(board, middle(board, "zone", 2), middle(board, "zone", 2) + QPoint(0, board.height() // 10))
    corner = board.handle(2, "size").center().toPoint()
    drag(board, corner, corner - QPoint(0, board.height() // 5))
    drag(board, board.handle(1, "join").center().toPoint(), middle(board, "zone", 3))
    quay, deck, rigging = (zone.box for zone in prep.subject().zones)
    assert (quay, rigging) == (before[0], before[2])
    assert (deck.top, deck.height) == (before[1].top + 100, before[1].height - 200)
    assert joins(prep.subject())["Quay"] == ["Deck", "Rigging"]


def test_a_squad_and_the_party_are_dropped_where_they_start(prep):
    board = prep.map.board
    drag(board, middle(board, "token", 1), middle(board, "zone", 1))
    drag(board, middle(board, "token", PARTY), middle(board, "zone", 2))
    assert (prep.subject().squads[0].zone, prep.subject().party_zone) == (1, 2)


def test_the_keys_do_it_all(prep):
    board = prep.map.board
    board.setFocus()
    press("Right", "Right", "Shift+Right")
    assert prep.subject().party_zone == 2
    press("Down")
    was = board.shown.zones[2].box
    assert board.accessibleName() == "Map: Rigging. Next to Deck. In it: Reef Crab"
    press("Shift+Up", "Ctrl+Left", "Return")
    type_text("Mast\n")
    mast = prep.subject().zones[2]
    assert (mast.name, mast.box.top, mast.box.width) == ("Mast", was.top - 20, was.width - 20)
    board.setFocus()
    press("Down", "Down", "Delete")
    assert [zone.name for zone in prep.subject().zones] == ["Quay", "Mast"]
    assert prep.subject().party_zone == 0


def test_a_trap_comes_from_the_catalogue_with_its_condition_in_one_undo(window, prep):
    QTest.mouseClick(prep.map.board.viewport(), Qt.MouseButton.LeftButton, pos=middle(prep.map.board, "zone", 2))
    click(prep, "Hidden from the players")
    from_menu(prep, "Terrain", "Cover")
    before = window.controller.state
    from_menu(prep, "Traps", "Net Trap")
    deck = prep.subject().zones[1]
    assert (deck.hidden, deck.holds, deck.powers) == (True, ("Cover",), ("Net Trap",))
    assert "Entangled" in [one.name for one in window.controller.state.conditions.values()]
    window.controller.undo()
    assert (window.controller.state.powers, window.controller.state.encounters) == (before.powers, before.encounters)


def test_a_hazard_comes_from_the_library(prep):
    button = find(prep, "+ Add one from the library")
    next(page for page in prep.findChildren(QScrollArea) if page.isAncestorOf(button)).ensureWidgetVisible(button)
    from_menu(prep, "+ Add one from the library", "The Sea's Temper")
    fill(prep, "Every of library hazard 1", 3)
    assert prep.subject().hazards == (Hazard("The Sea's Temper", every=3, from_library=True),)


def test_every_layout_can_be_taken(prep):
    for layout in layouts():
        from_menu(prep, "Layouts", layout.name)
        assert prep.subject().zones == layout.zones
        assert all(joins(prep.subject()).values())


def test_zones_are_drawn_on_a_picture_and_a_damaged_one_is_refused(window, prep, qtbot, tmp_path, choose_file):
    path, board = tmp_path / "cove.png", prep.map.board
    Image.effect_noise((board.width(), board.height()), 50).save(path)
    whole = path.read_bytes()
    for data in (whole[:500], whole):
        path.write_bytes(data)
        choose_file(path)
        from_menu(prep, "Picture", "Choose a picture…")
        qtbot.waitUntil(lambda: not prep.map.reading.running)
        assert prep.subject().picture if data is whole else "cove.png is damaged" in notice(window)
    drag(board, QPoint(1, 1), QPoint(board.width() // 2, board.height() // 10))
    type_text("Cliff\n")
    cliff = who(window, "Reef Ambush").zones[-1]
    assert (cliff.name, cliff.box.width, cliff.box.height) == ("Cliff", 500, 100)


def test_the_same_editor_changes_a_running_fight_and_not_its_prep(window, qtbot):
    start_ambush(window)
    editor = MapEditor(window.controller)
    shown(qtbot, editor)
    editor.refresh()
    editor.typed.setFocus()
    type_text("Quay, Deck\n")
    drag(editor.board, middle(editor.board, "token", who(window, "Bo").id), middle(editor.board, "zone", 2))
    editor.choose(2)
    from_menu(editor, "Terrain", "Cover")
    state = window.controller.state
    assert zone_of(state, "Bo") == "Deck" and state.fight.encounter.zones[1].holds == ("Cover",)
    assert not any(one.zones for one in state.encounters.values())


def test_a_typed_map_comes_into_view(qtbot, window, prep):
    window.resize(1366, 700)
    type_text("Mast\n")
    board = prep.map.board.viewport()
    qtbot.waitUntil(lambda: board.visibleRegion().boundingRect().height() == board.height())


def test_enter_on_the_map_never_starts_the_fight(prep):
    board = prep.map.board
    for spot in (QPoint(2, 2), middle(board, "token", PARTY)):
        QTest.mouseClick(board.viewport(), Qt.MouseButton.LeftButton, pos=spot)
        board.setFocus()
        press("Return")
        assert prep.isVisible() and not prep.controller.pending


def test_a_click_on_a_zone_brings_its_controls_into_view(prep, qtbot):
    editor = prep.findChild(MapEditor)
    page = next(one for one in prep.findChildren(QScrollArea) if one.isAncestorOf(editor))
    qtbot.wait(60)
    page.verticalScrollBar().setValue(0)
    spot = middle(editor.board, "zone", editor.encounter.zones[1].id)
    QTest.mouseClick(editor.board.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    assert editor.is_hidden.visibleRegion().isEmpty()
    qtbot.waitUntil(lambda: editor.is_hidden.visibleRegion().boundingRect() == editor.is_hidden.rect())
