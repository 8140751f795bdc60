"""What the editors of the library's entries share: the sentence, and a form that shows only the words in use."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from ebbtide.model.item import Item
from ebbtide.model.power import (
    Condition,
    Power,
)
from ebbtide_gui.panels.library.clauses import Clause, NameField, line
from ebbtide_gui.panels.library.entry_binding import EntryBinding
from ebbtide_gui.panels.library.sentence_field import SentenceField
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.fields import NotesField, TextField, WordsField, within
from ebbtide_gui.widgets.layout import card, column, frame, row


class Extra(NamedTuple):
    """A part of the form that shows only once it is used, or asked for.

    `start` has the fields that asking for it sets, and `suits` says whether an entry has a place for it.
    """

    name: str
    part: QWidget
    used: Callable[[Any], object]
    start: Callable[[Any], dict[str, Any]] = lambda entry: {}
    suits: Callable[[Any], object] = lambda entry: True


class Editor(QWidget):
    """Call `fit_to_subject` before each refresh of the binding."""

    def __init__(self, binding: EntryBinding, example: str) -> None:
        super().__init__()
        self.binding = binding
        self.sentence = binding.bind(SentenceField(binding, example))
        self.sentence.previewed.connect(self._preview)
        self.extras: list[Extra] = []
        self.more = Button("+ Add a word", self._offer_extras, "quiet")
        self._asked: set[QWidget] = set()
        self._key = 0

    def lay_out(self, name: TextField, lines: list[QWidget], *last: QWidget, above: Sequence[QWidget] = ()) -> None:
        bind = self.binding.bind
        about = card(
            "",
            line("Text", bind(NotesField("Description", "What it looks like, for the card", 48), "text")),
            line("Tags", bind(WordsField("Tags", "water; boss"), "tags")),
            *last,
        )
        typed = column(self.sentence, self.sentence.hint, spacing=2)
        form = card("", *lines, frame(row(self.more, None)))
        self.setLayout(column(name, typed, *above, form, about, None, margins=12))
        name.returnPressed.connect(self._to_sentence)

    def fit_to_subject(self) -> None:
        if isinstance(entry := self.binding.subject(), Power | Condition | Item):
            if entry.id != self._key:
                self._key, self._asked = entry.id, set()
            self._fit_all(entry)

    def fit(self, entry: Any) -> None:
        """Show only what applies to it."""

    def stat_field(self, name: str) -> NameField:
        return NameField(name, "nothing", self.binding.names("stat"), 84)

    def _fit_all(self, entry: Power | Condition | Item) -> None:
        self.fit(entry)
        shown = {one.part for one in self.extras if one.used(entry) or (one.part in self._asked and one.suits(entry))}
        for extra in self.extras:
            extra.part.setVisible(extra.part in shown)

    def _preview(self, entry: Power | Condition) -> None:
        self._fit_all(entry)
        self.binding.preview(entry, self.sentence)

    def _to_sentence(self) -> None:
        self.sentence.setFocus()
        self.sentence.selectAll()

    def _offer_extras(self) -> None:
        entry, menu = self.binding.subject(), Menu(self)
        for extra in self.extras:
            if extra.suits(entry) and not extra.used(entry):
                menu.add(extra.name, partial(self._add, extra))
        menu.open_once(self.more)

    def _add(self, extra: Extra) -> None:
        entry: Any = self.binding.subject()
        if start := extra.start(entry):
            self.binding.save((), replace(entry, **start))
        else:
            self._asked.add(extra.part)
            self.fit_to_subject()
        fields = [
            one
            for one in within(extra.part, QWidget)
            if one.isVisible() and one.focusPolicy() & Qt.FocusPolicy.TabFocus
        ]
        if fields:
            fields[0].setFocus(Qt.FocusReason.TabFocusReason)


def say_optional(clause: Clause, field: Any, attribute: str, start: Callable[[Any], Any]) -> None:
    """A choice of the record's `attribute`, whose first option is to have no record."""
    clause.say(
        clause.tie(
            field,
            lambda record: getattr(record, attribute, ""),
            lambda record, value: (
                (replace(record, **{attribute: value}) if record else start(value)) if value else None
            ),
        )
    )
