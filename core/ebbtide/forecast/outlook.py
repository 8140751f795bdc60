"""The exact odds of what each Dwindle resource has left, after so many uses and hits."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, partial

from msgspec import Struct

from ebbtide.model.bounds import check_number
from ebbtide.model.character import RESOURCES, Resource
from ebbtide.model.ruleset import DwindleRules
from ebbtide.model.state import State
from ebbtide.refusal import Refusal
from ebbtide.rules.common.resource_checks import ranks_after

MOST_CHECKS = 30

Odds = Mapping[int, Fraction]


class Demands(Struct, frozen=True):
    """What one encounter asks of each character: uses of Class and of each other resource, and hits to block."""

    class_uses: int = 3
    other_uses: int = 1
    hits: int = 2
    damage: int = 3


class Prospect(Struct, frozen=True):
    """`chances` are those of each rank being left, from the `rank` that it has now."""

    who: int
    name: str
    resource: Resource
    rank: int
    chances: Odds

    @property
    def mean_rank(self) -> Fraction:
        return sum((rank * chance for rank, chance in self.chances.items()), Fraction())

    @property
    def chance_spent(self) -> Fraction:
        return self.chances.get(0, Fraction())


def outlook(state: State, demands: Demands) -> list[Prospect]:
    """A prospect for each resource that someone present has. They block all that they can of each hit."""
    if not state.present:
        raise Refusal("Nobody is present. Add a character, or mark one present, for an outlook.")
    check_number("Uses of Class", demands.class_uses, 0, MOST_CHECKS)
    check_number("Uses of the other resources", demands.other_uses, 0, MOST_CHECKS)
    check_number("Hits", demands.hits, 0, MOST_CHECKS)
    check_number("The damage of a hit", demands.damage, 1)
    after_a_fight, tier = cache(partial(_after_a_fight, state.rules.dwindle, demands)), state.party.tier
    return [
        Prospect(character.id, character.name, resource, rank, after_a_fight(resource, rank))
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
