"""Dwindle on a character summary: dice ladders, skills, abilities, Trauma, debts and contacts."""

from collections.abc import Iterator

from ebbtide.model.character import RESOURCES, TOP_RANK, TRAUMA_BOXES, Ability, Character, resource_name
from ebbtide.model.names import counted, signed
from ebbtide.model.ruleset import DwindleRules
from ebbtide.model.state import State
from ebbtide.views.common.blocks import GUTTER, REST, Bar, Block, Ladder, Lines, Row, Stack, Text, Ticks
from ebbtide.views.common.game import SummaryPart
from ebbtide.views.common.page_parts import band, dotted, grid, in_rows, section

_MOST_HEALING_BOXES = 8
# The distance between rules beside a ladder of dice: with the page to itself, sharing it, and on a half page.
_ROOMY_PITCH, _LADDER_PITCH, _BRIEF_PITCH = 25, 18.6, 26
_ALONE_PITCH = 13.5


def summary_part(state: State, character: Character, blank: bool, named: bool, alone: bool) -> SummaryPart:
    own = character.dwindle
    stats = dotted(*(f"{stat} {signed(bonus)}" for stat, bonus in sorted(character.stats.items())))
    lines: list[Block] = [Text(stats)] if alone and stats else []
    for lead, names in (("Backgrounds:", own.backgrounds), ("Owns:", own.possessions)):
        if names:
            lines.append(Text(dotted(*names), lead=lead))
    if not named:
        lines.append(Lines(label="Backgrounds", pitch=10))
    return SummaryPart(
        tuple(_blocks(state, character, blank, named, alone)),
        tuple(_brief(state, character, blank, alone)),
        most_zoom=1.18,
        lines=tuple(lines),
        slots=own.slots,
        kept=("Armor",) if character.owns("armor") else (),
        ties=(_ties(state, character),),
    )


def _blocks(state: State, character: Character, blank: bool, named: bool, alone: bool) -> Iterator[Block]:
    rules = state.rules.dwindle
    ladders = _ladders(state, character, blank, named, alone)
    growth = _trauma(rules, character, blank), _xp(rules, character, blank)
    skills, abilities = _skills(rules, character, blank, named), _abilities(character, named)
    capped = f"Group Tier {state.party.tier} caps every rank."
    if alone:
        twists = (
            f"{capped} A skill's die at its highest is a Bonus, and a 1 is a Setback, worth {rules.setback_xp} XP. "
            f"Backgrounds add a {rules.die_name(1)}, a size up for each further one."
        )
        yield band(ladders, pitch=_ROOMY_PITCH)
        yield Stack((band(skills, growth, pitch=_LADDER_PITCH), Text(twists, "small")))
        yield band(abilities, _weapons(rules, character), pitch=_ALONE_PITCH)
    else:
        comes_back = Text(f"A rest fills Class. {_repair_in_words(rules)}. {capped}", "small", motif="recovery")
        yield Stack((band(ladders, growth, pitch=_LADDER_PITCH), comes_back))
        yield band(abilities, skills)


def _brief(state: State, character: Character, blank: bool, alone: bool) -> Iterator[Block]:
    rules, own = state.rules.dwindle, character.dwindle
    ladders = [
        (Stack((Text(resource_name(one), "label"), Row((ladder_of(state, character, one, blank),), (66,))), gap=0),)
        for one in own.all_ranks
    ]
    across = len(RESOURCES)
    resources = section("Resources", grid(in_rows(ladders, across), (REST,) * across), aside=check_in_words(rules))
    marked = grid([(Stack((trauma_boxes(character, blank), _healing(rules, character, blank))),)])
    yield band(resources, section("Trauma", marked, aside="and healing"), spans=(3, 1), pitch=_BRIEF_PITCH)
    weapons = (
        f"{one.name} {one.damage}{_range(one.range)}{' (broken)' * one.broken}" for one in character.weapons if alone
    )
    debts = (f"{one.creditor} {one.in_words}" for one in own.debts if one.owed)
    lists = {
        "Skills": dotted(*(f"{skill} {roll}" for skill, roll in _skill_rolls(rules, character))),
        "Abilities": dotted(
            *(f"{one.name} (rank {one.rank}) {ability_in_words(one)}".strip() for one in own.abilities)
        ),
        "Weapons": dotted(*weapons),
        "Debts": dotted(*debts),
    }
    lines = [Text(words, lead=name, motif=name.lower()) for name, words in lists.items() if words]
    lines.insert(0, Text("" if blank else str(own.xp), lead="XP", motif="xp"))
    yield Row((Stack(tuple(lines[::2]), gap=1), Stack(tuple(lines[1::2]), gap=1)), gap=GUTTER)


def ladder_of(state: State, character: Character, resource: str, blank: bool) -> Ladder:
    rank = None if blank else character.rank(resource, state.party.tier)
    return Ladder(state.rules.dwindle.rank_dice, character.full_rank(resource, state.party.tier), rank)


def trauma_boxes(character: Character, blank: bool) -> Ticks:
    filled = () if blank else character.dwindle.trauma
    return Ticks(tuple((str(box), box in filled) for box in range(1, TRAUMA_BOXES + 1)), size=6.8)


def check_in_words(rules: DwindleRules) -> str:
    faces = {1: "1", 2: "1 or 2"}.get(rules.dwindles_on, f"{rules.dwindles_on} or less")
    return f"Use it, then roll its die: on {faces}, cross that die off."


def resource_in_words(rules: DwindleRules, resource: str) -> str:
    return {
        "class": "Check after each ability",
        "armor": f"Block {rules.block_per_rank} a rank; check each point",
        "contacts": "Know someone with a way in",
        "preparation": "Have an item all along",
        "wealth": "Let your money talk",
    }.get(resource, "Check after each use")


def return_in_words(rules: DwindleRules, resource: str) -> str:
    if resource == "class":
        return "Full after any rest, and at each game session"
    ways = [f"{rules.rank_xp} XP buys a rank"]
    if resource == "armor":
        ways.append(_repair_in_words(rules))
    return "; ".join(ways + ["full at each game session"] * rules.refresh_each_session)


def _repair_in_words(rules: DwindleRules) -> str:
    return f"{rules.repair_cost} Loot repairs {'all Armor' if rules.repair_all_at_once else 'an Armor rank'}"


def _ties(state: State, character: Character) -> Stack:
    contacts = [
        (Text(contact.name, aside=dotted(contact.place, contact.attitude)), "")
        for _, contact in sorted(state.contacts.items())
        if character.id and contact.known_by == character.id
    ]
    debts = [
        (Text(f"Owes {debt.creditor}", aside=debt.favour), "favour" if debt.favour else debt.in_words)
        for debt in character.dwindle.debts
        if debt.owed
    ]
    rows = [*contacts, *debts]
    table = grid(rows, (REST, 40), styles=("body", "strong"), least=3)
    return section("Contacts and debts", table, aside="A debt is in Wealth checks")


def _ladders(state: State, character: Character, blank: bool, named: bool, roomy: bool) -> Stack:
    rules = state.rules.dwindle
    rows: list[tuple[str | Block, ...]] = []
    for resource in character.dwindle.all_ranks:
        ladder = ladder_of(state, character, resource, blank) if named else Ladder(rules.rank_dice, TOP_RANK)
        shown = ladder.owned if ladder.rank is None else ladder.rank
        die = "" if not named else rules.die_name(shown) if ladder.owned else "none"
        use = resource_in_words(rules, resource)
        rows.append(
            (
                Text(lead=resource_name(resource), aside=die),
                ladder,
                "",
                Stack((Text(use), Text(return_in_words(rules, resource), "small")), gap=0) if roomy else use,
            )
        )
    table = grid(rows, (114, 112, 8, REST) if roomy else (72, 78, 1, REST), styles=("body", "body", "body", "rule"))
    return section("Resources", table, aside=check_in_words(rules))


def _skill_rolls(rules: DwindleRules, character: Character) -> list[tuple[str, str]]:
    skills = sorted(character.dwindle.skills.items())
    return [(skill, f"d20+{rules.die_name(rank)}" if rank else "d20") for skill, rank in skills]


def _skills(rules: DwindleRules, character: Character, blank: bool, named: bool) -> Stack:
    penalty = 0 if blank else rules.trauma_penalty(character)
    target = f"Reach {rules.skill_target + penalty}{' (Trauma)' * bool(penalty)}; an item raises the die"
    rows = in_rows(_skill_rolls(rules, character), 2)
    table = grid(rows, (REST, 48) * 2, styles=("body", "strong") * 2, least=1 if named else 3)
    return section("Skills", table, aside=target)


def _range(zones: int) -> str:
    return f", range {zones}" if zones else ""


def _weapons(rules: DwindleRules, character: Character) -> Stack:
    rows: list[tuple[str | Block, ...]] = [
        (one.name + _range(one.range), one.damage, Ticks((("Broken", one.broken),), size=6.8))
        for one in character.weapons
    ]
    how = f"Hit with {rules.attack_skill}; Break for +{rules.break_bonus}"
    return section("Weapons", grid(rows, (REST, 38, 42), styles=("body", "strong"), least=2), aside=how)


def ability_in_words(ability: Ability) -> str:
    does = {
        "damage": f"{ability.rank} damage",
        "healing": f"{ability.rank} healing progress",
        "restore": f"Restores {counted(ability.rank, 'Class rank')}",
        "text": "",
    }[ability.kind]
    return dotted(does, ability.text)


def _abilities(character: Character, named: bool) -> Stack:
    rows = [(Text(ability_in_words(one), lead=one.name), f"rank {one.rank}") for one in character.dwindle.abilities]
    table = grid(rows, (REST, 30), styles=("body", "small"), least=1 if named else 3)
    return section("Abilities", table, aside="Each works, then you check Class")


def _trauma(rules: DwindleRules, character: Character, blank: bool) -> Stack:
    own = character.dwindle
    rows: list[tuple[str | Block, ...]] = [
        (
            f"Tier {tier}",
            Ticks(tuple((str(box), box in own.trauma and not blank) for box in rules.trauma_boxes(tier)), size=9),
            f"Full: target {rules.skill_target + tier}",
        )
        for tier in sorted(set(rules.trauma_tiers))
    ]
    rows.append(("Healing", _healing(rules, character, blank), "Full: down a tier"))
    table = grid(rows, (44, REST, 64), styles=("body", "body", "rule"))
    return section("Trauma", table, aside=f"A d{TRAUMA_BOXES} picks the box; all full ends your story")


def _healing(rules: DwindleRules, character: Character, blank: bool) -> Block:
    healed, fills = character.dwindle.healing, rules.healing_fills_at
    if fills > _MOST_HEALING_BOXES:
        return Text("" if blank else f"{healed} of {fills}")
    return Ticks(tuple(("", box < healed and not blank) for box in range(fills)), size=9)


def _xp(rules: DwindleRules, character: Character, blank: bool) -> Bar:
    held = Text("" if blank else str(character.dwindle.xp), "strong")
    beside = Row((held, Text(f"{rules.rank_xp} buys a rank", "rule")), (REST, 61), gap=3, middle=True)
    return Bar("XP", motif="xp", beside=beside, indent=50)
