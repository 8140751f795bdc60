"""A map that only shows. It fills its space, and paints again only the parts that changed."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Literal

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap, QRadialGradient, QResizeEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from ebbtide.views.map.drawing import Drawing, drawn
from ebbtide.views.map.parts import Map, zone_aloud
from ebbtide_gui.widgets.map.items import Item, JoinItem, TokenItem, ZoneItem, qrect
from ebbtide_gui.widgets.portraits import Pictures
from ebbtide_gui.widgets.theme import colour, px

# A part of the map, by its kind and its id.
Part = tuple[Literal["zone", "token", "join"], int]


class MapView(QGraphicsView):
    """`pictures` gives the bytes of a portrait or of the map's picture. `zoom` enlarges text and tokens."""

    def __init__(self, pictures: Pictures, name: str = "Map", zoom: float = 1) -> None:
        super().__init__()
        self.pictures, self.zoom = pictures, zoom
        self.shown, self.drawing = Map(), drawn(Map(), 1, 1)
        self.parts: dict[Part, Item[Any]] = {}
        self.marked: set[Part] = set()
        self.focused: Part | None = None
        # The colour role of what shows past its round corners.
        self.ground = "window"
        self._picture = QPixmap()
        self.setScene(QGraphicsScene(self))
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setMinimumSize(px(200), px(140))

    def show_map(
        self,
        shown: Map,
        captions: Mapping[int, str] | None = None,
        marked_tokens: Collection[int] = (),
        marked_zones: Collection[int] = (),
    ) -> None:
        """`captions` go under tokens, by their ids: a chance, or why it is out of reach. The marked are ringed."""
        if captions:
            zones = (
                replace(zone, tokens=tuple(replace(one, caption=captions.get(one.id, "")) for one in zone.tokens))
                for zone in shown.zones
            )
            shown = replace(shown, zones=tuple(zones))
        marked: set[Part] = {("token", key) for key in marked_tokens}
        marked.update(("zone", key) for key in marked_zones)
        if shown.picture != self.shown.picture:
            self._picture = QPixmap()
            self._picture.loadFromData((self.pictures(shown.picture) if shown.picture else None) or b"")
            self._start_over()
        elif (shown, marked) == (self.shown, self.marked):
            return
        self.shown, self.marked = shown, marked
        self.lay_out()

    def rect_of(self, part: Part) -> QRectF:
        """Return where a zone or a token's face is, in the view."""
        value = self.parts[part].value
        return qrect(value.face if part[0] == "token" else value.rect)

    def lay_out(self) -> None:
        self.drawing = self.drawing_of(self.shown)
        self.show_drawing(self.drawing)
        if self.focused is None:
            self.setAccessibleDescription(". ".join(zone_aloud(self.shown, one) for one in self.shown.zones[:20]))

    def drawing_of(self, shown: Map) -> Drawing:
        size, picture = self.viewport().size(), self._picture
        aspect = 0 if picture.isNull() else picture.width() / picture.height()
        return drawn(shown, max(1, size.width()), max(1, size.height()), self.zoom * px(100) / 100, aspect)

    def show_drawing(self, drawing: Drawing) -> None:
        values: dict[Part, Any] = {("join", index): join for index, join in enumerate(drawing.joins)}
        for zone in drawing.zones:
            # A zone is not painted again for what happens to those in it.
            values["zone", zone.zone.id] = replace(zone, zone=replace(zone.zone, tokens=()), tokens=())
            values.update({("token", one.token.id): one for one in zone.tokens})
        for part in self.parts.keys() - values.keys():
            self.scene().removeItem(self.parts.pop(part))
        for part, value in values.items():
            if part not in self.parts:
                self.parts[part] = self._new_item(part, value)
            self.parts[part].show_value(value, part in self.marked, part == self.focused)

    def sizeHint(self) -> QSize:
        return QSize(px(480), px(320))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setSceneRect(QRectF(self.viewport().rect()))
        self.resetCachedContent()
        self.lay_out()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and getattr(self, "parts", None) is not None and self.scene():
            self._start_over()
            self.lay_out()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        whole = QRectF(self.viewport().rect())
        painter.fillRect(rect, colour(self.ground))
        glow = QRadialGradient(whole.width() * 0.55, whole.height() * 0.3, max(whole.width(), whole.height()) * 0.65)
        glow.setColorAt(0, colour("selected"))
        glow.setColorAt(1, colour("card"))
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setPen(colour("line"))
        painter.setBrush(glow)
        painter.drawRoundedRect(whole.adjusted(0.5, 0.5, -0.5, -0.5), 10, 10)
        if not self._picture.isNull():
            frame = qrect(self.drawing.frame)
            size, smooth = (frame.size() * self.devicePixelRatio()).toSize(), Qt.TransformationMode.SmoothTransformation
            painter.drawPixmap(frame.toRect(), self._picture.scaled(size, mode=smooth))

    def _start_over(self) -> None:
        while self.parts:
            self.scene().removeItem(self.parts.popitem()[1])
        self.resetCachedContent()
        self.viewport().update()

    def _new_item(self, part: Part, value: Any) -> Item[Any]:
        makers: dict[str, Callable[[], Item[Any]]] = {
            "join": lambda: JoinItem(value, 0, self.zoom),
            "zone": lambda: ZoneItem(value, 1, self.zoom),
            "token": lambda: TokenItem(value, self.zoom, self.pictures),
        }
        item = makers[part[0]]()
        item.on_picture = not self._picture.isNull()
        self.scene().addItem(item)
        return item
