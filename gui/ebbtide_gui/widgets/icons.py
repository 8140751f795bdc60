"""Icons, by their names in Material Design Icons 6: for buttons, for painted rows, and as outlines for paper."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPaintEvent, QPixmap, QRawFont, QTransform
from PySide6.QtWidgets import QWidget

from ebbtide_gui.widgets.theme import colour, px

ROLE_ICONS = {"standard": "sword", "swarm": "fish", "elite": "star-four-points", "boss": "crown"}
_EM = 512


def icon_files() -> tuple[Path, Path]:
    """The font and its names. QtAwesome itself is never imported: it would load all twelve of its fonts."""
    package = find_spec("qtawesome")
    assert package and package.submodule_search_locations
    folder = Path(package.submodule_search_locations[0], "fonts")
    return next(folder.glob("materialdesignicons6*.ttf")), next(folder.glob("materialdesignicons6*.json"))


def icon_outline(name: str, side: float) -> QPainterPath:
    """Within a square from the origin."""
    return QTransform.fromScale(side / _EM, side / _EM).map(_glyph(name))


def paint_icon(painter: QPainter, left: float, middle: float, name: str, ink: str = "dim", side: int = 0) -> int:
    """Paint an icon in a colour role, as tall as a line of text unless told, and return its width."""
    side = side or px(16)
    stamp = _stamp(name, colour(ink).rgba(), side, painter.device().devicePixelRatio())
    painter.drawPixmap(QPointF(round(left), round(middle - side / 2)), stamp)
    return side


class Icon(QWidget):
    """An icon beside a label. It has no name of its own, so the label must say what it does."""

    def __init__(self, name: str, ink: str = "dim", side: int = 16) -> None:
        super().__init__()
        self.name, self.ink = name, ink
        self.setFixedSize(QSize(px(side), px(side)))

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_icon(QPainter(self), 0, QRectF(self.rect()).center().y(), self.name, self.ink, self.width())


@cache
def _font() -> tuple[QRawFont, str]:
    """The names are left as JSON text, since few of the 7,000 are used."""
    outlines, names = icon_files()
    return QRawFont(str(outlines), _EM, QFont.HintingPreference.PreferNoHinting), names.read_text(encoding="utf-8")


@cache
def _glyph(name: str) -> QPainterPath:
    glyphs, codes = _font()
    start = codes.index("0x", codes.index(f'"{name}":') + len(name))
    code = codes[start : codes.index('"', start)]
    outline = glyphs.pathForGlyph(glyphs.glyphIndexesForString(chr(int(code, 16)))[0])
    return outline.translated(0, glyphs.ascent())


@lru_cache(maxsize=512)
def _stamp(name: str, rgba: int, side: int, ratio: float) -> QPixmap:
    stamp = QPixmap(round(side * ratio), round(side * ratio))
    stamp.setDevicePixelRatio(ratio)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(icon_outline(name, side), QColor.fromRgba(rgba))
    return stamp
