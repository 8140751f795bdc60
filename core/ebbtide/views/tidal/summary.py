"""Tidal Blades on a character summary: pools and their spends, rolls worked out, and weapons."""

from ebbtide.model.character import POOLS, Character, Pool
from ebbtide.model.item import Holding
from ebbtide.model.names import listed, signed
from ebbtide.model.ruleset import Recovery, Spend, TidalRules
from ebbtide.model.state import State
from ebbtide.rules.tidal.pools import price
from ebbtide.rules.tidal.spends import MANEUVER, gives
from ebbtide.views.common.blocks import PITCH, REST, Bar, Block, Boxes, Row, Stack, Text, Ticks
from ebbtide.views.common.game import SummaryPart
from ebbtide.views.common.page_parts import band, d20, dotted, grid, in_rows, out_of, section, tally

_MOST_POOL_BOXES = 60
_BLANK_POOL_BOXES = 15
_ROOMY_PITCH, _BRIEF_PITCH = 15, 10.5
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
    own, rules = character.tidal, state.rules.tidal
    pitch = _ROOMY_PITCH if alone else PITCH
    pools = [_pool(rules, character, pool, blank, named) for pool in POOLS]
    rests = (f"{rest.name}: {_regained(rules, rest, character if named else None)}" for rest in rules.rests.values())
    rested = Text(dotted(*rests), "small", motif="recovery")
    return SummaryPart(
        (
            band(*pools[:2], pitch=pitch),
            Stack((band(*pools[2:], pitch=pitch), rested)),
            band(_rolls(rules, character, named), (_weapons(character), _checks(character, named)), pitch=pitch),
        ),
        (
            band(*(_brief_pool(rules, character, pool, blank) for pool in POOLS), pitch=_BRIEF_PITCH),
            Stack((_brief_rolls(character), rested) if alone else (_brief_rolls(character),), gap=1),
        ),
        most_zoom=1.06,
        figures={
            "Accuracy": signed(own.accuracy + own.species_accuracy),
            "Evasion": str(own.evasion),
            "Armor": str(own.armor),
        },
    )


def spend_in_words(key: str, spend: Spend, tier: int | None = None) -> str:
    """`Heal 1d6+3 HP`, for a character of Tier 3."""
    if spend.effect == "note":
        words = "An ally moves one zone" if key == MANEUVER else "As the GM rules"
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


def _pool(rules: TidalRules, character: Character, pool: Pool, blank: bool, named: bool) -> Stack:
    points = character.tidal.pools[pool]
    boxes = (
        tally(points.now, points.most, blank, _MOST_POOL_BOXES, 6.4) if named else Boxes(_BLANK_POOL_BOXES, size=6.4)
    )
    rows: list[tuple[str | Block, ...]] = []
    for key, spend in rules.spends.items():
        if spend.pool == pool:
            does: Block = Text(spend_in_words(key, spend, character.tier if named else None), "rule")
            if spend.effect == "surge":
                once = Ticks((("once a scene", character.tidal.surged and not blank),), size=6.8)
                does = Row((Text(gives(spend).capitalize(), "rule"), once), (50, REST), gap=2, middle=True)
            rows.append((Text(lead=str(spend.cost), aside="pt" if spend.cost == 1 else "pts"), spend.name, does))
    figure = out_of(points.now, points.most, blank) if named else ""
    return Stack((Bar(pool.title(), "", pool, figure, boxes), grid(rows, (21, 90, REST))), gap=0)


def _brief_pool(rules: TidalRules, character: Character, pool: Pool, blank: bool) -> Stack:
    points = character.tidal.pools[pool]
    boxes = grid([(tally(points.now, points.most, blank, _MOST_POOL_BOXES, 6),)])
    spends = [(str(spend.cost), spend.name) for spend in rules.spends.values() if spend.pool == pool]
    head = Bar(pool.title(), motif=pool, figure=out_of(points.now, points.most, blank))
    return Stack((head, boxes, grid(spends, (11, REST), styles=("strong",))), gap=0)


def _brief_rolls(character: Character) -> Text:
    own = character.tidal
    rolls = (
        f"Attack {d20(own.accuracy + own.species_accuracy)}",
        *(
            f"{one.name} {one.deals}{' (Jammed)' * one.jammed}{' (Shattered)' * one.shattered}"
            for one in character.weapons
        ),
        f"Spell {d20(own.spirit_rating)}",
        f"Focus Check {d20(own.focus_rating + own.species_accuracy)}",
        *(f"{stat} {d20(bonus + own.species_bonus)}" for stat, bonus in sorted(character.stats.items())),
    )
    return Text(dotted(*rolls), lead="Rolls", motif="rolls and actions")


def _rolls(rules: TidalRules, character: Character, named: bool) -> Stack:
    own, more = character.tidal, rules.enhancements
    accuracy = own.accuracy + own.species_accuracy
    heritage = rules.forge_band(character.species)
    forging = (
        f"Reach {heritage.fails + 1}; {heritage.overclocks} Overclocks" if heritage else f"Reach {rules.forge.target}"
    )
    spice = f"{signed(rules.spice_bonus)} for each Spice"

    def roll(bonus: int, formula: str) -> str:
        return d20(bonus) if named else f"d20 + {formula}"

    rows = [
        (
            "Attack",
            roll(accuracy, "Accuracy"),
            f"{'Meet' if rules.attack_meets_evasion else 'Beat'} Evasion. 20 is ×{rules.critical_multiplier}; 1 misses",
        ),
        (
            "Heavy Attack",
            roll(accuracy - rules.heavy_penalty, f"Accuracy {signed(-rules.heavy_penalty)}"),
            f"{price(more['elemental'])}: +{more['elemental'].dice} elemental",
        ),
        (
            "Defensive Stance",
            f"{signed(rules.stance_armor)} Armor",
            f"A round; {signed(rules.stance_armor + more['stance'].amount)} for {price(more['stance'])}",
        ),
        (
            "Assist",
            f"Ally {signed(rules.help_bonus)}",
            f"Free; {signed(more['help'].amount)} for {price(more['help'])}",
        ),
        ("Spell", roll(own.spirit_rating, "Spirit"), "Put in any amount of Spirit"),
        ("Spirit Check", roll(own.spirit_rating, "Spirit"), spice),
        (
            "Focus Check",
            roll(own.focus_rating + own.species_accuracy, "Focus"),
            "With your species' Accuracy",
        ),
        ("Forge", roll(own.spirit_rating + own.forge_trait, "Spirit + trait"), f"{forging}. {spice}"),
    ]
    targets = listed((f"{number} {name}" for name, number in sorted(rules.targets.items(), key=lambda t: t[1])), "or")
    table = grid(rows, (69, 42 if named else 82, REST), styles=("body", "strong", "rule"))
    return section("Rolls and actions", table, aside=f"Reach {targets}")


def _weapons(character: Character) -> Stack:
    rows: list[tuple[str | Block, ...]] = [
        (Text(one.name, aside=_about(one)), one.deals, Ticks((("Jammed", one.jammed),), size=6.8))
        for one in character.weapons
    ]
    rows += [("", "", Ticks((("Jammed", False),), size=6.8))] * (3 - len(rows))
    return section("Weapons", grid(rows, (REST, 38, 42), styles=("body", "strong")))


def _about(weapon: Holding) -> str:
    facts = (weapon.damage_type, f"weapon Tier {weapon.tier}", f"range {weapon.range}" * bool(weapon.range))
    return ", ".join(filter(None, (*facts, "Shattered" * weapon.shattered)))


def _checks(character: Character, named: bool) -> Stack:
    species = character.tidal.species_bonus
    rows = [(stat, d20(bonus + species)) for stat, bonus in sorted(character.stats.items())]
    rows.append(("Any other" if rows else "Any check", d20(species)))
    if not named:
        rows = [("Spirit rating", ""), ("Focus rating", ""), ("Forge trait", ""), ("Species bonus", "")]
    table = grid(in_rows(rows, 2), (REST, 48) * 2, styles=("body", "strong") * 2)
    return section("Checks" if named else "Stats", table)
