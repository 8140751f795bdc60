"""Where each part of a map goes at a given size, so that a painter only has to paint."""

from collections.abc import Sequence

from msgspec import Struct

from ebbtide.model.zone import MAP_SIDE, Box
from ebbtide.views.map.parts import Map, MapZone, Token

# At a scale of 1. A line holds text of 12 or 13.
_TOKEN, _LEAST_CAPTIONED, _LINE, _PADDING = 42, 22, 18, 11
_SIZES = {"boss": 1.7, "elite": 1.2}


class Rect(Struct, frozen=True):
    left: float
    top: float
    width: float
    height: float

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2


class DrawnToken(Struct, frozen=True):
    """`face` is a square. Where the zone is too crowded for captions, `caption` has no height."""

    token: Token
    face: Rect
    bar: Rect
    caption: Rect


class DrawnZone(Struct, frozen=True):
    """`title` is the line for its name and note. `features` is that for its terrain, and may have no height.

    `foot` is what the tokens leave of its last line, for a note that does not fit beside the name.
    """

    zone: MapZone
    rect: Rect
    title: Rect
    features: Rect
    foot: Rect
    tokens: tuple[DrawnToken, ...]


class DrawnJoin(Struct, frozen=True):
    """A line from the rim of one zone to the rim of another. It is `hidden` if either is."""

    start: tuple[float, float]
    end: tuple[float, float]
    hidden: bool = False


class Drawing(Struct, frozen=True):
    """`frame` is the whole map, which its picture fills."""

    frame: Rect
    zones: tuple[DrawnZone, ...] = ()
    joins: tuple[DrawnJoin, ...] = ()


def drawn(shown: Map, width: float, height: float, scale: float = 1, aspect: float = 0) -> Drawing:
    """Lay a map out in a space. `scale` sizes its text and tokens, and `aspect` is its picture's width over height."""
    wide, tall = (min(width, height * aspect), min(height, width / aspect)) if aspect else (width, height)
    frame = Rect((width - wide) / 2, (height - tall) / 2, wide, tall)
    zones = {zone.id: _zone(zone, rect_of(zone.box, frame), scale) for zone in shown.zones}
    return Drawing(frame, tuple(zones.values()), tuple(_join(zones[one], zones[other]) for one, other in shown.joins))


def rect_of(box: Box, frame: Rect) -> Rect:
    across, down = frame.width / MAP_SIDE, frame.height / MAP_SIDE
    return Rect(frame.left + box.left * across, frame.top + box.top * down, box.width * across, box.height * down)


def _zone(zone: MapZone, rect: Rect, scale: float) -> DrawnZone:
    padding = min(_PADDING * scale, rect.width / 12, rect.height / 12)
    line = min(_LINE * scale, rect.height / (2 if zone.tokens else 1.2))
    title = Rect(rect.left + padding, rect.top + padding * 0.7, rect.width - 2 * padding, line)
    has_room = rect.height > line * (4 if zone.tokens else 2.5)
    features = Rect(title.left, title.top + line, title.width, line if zone.features and has_room else 0)
    top = features.top + features.height + padding * 0.7
    floor = Rect(title.left, top, title.width, rect.top + rect.height - top - padding / 2)
    tokens = _tokens(zone.tokens, floor, scale)
    last_line = Rect(title.left, rect.top + rect.height - line - 3 * scale, title.width, line)
    return DrawnZone(zone, rect, title, features, _clear_of(tokens, last_line, 6 * scale), tokens)


def _clear_of(tokens: Sequence[DrawnToken], line: Rect, gap: float) -> Rect:
    """Return the part of a line that is right of every bar or caption that reaches down to it. Text leaves a margin."""
    parts = (part for one in tokens for part in (one.bar, one.caption) if part is one.bar or one.token.caption)
    reaching = (part for part in parts if part.top + part.height > line.top + line.height / 9)
    left = max((part.left + part.width + gap for part in reaching), default=line.left)
    return Rect(left, line.top, max(0, line.left + line.width - left), line.height)


def _tokens(tokens: Sequence[Token], floor: Rect, scale: float) -> tuple[DrawnToken, ...]:
    """Return the tokens in rows, as large as will fit. The bigger come first, so that rows are even."""
    tokens, side = sorted(tokens, key=lambda one: -_SIZES.get(one.role, 1)), _TOKEN * scale
    while True:
        caption = 15 * scale if side >= _LEAST_CAPTIONED * scale else 0
        rows = _rows(tokens, floor.width, side)
        heights = [_side(row[0], side) + side * 0.22 + (caption or side * 0.12) for row in rows]
        if side < 0.01 or (sum(heights) <= floor.height and all(_side(row[0], side) <= floor.width for row in rows)):
            break
        side *= 0.93
    placed, top = [], floor.top
    for row, height in zip(rows, heights, strict=True):
        left, gap = floor.left, side * 0.24
        for token in row:
            own = _side(token, side)
            face = Rect(left, top + (_side(row[0], side) - own) / 2, own, own)
            bar = Rect(left, face.top + own + side * 0.12, own, side * 0.1)
            under = bar.top + (0 if token.share is None else bar.height)
            placed.append(DrawnToken(token, face, bar, Rect(left - gap / 2, under, own + gap, caption)))
            left += own + gap
        top += height
    return tuple(placed)


def _side(token: Token, side: float) -> float:
    return side * _SIZES.get(token.role, 1)


def _rows(tokens: Sequence[Token], width: float, side: float) -> list[list[Token]]:
    rows: list[list[Token]] = []
    used = 0.0
    for token in tokens:
        if not rows or used + _side(token, side) > width:
            rows.append([])
            used = 0
        rows[-1].append(token)
        used += _side(token, side) + side * 0.24
    return rows


def _join(one: DrawnZone, other: DrawnZone) -> DrawnJoin:
    """Go straight across where the two face each other, and else from middle to middle."""
    a, b = one.rect, other.rect
    start, end = a.middle, b.middle
    left, right = max(a.left, b.left), min(a.left + a.width, b.left + b.width)
    top, bottom = max(a.top, b.top), min(a.top + a.height, b.top + b.height)
    if left < right:
        start, end = ((left + right) / 2, start[1]), ((left + right) / 2, end[1])
    elif top < bottom:
        start, end = (start[0], (top + bottom) / 2), (end[0], (top + bottom) / 2)
    return DrawnJoin(_rim(a, start, end), _rim(b, end, start), one.zone.hidden or other.zone.hidden)


def _rim(rect: Rect, inside: tuple[float, float], toward: tuple[float, float]) -> tuple[float, float]:
    across, down = toward[0] - inside[0], toward[1] - inside[1]
    ways = ((rect.width / 2, across), (rect.height / 2, down))
    share = min((half / abs(way) for half, way in ways if way), default=0)
    return inside[0] + across * share, inside[1] + down * share
