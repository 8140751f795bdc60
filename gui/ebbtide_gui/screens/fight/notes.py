"""The plan, a note that it leads to, or the encounter's own notes: to read, and to write on in the same place."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from ebbtide.model.encounter import Encounter
from ebbtide.model.note import Note
from ebbtide.model.state import Entity, State
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.links import Link
from ebbtide.session.story import Completion
from ebbtide.views.fight import hazards_in_words
from ebbtide.views.story.blocks import Block, Span
from ebbtide.views.story.cards import as_the_gm_reads, prose_of
from ebbtide_gui.panels.story.editor import NoteEditor
from ebbtide_gui.panels.story.links import hover_card
from ebbtide_gui.panels.story.notebook import Notebook
from ebbtide_gui.panels.story.pictures import add_picture
from ebbtide_gui.panels.story.pin import Pin
from ebbtide_gui.panels.story.reader import NoteReader
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.binding import Binding
from ebbtide_gui.widgets.buttons import Button, end_editing
from ebbtide_gui.widgets.layout import column, row
from ebbtide_gui.widgets.text import Elided, set_role, shortened
from ebbtide_gui.widgets.theme import px

_NOTHING = "Nothing is written here yet. Press Edit to write."
# The width of a line that is easy to read, with the reader's own margins.
_READING, _MARGIN = 640, 12
# In less width, the buttons show only their icons.
_WITH_WORDS = 400


class NotesPage(QFrame):
    """A link to another note opens it here, so that the table stays in sight."""

    def __init__(
        self, controller: Controller, open_note: Callable[[int], None], offer_plans: Callable[[QWidget], None]
    ) -> None:
        super().__init__()
        set_role(self, "card")
        self.controller, self.pin, self._open = controller, Pin.of(controller), open_note
        self.subject: Note | Encounter | None = None
        self.reader, self.bodies = NoteReader(controller), QStackedWidget()
        # A click on a link leaves the keys with the table.
        self.reader.view.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.bodies.addWidget(self.reader)
        self._editors: dict[type, tuple[NoteEditor, Binding]] = {}
        self.title = Elided(role="title")
        self.encounter_tab = Button(
            "Encounter", partial(open_note, 0), "small", tip="The encounter's notes", icon="sword-cross"
        )
        self.plan_tab = Button("", self._open_plan, "small", tip="The plan", icon="pin-outline")
        self.edit = Button("Edit", self._toggle, "small", tip="Write, or read  Ctrl+E", icon="pencil-outline")
        self.others = Button("", lambda: offer_plans(self.others), "quiet", tip="Another plan", icon="chevron-down")
        self.others.setAccessibleName("Another plan")
        for button in (self.encounter_tab, self.plan_tab, self.edit):
            button.shrinks = True
        top = row((self.title, 1), self.encounter_tab, self.plan_tab, self.edit, self.others, spacing=4)
        top.setContentsMargins(px(6), 0, 0, 0)
        self._box = column(top, (self.bodies, 1), spacing=4, margins=_MARGIN)
        self.setLayout(self._box)
        self._drawn_from = list[object]()
        self.reader.note_wanted.connect(self._follow)
        self.reader.unwritten.connect(self._begin)
        QShortcut(QKeySequence("Ctrl+E"), self).activated.connect(self._toggle)

    @property
    def is_writing(self) -> bool:
        return self.bodies.currentWidget() is not self.reader

    def refresh(self, key: int) -> None:
        """`key` is the open note's id, or 0 for the encounter's notes, or between fights the plan."""
        state, plan, before = self.controller.state, self.pin.plan, self.subject
        fight = state.fight
        encounter = state.encounters.get(fight.encounter.id, fight.encounter) if fight else None
        self.subject = subject = state.notes.get(key) or encounter or plan
        for _, binding in self._editors.values():
            binding.refresh()
        if subject is None:
            return
        if before and before.id != subject.id:
            self.bodies.setCurrentWidget(self.reader)
        self.title.setText(subject.name)
        self.encounter_tab.setVisible(encounter is not None and subject is not encounter)
        self.plan_tab.setVisible(plan is not None and subject is not plan)
        self.plan_tab.relabel(shortened(plan.name, 24) if plan else "")
        self.edit.setVisible(state.entity(subject.id) is not None)
        self.edit.relabel("Done" if self.is_writing else "Edit")
        # Most moves change none of these, and setting the text afresh would slow each one.
        drawn_from = [subject, state.notes, state.encounters, fight.encounter if fight else state.characters]
        if not self.is_writing and list(map(id, drawn_from)) != list(map(id, self._drawn_from)):
            self._drawn_from = list(drawn_from)
            self.reader.show_blocks(subject, _blocks_of(state, subject))

    def write(self, is_writing: bool) -> None:
        end_editing(self)
        subject = self.subject
        if subject is None or self.controller.state.entity(subject.id) is None:
            return
        had_keys = self.bodies.isAncestorOf(self.window().focusWidget() or self)
        body = self._editor_for(type(subject)) if is_writing else self.reader
        self.bodies.setCurrentWidget(body)
        self.refresh(subject.id)
        if isinstance(body, NoteEditor):
            body.setFocus()
            if not body.textCursor().position():
                body.go_to(len(body.toPlainText()) - len(prose_of(subject)))
        elif had_keys:
            self.controller.show("Play")

    def resizeEvent(self, event: QResizeEvent) -> None:
        for button in (self.encounter_tab, self.plan_tab, self.edit):
            button.fold(self.width() < px(_WITH_WORDS))
        side = max(_MARGIN, (self.width() - px(_READING)) // 2)
        self._box.setContentsMargins(side, _MARGIN, side, _MARGIN)

    def _editor_for(self, kind: type) -> NoteEditor:
        if kind not in self._editors:
            binding = Binding(self.controller, lambda: self.subject if isinstance(self.subject, kind) else None, self)
            editor = binding.bind(NoteEditor(self._completions, self._card), "text" if kind is Note else "notes")
            editor.link_followed.connect(self._follow_link)
            editor.picture_given.connect(self._add_picture)
            self._editors[kind] = editor, binding
            self.bodies.addWidget(editor)
        return self._editors[kind][0]

    def _toggle(self) -> None:
        self.write(not self.is_writing)

    def _completions(self, typed: str) -> list[Completion]:
        return Notebook.of(self.controller).story.completions(typed, self.subject)

    def _card(self, link: Link) -> str:
        state = self.controller.state
        return hover_card(state, Directory(state).follow(link, self.subject)[0], link.to)

    def _open_plan(self) -> None:
        self._open(plan.id if (plan := self.pin.plan) else 0)

    def _follow_link(self, link: Link) -> None:
        self.reader.follow(*Directory(self.controller.state).follow(link, self.subject), link.target)

    def _follow(self, note: Note, heading: str) -> None:
        self._open(note.id)
        self.reader.show_heading(heading)

    def _begin(self, title: str) -> None:
        self.controller.show("Story", title)

    def _add_picture(self, given: Path | bytes) -> None:
        if self.subject:
            editor = self._editor_for(type(self.subject))
            add_picture(self.controller, editor, given, getattr(self.subject, "folder", ""))


def _blocks_of(state: State, subject: Entity) -> tuple[Block, ...]:
    """An encounter's notes are the prepared one's as they stand, so that what is added in mid-fight shows."""
    blocks = as_the_gm_reads(state, subject, prose_of(subject))
    if isinstance(subject, Encounter) and state.fight:
        for name, words in hazards_in_words(state, state.fight.encounter):
            blocks += (Block("paragraph", (Span(f"{name}: ", ("bold",)), Span(words))),)
        for name, written in (("Rest", subject.rest), ("Way round", subject.way_round)):
            blocks += as_the_gm_reads(state, subject, f"**{name}:** {written}") if written else ()
    return blocks or (Block("paragraph", (Span(_NOTHING),)),)
