"""The form of a condition."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from PySide6.QtWidgets import QWidget

from ebbtide import limits
from ebbtide.model.power import (
    FLAT_MODIFIERS,
    GUARDS,
    SaveToEnd,
    Step,
    Tick,
)
from ebbtide.model.power_shapes import USUAL_NUMBER, step_as
from ebbtide.model.power_words import (
    TIDAL_MODIFIERS,
)
from ebbtide.model.vocabulary import ENDINGS, MODIFIERS, SCOPES, STOPS, WHENS
from ebbtide_gui.panels.library.clauses import Clause, Terms, choice, line, phrase
from ebbtide_gui.panels.library.editor import Editor, Extra, say_optional
from ebbtide_gui.panels.library.entry_binding import EntryBinding
from ebbtide_gui.panels.library.guards import guard_fields
from ebbtide_gui.panels.library.steps import Steps
from ebbtide_gui.panels.library.word_fields import some_of
from ebbtide_gui.widgets.fields import CheckField, NumberField, TextField, WordsField
from ebbtide_gui.widgets.layout import column

_EDGES = [("", "as usual"), ("advantage", "with Advantage"), ("disadvantage", "with Disadvantage")]


class ConditionEditor(Editor):
    def __init__(self, binding: EntryBinding, name: TextField) -> None:
        super().__init__(binding, "A reminder so far. Try: −2 to checks. A Spirit save against 12 ends it.")
        bind = binding.bind
        numbers = {number: number.title() for number in MODIFIERS} | {"taken": "Damage taken", "max_hp": "Maximum HP"}
        dice = numbers.keys() - {*TIDAL_MODIFIERS, *FLAT_MODIFIERS}
        tick, self.steps = Clause(), Steps(binding, ticks=True)
        moments = [("", "Never"), *((at, WHENS[at].name) for at in ("turn start", "turn end"))]
        say_optional(tick, choice("Tick", moments), "at", lambda at: Tick(at, self._first_steps()))
        ticking = bind(_Together(tick, line("Ticks", tick), line("", tick.field(self.steps, "steps"))), "tick")
        edges = line(
            "Attacks",
            phrase(bind(choice("Attacks", _EDGES), "attacks")),
            phrase("and is attacked", bind(choice("Is attacked", _EDGES), "attacked")),
        )
        scopes = [("", "with everyone"), *((scope, word.sentence) for scope, word in SCOPES.items())]
        ends = line("Ends", bind(self._save(), "save"))
        guards = zip(GUARDS, guard_fields(binding), strict=True)

        def extra(name: str, lead: str, field: str, control: Any, start: Callable[[], Any] | None = None) -> Extra:
            bind(control, field)
            part = line(lead, control if isinstance(control, Clause | Steps | TextField) else phrase(control))
            return Extra(name, part, attrgetter(field), lambda _: {field: start()} if start else {})

        self.extras = [
            Extra("Advantage or Disadvantage on attacks", edges, lambda one: one.attacks or one.attacked),
            extra("Advantage or Disadvantage on saves", "Saves", "saving", choice("Saves", _EDGES)),
            extra("Advantage or Disadvantage on checks", "Checks", "checking", choice("Checks", _EDGES)),
            extra(
                "Only for one stat's checks and saves",
                "Only for",
                "only_for",
                self.stat_field("Only for"),
                lambda: "Strength",
            ),
            extra(
                "Only with its source, or with others", "Counts", "scope", choice("Counts", scopes), lambda: "source"
            ),
            extra("A lost turn", "Turn", "skips_turn", CheckField("Loses their turn"), lambda: True),
            extra("What it stops", "Cannot", "stops", some_of(STOPS, "Cannot")),
            extra("Powers that it grants", "Grants", "powers", WordsField("Grants", "Leech; Grab")),
            Extra(
                "Something each turn", ticking, attrgetter("tick"), lambda _: {"tick": Tick(steps=self._first_steps())}
            ),
            extra(
                "The same on entering its zone",
                "",
                "ticks_on_entry",
                CheckField("Also on entering its zone"),
                lambda: True,
            ),
            *(
                Extra(f"{field.accessibleName()}…", line(field.accessibleName().split()[0], field), attrgetter(guard))
                for guard, field in guards
            ),
            Extra("A save that ends it", ends, attrgetter("save"), lambda _: {"save": SaveToEnd(USUAL_NUMBER)}),
            extra("What else ends it", "Until they", "ends_on", some_of(ENDINGS, "Until they")),
            extra(
                "Something when it runs out", "Runs out", "expiry", Steps(binding, True, "last step"), self._first_steps
            ),
            Extra(
                "Stacks",
                line("Stacks", phrase("up to", bind(NumberField("Stacks", 1, limits.STACKS, 54), "stacks"))),
                lambda one: one.stacks > 1,
                lambda _: {"stacks": 3},
            ),
            extra("Unbreakable stops it", "", "preventable", CheckField("Unbreakable stops it"), lambda: True),
        ]
        adds = line("Adds", bind(Terms("modifier", numbers, -limits.NUMBER, "Nothing", dice), "modifies"))
        self.lay_out(name, [adds, *(one.part for one in self.extras)])

    def _first_steps(self) -> tuple[Step, ...]:
        return (step_as(self.binding.state, "damage"),)

    def _save(self) -> Clause:
        save = Clause()
        ends = CheckField("A save ends it")
        save.say(save.tie(ends, bool, lambda _, wanted: SaveToEnd(USUAL_NUMBER) if wanted else None))
        save.say("against", save.field(NumberField("Against", 1, 1_000, 56), "against"), where=bool)
        save.say("adding", save.field(self.stat_field("Save with"), "stat"), where=bool)
        return save


class _Together(QWidget):
    """A clause whose fields are spread over several lines, as one field."""

    def __init__(self, clause: Clause, *lines: QWidget) -> None:
        super().__init__()
        self.committed, self.show_value = clause.committed, clause.show_value
        self.setLayout(column(*lines))
