"""Laying out records: a table under one line of headings or, where that is too wide, a block for each."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QLayoutItem

from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.reflow import break_lines, height_at
from ebbtide_gui.widgets.theme import px

_ACROSS, _DOWN, _LEAST_STRETCHED = 6, 4, 90


class RecordRows(Flow):
    """For each record, add a heading for each of `stretches`, a field for each, and the button that removes it."""

    def __init__(self, stretches: list[int]) -> None:
        super().__init__()
        self._stretches = [*stretches, 0]

    def sizeHint(self) -> QSize:
        width = sum(self._widths()) + _ACROSS * len(self._stretches)
        return QSize(width, self.heightForWidth(width))

    def minimumSize(self) -> QSize:
        buttons = [fields[-1].sizeHint().width() + _ACROSS for _, fields in self._records()]
        return super().minimumSize() + QSize(max(buttons, default=0), 0)

    def _records(self) -> list[tuple[list[QLayoutItem], list[QLayoutItem]]]:
        count, items = len(self._stretches) - 1, self._items
        starts = range(0, len(items) - 2 * count, 2 * count + 1)
        return [(items[at : at + count], items[at + count : at + 2 * count + 1]) for at in starts]

    def _widths(self) -> list[int]:
        widths = [px(_LEAST_STRETCHED) * bool(stretch) for stretch in self._stretches]
        for headings, fields in self._records():
            for place, item in (*enumerate(headings), *enumerate(fields)):
                size = item.minimumSize() if self._stretches[place] else item.sizeHint()
                widths[place] = max(widths[place], size.width())
        return widths

    def _placed(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        # The button keeps to the right of the last line, and is never left on a line of its own.
        *widths, button = self._widths()
        room = width - button - _ACROSS
        lines = break_lines(widths, self._stretches[:-1], room, _ACROSS)
        _, left, wide = lines[-1][-1]
        lines[-1].append((len(widths), left + wide + _ACROSS, button))
        placed, top = [], 0
        for number, (headings, fields) in enumerate(self._records()):
            for line in lines:
                headed = [(headings[place], left, wide) for place, left, wide in line if place < len(headings)]
                needed = (len(lines) > 1 or not number) and headed
                height = max(item.sizeHint().height() for item, _, _ in headed) if needed else 0
                placed += [(item, QRect(left, top, wide, height)) for item, left, wide in headed]
                top += height + 2 * bool(height)
                height = max(height_at(fields[place], wide) for place, _, wide in line)
                placed += [(fields[place], QRect(left, top, wide, height)) for place, left, wide in line]
                top += height + _DOWN
            top += px(12) * (len(lines) > 1)
        return placed
