"""The library's entries are known by name, so a rename or a deletion must reach all that names them."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.clock import Clock
from ebbtide.model.effect import Effect
from ebbtide.model.encounter import Encounter
from ebbtide.model.encounter_references import renamed_in_encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Fight, Foe, Paused
from ebbtide.model.house_rules import house_rules_for, ruleset_with, tables_of
from ebbtide.model.library import basic_id, knowers, users_of
from ebbtide.model.names import listed
from ebbtide.model.power import OWN_ATTACK, Condition, Power
from ebbtide.model.references import Entry, kind_of, renamed, with_clock_renamed
from ebbtide.model.zone import Terrain
from ebbtide.moves.context import MoveContext
from ebbtide.refusal import Refusal

Owner = TypeVar("Owner", Character, Foe)
Guarded = TypeVar("Guarded", bound=Character | Enemy | Condition)


def follow_rename(table: MoveContext, before: Power | Condition | Enemy | Clock, name: str) -> None:
    if before.name == name:
        return
    if isinstance(before, Power):
        _rename_known(table, before, name)
    field = "clock" if isinstance(before, Clock) else kind_of(before)
    state = table.state
    table.put(*_renamed(state.powers.values(), field, before.name, name))
    table.put(*_renamed(state.conditions.values(), field, before.name, name))
    table.put(
        *(new for old in state.encounters.values() if (new := _renamed_in_zones(old, field, before.name, name)) != old)
    )
    table.put(*_renamed(state.items.values(), field, before.name, name))
    if state.fight:
        table.set_fight(_renamed_in_fight(state.fight, field, before.name, name))
    _in_paused_fights(table, lambda paused: _renamed_in_paused(paused, field, before.name, name))
    if isinstance(before, Condition):
        _rename_borne(table, before.name, name)


def let_go_of(table: MoveContext, entry: Power | Condition | Enemy) -> None:
    """Before a deletion. Whoever knows a power forgets it; what a power could not do without is not deleted."""
    if users := users_of(table.state, entry):
        names = listed([user.name for user in users[:5]] + [f"{len(users) - 5} more"] * (len(users) > 5))
        raise Refusal(f"{entry.name} is needed by {names}. Change or delete that first.")
    for encounter in table.state.encounters.values():
        if (without := _renamed_in_zones(encounter, kind_of(entry), entry.name, "")) != encounter:
            table.put(without)
            table.say(0, f"{encounter.name} loses its {entry.name}.")
    if table.state.fight:
        table.set_fight(_off_the_map(table.fight, entry))
    _in_paused_fights(table, lambda paused: replace(paused, fight=_off_the_map(paused.fight, entry)))
    if isinstance(entry, Power):
        for knower in knowers(table.state, entry):
            table.put(replace(knower, powers=tuple(one for one in knower.powers if one.name != entry.name)))
            table.say(0, f"{knower.name} forgets {entry.name}.")
        for owner in table.state.roster:
            if (windups := tuple(one for one in owner.windups if one.power != entry.name)) != owner.windups:
                table.edit(owner.id, windups=windups)


def discard_basic(table: MoveContext, condition: Condition) -> None:
    """Stun and Prone go back to what they were. One that a house rule added goes, with that house rule."""
    key = next((key for key in table.rules.common.conditions if basic_id(key) == condition.id), None)
    if key is not None and key in ruleset_with({}).common.conditions:
        if condition.id not in table.state.conditions:
            raise Refusal(f"{condition.name} is part of the rules. It can be edited, but not deleted.")
        table.remove(condition)
        follow_rename(table, condition, table.rules.common.conditions[key].name)
        table.say(0, f"{table.rules.common.conditions[key].name} is as the rules have it again.")
        return
    let_go_of(table, condition)
    table.remove(condition)
    if key is not None:
        tables = tables_of(table.rules)
        del tables["common"]["conditions"][key]
        table.edit_party(house_rules=house_rules_for(tables))
    table.say(0, f"{condition.name} is deleted.")


def _renamed(entries: Iterable[Entry], field: str, old: str, new: str) -> list[Entry]:
    return [after for before in entries if (after := _renamed_in(before, field, old, new)) != before]


def _renamed_in(entry: Entry, field: str, old: str, new: str) -> Entry:
    if field == "clock":
        return with_clock_renamed(entry, old, new)
    entry = renamed(entry, lambda one: new if (one.kind, one.name) == (field, old) else one.name)
    return _immune_to(entry, old, new) if isinstance(entry, Condition) and field == "condition" else entry


def _rename_known(table: MoveContext, power: Power, new: str) -> None:
    old = power.name
    if new == OWN_ATTACK and (users := users_of(table.state, power)):
        raise Refusal(f"{users[0].name} uses {old}, and there '{new}' would mean a weapon. Choose another name.")
    for knower in knowers(table.state, power):
        powers = tuple(replace(one, name=new) if one.name == old else one for one in knower.powers)
        table.put(replace(knower, powers=powers))
    for encounter in table.state.encounters.values():
        tweaks = tuple(replace(one, power=new) if one.power == old else one for one in encounter.tweaks)
        if tweaks != encounter.tweaks:
            table.put(replace(encounter, tweaks=tweaks))
    # A condition may have granted it to someone who does not know it.
    for owner in table.state.roster:
        if (after := _with_uses_renamed(owner, old, new)) != owner:
            table.put(after)
    _in_paused_fights(table, lambda paused: _with_power_renamed(paused, old, new))


def _with_uses_renamed(owner: Owner, old: str, new: str) -> Owner:
    return replace(
        owner,
        used={new if key == old else key: use for key, use in owner.used.items()},
        windups=tuple(replace(one, power=new) if one.power == old else one for one in owner.windups),
    )


def _immune_to(guarded: Guarded, old: str, new: str) -> Guarded:
    return replace(guarded, immune=tuple(new if word == old else word for word in guarded.immune))


def _rename_borne(table: MoveContext, old: str, new: str) -> None:
    state = table.state
    sheets: list[Character | Enemy] = [*state.roster, *state.enemies.values()]
    table.put(*(_immune_to(sheet, old, new) for sheet in sheets if old in sheet.immune))
    for bearer in table.state.roster:
        if (effects := _renamed_effects(bearer.effects, old, new)) != bearer.effects:
            table.edit(bearer.id, effects=effects)


def _renamed_effects(effects: Iterable[Effect], old: str, new: str) -> tuple[Effect, ...]:
    return tuple(
        replace(effect, name=new, own=effect.own and replace(effect.own, name=new))
        if (effect.kind, effect.name) == ("condition", old)
        else effect
        for effect in effects
    )


def _renamed_in_zones(encounter: Encounter, field: str, old: str, new: str) -> Encounter:
    return renamed_in_encounter(encounter, lambda one: new if (one.kind, one.name) == (field, old) else one.name)


def _off_the_map(fight: Fight, entry: Power | Condition | Enemy) -> Fight:
    return replace(fight, encounter=_renamed_in_zones(fight.encounter, kind_of(entry), entry.name, ""))


def _renamed_in_terrain(terrain: Terrain, field: str, old: str, new: str) -> Terrain:
    if field == "power":
        return replace(terrain, used={new if key == old else key: use for key, use in terrain.used.items()})
    return replace(terrain, effects=_renamed_effects(terrain.effects, old, new)) if field == "condition" else terrain


def _renamed_in_fight(fight: Fight, field: str, old: str, new: str) -> Fight:
    terrain = {key: _renamed_in_terrain(one, field, old, new) for key, one in fight.terrain.items()}
    fight = replace(fight, encounter=_renamed_in_zones(fight.encounter, field, old, new), terrain=terrain)
    if field == "power":
        # The fight's own copy of a power keeps the name that it had.
        foes = {key: _with_uses_renamed(foe, old, new) for key, foe in fight.foes.items()}
        return fight if old in fight.powers else replace(fight, foes=foes)
    fight = replace(fight, powers={key: _renamed_in(power, field, old, new) for key, power in fight.powers.items()})
    if field != "condition":
        return fight
    return replace(
        fight,
        bestiary={key: _immune_to(enemy, old, new) for key, enemy in fight.bestiary.items()},
        foes={key: replace(foe, effects=_renamed_effects(foe.effects, old, new)) for key, foe in fight.foes.items()},
    )


def _renamed_in_paused(paused: Paused, field: str, old: str, new: str) -> Paused:
    left = paused.effects
    if field == "condition":
        left = {who: _renamed_effects(effects, old, new) for who, effects in left.items()}
    return replace(paused, fight=_renamed_in_fight(paused.fight, field, old, new), effects=left)


def _with_power_renamed(paused: Paused, old: str, new: str) -> Paused:
    used = {who: {new if key == old else key: use for key, use in uses.items()} for who, uses in paused.used.items()}
    return replace(paused, used=used)


def _in_paused_fights(table: MoveContext, change: Callable[[Paused], Paused]) -> None:
    if table.party.paused:
        table.edit_party(paused={key: change(paused) for key, paused in table.party.paused.items()})
