"""A binding for an entry of the library, whose edits may need more than the one field."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Signal

from ebbtide.exchange.authoring import rewriting
from ebbtide.model.item import Item
from ebbtide.model.library import library_of
from ebbtide.model.power import Condition, Power
from ebbtide.model.power_words import entry_in_words
from ebbtide.model.recipes import from_recipe
from ebbtide.model.sentences.clauses import Fault, names_in
from ebbtide.model.sentences.completing import Completion, completions
from ebbtide.model.sentences.reading import entry_from, read_sentence
from ebbtide.model.state import State
from ebbtide.model.value import read
from ebbtide.moves.move import Call
from ebbtide_gui.widgets.binding import Binding


class EntryBinding(Binding):
    # The GM wants to edit a condition that the entry names.
    condition_wanted = Signal(object)
    previewed = Signal(object)

    @property
    def state(self) -> State:
        return self.controller.state

    def store(self, seen: Any, wanted: Any, typing: str) -> None:
        """`wanted` is the entry, or the sentence that was typed for it."""
        if isinstance(wanted, str):
            wanted, typing = entry_from(wanted, seen, names_in(self.state), self.state.party.games), ""
        if wanted != seen:
            self._make(*rewriting(self.state, seen, wanted, typing))

    def in_words(self, entry: Any) -> str:
        return entry_in_words(entry, self.state.party.games)

    def reading(self, text: str, over: Any) -> tuple[Any, list[Fault]]:
        """Return the entry as far as a sentence can be read, and the sentence's faults."""
        return read_sentence(text, over, names_in(self.state), self.state.party.games)

    def ways_on(self, typed: str, over: Any) -> list[Completion]:
        return completions(typed, over, names_in(self.state), self.state.party.games)

    def as_typed(self, entry: Any) -> State:
        """Return the campaign in which the card of an entry that is being typed can be made."""
        return self.state

    def follow_recipe(self, title: str) -> None:
        if isinstance(seen := self.subject(), Power):
            wanted, written = from_recipe(self.state, seen, title)
            self._make(*rewriting(self.state, seen, wanted, written=written))

    def preview(self, entry: Power | Condition | Item, sentence: object) -> None:
        """Show an entry that is not stored in every field but the sentence, from which it comes."""
        for field, path in self._fields:
            if field is not sentence:
                field.show_value(read(entry, path))
        self.previewed.emit(entry)

    def _make(self, move: Call, notice: str) -> None:
        self.controller.begin(move)
        if notice:
            self.controller.tell(notice)

    def open_condition(self, name: str) -> None:
        if condition := library_of(self.state).condition(name):
            self.condition_wanted.emit(condition)

    def names(self, kind: str) -> Callable[[], Sequence[str]]:
        """Return what lists the campaign's names of a kind, such as its conditions, for a field to offer."""
        return lambda: names_in(self.state)[kind]
