"""The mark that stands for someone: their portrait or coloured initial in a circle, or an enemy's role in a square."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QFont, QIcon, QImage, QPainter, QPaintEvent, QPixmap, QPixmapCache
from PySide6.QtWidgets import QWidget

from ebbtide.model.character import Character
from ebbtide_gui.widgets.icons import ROLE_ICONS, paint_icon
from ebbtide_gui.widgets.painting import CENTRE, paint_box, paint_text
from ebbtide_gui.widgets.theme import colour, font, px

# `Campaign.portrait`: a picture's bytes, from its digest.
Pictures = Callable[[str], bytes | None]


@dataclass(frozen=True, slots=True)
class Likeness:
    """`tint` is a colour role. A portrait is shown if there is one, or else the icon, or else the initial."""

    tint: str
    initial: str = ""
    icon: str = ""
    portrait: str = ""


def character_likeness(character: Character) -> Likeness:
    return Likeness(f"tint_{character.tint}", character.name[:1].upper(), portrait=character.portrait)


def enemy_likeness(role: str, ally: bool = False, portrait: str = "") -> Likeness:
    return Likeness("tint_ally" if ally else "tint_enemy", icon=ROLE_ICONS[role], portrait=portrait)


def paint_likeness(
    painter: QPainter, rect: QRectF, likeness: Likeness, pictures: Pictures, faded: bool = False
) -> None:
    """`rect` is a square, of any size. One who is away, down or hidden is `faded`."""
    ratio = painter.device().devicePixelRatio() * abs(painter.transform().m11())
    side, stamp = max(1, round(rect.width() * ratio)), QPixmap()
    # A faded initial is in the theme's colours.
    key = f"{likeness} {side} {faded and colour('track').name()}"
    if not QPixmapCache.find(key, stamp):
        stamp = _stamp(likeness, side, pictures, faded)
        QPixmapCache.insert(key, stamp)
    painter.drawPixmap(rect, stamp, QRectF(stamp.rect()))


def likeness_icon(likeness: Likeness, pictures: Pictures) -> QIcon:
    """For a check box, or a line of a drop-down list."""
    return QIcon(_stamp(likeness, px(64), pictures))


def cropped_square(image: QImage) -> QImage:
    side = min(image.width(), image.height())
    # A face is more often above the middle than below it.
    return image.copy(QRect((image.width() - side) // 2, (image.height() - side) // 4, side, side))


class LikenessMark(QWidget):
    """Takes no room while it shows nobody."""

    def __init__(self, pictures: Pictures, side: int) -> None:
        super().__init__()
        self.pictures = pictures
        self.likeness: Likeness | None = None
        self.setFixedSize(px(side), px(side))
        self.hide()

    def show_likeness(self, likeness: Likeness | None) -> None:
        if likeness != self.likeness:
            self.likeness = likeness
            self.setVisible(likeness is not None)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.likeness:
            paint_likeness(QPainter(self), QRectF(self.rect()), self.likeness, self.pictures)


def _stamp(likeness: Likeness, side: int, pictures: Pictures, faded: bool = False) -> QPixmap:
    stamp, rect = QPixmap(side, side), QRectF(0, 0, side, side)
    stamp.fill(Qt.GlobalColor.transparent)
    picture = QImage.fromData((pictures(likeness.portrait) if likeness.portrait else None) or b"")
    with QPainter(stamp) as painter:
        painter.setOpacity(0.45 if faded else 1)
        if not picture.isNull():
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(
                QBrush(cropped_square(picture).scaledToWidth(side, Qt.TransformationMode.SmoothTransformation))
            )
            painter.drawEllipse(rect)
        elif likeness.icon:
            paint_box(painter, rect, side / 4, likeness.tint)
            paint_icon(painter, side * 0.18, side / 2, likeness.icon, "on_tint", max(1, round(side * 0.64)))
        else:
            paint_box(painter, rect, side / 2, likeness.tint)
            if faded:
                # Only a rim of the tint is left, since no ink can be read on it.
                painter.setOpacity(1)
                rim = side / 14
                paint_box(painter, rect.adjusted(rim, rim, -rim, -rim), side / 2, "track")
            letter = QFont(font(bold=True))
            letter.setPixelSize(max(1, round(side * 0.48)))
            paint_text(painter, rect, likeness.initial, "text" if faded else "on_tint", letter, CENTRE)
    return stamp
