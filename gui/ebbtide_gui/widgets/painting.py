"""The marks that rows and cards are painted with: text, bars, chips, dice and key caps."""

from functools import cache, lru_cache
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPixmap, QStaticText, QTextLayout

from ebbtide.views.chips import WINDUP
from ebbtide_gui.widgets.theme import colour, font, px

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


@lru_cache(maxsize=4096)
def text_width(text: str, typeface: QFont) -> float:
    return QFontMetricsF(typeface).horizontalAdvance(text)


@lru_cache(maxsize=256)
def wrapped(text: str, typeface: QFont, width: float, most: int) -> tuple[str, ...]:
    """Break text into at most so many lines. The last holds what is left, for `paint_text` to cut short."""
    if "\n" not in text and text_width(text, typeface) <= width:
        return (text,) if text else ()
    # Qt counts in UTF-16 units.
    layout, units = QTextLayout(text.replace("\n", "\u2028"), typeface), text.encode("utf-16-le")
    lines: list[str] = []
    layout.beginLayout()
    while len(lines) < most and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        end = line.textStart() + (line.textLength() if len(lines) < most - 1 else 400)
        lines.append(
            " ".join(units[2 * line.textStart() : 2 * end].decode("utf-16-le", "ignore").split("\n")).strip(" ")
        )
    layout.endLayout()
    return tuple(lines)


def paint_text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    ink: str = "text",
    typeface: QFont | None = None,
    align: Qt.AlignmentFlag = LEFT,
) -> float:
    """Paint one line, cut with … to fit, and return its width."""
    if not text:
        return 0
    typeface = typeface or font()
    left, top, room, height = rect.x(), rect.y(), rect.width(), rect.height()
    shaped, width, tall = _shaped(text, typeface)
    if is_cut := width > room + 0.5:
        shaped, width, tall = _shaped(_elided(text, typeface, room), typeface)
    across, down = _shares(align)
    painter.setFont(typeface)
    painter.setPen(colour(ink))
    painter.drawStaticText(QPointF(left + (room - width) * across, top + (height - tall) * down), shaped)
    return room if is_cut else width


@lru_cache(maxsize=1024)
def _shaped(text: str, typeface: QFont) -> tuple[QStaticText, float, float]:
    """Finding its glyphs is most of the cost of drawing text, so they are kept, with its width and height."""
    shaped = QStaticText(text.replace("\n", " "))
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    shaped.prepare(font=typeface)
    return shaped, text_width(text, typeface), shaped.size().height()


@lru_cache(maxsize=512)
def _elided(text: str, typeface: QFont, room: float) -> str:
    return QFontMetricsF(typeface).elidedText(text, Qt.TextElideMode.ElideRight, room)


@cache
def _shares(align: Qt.AlignmentFlag) -> tuple[float, float]:
    """How much of the spare room goes to the left of the text, and how much above it."""
    flags = Qt.AlignmentFlag
    across = 1 if align & flags.AlignRight else 0.5 if align & flags.AlignHCenter else 0
    return across, 1 if align & flags.AlignBottom else 0.5 if align & flags.AlignVCenter else 0


def blank_picture(width: int, height: int, scale: float, ground: str) -> QPixmap:
    """Opaque, so that text on it is as sharp as on the screen."""
    picture = QPixmap(ceil(width * scale), ceil(height * scale))
    picture.setDevicePixelRatio(scale)
    picture.fill(colour(ground))
    return picture


def paint_box(painter: QPainter, rect: QRectF, radius: float, fill: str = "", outline: str = "") -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(colour(outline) if outline else Qt.PenStyle.NoPen)
    painter.setBrush(colour(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5) if outline else rect, radius, radius)


def paint_bar(painter: QPainter, rect: QRectF, share: float, fill: str) -> None:
    paint_box(painter, rect, rect.height() / 2, "track")
    if share > 0:
        filled = QRectF(rect)
        filled.setWidth(max(rect.height(), rect.width() * min(1, share)))
        paint_box(painter, filled, rect.height() / 2, fill)


def paint_points(painter: QPainter, rect: QRectF, now: int, most: int, fill: str) -> None:
    """`7/11` over its bar, as pools and HP are shown."""
    numbers = rect.adjusted(0, 0, 0, -px(7))
    width = paint_text(painter, numbers, str(now), "text" if now or not most else "danger", font("row", bold=True))
    paint_text(painter, numbers.adjusted(width, px(3), 0, 0), f"/{most}", "dim", font("tiny"))
    paint_bar(painter, QRectF(rect.left(), rect.bottom() - px(4), rect.width(), px(4)), now / most if most else 0, fill)


def chip_ground(motif: str, harms: bool, helps: bool) -> str:
    """Return the colour role of a chip for something that is on a combatant."""
    if motif == WINDUP:
        return "warning_chip"
    return "danger_chip" if harms else "chip" if helps else "track"


def paint_chip_ground(painter: QPainter, rect: QRectF, ground: str) -> None:
    """Paint a pill, or for a harm or a threat an outlined box, so that colour is not the only signal."""
    if outline := {"danger_chip": "danger", "warning_chip": "warning"}.get(ground):
        paint_box(painter, rect, rect.height() / 8, ground, outline)
    else:
        paint_box(painter, rect, rect.height() / 2, ground)


def chip_width(text: str) -> float:
    return text_width(text, font("small")) + px(15)


def paint_chip(
    painter: QPainter, left: float, middle: float, text: str, fill: str = "chip", most: float = 200
) -> QRectF:
    rect = QRectF(left, middle - px(9.5), min(most, chip_width(text)), px(19))
    paint_box(painter, rect, rect.height() / 2, fill)
    paint_text(painter, rect.adjusted(px(5), 0, -px(5), 0), text, "text", font("small"), CENTRE)
    return rect


def key_width(key: str) -> int:
    return max(px(16), round(text_width(key, font("tiny"))) + px(8))


def paint_key(
    painter: QPainter, left: float, middle: float, key: str, ink: str = "dim", outline: str = "border"
) -> float:
    """Paint a key cap, and return its width."""
    rect = QRectF(round(left), round(middle - px(8)), key_width(key), px(16))
    paint_box(painter, rect, 4, outline=outline)
    paint_text(painter, rect, key, ink, font("tiny"), CENTRE)
    return rect.width()


def paint_die(painter: QPainter, rect: QRectF, name: str, ink: str = "text", fill: str = "") -> None:
    paint_box(painter, rect, 5, fill, "dim" if ink == "text" else ink)
    paint_text(painter, rect, name, ink, font("small"), CENTRE)
