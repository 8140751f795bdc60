import pytest
from PySide6.QtWidgets import QApplication

from ebbtide.model.library import library_of
from ebbtide_gui.panels.library.printed_card import PrintedCard
from ebbtide_gui.widgets.layout import column, scrolling
from ebbtide_gui.widgets.text import Label
from tests.gui.driving import shown
from tests.inventing import with_library
from tests.party import party_state


@pytest.mark.parametrize("short_by", range(0, 12, 2))
def test_a_picture_that_fits_only_beside_the_bar_comes_to_rest_whole(qtbot, short_by):
    state, card = with_library(party_state()), PrintedCard()
    card.show_entry(state, library_of(state).power("Tidal Lance"))
    page = shown(qtbot, scrolling(column(Label("Its card", wrap=True), card, None)), (240, 600))
    page.resize(240, card.geometry().bottom() + 1 - short_by)
    sizes = set()
    for _ in range(6):
        QApplication.processEvents()
        sizes.add(card.size().toTuple())
    assert len(sizes) == 1
    assert card.geometry().bottom() < page.viewport().height() + page.verticalScrollBar().maximum()
