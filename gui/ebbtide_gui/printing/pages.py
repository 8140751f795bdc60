"""Sheets set as pages, and pages drawn. The preview, the printer and PDF all come through here."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QLocale, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter

from ebbtide import Campaign, Refusal
from ebbtide.model.names import counted
from ebbtide.views.common.blocks import Row, Sheet, Stack, Text
from ebbtide_gui.printing.figures import round_portrait, whole_picture
from ebbtide_gui.printing.lettering import Lettering
from ebbtide_gui.printing.look import look
from ebbtide_gui.printing.marks import Mark
from ebbtide_gui.printing.order import STORY_KINDS, Order, coded_summaries, sheets_of, story_sheets
from ebbtide_gui.printing.paginator import Paginator
from ebbtide_gui.widgets.text import shortened

_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
# Where CLDR has US Letter as the paper size.
_LETTER_TERRITORIES = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}
# Type is made larger than usual only if that still leaves this much room for notes.
_ROOM_FOR_NOTES = 30

# Told how many steps are done, and of how many. It may raise `Cancelled`.
Progress = Callable[[int, int], object]


class Cancelled(Exception):
    pass


def usual_paper(locale: QLocale | None = None) -> str:
    territory = QLocale.territoryToCode((locale or QLocale()).territory())
    return "letter" if territory in _LETTER_TERRITORIES else "a4"


def page_size(paper: str) -> QPageSize:
    return QPageSize(_SIZES[paper or usual_paper()])


@dataclass(frozen=True)
class Page:
    """`top` is where it was cut from its sheet's paginator."""

    size: QSizeF
    zoom: float
    top: float
    marks: list[Mark]
    foot: list[Mark]

    def draw(self, painter: QPainter) -> None:
        """In points, from the corner of the paper."""
        margin = look().margin
        layers = (self.marks, margin, self.zoom, self.top), (self.foot, self.size.height() - margin - 10, 1, 0)
        for marks, y, zoom, top in layers:
            painter.save()
            painter.translate(margin, y)
            painter.scale(zoom, zoom)
            painter.translate(0, -top)
            for mark in marks:
                mark.draw(painter)
            painter.restore()


class Printout:
    """An order's pages, set a sheet at a time. `size` is for paper that the printer chose."""

    def __init__(self, campaign: Campaign, order: Order, size: QPageSize | None = None) -> None:
        self.order = order
        self.size = size or page_size(order.paper)
        self.pages: list[Page] = []
        self.lettering = Lettering()
        if order.what in STORY_KINDS:
            self._sheets = story_sheets(campaign, order)
        elif order.what == "summaries" and order.codes:
            self._sheets = coded_summaries(campaign, order)
        else:
            self._sheets = sheets_of(campaign.state, order)
        self._picture = cache(
            lambda digest, cropped: (round_portrait if cropped else whole_picture)(campaign.portrait(digest))
        )
        self.done, self.total = 0, len(self._sheets)

    def set_next(self) -> None:
        self.pages += self._pages_of(self._sheets[self.done]())
        self.done += 1

    def warning(self) -> str:
        """About letters that will print as empty boxes, if there are any."""
        missing = self.lettering.missing()
        if not missing:
            return ""
        some = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing[:4]) + "…" * (len(missing) > 4)
        return (
            f"No font on this system has {counted(len(missing), 'letter')} used here, so a box prints instead: {some}. "
            "Install a font that covers them, such as one of the Noto family."
        )

    def print_on(
        self,
        device: QPagedPaintDevice,
        progress: Progress | None = None,
        copies: int = 1,
        abort: Callable[[], object] = lambda: None,
    ) -> None:
        """The device's origin must be the corner of the paper. Nothing reaches it until every sheet is set."""
        tell = progress or (lambda done, total: None)
        while self.done < self.total:
            tell(self.done, 2 * self.total)
            self.set_next()
        painter, pages = QPainter(), self.pages * copies
        if not painter.begin(device):
            raise Refusal("The printer could not be started. Check that it is connected, or save a PDF.")
        try:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(device.logicalDpiX() / 72, device.logicalDpiY() / 72)
            for number, page in enumerate(pages):
                tell(len(pages) + number, 2 * len(pages))
                if number and not device.newPage():
                    raise Refusal(f"The printer stopped after {counted(number, 'page')}.")
                page.draw(painter)
        except BaseException:
            abort()
            raise
        finally:
            painter.end()

    def _pages_of(self, sheet: Sheet) -> Iterator[Page]:
        style, paper = look(), self.size.size(QPageSize.Unit.Point)
        width, height = paper.width() - 2 * style.margin, paper.height() - 2 * style.margin - style.foot

        @cache
        def set_at(zoom: float) -> tuple[Paginator, int]:
            paginator = Paginator(height / zoom, self.lettering, self._picture)
            paginator.place(Stack(sheet.blocks, style.gap), 0, 0, width / zoom)
            inked = (mark.y for mark in paginator.marks)
            return paginator, paginator.page_of(max(inked, default=0)) + 1

        def fits(zoom: float) -> bool:
            paginator, count = set_at(zoom)
            return count == 1 and (zoom <= 1 or paginator.spare >= _ROOM_FOR_NOTES)

        zooms = [zoom for zoom in style.zooms if zoom <= sheet.most_zoom]
        zoom = next((zoom for zoom in zooms if fits(zoom)), 1) if set_at(1)[1] <= 2 else 1
        paginator, count = set_at(zoom)
        marks: list[list[Mark]] = [[] for _ in range(count)]
        for mark in paginator.marks:
            marks[paginator.page_of(mark.y)].append(mark)
        for number in range(count):
            where = f"{shortened(sheet.title, 24)} · page {number + 1} of {count}" if count > 1 else ""
            foot = Paginator(height, self.lettering, self._picture)
            foot.place(Row((Text(sheet.credit, "tiny"), Text(where, "tiny", align="right")), (0.74, 0), 4), 0, 0, width)
            yield Page(paper, zoom, number * paginator.height, marks[number], foot.marks)
