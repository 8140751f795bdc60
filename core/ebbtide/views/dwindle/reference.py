"""Dwindle on the reference sheet."""

from collections.abc import Iterator
from fractions import Fraction

from ebbtide.model.character import RESOURCES, TOP_RANK
from ebbtide.model.names import listed
from ebbtide.model.ruleset import DwindleRules
from ebbtide.moves.odds import percent
from ebbtide.rules.common.resource_checks import chance_to_dwindle, chance_to_last, expected_uses
from ebbtide.views.common.blocks import REST, Block, Heading, Row, Stack, Style, Text
from ebbtide.views.common.game import ReferencePart
from ebbtide.views.common.page_parts import grid, section
from ebbtide.views.dwindle.summary import check_in_words, resource_in_words, return_in_words

_RUNS = (2, 3, 4, 5, 7, 10, 15, 20)
_SMALL: list[Style] = ["small"]
_ODDS: list[Style] = ["strong", *_SMALL * len(_RUNS)]


def reference_part(rules: DwindleRules, alone: bool) -> ReferencePart:
    return ReferencePart((*_tables(rules), *(_odds(rules) if alone else ())), most_zoom=1.12)


def _tables(rules: DwindleRules) -> Iterator[Block]:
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
        grid(ranks, (20, 20, 34, REST), ("Rank", "Die", "Dwindles", "Mean uses"), ("body", "strong", "small", "small")),
        grid(uses, (54, REST, REST), ("Resource", "Use", "Comes back"), ("strong", "body", "body")),
    )
    yield Stack(
        (Heading("Dwindle", check_in_words(rules), major=True, motif="dwindle"), Row(tables, (124, REST))), gap=4
    )
    tiers = listed(
        f"{'/'.join(map(str, rules.trauma_boxes(tier)))} (tier {tier})" for tier in sorted(set(rules.trauma_tiers))
    )
    paying = "Paying rolls them afresh." if rules.pay_rolls_afresh else "Paying keeps the counted rolls."
    rulings = {
        "Skill check": f"d20 and the skill's die, to reach {rules.skill_target}. An item makes the die one size "
        "bigger. A die at its highest is a Bonus, and a 1 is a Setback.",
        "Backgrounds": f"One adds a {rules.die_name(1)}, and each further one raises that die. Each gives the GM "
        f"a Plot Point. A Setback gives {rules.setback_xp} XP to the roller and to its narrator.",
        "Large purchase": "The price is so many Wealth checks. Pay blind, or count first at no risk; then pay, owe "
        f"the rest or walk away. {paying}",
        "Trauma": f"A d6 picks among boxes {tiers}. The highest full tier adds to the target. At "
        f"{rules.healing_fills_at} healing progress, each Trauma drops a tier and the lowest clear.",
        "Group Tier": f"Tiers 2 to {TOP_RANK} cost {listed(map(str, rules.tier_xp))} team XP. No rank stands above it.",
    }
    yield grid([(Text(name, "strong"), text) for name, text in rulings.items()], (70, REST), styles=("body", "body"))


def _odds(rules: DwindleRules) -> Iterator[Block]:
    attack = (
        f"A {rules.attack_skill} check, then the weapon's damage; Break the weapon for {rules.break_bonus} more. "
        "Enemies roll only damage."
    )
    yield grid([(Text("Attack", "strong"), attack)], (70, REST), styles=("body", "body"))
    ranks = range(1, TOP_RANK + 1)
    lasts = [(rules.die_name(rank), *(percent(chance_to_last(rules, rank, run)) for run in _RUNS)) for rank in ranks]
    table = grid(lasts, (48, *[REST] * len(_RUNS)), ("", *(f"{run} checks" for run in _RUNS)), _ODDS)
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
    table = grid(succeeds, (48, *[REST] * len(penalties)), titles, _ODDS)
    yield section("Skill checks", table, aside="The chance of success")


def _skill_chance(rules: DwindleRules, rank: int, target: int) -> Fraction:
    faces = range(1, rules.sides(rank) + 1) if rank else range(1)
    return Fraction(sum(d20 + face >= target for d20 in range(1, 21) for face in faces), 20 * len(faces))
