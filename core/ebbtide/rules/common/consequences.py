"""What follows when a value is written in by hand. The sheet, `set` and imports all come through here."""

from msgspec.structs import replace

from ebbtide.model.character import Character, Points
from ebbtide.model.clock import Clock
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Foe
from ebbtide.model.item import Item
from ebbtide.model.note import Note, check_title
from ebbtide.model.power import Condition, Power
from ebbtide.model.purse import added
from ebbtide.model.state import Entity, State
from ebbtide.model.value import write
from ebbtide.moves.context import MoveContext
from ebbtide.rules.common.attendance import set_attendance
from ebbtide.rules.common.engine_host import fall
from ebbtide.rules.common.holding import check_room
from ebbtide.rules.common.item_links import follow_item_rename
from ebbtide.rules.common.library_links import follow_rename


def write_in(table: MoveContext, before: Entity | Foe, after: Entity | Foe) -> None:
    """Store the GM's change to one thing, with all that a move to the same effect would bring about."""
    if isinstance(before, Character) and isinstance(after, Character):
        for game in table.games:
            after = game.tidied(table.state, before, after)
        check_room(table.state, before, after.slots_used - before.slots_used)
    if isinstance(before, Note) and isinstance(after, Note) and after.name != before.name:
        check_title(after.name)
    store(table, before, after)
    if isinstance(before, Character) and before.hp and not table[before.id].hp:
        fall(table, before.id)


def kept_full(state: State, before: Character, after: Character) -> Character:
    """Raising a maximum wounds nobody who was whole. Until a maximum is filled in, more points raise it too."""

    def fitted(was: Points, typed: Points, at_first: int) -> Points:
        if was.now == was.most == typed.most == at_first < typed.now:
            return Points(typed.now, typed.now)
        raised = typed.most > was.most and typed.now == was.now
        return Points(typed.most, typed.most) if raised and not was.missing else typed

    hp = fitted(Points(before.hp, before.max_hp), Points(after.hp, after.max_hp), Character(0, "").max_hp)
    starting = state.rules.tidal.starting_pool
    pools = {pool: fitted(before.tidal.pools[pool], points, starting) for pool, points in after.tidal.pools.items()}
    for resource, rank in after.dwindle.all_ranks.items():
        was = before.dwindle.all_ranks.get(resource)
        # A resource that they never had cannot have dwindled.
        if was and not was.bought and not rank.now:
            after = write(after, (*after.dwindle.path_to(resource), "now"), rank.bought)
    return replace(after, hp=hp.now, max_hp=hp.most, tidal=replace(after.tidal, pools=pools))


def store(table: MoveContext, before: Entity | Foe, after: Entity | Foe) -> None:
    """The part of `write_in` that neither asks nor refuses, for an import that has had its own checks."""
    if isinstance(before, Character | Foe) and isinstance(after, Character | Foe) and after.max_hp < before.max_hp:
        after = replace(after, hp=min(after.hp, after.max_hp))
    if isinstance(before, Enemy) and isinstance(after, Enemy):
        gone = set(before.vulnerabilities) - set(after.vulnerabilities)
        after = replace(after, revealed=tuple(known for known in after.revealed if known not in gone))
    if isinstance(after, Clock):
        after = after.fitted()
    if not (isinstance(before, Character) and isinstance(after, Character)):
        table.put(after)
        if isinstance(before, Power | Condition | Enemy | Clock):
            follow_rename(table, before, after.name)
        elif isinstance(before, Item):
            follow_item_rename(table, before, after.name)
        return
    table.put(replace(after, attendance=before.attendance, purse=added({}, after.purse)))
    if after.attendance != before.attendance:
        set_attendance(table, after.id, after.attendance)
    for game in table.games:
        game.sheet_changed(table, before)
