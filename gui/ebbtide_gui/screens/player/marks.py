"""Lettering, faces and chips for the far side of a room. Lengths are in the stage's units, not the screen's."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPen

from ebbtide.views.chips import TEMP_HP, WINDUP
from ebbtide.views.player_view import Hero, Mark, Turn
from ebbtide_gui.widgets.icons import icon_outline
from ebbtide_gui.widgets.motifs import motif_icon
from ebbtide_gui.widgets.painting import LEFT, chip_ground, paint_chip_ground, paint_text, text_width
from ebbtide_gui.widgets.portraits import Likeness, Pictures, paint_likeness
from ebbtide_gui.widgets.theme import colour, font


class Chip(NamedTuple):
    """`ground` is a colour role. `aside` is said where there is room."""

    text: str
    ground: str
    icon: str = ""
    aside: str = ""

    @property
    def words(self) -> str:
        return f"{self.text} {self.aside}" if self.aside else self.text


@cache
def lettering(size: int, bold: bool = False) -> QFont:
    """The GM's own text size does not apply here. Hinting would spoil the spacing once the stage is scaled."""
    typeface = QFont(font(bold=bold))
    typeface.setPixelSize(size)
    typeface.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return typeface


def fitting(text: str, width: float, *sizes: int, bold: bool = True) -> int:
    """The first size at which it fits, or else the last."""
    return next((size for size in sizes if text_width(text, lettering(size, bold)) <= width), sizes[-1])


def write(
    painter: QPainter,
    rect: QRectF,
    text: str,
    size: int,
    ink: str = "text",
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
) -> float:
    """One line, cut to fit. Returns its width."""
    return paint_text(painter, rect, text, ink, lettering(size, bold), align) if rect.width() > size / 2 else 0


def draw_icon(painter: QPainter, left: float, middle: float, name: str, side: float, ink: str = "text") -> None:
    """As an outline, which stays sharp at any scale."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(icon_outline(name, side).translated(left, middle - side / 2), colour(ink))


def hero_likeness(hero: Hero) -> Likeness:
    return Likeness(f"tint_{hero.tint}", hero.name[:1].upper(), portrait=hero.portrait)


def turn_likeness(party: Sequence[Hero], turn: Turn) -> Likeness:
    """An enemy's role is the GM's to know, so all without a portrait have the same mark."""
    if hero := next((hero for hero in party if hero.name == turn.name and turn.side == "party"), None):
        return hero_likeness(hero)
    tint, icon = ("tint_enemy", "sword") if turn.side == "enemy" else ("tint_ally", "handshake")
    return Likeness(tint, icon=icon, portrait=turn.portrait)


def paint_face(
    painter: QPainter, rect: QRectF, likeness: Likeness, pictures: Pictures, standing: bool = True, up: bool = False
) -> None:
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    paint_likeness(painter, rect, likeness, pictures, faded=not standing)
    if up:
        painter.setPen(QPen(colour("accent"), 3))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(rect.adjusted(-4, -4, 4, 4))


def chips_of(marks: Sequence[Mark]) -> list[Chip]:
    ordered = sorted(marks, key=lambda mark: (mark.motif != WINDUP, mark.motif != TEMP_HP, not mark.harms))
    return [
        Chip(mark.name, chip_ground(mark.motif, mark.harms, mark.helps), motif_icon(mark.motif), mark.aside)
        for mark in ordered
    ]


def chips_width(chips: Sequence[Chip], size: int) -> float:
    return sum(text_width(chip.words, lettering(size)) + size * (1.3 + 1.2 * bool(chip.icon)) for chip in chips)


def paint_chips(painter: QPainter, rect: QRectF, chips: Sequence[Chip], size: int) -> None:
    """As many as fit, and then a count of the rest. Crowded ones first give up their asides, then their icons."""
    chips = _with_less_said(chips, size, rect.width())
    if chips_width(chips, size) > rect.width():
        chips, size = [chip._replace(icon="") for chip in chips], size - 1
    fits = len(chips)
    while fits > 1 and chips_width(_first(chips, fits), size) > rect.width():
        fits -= 1
    shown, left = _first(chips, fits), rect.left()
    for index, chip in enumerate(shown):
        room = rect.right() - left - chips_width(shown[index + 1 :], size)
        box = QRectF(
            left, rect.center().y() - size * 0.75, min(room, chips_width([chip], size) - size * 0.3), size * 1.5
        )
        if box.width() > size * 1.5:
            paint_chip_ground(painter, box, chip.ground)
            if chip.icon:
                draw_icon(painter, left + size * 0.45, box.center().y(), chip.icon, size)
            words = box.adjusted(size * (0.5 + 1.2 * bool(chip.icon)), 0, -size * 0.4, 0)
            write(painter, words, chip.words, size, "text")
            left = box.right() + size * 0.3


def _with_less_said(chips: Sequence[Chip], size: int, width: float) -> list[Chip]:
    """Shorten the asides, and then drop them, from the last until all fit. A chip that is alone keeps its own."""
    fitted = list(chips)
    for dropping in (False, len(chips) > 1):
        for index, chip in reversed(list(enumerate(fitted))):
            if chips_width(fitted, size) > width:
                fitted[index] = chip._replace(aside="" if dropping else chip.aside.partition(", ")[0])
    return fitted


def _first(chips: Sequence[Chip], count: int) -> list[Chip]:
    return [*chips[:count], *[Chip(f"+{len(chips) - count}", "track")] * (count < len(chips))]
