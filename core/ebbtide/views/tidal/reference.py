"""Tidal Blades on the reference sheet."""

from collections.abc import Iterator

from ebbtide.model.character import POOLS
from ebbtide.model.fight import LEVELS, Scaling
from ebbtide.model.names import signed
from ebbtide.model.purse import added, described
from ebbtide.model.ruleset import LootRow, TidalRules
from ebbtide.model.state import State
from ebbtide.rules.tidal.difficulty import enemy_changes
from ebbtide.rules.tidal.overclocks import overclock_in_words
from ebbtide.rules.tidal.pools import price
from ebbtide.rules.tidal.recovery import band
from ebbtide.views.common.blocks import REST, Block, Heading, Row, Stack
from ebbtide.views.common.game import ReferencePart
from ebbtide.views.common.page_parts import grid, section
from ebbtide.views.tidal.book_tables import failures_in_words
from ebbtide.views.tidal.summary import refill_in_words, spend_in_words


def reference_part(state: State, alone: bool) -> ReferencePart:
    return ReferencePart(tuple(_blocks(state, alone)), most_zoom=1.06)


def _blocks(state: State, alone: bool) -> Iterator[Block]:
    rules = state.rules.tidal
    yield Stack(
        (
            Heading("Tidal Blades", major=True, motif="tidal"),
            Row((_recovery(rules), _loot(rules)), (0.42, REST), wraps=True),
        ),
        gap=4,
    )
    yield Row((_forge(rules), _failure_matrix(rules)), (0.42, REST), wraps=True)
    yield _difficulty(state)
    yield from _optional(rules)
    if alone:
        # Alone on the page, there is room for what is otherwise only on the summaries.
        spends = [(one.name, price(one), spend_in_words(key, one)) for key, one in rules.spends.items()]
        yield section("Spends", grid(spends, (110, 70, REST), styles=("strong",), padding=0.8))


def _optional(rules: TidalRules) -> Iterator[Block]:
    bands = [
        (one.name, f"The Forge fails on {one.fails} or less. On {one.overclocks} or more: {overclock_in_words(one)}")
        for one in rules.heritage.heritages.values()
    ]
    converging = (
        "Two allies of different heritage share the cost, once a Long Rest. "
        f"Larger from {rules.convergence.large_from} players"
    )
    galley = (
        f"A Star Berry heals {rules.galley.berry_heals}, or two for {rules.galley.sharing} Synergy. "
        f"1 Spice gives a group check {signed(rules.galley.spice_bonus)}"
    )
    rows = (
        bands * rules.heritage.on
        + [("Convergence", converging)] * rules.convergence.on
        + [("Galley", galley)] * rules.galley.on
    )
    if rows:
        yield section("Optional rules", grid(rows, (90, REST), styles=("strong", "body"), padding=0.8))


def _recovery(rules: TidalRules) -> Stack:
    rows = [
        (recovery.name, *(refill_in_words(recovery, pool) or "–" for pool in POOLS))
        for recovery in (*rules.rests.values(), *rules.fruits.values())
    ]
    table = grid(rows, (REST, 28, 32, 28, 38), ("", *(pool.title() for pool in POOLS)), ("strong",))
    return section("Recovery", table, aside=f"A share of the maximum rounds {'up' if rules.round_half_up else 'down'}")


def _loot(rules: TidalRules) -> Stack:
    def recovers(row: LootRow) -> str:
        if not row.recovers:
            return f"{'Any one' if row.chooses else 'Their lowest'} pool, in full"
        return f"{row.recovers} in {'any one' if row.chooses else 'their lowest'} pool"

    rows = [(band(row), described(row.goods), recovers(row)) for row in rules.loot]
    table = grid(rows, (28, REST, 90), ("d20", "The party finds", "Each recovers"), ("strong",))
    return section("Loot", table, aside="Once a scene")


def _forge(rules: TidalRules) -> Stack:
    forge, more = rules.forge, rules.enhancements
    boost, recover = rules.spends["boost"], rules.spends["recover"]
    rows = [
        ("Tier 2", described(forge.tier_2)),
        ("Tier 3", described(forge.tier_3)),
        ("Ultra-Jump", f"{described(added(forge.tier_3, forge.jump_tax))}; at {signed(-forge.ultra_penalty)}"),
        (price(boost), f"{signed(boost.amount)} to the roll"),
        (price(more["allies"]), f"{signed(more['allies'].amount)} for each ally present"),
        (price(more["reroll"]), "Roll the d20 again"),
        (price(recover), f"A new d100{'; keep the better' if forge.keep_better_save else ', which stands'}"),
    ]
    table = grid(rows, (54, REST), styles=("strong", "body"))
    return section("Omni-Forge", table, aside=f"d20 + Spirit + trait, to reach {forge.target}")


def _failure_matrix(rules: TidalRules) -> Stack:
    forge, results = rules.forge, failures_in_words(rules)
    rows = [(f"{row.low:02}–{row.high:02}", row.result.title(), *results[row.result]) for row in forge.matrix]
    table = grid(rows, (32, 44, 0.33, REST), ("d100", "", "Result", "Save"), ("strong", "strong", "body", "body"))
    return section("Failure Matrix", table, aside="After a failed Forge")


def _difficulty(state: State) -> Stack:
    rules = state.rules.tidal.difficulty
    pool = "party-wide pool" if rules.party_wide else "pool"
    when = {
        "high": f"Every {pool} above {rules.high_above}%",
        "medium": "Anything between",
        "low": f"All points together below {rules.low_below}%",
        "depleted": f"Any {pool} empty",
    }
    changes = {
        level: enemy_changes(Scaling(level, "", one.hp_percent, one.accuracy)) for level, one in rules.levels.items()
    }
    changes["depleted"] += ", or as Low"
    rows = [
        (
            level.title(),
            when[level],
            changes[level],
            f"{rules.levels[level].drain_low}–{rules.levels[level].drain_high}%",
            rules.levels[level].advice,
        )
        for level in LEVELS
    ]
    titles = ("", "When", "Enemies", "Drain", "")
    table = grid(rows, (42, 0.25, 0.2, 36, REST), titles, ("strong", "body", "body", "body", "body"))
    return section("Difficulty", table, aside="A Depleted party meets Low's HP if its total is that low too")
