"""Making zones and hazards, in a prepared encounter or in the running fight."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ebbtide.engine.positions import reveal_zone, settle_sight
from ebbtide.engine.turns import strike_hazard
from ebbtide.model.changes import Change
from ebbtide.model.encounter import Encounter, Hazard
from ebbtide.model.furnishings import hazards, terrains, traps, with_its_needs
from ebbtide.model.merging import edited
from ebbtide.model.names import listed, one_named, some
from ebbtide.model.power import Power
from ebbtide.model.state import State
from ebbtide.model.vocabulary import WHENS
from ebbtide.model.zone import Position, Zone, neighbours, next_zone_id, with_join, without_zone
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Name, Number, Pick, Text, flag
from ebbtide.moves.parsing import GAP
from ebbtide.moves.questions import Option
from ebbtide.moves.words import Reserved
from ebbtide.refusal import Refusal
from ebbtide.rules.common.distances import ZONE
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.fights import encounters
from ebbtide.rules.common.rounds import hazard_in_words
from ebbtide.rules.common.turns import in_a_fight
from ebbtide.rules.common.zone_names import ZoneNames, zones_named

MOVES = Moves("Zones")
_PARTY, _ENEMIES = 0, -1
_ZONE_WHENS = ("enters", "round start")


def _encounter_meant(state: State, args: Args) -> Encounter | None:
    if "encounter" not in args:
        return state.fight.encounter if state.fight else None
    return one_named(args["encounter"], state.encounters.values(), lambda one: one.name)


def _zones(state: State, args: Args) -> list[Option]:
    encounter = _encounter_meant(state, args)
    return [Option(zone.id, zone.name) for zone in (encounter.zones if encounter else ())]


def _conditions(state: State, args: Args) -> list[Option]:
    return [Option(one.name, one.name) for one in terrains(state)]


def not_for_a_zone(power: Power) -> str:
    """Return why a zone cannot have this power, or nothing."""
    if power.when in _ZONE_WHENS:
        return ""
    begins = listed((f"'{WHENS[when].sentence}'" for when in _ZONE_WHENS), "or")
    return f"A zone cannot have {power.name}: its sentence must begin {begins}."


def _terrain_powers(state: State, args: Args) -> list[Option]:
    barred = {one.name: not_for_a_zone(one) for one in state.powers.values()} | {one.name: "" for one in traps(state)}
    return [Option(name, name, barred=reason) for name, reason in barred.items()]


def _hazards(state: State, args: Args) -> list[Option]:
    """The encounter's own, any power of the library that does something once, and the catalogue's hazards."""
    encounter = _encounter_meant(state, args)
    own = {one.name: "" for one in (encounter.hazards if encounter else ())} | {one.name: "" for one in hazards(state)}
    powers = {
        one.name: f"{one.name} is always on, so it cannot strike." * (one.when == "always")
        for one in state.powers.values()
    }
    return [Option(name, name, barred=barred) for name, barred in (powers | own).items()]


def _starters(state: State, args: Args) -> list[Option]:
    encounter = _encounter_meant(state, args)
    kinds = dict.fromkeys(squad.enemy for squad in (encounter.squads if encounter else ()))
    sides = Reserved(_PARTY, "party"), Reserved(_ENEMIES, "enemies")
    return [*(Option(key, state.enemies[key].name) for key in kinds), *sides]


def _several(name: str, keyword: str, label: str, options: Callable[[State, Args], list[Option]], noun: str) -> Pick:
    return Pick(name=name, keyword=keyword, label=label, options=options, noun=noun, many=(1, 100), optional=True)


_ENCOUNTER = Name(name="encounter", label="Which encounter?", suggestions=encounters)
_ZONE_PARAMS = (
    ZoneNames(name="names", label="What is the zone called?", most=2_000, suggestions=_zones),
    _several("beside", "next", "Next to", _zones, "zone"),
    flag("hidden", "Hidden from the players"),
    _several("holding", "holding", "Holds", _conditions, "condition"),
    _several("powers", "with", "Has the power", _terrain_powers, "power"),
    Text(name="called", keyword="rename", label="Rename to", optional=True),
    flag("remove", "Remove"),
)
_HAZARD_PARAMS = (
    Pick(name="name", label="Which hazard?", options=_hazards, noun="power", none="The library has no power."),
    Number(name="round", keyword="round", label="From round", least=1, most=1_000, optional=True),
    Number(name="every", keyword="every", label="Every so many rounds", least=1, most=1_000, optional=True),
    flag("remove", "Remove"),
)


def _prepared(table: MoveContext, name: str) -> Encounter:
    """Return the encounter of that name, which is made if it is new."""
    return _encounter_meant(table.state, {"encounter": name}) or Encounter(table.new_id(), name)


def _furnished(table: MoveContext, encounter: Encounter) -> Encounter:
    """Add to the library what the encounter takes from the catalogue, and return it in the campaign's spellings."""
    spelled, needs = with_its_needs(table.state, encounter)
    if needs:
        table.state = replace(table.state, last_id=needs[-1].id)
        table.put(*needs)
        table.say(0, f"The library gets {some([one.name for one in needs], 3)} from the catalogue.")
    return spelled


@MOVES.add(f"encounter {GAP} zone", "Give an encounter a zone", _ENCOUNTER, *_ZONE_PARAMS, group="Prep")
def prepare_zone(table: MoveContext, encounter: str, **zone: Any) -> None:
    table.put(_with_zones_changed(table, _prepared(table, encounter), **zone))


@MOVES.add("zone", "Add or change a zone", *_ZONE_PARAMS, ready=in_a_fight, yields=True)
def add_zone(table: MoveContext, **zone: Any) -> None:
    _remap(table, _with_zones_changed(table, table.fight.encounter, **zone))


@MOVES.add("edit map", "Edit the map", ready=in_a_fight, typed=False)
def edit_map(table: MoveContext, changes: tuple[Change, ...]) -> None:
    """Change the running fight's zones or its picture. The `changes` are those of its encounter."""
    table.title = "Edit the map"
    after = edited(table.fight.encounter, changes)
    _remap(table, _furnished(table, with_zones(replace(table.fight.encounter, picture=after.picture), after.zones)))
    table.say(0, "The map is changed.")


def with_zones(encounter: Encounter, zones: tuple[Zone, ...]) -> Encounter:
    """Return the encounter with these zones. Whoever started in one that has gone starts where their side does."""
    ids = {zone.id for zone in zones}
    squads = tuple(squad if squad.zone in ids else replace(squad, zone=0) for squad in encounter.squads)
    return replace(
        encounter, zones=zones, squads=squads, party_zone=encounter.party_zone * (encounter.party_zone in ids)
    )


def _with_zones_changed(
    table: MoveContext,
    encounter: Encounter,
    names: str,
    beside: tuple[int, ...] = (),
    hidden: bool = False,
    holding: tuple[str, ...] = (),
    powers: tuple[str, ...] = (),
    called: str = "",
    remove: bool = False,
) -> Encounter:
    """Several names with commas between are zones in a row. With `remove`, what the line names is taken away."""
    zones, before = encounter.zones, 0
    wanted = zones_named(names, zones)
    if not wanted:
        raise Refusal("A zone needs a name.")
    if called and (remove or len(wanted) > 1):
        raise Refusal("Rename one zone at a time, in a line that removes nothing.")
    for name in wanted:
        zone = one_named(name, zones, lambda one: one.name)
        if zone is None and (remove or called):
            raise Refusal(f"There is no zone called '{name[:60]}'.")
        if zone is None:
            zones = (*zones, zone := Zone(next_zone_id(zones), name))
        if remove and not (beside or hidden or holding or powers):
            zones = without_zone(zones, zone.id)
            table.say(0, f"{zone.name} is gone.")
            continue
        zone = replace(
            zone,
            name=called or zone.name,
            hidden=not remove if hidden else zone.hidden,
            holds=_toggled(zone.holds, holding, remove),
            powers=_toggled(zone.powers, powers, remove),
        )
        zones = tuple(zone if one.id == zone.id else one for one in zones)
        for other in (before,) if before and not remove else beside:
            if other == zone.id:
                raise Refusal(f"{zone.name} cannot be next to itself.")
            zones = with_join(zones, zone.id, other, joined=not remove)
        before = zone.id
    growth = len(zones) - len(encounter.zones)
    table.title = f"{'Add' if growth > 0 else 'Remove' if growth else 'Change'} {some(wanted, 3)} in {encounter.name}"
    for zone in (one for one in zones if one_named(one.name, [called] if called else wanted)):
        table.say(0, f"{zone.name} is {zone_in_words(zones, zone)}.")
    return _furnished(table, with_zones(encounter, zones))


def zone_in_words(zones: tuple[Zone, ...], zone: Zone) -> str:
    """Return `hidden, next to Dock, holding Slippery, with Net`."""
    near = neighbours(zones)[zone.id]
    parts = (
        "hidden" * zone.hidden,
        f"next to {listed(one.name for one in zones if one.id in near)}" if near else "joined to no other zone",
        zone.holds and f"holding {listed(zone.holds)}",
        zone.powers and f"with {listed(zone.powers)}",
    )
    return ", ".join(part for part in parts if part)


def _toggled(had: tuple[str, ...], named: tuple[str, ...], remove: bool) -> tuple[str, ...]:
    return tuple(one for one in had if one not in named) if remove else tuple(dict.fromkeys((*had, *named)))


def _remap(table: MoveContext, encounter: Encounter) -> None:
    """Give the fight other zones. Whoever stood in one that has gone is put in the next."""
    fight, kept = table.fight, {zone.id: zone for zone in encounter.zones}
    near, first = neighbours(fight.encounter.zones), next(iter(kept), 0)
    positions = {}
    for who in dict.fromkeys(place.who for place in fight.places.values()) if fight.encounter.zones and kept else ():
        position = fight.positions.get(who, Position(first))
        ways = [key for key in (position.zone, *near.get(position.zone, ())) if key in kept]
        positions[who] = replace(position, zone=next(iter(ways), first))
        if position.zone not in kept and who in fight.fighters:
            table.say(who, f"is now in {kept[positions[who].zone].name}.")
    terrain = {key: one for key, one in fight.terrain.items() if key in kept}
    if not kept:
        table.put(*(replace(fight.foes[who], hidden=False) for who, one in fight.positions.items() if one.veiled))
    table.edit_fight(encounter=encounter, positions=positions, terrain=terrain)
    with playing(table) as host:
        for there in host.scene.in_order():
            has_stayed = fight.positions.get(there.id) == positions.get(there.id)
            if there.is_character and host.scene.hides(there.zone) and has_stayed:
                raise Refusal(f"{there.zone.name} cannot be hidden while {host.loaded.name(there)} is in it.")
            settle_sight(host.scene, there)


@MOVES.add("hide zone", "Hide a zone", ZONE, ready=in_a_fight)
def hide_zone(table: MoveContext, zone: int) -> None:
    add_zone(table, names=next(one.name for one in table.fight.encounter.zones if one.id == zone), hidden=True)


@MOVES.add("reveal zone", "Reveal a zone", ZONE, ready=in_a_fight)
def show_zone(table: MoveContext, zone: int) -> None:
    with playing(table) as host:
        there = host.scene.zone_with(zone)
        if not host.scene.hides(there):
            raise Refusal(f"The players know of {there.name} already.")
        table.title = f"Reveal {there.name}"
        reveal_zone(host.scene, there)


@MOVES.add(
    f"encounter {GAP} place",
    "Say where someone starts",
    _ENCOUNTER,
    Pick(name="who", label="Who?", options=_starters, noun="enemy of this encounter"),
    Pick(
        name="zone",
        keyword="in",
        label="In which zone?",
        options=_zones,
        noun="zone",
        none="The encounter has no zones yet.",
    ),
    group="Prep",
)
def prepare_start(table: MoveContext, encounter: str, who: int, zone: int) -> None:
    prepared = _prepared(table, encounter)
    name = next(one.name for one in prepared.zones if one.id == zone)
    squads = tuple(
        replace(one, zone=zone) if one.enemy == who or (who == _ENEMIES and not one.ally) else one
        for one in prepared.squads
    )
    table.put(replace(prepared, squads=squads, party_zone=zone if who == _PARTY else prepared.party_zone))
    starter = {_PARTY: "The party", _ENEMIES: "Every enemy"}.get(who) or table.state.enemies[who].name
    table.say(0, f"{starter} starts in {name}.")


@MOVES.add(f"encounter {GAP} hazard", "Give an encounter a hazard", _ENCOUNTER, *_HAZARD_PARAMS, group="Prep")
def prepare_hazard(table: MoveContext, encounter: str, **hazard: Any) -> None:
    table.put(_with_hazard(table, _prepared(table, encounter), 1, **hazard))


@MOVES.add("hazard", "Let a hazard strike", *_HAZARD_PARAMS, ready=in_a_fight, group="Actions", yields=True)
def hazard(table: MoveContext, name: str, **when: Any) -> None:
    """It strikes now, unless the line says when."""
    if when:
        table.edit_fight(encounter=_with_hazard(table, table.fight.encounter, table.fight.round + 1, name, **when))
        return
    table.title = f"{name} strikes"
    own = (one for one in table.fight.encounter.hazards if one.name == name)
    [striking] = _furnished(table, Encounter(0, "", hazards=(next(own, Hazard(name, from_library=True)),))).hazards
    told = len(table.told)
    with playing(table) as host:
        strike_hazard(host.scene, host.loaded.loader.hazard(striking), False)
    if len(table.told) == told:
        raise Refusal(f"No character stands whom {name} could strike.")


def _with_hazard(
    table: MoveContext,
    encounter: Encounter,
    soonest: int,
    name: str,
    round: int = 0,
    every: int = 0,
    remove: bool = False,
) -> Encounter:
    """One that is given a round alone strikes once. Given neither, it strikes in every round."""
    had = next((one for one in encounter.hazards if one.name == name), None)
    others = tuple(one for one in encounter.hazards if one is not had)
    if remove and had is None:
        raise Refusal(f"{encounter.name} has no hazard called {name}.")
    if remove:
        table.say(0, f"{encounter.name} loses its {name}.")
        return replace(encounter, hazards=others)
    if 0 < round < soonest:
        raise Refusal(f"Round {round} has begun. The next is round {soonest}.")
    made = had or Hazard(name, from_library=True)
    made = replace(made, round=round or soonest, every=every or 1, repeats=bool(every or not round))
    table.title = f"{encounter.name} has the hazard {name}"
    encounter = _furnished(table, replace(encounter, hazards=(*others, made)))
    table.say(0, f"{table.title}.", hazard_in_words(table.state, made))
    return encounter
