"""The print dialog: choices at the side, a live preview, and the ways out to a printer or a PDF."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QElapsedTimer, QSize, Qt, QTimer
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from ebbtide import Refusal
from ebbtide.model.names import counted
from ebbtide_gui.printing.choices import Choices
from ebbtide_gui.printing.order import PAPERS, Order
from ebbtide_gui.printing.pages import Cancelled, Printout, usual_paper
from ebbtide_gui.printing.pdf import save_pdf
from ebbtide_gui.printing.preview import Preview
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.preferences import Preferences
from ebbtide_gui.widgets import files
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import CheckField
from ebbtide_gui.widgets.layout import column, row
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px

# How long the preview works before it lets the window answer, in milliseconds.
_BURST = 30


def show_print_dialog(
    controller: Controller,
    parent: QWidget | None,
    what: str = "summaries",
    characters: Sequence[int] = (),
    encounter: int | None = None,
) -> "PrintDialog":
    return show_order(controller, parent, Order(what, tuple(characters) or None, encounter))


def show_order(controller: Controller, parent: QWidget | None, order: Order) -> "PrintDialog":
    paper = Preferences().text("paper")
    dialog = PrintDialog(controller, parent, replace(order, paper=paper if paper in PAPERS else usual_paper()))
    dialog.open()
    return dialog


class PrintDialog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget | None, order: Order) -> None:
        super().__init__(parent, "Print")
        self._controller = controller
        self._printout: Printout | None = None
        self._busy = self._cancelled = False
        # Counts what has taken the pages away from the preview: other choices, a job, or closing.
        self._interruptions = 0
        self.choices = Choices(controller.state, order)
        self.preview = Preview()
        self._warning, self._count = Label(role="warning", wrap=True), Label(role="dim")
        whole = CheckField("Show whole pages")
        self._bar = QProgressBar()
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedWidth(px(160))
        self._back = Button("Back from paper…", self._take_back, "small", tip="Type in what the pencils changed")
        self._close = Button("Close", self.reject)
        self._ways_out = Button("Save PDF…", self._save), Button("Print…", self._print, "primary")
        self._ways_out[1].setDefault(True)
        self.body.addLayout(row(self.choices, (column((self.preview, 1), self._warning), 1), spacing=18))
        for index, widget in enumerate((whole, self._count, self._bar)):
            self.footer.insertWidget(index, widget)
        self.footer.insertSpacing(1, px(12))
        for button in (self._close, *self._ways_out):
            self.footer.addWidget(button)
        self.head.addWidget(self._back)
        self._setter = QTimer(self)
        self._setter.timeout.connect(self._set_between_events)
        whole.committed.connect(self.preview.show_whole_pages)
        self.choices.changed.connect(self._start_over)
        controller.changed.connect(self._start_over)
        room = parent.window().size() if parent else self.screen().availableSize()
        self.resize(QSize(px(1080), px(900)).boundedTo(room - QSize(60, 50)))
        self.choices.setFocus()
        self._start_over()

    def reject(self) -> None:
        """While pages are going out, Cancel and Escape stop that and leave the dialog open."""
        self._cancelled = True
        if not self._busy:
            super().reject()

    def done(self, result: int) -> None:
        """The pages are let go now, since the dialog itself waits for the garbage collector."""
        self._interruptions += 1
        self._setter.stop()
        self._printout = None
        self.preview.show_pages(())
        super().done(result)

    def _take_back(self) -> None:
        controller = self._controller
        self.reject()
        controller.paper_returned.emit()

    def _start_over(self) -> None:
        self._interruptions += 1
        reason = ""
        try:
            self._printout = Printout(self._controller.campaign, self.choices.order())
        except Refusal as refusal:
            self._printout, reason = None, str(refusal)
            self.preview.show_pages((), reason)
        for button in self._ways_out:
            button.bar(reason)
        for label in (self.problem, self._warning, self._count):
            label.say("")
        self._set_more()

    def _set_between_events(self) -> None:
        """The dialog may be closed while a forecast lets it answer, and must not be deleted under that."""
        deleted_on_close = self.testAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self._set_more(patient=True)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, deleted_on_close)
        if deleted_on_close and self.isHidden():
            self.deleteLater()

    def _set_more(self, patient: bool = False) -> None:
        """The first pages show at once, and the rest follow between events. Only then is a long forecast waited for."""
        printout, clock = self._printout, QElapsedTimer()
        self._setter.stop()
        self._bar.hide()
        if printout is None:
            return
        clock.start()
        began = self._interruptions

        def answer_meanwhile(_: float) -> None:
            if not clock.hasExpired(_BURST):
                return
            if patient:
                self._show_progress(printout.done, printout.total)
                QApplication.processEvents()
            if self._interruptions != began or not patient:
                raise Cancelled

        try:
            while printout.done < printout.total and not clock.hasExpired(_BURST):
                if not self.attempt(lambda: printout.set_next(answer_meanwhile)):
                    self._bar.hide()
                    return
        except Cancelled:
            if self._interruptions != began:
                return
        self._bar.hide()
        self.preview.show_pages(printout.sides())
        self._count.say(counted(len(self.preview.pages), "page"))
        if printout.done < printout.total:
            self._show_progress(printout.done, printout.total)
            self._setter.start()
        else:
            self._warning.say(printout.warning())

    def _save(self) -> None:
        printout = self._printout
        if printout and (path := files.ask_save(self, "Save PDF", f"{self._title()}.pdf", "PDF (*.pdf)")):
            self._put_out(
                lambda: save_pdf(self._controller.campaign, printout, path, self._progress), f"Saved {path.name}."
            )

    def _print(self) -> None:
        from ebbtide_gui.printing import printer

        printout = self._printout
        if printout and (chosen := printer.ask_printer(self, self._title(), printout.size)):
            self._put_out(
                lambda: printer.send(self._controller.campaign, printout, chosen, self._progress), "Sent to print."
            )

    def _title(self) -> str:
        state, order = self._controller.state, self.choices.order()
        if order.what == "summaries" and order.characters and len(order.characters) == 1:
            return state.characters[order.characters[0]].name
        if order.what == "encounter" and order.encounter:
            return state.encounters[order.encounter].name
        if note := state.entity(order.note):
            return note.name
        return f"{state.party.name} - {order.folder.rpartition('/')[2] or order.kind}"

    def _put_out(self, action: Callable[[], object], done: str) -> None:
        self._interruptions += 1
        self._setter.stop()
        self._set_busy(True)
        try:
            worked = self.attempt(action)
        except Cancelled:
            worked = False
        finally:
            self._set_busy(False)
        if worked and self._printout:
            Preferences().keep("paper", self._printout.order.paper)
            self._controller.tell(f"{done} {self._printout.warning()}".strip())
            self._controller.printed.emit()
            self._set_more()
            self._count.say(shortened(done, 40))
            self._close.setFocus()
        else:
            problem = self.problem.text()
            self._set_more()
            self.problem.say(problem)

    def _set_busy(self, busy: bool) -> None:
        self._busy, self._cancelled = busy, False
        self._close.relabel("Cancel" if busy else "Close")
        for widget in (self.choices, self._back, *self._ways_out):
            widget.setEnabled(not busy)

    def _show_progress(self, done: int, total: int) -> None:
        self._bar.setRange(0, total)
        self._bar.setValue(done)
        self._bar.show()

    def _progress(self, done: int, total: int) -> None:
        self._show_progress(done, total)
        QApplication.processEvents()
        if self._cancelled:
            raise Cancelled
