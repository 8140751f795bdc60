"""Painting the rows of the order. Each is kept as a picture until it changes."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPixmap

from ebbtide_gui.screens.fight.columns import EDGE, Columns
from ebbtide_gui.screens.fight.rows import OrderRow
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.painting import blank_picture
from ebbtide_gui.widgets.theme import colour, px

PICTURES = 60
# A row that is taller has only more ground above and below, so rows close up without being drawn again.
_TALL, _SLIM = 32, 20


class RowPainter:
    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self._pictures: dict[int, tuple[object, QPixmap]] = {}

    def paint(self, painter: QPainter, rect: QRect, columns: Columns, row: OrderRow, chosen: bool, aimed: int) -> None:
        ids, controller, whole = row.ids, self.controller, QRectF(rect)
        selected = [who for who in ids if who in controller.selection] if chosen else []
        aimed = aimed if aimed in ids and row.action == 1 else 0
        width, room, edge, scale = rect.width(), rect.height(), px(EDGE), painter.device().devicePixelRatioF()
        height = min(room, px(_SLIM) if row.is_slim else room if columns.stacked else px(_TALL))
        look = (row, selected, aimed, columns, width, height, scale, colour("window").rgb())
        drawn, picture = self._pictures.get(row.id) or (None, QPixmap())
        if drawn != look:
            # Its ends and its first and last lines are left to the ground.
            picture = blank_picture(width - 2 * edge, height - 2, scale, "selected" if selected else "window")
            with QPainter(picture) as onto:
                onto.translate(-edge, -1)
                within, pictures = QRectF(0, 0, width, height), controller.campaign.portrait
                columns.paint_row(onto, within, controller.state, pictures, row, selected, aimed)
            if len(self._pictures) > PICTURES:
                self._pictures.clear()
            self._pictures[row.id] = look, picture
        columns.paint_ground(painter, whole, row, bool(selected))
        painter.drawPixmap(edge, rect.top() + 1 + (room - height) // 2, picture)
        if aimed:
            columns.paint_aim(painter, whole)
