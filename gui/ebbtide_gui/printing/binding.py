"""Putting set sheets in order on paper: half pages in pairs, tents, blank backs, and a booklet's folded sheets."""

from collections.abc import Sequence

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QTransform

from ebbtide.views.common.blocks import Pile
from ebbtide_gui.printing.marks import Mark, rule
from ebbtide_gui.printing.page import Layer, Page
from ebbtide_gui.printing.typesetter import Setting

_DASH, _EDGE = 6, 32
_PAGES_A_FOLDED_SHEET = 4


class Binding:
    """The pages of a job in reading order, and the number of the page on which each part begins.

    `layout` is one of the order's. Whatever it is, each pile begins on a sheet of paper of their own.
    """

    def __init__(self, paper: QSizeF, layout: str) -> None:
        self.pages: list[Page] = []
        self.numbers: dict[str, int] = {}
        self._paper, self._layout = paper, layout
        self._pile: Pile = "gm"
        self._loose_from: int | None = None
        self._half_is_free = False

    def add(self, setting: Setting, far_side: Page | None = None) -> None:
        sheet = setting.sheet
        if sheet.pile != self._pile:
            folded = self._layout == "booklet" and self._pile == "gm"
            self.pages, self._pile = self._padded(self.pages, folded), sheet.pile
            if self._loose_from is None:
                self._loose_from = len(self.pages)
        for index, page in enumerate(setting.pages):
            if setting.joined and not index:
                self._lay_over(page.layers)
            elif not sheet.half_page:
                self._start(page)
            elif far_side and not index:
                upside_down = QTransform().translate(page.size.width(), page.size.height()).rotate(180)
                self._start(Page(self._paper, (*self._lower(page), *far_side.moved(upside_down)), page.zoom))
            elif self._half_is_free:
                self._lay_over(self._lower(page))
            else:
                self._start(Page(self._paper, page.layers, page.zoom))
                self._half_is_free = True
            if sheet.part:
                self.numbers.setdefault(sheet.part, len(self.pages))

    def sides(self) -> list[Page]:
        """Return the pages as they go to the printer. A booklet's are two to a side, in the order that folds right."""
        if self._layout != "booklet":
            return self.pages
        end = len(self.pages) if self._loose_from is None else self._loose_from
        inside, sides = self._padded(self.pages[:end], folded=True), []
        for at in range(len(inside) // 2):
            left, right = (inside[at], inside[-1 - at]) if at % 2 else (inside[-1 - at], inside[at])
            across = QTransform.fromTranslate(left.size.width(), 0)
            sides.append(Page(self._paper.transposed(), (*left.layers, *right.moved(across))))
        return sides + self.pages[end:]

    def _padded(self, pages: list[Page], folded: bool) -> list[Page]:
        """Return the pages, with blank ones to the end of their last sheet of paper."""
        if not pages:
            return pages
        blank = Page(pages[0].size if folded else self._paper)
        return pages + [blank] * (-len(pages) % (_PAGES_A_FOLDED_SHEET if folded else 2))

    def _start(self, page: Page) -> None:
        # What is handed out or cut up has nothing on its back.
        if self._layout != "single" and self._pile != "gm" and len(self.pages) % 2:
            self.pages.append(Page(self._paper))
        self.pages.append(page)
        self._half_is_free = False

    def _lay_over(self, layers: Sequence[Layer]) -> None:
        last = self.pages[-1]
        self.pages[-1] = Page(last.size, (*last.layers, *layers), last.zoom)
        self._half_is_free = False

    def _lower(self, half: Page) -> tuple[Layer, ...]:
        """Return a half page moved to the lower half, under a line to cut or fold along."""
        down = QTransform.fromTranslate(0, half.size.height())
        dashes: list[Mark] = [
            rule(x, 0, _DASH, "faint") for x in range(_EDGE, int(half.size.width()) - _EDGE, 2 * _DASH)
        ]
        return (*half.moved(down), (down, dashes))
