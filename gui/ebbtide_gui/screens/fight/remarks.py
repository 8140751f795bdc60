"""The small things that follow a combatant's numbers: figures, chips, a folded row's members, and notes."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter

from ebbtide.views.chips import Chip
from ebbtide.views.common.stats import Figure
from ebbtide_gui.widgets.icons import paint_icon
from ebbtide_gui.widgets.motifs import motif_icon
from ebbtide_gui.widgets.painting import chip_ground, paint_box, paint_chip_ground, paint_text, text_width
from ebbtide_gui.widgets.theme import font, px


class Remark(Struct, frozen=True):
    """`role` is a chip's ground, or else the ink. A `member` stands for the foe `who`, by its `label`.

    A chip's `aside` follows its text where there is room.
    """

    kind: Literal["note", "chip", "member"]
    text: str
    icon: str = ""
    role: str = "dim"
    tip: str = ""
    label: str = ""
    who: int = 0
    aside: str = ""

    @property
    def words(self) -> str:
        return f"{self.text} {self.aside}" if self.aside else self.text

    @property
    def typeface(self) -> QFont:
        return font() if self.kind == "note" else font("small", bold=self.kind == "member")

    @property
    def width(self) -> float:
        if self.kind == "chip" and not self.text:
            return px(23)
        label = text_width(self.label, font("tiny")) + px(4) if self.label else 0
        icon = px(19 if self.kind == "note" else 16) if self.icon else 0
        return (
            text_width(self.words, self.typeface) + label + icon + px({"note": 4, "chip": 16, "member": 12}[self.kind])
        )


Placed = list[tuple[Remark, QRectF]]


def chip_remark(chip: Chip) -> Remark:
    ground = chip_ground(chip.motif, chip.harms, chip.helps)
    return Remark("chip", chip.text, motif_icon(chip.motif), ground, chip_tip(chip), aside=chip.aside)


def chip_tip(chip: Chip) -> str:
    return f"{chip.title}\n{chip.does}\nLasts {chip.ends}."


def figure_remark(figure: Figure) -> Remark:
    icon = motif_icon(figure.name.lower())
    return Remark("note", figure_text(figure), icon, figure_ink(figure, "dim"), figure_tip(figure))


def figure_text(figure: Figure) -> str:
    return figure.text + ("↑" if figure.shift > 0 else "↓" if figure.shift else "")


def figure_ink(figure: Figure, plain: str) -> str:
    return "accent" if figure.shift > 0 else "danger" if figure.shift else plain


def figure_tip(figure: Figure) -> str:
    return f"{figure.name} {figure.text}" + f", with {figure.why}" * bool(figure.why)


def in_a_line(remarks: Sequence[Remark], left: float, right: float, middle: float) -> Placed:
    """From the last, chips give up their asides and then their words to fit. What still does not fit is counted."""
    placed: Placed = []
    remarks = list(remarks)
    for shortened in (_with_less_aside, _without_aside, _as_icon):
        for index in reversed(range(len(remarks))):
            wanted = sum(one.width + px(5) for one in remarks if one.kind != "note" or one.icon) - px(5)
            if remarks[index].kind == "chip" and wanted > right - left:
                remarks[index] = shortened(remarks[index])
    for index, remark in enumerate(remarks):
        room = right - left - (px(23) if index < len(remarks) - 1 else 0)
        rect = QRectF(left, middle - px(10), min(room, remark.width), px(20))
        if room < min(remark.width, px(64)):
            rest = Remark("note", f"…{len(remarks) - index}", tip="\n\n".join(one.tip for one in remarks[index:]))
            rect.setWidth(min(rest.width, right - left))
            return [*placed, (rest, rect)] if rect.width() > px(14) else placed
        placed.append((remark, rect))
        left = rect.right() + px(5)
    return placed


def _with_less_aside(chip: Remark) -> Remark:
    return replace(chip, aside=chip.aside.partition(", ")[0])


def _without_aside(chip: Remark) -> Remark:
    return replace(chip, aside="")


def _as_icon(chip: Remark) -> Remark:
    return replace(chip, text="", icon=chip.icon or "tag")


def paint_remark(painter: QPainter, rect: QRectF, remark: Remark, fill: str = "", outline: str = "border") -> None:
    """`fill` and `outline` are for a member."""
    ink, inner = remark.role, QRectF(rect)
    if remark.kind == "chip":
        paint_chip_ground(painter, rect, remark.role)
        ink, inner = "text", rect.adjusted(px(8 if remark.text else 5), 0, -px(6), 0)
    elif remark.kind == "member":
        paint_box(painter, rect, 5, fill, outline)
        ink, inner = "on_accent" if fill == "accent" else "text", rect.adjusted(px(6), 0, -px(4), 0)
    if remark.icon:
        side = px(16 if remark.kind == "note" else 13)
        inner.setLeft(
            inner.left() + paint_icon(painter, inner.left(), rect.center().y(), remark.icon, ink, side) + px(3)
        )
    if remark.label:
        faint = "dim" if ink == "text" else ink
        inner.setLeft(inner.left() + paint_text(painter, inner, remark.label, faint, font("tiny")) + px(4))
    paint_text(painter, inner, remark.words, ink, remark.typeface)
