"""The form of a power, and the recipes that a new one may start from."""

from functools import partial
from operator import attrgetter
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ebbtide import limits
from ebbtide.forecast.games import enemies_roll
from ebbtide.model.character import POOLS
from ebbtide.model.power import (
    Boost,
    Power,
    PowerRoll,
    Price,
    TargetTest,
    Uses,
)
from ebbtide.model.power_shapes import first_draft, roll_as, targets_for
from ebbtide.model.power_words import (
    PERIOD,
    SHELL_FIELDS,
    or_more,
    power_in_words,
    price_in_words,
    targets_in_words,
)
from ebbtide.model.recipes import RECIPES, recipe_for
from ebbtide.model.vocabulary import ROLLS, STEPS, TARGETS, WHENS
from ebbtide_gui.panels.library.clauses import Clause, NameField, Terms, amount_field, choice, line, phrase
from ebbtide_gui.panels.library.editor import Editor, Extra, say_optional
from ebbtide_gui.panels.library.entry_binding import EntryBinding
from ebbtide_gui.panels.library.steps import Steps
from ebbtide_gui.panels.library.word_fields import TEST_PARTS, has_part, say_test, with_part
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import CheckField, NumberField, TextField, titled
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import card, frame
from ebbtide_gui.widgets.theme import px

_PRICES = {
    **{pool: pool.title() for pool in POOLS},
    "hp": "HP",
    **{shell: shell.title() for shell in SHELL_FIELDS},
    "checks": "Class checks",
}
_RECHARGES = [(0, "No recharge"), *((face, f"Recharges on {or_more(face)}") for face in range(6, 0, -1))]


def _takes(field: str, roll: PowerRoll) -> bool:
    return field in ROLLS[roll.kind].fields


def _not_always(power: Power) -> bool:
    return power.when != "always"


def _can_wait(power: Power) -> bool:
    return _not_always(power) and not WHENS[power.when].during_hit


def _is_for_a_group(power: Power) -> bool:
    return _not_always(power) and bool(TARGETS[power.targets].up_to)


def _shown_range(zones: int | None) -> int:
    return -1 if zones is None else zones


def _stored_range(was: int | None, shown: int) -> int | None:
    return None if shown < 0 else shown


def _tests(part: str, power: Power) -> object:
    return has_part(power.only, part)


def _testing(part: str, power: Power) -> dict[str, Any]:
    return {"only": with_part(TargetTest, power.only, part, TEST_PARTS[part][1])}


class PowerEditor(Editor):
    def __init__(self, binding: EntryBinding, name: TextField) -> None:
        super().__init__(binding, "Costs 2 Spirit. One enemy. Spell against 12. 2d6 water damage.")
        bind = binding.bind
        self.percent = phrase("at", bind(NumberField("Percent of HP", 1, 100, 54), "percent"), "% HP or less")
        needs = phrase("only while", bind(NameField("Needs", "no condition", binding.names("condition")), "needs"))
        unless = phrase("not while", bind(NameField("Unless", "no condition", binding.names("condition")), "unless"))
        self.price = bind(Terms("cost", _PRICES, 0, "Nothing"), "cost")
        item = self.price.field(TextField("Item used up", "no item"), "item")
        item.setFixedWidth(px(110))
        self.price.say("and uses up", item)
        self.targets, self.steps = bind(choice("Targets"), "targets"), bind(Steps(binding), "steps")
        most = phrase("at most", bind(NumberField("Most targets", 0, limits.COMBATANTS, 60, "all"), "most"))
        area, reach = Clause(), Clause()
        area.say(area.tie(CheckField("in one zone", "Area"), bool, lambda _, wanted: "zone" if wanted else ""))
        zones = NumberField("Range", -1, limits.ZONES, 70, "usual")
        zones.setToolTip("0 is the same zone. Usually an attack has the weapon's range, and anything else has no limit")
        reach.say("within", reach.tie(zones, _shown_range, _stored_range), "zones")
        only = Clause()
        say_test(only, binding, "only", TargetTest)
        self.halves = False
        self.roll = line("Roll", bind(self._roll(), "roll"))
        whens = choice("When", ((when, word.name) for when, word in WHENS.items()))
        when = line("When", phrase(bind(whens, "when")), self.percent, needs, unless)
        costs, tested, boost = (
            line("Costs", self.price),
            line("Only", bind(only)),
            line("Boost", bind(self._boost(), "boost")),
        )
        self.recharge = phrase(bind(choice("Recharge", _RECHARGES), "recharge"))
        limited = line("Limits", bind(self._uses(), "uses"), self.recharge)
        winds = line(
            "Winds up",
            phrase("for", bind(NumberField("Wind-up rounds", 0, 1_000, 54), "windup"), "rounds"),
            phrase("broken by a hit of", bind(NumberField("Broken by", 0, width=70, zero="none"), "broken_by")),
        )
        self.extras = [
            Extra("A cost", costs, lambda one: price_in_words(one.cost, binding.state.party.games), suits=_not_always),
            Extra("A limit or a recharge", limited, lambda one: one.uses or one.recharge, suits=_not_always),
            Extra("A wind-up", winds, attrgetter("windup"), lambda _: {"windup": 1}, _can_wait),
            Extra(
                "A boost",
                boost,
                lambda one: one.boost and self._has_pools(),
                lambda _: {"boost": Boost("spirit")},
                self._boostable,
            ),
            Extra("At most so many targets", most, attrgetter("most"), lambda _: {"most": 3}, _is_for_a_group),
            Extra("A range", bind(reach, "range"), lambda one: one.range is not None, lambda _: {"range": 1}),
            Extra("An area", bind(area, "area"), attrgetter("area"), lambda _: {"area": "zone"}, _is_for_a_group),
            Extra("Only while the owner has a condition", needs, attrgetter("needs")),
            Extra("Not while the owner has a condition", unless, attrgetter("unless")),
            *(
                Extra(f"Only if {TEST_PARTS[part][0]}", tested, partial(_tests, part), partial(_testing, part))
                for part in TargetTest.__struct_fields__
            ),
        ]
        games = binding.state.party.games
        buttons = (
            Button(title, partial(binding.follow_recipe, title), "small", tip=recipe_for(title, games).sentence)
            for title in RECIPES
        )
        self.recipes = card("START FROM", frame(Flow(*buttons)))
        left_out = Clause()
        left_out.say(left_out.tie(CheckField("Leave out of the forecast"), lambda on: not on, lambda _, out: not out))
        aim = line("On", phrase(self.targets), most, area, reach)
        lines: list[QWidget] = [when, costs, limited, winds, aim, tested, self.roll, line("Then", self.steps), boost]
        self.lay_out(name, lines, line("", bind(left_out, "forecast")), above=[self.recipes])
        self.sentence.passed.connect(self.steps.focus_first)

    def fit(self, entry: Power) -> None:
        games, always = self.binding.state.party.games, entry.when == "always"
        self.price.offered = [key for key in _PRICES if price_in_words(replace(Price(), **{key: 1}), games)]
        whole = replace(entry, most=0)
        self.targets.offer((one, targets_in_words(replace(whole, targets=one))) for one in targets_for(entry.when))
        self.steps.always, self.steps.only_self = always, entry.targets == "self"
        self.steps.during_hit = WHENS[entry.when].during_hit
        self.halves = any(STEPS[step.do].harms for step in entry.steps)
        self.recharge.setVisible(entry.when != "below" or bool(entry.recharge))
        self.percent.setVisible("percent" in WHENS[entry.when].fields)
        self.roll.setVisible(not always)
        self.recipes.setVisible(power_in_words(entry) == power_in_words(first_draft("")))

    def _has_pools(self) -> bool:
        return "spirit" in self.price.offered

    def _is_for_characters_only(self, roll: PowerRoll) -> bool:
        return _takes("bonus", roll) and not enemies_roll(self.binding.state)

    def _boostable(self, power: Power) -> bool:
        return self._has_pools() and WHENS[power.when].cast and any(step.amount for step in power.steps)

    def _uses(self) -> Clause:
        uses = Clause()
        uses.say(uses.field(NumberField("Uses", 1, 1_000, 54), "count"), where=bool)
        periods = [("", "Any number of uses"), *((key, f"per {name}") for key, name in PERIOD.items())]
        say_optional(uses, choice("Uses per", periods), "per", lambda per: Uses(1, per))
        return uses

    def _roll(self) -> Clause:
        roll = Clause()
        kinds = choice("Roll", [("", "None: it just works"), *((kind, word.label) for kind, word in ROLLS.items())])
        roll.say(roll.tie(kinds, lambda was: was.kind if was else "", lambda was, to: roll_as(to, was)))
        bonus, against = NumberField("Attack bonus", -100, 100, 56), NumberField("Against", 1, 1_000, 56)
        roll.say("with a bonus of", roll.field(bonus, "bonus"), where=partial(_takes, "bonus"))
        edges = choice("Attack with", [("", "one d20"), ("advantage", "advantage"), ("disadvantage", "disadvantage")])
        roll.say("and", roll.field(edges, "edge"), where=partial(_takes, "edge"))
        roll.say("for a character. An enemy always hits.", where=self._is_for_characters_only)
        roll.say("against", roll.field(against, "against"), where=partial(_takes, "against"))
        roll.say("adding", roll.field(self.stat_field("Save with"), "stat"), where=partial(_takes, "stat"))
        half = roll.field(CheckField("for half"), "half")
        roll.say(half, where=lambda one: one.half or (_takes("half", one) and self.halves))
        return roll

    def _boost(self) -> Clause:
        boost = Clause()
        adds, each = boost.field(amount_field("Boost adds"), "adds"), NumberField("Boost costs", 1, width=54)
        boost.say("+", adds, "for each further", boost.field(each, "each"), where=bool)
        say_optional(boost, choice("Boost", [("", "None"), *titled(POOLS)]), "pool", Boost)
        return boost
