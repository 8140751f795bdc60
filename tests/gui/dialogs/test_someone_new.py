from ebbtide.moves.move import call
from tests.gui.driving import click, find, open_dialog, pick, press, type_text
from tests.gui.reading_notes import reads, titles


def traits(dialog):
    return [find(dialog, trait).text() for trait in ("Name", "Look", "Want")]


def test_a_contact_is_made_up_in_the_prompt_and_listed_once(window):
    controller = window.controller
    controller.play(call("contact", who=controller.state.present[0].id))
    press("Ctrl+G")
    dialog = open_dialog(window)
    name, look, want = traits(dialog)
    press("F3")
    assert traits(dialog)[:2] == [name, look] and traits(dialog)[2] != want
    press("Return")
    window.activateWindow()
    type_text("\nthe docks\n4\n")
    (contact,) = controller.state.contacts.values()
    assert (contact.name, contact.place) == (name, "the docks")
    assert look in reads(window.go("Dwindle", contact).contacts.story)
    assert titles(window.go("Story", contact).tree) == ["People", name]


def test_the_tables_open_as_a_note_to_edit(window):
    press("Ctrl+G")
    click(open_dialog(window), "Edit the tables")
    assert window.view.workspaces[window.view.current].page.subject.name == "Tables for someone new"


def test_the_key_adds_a_name_to_those_of_a_new_party(window):
    before = len(window.controller.state.roster), window.controller.state.notes
    pick(window.menuBar(), "Campaign", "Add the party…")
    open_dialog(window)
    type_text("Flo")
    press("Ctrl+G", "Return")
    assert (len(window.controller.state.roster) - 2, window.controller.state.notes) == before


def test_typing_on_keeps_the_name_that_was_made_up(window):
    window.controller.play(call("contact", who=window.controller.state.present[0].id))
    press("Ctrl+G")
    name = traits(open_dialog(window))[0]
    press("Return")
    window.activateWindow()
    type_text(" Jr")
    assert window.focusWidget().text() == f"{name} Jr"
