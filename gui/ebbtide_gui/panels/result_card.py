"""What the last move did, with its sum, and the buttons that take it back or keep what it improvised."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from ebbtide.model.entry import Entry
from ebbtide.session.keeping import Keepable, keepable
from ebbtide.views.results import Result, result_of
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.painting import paint_box, paint_text, text_width, wrapped
from ebbtide_gui.widgets.text import shortened, tooltip
from ebbtide_gui.widgets.theme import font, px

MOST_LINES = 30
_MARGIN = 10


class ResultCard(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.result: Result | None = None
        self._kept: Keepable | None = None
        self.undo = Button("Undo", controller.undo, "small", icon="undo")
        self.undo.setAccessibleName("Undo the last move")
        self.keep = Button("Keep in the library", self._keep, "small", icon="bookmark-plus")
        for button in (self.undo, self.keep):
            button.setParent(self)
        self.setAccessibleName("The last move")

    def show_entry(self, entry: Entry | None) -> None:
        result, last = result_of(entry) if entry else None, self.controller.campaign.next_undo()
        self._kept = keepable(self.controller.state, entry) if entry else None
        self.keep.setVisible(self._kept is not None)
        self.keep.setToolTip(tooltip(f"As {self._kept.name}. Rename or edit it in the Library." if self._kept else ""))
        # An edit made since would be what Undo took back.
        self.undo.setVisible(entry is not None and last is not None and last.id == entry.id)
        if result != self.result:
            self.result = result
            words = (
                "\n".join([f"{result.headline} {result.toll}", *map(str, result.lines[:MOST_LINES])]) if result else ""
            )
            self.setAccessibleDescription(words)
            self.setToolTip(tooltip(shortened(words, 2_000)))
            self.update()

    def wanted_height(self, width: int, most: int) -> int:
        """In whole lines."""
        if self.result is None:
            return 0
        fixed = 2 * _MARGIN - 2 + self._head_height(width) + self._foot_height()
        return fixed + px(17) * max(0, min(len(self._lines(width)), (most - fixed) // px(17)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        undo, keep = self.undo.sizeHint(), self.keep.sizeHint()
        self.undo.setGeometry(self.width() - _MARGIN - undo.width(), _MARGIN - 2, undo.width(), undo.height())
        self.keep.setGeometry(_MARGIN, self.height() - _MARGIN - keep.height(), keep.width(), keep.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.result is None:
            return
        painter, width = QPainter(self), self.width()
        paint_box(painter, QRectF(self.rect()), 8, "panel", "line")
        head, toll = self._head(width), self.result.toll
        room = QRectF(_MARGIN, _MARGIN - 2 + px(3) * (len(head) == 1), self._head_width(width), px(19))
        for line in head:
            words = line.removesuffix(_unbroken(toll))
            left = paint_text(painter, room, words.rstrip(), "text", font(bold=True)) + px(5) * bool(words)
            if words != line:
                ink = "accent" if toll.startswith("+") else "danger"
                paint_text(painter, room.adjusted(left, 0, px(4), 0), toll, ink, font(bold=True))
            room.translate(0, px(19))
        room = QRectF(_MARGIN, _MARGIN - 2 + self._head_height(width), width - 2 * _MARGIN, px(17))
        lines, fits = self._lines(width), int(self.height() - _MARGIN - self._foot_height() - room.top()) // px(17)
        for text, detail in fitted(lines, fits):
            left = paint_text(painter, room, text, "text", font("small")) + px(5) * bool(text)
            paint_text(painter, room.adjusted(left, 0, 0, 0), detail, "dim", font("small"))
            room.translate(0, px(17))

    def _head_width(self, width: int) -> int:
        return width - 2 * _MARGIN - self.undo.sizeHint().width() - 6

    def _head(self, width: int) -> tuple[str, ...]:
        assert self.result
        words = f"{self.result.headline} {_unbroken(self.result.toll)}".strip()
        return wrapped(words, font(bold=True), self._head_width(width), 2)

    def _head_height(self, width: int) -> int:
        return max(px(19) * len(self._head(width)), self.undo.sizeHint().height()) + 2

    def _foot_height(self) -> int:
        return self.keep.sizeHint().height() + 4 if self._kept else 0

    def _lines(self, width: int) -> list[tuple[str, str]]:
        """What happened, and beside or under it, the sum."""
        assert self.result
        room, small, lines = width - 2 * _MARGIN, font("small"), []
        for line in self.result.lines[-MOST_LINES:]:
            text = f"{line.who} {line.text}".strip()
            if text_width(text, small) + px(5) + text_width(line.detail, small) <= room:
                lines.append((text, line.detail))
            else:
                lines += [(part, "") for part in wrapped(text, small, room, 3)]
                lines += [("", part) for part in wrapped(line.detail, small, room, 3)]
        return lines

    def _keep(self) -> None:
        if self._kept:
            keep(self.controller, self._kept)


def fitted(lines: list[tuple[str, str]], room: int) -> list[tuple[str, str]]:
    """Return so many of a result's lines. Sums go first, and then how it began, since how it ended matters more."""
    sums = [place for place, (text, _) in enumerate(lines) if not text]
    left_out = sums[: max(0, len(lines) - room)]
    lines = [line for place, line in enumerate(lines) if place not in left_out]
    if len(lines) <= room:
        return lines
    if room > 2:
        return [("", f"… {len(lines) - room + 1} more lines in the Log"), *lines[1 - room :]]
    if room < 1:
        return []
    (text, detail), *rest = lines[-room:]
    return [(f"… {text}", detail), *rest]


def keep(controller: Controller, kept: Keepable) -> None:
    if controller.play(kept.call) and (entry := controller.campaign.next_undo()):
        controller.tell(" ".join(map(str, entry.lines)))


def _unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")
