"""A map whose zones can be drawn, moved, sized and joined by hand."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeyEvent, QPainter, QPen

from ebbtide.model.zone import MAP_SIDE, Box
from ebbtide.views.map.boxes import within_the_map
from ebbtide_gui.widgets.icons import paint_icon
from ebbtide_gui.widgets.map.board import ARROWS, ENTER, MapBoard
from ebbtide_gui.widgets.map.items import qrect
from ebbtide_gui.widgets.map.view import Part
from ebbtide_gui.widgets.painting import CENTRE, paint_box, paint_text
from ebbtide_gui.widgets.portraits import Pictures
from ebbtide_gui.widgets.theme import colour, px

_HANDLES = {"join": "link-variant", "size": "resize-bottom-right"}
# Boxes snap to this, so that zones line up, and an arrow key moves one by twice as much.
_SNAP = 10


class DraftingBoard(MapBoard):
    """Each zone has a handle for joining and one for sizing, at its bottom right.

    With the keys on a zone, Shift and an arrow move it, Ctrl and an arrow size it, and Delete removes it.
    """

    # A zone, and its new `Box`.
    zone_boxed = Signal(int, object)
    zone_drawn = Signal(object)
    # Two zones that are to be joined, or parted if they are joined.
    zones_linked = Signal(int, int)
    zone_deleted = Signal(int)
    # The keys have come to this zone, or to a token in it.
    zone_reached = Signal(int)
    # A `Path`, or None for something that is not a file here.
    file_dropped = Signal(object)

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(pictures)
        self._sketch: QRectF | tuple[QPointF, QPointF] | None = None
        # Where the zones are, before any drag that is going on.
        self._rects: dict[int, QRectF] = {}
        self.ground = "panel"
        self.setAcceptDrops(True)

    def handle(self, zone: int, kind: str) -> QRectF:
        """Return where a zone's `join` or `size` handle is. A zone that is too small has none."""
        rect, side = self._rects[zone], px(20)
        if min(rect.width() / 3, rect.height() / 2) < side and ("zone", zone) not in self.marked:
            return QRectF()
        left = rect.right() - (side + 3) * (2 if kind == "join" else 1)
        return QRectF(left, rect.bottom() - side - 3, side, side)

    def part_at(self, point: QPointF) -> Part | None:
        held = (one.id for one in self.shown.zones if self._handle_at(one.id, point))
        return ("zone", zone) if (zone := next(held, 0)) else super().part_at(point)

    def focus_on(self, part: Part | None) -> None:
        super().focus_on(part)
        if self.focused:
            self.zone_reached.emit(self.zone_of(self.focused).id)

    def lay_out(self) -> None:
        super().lay_out()
        self._rects = {one.zone.id: qrect(one.rect) for one in self.drawing.zones}
        # The handles are no part of any item.
        self.viewport().update()

    def drag(self, part: Part | None, start: QPointF, now: QPointF) -> None:
        if part is None:
            self._sketch = QRectF(start, now).normalized()
        elif part[0] == "token":
            super().drag(part, start, now)
            return
        elif self._handle_at(part[1], start) == "join":
            self._sketch = start, now
            self.light_zone(self.zone_at(now))
        else:
            box = self._dragged(part, start, now)
            zones = tuple(replace(one, box=box) if one.id == part[1] else one for one in self.shown.zones)
            self.show_drawing(self.drawing_of(replace(self.shown, zones=zones)))
        self.viewport().update()

    def drop(self, part: Part | None, start: QPointF, end: QPointF) -> None:
        if part is None:
            rect, frame = QRectF(start, end).normalized(), self.drawing.frame
            corner = self._in_map_units(rect.topLeft() - QPointF(frame.left, frame.top))
            self.zone_drawn.emit(within_the_map(*corner, *self._in_map_units(rect.bottomRight() - rect.topLeft())))
        elif part[0] == "token":
            super().drop(part, start, end)
        elif self._handle_at(part[1], start) != "join":
            self.zone_boxed.emit(part[1], self._dragged(part, start, end))
        elif (other := self.zone_at(end)) not in (0, part[1]):
            self.zones_linked.emit(part[1], other)

    def let_go(self) -> None:
        super().let_go()
        self._sketch = None
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        zone = self.zone_of(self.focused) if self.focused and self.focused[0] == "zone" else None
        sizes = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        if zone and event.key() in ARROWS and (sizes or event.modifiers() & Qt.KeyboardModifier.ShiftModifier):
            across, down = ARROWS[event.key()]
            self.zone_boxed.emit(zone.id, _changed(zone.box, 2 * _SNAP * across, 2 * _SNAP * down, sizes))
        elif zone and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.zone_deleted.emit(zone.id)
        else:
            super().keyPressEvent(event)
            if event.key() in ENTER:
                # Passed on, it would press the screen's bright button, which in Prep starts the fight.
                event.accept()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(event.mimeData().hasUrls())

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        files = (Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        self.file_dropped.emit(next(files, None))

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if not self.shown.zones and not self.shown.picture:
            advice = "Type zones above, drag to draw one, or drop a picture here"
            paint_text(painter, QRectF(self.viewport().rect()).adjusted(8, 0, -8, 0), advice, "dim", align=CENTRE)
        for zone in () if self.is_dragging else self.shown.zones:
            for kind, icon in _HANDLES.items():
                if not (handle := self.handle(zone.id, kind)).isEmpty() and handle.intersects(QRectF(rect)):
                    paint_box(painter, handle, handle.width() / 2, "panel")
                    paint_icon(painter, handle.left() + px(3), handle.center().y(), icon, "dim", px(14))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour("accent"), 2, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if isinstance(self._sketch, QRectF):
            painter.drawRoundedRect(self._sketch, 10, 10)
        elif self._sketch:
            painter.drawLine(*self._sketch)

    def _handle_at(self, zone: int, point: QPointF) -> str:
        return next((kind for kind in _HANDLES if self.handle(zone, kind).contains(point)), "")

    def _in_map_units(self, way: QPointF) -> tuple[int, int]:
        frame = self.drawing.frame
        across, down = way.x() * MAP_SIDE / frame.width, way.y() * MAP_SIDE / frame.height
        return round(across / _SNAP) * _SNAP, round(down / _SNAP) * _SNAP

    def _dragged(self, part: Part, start: QPointF, now: QPointF) -> Box:
        across, down = self._in_map_units(now - start)
        return _changed(self.zone_of(part).box, across, down, self._handle_at(part[1], start) == "size")


def _changed(box: Box, across: int, down: int, sizes: bool) -> Box:
    if sizes:
        width, height = min(box.width + across, MAP_SIDE - box.left), min(box.height + down, MAP_SIDE - box.top)
        return within_the_map(box.left, box.top, width, height)
    return within_the_map(box.left + across, box.top + down, box.width, box.height)
