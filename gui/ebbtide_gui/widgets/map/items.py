"""The things in a map's scene. Each paints one value, and is painted again only when that changes."""

from typing import Generic, TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from ebbtide.views.map.drawing import DrawnJoin, DrawnToken, DrawnZone, Rect
from ebbtide.views.map.maps import PARTY
from ebbtide.views.map.parts import Token
from ebbtide_gui.widgets.icons import paint_icon
from ebbtide_gui.widgets.painting import CENTRE, paint_bar, paint_box, paint_text, text_width
from ebbtide_gui.widgets.portraits import Likeness, Pictures, enemy_likeness, paint_likeness
from ebbtide_gui.widgets.theme import colour, font, px

FEATURE_ICONS = {"terrain": "waves", "trap": "spider-web", "hazard": "alert"}
T = TypeVar("T")


def qrect(rect: Rect) -> QRectF:
    return QRectF(rect.left, rect.top, rect.width, rect.height)


def faint(role: str, opacity: float) -> QColor:
    tinted = QColor(colour(role))
    tinted.setAlphaF(opacity)
    return tinted


def token_likeness(token: Token) -> Likeness:
    if token.id == PARTY:
        return Likeness("tint_7", icon="account-group")
    if token.side == "party":
        return Likeness(f"tint_{token.tint}", token.initials, portrait=token.portrait)
    return enemy_likeness(token.role, token.side == "ally", token.portrait)


class Item(QGraphicsItem, Generic[T]):
    """`marked` is for one that is chosen or aimed at, and `focused` for the one that the keys are on."""

    def __init__(self, value: T, layer: int, zoom: float) -> None:
        super().__init__()
        self.value, self.zoom, self.marked, self.focused = value, zoom, False, False
        self.on_picture = False
        self.bounds = self.measure()
        self.setZValue(layer)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def show_value(self, value: T, marked: bool = False, focused: bool = False) -> None:
        if (value, marked, focused) != (self.value, self.marked, self.focused):
            self.prepareGeometryChange()
            self.value, self.marked, self.focused = value, marked, focused
            self.bounds = self.measure()
            self.update()

    def measure(self) -> QRectF:
        raise NotImplementedError

    def boundingRect(self) -> QRectF:
        return self.bounds


class JoinItem(Item[DrawnJoin]):
    def measure(self) -> QRectF:
        return QRectF(QPointF(*self.value.start), QPointF(*self.value.end)).normalized().adjusted(-9, -9, 9, 9)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        ends, round_cap = (QPointF(*self.value.start), QPointF(*self.value.end)), Qt.PenCapStyle.RoundCap
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        # The pale band keeps the dots clear on any picture.
        painter.setPen(QPen(faint("panel", 0.55), 7 * self.zoom, Qt.PenStyle.SolidLine, round_cap))
        painter.drawLine(*ends)
        ink = colour("border") if self.value.hidden else faint("dim", 0.8)
        painter.setPen(QPen(ink, (2 if self.value.hidden else 3) * self.zoom, Qt.PenStyle.DotLine, round_cap))
        painter.drawLine(*ends)


class ZoneItem(Item[DrawnZone]):
    def measure(self) -> QRectF:
        return qrect(self.value.rect).adjusted(-3, -3, 3, 3)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        zone, rect = self.value.zone, qrect(self.value.rect)
        radius, lit = min(px(14), rect.height() / 5, rect.width() / 5), self.marked or self.focused
        style = Qt.PenStyle.DashLine if zone.hidden else Qt.PenStyle.SolidLine
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour("accent" if lit or zone.here else "border"), 2.5 if lit else 1.2, style))
        painter.setBrush(faint("selected" if self.marked else "panel", 0.3 if self.on_picture else 0.85))
        painter.drawRoundedRect(rect, radius, radius)
        if self.focused:
            painter.setPen(QPen(colour("text"), 1, Qt.PenStyle.DotLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(rect.adjusted(4, 4, -4, -4), radius - 3, radius - 3)
        self._paint_title(painter)
        if self.value.features.height:
            self._paint_features(painter)

    def _paint_title(self, painter: QPainter) -> None:
        zone, line = self.value.zone, qrect(self.value.title)
        zoom = self.zoom * min(1, max(0.7, round(line.height() / px(18) / self.zoom, 1)))
        bold, small = font("body", True, zoom * 1.08), font("small", scale=zoom)
        name, note, foot = text_width(zone.name, bold), text_width(zone.note, small), qrect(self.value.foot)
        # A narrow zone still says how far it is.
        is_narrow = name + px(5) + note > line.width() and foot.width() >= min(note, line.width())
        is_at_foot = bool(zone.note) and is_narrow and foot.top() > line.bottom() + 3 * line.height()
        self._paint_ground(painter, line, name + (0 if is_at_foot else text_width(f"  {zone.note}".rstrip(), small)))
        # Where the tokens leave no foot, the name gives way to a short note.
        kept = note + px(7) if zone.note and not is_at_foot and foot.width() < note < line.width() * 0.4 else 0
        ink = "dim" if zone.hidden else "text"
        line.setLeft(line.left() + paint_text(painter, line.adjusted(0, 0, -kept, 0), zone.name, ink, bold) + px(5))
        if is_at_foot:
            line = foot
            self._paint_ground(painter, line, note)
        if line.width() > px(24):
            paint_text(painter, line, zone.note, "dim", small)

    def _paint_features(self, painter: QPainter) -> None:
        line, small, icon = qrect(self.value.features), font("small", scale=self.zoom), round(px(15) * self.zoom)
        features = self.value.zone.features
        self._paint_ground(painter, line, sum(icon + px(11) + text_width(one.label, small) for one in features))
        for left_to_paint, feature in zip(range(len(features) - 1, -1, -1), features, strict=True):
            if line.width() < icon:
                break
            ink = "dim" if feature.kind == "terrain" or feature.spent else "warning"
            paint_icon(painter, line.left(), line.center().y(), FEATURE_ICONS[feature.kind], ink, icon)
            # Each of the rest keeps room for its icon.
            words = line.adjusted(icon + px(3), 0, -left_to_paint * (icon + px(11)), 0)
            width = paint_text(painter, words, feature.label, "dim", small) if words.width() > px(16) else 0
            line.setLeft(words.left() + width + px(8))

    def _paint_ground(self, painter: QPainter, line: QRectF, width: float) -> None:
        if self.on_picture:
            ground = QRectF(line.left() - 4, line.top(), min(width, line.width()) + 8, line.height())
            paint_box(painter, ground, 4, "panel")


class TokenItem(Item[DrawnToken]):
    def __init__(self, value: DrawnToken, zoom: float, pictures: Pictures) -> None:
        super().__init__(value, 2, zoom)
        self.pictures = pictures

    def measure(self) -> QRectF:
        return qrect(self.value.face).united(qrect(self.value.caption)).adjusted(-9, -9, 9, 9)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        token, face = self.value.token, qrect(self.value.face)
        likeness, is_enemy = token_likeness(token), token.side == "enemy"
        paint_likeness(painter, face, likeness, self.pictures, faded=token.hidden or not token.standing)
        if token.hidden or not token.standing:
            side = max(1, round(face.width() * 0.42))
            badge = QRectF(face.right() - side, face.top(), side, side)
            paint_box(painter, badge.adjusted(-1, -1, 1, 1), side / 2, "panel")
            paint_icon(
                painter, badge.left(), badge.center().y(), "eye-off" if token.standing else "close", "text", side
            )
        if token.up or self.marked or self.focused:
            gap = min(3.5, face.width() / 10)
            ring = face.adjusted(-gap, -gap, gap, gap)
            radius = ring.width() / (3.6 if likeness.icon and not likeness.portrait else 2)
            ink = "text" if self.focused else "enemy_bar" if is_enemy else "accent"
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour(ink), gap * 0.8, Qt.PenStyle.DotLine if self.focused else Qt.PenStyle.SolidLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(ring, radius, radius)
        if token.tag and face.width() > px(22):
            tiny = font("tiny", True, self.zoom)
            width, height = text_width(token.tag, tiny) + px(6), px(14) * self.zoom
            tag = QRectF(face.right() - width + 2, face.bottom() - height + 2, width, height)
            paint_box(painter, tag, 5, "panel")
            paint_text(painter, tag, token.tag, "text", tiny, CENTRE)
        if token.share is not None:
            paint_bar(painter, qrect(self.value.bar), token.share, "enemy_bar" if is_enemy else "accent")
        if token.caption and self.value.caption.height:
            line = qrect(self.value.caption)
            if self.on_picture:
                paint_box(painter, line, 4, "panel")
            typeface = font("small" if line.width() > px(40) * self.zoom else "tiny", self.marked, self.zoom)
            paint_text(painter, line, token.caption, "text" if self.marked else "dim", typeface, CENTRE)
