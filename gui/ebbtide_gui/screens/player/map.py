"""The players' map, painted as the GM's is."""

from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QStyleOptionGraphicsItem

from ebbtide.views.map.drawing import drawn
from ebbtide.views.map.parts import Map
from ebbtide_gui.widgets.map.items import Item, JoinItem, TokenItem, ZoneItem, qrect
from ebbtide_gui.widgets.painting import paint_box
from ebbtide_gui.widgets.portraits import Pictures
from ebbtide_gui.widgets.theme import px

# It is read from across a room.
_ENLARGED = 1.3


def paint_map(painter: QPainter, rect: QRectF, shown: Map, picture: QPixmap, portraits: Pictures) -> None:
    paint_box(painter, rect, 14, "card", "line")
    own_scale, has_picture = px(100) / 100, not picture.isNull()
    scale, aspect = _ENLARGED / own_scale, picture.width() / picture.height() if has_picture else 0
    drawing = drawn(shown, rect.width() / scale, rect.height() / scale, own_scale, aspect)
    items: list[Item[Any]] = [JoinItem(join, 0, 1) for join in drawing.joins]
    items += (ZoneItem(zone, 1, 1) for zone in drawing.zones)
    items += (TokenItem(token, 1, portraits) for zone in drawing.zones for token in zone.tokens)
    painter.save()
    painter.translate(rect.topLeft())
    painter.scale(scale, scale)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawPixmap(qrect(drawing.frame), picture, QRectF(picture.rect()))
    for item in items:
        item.on_picture = has_picture
        item.paint(painter, QStyleOptionGraphicsItem())
    painter.restore()
