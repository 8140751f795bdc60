import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPageSize, QPdfWriter
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QComboBox, QListWidget

from ebbtide import Campaign
from ebbtide.model.note import Note
from ebbtide.moves.move import call
from ebbtide_gui.printing import printer
from ebbtide_gui.printing.dialog import show_print_dialog
from ebbtide_gui.services.controller import Controller
from tests.gui.driving import choose, click, click_row, find, press, texts
from tests.paper import pdf_pages


@pytest.fixture
def show(qtbot, controller):
    def shown(*arguments, on=controller, **options):
        dialog = show_print_dialog(on, None, *arguments, **options)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        qtbot.addWidget(dialog)
        dialog.resize(1080, 718)
        with qtbot.waitActive(dialog):
            dialog.activateWindow()
        return dialog

    return shown


def wait_for(qtbot, dialog, words):
    qtbot.waitUntil(lambda: words in texts(dialog))


class PaperTray(QPdfWriter):
    """Stands in for a printer with A5 in it, asked for two copies that it cannot make by itself."""

    def __init__(self, path):
        super().__init__(str(path))
        self.setPageSize(QPageSize(QPageSize.PageSizeId.A5))

    def outputFileName(self):
        return ""

    def setFullPage(self, full):
        layout = self.pageLayout()
        layout.setMode(layout.Mode.FullPageMode)
        self.setPageLayout(layout)

    def supportsMultipleCopies(self):
        return False

    def copyCount(self):
        return 2

    def abort(self):
        pass

    def printerState(self):
        return QPrinter.PrinterState.Idle


def test_choosing_who_and_how_then_saving(qtbot, show, controller, choose_file, tmp_path):
    dialog = show()
    wait_for(qtbot, dialog, "5 pages")
    click(dialog, "None")
    assert "at least one character" in dialog.preview.advice
    assert not find(dialog, "Save PDF…").isEnabled()
    click_row(find(dialog, "Characters", QListWidget), 1)
    press("Space")
    wait_for(qtbot, dialog, "1 page")
    choose(dialog, "Values", "Blank boxes")
    choose(dialog, "Paper", "Letter")
    choose_file(tmp_path / "bo.pdf")
    click(dialog, "Save PDF…")
    [page] = pdf_pages(tmp_path / "bo.pdf")
    assert page.startswith("Bo")
    assert "HP max 26" in page
    assert controller.notices == ["Saved bo.pdf."]
    assert "Saved bo.pdf." in texts(dialog)
    assert dialog.isVisible()
    assert find(show(), "Paper").currentText() == "Letter"


def test_the_preview_draws_the_page_and_follows_the_choices(qtbot, show):
    dialog = show(characters=[1])
    wait_for(qtbot, dialog, "1 page")
    before = dialog.preview.grab().toImage()
    assert before.pixelColor(before.width() // 2, 25).name() == "#ffffff"
    # Letter, the usual paper in some countries, is short enough to fit without scrolling.
    choose(dialog, "Paper", "A4")
    choose(dialog, "What", "Table reference")
    qtbot.waitUntil(lambda: bool(dialog.preview.pages))
    assert dialog.preview.grab().toImage() != before
    assert dialog.preview.verticalScrollBar().maximum() > 0
    click(dialog, "Show whole pages")
    assert dialog.preview.verticalScrollBar().maximum() == 0


def test_it_opens_on_the_encounter_asked_for(qtbot, show, controller, choose_file, tmp_path):
    for line in ('encounter Ambush add 6 "Reef Crab"', 'encounter Hunt add 1 "Brine Stalker"'):
        controller.run_line(line)
    dialog = show("encounter", encounter=max(controller.state.encounters))
    choose_file(tmp_path / "hunt.pdf")
    click(dialog, "Save PDF…")
    assert [page.split()[0] for page in pdf_pages(tmp_path / "hunt.pdf")] == ["Hunt"]


@pytest.fixture
def story(controller):
    for folder, name, text in (
        ("People", "Pell", "Lights lamps. %%Is a spy.%%"),
        ("Handouts", "Letter", "Come at dusk. %%It is forged.%%"),
        ("Handouts", "Ticket", "One way."),
        ("Game sessions", "Plan", "Meet [[Pell]]."),
    ):
        controller.campaign.play(call("save", entity=Note(0, name, folder, text)))


def test_an_evening_starts_from_the_last_plan_and_parts_can_be_unticked(show, story, choose_file, tmp_path):
    dialog = show()
    choose(dialog, "What", "The whole evening")
    assert find(dialog, "Plan", QComboBox).currentText() == "Plan"
    parts = find(dialog, "Parts", QListWidget)
    click_row(parts, [parts.item(row).text() for row in range(parts.count())].index("    Pell"))
    press("Space")
    click_row(parts, [parts.item(row).text() for row in range(parts.count())].index("At your elbow"))
    press("Space")
    choose(dialog, "Summary size", "A half page each")
    choose_file(tmp_path / "evening.pdf")
    click(dialog, "Save PDF…")
    pages = pdf_pages(tmp_path / "evening.pdf")
    assert pages[1].startswith("Plan Meet Pell.")
    assert [page.count("Temp HP") for page in pages] == [0, 0, 2, 2, 1]


def test_a_booklet_is_previewed_as_it_goes_on_paper(qtbot, show, story, choose_file, tmp_path):
    dialog = show()
    choose(dialog, "What", "The whole evening")
    choose(dialog, "Sides", "Folded booklet")
    choose_file(tmp_path / "booklet.pdf")
    click(dialog, "Save PDF…")
    assert len(dialog.preview.pages) == len(pdf_pages(tmp_path / "booklet.pdf"))
    assert dialog.preview.pages[0].is_turned


def test_a_private_note_starts_with_its_secrets_and_a_folder_of_handouts_without(show, story, choose_file, tmp_path):
    dialog = show()
    choose(dialog, "What", "Notes and handouts")

    def saved(chosen):
        choose(dialog, "Note or folder", chosen)
        choose_file(tmp_path / "out.pdf")
        click(dialog, "Save PDF…")
        return pdf_pages(tmp_path / "out.pdf")

    assert saved("All of Handouts") == ["Letter Come at dusk.", "Ticket One way."]
    assert "Is a spy." in saved("    Pell")[0]


def test_an_empty_campaign_is_told_what_it_can_print(qtbot, show, tmp_path, request):
    empty = Campaign.create(tmp_path / "Empty.ebbtide")
    request.addfinalizer(empty.close)
    dialog = show(on=Controller(empty))
    assert "blank character sheet" in dialog.preview.advice
    choose(dialog, "What", "Encounter sheet")
    assert "no prepared encounter" in dialog.preview.advice
    choose(dialog, "What", "Blank character sheet")
    wait_for(qtbot, dialog, "1 page")
    assert find(dialog, "Print…").isEnabled()


def test_a_bad_path_is_explained_in_place(show, choose_file, tmp_path):
    dialog = show()
    choose_file(tmp_path / "gone" / "a.pdf")
    click(dialog, "Save PDF…")
    assert "could not be written" in texts(dialog)
    assert find(dialog, "Save PDF…").isEnabled()


def test_cancel_stops_the_saving_and_keeps_the_dialog(show, controller, choose_file, tmp_path):
    dialog, out = show(), tmp_path / "old.pdf"
    out.write_text("last week")
    choose_file(out)
    find(dialog, "Save PDF…").pressed.connect(lambda: QTimer.singleShot(0, lambda: click(dialog, "Cancel")))
    find(dialog, "Save PDF…").click()
    assert out.read_text() == "last week"
    assert controller.notices == []
    click(dialog, "Close")
    assert not dialog.isVisible()


def test_a_missing_font_is_shown_before_printing(qtbot, show, controller):
    controller.campaign.do('Ana condition "\U0010fffd"')
    wait_for(qtbot, show(characters=[1]), "U+10FFFD")


@pytest.mark.parametrize("port", ["", "FILE:"])
def test_the_printer_gets_the_pages_on_its_own_paper(show, controller, monkeypatch, tmp_path, port):
    monkeypatch.setattr(PaperTray, "outputFileName", lambda tray: port)
    monkeypatch.setattr(printer, "ask_printer", lambda *arguments: PaperTray(tmp_path / "tray.pdf"))
    click(show(characters=[3]), "Print…")
    pages = pdf_pages(tmp_path / "tray.pdf")
    assert sum(page.startswith("Cy Reef Strider") for page in pages) == 2
    assert len(pages) == 4
    assert controller.notices == ["Sent to print."]


def test_a_file_chosen_in_the_system_dialog_is_whole_before_any_event_is_handled(show, monkeypatch, tmp_path, qtbot):
    """macOS's Open in Preview opens it from the next pass of the event loop."""
    out, seen = tmp_path / "Preview.pdf", []

    def chosen(*arguments):
        QTimer.singleShot(0, lambda: seen.append(out.exists()))
        return PaperTray(tmp_path / "unused.pdf")

    monkeypatch.setattr(PaperTray, "outputFileName", lambda tray: str(out))
    monkeypatch.setattr(printer, "ask_printer", chosen)
    click(show(), "Print…")
    qtbot.waitUntil(lambda: bool(seen))
    assert seen == [True]
