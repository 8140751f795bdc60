"""A power or a condition, edited as the sentence that it is."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ebbtide import limits
from ebbtide.model.character import POOLS
from ebbtide.model.power import Boost, Condition, Power, PowerRoll, Price, SaveToEnd, Tick, Uses
from ebbtide.model.power_shapes import USUAL_NUMBER, roll_as, step_as, targets_for
from ebbtide.model.power_words import PERIOD, SHELL_FIELDS, or_more, price_in_words, targets_in_words
from ebbtide.model.vocabulary import MODIFIERS, ROLLS, STEPS, WHENS
from ebbtide_gui.panels.library.clauses import Clause, NameField, Terms, amount_field, choice, line, phrase
from ebbtide_gui.panels.library.entry_binding import EntryBinding
from ebbtide_gui.panels.library.entry_list import sentence
from ebbtide_gui.panels.library.guards import guard_fields
from ebbtide_gui.panels.library.steps import Steps
from ebbtide_gui.widgets.fields import CheckField, NotesField, NumberField, TextField, WordsField, titled
from ebbtide_gui.widgets.layout import card, column
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px

_PRICES = {
    **{pool: pool.title() for pool in POOLS},
    "hp": "HP",
    **{shell: shell.title() for shell in SHELL_FIELDS},
    "checks": "Class checks",
}
_RECHARGES = [(0, "No recharge"), *((face, f"Recharges on {or_more(face)}") for face in range(6, 0, -1))]
_EDGES = [("", "as usual"), ("advantage", "with Advantage"), ("disadvantage", "with Disadvantage")]


class Editor(QWidget):
    """Call `fit_to_subject` before each refresh of the binding."""

    def __init__(self, binding: EntryBinding) -> None:
        super().__init__()
        self.binding = binding
        self.sentence = Label(role="accent", wrap=True)
        self.sentence.setAccessibleName("Sentence")
        self.sentence.setIndent(px(8))
        self.sentence.setMinimumWidth(px(100))

    def lay_out(self, name: TextField, lines: list[QWidget], *last: QWidget) -> None:
        bind = self.binding.bind
        about = card(
            "",
            line("Text", bind(NotesField("Description", "What it looks like, for the card", 48), "text")),
            line("Tags", bind(WordsField("Tags", "water; boss"), "tags")),
            *last,
        )
        self.setLayout(column(name, self.sentence, card("", *lines), about, None, margins=12))

    def fit_to_subject(self) -> None:
        if isinstance(entry := self.binding.subject(), Power | Condition):
            self.sentence.setText(shortened(sentence(entry, self.binding.state.party.games), 600))
            self.fit(entry)

    def fit(self, entry: Any) -> None:
        """Show only what applies to it."""

    def stat_field(self, name: str) -> NameField:
        return NameField(name, "nothing", self.binding.stat_names, 84)


def _optional(clause: Clause, field: Any, attribute: str, start: Callable[[Any], Any]) -> None:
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


def _takes(field: str, roll: PowerRoll) -> bool:
    return field in ROLLS[roll.kind].fields


class PowerEditor(Editor):
    def __init__(self, binding: EntryBinding, name: TextField) -> None:
        super().__init__(binding)
        bind = binding.bind
        self.percent = phrase("at", bind(NumberField("Percent of HP", 1, 100, 54), "percent"), "% HP or less")
        needs = phrase("only while", bind(NameField("Needs", "no condition", binding.condition_names), "needs"))
        self.price = bind(Terms("cost", _PRICES, 0, "Nothing"), "cost")
        item = self.price.field(TextField("Item used up", "no item"), "item")
        item.setFixedWidth(px(110))
        self.price.say("and uses up", item)
        self.targets, self.steps = bind(choice("Targets"), "targets"), bind(Steps(binding), "steps")
        self.boost, self.aim = line("Boost", bind(self._boost(), "boost")), line("On", phrase(self.targets))
        self.recharge = phrase(bind(choice("Recharge", _RECHARGES), "recharge"))
        self.halves = False
        self.not_always = [
            line("Costs", self.price),
            line("Limits", bind(self._uses(), "uses"), self.recharge),
            line("Roll", bind(self._roll(), "roll")),
        ]
        whens = choice("When", ((when, word.name) for when, word in WHENS.items()))
        when = line("When", phrase(bind(whens, "when")), self.percent, needs)
        costs, limited, roll = self.not_always
        left_out = Clause()
        left_out.say(left_out.tie(CheckField("Leave out of the forecast"), lambda on: not on, lambda _, out: not out))
        lines: list[QWidget] = [when, costs, limited, self.aim, roll, line("Then", self.steps), self.boost]
        self.lay_out(name, lines, line("", bind(left_out, "forecast")))
        name.returnPressed.connect(self.steps.focus_first)

    def fit(self, entry: Power) -> None:
        games, always = self.binding.state.party.games, entry.when == "always"
        self.price.offered = [key for key in _PRICES if price_in_words(replace(Price(), **{key: 1}), games)]
        self.targets.offer((one, targets_in_words(replace(entry, targets=one))) for one in targets_for(entry.when))
        self.steps.always, self.steps.only_self = always, entry.targets == "self"
        self.halves = any(STEPS[step.do].harms for step in entry.steps)
        self.recharge.setVisible(entry.when != "below" or bool(entry.recharge))
        self.percent.setVisible("percent" in WHENS[entry.when].fields)
        boostable = WHENS[entry.when].cast and any(step.amount for step in entry.steps)
        self.boost.setVisible("spirit" in self.price.offered and (boostable or bool(entry.boost)))
        for part in self.not_always:
            part.setVisible(not always)

    def _uses(self) -> Clause:
        uses = Clause()
        uses.say(uses.field(NumberField("Uses", 1, 1_000, 54), "count"), where=bool)
        periods = [("", "Any number of uses"), *((key, f"per {name}") for key, name in PERIOD.items())]
        _optional(uses, choice("Uses per", periods), "per", lambda per: Uses(1, per))
        return uses

    def _roll(self) -> Clause:
        roll = Clause()
        kinds = choice("Roll", [("", "None: it just works"), *((kind, word.label) for kind, word in ROLLS.items())])
        roll.say(roll.tie(kinds, lambda was: was.kind if was else "", lambda was, to: roll_as(to, was)))
        bonus, against = NumberField("Attack bonus", -100, 100, 56), NumberField("Against", 1, 1_000, 56)
        roll.say("with a bonus of", roll.field(bonus, "bonus"), where=partial(_takes, "bonus"))
        roll.say("against", roll.field(against, "against"), where=partial(_takes, "against"))
        roll.say("adding", roll.field(self.stat_field("Save with"), "stat"), where=partial(_takes, "stat"))
        half = roll.field(CheckField("for half"), "half")
        roll.say(half, where=lambda one: one.half or (_takes("half", one) and self.halves))
        return roll

    def _boost(self) -> Clause:
        boost = Clause()
        adds, each = boost.field(amount_field("Boost adds"), "adds"), NumberField("Boost costs", 1, width=54)
        boost.say("+", adds, "for each further", boost.field(each, "each"), where=bool)
        _optional(boost, choice("Boost", [("", "None"), *titled(POOLS)]), "pool", Boost)
        return boost


class ConditionEditor(Editor):
    def __init__(self, binding: EntryBinding, name: TextField) -> None:
        super().__init__(binding)
        bind = binding.bind
        numbers = {number: number.title() for number in MODIFIERS}
        tick, self.steps = Clause(), Steps(binding, ticks=True)
        moments = [("", "Never"), *((at, WHENS[at].name) for at in ("turn start", "turn end"))]
        _optional(tick, choice("Tick", moments), "at", lambda at: Tick(at, (step_as(binding.state, "damage"),)))
        self.then = line("", tick.field(self.steps, "steps"))
        ticking = _Together(tick, line("Ticks", tick), self.then)
        lines: list[QWidget] = [
            line("Adds", bind(Terms("modifier", numbers, -limits.NUMBER, "Nothing"), "modifies")),
            line(
                "Attacks",
                phrase(bind(choice("Attacks", _EDGES), "attacks")),
                phrase("and is attacked", bind(choice("Is attacked", _EDGES), "attacked")),
            ),
            line("Turn", phrase(bind(CheckField("Loses their turn"), "skips_turn"))),
            bind(ticking, "tick"),
            line("Ends", bind(self._save(), "save"), phrase(bind(CheckField("Unbreakable stops it"), "preventable"))),
            line("Stacks", phrase("up to", bind(NumberField("Stacks", 1, limits.STACKS, 54), "stacks"))),
            *(line(field.accessibleName().split()[0], field) for field in guard_fields(binding)),
        ]
        self.lay_out(name, lines)

    def fit(self, entry: Condition) -> None:
        self.then.setVisible(entry.tick is not None)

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
