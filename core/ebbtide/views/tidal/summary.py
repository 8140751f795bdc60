"""Tidal Blades on a character summary: pools and their spends, rolls worked out, and weapons."""

from collections.abc import Iterator

from ebbtide.model.character import POOLS, Character, Pool
from ebbtide.model.names import listed, signed
from ebbtide.model.ruleset import Recovery, Spend, TidalRules
from ebbtide.model.state import State
from ebbtide.rules.tidal.pools import price
from ebbtide.rules.tidal.spends import gives
from ebbtide.views.common.blocks import REST, Block, Boxes, Card, Grid, Heading, Row, Stack, Text, Ticks
from ebbtide.views.common.game import SummaryPart
from ebbtide.views.common.page_parts import d20, dotted, grid, out_of, section, tally

_MOST_POOL_BOXES = 60
_PADDING = {False: 0.8, True: 2.4}
# What a player needs to know beyond the few characters of `gives`.
_IN_FULL = {
    "advantage": "{} on your next attack",
    "armor": "{} until your next turn",
    "boost": "{}, once a roll",
    "critical": "An attack's {}",
    "damage": "{} on your next attack",
    "heal": "Heal {}",
    "help": "{} to their next check",
    "insight": "Learn {} of an enemy",
    "pierce": "Your next attack {}",
    "push": "{} check",
    "recover": "Failed Forge: {}",
    "shrug": "{} from one hit",
    "steadfast": "{} for a round",
    "strike": "Attack together, {}",
    "surge": "{} at a failed roll",
}


def summary_part(state: State, character: Character, blank: bool, named: bool, alone: bool) -> SummaryPart:
    own = character.tidal
    return SummaryPart(
        # Alone on the page, its rows can breathe.
        tuple(_blocks(state.rules.tidal, character, blank, named, roomy=alone)),
        most_zoom=1.12 if alone else 1.06,
        figures={
            "Accuracy": signed(own.accuracy + own.species_accuracy),
            "Evasion": str(own.evasion),
            "Armor": str(own.armor),
        },
    )


def _blocks(rules: TidalRules, character: Character, blank: bool, named: bool, roomy: bool) -> Iterator[Block]:
    cards = [_pool(rules, character, pool, blank, named, roomy) for pool in POOLS]
    rests = (f"{rest.name}: {_regained(rules, rest, character if named else None)}" for rest in rules.rests.values())
    yield Stack(
        (
            Heading("Tidal Blades", dotted(*rests), major=True, motif="tidal"),
            Row(tuple(cards[:2]), gap=5),
            Row(tuple(cards[2:]), gap=5),
        ),
        gap=5,
    )
    beside = Stack((_weapons(character, named), _checks(character, named)), gap=5)
    yield Row((_rolls(rules, character, named, roomy), beside), (0.6, REST))


def spend_in_words(key: str, spend: Spend, tier: int | None = None) -> str:
    """`Heal 1d6+3 HP`, for a character of Tier 3."""
    if spend.effect == "note":
        words = "An ally moves, as a reaction" if key == "maneuver" else "As the GM rules"
    elif spend.effect == "help" and spend.allies:
        words = f"{gives(spend)} to " + (
            "an ally's next check" if spend.allies == 1 else f"{spend.allies} allies' checks"
        )
    else:
        words = _IN_FULL[spend.effect].format(gives(spend))
        if spend.allies and spend.effect != "strike":
            words = f"{'An ally' if spend.allies == 1 else f'{spend.allies} allies'}: {gives(spend)}"
    if tier is not None:
        words = words.replace(" + Tier", signed(tier))
    return words[0].upper() + words[1:] + " (raids)" * spend.raid_only


def refill_in_words(recovery: Recovery, pool: Pool) -> str:
    refill = recovery.refills.get(pool)
    if refill is None or not (refill.percent or refill.points):
        return ""
    if refill.percent >= 100:
        return "full"
    return " ".join([f"+{refill.percent}%"] * bool(refill.percent) + [f"+{refill.points}"] * bool(refill.points))


def _regained(rules: TidalRules, rest: Recovery, character: Character | None) -> str:
    amounts = {pool: words for pool in POOLS if (words := refill_in_words(rest, pool))}
    if [*amounts.values()] == ["full"] * len(POOLS):
        return "all full"
    for pool, refill in rest.refills.items():
        if character and 0 < refill.percent < 100:
            hundredths = character.tidal.pools[pool].most * refill.percent
            share = max((hundredths + 99 * rules.round_half_up) // 100, min(1, hundredths))
            amounts[pool] = f"+{share + refill.points}"
    return ", ".join(f"{pool.title()} {amount}" for pool, amount in amounts.items()) or "nothing"


def _pool(rules: TidalRules, character: Character, pool: Pool, blank: bool, named: bool, roomy: bool) -> Card:
    points = character.tidal.pools[pool]
    size = 8.6 if roomy else 7.4 if named else 6.2
    boxes = tally(points.now, points.most, blank, _MOST_POOL_BOXES, size) if named else Boxes(20, size=size)
    title = Text(out_of(points.now, points.most, blank) if named else "", "heading", lead=pool.title(), motif=pool)
    rows: list[tuple[Block, ...]] = []
    for key, spend in rules.spends.items():
        if spend.pool == pool:
            does: Block = Text(spend_in_words(key, spend, character.tier if named else None), "small")
            if spend.effect == "surge":
                once = Ticks((("once a scene", character.tidal.surged and not blank),), size=7)
                does = Row((Text(gives(spend).capitalize(), "small"), once), (52, REST), gap=2, middle=True)
            rows.append((Text(lead=str(spend.cost), aside="pt" if spend.cost == 1 else "pts"), Text(spend.name), does))
    head = Stack((title, boxes)) if roomy else Row((title, boxes), (98 if named else 69, REST), gap=3, middle=True)
    return Card((head, Grid(tuple(rows), (21, 77, REST), padding=_PADDING[roomy], closed=False)), gap=3)


def _rolls(rules: TidalRules, character: Character, named: bool, roomy: bool) -> Stack:
    own, more = character.tidal, rules.enhancements
    accuracy = own.accuracy + own.species_accuracy
    band = rules.forge_band(character.species)
    forging = f"Reach {band.fails + 1}; {band.overclocks} Overclocks" if band else f"Reach {rules.forge.target}"
    spice = f"{signed(rules.spice_bonus)} for each Spice"

    def roll(bonus: int, formula: str) -> str:
        return d20(bonus) if named else f"d20 + {formula}"

    rows = [
        (
            "Attack",
            roll(accuracy, "Accuracy"),
            f"{'Meet' if rules.attack_meets_evasion else 'Beat'} Evasion. "
            f"20 deals ×{rules.critical_multiplier}; 1 misses",
        ),
        (
            "Heavy Attack",
            roll(accuracy - rules.heavy_penalty, f"Accuracy {signed(-rules.heavy_penalty)}"),
            f"{price(more['elemental'])}: +{more['elemental'].dice} elemental",
        ),
        (
            "Defensive Stance",
            f"{signed(rules.stance_armor)} Armor",
            f"A round; {price(more['stance'])} makes it {signed(rules.stance_armor + more['stance'].amount)}",
        ),
        (
            "Assist",
            f"{signed(rules.help_bonus)} to an ally",
            f"Free; {price(more['help'])} makes it {signed(more['help'].amount)}",
        ),
        ("Spell", roll(own.spirit_rating, "Spirit"), "Put in as much Spirit as you like"),
        ("Spirit Check", roll(own.spirit_rating, "Spirit"), spice),
        (
            "Focus Check",
            roll(own.focus_rating + own.species_accuracy, "Focus"),
            "With your species' Accuracy",
        ),
        ("Forge", roll(own.spirit_rating + own.forge_trait, "Spirit + trait"), f"{forging}. {spice}"),
    ]
    targets = listed((f"{number} {name}" for name, number in sorted(rules.targets.items(), key=lambda t: t[1])), "or")
    table = grid(rows, (74, 56 if named else 84, REST), styles=("body", "strong", "small"), padding=_PADDING[roomy])
    return section("Rolls and actions", table, aside=f"A check must reach {targets}")


def _weapons(character: Character, named: bool) -> Stack:
    rows: list[tuple[str | Block, ...]] = [
        (
            Text(
                weapon.name,
                aside=", ".join(
                    filter(None, (weapon.damage_type, f"weapon Tier {weapon.tier}", "Shattered" * weapon.shattered))
                ),
            ),
            weapon.deals,
            Ticks((("Jammed", weapon.jammed),), size=7),
        )
        for weapon in character.tidal.weapons
    ]
    rows += [("", "", Ticks((("Jammed", False),), size=7))] * ((2 if named else 3) - len(rows))
    return section("Weapons", grid(rows, (REST, 38, 42), styles=("body", "strong")))


def _checks(character: Character, named: bool) -> Stack:
    species = character.tidal.species_bonus
    rows = [(stat, d20(bonus + species)) for stat, bonus in sorted(character.stats.items())]
    rows.append(("Any other" if rows else "Any check", d20(species)))
    if not named:
        rows = [("Spirit rating", ""), ("Focus rating", ""), ("Forge trait", ""), ("Species bonus", "")]
    rows += [("", "")] * max(8 - len(rows), len(rows) % 2)
    halves = (grid(half, (REST, 30 if named else 12), styles=("body", "strong")) for half in (rows[::2], rows[1::2]))
    return section("Checks" if named else "Stats", Row(tuple(halves), gap=8))
