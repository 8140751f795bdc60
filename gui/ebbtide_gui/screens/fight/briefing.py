"""What the GM prepared for the running fight, in whatever room the rows leave over."""

import re
from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ebbtide.model.state import State
from ebbtide.views.fight import hazards_in_words
from ebbtide_gui.widgets.icons import paint_icon
from ebbtide_gui.widgets.painting import paint_text, wrapped
from ebbtide_gui.widgets.text import shortened, tooltip
from ebbtide_gui.widgets.theme import font, px

LINE = 18
# Paragraphs of bare words read as they are written, so the launch need not load the Markdown reader for them.
_BARE = re.compile(r"([^\W\d_]( ?([^\W_]|[,.:;?'-]))*(\n\n|\Z))*")


def briefing_for(state: State) -> str:
    if state.fight is None:
        return ""
    encounter = state.encounters.get(state.fight.encounter.id, state.fight.encounter)
    lines = [f"{name}: {words}." for name, words in hazards_in_words(state, state.fight.encounter)]
    ways_out = (("Rest", encounter.rest), ("Way round", encounter.way_round))
    written = [*(f"{what}: {text}" for what, text in ways_out if text), encounter.notes]
    return "\n".join([*lines, _as_it_reads(shortened("\n\n".join(written).strip(), 2_000))]).strip()


@lru_cache(maxsize=4)
def _as_it_reads(markdown: str) -> str:
    if _BARE.fullmatch(markdown):
        return markdown.replace("\n\n", "\n")
    from ebbtide.views.story.blocks import every_block, plain
    from ebbtide.views.story.reading import read

    return "\n".join(filter(None, (plain(block.spans) for block in every_block(read(markdown)))))


class Briefing(QWidget):
    """It always has a line. The tooltip gives what does not fit, and a click opens the notes."""

    def __init__(self, on_click: Callable[[], object]) -> None:
        super().__init__()
        self._on_click, self.text = on_click, ""
        self.setAccessibleName("The encounter's notes")

    def show_state(self, state: State) -> None:
        if (text := briefing_for(state)) != self.text:
            self.text = text
            self.setAccessibleDescription(text)
            self.setToolTip(tooltip(text))
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.text:
            self._on_click()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, room = QPainter(self), QRectF(px(26), 0, self.width() - px(26), px(LINE))
        if self.text:
            paint_icon(painter, px(4), room.center().y(), "text-box-outline")
        for line in wrapped(self.text, font(), room.width(), max(1, self.height() // px(LINE))):
            paint_text(painter, room, line, "dim")
            room.translate(0, room.height())
