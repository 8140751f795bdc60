"""With one game on, nothing speaks of the other."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLabel, QLineEdit, QTextEdit, QWidget

from ebbtide.session.transfer import create_sample
from ebbtide_gui.printing.order import KINDS, Order, sheets_for
from tests.gui.driving import shown_window
from tests.gui.fighting import do
from tests.gui.inspecting import settle
from tests.gui.walking import SIZES, in_the_menus, opened, tabs_of
from tests.paper import said
from tests.phoning import Served

FOREIGN = {
    "dwindle": r"\b(?:accuracy|evasion|pools?|spirit|synergy|resilience|focus|(?:own|character) tier)\b",
    "tidal": r"\b(?:group(?:'s)? tier|tier \d · (?:game session|prep))\b",
}
# A chance is a percentage. HP, pools and ranks have short numbers either side of their stroke.
FRACTION = r"\d+/\d{4,}|exactly \d+/\d+"


def words_of(widget):
    yield from (widget.accessibleName(), widget.accessibleDescription(), widget.toolTip())
    if isinstance(widget, QLabel | QAbstractButton | QLineEdit):
        yield widget.text()
    elif isinstance(widget, QTextEdit):
        yield widget.toPlainText()
    elif isinstance(widget, QAbstractItemView | QComboBox) and (model := widget.model()):
        for row in range(model.rowCount()):
            for role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
                yield str(model.index(row, 0).data(role) or "")


def everything_shown(window):
    """Each screen and tab, each dialog of the menus, then each card in a fight and each entry of the library."""

    def seen(place):
        return ((place, text) for one in window.findChildren(QWidget) if one.isVisible() for text in words_of(one))

    settle()
    for screen in (name for name, button in window.view.rail.items() if button.isVisible()):
        for tab in tabs_of(window.go(screen), screen):
            yield from seen(tab)
    for name, opener in in_the_menus(window):
        # These are where the games are chosen, and credited.
        if not name.startswith(("New campaign", "About")):
            for tab, _, _ in opened(window, name, opener, SIZES[1:2]):
                yield from seen(tab)
    do(window, "start Undertow")
    window.go("Fight")
    for one in (*window.controller.state.in_play, *window.controller.state.foes):
        window.controller.select((one.id,))
        settle()
        yield from seen("A card")


def everything_printed(campaign):
    for what in KINDS:
        yield from ((what, said(make())) for make in sheets_for(campaign, Order(what)))


def everything_on_a_phone(window):
    """Every text that a character's phone is sent in a fight."""

    def within(value):
        if isinstance(value, dict | list):
            for inner in value.values() if isinstance(value, dict) else value:
                yield from within(inner)
        elif isinstance(value, str):
            yield "A phone", value

    state = window.controller.state
    served = Served(window.controller.campaign.path.with_name("Served.ebbtide"), state)
    try:
        for one in state.present:
            yield from within(served.phone(one.name).view)
    finally:
        served.close()


@pytest.fixture(autouse=True)
def short_forecasts(monkeypatch):
    """A forecast has the same words however few fights it plays."""
    monkeypatch.setattr("ebbtide_gui.panels.story.forecasts._FIGHTS", 10)
    monkeypatch.setattr("ebbtide_gui.printing.order._MOST_FIGHTS", 10)
    monkeypatch.setattr("ebbtide_gui.printing.order._FEWEST_FIGHTS", 10)
    monkeypatch.setattr("ebbtide_gui.panels.forecast.choices._COUNTS", (10, 20, 30, 40))


@pytest.mark.parametrize("game", FOREIGN)
def test_no_screen_or_page_speaks_of_the_other_game(qtbot, tmp_path, game):
    window = shown_window(qtbot)
    window.show_campaign(campaign := create_sample(tmp_path / "Alone.ebbtide", rules=game))
    texts = {*everything_printed(campaign), *everything_shown(window), *everything_on_a_phone(window)}
    window.close()
    near = re.compile(rf".{{0,40}}(?:{FOREIGN[game]}|{FRACTION}).{{0,30}}", re.IGNORECASE)
    found = sorted({f"{place}: {words}" for place, text in texts for words in near.findall(text)})
    assert len(texts) > 300
    assert not found, "\n".join(found)
