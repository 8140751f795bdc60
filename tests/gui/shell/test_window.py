import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QWidget

from ebbtide import Campaign
from ebbtide.session.transfer import create_sample
from ebbtide_gui.shell.screen_registry import SCREENS
from ebbtide_gui.shell.window import Window
from ebbtide_gui.widgets.theme import colour, font, read_theme
from tests.gui.driving import click, find, open_dialog, pick, press, shown_window, texts, type_text
from tests.gui.fighting import do, start_ambush, who
from tests.gui.inspecting import settle


@pytest.fixture
def first_start(qtbot):
    window = shown_window(qtbot)
    window.start()
    yield window
    window.close()


def test_a_first_start_offers_the_sample(first_start):
    click(first_start, "Open the sample")
    assert first_start.windowTitle() == "The Sunken Stair — Ebbtide"
    assert first_start.view.current == "Play"


def test_a_new_campaign_needs_a_game_and_never_replaces_a_file(first_start):
    paths = []
    for _ in range(2):
        pick(first_start.menuBar(), "File", "New campaign…")
        dialog = open_dialog(first_start)
        type_text("Salt: a/b?")
        click(dialog, "Tidal Blades")
        click(dialog, "Dwindle")
        click(dialog, "Create")
        assert "A campaign plays Tidal Blades, Dwindle or both." in texts(dialog)
        click(dialog, "Dwindle")
        click(dialog, "Create")
        paths.append(first_start.controller.campaign.path)
    party = first_start.controller.state.party
    assert (party.name, party.games) == ("Salt: a/b?", ("dwindle",))
    assert party.session_played == 0, "what is done before the first play is filed under Prep"
    assert [path.name for path in paths] == ["Salt- a-b-.ebbtide", "Salt- a-b- 2.ebbtide"]
    pick(first_start.menuBar(), "File", "Open recent", "Salt- a-b-")
    assert first_start.controller.campaign.path == paths[0]


def test_the_size_and_the_workspace_are_remembered(qtbot, window):
    window.go("Log")
    window.showMaximized()
    window.close()
    again = Window()
    qtbot.addWidget(again)
    again.start()
    assert (again.isMaximized(), again.view.current) == (True, "Log")
    again.close()


def test_closing_a_campaign_lets_go_of_its_file(window):
    path = window.controller.campaign.path
    pick(window.menuBar(), "File", "Close")
    assert find(window, "Recent campaigns").lines.rows[0].id == path
    with Campaign.open(path) as campaign:
        assert campaign.do("Bo heal 1")


def test_a_dropped_campaign_opens(window, tmp_path):
    create_sample(tmp_path / "Dropped.ebbtide").close()
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(tmp_path / "Dropped.ebbtide"))])
    drag = QPointF(9, 9), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(window, kind(*drag))
    assert window.controller.campaign.path.name == "Dropped.ebbtide"


def test_theme_and_text_size_change_in_the_middle_of_a_move(window):
    start_ambush(window)
    press("4", "H")
    pick(window.menuBar(), "View", "Theme", "Light")
    pick(window.menuBar(), "View", "Text size", "125%")
    assert colour("window").name() == read_theme("light")["grounds"]["window"]
    assert font().pixelSize() == 16
    window.activateWindow()
    type_text("3\n")
    assert who(window, "Di").hp == 12


def test_a_game_is_turned_off_from_the_menu(window):
    window.go("Forge")
    pick(window.menuBar(), "Campaign", "Games", "Tidal Blades")
    assert (window.controller.state.party.games, window.view.current) == (("dwindle",), "Play")


@pytest.mark.parametrize("workspace", SCREENS)
def test_each_workspace_fits_a_small_screen_and_names_its_controls(window, tmp_path, workspace):
    window.show_campaign(create_sample(tmp_path / "Sample.ebbtide"))
    do(window, "Fen, Gil, Hana present")
    shown = window.go(workspace)
    QApplication.processEvents()
    least = window.minimumSizeHint()
    # Less the title bar and a task bar.
    assert least.width() <= 1366
    assert least.height() <= 700
    stops = [
        one for one in shown.findChildren(QWidget) if one.isVisible() and one.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]
    own = [one for one in stops if not one.focusProxy() and not isinstance(one.parent(), QAbstractSpinBox | QComboBox)]
    assert own
    assert [
        one for one in own if not one.accessibleName() and not (isinstance(one, QAbstractButton) and one.text())
    ] == []


def test_a_first_window_fills_a_screen_that_is_too_small_for_it(qtbot):
    window = Window()
    qtbot.addWidget(window)
    window.appear()
    if window.screen().availableSize().width() > 1366:
        pytest.skip("this screen is large")
    assert window.isMaximized()


def test_two_clicks_on_the_spot_where_undo_was_undo_two_moves(window):
    before = window.controller.state.characters
    do(window, "Ana set focus 1", "Bo set focus 2")
    undo = find(window.view.top_bar, "Undo")
    spot = undo.mapTo(window, undo.rect().center())
    for _ in range(2):
        QTest.mouseClick(window.childAt(spot), Qt.MouseButton.LeftButton)
        settle()
    assert window.controller.state.characters == before


def test_the_games_of_a_new_campaign_stay_under_the_pointer(first_start):
    pick(first_start.menuBar(), "File", "New campaign…")
    dialog = open_dialog(first_start)
    place = find(dialog, "Dwindle").pos()
    click(dialog, "Dwindle")
    settle()
    assert find(dialog, "Dwindle").pos() == place
