from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QDialog

from tests.gui.driving import click, open_dialog, pick, texts, type_text
from tests.gui.fighting import do, notice
from tests.gui.reading_notes import text_of
from tests.paper import pdf_pages
from tests.storytelling import PICTURE, files_in, make_folder


def dialog_called(qtbot, window, title):
    qtbot.waitUntil(lambda: title in [one.windowTitle() for one in window.findChildren(QDialog) if one.isVisible()])
    return open_dialog(window)


def test_a_folder_comes_in_as_one_undo_and_a_damaged_one_not_at_all(qtbot, window, choose_file, tmp_path):
    before = window.controller.state.notes
    vault = make_folder(tmp_path / "Vault", {"Inns/Wet Dog.md": "![[sign.png]]", "sign.png": PICTURE})
    choose_file(vault)
    pick(window.menuBar(), "File", "Import", "A folder of notes…")
    dialog = dialog_called(qtbot, window, "The notes are imported")
    assert "Inns/Wet Dog" in texts(dialog)
    click(dialog, "OK")
    window.controller.undo()
    assert (window.controller.state.notes, window.controller.state.attachments) == (before, {})
    choose_file(make_folder(vault, {"Bad.md": bytes(range(256)) * 4}))
    pick(window.menuBar(), "File", "Import", "A folder of notes…")
    assert "Bad.md" in texts(dialog_called(qtbot, window, "Nothing was imported"))
    assert window.controller.state.notes == before


def test_an_export_asks_before_it_replaces_a_file_that_it_did_not_make(qtbot, window, choose_file, tmp_path):
    do(window, "handout The ringer's note quietly")
    choose_file(out := make_folder(tmp_path / "Out", {"The ringer's note.md": "Mine"}))
    pick(window.menuBar(), "File", "Export for players", "The shared notes to a folder…")
    dialog = dialog_called(qtbot, window, "Replace these files?")
    assert files_in(out) == {"The ringer's note.md": b"Mine"}
    click(dialog, "Replace them")
    qtbot.waitUntil(lambda: "holds 1 file" in notice(window))
    assert files_in(out)["The ringer's note.md"].endswith(b"> Take what you can up the hill.\n")


def test_the_gms_notes_are_refused_in_the_players_folder(qtbot, window, choose_file, tmp_path):
    do(window, "handout The ringer's note quietly")
    (out := tmp_path / "Out").mkdir()
    choose_file(out)
    pick(window.menuBar(), "File", "Export for players", "The shared notes to a folder…")
    qtbot.waitUntil(lambda: "Out holds" in notice(window))
    before = files_in(out)
    choose_file(out)
    pick(window.menuBar(), "File", "Export", "The notes to a folder…")
    assert "Out is the players' folder" in texts(dialog_called(qtbot, window, "The notes were not exported"))
    assert files_in(out) == before


def test_an_import_merges_the_folders_changes_with_those_made_here(qtbot, window, choose_file, tmp_path):
    (out := tmp_path / "Out").mkdir()
    choose_file(out)
    pick(window.menuBar(), "File", "Export", "The notes to a folder…")
    qtbot.waitUntil(lambda: "Out holds" in notice(window))
    do(window, "handout The ringer's note quietly")
    note = next(one for one in window.controller.state.notes.values() if one.name == "The ringer's note")
    with (out / f"{note.path}.md").open("ab") as file:
        file.write(b"\nA postscript.\n")
    choose_file(out)
    pick(window.menuBar(), "File", "Import", "A folder of notes…")
    assert "merged" in texts(dialog_called(qtbot, window, "The notes are imported"))
    assert window.controller.state.notes[note.id].text == note.text + "\nA postscript.\n"


def test_the_recap_opens_as_a_draft_to_write_and_copy(window):
    do(window, "start First Landing", "note Wick is alive", "end")
    click(window.go("Log"), "Recap…")
    type_text("What a night.\n")
    click(window.view.workspaces["Story"].page, "More")
    pick(QApplication.activePopupWidget(), "Copy as the players get it")
    copied = QGuiApplication.clipboard().text()
    assert copied.startswith("What a night.\n## Scene") and "The party fought 4 × Stair Sentry" in copied
    assert "Wick" not in copied and "Wick is alive" in text_of(window, "Recaps/Game session 4 recap")


def test_the_recap_is_read_copied_saved_and_printed(window, choose_file, tmp_path):
    do(window, "start First Landing", "note Wick is alive", "end")
    pick(window.menuBar(), "File", "Export for players", "A recap…")
    dialog = open_dialog(window)
    told = "The party fought 4 × Stair Sentry"
    assert told in dialog.view.toPlainText()
    click(dialog, "Copy")
    choose_file(path := tmp_path / "recap.md")
    click(dialog, "Save…")
    assert path.read_text(encoding="utf-8") == QGuiApplication.clipboard().text()
    assert "Wick" not in QGuiApplication.clipboard().text()
    click(dialog, "For players")
    click(dialog, "Print…")
    choose_file(path := tmp_path / "recap.pdf")
    click(open_dialog(dialog), "Save PDF…")
    assert all(words in pdf_pages(path)[0] for words in (told, "Wick is alive", "Kelp Strangler"))


def test_spreadsheets_for_players_leave_out_secrets_and_the_unmet(window, choose_file, tmp_path):
    do(window, "start First Landing level medium rolled 20 19 18 17 16 2 1", "end")
    choose_file(path := tmp_path / "out.csv")
    pick(window.menuBar(), "File", "Export for players", "The enemies that they have met…")
    assert path.read_text(encoding="utf-8-sig").splitlines() == ["Name,Vulnerabilities", "Stair Sentry,"]
    choose_file(path)
    pick(window.menuBar(), "File", "Export for players", "Characters, without secrets…")
    sheets = path.read_text(encoding="utf-8-sig")
    assert ("harbour master" in sheets, "her aunt" in sheets) == (True, False)
