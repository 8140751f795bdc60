"""The rows of the order where it stands beside the centre: a name over a bar, with the pools as bare numbers."""

from collections.abc import Collection

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from ebbtide.model.character import Character
from ebbtide.model.state import State
from ebbtide_gui.panels.games.cells import HP, Cell, hp_fill
from ebbtide_gui.panels.games.registry import panels_of
from ebbtide_gui.screens.fight.columns import EDGE, GUTTER, Columns, ink_of
from ebbtide_gui.screens.fight.remarks import Placed, in_a_line
from ebbtide_gui.screens.fight.rows import OrderRow
from ebbtide_gui.widgets.painting import CENTRE, RIGHT, key_width, paint_bar, paint_key, paint_text, text_width
from ebbtide_gui.widgets.portraits import Pictures
from ebbtide_gui.widgets.theme import font, px

_NUMBER, _LEAST_BAR, _WITH_A_KEY = 26, 24, 200


class NarrowColumns(Columns):
    tallest = 46

    def __init__(self, state: State, width: int) -> None:
        self.width, self.stacked, right = width, False, width - px(EDGE + 2)
        cells = [cell for game in panels_of(state) for cell in game.cells() if cell.in_short and not cell.spare]
        step = min(px(_NUMBER), (right - px(GUTTER + _LEAST_BAR)) / max(1, len(cells)))
        first = right - step * len(cells)
        self.name = (float(px(GUTTER)), px(GUTTER) + 0.3 * (right - px(GUTTER)))
        self.effects = self.facts = self.name[1]
        self.cells = [(HP, self.name[0], first - px(6))]
        self.cells += [(cell, first + step * at, first + step * (at + 1)) for at, cell in enumerate(cells)]

    def cell_at(self, point: QPointF, rect: QRectF, row: OrderRow) -> Cell | None:
        if row.is_slim or point.x() < self.name[0]:
            return None
        if point.y() < rect.center().y() - 1:
            return HP if point.x() >= self._hp_left(row) else None
        cells = self.cells if isinstance(row.shown, Character) else ()
        return next((cell for cell, left, right in cells if left <= point.x() <= right), HP)

    def remarks(self, rect: QRectF, row: OrderRow) -> Placed:
        """Chips follow the name. Those who share a row stand in the place of its bar."""
        if row.is_slim:
            return []
        chips = [one for one in row.remarks if one.kind == "chip"]
        left = self.name[0] + self._name_width(row) + px(6) + self._key_width(row)
        placed = in_a_line(chips, left, self._hp_left(row) - px(4), self._name_line(rect).center().y())
        members = [one for one in row.remarks if one.kind == "member"]
        placed += in_a_line(members, self.name[0], self._right(row), self._numbers(rect).center().y())
        return [(remark, place.adjusted(0, px(2), 0, -px(2))) for remark, place in placed]

    def paint_headings(self, painter: QPainter, height: int, title: str) -> None:
        paint_text(painter, QRectF(px(10), 0, self.cells[0][2] - px(10), height), title, "dim", font("small", True))
        for cell, left, right in self.cells[1:]:
            letters = cell.heading[: 3 if right - left >= px(_NUMBER) else 2]
            paint_text(painter, QRectF(left, 0, right - left, height), letters, cell.ink, font("tiny"), CENTRE)

    def paint_row(
        self,
        painter: QPainter,
        rect: QRectF,
        state: State,
        pictures: Pictures,
        row: OrderRow,
        selected: Collection[int],
        aimed: int,
    ) -> None:
        if row.is_slim:
            super().paint_row(painter, rect, state, pictures, row, selected, aimed)
            return
        one, above, below = row.shown, self._name_line(rect), self._numbers(rect)
        self._paint_mark(painter, rect, pictures, row)
        room = QRectF(self.name[0], above.top(), self._name_width(row) + 1, above.height())
        name = QFontMetricsF(font(bold=True)).elidedText(row.name, Qt.TextElideMode.ElideMiddle, room.width())
        paint_text(painter, room, name, ink_of(one), font(bold=True))
        if self._key_width(row):
            paint_key(painter, room.right() + px(4), room.center().y(), row.key)
        room.setRight(self._right(row))
        most = paint_text(painter, room, f"/{one.max_hp}", "dim", font("tiny"), RIGHT)
        paint_text(painter, room.adjusted(0, 0, -most, 0), str(one.hp), "text", font(bold=True), RIGHT)
        if not any(remark.kind == "member" for remark in row.remarks):
            end = self.cells[0][2] if isinstance(one, Character) else self._right(row)
            bar = QRectF(self.name[0], below.center().y() - px(2), end - self.name[0], px(4))
            paint_bar(painter, bar, one.hp / one.max_hp, hp_fill(one))
        for cell, left, right in self.cells[1:]:
            if cell.in_short and isinstance(one, Character):
                room = QRectF(left, below.top(), right - left, below.height())
                ink = "text" if cell.ink == "dim" else cell.ink
                paint_text(painter, room, cell.in_short(state, one), ink, font("tiny", bold=True), CENTRE)
        self._paint_remarks(painter, rect, row, selected, aimed)

    def _name_line(self, rect: QRectF) -> QRectF:
        return QRectF(rect.left(), rect.center().y() - px(15.5), rect.width(), px(17))

    def _numbers(self, rect: QRectF) -> QRectF:
        return QRectF(rect.left(), rect.center().y() + px(1), rect.width(), px(14))

    def _right(self, row: OrderRow) -> float:
        return self.width - px(26 if row.fold else EDGE + 2)

    def _hp_left(self, row: OrderRow) -> float:
        one = row.shown
        return self._right(row) - text_width(str(one.hp), font(bold=True)) - text_width(f"/{one.max_hp}", font("tiny"))

    def _key_width(self, row: OrderRow) -> float:
        """The key is left out of a row that has hardly room for the name."""
        return key_width(row.key) + px(4) if row.key and self.width > px(_WITH_A_KEY) else 0

    def _name_width(self, row: OrderRow) -> float:
        """It leaves room for the key, and for a sign of any chips."""
        room = self._hp_left(row) - self.name[0] - px(6) - self._key_width(row)
        if any(remark.kind == "chip" for remark in row.remarks):
            room = max(room - px(30), room / 2)
        return min(text_width(row.name, font(bold=True)), room)
