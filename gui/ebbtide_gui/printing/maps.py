"""A map on paper, from the core's layout, and the standees that go on it."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPainterPathStroker

from ebbtide.views.common.blocks import Badge, Portrait
from ebbtide.views.map.drawing import DrawnToken, DrawnZone, Rect, drawn
from ebbtide.views.map.maps import PARTY
from ebbtide.views.sheets.maps import MapFigure
from ebbtide.views.sheets.standees import Standee, Standees
from ebbtide_gui.printing import emblems
from ebbtide_gui.printing.figures import Figure, Images
from ebbtide_gui.printing.lettering import Lettering
from ebbtide_gui.printing.look import Face
from ebbtide_gui.printing.marks import Group, Mark, Picture, Shape, Words, frame
from ebbtide_gui.widgets.icons import icon_outline
from ebbtide_gui.widgets.map.items import qrect

# A standee's side and its foot, in points, and the room for its name.
_SIDE, _FOOT, _NAME = 88, 17, 22
_STRIP = 2 * (_SIDE + _FOOT)
_SMALLEST_TYPE = 5


def map_figure(block: MapFigure, width: float, height: float, lettering: Lettering, images: Images) -> Figure:
    image = images(block.picture, False, block.fog) if block.picture else None
    aspect = image.width() / image.height() if image else 0
    if aspect and block.height:
        height = min(height, width / aspect)
    drawing, scale = drawn(block.shown, width, height, block.scale, aspect), block.scale
    marks: list[Mark] = [Picture(drawing.frame.left, drawing.frame.top, image, drawing.frame.width)] if image else []
    for join in drawing.joins:
        line = QPainterPath(QPointF(*join.start))
        line.lineTo(*join.end)
        marks += (Shape(0, 0, line, "white", 5 * scale), _outline(line, 2.5 * scale, join.hidden))
    for zone in drawing.zones:
        marks += _zone(zone, scale, lettering)
        for token in zone.tokens:
            marks += _token(token, scale, lettering, images)
    return marks, height


def standee_rows(block: Standees, width: float, lettering: Lettering, images: Images) -> Iterator[Figure]:
    row: list[Mark] = []
    left = 0.0
    for one in block.standees:
        if row and left + one.width > width:
            yield row, _STRIP
            row, left = [], 0
        row += _moved(_standee(one, lettering, images), left, 0)
        left += one.width
    if row:
        yield row, _STRIP


def _standee(block: Standee, lettering: Lettering, images: Images) -> list[Mark]:
    width, height = block.width, _STRIP
    side = _SIDE - _NAME - 6
    near = _moved(_face(block.face, side, lettering, images), (width - side) / 2, 4)
    for size in (9, 8, 7, 6, _SMALLEST_TYPE):
        lines = lettering.lines(block.name, Face(size, 700), width - 6, width - 6)
        if len(lines) * size * 1.1 <= _NAME:
            break
    for number, line in enumerate(lines[: int(_NAME / size / 1.1)]):
        near.append(Words((width - line.width) / 2, side + 5 + size * (1.1 * number + 1), line, "black"))
    folds = QPainterPath()
    for y in (_FOOT, height / 2, height - _FOOT):
        folds.moveTo(0, y)
        folds.lineTo(width, y)
    sides = Group(0, height / 2, near), Group(width, height / 2, near, upside_down=True)
    return [frame(0, 0, width, height, 0), _outline(folds, 0.5, True), *sides]


def _outline(path: QPainterPath, weight: float, is_dashed: bool) -> Shape:
    if not is_dashed:
        return Shape(0, 0, path, "soft", weight)
    stroker = QPainterPathStroker()
    stroker.setWidth(weight)
    stroker.setDashPattern([3 / weight, 3 / weight + 1])
    return Shape(0, 0, stroker.createStroke(path), "soft", 0, "soft")


def _zone(one: DrawnZone, scale: float, lettering: Lettering) -> Iterator[Mark]:
    zone, path = one.zone, QPainterPath()
    path.addRoundedRect(qrect(one.rect), 9 * scale, 9 * scale)
    yield Shape(0, 0, path, "white", 3.5 * scale)
    yield _outline(path, 1.4 * scale, zone.hidden)
    yield from _label(f"{zone.name} ({zone.note})" if zone.note else zone.name, one.title, 14 * scale, 700, lettering)
    if one.features.height:
        yield from _label(" · ".join(each.label for each in zone.features), one.features, 11.5 * scale, 400, lettering)


def _token(one: DrawnToken, scale: float, lettering: Lettering, images: Images) -> Iterator[Mark]:
    token, box = one.token, one.face
    if token.id == PARTY:
        side = box.width
        group = Shape(side * 0.14, side * 0.14, icon_outline("account-group", side * 0.72), "black", 0, "black")
        disc = QPainterPath()
        disc.addEllipse(0, 0, side, side)
        marks: list[Mark] = [Shape(0, 0, disc, "frame", 0.5, "white"), group]
    else:
        face = Portrait(token.portrait) if token.portrait else Badge(token.role, token.side == "ally")
        marks = _face(face, box.width, lettering, images)
    yield from _moved(marks, box.left, box.top)
    if token.tag:
        corner = Rect(box.left + box.width * 0.55, box.top + box.height * 0.65, box.width * 0.5, box.height * 0.38)
        yield from _label(token.tag, corner, 10 * scale, 700, lettering, centred=True)
    if token.caption and one.caption.height:
        yield from _label(token.caption, one.caption, 11 * scale, 400, lettering, centred=True)


def _face(face: Portrait | Badge, side: float, lettering: Lettering, images: Images) -> list[Mark]:
    if isinstance(face, Badge):
        return emblems.badge(face, side)[0]
    return emblems.portrait(face, images(face.digest, True), side, lettering)[0]


def _label(text: str, room: Rect, size: float, weight: int, lettering: Lettering, centred: bool = False) -> list[Mark]:
    """Return a line on a white ground, which keeps it clear of a picture. It shrinks to fit, and is then shortened."""
    fitting = size * room.width / max(1, lettering.line(text, Face(size, weight)).width)
    face = Face(round(max(_SMALLEST_TYPE, min(size, fitting * 0.98, room.height * 0.8)), 1), weight)
    while (line := lettering.line(text, face)).width > room.width and len(text) > 2:
        text = f"{text[: len(text) * 9 // 10 - 1]}…"
    left, ground = room.left + (room.width - line.width) / 2 * centred, QPainterPath()
    ground.addRoundedRect(QRectF(-2, 0, line.width + 4, room.height), 2, 2)
    baseline = room.top + room.height / 2 + face.size * 0.36
    return [Shape(left, room.top, ground, "white", 0, "white"), Words(left, baseline, line, "black")]


def _moved(marks: Sequence[Mark], x: float, y: float) -> list[Mark]:
    for mark in marks:
        mark.x += x
        mark.y += y
    return list(marks)
