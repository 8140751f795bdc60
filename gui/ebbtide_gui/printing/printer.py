"""The system's print dialog, and sending pages to the printer that it chose."""

from pathlib import Path

from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QAbstractPrintDialog, QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from ebbtide import Campaign, Refusal
from ebbtide_gui.printing.pages import Printout, Progress
from ebbtide_gui.printing.pdf import save_pdf

# Not a file but a port: Windows asks for the name once printing has begun.
_WINDOWS_ASKS = "FILE:"


def ask_printer(parent: QWidget, title: str, size: QPageSize) -> QPrinter | None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setPageSize(size)
    dialog = QPrintDialog(printer, parent)
    # Who is printed is chosen beside the preview, and not by page numbers.
    dialog.setOption(QAbstractPrintDialog.PrintDialogOption.PrintPageRange, False)
    accepted = dialog.exec()
    dialog.setParent(None)
    return printer if accepted else None


def send(campaign: Campaign, printout: Printout, printer: QPrinter, progress: Progress | None = None) -> None:
    """The pages are set again if the dialog chose other paper."""
    size = printer.pageLayout().pageSize()
    if not size.isEquivalentTo(printout.size):
        printout = Printout(campaign, printout.order, size)
    if printer.outputFileName() not in ("", _WINDOWS_ASKS):
        # "Print to file" would write straight over whatever is there. It shows no progress, since macOS's Open in
        # Preview opens the file as soon as any event is handled.
        save_pdf(campaign, printout, Path(printer.outputFileName()))
        return
    printer.setPageOrientation(QPageLayout.Orientation.Portrait)
    printer.setFullPage(True)
    printout.print_on(printer, progress, 1 if printer.supportsMultipleCopies() else printer.copyCount(), printer.abort)
    if printer.printerState() == QPrinter.PrinterState.Error:
        raise Refusal("The printer reported an error. Check it and try again, or save a PDF.")
