"""A whole state as the engine's snapshot."""

from collections import defaultdict

from ebbtide.engine.sheet import Sheet
from ebbtide.engine.snapshot import SavedPlace, SavedPosition, Snapshot
from ebbtide.loading.loader import Loader
from ebbtide.loading.zones import layout_of
from ebbtide.model.character import Character
from ebbtide.model.state import State


def snapshot_of(state: State, loader: Loader) -> Snapshot:
    """Return those in play, and such others as time or a power could touch, with the fight if there is one."""
    fight, places = state.fight, defaultdict[int, list[int]](list)
    for key, place in sorted(fight.places.items()) if fight else ():
        places[place.who].append(key)

    def sheet(who: int) -> Sheet:
        one = state.find(who)
        # Timers still end at the place of a character who has been deleted.
        return loader.sheet(state, one, places.get(who, ())) if one else Sheet(who, "", 0, 1, [], None)

    in_play = {one.id: None for one in state.in_play}
    needed = {*places, *(effect.source for one in state.combatants for effect in one.effects if effect.tie)}
    others = [one.id for one in state.roster if one.id not in in_play and (one.id in needed or _is_touched(one))]
    foes = [foe.id for foe in state.foes]
    saved = Snapshot([*map(sheet, in_play)], [*map(sheet, others)], [*map(sheet, foes)], state.last_id)
    if fight is None:
        return saved
    here = {*in_play, *others, *foes}
    saved.departed = [sheet(who) for who in places if who not in here]
    saved.in_fight, saved.is_raid, saved.drained = True, fight.encounter.raid, fight.drained
    saved.hp_percent, saved.added_accuracy = fight.scaling.hp_percent, fight.scaling.accuracy
    saved.squads = [loader.squad(state, squad) for squad in fight.encounter.squads if squad.round >= fight.round]
    saved.hazards = loader.hazards(fight.encounter.hazards)
    saved.layout = layout_of(state, loader, fight.encounter)
    saved.positions = {who: SavedPosition(one.zone, one.moved, one.veiled) for who, one in fight.positions.items()}
    saved.round, saved.turn = fight.round, fight.turn
    saved.order = [
        SavedPlace(p.id, p.who, places[p.who].index(p.id), p.initiative, p.begun, p.acted, p.ended, p.early, p.gone)
        for p in map(fight.places.__getitem__, fight.order)
    ]
    return saved


def _is_touched(one: Character) -> bool:
    return bool(
        one.effects or one.used or one.tidal.surged or one.temp_hp or one.windups or any(it.spent for it in one.items)
    )
