"""Where each part of a row lies, and painting it there."""

from collections.abc import Collection

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from ebbtide.model.character import Character
from ebbtide.model.fight import Foe
from ebbtide.model.state import Combatant, State
from ebbtide_gui.panels.games.cells import HP, Cell
from ebbtide_gui.panels.games.registry import panels_of
from ebbtide_gui.screens.fight.remarks import Placed, Remark, in_a_line, paint_remark
from ebbtide_gui.screens.fight.rows import OrderRow
from ebbtide_gui.widgets.icons import paint_icon
from ebbtide_gui.widgets.painting import CENTRE, LEFT, key_width, paint_box, paint_key, paint_text, text_width
from ebbtide_gui.widgets.portraits import Pictures, paint_likeness
from ebbtide_gui.widgets.theme import colour, font, px

GUTTER, NAME, REMARKS, GAP = 46, 166, 170, 12
# A row's numbers close up so far. In less room they go on a line of their own, under the name.
TIGHTEST = 0.72
NAME_LINE = 26
# At each end of a row there is nothing but its ground.
EDGE = 6


class Columns:
    """For rows of some width."""

    # A row's height, where there is room.
    tallest = 41

    def __init__(self, state: State, width: int) -> None:
        cells = [HP, *(cell for game in panels_of(state) for cell in game.cells())]
        if width < _wanted(cells, TIGHTEST):
            cells = [cell for cell in cells if not cell.spare]
        self.width, self.stacked = width, width < _wanted(cells, TIGHTEST)
        if self.stacked:
            self.name = (float(px(GUTTER)), px(GUTTER) + min(px(NAME), 0.45 * width))
            left, squeeze = self.name[0], min(1, (width - px(GUTTER)) / px(sum(one.width + GAP for one in cells)))
        else:
            squeeze = max(TIGHTEST, min(1.25, (width - px(GUTTER)) / (_wanted(cells) - px(GUTTER))))
            self.name = (float(px(GUTTER)), px(GUTTER) + px(NAME) * squeeze)
            left = self.name[1]
        self.cells: list[tuple[Cell, float, float]] = []
        for cell in cells:
            right = left + (px(cell.width) if cell.spare else round(px(cell.width) * squeeze))
            self.cells.append((cell, left, right))
            left = right + (px(4) if cell.spare else round(px(GAP) * min(1, squeeze)))
        self.effects = self.name[1] if self.stacked else left + px(6)
        self.facts = next((left for cell, left, _ in self.cells if not cell.for_foes), left)

    def cell_at(self, point: QPointF, rect: QRectF, row: OrderRow) -> Cell | None:
        if row.is_slim or not self._numbers(rect).contains(point):
            return None
        cell = next((cell for cell, left, right in self.cells if left <= point.x() <= right), None)
        return cell if cell and (cell.for_foes or isinstance(row.shown, Character)) else None

    def remark_at(self, point: QPointF, rect: QRectF, row: OrderRow) -> Remark | None:
        return next((remark for remark, place in self.remarks(rect, row) if place.contains(point)), None)

    def remarks(self, rect: QRectF, row: OrderRow) -> Placed:
        right = self.fold_button(rect).left() if row.fold else self.width - px(EDGE)
        if isinstance(row.shown, Character):
            return in_a_line(row.remarks, self.effects, right, self._name_line(rect).center().y())
        return in_a_line(row.remarks, self.facts, right, self._numbers(rect).center().y())

    def fold_button(self, rect: QRectF) -> QRectF:
        return QRectF(rect.right() - px(26), rect.top(), px(26), rect.height())

    def paint_headings(self, painter: QPainter, height: int, title: str) -> None:
        small, first = font("tiny"), self.cells[0][1]
        if not self.stacked:
            paint_text(painter, QRectF(px(10), 0, first - px(18), height), title, "dim", font("small", bold=True))
        for cell, left, right in self.cells:
            room = QRectF(left - px(3) * cell.centred, 0, right - left + px(6 if cell.centred else 8), height)
            heading = cell.heading if text_width(cell.heading, small) <= room.width() else f"{cell.heading[:3]}."
            paint_text(painter, room, heading, cell.ink, small, CENTRE if cell.centred else LEFT)
        if not self.stacked:
            paint_text(painter, QRectF(self.effects, 0, self.width - self.effects, height), "Conditions", "dim", small)

    def paint_ground(self, painter: QPainter, rect: QRectF, row: OrderRow, is_selected: bool) -> None:
        painter.fillRect(QRectF(rect.left(), rect.bottom() - 1, rect.width(), 1), colour("line"))
        if is_selected:
            paint_box(painter, rect, 7, "selected")
        if row.current:
            paint_box(painter, QRectF(0, rect.top() + 2, px(4), rect.height() - 4), 2, "accent")

    def paint_aim(self, painter: QPainter, rect: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour("enemy_bar"), 1, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -1.5), 7, 7)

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
        """All that lies on its ground. `selected` and `aimed` are among the row's own members."""
        self._paint_name(painter, rect, pictures, row)
        if not row.is_slim:
            line = self._numbers(rect)
            inset = max(1, (line.height() - px(28)) / 2)
            for cell, left, right in self.cells:
                if cell.for_foes or isinstance(row.shown, Character):
                    room = QRectF(left, line.top() + inset - 1, right - left, line.height() - 2 * inset)
                    cell.paint(painter, room, state, row.shown)
        self._paint_remarks(painter, rect, row, selected, aimed)

    def _paint_remarks(
        self, painter: QPainter, rect: QRectF, row: OrderRow, selected: Collection[int], aimed: int
    ) -> None:
        up = row.lead.combatant.id if row.current else 0
        for remark, place in self.remarks(rect, row):
            outline = "enemy_bar" if remark.who == aimed else "accent" if remark.who == up else "border"
            paint_remark(painter, place, remark, "accent" if remark.who in selected else "", outline)
        if row.fold:
            button = self.fold_button(rect)
            paint_icon(
                painter, button.left() + px(4), button.center().y(), f"chevron-{'up' if row.is_open else 'down'}"
            )

    def _name_line(self, rect: QRectF) -> QRectF:
        return QRectF(rect.left(), rect.top(), rect.width(), px(NAME_LINE)) if self.stacked else rect

    def _numbers(self, rect: QRectF) -> QRectF:
        return rect.adjusted(0, px(NAME_LINE - 4), 0, 0) if self.stacked else rect

    def _paint_mark(self, painter: QPainter, rect: QRectF, pictures: Pictures, row: OrderRow) -> None:
        one, side = row.shown, min(px(16 if row.is_slim else 28), int(rect.height()) - 4)
        mark = QRectF(round(px(24) - side / 2), round(rect.center().y() - side / 2), side, side)
        if row.is_slim and not one.hp:
            paint_icon(painter, mark.left(), mark.center().y(), "skull", side=side)
        else:
            paint_likeness(painter, mark, row.likeness, pictures, faded=not one.hp)

    def _paint_name(self, painter: QPainter, rect: QRectF, pictures: Pictures, row: OrderRow) -> None:
        self._paint_mark(painter, rect, pictures, row)
        one, ink = row.shown, ink_of(row.shown)
        room = QRectF(rect if row.is_slim else self._name_line(rect))
        room.setLeft(self.name[0])
        if row.is_slim:
            paint_text(painter, room.adjusted(0, 0, -px(28), 0), row.name, ink, font("small"))
            return
        room.setRight(self.width - px(28) if self.stacked and isinstance(one, Foe) else self.name[1] - px(10))
        if row.key:
            room.setRight(room.right() - key_width(row.key) - px(4))
            paint_key(painter, room.right() + px(4), room.center().y(), row.key)
        faces = font("row", bold=True), font(bold=True), font("tiny", bold=True)
        typeface = next((face for face in faces if text_width(row.name, face) <= room.width()), faces[-1])
        # From the middle, since the end of a name is what tells one crab from another.
        name = QFontMetricsF(typeface).elidedText(row.name, Qt.TextElideMode.ElideMiddle, room.width())
        paint_text(painter, room, name, ink, typeface)


def ink_of(one: Combatant) -> str:
    return "dim" if not one.hp else "text" if not isinstance(one, Foe) else "accent" if one.ally else "enemy"


def _wanted(cells: list[Cell], squeeze: float = 1) -> float:
    fixed = GUTTER + sum(cell.width + 4 for cell in cells if cell.spare)
    return px(fixed + squeeze * (NAME + REMARKS * squeeze + sum(one.width + GAP for one in cells if not one.spare)))
