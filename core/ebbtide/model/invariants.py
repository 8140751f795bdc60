"""What must be true of a campaign. Checked on what each move changes, and on everything by `ebbtide check`."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.dice.notation import parse_dice
from ebbtide.model.bounds import check_bonus, check_counts, check_dice, check_name, check_number, check_text
from ebbtide.model.character import (
    MOST_BACKGROUNDS,
    POOLS,
    RESOURCES,
    TOP_RANK,
    TRAUMA_BOXES,
    Character,
    resource_name,
)
from ebbtide.model.clock import Clock, check_clock
from ebbtide.model.contact import Contact
from ebbtide.model.effect import Effect
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Fight, Foe
from ebbtide.model.house_rules import ruleset_with
from ebbtide.model.item import Item, Shop
from ebbtide.model.item_checks import check_holdings, check_item, check_purse, check_shop, check_treasure
from ebbtide.model.names import caseless, exact
from ebbtide.model.note import Attachment, Filed, Note, check_filed
from ebbtide.model.power import Condition, Power
from ebbtide.model.power_checks import (
    check_condition,
    check_guards,
    check_known,
    check_library_references,
    check_power,
    check_uses,
    within,
)
from ebbtide.model.state import COLLECTIONS, Entity, Party, State
from ebbtide.model.zone_checks import check_positions, check_zones
from ebbtide.refusal import Refusal

_RATINGS = ("accuracy", "evasion", "spirit_rating", "focus_rating", "species_bonus", "species_accuracy", "forge_trait")
_BONUSES = {field: field.replace("_", " ").title() for field in _RATINGS}


def check_state(state: State, since: State | None = None) -> None:
    """Refuse a state that breaks an invariant. What is unchanged `since` a sound state is not looked at again."""
    if since is None or state.party is not since.party:
        _check_party(state.party)
    for collection in COLLECTIONS.values():
        entities, before = getattr(state, collection), getattr(since, collection, {})
        if entities is before:
            continue
        changed = {key: entity for key, entity in entities.items() if before.get(key) is not entity}
        for key, entity in changed.items():
            if entity.id != key or not (0 < key <= state.last_id or (key < 0 and collection == "conditions")):
                raise Refusal(f"{entity.name[: limits.NAME]} has an id that is not its own.")
            check_entity(entity)
        if collection in ("notes", "attachments"):
            if any(key not in before or before[key].path != one.path for key, one in changed.items()):
                _check_paths(collection, entities.values())
        elif collection != "contacts" and any(
            key not in before or before[key].name != changed[key].name for key in changed
        ):
            _check_unique(collection, entities.values())
    _check_references(state, since)
    check_library_references(state, since)
    if state.fight:
        _check_fight(state, state.fight, since.fight if since else None)
    _check_paused(state, since)


def check_entity(entity: Entity) -> None:
    check_name("A name", entity.name)
    try:
        _CHECKS[type(entity)](entity)
    except Refusal as refusal:
        raise Refusal(f"{entity.name}: {refusal}") from None


def _check_party(party: Party) -> None:
    check_name("The campaign's name", party.name)
    if not party.games or len(set(party.games)) < len(party.games):
        raise Refusal("A campaign plays Tidal Blades, Dwindle or both.")
    check_number("The group's Tier", party.tier, 1, TOP_RANK)
    check_number("Team XP", party.team_xp)
    check_number("Plot Points", party.plot_points)
    check_number("The game session", party.session, 1)
    check_number("The scene", party.scene, 1)
    if party.scene_name:
        check_name("The scene's name", party.scene_name)
    check_purse("the stash", party.stash)
    check_holdings(party.items)
    check_holdings(party.dropped)
    check_treasure(party.spoils)
    for name in (party.day_name, *party.other_days):
        check_name("A day plan's name", name)
    if party.day_name in party.other_days:
        raise Refusal(f"A day plan is already called {party.day_name}.")
    ruleset_with(party.house_rules)


def _check_sheet(sheet: Character | Enemy) -> None:
    check_text("Notes", sheet.notes, limits.NOTES)
    check_number("Speed", sheet.speed, 0, limits.ZONES)
    check_holdings(sheet.items)
    if sheet.powers:
        check_known(sheet)
    if sheet.resist or sheet.vulnerable or sheet.immune:
        check_guards(sheet)


def _check_contact(contact: Contact) -> None:
    check_text("Notes", contact.notes, limits.NOTES)
    check_text("The place", contact.place)


def _check_character(character: Character) -> None:
    _check_sheet(character)
    check_text("Player", character.player)
    check_text("Species", character.species)
    check_text("Portrait", character.portrait)
    check_text("Secrets", character.secrets, limits.NOTES)
    check_number("Tier", character.tier, 1, 100)
    check_number("Max HP", character.max_hp, 1)
    check_number("HP", character.hp, 0, character.max_hp)
    check_bonus("Initiative", character.initiative)
    check_counts("the stats", character.stats, -limits.NUMBER)
    check_purse("the purse", character.purse)
    _check_effects(character.effects)
    _check_passing(character)
    _check_tidal_sheet(character)
    _check_dwindle_sheet(character)


def _check_tidal_sheet(character: Character) -> None:
    sheet = character.tidal
    if len(sheet.pools) != len(POOLS):
        raise Refusal("One of the four pools is missing.")
    for pool, points in sheet.pools.items():
        if not 0 <= points.now <= points.most <= limits.NUMBER:
            check_number(f"Max {pool.title()}", points.most)
            check_number(pool.title(), points.now, 0, points.most)
    check_number("Armor", sheet.armor)
    for field, title in _BONUSES.items():
        check_bonus(title, getattr(sheet, field))


def _check_dwindle_sheet(character: Character) -> None:
    sheet = character.dwindle
    if len(sheet.ranks) != len(RESOURCES):
        raise Refusal("One of the five resources is missing.")
    names: list[str] = [*RESOURCES]
    for own in sheet.resources:
        check_name("A resource's name", own.name)
        if caseless(own.name) in names:
            raise Refusal(f"There is already a resource called {own.name}.")
        names.append(caseless(own.name))
    for resource, rank in sheet.all_ranks.items():
        if not 0 <= rank.now <= rank.bought <= TOP_RANK:
            check_number(f"{resource_name(resource)} Rank", rank.now, 0, TOP_RANK)
            check_number(f"The bought {resource_name(resource)} Rank", rank.bought, rank.now, TOP_RANK)
    check_number("The number of Backgrounds", len(sheet.backgrounds), 0, MOST_BACKGROUNDS)
    for name in (*sheet.backgrounds, *sheet.possessions):
        check_name("A Background or possession", name)
    for ability in sheet.abilities:
        check_name("An ability's name", ability.name)
        check_number(f"The rank of {ability.name}", ability.rank, 1, 100)
        check_text(f"The text of {ability.name}", ability.text, limits.NOTES)
    for debt in sheet.debts:
        check_name("A creditor", debt.creditor)
        check_text("A favour", debt.favour)
        check_number("A debt", debt.checks, 1, limits.WEALTH_CHECKS)
        check_number("What is repaid", debt.repaid, 0, debt.checks)
        check_number("A debt's game session", debt.session, 1)
    check_counts("the skills", sheet.skills, 0, TOP_RANK)
    check_number("XP", sheet.xp)
    check_number("Item slots", sheet.slots, 0, 1_000)
    check_number("Healing progress", sheet.healing)
    for box in sheet.trauma:
        check_number("A Trauma box", box, 1, TRAUMA_BOXES)
        if sheet.trauma.count(box) > 1:
            raise Refusal(f"Trauma box {box} is filled twice.")


def _check_passing(owner: Character | Foe) -> None:
    check_number("Temporary HP", owner.temp_hp)
    for windup in owner.windups:
        check_name("The power of a wind-up", windup.power)
        check_number(f"The round of {windup.power}", windup.round, 1)
        check_number(f"The boosts of {windup.power}", windup.boosts, 0, limits.BOOSTS)


def _check_effects(effects: Iterable[Effect]) -> None:
    for effect in effects:
        check_name("A condition", effect.name)
        check_bonus(effect.name, effect.amount)
        check_number(f"The stacks of {effect.name}", effect.stacks, 1, limits.STACKS)
        if effect.own:
            check_entity(effect.own)
        if effect.dice or effect.kind in ("damage", "push"):
            check_dice(effect.name, effect.dice)


def _check_enemy(enemy: Enemy) -> None:
    for text in (*enemy.vulnerabilities, *enemy.revealed, *enemy.tags):
        check_name("A vulnerability or tag", text)
    _check_sheet(enemy)
    check_treasure(enemy.treasure)
    check_number("HP", enemy.hp, 1)
    check_number("Armor", enemy.armor)
    check_bonus("Evasion", enemy.evasion)
    check_bonus("Accuracy", enemy.accuracy)
    check_bonus("Initiative", enemy.initiative)
    check_counts("the stats", enemy.stats, -limits.NUMBER)
    check_text("Portrait", enemy.portrait)
    check_number("Actions", enemy.actions, 1, limits.ACTIONS)
    for attack in enemy.attacks:
        check_text("An attack's name", attack.name)
        check_dice("Damage", attack.damage)
        check_text("A damage type", attack.damage_type)
        check_number("Range", attack.range, 0, limits.ZONES)
    for drain in enemy.drains:
        check_name("A drain's name", drain.name)
        check_dice(f"The amount of {drain.name}", drain.amount)
        check_number(f"The save of {drain.name}", drain.save, 0, 100)


def _check_encounter(encounter: Encounter) -> None:
    check_text("Notes", encounter.notes, limits.NOTES)
    check_treasure(encounter.treasure)
    for squad in encounter.squads:
        check_number("The number of enemies", squad.count, 1, limits.COMBATANTS)
        if squad.dice:
            check_dice("The number of enemies", squad.dice)
            dice = parse_dice(squad.dice)
            check_number(f"The fewest that {squad.dice} gives", dice.least, 1, limits.COMBATANTS)
            check_number(f"The most that {squad.dice} gives", dice.most, 1, limits.COMBATANTS)
        check_number("The round of arrival", squad.round, 1, 1_000)
    if sum(squad.count for squad in encounter.squads) > limits.COMBATANTS:
        raise Refusal(f"A fight is limited to {limits.COMBATANTS} combatants.")
    for tweak in encounter.tweaks:
        check_number("A tweak", tweak.by, -limits.NUMBER)
        if bool(tweak.enemy) == bool(tweak.power):
            raise Refusal("A tweak is of either an enemy or a power.")
    for hazard in encounter.hazards:
        check_name("A hazard's name", hazard.name)
        check_dice(f"The amount of {hazard.name}", hazard.amount)
        check_number(f"The round of {hazard.name}", hazard.round, 1, 1_000)
        check_number(f"How often {hazard.name} strikes", hazard.every, 1, 1_000)
    check_zones(encounter)
    for objective in encounter.objectives:
        check_name("An objective", objective.name)
        check_number(f"The points for {objective.name}", objective.points)
        check_counts(f"the reward for {objective.name}", objective.goods)
    check_text("The rest opportunity", encounter.rest, limits.NOTES)
    check_text("The way round", encounter.way_round, limits.NOTES)


_CHECKS: dict[type, Callable[[Any], None]] = {
    Character: _check_character,
    Enemy: _check_enemy,
    Encounter: _check_encounter,
    Contact: _check_contact,
    Power: check_power,
    Condition: check_condition,
    Note: check_filed,
    Attachment: check_filed,
    Item: check_item,
    Shop: check_shop,
    Clock: check_clock,
}


def _check_unique(collection: str, entities: Iterable[Entity]) -> None:
    seen = set()
    for entity in entities:
        if (name := exact(entity.name)) in seen:
            raise Refusal(f"One of the {collection} is already called {entity.name}.")
        seen.add(name)


def _check_paths(collection: str, files: Iterable[Filed]) -> None:
    paths = Counter(one.path for one in files)
    if paths.total() > limits.STORY_NOTES:
        raise Refusal(f"A campaign is limited to {limits.STORY_NOTES:,} {collection}.")
    if twice := next((path for path, count in paths.items() if count > 1), ""):
        raise Refusal(f"One of the {collection} is already called {twice}.")


def _check_references(state: State, since: State | None) -> None:
    if since is None or state.encounters is not since.encounters or state.enemies is not since.enemies:
        for encounter in state.encounters.values():
            if any(squad.enemy not in state.enemies for squad in encounter.squads):
                raise Refusal(f"{encounter.name} needs an enemy that is not in the bestiary.")
    steps = (step for plan in (state.party.day_plan, *state.party.other_days.values()) for step in plan)
    for clock in state.clocks.values():
        if (clock.power and clock.power not in state.powers) or (
            clock.encounter and clock.encounter not in state.encounters
        ):
            raise Refusal(f"{clock.name} needs a power or an encounter that does not exist.")
    if any(step.kind == "encounter" and step.encounter not in state.encounters for step in steps):
        raise Refusal("The day's plan needs an encounter that does not exist.")
    if state.party.shop and state.party.shop not in state.shops:
        raise Refusal("The shop that is open does not exist.")
    if since is None or state.contacts is not since.contacts or len(state.characters) < len(since.characters):
        for contact in state.contacts.values():
            if contact.known_by and contact.known_by not in state.characters:
                raise Refusal(f"{contact.name} is the contact of a character who does not exist.")


def _check_paused(state: State, since: State | None) -> None:
    party = state.party
    check_number("The number of paused fights", len(party.paused), 0, limits.PAUSED)
    if since is None or party.paused is not since.party.paused or state.characters is not since.characters:
        for character in state.characters.values():
            for effect in character.effects:
                if effect.fight and effect.fight not in party.paused:
                    raise Refusal(f"{character.name}'s {effect.name} belongs to a fight that is not paused.")
                if effect.fight:
                    _check_timers(party.paused[effect.fight].fight, [effect])
    for key, paused in party.paused.items():
        if since is None or since.party.paused.get(key) is not paused:
            if key != paused.fight.id or (state.fight and state.fight.id == key):
                raise Refusal("A paused fight has an id that is not its own.")
            fight = paused.among(state.characters)
            _check_fight(replace(state, fight=fight), fight, None, running=False)
            for effects in paused.effects.values():
                _check_effects(effects)
                _check_timers(fight, effects)
    for enemy in party.aftermath.improvised if party.aftermath and (since is None or party is not since.party) else ():
        check_entity(enemy)


def _check_timers(fight: Fight, effects: Iterable[Effect]) -> None:
    if any(key not in fight.places for effect in effects for key, _ in effect.until.last):
        raise Refusal("A timer needs a place that is not in the turn order.")


def _check_fight(state: State, fight: Fight, before: Fight | None, running: bool = True) -> None:
    if sorted(fight.order) != sorted(fight.places) or fight.turn not in fight.places:
        raise Refusal("The fight's turn order does not match its combatants.")
    if any(key != place.id for key, place in fight.places.items()):
        raise Refusal("A place in the turn order has an id that is not its own.")
    if not all(0 < key <= state.last_id for key in (fight.id, *fight.places, *fight.foes)):
        raise Refusal("Something in the fight has an id that is not its own.")
    fighters = fight.fighters
    if any(state.find(who) is None for who in fighters):
        raise Refusal("The fight needs a combatant who does not exist.")
    if len(fighters) > limits.COMBATANTS:
        raise Refusal(f"A fight is limited to {limits.COMBATANTS} combatants.")
    check_number("The round", fight.round, 1)
    check_number("The points drained", fight.drained, 0, limits.NUMBER**2)
    needed = {foe.enemy for foe in fight.foes.values()} | {squad.enemy for squad in fight.encounter.squads}
    if not needed <= fight.bestiary.keys():
        raise Refusal("The fight needs an enemy that it has no copy of.")
    if before is None or fight.encounter is not before.encounter or fight.bestiary is not before.bestiary:
        check_entity(fight.encounter)
        for enemy in fight.bestiary.values():
            check_entity(enemy)
    if before is None or fight.powers is not before.powers or fight.bestiary is not before.bestiary:
        if any(known.name not in fight.powers for enemy in fight.bestiary.values() for known in enemy.powers):
            raise Refusal("The fight needs a power that it has no copy of.")
        for power in fight.powers.values():
            check_entity(power)
        check_uses(fight.powers)
    if before is None or (fight.positions, fight.encounter) != (before.positions, before.encounter):
        check_positions(fight)
    for terrain in fight.terrain.values():
        _check_effects(terrain.effects)
    bearers = state.combatants if running else state.foes
    _check_timers(fight, (effect for one in bearers for effect in one.effects if not effect.fight))
    for key, foe in fight.foes.items():
        if before is None or before.foes.get(key) is not foe:
            if key != foe.id:
                raise Refusal(f"{foe.name} has an id that is not its own.")
            check_number(f"{foe.name}: Max HP", foe.max_hp, 1, limits.NUMBER * 20)
            check_number(f"{foe.name}: HP", foe.hp, 0, foe.max_hp)
            check_number(f"{foe.name}: Armor", foe.armor)
            check_number(f"{foe.name}: Speed", foe.speed, 0, limits.ZONES)
            check_number(f"{foe.name}: Range", foe.range, 0, limits.ZONES)
            _check_effects(foe.effects)
            with within(foe.name):
                _check_passing(foe)
                check_holdings(foe.items)
