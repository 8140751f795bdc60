"""Skill checks: a d20 and the skill's die against 15."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct

from ebbtide.dice.expression import Dice, die
from ebbtide.model.character import MOST_BACKGROUNDS, TOP_RANK, Character
from ebbtide.model.in_force import roll_modifiers
from ebbtide.model.names import counted, signed
from ebbtide.model.power import Edge
from ebbtide.model.ruleset import DwindleRules
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Result
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Number, Options, Pick
from ebbtide.moves.questions import Choice, Option, Roll
from ebbtide.moves.words import EXACT, Word, matches
from ebbtide.refusal import Refusal
from ebbtide.rules.common.checks import ADVANTAGE, DISADVANTAGE, edges_of
from ebbtide.rules.common.edges import d20_with
from ebbtide.rules.common.targets import CHARACTER
from ebbtide.rules.dwindle.growth import change_xp
from ebbtide.rules.dwindle.plot import change_plot_points, hindrance
from ebbtide.rules.dwindle.trauma import trauma_penalty

MOVES = Moves("Actions")


class Terms(Struct, frozen=True):
    """The rank of the skill's die, and the number to reach. `penalty` is the part of that which is for Trauma."""

    rank: int
    target: int
    penalty: int


def terms_of(
    rules: DwindleRules, character: Character, skill: str | int, item: str = "", against: int | None = None
) -> Terms:
    rank = min(TOP_RANK, (character.dwindle.skills.get(skill, 0) if isinstance(skill, str) else skill) + bool(item))
    penalty = trauma_penalty(rules, character)
    return Terms(rank, (rules.skill_target if against is None else against) + penalty, penalty)


class Widened(Pick, frozen=True, kw_only=True):
    """The start of a name means one of the `usual` options, if it fits any: `w` is Wealth beside Wood Thumper."""

    usual: Options

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        usual, everything = matches(words, self.usual(state, args)), matches(words, self.options(state, args))
        as_long = bool(usual) and usual[0].length == everything[0].length
        if as_long and (usual[0].closeness == EXACT or everything[0].closeness != EXACT):
            return usual[0].only(words).value, usual[0].length
        return super().read(words, state, args, keywords)


def _practised(state: State, args: Args) -> list[Option]:
    """A skill on the sheet by its name, or any die by its rank."""
    rules, user = state.rules.dwindle, state.characters.get(args.get("who", 0))
    skills = sorted(user.dwindle.skills.items()) if user else []
    return [
        *(Option(name, name, rules.die_name(rank) if rank else "") for name, rank in skills),
        Option(0, "Unskilled"),
        *(Option(rank, rules.die_name(rank), f"rank {rank}") for rank in range(1, TOP_RANK + 1)),
    ]


def _skills(state: State, args: Args) -> list[Option]:
    user = state.characters.get(args.get("who", 0))
    others = [name for name in state.rules.dwindle.skills_of(user) if name not in user.dwindle.skills] if user else []
    return [*_practised(state, args), *(Option(name, name) for name in others)]


def _items(state: State, args: Args) -> list[Option]:
    user = state.characters.get(args.get("who", 0))
    return [Option(name, name) for name in dict.fromkeys(item.name for item in (user.items if user else ()))]


def _backgrounds(state: State, args: Args) -> str:
    user = state.characters.get(args.get("who", 0))
    return " · ".join(user.dwindle.backgrounds) if user else ""


SKILL = Widened(name="skill", label="Which skill?", options=_skills, usual=_practised, noun="skill", default=0)
ITEM = Pick(name="item", keyword="with", label="With item", options=_items, noun="item", optional=True)
AGAINST = Number(name="against", keyword="against", label="Against", most=1_000, optional=True)
BACKGROUNDS = Number(
    name="backgrounds",
    keyword="backgrounds",
    label="Backgrounds",
    most=MOST_BACKGROUNDS,
    optional=True,
    detail=_backgrounds,
    yields=True,
)


@MOVES.add(
    "skill",
    "Skill check",
    SKILL,
    ITEM,
    AGAINST,
    BACKGROUNDS,
    ADVANTAGE,
    DISADVANTAGE,
    actor=CHARACTER,
    tested=True,
    aliases=("skill check",),
    key="J",
)
def skill_check(
    table: MoveContext,
    who: int,
    skill: str | int,
    item: str = "",
    against: int | None = None,
    backgrounds: int = 0,
    advantage: bool = False,
    disadvantage: bool = False,
) -> None:
    name = f"{skill} check" if isinstance(skill, str) else "skill check"
    table.title = f"{table[who].name}'s {name}"
    label, edges = name[0].upper() + name[1:], edges_of(advantage, disadvantage)
    result, twists = roll_skill(table, who, label, skill, item, against, edges=edges, backgrounds=backgrounds)
    table.ask.conclude("success" if result.success else "failure")
    table.say(who, with_twists(f"{'passes' if result.success else 'fails'} their {name}", twists), result.working)


def with_twists(deed: str, twists: Sequence[str]) -> str:
    return f"{deed}, with {' and '.join(twists)}." if twists else f"{deed}."


def roll_skill(
    table: MoveContext,
    who: int,
    label: str,
    skill: str | int,
    item: str = "",
    against: int | None = None,
    kind: str = "check",
    edges: frozenset[Edge] = frozenset(),
    bonus: int = 0,
    backgrounds: int = 0,
) -> tuple[Result, list[str]]:
    """Returns how it went, and its Bonuses and Setbacks in words. Plot Points and XP are paid here."""
    rules, character = table.rules.dwindle, table.character(who)
    edges |= hindrance(table, who)
    terms = terms_of(rules, character, skill, item, against)
    added = [(label, bonus)] * bool(bonus) + roll_modifiers(table.state, character, kind)
    d20, own = d20_with(edges), die(rules.sides(terms.rank)) if terms.rank else Dice()
    own = own.plus(die(rules.sides(backgrounds)) if backgrounds else Dice())
    dice = d20.plus(own).plus(Dice((), sum(amount for _, amount in added)))
    sums = [f"{signed(amount)} {name}" for name, amount in added]
    notes = [
        *[f"{item} raises the die"] * bool(item),
        *[f"{rules.die_name(backgrounds)} for {counted(backgrounds, 'Background')}"] * bool(backgrounds),
        *[f"+{terms.penalty} to the target for Trauma"] * bool(terms.penalty),
    ]
    rolled = table.ask.throw(
        Roll(
            label=label,
            who=who,
            dice=dice,
            read=lambda total: "success" if total >= terms.target else "failure",
            good=("success",),
            aim="to succeed",
            detail=" · ".join([*sorted(edge.title() for edge in edges), *sums, *notes, f"reach {terms.target}"]),
            shows_outcomes=False,
        )
    )
    # Of several d20s, only the one that is kept can be a Bonus or a Setback.
    d20s = len(d20.sides)
    faces = (d20.total(rolled.faces[:d20s]), *rolled.faces[d20s:]) if rolled.faces else ()
    shown = list(zip(faces, (20, *own.sides), strict=False))
    counts = (sum(face == sides for face, sides in shown), "Bonus", "Bonuses"), (faces.count(1), "Setback", "")
    working = " ".join([" + ".join(f"d{sides} {face}" for face, sides in shown), *sums])
    total = f" = {rolled.total}" if own.terms or added else ""
    working = f"{working}{total}, to reach {terms.target}" if faces else f"Called as a {rolled.outcome}"
    paid = [change_plot_points(table, backgrounds)] if backgrounds else []
    paid += _pay_for_setback(table, who) if 1 in faces and rules.setback_xp else []
    result = Result(rolled.outcome == "success", " · ".join([working, *paid]), total=rolled.total or 0)
    return result, [counted(*count) for count in counts if count[0]]


def _pay_for_setback(table: MoveContext, who: int) -> list[str]:
    """Once a roll, however many dice show 1."""
    points = table.rules.dwindle.setback_xp
    paid = [f"Setback: {change_xp(table, who, points)}"]
    others = tuple(Option(one.id, one.name) for one in table.state.present if one.id != who)
    named = [key for word, key in table.ask.taken if word == "narrator"]
    if named and named[0] not in (who, *(option.value for option in others)):
        raise Refusal("After 'narrator', name a character who is present.")
    question = Choice(
        label="Who narrates the Setback?",
        who=who,
        options=(Option(0, "Nobody"), *others),
        default=0,
        detail=f"They get {points} XP too",
    )
    narrator = named[0] if named else table.ask(question) if others else 0
    return [*paid, f"{table[narrator].name} narrates: {change_xp(table, narrator, points)}"] if narrator else paid
