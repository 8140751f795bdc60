"""A note's blocks as rich text. All of the markup is ours, and the only pictures are those stored in the campaign."""

from collections.abc import Sequence
from html import escape
from typing import Any

from PySide6.QtCore import QBuffer, QByteArray, QObject, QSize, Qt, QUrl
from PySide6.QtGui import QFont, QFontDatabase, QImage, QImageReader, QTextDocument

from ebbtide import limits
from ebbtide.model.story.callouts import is_open_type
from ebbtide.views.story.blocks import Block, Span, Spans, every_block
from ebbtide.views.story.drawings import as_drawn
from ebbtide_gui.widgets.portraits import Pictures
from ebbtide_gui.widgets.theme import colour, font

_FORMATS = (b"png", b"jpeg", b"gif", b"webp", b"bmp", b"svg")
_LARGEST = QSize(2400, 2400)
# A drawing is made this many times its own size, to be sharp on the player screen and on paper.
_DRAWING_SCALE = 6
_KEPT_PICTURES = 24
# Boxes and lists are drawn as tables, and each within another doubles the time that Qt takes.
_DEEPEST = 8
_HEADINGS = (1.6, 1.3, 1.12, 1, 1, 1)
_CALLOUT_INKS = {"read-aloud": "accent", "warning": "warning", "danger": "danger"}
_CALLOUT_TITLES = {"secret": "Secret", "read-aloud": "Read aloud"}


def _code_font() -> str:
    """Return the style for code. Only Linux has a font by the name of `monospace`."""
    return f"font-family:'{QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()}'"


def decoded(data: bytes | None) -> QImage:
    """A null image, for what is not a picture or is past the limit. A large one is scaled down as it is read."""
    buffer = QBuffer()
    buffer.setData(QByteArray(as_drawn(data or b"")))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    if (
        reader.format().data() not in _FORMATS
        or (size := reader.size()).width() * size.height() > limits.PORTRAIT_PIXELS
    ):
        return QImage()
    if reader.format().data() == b"svg":
        return _drawing(reader)
    if size.boundedTo(_LARGEST) != size:
        reader.setScaledSize(size.scaled(_LARGEST, Qt.AspectRatioMode.KeepAspectRatio))
    return reader.read()


def _drawing(reader: QImageReader) -> QImage:
    """The image's pixel ratio keeps the size that the drawing asks for."""
    if (size := reader.size()).isEmpty():
        return QImage()
    drawn = size.scaled((size * _DRAWING_SCALE).boundedTo(_LARGEST), Qt.AspectRatioMode.KeepAspectRatio)
    reader.setScaledSize(drawn)
    reader.setBackgroundColor(Qt.GlobalColor.white)
    image = reader.read()
    image.setDevicePixelRatio(max(1, drawn.width() / size.width()))
    return image


class ProseDocument(QTextDocument):
    def __init__(self, pictures: Pictures, parent: QObject, density: float = 2) -> None:
        """`density` is how many of a picture's pixels are kept for each one that it takes on the page."""
        super().__init__(parent)
        self._density = density
        self._pictures = pictures
        self._images: dict[str, QImage] = {}
        self.setUndoRedoEnabled(False)

    def image(self, digest: str) -> QImage:
        if digest not in self._images:
            if len(self._images) >= _KEPT_PICTURES:
                del self._images[next(iter(self._images))]
            self._images[digest] = decoded(self._pictures(digest))
        return self._images[digest]

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        url = QUrl(name)
        if url.scheme() == "picture" and not (image := self.image(url.path())).isNull():
            # Qt would scale it without smoothing.
            width = round(int(url.query() or 0) * self._density)
            return (
                image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
                if width < image.width()
                else image
            )
        # Given nothing, Qt would go and read the name as a file.
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        blank.fill(Qt.GlobalColor.transparent)
        return blank


def ink(role: str) -> str:
    return colour(role).name()


class Prose:
    """`size` is that of the text, and `room` the most that a picture takes. A reader overrides what can be clicked."""

    def __init__(self, document: ProseDocument, size: int, room: QSize) -> None:
        self.document, self.size, self.room = document, size, room
        self._depth = 0

    def set(self, blocks: Sequence[Block], before: str = "") -> None:
        typeface = QFont(font())
        typeface.setPixelSize(self.size)
        self.document.setDefaultFont(typeface)
        self.document.setHtml(f'<body style="color:{ink("text")}">{before}{self.blocks(blocks)}</body>')

    def blocks(self, blocks: Sequence[Block], gap: float = 0.6) -> str:
        drawn = []
        self._depth += 1
        if self._depth >= _DEEPEST:
            blocks = [Block("paragraph", one.spans) if one.blocks else one for one in every_block(blocks)]
        for index, block in enumerate(blocks):
            listed = block.kind == "item" and blocks[index - 1].kind == "item"
            above = 0.15 if listed else 1.1 if block.kind == "heading" else gap
            drawn.append(self.block(block, f"margin-top:{round(self.size * above) * bool(index)}px;margin-bottom:0;"))
        self._depth -= 1
        return "".join(drawn)

    def block(self, block: Block, style: str) -> str:
        match block.kind:
            case "heading":
                size = round(self.size * _HEADINGS[block.level - 1])
                return f'<p style="{style}font-size:{size}px;font-weight:700">{self.spans(block.spans)}</p>'
            case "item":
                mark = f'<p style="line-height:125%;color:{ink("dim")}">{self.bullet(block)}</p>'
                bullet = f'<td width="{round(self.size * 1.6)}">{mark}</td>'
                return _table(style, f"<tr>{bullet}<td>{self.blocks(block.blocks, 0.2)}</td></tr>")
            case "quote" | "embed":
                return self.box(style, "border", "", self.title(block, "dim") + self.blocks(block.blocks))
            case "callout":
                return self.callout(block, style)
            case "code":
                code = f'<p style="white-space:pre-wrap;{_code_font()}">{escape(block.spans[0].text)}</p>'
                return self.box(style, "panel", "panel", code)
            case "rule":
                return f'<hr style="{style}background-color:{ink("border")}">'
            case "footnotes":
                small = f'<div style="font-size:{round(self.size * 0.87)}px">{self.blocks(block.blocks)}</div>'
                return self.block(Block("rule"), style) + small
            case "table":
                return self.table(block, style)
            case "picture":
                return f'<p style="{style}">{self.picture(block)}</p>'
        return f'<p style="{style}line-height:125%">{self.spans(block.spans)}</p>'

    def bullet(self, block: Block) -> str:
        return escape(block.label)

    def callout(self, block: Block, style: str) -> str:
        role = _CALLOUT_INKS.get(block.label, "resilience") if is_open_type(block.label) else "danger"
        # Each callout sets its own size, so that a secret does not look like the words to read aloud around it.
        size = round(self.size * 1.35) if block.label == "read-aloud" else self.size
        inside = f'<div style="font-size:{size}px">{self.blocks(block.blocks)}</div>'
        return self.box(style, role, "panel", self.title(block, role) + inside)

    def title(self, block: Block, role: str) -> str:
        kind = _CALLOUT_TITLES.get(block.label, "" if block.spans else block.label.capitalize())
        words = " · ".join(filter(None, (escape(kind.upper()), self.spans(block.spans))))
        style = f"font-size:{round(self.size * 0.8)}px;font-weight:700;color:{ink(role)};margin-bottom:3px"
        return f'<p style="{style}">{words}</p>' if words else ""

    def box(self, style: str, edge: str, ground: str, inside: str) -> str:
        fill = f' bgcolor="{ink(ground)}"' if ground else ""
        padding = f"padding:{self.size // 2}px {round(self.size * 0.8)}px"
        return _table(
            style, f'<tr><td width="3" bgcolor="{ink(edge)}"></td><td{fill} style="{padding}">{inside}</td></tr>'
        )

    def table(self, block: Block, style: str, marked: int = -1, first: str = "") -> str:
        """`marked` is a row to pick out, and `first` takes the place of the first heading."""
        cell = f"padding:{self.size // 4}px {self.size // 2}px;border-bottom:1px solid {ink('line')}"
        rows = []
        room, self.room = self.room, QSize(self.room.width() // len(block.rows[0]) - self.size, self.room.height())
        for number, row in enumerate(block.rows):
            if not (number or first or any(row)):
                continue
            fill = f' bgcolor="{ink("selected" if number else "panel")}"' * (number in (0, marked))
            cells = [first if first and not (number or at) else self.spans(one) for at, one in enumerate(row)]
            rows.append("".join(f'<td{fill} style="{cell}">{one if number else f"<b>{one}</b>"}</td>' for one in cells))
        self.room = room
        return (
            f'<table cellspacing="0" style="{style}border-collapse:collapse"><tr>{"</tr><tr>".join(rows)}</tr></table>'
        )

    def picture(self, block: Block) -> str:
        image = self.document.image(block.label)
        if image.isNull():
            return f'<i style="color:{ink("dim")}">This picture cannot be shown.</i>'
        asked = block.level or image.deviceIndependentSize().width()
        room = self.room.boundedTo(QSize(round(asked * self.size / 15), self.room.height())).expandedTo(QSize(16, 16))
        size = image.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        return (
            f'<img src="picture:{escape(block.label)}?{size.width()}" width="{size.width()}" height="{size.height()}">'
        )

    def spans(self, spans: Spans) -> str:
        return "".join(map(self._marked, spans))

    def words(self, span: Span) -> str:
        if span.picture:
            return self.picture(Block("picture", label=span.picture, level=span.width))
        return escape(span.text).replace("\n", "<br>")

    def _marked(self, span: Span) -> str:
        styles = {
            "bold": "font-weight:700",
            "italic": "font-style:italic",
            "struck": "text-decoration:line-through",
            "underlined": "text-decoration:underline",
            "raised": "vertical-align:super",
            "lowered": "vertical-align:sub",
            "cites": f"vertical-align:super;color:{ink('accent')}",
            "code": f"{_code_font()};background:{ink('card')}",
            "marked": f"background:{ink('chip')}",
            "comment": f"font-size:{self.size}px;font-style:italic;color:{ink('dim')}",
        }
        words = self.words(span)
        return f'<span style="{";".join(styles[mark] for mark in span.marks)}">{words}</span>' if span.marks else words


def _table(style: str, rows: str) -> str:
    return f'<table width="100%" cellspacing="0" cellpadding="0" style="{style}">{rows}</table>'
