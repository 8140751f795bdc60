"""Creating, changing, copying and deleting characters, enemies, encounters and contacts."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from ebbtide.dice.expression import Dice
from ebbtide.model.changes import Change, differences
from ebbtide.model.character import POOLS, RESOURCES, Character, DwindleSheet, Points, Rank, TidalSheet
from ebbtide.model.encounter import Encounter, Squad, with_squad
from ebbtide.model.enemy import Enemy
from ebbtide.model.item import Item
from ebbtide.model.library import library_of
from ebbtide.model.merging import edited
from ebbtide.model.names import listed, one_named, unused_name
from ebbtide.model.note import Filed, Note, check_title
from ebbtide.model.placeholders import is_unnamed
from ebbtide.model.power import Condition, Power
from ebbtide.model.state import COLLECTIONS, Entity, State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Name, Number, Pick, Text, flag, kept_while
from ebbtide.moves.questions import Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.attendance import ALLY, COUNT, HIDDEN, set_attendance
from ebbtide.rules.common.bestiary import ENEMY, made_if_new
from ebbtide.rules.common.consequences import kept_full, store, write_in
from ebbtide.rules.common.fights import encounters
from ebbtide.rules.common.item_links import delete_own_parts, let_go_of_item, with_parts_copied
from ebbtide.rules.common.library_links import discard_basic, let_go_of
from ebbtide.rules.common.targets import CHARACTER

MOVES = Moves("Roster")


def blank_character(state: State, name: str) -> Character:
    """A new character as the campaign's rules start one. Its id is 0 until it is saved."""
    points, tier = state.rules.tidal.starting_pool, state.party.tier
    ranks = dict.fromkeys(RESOURCES, Rank()) | {"class": Rank(tier, tier)}
    return Character(
        0,
        name,
        tidal=TidalSheet(pools=dict.fromkeys(POOLS, Points(points, points))),
        dwindle=DwindleSheet(ranks=ranks, slots=state.rules.dwindle.item_slots),  # type: ignore[arg-type]
    )


def stored(state: State, key: int) -> Entity:
    if (entity := state.entity(key) or library_of(state).conditions.get(key)) is None:
        raise Refusal("That is no longer in the campaign.")
    return entity


@MOVES.add("save", "Create", typed=False)
def save(table: MoveContext, entity: Entity) -> None:
    """Store a new entity. Its id is 0 until then."""
    if entity.id:
        raise Refusal(f"{entity.name} is already in the campaign. An edit names the fields that it changes.")
    if isinstance(entity, Note):
        check_title(entity.name)
    table.put(replace(entity, id=table.new_id()))
    table.say(0, _announced(entity))


def _announced(entity: Entity) -> str:
    kind = type(entity).__name__.lower()
    return f"New {kind}, not yet named." if is_unnamed(entity) else f"New {kind}: {entity.name}."


@MOVES.add("edit", "Edit", typed=False)
def edit(table: MoveContext, key: int, changes: tuple[Change, ...], typing: str = "") -> None:
    """Change the named fields of an entity, and no others. `moves.editing` makes the call, and explains `typing`."""
    before = stored(table.state, key)
    after = edited(before, changes)
    if after.id != key:
        raise Refusal("An id cannot be edited.")
    if made := list(differences(before, after)):
        fields = listed(dict.fromkeys(_field_name(change.path) for change in made))
        if is_unnamed(before) and after.name != before.name:
            table.title = _announced(after).removesuffix(".")
        elif all(change.path == ("name",) for change in made):
            table.title = f"Rename {before.name} to {after.name}"
        else:
            table.title = f"Edit {after.name}: {fields}"
        small = [change for change in made if type(change.before) is int and type(change.after) is int]
        table.say(0, f"{table.title}.", " · ".join(f"{change.before} → {change.after}" for change in small))
        if isinstance(before, Character) and isinstance(after, Character):
            after = kept_full(table.state, before, after)
        write_in(table, before, after)


@MOVES.add("bring in", "Bring in", typed=False)
def bring_in(
    table: MoveContext,
    title: str,
    new: tuple[Entity, ...],
    edits: Mapping[int, tuple[Change, ...]],
    party: tuple[Change, ...],
    notes: tuple[str, ...],
) -> None:
    """Store and edit many entities at once. `moves.editing` makes the call."""
    if any(entity.id <= table.state.last_id for entity in new):
        # The new ones refer to each other by ids that have since been given out.
        raise Refusal("Something was added to the campaign since this was planned. Nothing was changed; try again.")
    table.title = title
    table.say(0, f"{title}.")
    for note in notes:
        table.say(0, note)
    last_id = max([table.state.last_id, *(entity.id for entity in new)])
    table.state = replace(table.state, party=edited(table.party, party) if party else table.party, last_id=last_id)
    table.put(*new)
    for key, changes in edits.items():
        before = stored(table.state, key)
        store(table, before, edited(before, changes))


def _field_name(path: tuple[str, ...]) -> str:
    steps = [step for step in path if step not in ("tidal", "dwindle", "pools", "now", "stats", "purse")] or [path[0]]
    if steps[0] == "ranks":
        steps = [*steps[2:], steps[1], "rank"]
    if steps[-1] == "most":
        steps = ["max", *steps[:-1]]
    words = " ".join(steps).replace("_", " ").split()
    return " ".join(word.upper() if word in ("hp", "xp") else word[0].upper() + word[1:] for word in words)


@MOVES.add("copy", "Duplicate", typed=False)
def copy(table: MoveContext, key: int) -> None:
    original = stored(table.state, key)
    holder = library_of(table.state) if isinstance(original, Condition) else table.state
    names = (other.name for other in getattr(holder, COLLECTIONS[type(original)]).values())
    # `Reef Crab 2` is what a fight calls its second Reef Crab.
    name = f"{original.name.removesuffix(' (copy)')[:180]} (copy)" if isinstance(original, Enemy) else original.name
    twin = replace(original, id=table.new_id(), name=unused_name(name, names))
    if isinstance(original, Item) and isinstance(twin, Item):
        twin = with_parts_copied(table, original, twin)
    twin = replace(twin, sources={}) if isinstance(twin, Filed) else twin
    table.put(replace(twin, effects=(), used={}, temp_hp=0, windups=()) if isinstance(twin, Character) else twin)
    table.say(0, f"Duplicate {original.name} as {twin.name}.")


@MOVES.add("discard", "Delete", typed=False)
def discard(table: MoveContext, key: int, anyway: bool = False) -> None:
    """Whatever pointed at it lets go, in the same move. An item that is held is deleted only `anyway`."""
    state, entity = table.state, stored(table.state, key)
    table.title = f"Delete {entity.name}"
    if isinstance(entity, Condition) and entity.id < 0:
        discard_basic(table, entity)
        return
    if isinstance(entity, Character):
        set_attendance(table, entity.id, "retired")
        table.lines.clear()
        table.put(*(replace(one, known_by=0) for one in state.contacts.values() if one.known_by == entity.id))
    table.say(0, f"{entity.name} is deleted.")
    if isinstance(entity, Power | Condition | Enemy):
        let_go_of(table, entity)
    if isinstance(entity, Item):
        let_go_of_item(table, entity, anyway)
    if entity.id == state.party.shop:
        table.edit_party(shop=0, shop_shown=False)
    if isinstance(entity, Enemy):
        for _, encounter in sorted(state.encounters.items()):
            squads = tuple(squad for squad in encounter.squads if squad.enemy != entity.id)
            if squads != encounter.squads:
                table.put(replace(encounter, squads=squads))
                table.say(0, f"{encounter.name} loses its {entity.name}.")
    if isinstance(entity, Encounter):
        days = {state.party.day_name: state.party.day_plan} | state.party.other_days
        days = {name: tuple(step for step in steps if step.encounter != entity.id) for name, steps in days.items()}
        table.edit_party(day_plan=days.pop(state.party.day_name), other_days=days)
        table.edit_party(played={key: when for key, when in state.party.played.items() if key != entity.id})
    table.put(*(replace(one, power=0) for one in state.clocks.values() if one.power == key))
    table.put(*(replace(one, encounter=0) for one in state.clocks.values() if one.encounter == key))
    table.remove(entity)
    if isinstance(entity, Item):
        delete_own_parts(table, entity)


@MOVES.add("new character", "New character", Text(name="name", label="Name"))
def new_character(table: MoveContext, name: str) -> None:
    save(table, blank_character(table.state, name))


@MOVES.add("duplicate", "Duplicate", actor=CHARACTER)
def duplicate(table: MoveContext, who: int) -> None:
    copy(table, who)


@MOVES.add("delete", "Delete", actor=CHARACTER)
def delete(table: MoveContext, who: int) -> None:
    discard(table, who)


@kept_while("items")
def _items(state: State, args: Args) -> list[Option]:
    return [Option(key, item.name) for key, item in sorted(state.items.items())]


@MOVES.add(
    "delete item",
    "Delete an item",
    Pick(name="key", label="Which item?", options=_items, noun="item", none="The library has no items."),
    flag("anyway", "Though it is held"),
    group="Library",
    yields=True,
)
def delete_item(table: MoveContext, key: int, anyway: bool = False) -> None:
    discard(table, key, anyway)


@MOVES.add(
    "encounter",
    "Build an encounter",
    Name(name="name", label="Which encounter?", suggestions=encounters, before=("add", "remove")),
    replace(COUNT, kept=True),
    replace(ENEMY, optional=True),
    flag("add", "Add"),
    flag("remove", "Remove"),
    Number(name="round", keyword="round", label="Arrives in round", least=1, most=1_000, optional=True),
    HIDDEN,
    ALLY,
    flag("raid", "A raid"),
    group="Prep",
)
def build_encounter(
    table: MoveContext,
    name: str,
    enemy: int | str = 0,
    count: int | Dice = 1,
    add: bool = False,
    remove: bool = False,
    raid: bool = False,
    **arrival: Any,
) -> None:
    """The encounter is made if it is new."""
    enemy = made_if_new(table, enemy, may_be_made=not remove)
    known = one_named(name, table.state.encounters.values(), lambda encounter: encounter.name)
    encounter = known or Encounter(table.new_id(), name)
    if (add or remove) and not enemy:
        raise Refusal("Name an enemy from the bestiary to add or remove.")
    if enemy:
        squad = Squad(enemy, **arrival).numbering(count)
        encounter = with_squad(encounter, replace(squad, count=-squad.count) if remove else squad)
        verb = "loses" if remove else "gets"
        table.say(0, f"{encounter.name} {verb} {count} × {table.state.enemies[enemy].name}.")
    if raid or not enemy:
        table.say(0, f"{encounter.name} is {'a raid' if raid else 'prepared'}.")
    table.put(replace(encounter, raid=raid or encounter.raid))
