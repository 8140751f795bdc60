"""With Dwindle alone nothing has to be sampled: these are the exact odds of what each resource has left."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial

from msgspec import Struct

from ebbtide.forecast import scenario
from ebbtide.forecast.progress import Watch, unwatched
from ebbtide.model.bounds import check_number
from ebbtide.model.character import RESOURCES, Resource
from ebbtide.model.encounter import DayStep
from ebbtide.model.ruleset import DwindleRules
from ebbtide.model.state import State
from ebbtide.moves.move import call
from ebbtide.refusal import Refusal
from ebbtide.rules.common.resource_checks import ranks_after

MOST_CHECKS = 30
ONE_FIGHT = (DayStep("encounter"),)

Odds = Mapping[int, Fraction]


class Demands(Struct, frozen=True):
    """What one encounter asks of each character: uses of Class and of each other resource, and hits to block."""

    class_uses: int = 3
    other_uses: int = 1
    hits: int = 2
    damage: int = 3


class Prospect(Struct, frozen=True):
    """`ranks` is the chance of each rank being left, at the outset and then after each step."""

    who: int
    name: str
    resource: Resource
    ranks: tuple[Odds, ...]

    def mean_rank(self, after: int = -1) -> Fraction:
        return sum((rank * chance for rank, chance in self.ranks[after].items()), Fraction())

    def chance_spent(self, after: int = -1) -> Fraction:
        return self.ranks[after].get(0, Fraction())


def outlook(
    state: State, demands: Demands, steps: Sequence[DayStep] = ONE_FIGHT, watch: Watch = unwatched
) -> list[Prospect]:
    """A prospect for each resource that someone present has. They block all that they can of each hit."""
    if not state.present:
        raise Refusal("Nobody is present. Add a character, or mark one present, for an outlook.")
    check_number("Uses of Class", demands.class_uses, 0, MOST_CHECKS)
    check_number("Uses of the other resources", demands.other_uses, 0, MOST_CHECKS)
    check_number("Hits", demands.hits, 0, MOST_CHECKS)
    check_number("The damage of a hit", demands.damage, 1)
    rules, tier = state.rules.dwindle, state.party.tier
    rested = scenario.after(state, call("short rest")).present[0].rank("class", tier)

    @cache
    def course(resource: Resource, rank: int) -> tuple[Odds, ...]:
        ranks: list[Odds] = [{rank: Fraction(1)}]
        wear = cache(partial(_after_a_fight, rules, demands, resource))
        for step in steps:
            watch(0)
            if step.kind == "encounter":
                ranks.append(_then(ranks[-1], wear))
            else:
                ranks.append({rested: Fraction(1)} if resource == "class" else ranks[-1])
        return tuple(ranks)

    return [
        Prospect(character.id, character.name, resource, course(resource, rank))
        for character in state.present
        for resource in RESOURCES
        if (rank := character.rank(resource, tier)) or resource == "class"
    ]


def _after_a_fight(rules: DwindleRules, demands: Demands, resource: Resource, rank: int) -> Odds:
    if resource != "armor":
        return ranks_after(rules, rank, demands.class_uses if resource == "class" else demands.other_uses)
    block = cache(lambda rank: ranks_after(rules, rank, min(demands.damage, rank * rules.block_per_rank)))
    odds: Odds = {rank: Fraction(1)}
    for _ in range(demands.hits):
        odds = _then(odds, block)
    return odds


def _then(odds: Odds, step: Callable[[int], Odds]) -> Odds:
    after: dict[int, Fraction] = defaultdict(Fraction)
    for rank, chance in odds.items():
        for left, next_chance in step(rank).items():
            after[left] += chance * next_chance
    return dict(after)
