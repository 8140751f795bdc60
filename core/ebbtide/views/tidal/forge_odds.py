"""What a Forge attempt risks, and which options are worth their points. All of it comes from running the move."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations
from typing import Any, Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.character import POOLS, Pool
from ebbtide.model.purse import added
from ebbtide.model.ruleset import Cost
from ebbtide.model.state import State
from ebbtide.moves.ask import Answers, Ask, Unanswered
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Call, call
from ebbtide.moves.odds import chances
from ebbtide.moves.questions import Offer, Question
from ebbtide.rules.common.engine_dice import OVERCLOCK
from ebbtide.rules.common.holding import within_reach
from ebbtide.rules.tidal.forge import forge, stake_for
from ebbtide.rules.tidal.pools import raid_bar

Aid = Literal["boost", "allies", "reroll", "surge", "recover"]
AIDS: tuple[Aid, ...] = get_args(Aid)
OUTCOMES = ("success", "unstable", "collapse", "shattered", "miracle")
# A second d100 would more likely make Unstable worse than better.
WORTH_RECOVERING = ("collapse", "shattered")


class Plan(Struct, frozen=True):
    """An attempt as the player means to make it. With `saves`, each save that applies and can be paid is taken."""

    who: int
    weapon: int = 0
    ultra: bool = False
    aids: frozenset[Aid] = frozenset()
    saves: bool = False
    spice: int = 0
    against: int | None = None
    owner: int = 0

    @property
    def holder(self) -> int:
        """Whose weapon it is: the smith's own, unless it has another `owner`."""
        return self.owner or self.who

    @property
    def call(self) -> Call:
        """The move. What comes after a failure is left to be offered at its moment."""
        options = {"ultra": self.ultra, "boost": "boost" in self.aids, "allies": "allies" in self.aids}
        ahead = {name: value for name, value in {**options, "spice": self.spice, "owner": self.owner}.items() if value}
        against = {} if self.against is None else {"against": self.against}
        return call("forge", who=self.who, weapon=self.weapon, **ahead, **against)

    def decide(self, question: Question) -> Any:
        if not isinstance(question, Offer):
            return question.unasked()
        if question.word == "save":
            return self.saves
        return question.word in self.aids and (question.word != "recover" or question.about in WORTH_RECOVERING)


class Outlook(Struct, frozen=True):
    """`outcomes` are before any save. The rest is after: the mean of each shell lost to failure, and the weapon."""

    outcomes: dict[str, Fraction]
    shells_lost: dict[str, Fraction]
    jammed: Fraction
    shattered: Fraction
    overclocked: Fraction = Fraction()


class Advice(Struct, frozen=True):
    """`points` is the most that the aids can cost. It is `outdone` if another set is as good all round, and better."""

    aids: frozenset[Aid]
    success: Fraction
    shattered: Fraction
    points: int
    outdone: bool = False
    overclocked: Fraction = Fraction()


def cost_of(state: State, aid: Aid) -> Cost:
    rules = state.rules.tidal
    return rules.enhancements[aid] if aid in ("allies", "reroll") else rules.spends[aid]


def aid_barred(state: State, who: int, aid: Aid, beside: frozenset[Aid] = frozenset()) -> str:
    """Return why they cannot count on an aid as well as those `beside` it, or nothing if they can."""
    smith, cost = state.characters[who], cost_of(state, aid)
    if aid == "boost" and any(effect.key == "boost" for effect in smith.effects):
        return f"{smith.name} has {cost.name} ready, and the odds count it."
    if reason := raid_bar(state, cost):
        return reason
    if aid == "allies" and all(character.id == who for character in state.present):
        return "No ally is present."
    if aid == "surge" and smith.tidal.surged:
        return f"{smith.name} has used {cost.name} in this scene."
    promised = _points(state, beside - {aid})[cost.pool]
    left = smith.tidal.pools[cost.pool].now - promised
    if left < cost.cost:
        return f"{cost.name} costs {cost.cost} {cost.pool.title()}; {smith.name} has {left}{' left' * bool(promised)}."
    return ""


def affordable(state: State, who: int, aids: frozenset[Aid]) -> frozenset[Aid]:
    """Those of the aids that can be paid together, the earliest in the attempt first."""
    kept: frozenset[Aid] = frozenset()
    for aid in AIDS:
        if aid in aids and not aid_barred(state, who, aid, kept):
            kept |= {aid}
    return kept


def outlook(state: State, plan: Plan, answers: Answers | None = None) -> Outlook:
    """The odds from here on, given the `answers` so far. Shells that are still to be found are taken as there."""
    state = _with_the_shells(state, plan)
    held = within_reach(state, plan.who)
    shells = list(
        stake_for(state.rules.tidal.forge, state.characters[plan.holder].weapons[plan.weapon], plan.ultra).shells
    )

    def ending(ask: Ask) -> tuple[str, tuple[int, ...], bool, bool]:
        after = _forged(state, plan, ask)
        left, weapon = within_reach(after, plan.who), after.characters[plan.holder].weapons[plan.weapon]
        return (
            _verdict(ask),
            tuple(held[shell] - left.get(shell, 0) for shell in shells),
            weapon.jammed,
            weapon.shattered,
        )

    outcomes, lost = dict.fromkeys((*OUTCOMES, OVERCLOCK), Fraction()), dict.fromkeys(shells, Fraction())
    jammed = shattered = Fraction()
    for (verdict, gone, jams, shatters), chance in chances(ending, answers, plan.decide, whole=True).items():
        outcomes[verdict] += chance
        jammed, shattered = jammed + chance * jams, shattered + chance * shatters
        for shell, count in zip(shells, gone, strict=True):
            lost[shell] += chance * count * (verdict not in ("success", OVERCLOCK))
    overclocked = outcomes.pop(OVERCLOCK)
    return Outlook(outcomes | {"success": outcomes["success"] + overclocked}, lost, jammed, shattered, overclocked)


def _verdict(ask: Ask) -> str:
    """An Overclock is told apart from a plain success."""
    return OVERCLOCK if any(throw.outcome == OVERCLOCK for throw in ask.throws) else ask.verdict


def first_roll(state: State, plan: Plan) -> Question:
    """The d20 as it will be asked for, with its sum term by term."""
    try:
        _forged(_with_the_shells(state, plan), plan, Ask())
    except Unanswered as unanswered:
        return unanswered.questions[0]
    raise AssertionError("the Forge always rolls")


def advise(state: State, plan: Plan, watch: Callable[[float], None] = lambda done: None) -> list[Advice]:
    """Every set of aids that the smith can afford, the likeliest to succeed first. The rest of the plan stays."""
    state = _with_the_shells(state, plan)
    sets = (frozenset(aids) for size in range(len(AIDS) + 1) for aids in combinations(AIDS, size))
    found: list[Advice] = []
    for aids in (aids for aids in sets if affordable(state, plan.who, aids) == aids):
        watch(len(found) / 2 ** len(AIDS))
        found.append(_weighed(state, replace(plan, aids=aids)))
    found.sort(key=lambda advice: (-advice.success, advice.shattered, advice.points))
    return [replace(one, outdone=any(_outdoes(other, one) for other in found)) for one in found]


def _weighed(state: State, plan: Plan) -> Advice:
    odds = defaultdict(Fraction, chances(lambda ask: _forged(state, plan, ask) and "", decide=plan.decide))
    advice = Advice(plan.aids, odds["success"], odds["shattered"], sum(_points(state, plan.aids).values()))
    if state.rules.tidal.forge_band(state.characters[plan.who].species) is None:
        return advice
    return replace(advice, overclocked=outlook(state, plan).overclocked)


def _outdoes(one: Advice, other: Advice) -> bool:
    margins = (
        one.success - other.success,
        other.shattered - one.shattered,
        one.overclocked - other.overclocked,
        Fraction(other.points - one.points),
    )
    return min(margins) >= 0 and max(margins) > 0


def _points(state: State, aids: frozenset[Aid]) -> dict[Pool, int]:
    costs = [cost_of(state, aid) for aid in aids]
    return {pool: sum(cost.cost for cost in costs if cost.pool == pool) for pool in POOLS}


def _forged(state: State, plan: Plan, ask: Ask) -> State:
    with MoveContext(state, (), ask) as table:
        forge(table, **plan.call.args)
    return table.state


def _with_the_shells(state: State, plan: Plan) -> State:
    weapon = state.characters[plan.holder].weapons[plan.weapon]
    stash = added(state.party.stash, stake_for(state.rules.tidal.forge, weapon, plan.ultra).shells)
    return replace(state, party=replace(state.party, stash=stash))
