"""Painting an entry on one line: where it happened, what it says, and its dice."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ebbtide.model.entry import Entry, LogLine
from ebbtide.model.sessions import session_title
from ebbtide.model.state import State
from ebbtide_gui.screens.log.model import LogModel, taken_back
from ebbtide_gui.widgets.entity_list import Index
from ebbtide_gui.widgets.icons import paint_icon
from ebbtide_gui.widgets.painting import chip_width, paint_box, paint_chip, paint_die, paint_text
from ebbtide_gui.widgets.portraits import Likeness, character_likeness, enemy_likeness, paint_likeness
from ebbtide_gui.widgets.theme import colour, font, px

ROW = 34
_PLACE, _DIE, _MOST_DICE = 132, 25, 3


class EntryPainter(QStyledItemDelegate):
    def __init__(self, model: LogModel) -> None:
        super().__init__(model)
        self.model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, rect = self.model.rows[index.row()], QRectF(option.rect)
        above = self.model.rows[index.row() - 1] if index.row() else None
        opens = above is None or (above.session, above.fight) != (entry.session, entry.fight)
        if option.state & QStyle.StateFlag.State_Selected:
            paint_box(painter, rect, 6, "selected", "accent" if option.state & QStyle.StateFlag.State_HasFocus else "")
        elif opens and above:
            painter.fillRect(QRectF(rect.left(), rect.top(), rect.width(), 1), colour("border"))
        rect.adjust(8, 0, -6, 0)
        if self.model.query.fight is None and rect.width() > px(520):
            if opens:
                place = QRectF(rect.left(), rect.top(), px(_PLACE - 10), rect.height())
                name, ink = (entry.fight_name, "enemy") if entry.fight else (session_title(entry.session), "dim")
                paint_text(painter, place, name, ink, font("small"))
            rect.adjust(px(_PLACE), 0, 0, 0)
        face = QRectF(rect.left(), rect.center().y() - px(12), px(24), px(24))
        if likeness := _likeness(self.model.controller.state, entry):
            paint_likeness(painter, face, likeness, self.model.controller.campaign.portrait)
        else:
            paint_icon(painter, face.left() + px(4), face.center().y(), "sword-cross" if entry.fight else "feather")
        rect.adjust(px(32), 0, 0, 0)
        _paint_lines(painter, rect.adjusted(0, 0, -_paint_margin(painter, rect, entry), 0), entry)


def _likeness(state: State, entry: Entry) -> Likeness | None:
    """Of whoever its first line is about. An enemy in a fight has a number after its name."""
    name = entry.lines[0].who if entry.lines else ""
    if character := next((one for one in state.characters.values() if one.name == name), None):
        return character_likeness(character)
    names = name, name.rpartition(" ")[0]
    return next(
        (
            enemy_likeness(one.role, portrait=one.portrait)
            for one in state.enemies.values()
            if name and one.name in names
        ),
        None,
    )


def _paint_margin(painter: QPainter, rect: QRectF, entry: Entry) -> float:
    """Paint the first few faces, or that it is undone or reversed. Returns the room taken."""
    middle = rect.center().y()
    if mark := taken_back(entry):
        return paint_chip(painter, rect.right() - chip_width(mark), middle, mark, "danger_chip").width() + 8
    faces = [str(face) for throw in entry.throws for face in throw.faces]
    shown = faces if len(faces) <= _MOST_DICE else [*faces[: _MOST_DICE - 1], "…"]
    step = px(_DIE + 4)
    for place, face in enumerate(shown):
        paint_die(painter, QRectF(rect.right() - (len(shown) - place) * step, middle - px(10), px(_DIE), px(20)), face)
    return len(shown) * step + 8


def _paint_lines(painter: QPainter, rect: QRectF, entry: Entry) -> None:
    struck = bool(taken_back(entry))
    plain, bold, ink = QFont(font()), QFont(font(bold=True)), "dim" if struck else "text"
    plain.setStrikeOut(struck)
    bold.setStrikeOut(struck)
    lines = entry.lines or (LogLine("", entry.label),)
    for line in lines:
        # The workings of one line would push the others out of sight; the entry's card has them all.
        detail = line.detail if len(lines) == 1 else ""
        for text, its_ink, typeface in ((line.who, ink, bold), (line.text, ink, plain), (detail, "dim", plain)):
            if text and rect.width() > px(14):
                width = paint_text(painter, rect, " ".join(text[:300].split()), its_ink, typeface)
                rect = rect.adjusted(width + px(4), 0, 0, 0)
        if rect.width() <= px(14):
            return
