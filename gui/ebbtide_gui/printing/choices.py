"""The side of the print dialog: which sheet, for whom, and on what paper."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ebbtide.model.character import Character
from ebbtide.model.names import fold
from ebbtide.model.note import Filed
from ebbtide.model.state import State
from ebbtide.views.sheets.evening import parts_of, plans
from ebbtide.views.sheets.story import is_handout
from ebbtide_gui.printing.order import KINDS, LAYOUTS, PAPERS, SIZES, STORY_KINDS, Order, filed_in
from ebbtide_gui.printing.tick_list import TickList
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import CheckField, ChoiceField
from ebbtide_gui.widgets.layout import column, frame, labelled, row
from ebbtide_gui.widgets.text import Label, heading
from ebbtide_gui.widgets.theme import px

_ABOUT = {
    "evening": "A plan and all that it links to, then the players' sheets.",
    "summaries": "For each player to play from. Your secret notes stay off it.",
    "party": "Everyone at a glance, eight to a page.",
    "encounter": "For your eyes only: it shows hidden enemies, weaknesses and notes.",
    "map": "To put on the table. It has no hidden zone, trap or enemy.",
    "standees": "To cut out and fold: the characters, and each enemy, hidden or not.",
    "note": "For players, it has none of your secrets, nor the names of what they have not met.",
    "cards": "To cut out: each character's powers, with their own numbers, and the conditions that they give.",
    "items": "To cut out and hand over: every item of the library, without its price.",
    "library": "To cut out: every power and condition, the enemies' too.",
    "reference": "The tables that get looked up, with your house rules.",
    "recap": "A game session in a few lines.",
    "blank": "For a new player to fill in.",
}
_VALUES = {"next": "For the next session", "now": "As they stand now", "blank": "Blank boxes"}
_BY_LAYOUT = {
    "double": " Print on both sides: what is cut up or handed out has a blank back.",
    "booklet": " Print on both sides, flipped on the short edge, and fold your sheets together into page order.",
}


class Choices(QWidget):
    changed = Signal()

    def __init__(self, state: State, order: Order) -> None:
        super().__init__()
        self._state, self._first = state, order
        self._what = ChoiceField("What", [(what, (KINDS | STORY_KINDS)[what]) for what in _ABOUT])
        self._about = Label(role="small", wrap=True)
        self._people, self._parts = TickList("Characters"), TickList("Parts")
        picks = (
            Button(
                "All", lambda: self._tick(lambda one: one.attendance != "retired"), "small", tip="All but the retired"
            ),
            Button("Present", lambda: self._tick(lambda one: one.attendance == "present"), "small"),
            Button("None", lambda: self._tick(lambda one: False), "small"),
        )
        who = frame(column(row(heading("Who"), None, *picks, spacing=4), (self._people, 1), spacing=6))
        encounters = [(key, one.name) for key, one in sorted(state.encounters.items())]
        self._encounter = ChoiceField("Encounter", [(None, "Every encounter"), *encounters])
        self._plan, self._note = ChoiceField("Plan"), ChoiceField("Note or folder")
        self._size, self._values = ChoiceField("Summary size", SIZES.items()), ChoiceField("Values", _VALUES.items())
        self._layout, self._paper = ChoiceField("Sides", LAYOUTS.items()), ChoiceField("Paper", PAPERS.items())
        self._codes = CheckField("Codes for the players' phones", "Phone codes")
        self.players = CheckField("For players")
        layout = labelled("Sides", self._layout)
        # Each control, in order from the top, with the kinds of sheet that have it.
        controls: dict[QWidget, tuple[str, ...]] = {
            labelled("Plan", self._plan): ("evening",),
            labelled("Note or folder", self._note): ("note",),
            labelled("Encounter", self._encounter): ("encounter", "map", "standees"),
            self._parts: ("evening",),
            who: ("summaries", "party", "cards", "standees"),
            self.players: ("note", "recap"),
            self._size: ("evening", "summaries"),
            self._values: ("evening", "summaries", "party"),
            self._codes: ("evening", "summaries"),
        }
        self._shown_for = controls | {layout: ("evening",)}
        middle = ((one, 100) if one in (who, self._parts) else one for one in controls)
        paper = row(labelled("Paper", self._paper), layout, spacing=6)
        self.setLayout(column(self._what, self._about, *middle, None, paper, spacing=8))
        self.setFixedWidth(px(260))
        self.setFocusProxy(self._what)
        self._start_with(order)
        self._what.committed.connect(self._kind_chosen)
        self._layout.committed.connect(self._kind_chosen)
        self._plan.committed.connect(self._plan_chosen)
        self._note.committed.connect(self._note_chosen)
        for ticks in (self._people, self._parts):
            ticks.changed.connect(self.changed)
        for field in (self._size, self._values, self._codes, self.players, self._encounter, self._paper):
            field.committed.connect(self.changed)

    def order(self) -> Order:
        what, values = self._what.value(), self._values.value()
        order = Order(
            what,
            tuple(self._people.ticked()),
            self._encounter.value(),
            values == "blank",
            self._paper.value(),
            session=self._first.session,
            players=self.players.isChecked(),
            codes=self._codes.isChecked() and what in self._shown_for[self._codes],
            size=self._size.value(),
            now=values == "now",
        )
        if what == "evening":
            without = frozenset(self._parts.unticked())
            return replace(order, note=self._plan.value() or 0, layout=self._layout.value(), without=without)
        chosen = self._note.value() if what == "note" else None
        return replace(order, folder=chosen) if isinstance(chosen, str) else replace(order, note=chosen or 0)

    def _start_with(self, order: Order) -> None:
        self._people.offer(
            ("", one.id, one.name + f" ({one.attendance})" * (one.attendance != "present"))
            for one in self._state.roster
        )
        self._tick(lambda one: one.id in order.characters if order.characters else one.attendance != "retired")
        self._what.show_value(order.what)
        self._encounter.show_value(order.encounter)
        self._size.show_value(order.size)
        self._values.show_value("blank" if order.blank else "now" if order.now else "next")
        self._layout.show_value(order.layout)
        self._codes.show_value(order.codes)
        self._paper.show_value(order.paper)
        self.players.show_value(order.players)
        self._kind_chosen()

    def _tick(self, wanted: Callable[[Character], bool]) -> None:
        self._people.tick_only({one.id for one in self._state.roster if wanted(one)})

    def _kind_chosen(self) -> None:
        """The story is listed only once it is asked for, since it may be long."""
        what, state = self._what.value(), self._state
        self._about.setText(_ABOUT[what] + (_BY_LAYOUT.get(self._layout.value(), "") if what == "evening" else ""))
        for control, kinds in self._shown_for.items():
            control.setVisible(what in kinds)
        if what == "evening" and not self._plan.options:
            likely = {note.id: note for note in plans(state)}
            others = sorted(
                (one for one in state.notes.values() if one.id not in likely), key=lambda one: fold(one.name)
            )
            self._plan.offer((note.id, note.name) for note in (*likely.values(), *others))
            if self._first.note in state.notes:
                self._plan.show_value(self._first.note)
            self._plan_chosen()
        elif what == "note" and not self._note.options:
            self._note.offer(_folders_and_notes(state))
            if self._first.note:
                self._note.show_value(self._first.note)
            self._note_chosen()
        else:
            self.changed.emit()

    def _plan_chosen(self) -> None:
        plan = self._state.notes.get(self._plan.value())
        self._parts.offer((part.group, part.key, part.title) for part in (parts_of(self._state, plan) if plan else ()))
        self.changed.emit()

    def _note_chosen(self) -> None:
        """A handout starts as the players' copy, and anything else as the GM's."""
        state, chosen = self._state, self._note.value()
        one = state.notes.get(chosen) or state.attachments.get(chosen)
        files = [one] if one else filed_in(state, chosen) if chosen else []
        self.players.show_value(bool(files) and all(map(is_handout, files)))
        self.changed.emit()


def _folders_and_notes(state: State) -> Iterator[tuple[int | str, str]]:
    """Yield each folder by its path, followed by its notes and pictures by their ids."""
    files: list[Filed] = [*state.notes.values(), *(one for one in state.attachments.values() if one.is_picture)]
    listed = {""}
    for one in sorted(files, key=lambda one: (fold(one.folder).split("/"), fold(one.name))):
        names = one.folder.split("/")
        for folder in ("/".join(names[: depth + 1]) for depth in range(len(names))):
            if folder not in listed:
                listed.add(folder)
                yield folder, f"All of {folder}"
        yield one.id, f"    {one.name}" if one.folder else one.name
