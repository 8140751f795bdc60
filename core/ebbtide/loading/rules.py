"""A campaign's rule tables as the engine's numbers."""

from collections.abc import Collection

from ebbtide.engine import rules as engine
from ebbtide.loading.conditions import Conditions
from ebbtide.loading.dice import arm_for
from ebbtide.model.character import POOLS
from ebbtide.model.ruleset import Cost, Recovery, Ruleset, Spend
from ebbtide.model.written_as_powers import spend_effect, stance_effect

# The resources that a fight uses, in the order of the engine's slots.
RANKS = ("class", "armor")


def loaded_rules(rules: Ruleset, games: Collection[str], tier: int, conditions: Conditions) -> engine.Rules:
    made, tidal, dwindle = engine.Rules(), rules.tidal, rules.dwindle
    spends, more = tidal.spends, tidal.enhancements
    made.all_roll = "tidal" in games
    made.pool_names, made.rank_names = [pool.title() for pool in POOLS], [rank.title() for rank in RANKS]

    made.must_exceed_by = 0 if tidal.attack_meets_evasion else 1
    made.critical_multiplier, made.heavy_penalty = tidal.critical_multiplier, tidal.heavy_penalty
    made.elemental_damage = arm_for(more["elemental"].name, more["elemental"].dice)
    made.stance, made.better_stance = (conditions.of(stance_effect(tidal, enhanced)) for enhanced in (False, True))
    made.steadfast = conditions.of(spend_effect("unbreakable", spends["unbreakable"], ""))
    made.surge = offer_of("surge", spends["surge"], engine.SURGE)
    made.critical = offer_of("critical", spends["critical"], engine.CRITICAL)
    made.shrug = offer_of("shrug", spends["shrug"], engine.SHRUG)
    made.unbreakable = offer_of("unbreakable", spends["unbreakable"], engine.UNBREAKABLE)
    made.elemental = offer_of("elemental", more["elemental"], engine.ELEMENTAL)
    made.enhance_stance = offer_of("enhanced", more["stance"], engine.BETTER_STANCE)
    made.forge_reroll = offer_of("reroll", more["reroll"], engine.FORGE_REROLL)
    made.short_rest, made.long_rest = refills_of(tidal.rests["short"]), refills_of(tidal.rests["long"])
    made.rounds_half_up, made.reads_party_wide = tidal.round_half_up, tidal.difficulty.party_wide
    made.high_above, made.low_below = tidal.difficulty.high_above, tidal.difficulty.low_below

    made.tier, made.rank_dice, made.dwindles_on = tier, list(dwindle.rank_dice), dwindle.dwindles_on
    made.block_per_rank, made.skill_target = dwindle.block_per_rank, dwindle.skill_target
    return made


def offer_of(word: str, cost: Cost, kind: int = engine.OTHER_OFFER) -> engine.Offer:
    raid_only = isinstance(cost, Spend) and cost.raid_only
    return engine.Offer(kind, word, cost.name, POOLS.index(cost.pool), cost.cost, cost.amount, raid_only)


def refills_of(recovery: Recovery) -> list[engine.Refill]:
    refills = ((slot, recovery.refills.get(pool)) for slot, pool in enumerate(POOLS))
    return [engine.Refill(slot, refill.percent, refill.points) for slot, refill in refills if refill]
