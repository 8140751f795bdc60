"""The centre's view of the plan, or of a fight's notes. What reads and writes them is loaded when first wanted."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ebbtide.model.note import Note
from ebbtide.model.state import State
from ebbtide.moves.move import call
from ebbtide_gui.panels.story.pin import Pin
from ebbtide_gui.screens.fight.arrangement import NOTES, Arrangement
from ebbtide_gui.screens.fight.views import CentreView
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import card, column
from ebbtide_gui.widgets.text import Label, shortened

if TYPE_CHECKING:
    from ebbtide_gui.screens.fight.notes import NotesPage

_LISTED = 20


class NotesView(CentreView):
    """Between fights and with no plan, it only offers one, and is no taller than that."""

    title, icon = NOTES, "notebook-outline"
    # Something is to be read here.
    wanted = Signal()
    pinned = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller, self.pin, self._arrangement = controller, Pin.of(controller), Arrangement.of(controller)
        self.page: NotesPage | None = None
        self.choose = Button("Open a note…", lambda: self.offer_plans(self.choose))
        advice = Label("Open a plan to run the evening from here.", "dim", wrap=True)
        self.offer = card("No plan is open", advice, Flow(Button("Write a plan", self._write_a_plan), self.choose))
        self._box = column(self.offer)
        self.setLayout(self._box)
        self.pin.changed.connect(self._show_plan)

    @property
    def is_empty(self) -> bool:
        state = self.controller.state
        return not (state.fight or self.pin.plan or self._arrangement.note in state.notes)

    def leads(self, state: State) -> bool:
        return state.fight is None

    def title_in(self, state: State) -> str:
        return NOTES if state.fight else "Plan"

    def open(self, key: int) -> None:
        """0 is the encounter's notes, or between fights the plan."""
        self._arrangement.note = key
        self.wanted.emit()

    def refresh(self) -> None:
        is_empty = self.is_empty
        if self.page is None and not is_empty:
            from ebbtide_gui.screens.fight.notes import NotesPage

            self.page = NotesPage(self.controller, self.open, self.offer_plans)
            self._box.addWidget(self.page, 1)
        self.offer.setVisible(is_empty)
        self.choose.setVisible(bool(self.controller.state.notes))
        if self.page:
            self.page.setVisible(not is_empty)
            self.page.refresh(self._arrangement.note)

    def offer_plans(self, under: QWidget) -> None:
        """The newest come first, and game sessions before the rest. Any other note is pinned in Story."""
        menu, notes = Menu(self), self.controller.state.notes.values()
        for note in sorted(notes, key=lambda note: ("session" not in note.path.lower(), -note.id))[:_LISTED]:
            menu.add(shortened(note.name, 50), partial(self.pin.put, note.id))
        menu.addSeparator()
        menu.add("Write a new plan", self._write_a_plan)
        menu.add("Pin another in Story", partial(self.controller.show, "Story"))
        menu.open_once(under)

    def _show_plan(self) -> None:
        plan = self.pin.plan
        self._arrangement.note = plan.id if plan else 0
        self.pinned.emit()

    def _write_a_plan(self) -> None:
        from ebbtide.views.story.templates import new_note, shipped

        note: Note = new_note(self.controller.state, shipped()[0])
        if self.controller.play(call("save", entity=note)):
            self.pin.put(self.controller.state.last_id)
            if self.page:
                self.page.write(True)
