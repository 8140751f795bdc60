"""The drawn parts of a sheet: pencil boxes, ticks, dice and pictures. Each is made at the origin, with its height."""

from collections.abc import Iterator
from math import cos, sin, tau
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPolygonF

from ebbtide.views.common.blocks import Boxes, Dial, Ladder, Ticks, Tile
from ebbtide.views.common.qr_code import QUIET, dark_runs
from ebbtide.views.map.parts import Fog
from ebbtide_gui.printing.lettering import Lettering
from ebbtide_gui.printing.look import Face, look
from ebbtide_gui.printing.marks import Mark, Shape, Words, frame
from ebbtide_gui.widgets.portraits import cropped_square
from ebbtide_gui.widgets.prose import decoded

Figure = tuple[list[Mark], float]
_GROUP = 5
_LARGEST_DIE = 26
_PORTRAIT_PIXELS = 360


class Images(Protocol):
    def __call__(self, digest: str, cropped: bool, fog: Fog | None = None) -> QImage | None:
        """Return a stored picture: `cropped` as a portrait, or `without` some parts of a map."""


def _regular(corners: int, radius: float) -> list[tuple[float, float]]:
    return [(radius * sin(tau * n / corners), -radius * cos(tau * n / corners)) for n in range(corners)]


# Each die's outline, in a square of side 1 about its label. Any other die is a hexagon.
_OUTLINES = {
    4: [(0, -0.56), (0.54, 0.36), (-0.54, 0.36)],
    6: [(-0.4, -0.44), (0.4, -0.44), (0.4, 0.36), (-0.4, 0.36)],
    8: [(0, -0.54), (0.5, -0.04), (0, 0.46), (-0.5, -0.04)],
    10: [(0, -0.54), (0.5, -0.1), (0.5, 0.14), (0, 0.44), (-0.5, 0.14), (-0.5, -0.1)],
    12: _regular(5, 0.53),
}


def box_lines(boxes: Boxes, width: float) -> Iterator[Figure]:
    """A line at a time, so that a long track can go over the page."""
    size, step = boxes.size, boxes.size + 1.4
    group = _GROUP * step + 2.4
    total = boxes.count + boxes.spare
    whole_groups, rest = divmod(total, _GROUP)
    fits = rest and whole_groups * group + rest * step <= width
    across = total if fits else max(1, int((width + 3.6) // group)) * _GROUP
    for first in range(0, total, across):
        firm, faint, slashes = QPainterPath(), QPainterPath(), QPainterPath()
        for box in range(first, min(total, first + across)):
            groups, within = divmod(box - first, _GROUP)
            square = QRectF(groups * group + within * step, 1, size, size)
            (firm if box < boxes.count else faint).addRect(square)
            if boxes.count - boxes.crossed <= box < boxes.count:
                slashes.moveTo(square.bottomLeft())
                slashes.lineTo(square.topRight())
        shapes = (
            Shape(0, 0, firm, "soft", 0.55, "white"),
            Shape(0, 0, faint, "rule", 0.4),
            Shape(0, 0, slashes, "soft", 0.7),
        )
        yield [shape for shape in shapes if not shape.path.isEmpty()], size + 2


def ticks(block: Ticks, width: float, lettering: Lettering) -> Figure:
    face, size = look().styles["small"], block.size
    marks: list[Mark] = []
    x, y = 0.0, 1.0
    for label, ticked in block.boxes:
        if x and x + size + 6 * bool(label) > width:
            x, y = 0, y + size + 2
        square = QPainterPath()
        square.addRect(QRectF(0, 0, size, size))
        marks.append(Shape(x, y, square, "soft", 0.55))
        if ticked:
            cross = QPainterPath(QPointF(1.4, 1.4))
            cross.lineTo(size - 1.4, size - 1.4)
            cross.moveTo(1.4, size - 1.4)
            cross.lineTo(size - 1.4, 1.4)
            marks.append(Shape(x, y, cross, "black", 1))
        x += size + 2
        if label:
            line = lettering.line(label, face)
            marks.append(Words(x, y + size / 2 + face.size * 0.36, line, face.ink))
            x += line.width + 5
    return marks, y + size + 1


def ladder(block: Ladder, width: float, lettering: Lettering) -> Figure:
    step = min(width / len(block.dice), _LARGEST_DIE + 3)
    side = step * 0.88
    marks: list[Mark] = []
    for rank, sides in enumerate(block.dice, 1):
        x, y = step * (rank - 0.5), side * 0.58
        owned, current = rank <= block.owned, rank == block.rank
        outline = QPainterPath()
        outline.addPolygon(QPolygonF([QPointF(a * side, b * side) for a, b in _OUTLINES.get(sides, _regular(6, 0.5))]))
        outline.closeSubpath()
        ink = "black" if owned or current else "faint"
        marks.append(Shape(x, y, outline, ink, 1.2 if current else 0.6 if owned else 0.35, "shade" * current))
        size = round(side * 0.33, 1)
        line = lettering.line(f"d{sides}", Face(size, 700 if current else 400))
        marks.append(Words(x - line.width / 2, y + size * (0.62 if sides == 4 else 0.27), line, ink))
        if owned and block.rank is not None and rank > block.rank:
            slash = QPainterPath(QPointF(-side / 2, side * 0.44))
            slash.lineTo(side / 2, -side * 0.52)
            marks.append(Shape(x, y, slash, "soft", 0.8))
    return marks, side * 1.06


def tile(block: Tile, width: float, lettering: Lettering) -> Figure:
    height, styles = 32, look().styles
    figure, label = styles["figure"], styles["label"]
    marks: list[Mark] = [frame(0, 0, width, height)]
    for text, face, baseline in ((block.label, label, 9.5), (block.value, figure, 26)):
        line = lettering.line(text, face)
        if line.width > width - 4:
            line = lettering.line(text, Face(round(face.size * (width - 4) / line.width, 1), face.weight))
        marks.append(Words((width - line.width) / 2, baseline, line, face.ink))
    return marks, height


def dial(block: Dial, side: float) -> Figure:
    marks: list[Mark] = []
    face, sweep = QRectF(1, 1, side - 2, side - 2), 360 / block.size
    for segment in range(block.size):
        wedge = QPainterPath(face.center())
        wedge.arcTo(face, 90 - segment * sweep, -sweep)
        wedge.closeSubpath()
        marks.append(Shape(0, 0, wedge, "black", 0.8, "faint" if segment < block.filled else ""))
    return marks, side


def code(link: str, side: float) -> Figure:
    size, runs = dark_runs(link)
    step, path = side / (size + 2 * QUIET), QPainterPath()
    for x, y, length in runs:
        path.addRect(QRectF(x * step, y * step, length * step, step))
    return [Shape(QUIET * step, QUIET * step, path, "black", 0.01, "black")], side


def round_portrait(data: bytes | None) -> QImage | None:
    """Cropped round, on white, and no larger than a printer needs. None if it is not a picture."""
    image = QImage.fromData(data or b"")
    if image.isNull():
        return None
    crop = cropped_square(image)
    side = min(crop.width(), _PORTRAIT_PIXELS)
    flat, corners = _on_white(crop.scaledToWidth(side, Qt.TransformationMode.SmoothTransformation)), QPainterPath()
    corners.addRect(0, 0, side, side)
    corners.addEllipse(0, 0, side, side)
    with QPainter(flat) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(corners, Qt.GlobalColor.white)
    return flat


def whole_picture(data: bytes | None) -> QImage | None:
    return None if (image := decoded(data)).isNull() else _on_white(image)


def _on_white(image: QImage) -> QImage:
    flat = QImage(image.size(), QImage.Format.Format_RGB32)
    flat.setDevicePixelRatio(image.devicePixelRatio())
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(0, 0, image)
    return flat
