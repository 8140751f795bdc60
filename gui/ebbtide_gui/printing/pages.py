"""Sheets set as pages, and pages drawn. The preview, the printer and PDF all come through here."""

from collections.abc import Callable
from functools import cache
from math import inf

from PySide6.QtCore import QLocale
from PySide6.QtGui import QImage, QPagedPaintDevice, QPageLayout, QPageSize, QPainter

from ebbtide import Campaign, Refusal
from ebbtide.forecast.progress import Watch, unwatched
from ebbtide.model.names import counted
from ebbtide.views.common.blocks import Sheet
from ebbtide.views.map.parts import Fog
from ebbtide.views.map.picture import fogged
from ebbtide_gui.printing.binding import Binding
from ebbtide_gui.printing.figures import round_portrait, whole_picture
from ebbtide_gui.printing.lettering import Lettering
from ebbtide_gui.printing.order import Order, sheets_for
from ebbtide_gui.printing.page import Page
from ebbtide_gui.printing.typesetter import Setting, Typesetter

_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
# Where CLDR has US Letter as the paper size.
_LETTER_TERRITORIES = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}

# Told how many steps are done, and of how many. It may raise `Cancelled`.
Progress = Callable[[int, int], object]


class Cancelled(Exception):
    pass


def usual_paper(locale: QLocale | None = None) -> str:
    territory = QLocale.territoryToCode((locale or QLocale()).territory())
    return "letter" if territory in _LETTER_TERRITORIES else "a4"


def page_size(paper: str) -> QPageSize:
    return QPageSize(_SIZES[paper or usual_paper()])


class Printout:
    """An order's pages, set a sheet at a time. `size` is for paper that the printer chose."""

    def __init__(self, campaign: Campaign, order: Order, size: QPageSize | None = None) -> None:
        self.order = order
        self.size = size or page_size(order.paper)
        self.lettering = Lettering()
        self._watch: Watch = unwatched
        self._sheets = [cache(make) for make in sheets_for(campaign, order, lambda done: self._watch(done))]
        self.total = len(self._sheets)

        @cache
        def picture(digest: str, cropped: bool, fog: Fog | None = None) -> QImage | None:
            data = campaign.portrait(digest)
            if data and fog:
                data = fogged(data, fog, "white")
            return (round_portrait if cropped else whole_picture)(data)

        self._paper = self.size.size(QPageSize.Unit.Point)
        self._loose = Typesetter(self._paper, self.lettering, picture)
        self._for_the_gm = Typesetter(self._paper, self.lettering, picture, booklet=order.layout == "booklet")
        self._matched_zoom = inf
        self._bind([])

    @property
    def done(self) -> int:
        return len(self._settings)

    @property
    def pages(self) -> list[Page]:
        """Those that are set so far, in reading order."""
        return self._binding.pages

    def sides(self) -> list[Page]:
        """Return the pages as they go on paper, which differs from reading order only for a booklet."""
        return self._binding.sides()

    def set_next(self, watch: Watch = unwatched) -> None:
        """Set one more sheet. If a matched one needs smaller type, those before it are to be set again.

        `watch` follows the sheet's forecast, if it has one. If it raises `Cancelled`, the sheet is still to be set.
        """
        self._watch = watch
        sheet = self._sheets[self.done]()
        setting = self._setting_of(sheet)
        if sheet.matched and setting.zoom < self._matched_zoom:
            self._matched_zoom = setting.zoom
            first = next((at for at, one in enumerate(self._settings) if one.sheet.matched), None)
            if first is not None:
                self._bind(self._settings[:first])
                return
        self._add(setting)

    def _setting_of(self, sheet: Sheet) -> Setting:
        most_zoom = min(sheet.most_zoom, self._matched_zoom) if sheet.matched else sheet.most_zoom
        if sheet.pile != "gm":
            return self._loose.set(sheet, most_zoom)
        number = len(self.pages) + 1 if self.order.what == "evening" else 0
        last = self._settings[-1] if self._settings else None
        return self._for_the_gm.set(sheet, most_zoom, number, last if sheet.runs_on and last and last.is_open else None)

    def _bind(self, settings: list[Setting]) -> None:
        self._binding = Binding(self._paper, self.order.layout)
        self._settings: list[Setting] = []
        self.lettering.page_numbers = self._binding.numbers
        for setting in settings:
            self._add(setting)

    def _add(self, setting: Setting) -> None:
        far_side = setting.sheet.far_side
        self._binding.add(setting, self._loose.far_side(far_side) if far_side else None)
        self._settings.append(setting)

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
        turns: bool = False,
    ) -> None:
        """The device's origin must be the corner of the paper. Nothing reaches it until every sheet is set.

        A device that `turns` is given a wide page as it is read. Any other is given it on its side.
        """
        tell = progress or (lambda done, total: None)

        def watch(_: float) -> None:
            tell(self.done, 2 * self.total)

        while self.done < self.total:
            watch(0)
            self.set_next(watch)
        painter, pages = QPainter(), [page if turns else page.upright() for page in self.sides()]
        if copies > 1 and self.order.what == "evening" and len(pages) % 2:
            # The next copy's first page is the GM's.
            pages.append(Page(self._paper))
        pages *= copies

        def orient(page: Page) -> None:
            if turns:
                ways = QPageLayout.Orientation
                device.setPageOrientation(ways.Landscape if page.is_turned else ways.Portrait)

        orient(pages[0])
        if not painter.begin(device):
            raise Refusal("The printer could not be started. Check that it is connected, or save a PDF.")
        try:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(device.logicalDpiX() / 72, device.logicalDpiY() / 72)
            for number, page in enumerate(pages):
                tell(len(pages) + number, 2 * len(pages))
                orient(page)
                if number and not device.newPage():
                    raise Refusal(f"The printer stopped after {counted(number, 'page')}.")
                page.draw(painter)
        except BaseException:
            abort()
            raise
        finally:
            painter.end()
