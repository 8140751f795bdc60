"""The head of the selected combatant's card: who they are, their numbers as they stand, and what is on them."""

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from ebbtide.views.stat_block import StatBlock
from ebbtide_gui.screens.fight.remarks import (
    Placed,
    Remark,
    chip_remark,
    figure_ink,
    figure_text,
    figure_tip,
    paint_remark,
)
from ebbtide_gui.widgets.painting import paint_text, text_width, wrapped
from ebbtide_gui.widgets.portraits import Likeness, Pictures, paint_likeness
from ebbtide_gui.widgets.text import shortened, tooltip
from ebbtide_gui.widgets.theme import font, px

MARK = 40
# The tooltip has the rest of a long note.
MOST_LINES = 3


class StatsView(QWidget):
    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.pictures = pictures
        self.block: StatBlock | None = None
        self.likeness: Likeness | None = None
        # Each figure's name and value, the chips, and the lines of text with the width of the name that leads them.
        self._figures: list[tuple[str, Remark, QRectF]] = []
        self._chips: Placed = []
        self._lines: list[tuple[str, str, QRectF]] = []
        self.setAccessibleName("Stat block")

    def show_block(self, block: StatBlock, likeness: Likeness) -> None:
        if (block, likeness) != (self.block, self.likeness):
            self.block, self.likeness = block, likeness
            self.setAccessibleDescription(f"{block.name}\n{block}")
            self._arrange()
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            placed = [*self._chips, *((remark, rect) for _, remark, rect in self._figures)]
            tip = next((remark.tip for remark, rect in placed if rect.contains(event.pos())), "")
            QToolTip.showText(event.globalPos(), tooltip(tip or shortened(self.accessibleDescription(), 3_000)), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.block is None or self.likeness is None:
            return
        painter = QPainter(self)
        paint_likeness(painter, QRectF(0, 0, px(MARK), px(MARK)), self.likeness, self.pictures)
        room = QRectF(px(MARK + 8), 0, self.width() - px(MARK + 8), px(21))
        left = paint_text(painter, room, self.block.name, "text", font("row", bold=True)) + px(6)
        if room.width() - left > px(40):
            paint_text(painter, room.adjusted(left, px(2), 0, 0), self.block.kind, "dim", font("tiny"))
        for name, figure, rect in self._figures:
            left = paint_text(painter, rect, name, "dim") + px(4)
            paint_text(painter, rect.adjusted(left, 0, px(2), 0), figure.text, figure.role, font(bold=True))
        for chip, rect in self._chips:
            paint_remark(painter, rect, chip)
        for name, text, rect in self._lines:
            left = paint_text(painter, rect, name, "text", font("small")) + px(4) if name else 0
            paint_text(painter, rect.adjusted(left, 0, 0, 0), text, "dim", font("small"))

    def _arrange(self) -> None:
        if self.block is None:
            return
        block, width = self.block, self.width()
        values = [
            Remark("note", figure_text(one), role=figure_ink(one, "text"), tip=figure_tip(one)) for one in block.figures
        ]
        widths = [
            text_width(one.name, font()) + px(4) + text_width(value.text, font(bold=True))
            for one, value in zip(block.figures, values, strict=True)
        ]
        rects = _wrap(widths, px(MARK + 8), px(21), width, px(19), px(9))
        self._figures = list(zip((one.name for one in block.figures), values, rects, strict=True))
        top = max([px(MARK), *(rect.bottom() for rect in rects)]) + px(4)
        chips = [chip_remark(chip) for chip in block.chips]
        rects = _wrap([chip.width for chip in chips], 0, top, width, px(23), px(4))
        self._chips = [(chip, rect.adjusted(0, 0, 0, -px(3))) for chip, rect in zip(chips, rects, strict=True)]
        top, self._lines = rects[-1].bottom() if rects else top, []
        left, small = float(width), font("small")
        for name, text in block.lines:
            # Short ones share a line.
            for number, line in enumerate(wrapped(f"{name} {text}".strip(), small, width - px(2), MOST_LINES)):
                length, leads = text_width(line, small) + px(2), not number and line.startswith(name)
                if number or left + length > width:
                    left, top = 0, top + px(17)
                rest = line.removeprefix(name).lstrip() if leads else line
                self._lines.append((name * leads, rest, QRectF(left, top - px(17), width - left, px(17))))
                left += length + px(10)
        self.setFixedHeight(round(top))


def _wrap(widths: list[float], start: float, top: float, right: float, height: float, gap: float) -> list[QRectF]:
    rects, left = [], start
    for width in widths:
        if left > start and left + width > right:
            left, top = start, top + height
        rects.append(QRectF(left, top, min(width, right - start), height))
        left += width + gap
    return rects
