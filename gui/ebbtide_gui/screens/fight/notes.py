"""Beside the fight: the encounter's own notes, and the note that is pinned."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from ebbtide.model.note import Note
from ebbtide.model.state import Entity, State
from ebbtide.model.story.front_matter import split
from ebbtide.views.fight import hazards_in_words
from ebbtide.views.story.blocks import Block, Span
from ebbtide.views.story.cards import as_the_gm_reads
from ebbtide_gui.panels.story.pin import Pin
from ebbtide_gui.panels.story.reader import NoteReader
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import column, row
from ebbtide_gui.widgets.text import set_role, shortened

_NOTHING = "This fight has no notes. Write some for an encounter in Prep, or pin a note in Story."


class FightNotes(QFrame):
    """A link to another note opens it here, so that the fight stays in sight."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        set_role(self, "card")
        self.controller, self.pin = controller, Pin.of(controller)
        self.reader = NoteReader(controller, size=13)
        # A click on a link leaves the keys with the fight.
        self.reader.view.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.encounter_tab = Button("Encounter", partial(self.show_note, 0), "small")
        self.pinned_tab = Button("", self._show_pinned, "small")
        self.edit = Button("", self._edit, "quiet", tip="Open it in Story", icon="pencil-outline")
        self.shut = Button("", self.hide, "quiet", tip="Close the notes", icon="close")
        self.edit.setAccessibleName("Open it in Story")
        self.shut.setAccessibleName("Close the notes")
        for tab in (self.encounter_tab, self.pinned_tab):
            tab.setCheckable(True)
            tab.shrinks = True
        top = row(self.encounter_tab, self.pinned_tab, None, self.edit, self.shut, spacing=4)
        self.setLayout(column(top, (self.reader, 1), spacing=4, margins=8))
        self._key, self._drawn_from = 0, list[object]()
        self.reader.note_wanted.connect(self._follow)
        self.reader.unwritten.connect(self._begin)

    def show_note(self, key: int) -> None:
        """0 is the encounter's."""
        self._key = key
        self.show()
        self.refresh()

    def refresh(self) -> None:
        state, pinned = self.controller.state, self.pin.note
        note = state.notes.get(self._key) or (None if state.fight else pinned)
        subject: Entity | None = note or (state.fight.encounter if state.fight else None)
        if subject is None or self.isHidden():
            self.hide()
            return
        self.encounter_tab.setVisible(state.fight is not None)
        self.encounter_tab.setChecked(note is None)
        self.pinned_tab.setVisible(pinned is not None)
        self.pinned_tab.relabel(shortened(pinned.name, 24) if pinned else "")
        self.pinned_tab.setChecked(note is pinned)
        self.edit.setVisible(note is not None)
        # Most moves change none of these, and setting the text afresh would slow each one.
        drawn_from = [
            subject,
            state.notes,
            state.encounters,
            state.fight.encounter if state.fight else state.characters,
        ]
        if list(map(id, drawn_from)) != list(map(id, self._drawn_from)):
            self._drawn_from = list(drawn_from)
            self.reader.show_blocks(
                subject, _of_note(state, note, note is not pinned) if note else _of_encounter(state)
            )

    def _show_pinned(self) -> None:
        self.show_note(self.pin.note.id if self.pin.note else 0)

    def _follow(self, note: Note, heading: str) -> None:
        self.show_note(note.id)
        self.reader.show_heading(heading)

    def _begin(self, title: str) -> None:
        self.controller.show("Story", title)

    def _edit(self) -> None:
        self.controller.show("Story", self.reader.origin)


def _of_note(state: State, note: Note, titled: bool) -> tuple[Block, ...]:
    title = [Block("heading", (Span(note.name),), level=3)] * titled
    return (*title, *as_the_gm_reads(state, note, split(note.text)[1]))


def _of_encounter(state: State) -> tuple[Block, ...]:
    """The notes are the prepared encounter's as they stand, so that what is added in mid-fight shows."""
    assert state.fight
    encounter = state.fight.encounter
    written = state.encounters.get(encounter.id, encounter)
    facts = [*hazards_in_words(state, encounter), ("Rest", written.rest), ("Way round", written.way_round)]
    lines = [Block("paragraph", (Span(f"{name}: ", ("bold",)), Span(words))) for name, words in facts if words]
    return (*as_the_gm_reads(state, written, written.notes), *lines) or (Block("paragraph", (Span(_NOTHING),)),)
