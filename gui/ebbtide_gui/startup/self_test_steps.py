"""The steps of the self-test. Each imports what it tries, so that one missing library fails one step."""

import pkgutil
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import partial
from hashlib import sha256
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

from PySide6.QtCore import QBuffer, QCoreApplication, QEvent, QEventLoop, QTimer
from PySide6.QtGui import QFontDatabase, QImage, QImageWriter
from PySide6.QtWidgets import QTabBar, QWidget

from ebbtide import Campaign
from ebbtide.compiled import PACKAGES, is_compiled
from ebbtide.session.transfer import create_sample
from ebbtide_gui.shell.screen_registry import SCREENS
from ebbtide_gui.shell.window import Window
from ebbtide_resources import resource


class SelfTestSteps:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "Sample.ebbtide"

    def steps(self) -> Iterator[tuple[str, Callable[[], None]]]:
        yield "load every module", _load_everything
        if is_compiled() or getattr(sys, "frozen", False):
            yield "compiled engine", _compiled_engine
        yield "start a second process", _second_process
        yield "open the sample", self.open_sample
        yield "fonts and pictures", _fonts_and_pictures
        yield "keep a map's picture", _map_picture
        yield "play, undo and redo", self.play
        for name in SCREENS:
            yield f"visit {name}", partial(self.visit, name)
        yield "player screen", self.show_players
        yield "exact odds", _odds
        yield "forecast", self.forecast
        yield "draw a chart", _chart
        yield "make a QR code", _qr_code
        yield "print", self.print_pages
        yield "spreadsheets", self.spreadsheets
        yield "read the manual", self.read_manual
        yield "close and reopen", self.reopen
        yield "upgrade a file", self.upgrade

    def open_sample(self) -> None:
        self.window = Window()
        self.window.show_campaign(create_sample(self.path))
        self.window.show()
        _draw(self.window)
        _expect("Ebbtide" in self.window.windowTitle(), "the title names Ebbtide")

    def play(self) -> None:
        controller = self.window.controller
        campaign, encounter = controller.campaign, next(iter(controller.state.encounters.values()))
        controller.dice.seed(1)
        controller.apply(lambda _: campaign.do(f'start "{encounter.name}"', dice=controller.dice))
        before = controller.state.characters
        controller.run_line("Bo set hp 1")
        after = controller.state.characters
        _expect(after != before, "a move changes the campaign")
        _expect(controller.undo() and controller.state.characters == before, "undo takes it back")
        _expect(controller.redo() and controller.state.characters == after, "redo makes it again")
        controller.run_line("Cy attack")
        _expect(controller.pending, "an attack asks for what it lacks")
        _draw(self.window)
        controller.cancel()

    def visit(self, name: str) -> None:
        workspace = self.window.go(name)
        _draw(self.window)
        _expect(self.window.view and self.window.view.current == name, f"{name} comes to the front")
        for tabs in workspace.findChildren(QTabBar):
            for index in range(tabs.count()):
                tabs.setCurrentIndex(index)
                _draw(self.window)

    def show_players(self) -> None:
        view = self.window.view
        assert view
        view.show_player_screen()
        assert view.player_screen
        _draw(view.player_screen)

    def forecast(self) -> None:
        from ebbtide.forecast.run import forecast_encounter

        state = self.window.controller.state
        forecast = forecast_encounter(state, next(iter(state.encounters)), fights=200, seed=1)
        _expect(forecast.win_rate > 0 and forecast.mean_rounds >= 1, "the party can win the sample's first fight")

    def print_pages(self) -> None:
        from ebbtide_gui.printing.dialog import show_print_dialog
        from ebbtide_gui.printing.order import KINDS
        from ebbtide_gui.printing.pdf import write_pdf

        for what in KINDS:
            path = self.path.with_name(f"{what}.pdf")
            printout = write_pdf(self.window.controller.campaign, path, what)
            _expect(printout.pages and path.read_bytes().startswith(b"%PDF"), f"{path.name} has pages")
        dialog = show_print_dialog(self.window.controller, self.window)
        _draw(dialog)
        dialog.reject()

    def spreadsheets(self) -> None:
        from ebbtide.exchange.sources import read_sheets, sheets_in
        from ebbtide.exchange.spreadsheets.table_export import export_table
        from ebbtide.exchange.spreadsheets.table_import import plan_sheets

        state, workbook = self.window.controller.state, self.path.with_name("party.xlsx")
        export_table(state, "characters", workbook)
        plan = plan_sheets(state, read_sheets(workbook), "characters")
        _expect(plan.count("unchanged") == len(state.characters), "a workbook reads back as it was written")
        notes = "Этот краб живёт под большим камнем и выходит на берег только ночью"
        (sheet,) = sheets_in("old.csv", f"Name,Notes\nКраб,{notes}\n".encode("cp1251"))
        _expect(sheet.rows[-1].cell(1) == notes, "an old encoding is recognised")

    def read_manual(self) -> None:
        from ebbtide.views import manual
        from ebbtide.views.story.blocks import every_span
        from ebbtide_gui.dialogs.manual import show_manual

        for section in (one for entry in manual.contents() for one in manual.sections_of(entry.page)):
            for link in (span.link for span in every_span(section.blocks) if span.embeds):
                picture = manual.picture_at(manual.place_of(link, section.place.page).page)
                _expect(not QImage.fromData(picture or b"").isNull(), f"the manual has {link}")
        dialog = show_manual(self.window)
        dialog.search.setText("initiative")
        _draw(dialog)
        _expect(dialog.contents.current and "initiative" in dialog.page.toPlainText().lower(), "a search finds a page")
        dialog.reject()

    def reopen(self) -> None:
        state = self.window.controller.state
        self.window.close()
        self.window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        with Campaign.open(self.path) as campaign:
            _expect(campaign.state == state, "the file holds what was on screen")

    def upgrade(self) -> None:
        from ebbtide.session.recovery import rehearse_upgrade

        rehearse_upgrade(self.path)


def _load_everything() -> None:
    for package in ("ebbtide", "ebbtide_gui"):
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            if not module.name.endswith("__main__"):
                import_module(module.name)


def _compiled_engine() -> None:
    for package in PACKAGES:
        for found in pkgutil.iter_modules(import_module(package).__path__, f"{package}."):
            is_python = str(import_module(found.name).__file__).endswith((".py", ".pyc"))
            _expect(found.ispkg or not is_python, f"{found.name} is compiled")
    _expect(is_compiled(), "the engine is compiled")


def _second_process() -> None:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        _expect(pool.submit(is_compiled).result() == is_compiled(), "another process runs the same engine")


def _fonts_and_pictures() -> None:
    from ebbtide.exchange.sharing.pictures import check_portraits

    _expect(any(family.startswith("Inter") for family in QFontDatabase.families()), "the font Inter is loaded")
    icon = QImage(str(resource("icon.svg")))
    _expect(not icon.isNull(), "SVG can be read")
    for kind in (b"png", b"jpeg", b"webp"):
        buffer = QBuffer()
        QImageWriter(buffer, kind).write(icon)
        _expect(QImage.fromData(buffer.data()).size() == icon.size(), f"a {kind.decode()} portrait can be read")
        picture = bytes(buffer.data().data())
        check_portraits({sha256(picture).hexdigest(): picture})


def _qr_code() -> None:
    from ebbtide.views.common.qr_code import dark_runs

    _expect(dark_runs("Ebbtide")[0] == 21, "a short text takes the smallest code")


def _map_picture() -> None:
    from io import BytesIO

    from PIL import Image

    from ebbtide.views.map.picture import kept_picture, picture_aspect

    for kind in ("PNG", "JPEG", "WEBP"):
        Image.new("RGB", (8, 4)).save(file := BytesIO(), kind)
        _expect(picture_aspect(kept_picture(kind, file.getvalue())) == 2, f"a {kind} picture is read")


def _odds() -> None:
    from ebbtide.dice.distribution import distribution
    from ebbtide.dice.notation import parse_dice

    _expect(distribution(parse_dice("6d6"))[36] == Fraction(1, 6**6), "six sixes come once in 46,656")


def _chart() -> None:
    from ebbtide_gui.widgets.chart import Chart

    chart = Chart("Self-test")
    chart.draw(lambda chart: None)
    empty = chart.grab().toImage()
    chart.draw(lambda chart: chart.bars([1, 2, 3], [2, 3, 1]))
    _expect(chart.grab().toImage() != empty, "bars are drawn")
    chart.deleteLater()


def _draw(widget: QWidget) -> None:
    """Let timers and queued signals run, then paint all of it."""
    loop = QEventLoop()
    QTimer.singleShot(100, loop.quit)
    loop.exec()
    _expect(widget.isVisible() and not widget.grab().isNull(), "it can be drawn")


def _expect(holds: object, claim: str) -> None:
    if not holds:
        raise AssertionError(f"It should be true that {claim}.")
