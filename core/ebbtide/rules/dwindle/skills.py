"""Skill checks: a d20 and the skill's die against 15."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct

from ebbtide.engine import skills
from ebbtide.engine.condition import ATTACK, CHECK
from ebbtide.engine.events import Event
from ebbtide.engine.rules import Rules
from ebbtide.loading.loader import loader_of
from ebbtide.loading.standing import fighter_of
from ebbtide.model.character import MOST_BACKGROUNDS, TOP_RANK, Character
from ebbtide.model.event import Shift
from ebbtide.model.names import caseless, one_named
from ebbtide.model.state import State
from ebbtide.moves.ask import Ask
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Number, Options, Pick
from ebbtide.moves.questions import Choice, Option
from ebbtide.moves.words import EXACT, Word, matches
from ebbtide.refusal import Refusal
from ebbtide.rules.common.clocks import FOR_CHALLENGE, count_check
from ebbtide.rules.common.d20_options import ADVANTAGE, BONUS, DISADVANTAGE
from ebbtide.rules.common.engine_dice import edges_of
from ebbtide.rules.common.engine_host import TableHost, playing
from ebbtide.rules.common.targets import CHARACTER
from ebbtide.rules.dwindle.growth import change_xp
from ebbtide.rules.dwindle.plot import change_plot_points

MOVES = Moves("Actions")


class Terms(Struct, frozen=True):
    """The rank of the skill's die, and the number to reach. `penalty` is the part of that which is for Trauma."""

    rank: int
    target: int
    penalty: int


def terms_of(state: State, character: Character, skill: str | int, item: str = "", against: int | None = None) -> Terms:
    who, rules = fighter_of(state, character), loader_of(state).rules
    target = skills.target_for(who, rules.skill_target if against is None else against)
    return Terms(_rank_of(rules, character, skill, item), target, who.sheet.trauma_penalty)


def _rank_of(rules: Rules, character: Character, skill: str | int, item: str = "") -> int:
    rank = character.dwindle.skills.get(skill, 0) if isinstance(skill, str) else skill
    return skills.with_item(rules, rank) if item else rank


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
    practised = _practised(state, args)
    named = [option for option in practised if isinstance(option.value, str)]
    return [*named, *(Option(name, name) for name in others), *practised[len(named) :]]


def best_skill(character: Character) -> str | int:
    """Return the name of their highest skill, or 0 if they have none."""
    trained = {name: rank for name, rank in sorted(character.dwindle.skills.items()) if rank}
    return max(trained, key=trained.__getitem__) if trained else 0


class _Proposed(Choice, frozen=True, kw_only=True):
    """Its default is only proposed: a line that names no skill is unskilled."""

    def unasked(self) -> int:
        return 0


class _Skill(Widened, frozen=True, kw_only=True):
    def ask(self, ask: Ask, state: State, args: Args) -> Any:
        user, options = state.characters.get(args.get("who", 0)), self.allowed(state, args)
        return ask(
            _Proposed(label=self.label, argument=self.name, options=options, default=best_skill(user) if user else 0)
        )


def _items(state: State, args: Args) -> list[Option]:
    user = state.characters.get(args.get("who", 0))
    return [Option(name, name) for name in dict.fromkeys(item.name for item in (user.gear if user else ()))]


def _backgrounds(state: State, args: Args) -> str:
    user = state.characters.get(args.get("who", 0))
    return " · ".join(user.dwindle.backgrounds) if user else ""


SKILL = _Skill(name="skill", label="Which skill?", options=_skills, usual=_practised, noun="skill", default=0)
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
    BONUS,
    FOR_CHALLENGE,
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
    bonus: int = 0,
    challenge: int = 0,
) -> None:
    name = f"{skill} check" if isinstance(skill, str) else "skill check"
    table.title = f"{table[who].name}'s {name}"
    with playing(table) as host:
        scene, roller = host.scene, host[who]
        roller.trial.begin(CHECK, name[0].upper() + name[1:], scene.rules.skill_target, scene.nobody)
        rank = set_terms(
            host, table.character(who), skill, item, against, edges_of(advantage, disadvantage), backgrounds
        )
        roller.trial.add("bonus", bonus)
        roller.trial.stat = caseless(skill) if isinstance(skill, str) else ""
        succeeds = skills.roll_skill(scene, roller, rank)
        host.conclude(succeeds)
        host.tell(Event("check", roller, what=name, trial=roller.trial))
        against = roller.trial.against
    count_check(table, challenge, succeeds, who, against)


def set_terms(
    host: TableHost,
    character: Character,
    skill: str | int,
    item: str,
    against: int | None,
    edges: int,
    backgrounds: int,
) -> int:
    """Put a move's options into the roll that they have begun, and return the rank of the skill's die."""
    trial, host.item = host[character.id].trial, item
    trial.against = trial.against if against is None else against
    trial.edges |= edges
    trial.backgrounds = backgrounds
    return _rank_of(host.scene.rules, character, skill, item)


def choose_skill(table: MoveContext, who: int) -> int:
    """Ask which skill a power is rolled with, and return its rank.

    An attack starts on the skill that any attack uses, and another power on their best. The unskilled are not asked.
    """
    options, character = SKILL.allowed(table.state, {"who": who}), table.character(who)
    if not best_skill(character) and table.ask.ahead("skill", who) is None:
        return 0
    names = (option.value for option in options if isinstance(option.value, str))
    attacks = isinstance(table.host, TableHost) and table.host[who].trial.kind == ATTACK
    fits = (one_named(table.rules.dwindle.attack_skill, names) if attacks else None) or best_skill(character)
    skill = table.ask(Choice(label="With which skill?", who=who, word="skill", options=options, default=fits))
    return _rank_of(loader_of(table.state).rules, table.character(who), skill)


def pay_for_check(table: MoveContext, who: int, backgrounds: int, setbacks: int) -> list[Shift]:
    """Give the GM a Plot Point for each Background, and pay XP for a Setback: once a roll, however many dice show 1."""
    shifts, points = [], table.rules.dwindle.setback_xp
    if backgrounds:
        shifts.append(Shift(0, "Plot Points", table.party.plot_points, table.party.plot_points + backgrounds))
        change_plot_points(table, backgrounds)
    for one, what in _earners(table, who) if setbacks and points else ():
        before = table.character(one).dwindle.xp
        change_xp(table, one, points)
        shifts.append(Shift(one, what, before, before + points))
    return shifts


def _earners(table: MoveContext, who: int) -> list[tuple[int, str]]:
    """Return the roller of a Setback and whoever narrates it, each with what their XP is called in the log."""
    points = table.rules.dwindle.setback_xp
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
    return [(who, "Setback: XP"), *([(narrator, f"{table[narrator].name} narrates: XP")] if narrator else [])]
