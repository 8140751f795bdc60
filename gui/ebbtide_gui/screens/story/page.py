"""The open note: its title, what can be done with it, and its text, to write or to read."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QStackedWidget, QWidget

from ebbtide.model.contact import Contact
from ebbtide.model.note import PICTURE_ENDINGS, Attachment, Note
from ebbtide.model.state import Entity, State
from ebbtide.model.story.cuts import cuts_from
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.front_matter import is_shared, split
from ebbtide.model.story.links import Link
from ebbtide.moves.move import call
from ebbtide.session.story import Completion, Story
from ebbtide.views.player_copies import as_if_shared, text_if_shared
from ebbtide.views.story.blocks import Block, Span
from ebbtide.views.story.cards import as_the_gm_reads, prose_of, thread_of
from ebbtide_gui.dialogs import openers
from ebbtide_gui.panels.story.editor import NoteEditor
from ebbtide_gui.panels.story.links import hover_card
from ebbtide_gui.panels.story.pictures import add_picture
from ebbtide_gui.panels.story.pin import Pin
from ebbtide_gui.panels.story.reader import NoteReader
from ebbtide_gui.screens.story import filing
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets import files
from ebbtide_gui.widgets.binding import Binding
from ebbtide_gui.widgets.buttons import Button, Menu, end_editing
from ebbtide_gui.widgets.fields import TextField
from ebbtide_gui.widgets.layout import column, frame, row
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Elided, Label, restyle

WRITE, READ, AS_PLAYERS = "Write", "Read", "As players"
_MODES = {
    WRITE: ("pencil-outline", "Ctrl+E changes between writing and reading"),
    READ: ("book-open-variant", "Links, dice and encounters can be clicked"),
    AS_PLAYERS: ("eye-outline", "What they would get of it"),
}
_ALL_SECRET = "The players would get only the title."
_AS_PLAYERS_HINT = "A link to something unshared shows as … unless it has words of its own: [[The Witch|her aunt]]."
_TABLE = "| d4 | What happens |\n|---|---|\n| 1 | |\n| 2 | |\n| 3 | |\n| 4 | |"


class Page(QWidget):
    """It shows a note, a contact with its notes, or an attachment."""

    opened = Signal(object)

    def __init__(self, controller: Controller, story: Story) -> None:
        super().__init__()
        self.controller, self.story, self.key, self.mode = controller, story, 0, READ
        self.pin = Pin.of(controller)
        self.title = TextField("Title", role="title")
        self.editors = {kind: NoteEditor(self._completions, self._card) for kind in (Note, Contact)}
        self.bindings = [Binding(controller, partial(self._subject_of, kind), self) for kind in (object, Note, Contact)]
        self.bindings[0].bind(self.title, "name")
        self.bindings[1].bind(self.editors[Note], "text")
        self.bindings[2].bind(self.editors[Contact], "notes")
        self.reader, self.bodies = NoteReader(controller), QStackedWidget()
        for body in (self.reader, *self.editors.values()):
            self.bodies.addWidget(body)
        self.modes = {mode: self._button(mode, partial(self.set_mode, mode), *_MODES[mode]) for mode in _MODES}
        self.show_button = self._button("Show players", self._show_or_put_away, "monitor-share")
        self.pin_button = self._button("", self._pin, "pin-outline", "Pin to the Play screen")
        self.more = self._button("", self._open_menu, "dots-horizontal", "More")
        for button in (*self.modes.values(), self.pin_button):
            button.setCheckable(True)
        self.where, self.facts, self.tools = Elided(role="small"), Label(role="accent", wrap=True), self._tools()
        self.top = row((self.title, 1), self.show_button, self.pin_button, self.more, spacing=6)
        second = Wrap(*self.modes.values(), (self.where, 1, 90), spacing=6)
        self.setLayout(column(self.top, second, self.facts, self.tools, (self.bodies, 1)))
        self._read: tuple[str, int, State | None] = ("", 0, None)
        self.title.returnPressed.connect(self.focus_body)
        self.pin.changed.connect(self.refresh)
        for editor in self.editors.values():
            editor.link_followed.connect(self._follow)
            editor.picture_given.connect(self._add_picture)

    @property
    def subject(self) -> Entity | None:
        return self.controller.state.entity(self.key)

    @property
    def editor(self) -> NoteEditor:
        return self.editors[Contact if isinstance(self.subject, Contact) else Note]

    def open(self, key: int, mode: str = "") -> None:
        """An empty note opens for writing."""
        end_editing(self)
        moved, self.key = key != self.key, key
        subject = self.subject
        self.mode = mode or (WRITE if subject and not prose_of(subject).strip() else self.mode)
        self.refresh()
        if moved:
            text = self.editor.toPlainText()
            self.editor.go_to(len(text) - len(split(text)[1]))

    def set_mode(self, mode: str) -> None:
        self.open(self.key, mode)
        self.focus_body()

    def focus_body(self) -> None:
        (self.editor if self.editor.isVisible() else self.reader).setFocus()

    def refresh(self) -> None:
        for binding in self.bindings:
            binding.refresh()
        state, subject = self.controller.state, self.subject
        if subject is None:
            return
        is_note, is_text = isinstance(subject, Note), isinstance(subject, Note | Contact)
        mode = self.mode if is_note or (is_text and self.mode == WRITE) else READ
        for name, button in self.modes.items():
            button.setChecked(name == mode)
            button.setVisible(is_note or (is_text and name != AS_PLAYERS))
        self.tools.setVisible(mode == WRITE)
        self.bodies.setCurrentWidget(self.editor if mode == WRITE else self.reader)
        self.pin_button.setVisible(is_note)
        self.pin_button.setChecked(self.pin.note is subject)
        self.show_button.setVisible(is_note or (isinstance(subject, Attachment) and subject.is_picture))
        self.show_button.relabel("Put away" if state.shown is subject else "Show players")
        self.show_button.bar(
            "", "Share it without its secrets, and put it on the player screen" * (state.shown is not subject)
        )
        shared = isinstance(subject, Note) and is_shared(subject)
        seen = (
            "On the player screen" if state.shown is subject else "Shared with the players" if shared else "Yours alone"
        )
        self.where.setText(" · ".join(filter(None, (seen, getattr(subject, "folder", "")))))
        restyle(self.where, "accent" if shared or state.shown is subject else "dim")
        thread = thread_of(state, subject)
        self.facts.say(_AS_PLAYERS_HINT if mode == AS_PLAYERS else "\n".join(thread.facts) if thread else "")
        if mode != WRITE and (self._read[:2] != (mode, subject.id) or self._read[2] is not state):
            self._read = mode, subject.id, state
            self.reader.show_blocks(subject, self._blocks(subject, mode), plays=mode == READ)

    def fill_menu(self, menu: Menu, subject: Entity) -> None:
        controller = self.controller
        if isinstance(subject, Note):
            if is_shared(subject):
                menu.add("Stop sharing", partial(controller.play, call("unshare", key=subject.id)))
            else:
                menu.add(
                    "Share without showing", partial(controller.play, call("handout", key=subject.id, quietly=True))
                )
            menu.add("Copy as the players get it", partial(self._copy_for_players, subject))
            menu.add("Duplicate", partial(self._duplicate, subject.id))
        if isinstance(subject, Note | Attachment):
            menu.add("Print…", partial(openers.print_note, controller, self, subject.id))
            menu.add("Move to a folder…", partial(filing.ask_to_move, controller, self, subject))
        menu.add("Delete", partial(controller.play, call("discard", key=subject.id)), tip="Undo brings it back")

    def _blocks(self, subject: Entity, mode: str) -> tuple[Block, ...]:
        state = self.controller.state
        if isinstance(subject, Attachment):
            kept = Span("Ebbtide cannot show this file. It is kept, and goes along when the notes are exported.")
            picture = Block("picture", (Span(subject.name, link=subject.path),), label=subject.digest)
            return (picture if subject.is_picture else Block("paragraph", (kept,)),)
        if isinstance(subject, Note) and mode == AS_PLAYERS:
            return as_if_shared(state, subject).blocks or (Block("paragraph", (Span(_ALL_SECRET, ("comment",)),)),)
        return as_the_gm_reads(state, subject, prose_of(subject))

    def _button(self, text: str, action: Callable[[], object], icon: str, tip: str = "", role: str = "") -> Button:
        button = Button(text, action, role, tip=tip, icon=icon)
        button.setAccessibleName(text or tip)
        button.shrinks = bool(text)
        return button

    def _tools(self) -> QWidget:
        tools = (
            ("", "format-bold", "Bold  Ctrl+B", lambda: self.editor.wrap("**", "**")),
            ("", "format-italic", "Italic  Ctrl+I", lambda: self.editor.wrap("*", "*")),
            ("Link", "link-variant", "Ctrl and a click follows one", lambda: self.editor.wrap("[[", "]]")),
            ("Secret", "eye-off-outline", "Players never see it", lambda: self.editor.put_callout("secret")),
            ("Read aloud", "bullhorn-outline", "It is set large", lambda: self.editor.put_callout("read-aloud")),
            ("Table", "dice-multiple-outline", "A random table", lambda: self.editor.put_block(_TABLE)),
            ("Picture", "image-plus", "Or paste one, or drop one in", self._choose_picture),
        )
        buttons = (self._button(text, action, icon, tip, "quiet") for text, icon, tip, action in tools)
        return frame(row(*buttons, None, spacing=2))

    def _subject_of(self, kind: type) -> Entity | None:
        return self.subject if isinstance(self.subject, kind) else None

    def _completions(self, typed: str) -> list[Completion]:
        return self.story.completions(typed, self.subject)

    def _card(self, link: Link) -> str:
        state = self.controller.state
        return hover_card(state, Directory(state).follow(link, self.subject)[0], link.to)

    def _follow(self, link: Link) -> None:
        self.reader.follow(*Directory(self.controller.state).follow(link, self.subject), link.target)

    def _choose_picture(self) -> None:
        kinds = " ".join(f"*{ending}" for ending in PICTURE_ENDINGS)
        if path := files.ask_open(self, "Add a picture", f"Pictures ({kinds})"):
            self._add_picture(path)

    def _add_picture(self, given: Path | bytes) -> None:
        add_picture(self.controller, self.editor, given, getattr(self.subject, "folder", ""))

    def _show_or_put_away(self) -> None:
        showing = self.controller.state.shown is self.subject
        self.controller.play(call("put away") if showing else call("handout", key=self.key))

    def _copy_for_players(self, note: Note) -> None:
        QGuiApplication.clipboard().setText(text_if_shared(self.controller.state, note))
        cuts = cuts_from(self.controller.state, note)
        self.controller.tell(" ".join((f"{note.name} is copied.", *cuts)))

    def _pin(self) -> None:
        self.pin.put(0 if self.pin.note is self.subject else self.key)

    def _duplicate(self, key: int) -> None:
        if self.controller.play(call("copy", key=key)):
            self.opened.emit(self.controller.state.entity(self.controller.state.last_id))

    def _open_menu(self) -> None:
        if self.subject:
            self.fill_menu(menu := Menu(self), self.subject)
            menu.open_once(self.more)
