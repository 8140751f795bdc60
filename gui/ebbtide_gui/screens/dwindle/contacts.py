"""The book of contacts."""

from ebbtide.model.contact import ATTITUDES, Contact
from ebbtide.model.names import caseless, fold, unused_name
from ebbtide.model.note import Note
from ebbtide.model.story.people import contacts_of, known_people, note_on
from ebbtide.moves.move import call
from ebbtide.views.story.cards import as_the_gm_reads, prose_of
from ebbtide_gui.panels.story.reader import NoteReader
from ebbtide_gui.screens.dwindle.parts import MoveButton, Tab
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.binding import Binding
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.entity_list import EntityList
from ebbtide_gui.widgets.fields import ChoiceField, NotesField, TextField, titled
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import card, column, empty_screen, labelled, row
from ebbtide_gui.widgets.name_box import takes_a_name
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px


class ContactsTab(Tab):
    """The whole party's book. It outlives the characters, so it may be shown with nobody chosen."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._known = set(controller.state.contacts)
        self._records: dict[str, list[Contact]] = {}
        self._open_record = 0
        self.whose = ChoiceField("Whose dealings")
        self.whose.activated.connect(self._turn_to_record)
        self._whose_box = labelled("Several know them. Show the dealings of", self.whose)
        self.list = EntityList("Contacts", self._about)
        self.list.picked.connect(self._show_chosen)
        self.binding = Binding(controller, self.chosen, self)
        bind = self.binding.bind
        self.name = bind(TextField("Contact's name", role="title"), "name")
        takes_a_name(self.name)
        self.known_by = bind(ChoiceField("Known by"), "known_by")
        attitude = bind(ChoiceField("Attitude", titled(ATTITUDES)), "attitude")
        self.notes = bind(NotesField("Notes", "What they want, and what they have done"), "notes")
        self.notes.setMaximumHeight(px(2_000))
        self.story = NoteReader(controller, 13)
        self.story.note_wanted.connect(self._open_in_story)
        self.open_note = Button("Open in the story", self._open_their_note, "small", icon="book-open-variant")
        self.make = MoveButton(controller, role="suggested", name="Make a contact", icon="account-voice")
        self.page = card(
            "",
            row((self.name, 1), Button("Delete", self._delete, "small", tip="Undo brings them back", icon="delete")),
            self._whose_box,
            labelled("Can get them into", bind(TextField("Place", "The customs house"), "place")),
            Wrap((labelled("Attitude", attitude), 1, 120), (labelled("Known by", self.known_by), 1, 120)),
            row(Label("Notes", "small"), None, self.open_note),
            (self.story, 2),
            (self.notes, 1),
        )
        self.empty = empty_screen(
            "No contacts yet", "When a character uses Contacts, the NPC they know is kept here with place and attitude."
        )
        self.no_match = empty_screen("Nobody matches", "Search by name, place, attitude, character or notes.")
        add = Button("Add by hand", self._add, tip="Write someone in without a Contacts check", icon="plus")
        pages = Wrap((self.list, 2, 190), (self.page, 3, 300), (self.no_match, 3, 300), (self.empty, 3, 300))
        self.setLayout(column(Flow(self.make, add), (pages, 1)))

    def chosen(self) -> Contact | None:
        """Return the open record of the person who is picked. They have one for each character who knows them."""
        records = self._records_picked()
        return next((one for one in records if one.id == self._open_record), records[0] if records else None)

    def _records_picked(self) -> list[Contact]:
        state = self.controller.state
        return contacts_of(state, person.name) if (person := state.contacts.get(self.list.current)) else []

    def _turn_to_record(self, index: int) -> None:
        self._open_record = self._records_picked()[index].id
        self._show_chosen()

    def _friend_of(self, contact: Contact) -> str:
        friend = self.controller.state.characters.get(contact.known_by)
        return friend.name if friend else ""

    def refresh(self) -> None:
        state = self.controller.state
        arrived, self._known = set(state.contacts) - self._known, set(state.contacts)
        self.known_by.offer([(0, "Nobody"), *((one.id, one.name) for one in state.roster)])
        self._records = {}
        for _, contact in sorted(state.contacts.items()):
            self._records.setdefault(caseless(contact.name), []).append(contact)
        self.list.show_things(sorted((one[0] for one in self._records.values()), key=lambda one: fold(one.name)))
        if len(arrived) == 1:
            self._open_record = arrived.pop()
            self.list.pick(self._records[caseless(state.contacts[self._open_record].name)][0].id)
        self.make.setVisible(self.who in state.characters)
        if self.who in state.characters:
            text = f"{shortened(self.character.name, 16)} knows someone…"
            self.make.offer(call("contact", who=self.who), text, "Name them; then Contacts is checked")
        self._show_chosen()

    def _show_chosen(self) -> None:
        self.list.setVisible(bool(self._known))
        self.page.setVisible(self.chosen() is not None)
        self.no_match.setVisible(bool(self._known) and self.chosen() is None)
        self.empty.setVisible(not self._known)
        self.binding.refresh()
        state, contact = self.controller.state, self.chosen()
        records = self._records_picked()
        self._whose_box.setVisible(len(records) > 1)
        self.whose.offer([(one.id, self._friend_of(one) or "Nobody") for one in records])
        self.whose.setCurrentIndex(records.index(contact) if contact else -1)
        note = note_on(state, contact.name) if contact else None
        self.story.setVisible(note is not None)
        self.open_note.setVisible(note is not None)
        self.notes.setVisible(note is None or bool(contact and contact.notes) or self.notes.hasFocus())
        if note:
            self.story.show_blocks(note, as_the_gm_reads(state, note, prose_of(note)))

    def _open_their_note(self) -> None:
        self.controller.show("Story", self.chosen())

    def _open_in_story(self, note: Note) -> None:
        self.controller.show("Story", note)

    def _about(self, contact: Contact) -> str:
        parts = (
            (one.attitude.title(), one.place, self._friend_of(one), " ".join(one.notes[:2_000].split()))
            for one in self._records.get(caseless(contact.name), [contact])
        )
        return " · ".join(
            ", ".join(dict.fromkeys(filter(None, alike))) for alike in zip(*parts, strict=True) if any(alike)
        )

    def _add(self) -> None:
        name = unused_name("New contact", known_people(self.controller.state))
        if self.controller.play(call("save", entity=Contact(0, name))):
            self.name.setFocus()
            self.name.selectAll()

    def _delete(self) -> None:
        if (contact := self.chosen()) and self.controller.play(call("discard", key=contact.id)):
            self.controller.tell(f"{contact.name} is deleted. Undo brings them back.")
