"""Setting one sheet as pages: the size of its type, which way its paper lies, and its foot."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QTransform

from ebbtide.views.common.blocks import REST, Block, Row, Sheet, Stack, Text
from ebbtide_gui.printing.figures import Images
from ebbtide_gui.printing.lettering import Lettering
from ebbtide_gui.printing.look import look
from ebbtide_gui.printing.marks import Picture
from ebbtide_gui.printing.page import Layer, Page
from ebbtide_gui.printing.paginator import Paginator
from ebbtide_gui.widgets.text import shortened

# The space between two sheets that share a page, and how much larger a picture must come out to turn its page.
_BETWEEN_SHEETS = 22
_WORTH_TURNING = 1.1
# Paper that is narrower than this, such as A5, is set as a booklet's pages are.
_NARROW_PAPER = 500


@dataclass(frozen=True)
class Setting:
    """A sheet's pages. It `ends` so far down the last, and one that is `joined` has its first on another's last."""

    sheet: Sheet
    pages: list[Page]
    zoom: float
    ends: float
    joined: bool = False

    @property
    def is_open(self) -> bool:
        """Whether another sheet may follow on its last page."""
        return bool(self.sheet.credit and self.sheet.part) and not self.pages[-1].is_turned


@dataclass(frozen=True)
class _Strip:
    paginator: Paginator
    size: QSizeF
    zoom: float
    count: int
    bottom: float

    @property
    def widest_picture(self) -> float:
        return self.zoom * max((one.width for one in self.paginator.marks if isinstance(one, Picture)), default=0)


class Typesetter:
    """Sets sheets on one size of paper, or on the half-size pages of a booklet that is folded from it."""

    def __init__(self, paper: QSizeF, lettering: Lettering, picture: Images, booklet: bool = False) -> None:
        self.paper = QSizeF(paper.height() / 2, paper.width()) if booklet else paper
        self._lettering, self._picture, self._booklet = lettering, picture, booklet
        self._margin = look().booklet_margin if booklet else look().margin

    def set(self, sheet: Sheet, most_zoom: float, number: int = 0, after: Setting | None = None) -> Setting:
        """`number` is that of a packet's next page. `after` is the sheet before, if this one may share its page."""
        size = QSizeF(self.paper.width(), self.paper.height() / 2) if sheet.half_page else self.paper
        size = size.transposed() if sheet.turned else size
        top = after.ends + _BETWEEN_SHEETS if after else 0
        strip = self._fitted(sheet, size, most_zoom, top)
        if sheet.may_turn and not self._booklet and strip.widest_picture:
            turned = self._strip(sheet, size.transposed(), 1, 0)
            if turned.count == 1 and turned.widest_picture > strip.widest_picture * _WORTH_TURNING:
                strip = turned
        paginator, zoom = strip.paginator, strip.zoom
        layers: list[Layer] = [
            (self._at(self._margin, zoom).translate(0, -page * paginator.height), []) for page in range(strip.count)
        ]
        for mark in paginator.marks:
            layers[paginator.page_of(mark.y)][1].append(mark)
        joined = bool(after and layers[0][1])
        if after and not joined:
            del layers[0]
        pages = []
        for index, layer in enumerate(layers):
            where = f"{shortened(sheet.title, 24)} · page {index + 1} of {len(layers)}" if len(layers) > 1 else ""
            foot = self._foot(sheet, strip.size, where, number and number + index - joined)
            pages.append(Page(strip.size, (layer,) if joined and not index else (layer, *foot), zoom))
        ends = (strip.bottom - (strip.count - 1) * paginator.height) * zoom
        return Setting(sheet, pages, zoom, ends, joined)

    def far_side(self, blocks: tuple[Block, ...]) -> Page:
        """Set the side of a table tent that faces the table, in the middle of a half page."""
        size = QSizeF(self.paper.width(), self.paper.height() / 2)
        strip = self._strip(Sheet("", "", blocks), self.paper, 1, 0)
        zoom = min(1, (size.height() - 2 * self._margin) / strip.bottom)
        return Page(size, ((self._at((size.height() - strip.bottom * zoom) / 2, zoom), strip.paginator.marks),))

    def _fitted(self, sheet: Sheet, size: QSizeF, most_zoom: float, top: float) -> _Strip:
        """Set it at the largest size that fits one page. If none does, it flows on at the usual size."""
        at = cache(lambda zoom: self._strip(sheet, size, zoom, top))
        if self._booklet:
            usual, *smaller = look().booklet_zooms
            strips = map(at, [usual] if sheet.runs_on or at(usual).count != 2 else [usual, *smaller])
            return next((strip for strip in strips if strip.count == 1), at(usual))
        usual = min(look().booklet_zooms[0] if size.width() < _NARROW_PAPER else 1, most_zoom)
        if sheet.runs_on or at(usual).count > 2:
            return at(usual)
        zooms = (zoom for zoom in look().zooms if zoom <= most_zoom and (zoom < usual or at(usual).count == 1))
        return next((at(zoom) for zoom in zooms if at(zoom).count == 1), at(usual))

    def _strip(self, sheet: Sheet, size: QSizeF, zoom: float, top: float) -> _Strip:
        style = look()
        # A half page has its foot in the margin.
        height = size.height() - 2 * self._margin - style.foot * (bool(sheet.credit) and not sheet.half_page)
        paginator = Paginator(height / zoom, self._lettering, self._picture)
        body: Block = Stack(sheet.blocks, style.gap)
        if top:
            # A row that is short goes over the page whole.
            body = Row((body,))
        bottom = paginator.place(body, 0, min(top, height) / zoom, (size.width() - 2 * self._margin) / zoom)
        bottom += paginator.spare
        count = paginator.page_of(max((mark.y for mark in paginator.marks), default=0)) + 1
        return _Strip(paginator, size, zoom, count, bottom)

    def _foot(self, sheet: Sheet, size: QSizeF, where: str, number: int) -> tuple[Layer, ...]:
        if not sheet.credit:
            return ()
        right = Text(str(number), "strong", align="right") if number else Text(where, "tiny", align="right")
        row = Row((Text(sheet.credit, "tiny"), right), (REST, 24 if number else 0.26), 4, middle=True)
        foot = Paginator(size.height(), self._lettering, self._picture)
        foot.place(row, 0, 0, size.width() - 2 * self._margin)
        return ((self._at(size.height() - self._margin + (2 if sheet.half_page else -10), 1), foot.marks),)

    def _at(self, y: float, zoom: float) -> QTransform:
        return QTransform().translate(self._margin, y).scale(zoom, zoom)
