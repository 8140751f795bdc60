"""The form of an item, and the binding that stores its own power and condition with it."""

from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.exchange.item_authoring import renaming, retyping, with_drafts
from ebbtide.model.item import WeaponDice
from ebbtide.model.power import Uses
from ebbtide.model.power_words import PERIOD
from ebbtide.model.prices import FREE
from ebbtide.model.sentences.clauses import Fault
from ebbtide.model.sentences.completing import Completion
from ebbtide.model.sentences.whole_items import read_whole, sections, whole_in_words
from ebbtide.model.state import State
from ebbtide.model.visible import known_goods
from ebbtide_gui.panels.items.fields import PriceField
from ebbtide_gui.panels.library.clauses import Clause, NameField, choice, line, phrase
from ebbtide_gui.panels.library.editor import Editor, Extra
from ebbtide_gui.panels.library.entry_binding import EntryBinding
from ebbtide_gui.widgets.fields import CheckField, NumberField, TextField, WordsField
from ebbtide_gui.widgets.theme import px


class ItemBinding(EntryBinding):
    _drafts_typed: tuple[Any, ...] = ()

    def store(self, seen: Any, wanted: Any, typing: str) -> None:
        if isinstance(wanted, str):
            if edit := retyping(self.state, seen, wanted):
                self._make(*edit)
        elif wanted.name != seen.name:
            self._make(renaming(self.state, seen, wanted.name), "")
        else:
            super().store(seen, wanted, typing)

    def in_words(self, entry: Any) -> str:
        return whole_in_words(self.state, entry)

    def reading(self, text: str, over: Any) -> tuple[Any, list[Fault]]:
        item, parts, faults = read_whole(self.state, text, over)
        self._drafts_typed = (*parts, item)
        return item, faults

    def ways_on(self, typed: str, over: Any) -> list[Completion]:
        *_, (start, words, about) = sections(self.state, typed, over)
        return [Completion(one.start + start, one.words) for one in super().ways_on(words, about)]

    def as_typed(self, entry: Any) -> State:
        is_typed = self._drafts_typed and self._drafts_typed[-1] is entry
        return with_drafts(self.state, self._drafts_typed) if is_typed else self.state


class ItemEditor(Editor):
    def __init__(self, binding: EntryBinding, name: TextField) -> None:
        coin = known_goods(binding.state)[0]
        super().__init__(
            binding, f"Try: Costs 4 {coin}. Used up. Use: Self. Heal 1d6 + 2.   Or: While worn: +1 damage."
        )
        bind = binding.bind
        price = bind(PriceField(binding.controller, "Price", "No price yet", FREE), "price")
        used_up = line("", phrase(bind(CheckField("One goes with each use", "Used up"), "used_up")))
        casts = line("Casts", bind(WordsField("Casts", "Powers of the library, with ; between"), "powers"))
        gives = line("Gives", bind(WordsField("Gives", "Conditions, while it is worn"), "conditions"))
        self.extras = [
            Extra("A power that it casts", casts, attrgetter("powers")),
            Extra("A condition that it gives", gives, attrgetter("conditions")),
            Extra("Used up", used_up, attrgetter("used_up"), lambda _: {"used_up": True, "charges": None}),
            Extra(
                "Charges",
                line("Charges", bind(self._charges(), "charges")),
                attrgetter("charges"),
                lambda _: {"charges": Uses(2, "long rest"), "used_up": False},
            ),
            Extra(
                "It is a weapon",
                line("Weapon", bind(self._weapon(), "weapon")),
                attrgetter("weapon"),
                lambda _: {"weapon": WeaponDice()},
            ),
        ]
        self.lay_out(name, [line("Costs", phrase(price)), *(one.part for one in self.extras)])

    def _charges(self) -> Clause:
        clause = Clause()
        count = clause.tie(
            NumberField("Charges", 0, 1_000, 64, zero="none"),
            lambda uses: uses.count if uses else 0,
            lambda uses, count: replace(uses or Uses(), count=count) if count else None,
        )
        clause.say(count)
        clause.say("a", clause.field(choice("Charges come back", PERIOD.items()), "per"), where=bool)
        return clause

    def _weapon(self) -> Clause:
        clause, dice = Clause(), TextField("Damage", "none")
        dice.setFixedWidth(px(76))
        clause.say(
            clause.tie(
                dice,
                lambda weapon: weapon.damage if weapon else "",
                lambda weapon, damage: replace(weapon or WeaponDice(), damage=damage) if damage else None,
            )
        )
        kind = NameField("Damage type", "any type", self.binding.names("type"), 84)
        clause.say(clause.field(kind, "type"), "damage", where=bool)
        clause.say("at range", clause.field(NumberField("Range", 0, limits.ZONES, 54), "range"), where=bool)
        return clause
