"""Dwindle on a character summary: dice ladders, skills, abilities, Trauma, debts and contacts."""

from collections.abc import Iterator

from ebbtide.model.character import TOP_RANK, TRAUMA_BOXES, Ability, Character, Item, resource_name
from ebbtide.model.names import caseless, counted, signed
from ebbtide.model.ruleset import DwindleRules
from ebbtide.model.state import State
from ebbtide.views.common.blocks import REST, Block, Heading, Ladder, Row, Stack, Text, Ticks
from ebbtide.views.common.game import SummaryPart
from ebbtide.views.common.page_parts import dotted, grid, section

_MOST_HEALING_BOXES = 8
# Past this, empty slots are counted in the heading and not ruled.
_MOST_EMPTY_SLOTS = 12


def summary_part(state: State, character: Character, blank: bool, named: bool, alone: bool) -> SummaryPart:
    stats = dotted(*(f"{stat} {signed(bonus)}" for stat, bonus in sorted(character.stats.items())))
    lines = [Text(stats)] * bool(alone and stats)
    for lead, names in (("Backgrounds:", character.dwindle.backgrounds), ("Owns:", character.dwindle.possessions)):
        lines += [Text(dotted(*names), lead=lead)] * bool(names)
    return SummaryPart(
        tuple(_blocks(state, character, blank, named, alone)),
        most_zoom=1.25,
        lines=tuple(lines),
        items=_slots(character),
        beside_purse=_ties(state, character, alone),
    )


def _blocks(state: State, character: Character, blank: bool, named: bool, alone: bool) -> Iterator[Block]:
    rules = state.rules.dwindle
    how = f"{check_in_words(rules)} Group Tier {state.party.tier} caps every rank."
    heading = Heading("Dwindle", how, major=True, motif="dwindle")
    ladders = _ladders(state, character, blank, named, alone)
    skills = _skills(rules, character, blank, least=5 if alone else 2)
    abilities, trauma = _abilities(character, least=3 if alone else 2), _trauma(rules, character, blank)
    if alone:
        yield Stack((heading, ladders))
        yield Row((skills, trauma))
        yield Row((abilities, _weapons(rules, character)), (0.6, REST))
    else:
        comes_back = f"A rest fills Class. {_repair_in_words(rules)}."
        yield Stack((heading, Row((ladders, Stack((trauma, Text(comes_back, "small")), gap=3)), (0.6, REST))))
        yield Row((abilities, skills), (0.6, REST))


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


def _ties(state: State, character: Character, alone: bool) -> Stack:
    contacts = [
        [Text(contact.name, aside=dotted(contact.place, contact.attitude))]
        for _, contact in sorted(state.contacts.items())
        if character.id and contact.known_by == character.id
    ]
    debts = [
        (Text(debt.creditor, aside=debt.favour), "favour" if debt.favour else debt.in_words)
        for debt in character.dwindle.debts
        if debt.owed
    ]
    return Stack(
        (
            section("Contacts", grid(contacts, least=3 if alone else 2)),
            section("Debts", grid(debts, (REST, 44), styles=("body", "strong"), least=2), aside="in Wealth checks"),
        ),
        gap=4,
    )


def _ladders(state: State, character: Character, blank: bool, named: bool, roomy: bool) -> Block:
    rules = state.rules.dwindle
    rows: list[tuple[str | Block, ...]] = []
    for resource in character.dwindle.all_ranks:
        owned = character.full_rank(resource, state.party.tier) if named else TOP_RANK
        rank = character.rank(resource, state.party.tier)
        shown = owned if blank else rank
        die = "" if not named else rules.die_name(shown) if owned else "none"
        use = resource_in_words(rules, resource)
        rows.append(
            (
                Text(lead=resource_name(resource), aside=die),
                Ladder(rules.rank_dice, owned, None if blank else rank),
                Stack((Text(use), Text(return_in_words(rules, resource), "small")), gap=0) if roomy else use,
            )
        )
    widths = (84, 150, REST) if roomy else (67, 100, REST)
    return grid(rows, widths, styles=("body", "body", "small"), padding=2 if roomy else 0.6)


def _skills(rules: DwindleRules, character: Character, blank: bool, least: int) -> Stack:
    rows = [
        (skill, f"d20+{rules.die_name(rank)}" if rank else "d20")
        for skill, rank in sorted(character.dwindle.skills.items())
    ]
    penalty = 0 if blank else rules.trauma_penalty(character)
    target = f"Reach {rules.skill_target + penalty}{' (Trauma)' * bool(penalty)}; an item raises the die"
    twists = [
        Text(
            f"A die at its highest is a Bonus, and a 1 is a Setback, worth {rules.setback_xp} XP. "
            f"Backgrounds add a {rules.die_name(1)}, "
            "a size up for each further one.",
            "small",
        )
    ] * (least > 2)
    return section("Skills", grid(rows, (REST, 44), styles=("body", "strong"), least=least), *twists, aside=target)


def _weapons(rules: DwindleRules, character: Character) -> Stack:
    rows: list[tuple[str | Block, ...]] = [
        (one.name, one.damage, Ticks((("Broken", one.broken),), size=7)) for one in character.tidal.weapons
    ]
    how = f"Hit with {rules.attack_skill}; Break for +{rules.break_bonus}"
    return section("Weapons", grid(rows, (REST, 38, 42), styles=("body", "strong"), least=3), aside=how)


def ability_in_words(ability: Ability) -> str:
    does = {
        "damage": f"{ability.rank} damage",
        "healing": f"{ability.rank} healing progress",
        "restore": f"Restores {counted(ability.rank, 'Class rank')}",
        "text": "",
    }[ability.kind]
    return dotted(does, ability.text)


def _abilities(character: Character, least: int) -> Stack:
    rows = [[Text(ability_in_words(ability), lead=ability.name)] for ability in character.dwindle.abilities]
    return section("Abilities", grid(rows, least=least), aside="Each works, then you check Class")


def _trauma(rules: DwindleRules, character: Character, blank: bool) -> Stack:
    own, fills = character.dwindle, rules.healing_fills_at
    rows: list[tuple[str | Block, ...]] = [
        (
            f"Tier {tier}",
            Ticks(tuple((str(box), box in own.trauma and not blank) for box in rules.trauma_boxes(tier)), size=9),
            f"Full: target {rules.skill_target + tier}",
        )
        for tier in sorted(set(rules.trauma_tiers))
    ]
    healing: Block = Text("" if blank else f"{own.healing} of {fills}")
    if fills <= _MOST_HEALING_BOXES:
        healing = Ticks(tuple(("", box < own.healing and not blank) for box in range(fills)), size=9)
    rows.append(("Healing", healing, "Full: down a tier"))
    rows.append(("XP", "" if blank else Text(str(own.xp), "strong"), f"{rules.rank_xp} buys a rank"))
    table = grid(rows, (34, REST, 60), styles=("body", "body", "small"), padding=1.2)
    return section("Trauma", table, aside=f"A d{TRAUMA_BOXES} picks the box; all full ends your story")


def _slots(character: Character) -> Stack:
    slots = character.dwindle.slots
    kept = ["Armor"] * (character.dwindle.ranks["armor"].bought > 0)
    # Like items share a slot.
    alike: dict[str, list[Item]] = {}
    for item in character.items:
        if not item.prepared:
            alike.setdefault(caseless(item.name), []).append(item)
    kept += [Item(like[0].name, quantity=sum(one.quantity for one in like)).in_words for like in alike.values()]
    kept += [""] * min(slots - len(kept), _MOST_EMPTY_SLOTS)
    rows: list[list[str | Block]] = [[str(slot) if slot <= slots else "+", name] for slot, name in enumerate(kept, 1)]
    rows += [["", Text(item.in_words, aside="prepared")] for item in character.items if item.prepared]
    used = f"{character.slots_used} of {slots} slots" if character.id else f"{slots} slots"
    return section("Items", grid(rows, (10, REST), styles=("label",)), aside=used)
