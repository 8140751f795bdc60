"""The reference sheet: the tables that get looked up, as this campaign plays them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ebbtide.model.character import POOLS, RESOURCES, TOP_RANK
from ebbtide.model.fight import LEVELS, Scaling
from ebbtide.model.names import listed, signed
from ebbtide.model.purse import added, described
from ebbtide.model.ruleset import DwindleRules, LootRow, TidalRules
from ebbtide.model.state import State
from ebbtide.moves.odds import percent
from ebbtide.rules.dwindle.check import chance_to_dwindle, chance_to_last, expected_uses
from ebbtide.rules.dwindle.trauma import boxes_of
from ebbtide.rules.tidal.difficulty import enemy_changes
from ebbtide.rules.tidal.pools import price
from ebbtide.rules.tidal.recovery import band
from ebbtide.views.rulebook.book_tables import failures_in_words
from ebbtide.views.sheets.blocks import REST, Block, Heading, Row, Sheet, Stack, Text
from ebbtide.views.sheets.parts import grid, masthead, notes, section, sheet
from ebbtide.views.sheets.summary_dwindle import check_in_words, resource_in_words, return_in_words
from ebbtide.views.sheets.summary_tidal import refill_in_words, spend_in_words

_RUNS = (2, 3, 4, 5, 7, 10, 15, 20)


def reference_sheet(state: State, house_rules: Sequence[str]) -> Sheet:
    blocks: list[Block] = [masthead(state, "Table reference")]
    if state.plays("tidal"):
        blocks += _tidal(state)
    if state.plays("dwindle"):
        blocks += _dwindle(state.rules.dwindle)
        if not state.plays("tidal"):
            blocks += _dwindle_odds(state.rules.dwindle)
    changes = "\n".join(f"• {change}" for change in house_rules)
    blocks.append(notes(changes or "None: this table plays the rules as they come.", "House rules"))
    return sheet(state, "Table reference", blocks, most_zoom=1.06 if state.plays("tidal") else 1.18)


def _tidal(state: State) -> Iterator[Block]:
    rules = state.rules.tidal
    yield Stack((Heading("Tidal Blades", major=True), Row((_recovery(rules), _loot(rules)), (0.46, REST))), gap=4)
    yield Row((_forge(rules), _failure_matrix(rules)), (0.38, REST))
    yield _difficulty(state)
    if not state.plays("dwindle"):
        # Alone on the page, there is room for what is otherwise only on the summaries.
        spends = [(one.name, price(one), spend_in_words(key, one)) for key, one in rules.spends.items()]
        yield section("Spends", grid(spends, (110, 70, REST), styles=("strong",), padding=0.8))


def _recovery(rules: TidalRules) -> Stack:
    rows = [
        (recovery.name, *(refill_in_words(recovery, pool) or "–" for pool in POOLS))
        for recovery in (*rules.rests.values(), *rules.fruits.values())
    ]
    table = grid(rows, (REST, 34, 36, 34, 42), ("", *(pool.title() for pool in POOLS)), ("strong",))
    return section("Recovery", table, aside=f"A share of the maximum rounds {'up' if rules.round_half_up else 'down'}")


def _loot(rules: TidalRules) -> Stack:
    def recovers(row: LootRow) -> str:
        if not row.recovers:
            return f"{'Any one' if row.chooses else 'Their lowest'} pool, in full"
        return f"{row.recovers} in {'any one' if row.chooses else 'their lowest'} pool"

    rows = [(band(row), described(row.goods), recovers(row)) for row in rules.loot]
    table = grid(rows, (28, REST, 98), ("d20", "The party finds", "Each recovers"), ("strong",))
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
    table = grid(rows, (54, REST), styles=("strong", "small"))
    return section("Omni-Forge", table, aside=f"d20 + Spirit + trait, to reach {forge.target}")


def _failure_matrix(rules: TidalRules) -> Stack:
    forge, results = rules.forge, failures_in_words(rules)
    rows = [(f"{row.low:02}–{row.high:02}", row.result.title(), *results[row.result]) for row in forge.matrix]
    table = grid(rows, (36, 44, REST, 98), ("d100", "", "Result", "Save"), ("strong", "strong", "small", "small"))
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
    table = grid(rows, (42, 114, 84, 34, REST), titles, ("strong", "small", "small", "small", "small"))
    return section("Difficulty", table, aside="A Depleted party meets Low's HP if its total is that low too")


def _dwindle(rules: DwindleRules) -> Iterator[Block]:
    ranks = [
        (
            str(rank),
            rules.die_name(rank),
            percent(chance_to_dwindle(rules, rank)),
            f"{float(expected_uses(rules, rank)):.1f}".removesuffix(".0"),
        )
        for rank in range(1, TOP_RANK + 1)
    ]
    uses = [(one.title(), resource_in_words(rules, one), return_in_words(rules, one)) for one in RESOURCES]
    tables = (
        grid(ranks, (22, 22, 36, REST), ("Rank", "Die", "Dwindles", "Mean uses"), ("body", "strong")),
        grid(uses, (54, REST, REST), ("Resource", "Use", "Comes back"), ("strong", "small", "small")),
    )
    yield Stack((Heading("Dwindle", check_in_words(rules), major=True), Row(tables, (136, REST))), gap=4)
    tiers = listed(
        f"{'/'.join(map(str, boxes_of(rules, tier)))} (tier {tier})" for tier in sorted(set(rules.trauma_tiers))
    )
    paying = "Paying rolls them afresh." if rules.pay_rolls_afresh else "Paying keeps the counted rolls."
    rulings = {
        "Skill check": f"d20 and the skill's die, to reach {rules.skill_target}. An item makes the die one size "
        "bigger. A die at its highest is a Bonus, and a 1 is a Setback.",
        "Large purchase": "The price is so many Wealth checks. Pay blind, or count first at no risk; then pay, owe "
        f"the rest or walk away. {paying}",
        "Trauma": f"A d6 picks among boxes {tiers}. The highest full tier adds to the target. At "
        f"{rules.healing_fills_at} healing progress, each Trauma drops a tier and the lowest clear.",
        "Group Tier": f"Tiers 2 to {TOP_RANK} cost {listed(map(str, rules.tier_xp))} team XP. No rank stands above it.",
    }
    yield grid([(Text(name, "strong"), text) for name, text in rulings.items()], (66, REST), styles=("body", "small"))


def _dwindle_odds(rules: DwindleRules) -> Iterator[Block]:
    ranks = range(1, TOP_RANK + 1)
    lasts = [(rules.die_name(rank), *(percent(chance_to_last(rules, rank, run)) for run in _RUNS)) for rank in ranks]
    table = grid(lasts, (48, *[REST] * len(_RUNS)), ("", *(f"{run} checks" for run in _RUNS)), ("strong",))
    yield section("Will it last?", table, aside="The chance that a die gives so many uses, or meets such a price")
    penalties = [0, *sorted(set(rules.trauma_tiers))]
    succeeds = [
        (
            f"d20+{rules.die_name(rank)}" if rank else "d20",
            *(percent(_skill_chance(rules, rank, rules.skill_target + penalty)) for penalty in penalties),
        )
        for rank in (0, *ranks)
    ]
    titles = ("", *(f"Trauma tier {penalty} full" if penalty else "No tier full" for penalty in penalties))
    table = grid(succeeds, (48, *[REST] * len(penalties)), titles, ("strong",))
    yield section("Skill checks", table, aside="The chance of success")


def _skill_chance(rules: DwindleRules, rank: int, target: int) -> Fraction:
    faces = range(1, rules.sides(rank) + 1) if rank else range(1)
    return Fraction(sum(d20 + face >= target for d20 in range(1, 21) for face in faces), 20 * len(faces))
