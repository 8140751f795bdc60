"""A map to play on: its tokens and zones are clicked and dragged, or reached with the keys."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QToolTip

from ebbtide.views.map.parts import MapZone, token_aloud, zone_aloud
from ebbtide_gui.widgets.map.view import MapView, Part
from ebbtide_gui.widgets.portraits import Pictures
from ebbtide_gui.widgets.text import tooltip

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class MapBoard(MapView):
    """It changes nothing itself: a token that is dropped goes back, until the map that it is given has it moved.

    Left and Right go through each zone and its tokens, and Up and Down from zone to zone. Enter clicks, and Shift with
    an arrow drops a token in the next zone that way.
    """

    token_clicked = Signal(int)
    zone_clicked = Signal(int)
    # A token, and the other zone that it was let go in.
    token_dropped = Signal(int, int)
    # A `Part`, and where on the screen its menu should open.
    menu_wanted = Signal(object, QPoint)

    def __init__(self, pictures: Pictures, name: str = "Map") -> None:
        super().__init__(pictures, name)
        self.name = name
        self.held: Part | None = None
        self.pressed_at: QPointF | None = None
        self.is_dragging = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def zone_at(self, point: QPointF) -> int:
        """Return the id of the smallest zone there, or 0."""
        under = (one for one in self.drawing.zones if self.rect_of(("zone", one.zone.id)).contains(point))
        smallest = min(under, key=lambda one: one.rect.width * one.rect.height, default=None)
        return smallest.zone.id if smallest else 0

    def part_at(self, point: QPointF) -> Part | None:
        tokens = (part for part in self.parts if part[0] == "token" and self.rect_of(part).contains(point))
        return next(tokens, None) or (("zone", zone) if (zone := self.zone_at(point)) else None)

    def zone_of(self, part: Part) -> MapZone:
        """Return that zone, or the one that a token is in."""
        if part[0] == "zone":
            return next(zone for zone in self.shown.zones if zone.id == part[1])
        return next(zone for zone in self.shown.zones if any(one.id == part[1] for one in zone.tokens))

    def aloud(self, part: Part) -> str:
        zone = self.zone_of(part)
        return zone_aloud(self.shown, zone) if part[0] == "zone" else token_aloud(self.parts[part].value.token, zone)

    def focus_on(self, part: Part | None) -> None:
        self.focused = part
        self.lay_out()

    def lay_out(self) -> None:
        super().lay_out()
        if self.held and self.held not in self.parts:
            self.let_go()
        if self.focused not in self.parts:
            self.focused = None
        # A screen reader says the new name of the widget that has the focus.
        self.setAccessibleName(f"{self.name}: {self.aloud(self.focused)}" if self.focused else self.name)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.let_go()
        if event.button() == Qt.MouseButton.LeftButton:
            self.held, self.pressed_at = self.part_at(event.position()), event.position()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click of two is not another."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.pressed_at is not None:
            way = event.position() - self.pressed_at
            self.is_dragging |= way.manhattanLength() >= QApplication.startDragDistance()
            if self.is_dragging:
                self.drag(self.held, self.pressed_at, event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, start, was_dragging = self.held, self.pressed_at, self.is_dragging
        self.let_go()
        if start is not None and was_dragging:
            self.drop(held, start, event.position())
        elif held:
            self._click(held)

    def drag(self, part: Part | None, start: QPointF, now: QPointF) -> None:
        if part and part[0] == "token":
            self.parts[part].setPos(now - start)
            self.parts[part].setZValue(3)
            self.light_zone(self.zone_at(now))

    def drop(self, part: Part | None, start: QPointF, end: QPointF) -> None:
        if part and part[0] == "token" and (zone := self.zone_at(end)) not in (0, self.zone_of(part).id):
            self.token_dropped.emit(part[1], zone)

    def light_zone(self, key: int) -> None:
        for one in self.drawing.zones:
            item = self.parts["zone", one.zone.id]
            item.show_value(item.value, one.zone.id == key, item.focused)

    def let_go(self) -> None:
        """End a drag, and put back what it moved."""
        if self.held and self.held[0] == "token" and self.held in self.parts:
            self.parts[self.held].setPos(0, 0)
            self.parts[self.held].setZValue(2)
        if self.is_dragging:
            self.show_drawing(self.drawing)
        self.held, self.pressed_at, self.is_dragging = None, None, False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, part = event.key(), self.focused
        if key == Qt.Key.Key_Escape and self.is_dragging:
            self.let_go()
        elif key in ARROWS and part and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            if part[0] == "token" and (zone := self._zone_toward(self.zone_of(part), ARROWS[key])):
                self.token_dropped.emit(part[1], zone)
        elif key in ARROWS and self.shown.zones:
            self._step(*ARROWS[key])
        elif key in ENTER and part:
            self._click(part)
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.focus_on(next(iter(self._in_order()), None))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.focus_on(None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        if part := self.focused if by_key else self.part_at(QPointF(event.pos())):
            self.menu_wanted.emit(part, self.viewport().mapToGlobal(self.rect_of(part).center().toPoint()))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            part = self.part_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(self.aloud(part)) if part else "", self)
            return True
        return super().viewportEvent(event)

    def _click(self, part: Part) -> None:
        (self.token_clicked if part[0] == "token" else self.zone_clicked).emit(part[1])

    def _in_order(self) -> list[Part]:
        parts: list[Part] = []
        for zone in self.drawing.zones:
            parts.append(("zone", zone.zone.id))
            parts.extend(("token", one.token.id) for one in zone.tokens)
        return parts

    def _step(self, across: int, down: int) -> None:
        parts = [part for part in self._in_order() if across or part[0] == "zone"]
        if self.focused is None:
            self.focus_on(parts[0])
            return
        here: Part = self.focused if across else ("zone", self.zone_of(self.focused).id)
        self.focus_on(parts[(parts.index(here) + across + down) % len(parts)])

    def _zone_toward(self, zone: MapZone, way: tuple[int, int]) -> int:
        """Return the zone that lies most nearly that way, a joined one before any other, or 0."""
        start = self.rect_of(("zone", zone.id)).center()

        def best(zones: Iterable[MapZone]) -> int:
            costs = {}
            for one in zones:
                to = self.rect_of(("zone", one.id)).center() - start
                if (along := to.x() * way[0] + to.y() * way[1]) > 1:
                    costs[one.id] = along + 3 * abs(to.x() * way[1] - to.y() * way[0])
            return min(costs, key=costs.__getitem__, default=0)

        return best(self.shown.next_to(zone.id)) or best(self.shown.zones)
