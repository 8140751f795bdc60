"""The turn order."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ebbtide.views.chips import WINDUP
from ebbtide.views.player_view import PlayerView, Turn
from ebbtide_gui.screens.player.marks import (
    Chip,
    chips_of,
    chips_width,
    fitting,
    paint_chips,
    paint_face,
    turn_likeness,
    write,
)
from ebbtide_gui.widgets.painting import RIGHT, paint_box
from ebbtide_gui.widgets.portraits import Pictures

_ROW, _CHIPS, _MORE, _FACE = 36, 25, 28, 29
# A raid's order shrinks this far to fit, and no further, since it is read from across a room.
_SMALLEST = 0.8
_INKS = {"party": "text", "ally": "synergy", "enemy": "enemy"}


def turns_that_fit(order: Sequence[Turn], height: float) -> tuple[list[Turn], int]:
    """Return the turns to show, and how many are left off.

    When there is no room for all, defeated enemies go first; after that the list starts from whoever is up.
    """
    turns = _said_once(order)
    if sum(map(_height, turns)) > height:
        turns = list(filter(_matters, turns))
    if sum(map(_height, turns)) <= height:
        return turns, 0
    first = next((index for index, turn in enumerate(order) if turn.up), 0)
    shown = []
    for turn in filter(_matters, _said_once([*order[first:], *order[:first]])):
        height -= _height(turn)
        if height < _MORE:
            break
        shown.append(turn)
    return shown, len(turns) - len(shown)


def paint_order(painter: QPainter, rect: QRectF, view: PlayerView, pictures: Pictures) -> None:
    paint_box(painter, rect, 14, "panel", "line")
    rect = rect.adjusted(6, 6, -6, -6)
    scale = max(_SMALLEST, min(1, rect.height() / (sum(map(_height, _said_once(view.order))) + 1)))
    painter.save()
    painter.translate(rect.topLeft())
    painter.scale(scale, scale)
    _paint_turns(painter, QRectF(0, 0, rect.width() / scale, rect.height() / scale), view, pictures)
    painter.restore()


def _paint_turns(painter: QPainter, rect: QRectF, view: PlayerView, pictures: Pictures) -> None:
    turns, more = turns_that_fit(view.order, rect.height())
    spare = 0 if more else min(22, (rect.height() - sum(map(_height, turns))) / max(1, len(turns)))
    top = rect.top()
    for turn in turns:
        box = QRectF(rect.left(), top, rect.width(), _height(turn) + spare)
        if turn.up:
            paint_box(painter, box, 10, "selected", "accent")
        side = _FACE + spare / 2
        face = QRectF(box.left() + 6, top + (_ROW + spare - side) / 2, side, side)
        paint_face(painter, face, turn_likeness(view.party, turn), pictures, turn.standing)
        _paint_turn(painter, box.adjusted(side + 15, spare / 2, -8, -spare / 2), turn)
        top = box.bottom()
    if more:
        write(painter, QRectF(rect.left() + 44, top, rect.width(), _MORE), f"and {more} more", 17, "dim")


def _matters(turn: Turn) -> bool:
    return turn.standing or turn.up or turn.side == "party"


def _said_once(order: Sequence[Turn]) -> list[Turn]:
    """A boss has several places, and its chips go under the first."""
    firsts = {turn.name: index for index, turn in reversed(list(enumerate(order)))}
    return [turn if firsts[turn.name] == i else replace(turn, marks=(), weaknesses=()) for i, turn in enumerate(order)]


def _chip_lines(turn: Turn) -> list[list[Chip]]:
    """Return the lines of chips under a name. A wind-up has its own, and a character's effects are on their card."""
    if turn.side == "party" or not turn.standing:
        return []
    windups = [mark for mark in turn.marks if mark.motif == WINDUP]
    weaknesses = [Chip(f"Weak to {weakness}", "chip", "eye") for weakness in turn.weaknesses]
    lines = chips_of(windups), weaknesses + chips_of([mark for mark in turn.marks if mark not in windups])
    return [line for line in lines if line]


def _height(turn: Turn) -> float:
    return _ROW + _CHIPS * len(_chip_lines(turn))


def _paint_turn(painter: QPainter, rect: QRectF, turn: Turn) -> None:
    line = QRectF(rect.left(), rect.top(), rect.width(), _ROW)
    ink = {"Badly hurt": "warning", "Near defeat": "danger", "Down": "danger"}.get(turn.health, "dim")
    said = f"Ally · {turn.health}" if turn.side == "ally" else turn.health
    health = write(painter, line.adjusted(0, 2, 0, 0), said, 14, ink, align=RIGHT)
    ink = _INKS[turn.side] if turn.standing else "dim"
    name = line.adjusted(0, 0, -health - 6, 0)
    write(painter, name, turn.name, fitting(turn.name, name.width(), 22, 19, 17, 15), ink, turn.standing)
    for number, chips in enumerate(_chip_lines(turn)):
        below = QRectF(line.left(), line.bottom() - 4 + number * _CHIPS, line.width(), _CHIPS)
        paint_chips(painter, below, chips, 15 if chips_width(chips, 15) <= below.width() else 13)
