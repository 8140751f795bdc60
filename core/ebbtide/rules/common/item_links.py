"""An item is known by its name, so a rename or a deletion must reach all that holds, sells or names it."""

from collections.abc import Iterable

from msgspec.structs import replace

from ebbtide.model.carrying import holders, with_every_holding
from ebbtide.model.encounter import Encounter
from ebbtide.model.encounter_references import encounters_with
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Fight
from ebbtide.model.item import Item
from ebbtide.model.item_names import item_names, with_items_renamed
from ebbtide.model.library import knowers, library_of, users_of
from ebbtide.model.names import some
from ebbtide.model.power import Condition, Power
from ebbtide.model.references import kind_of
from ebbtide.model.sentences.whole_items import own_parts
from ebbtide.model.state import Entity, State
from ebbtide.moves.context import MoveContext
from ebbtide.refusal import Unconfirmed
from ebbtide.rules.common.library_links import let_go_of


def follow_item_rename(table: MoveContext, before: Item, name: str) -> None:
    if before.name == name:
        return
    library = library_of(table.began)

    def renamed(old: str) -> str:
        item = library.item(old)
        return name if item and item.id == before.id else old

    def in_fight(fight: Fight) -> Fight:
        bestiary = {key: with_items_renamed(enemy, renamed) for key, enemy in fight.bestiary.items()}
        powers = {key: with_items_renamed(power, renamed) for key, power in fight.powers.items()}
        return replace(fight, encounter=with_items_renamed(fight.encounter, renamed), bestiary=bestiary, powers=powers)

    state = table.state = with_every_holding(table.state, lambda one: replace(one, name=renamed(one.name)))
    table.put(*(after for one in _namers(state) if (after := with_items_renamed(one, renamed)) != one))
    table.set_fight(state.fight and in_fight(state.fight))
    table.edit_party(
        paused={key: replace(one, fight=in_fight(one.fight)) for key, one in state.party.paused.items()},
        spoils=tuple(one if one.is_table else replace(one, name=renamed(one.name)) for one in state.party.spoils),
    )


def keepers_of(state: State, item: Item) -> list[str]:
    """Return the names of all who hold an item, sell it or have it as treasure."""
    library = library_of(state)
    held = [(name, [one.name for one in holdings]) for name, holdings in holders(state)]
    listing: list[Entity] = [*state.shops.values(), *state.enemies.values(), *state.encounters.values()]
    held += ((one.name, item_names(one)) for one in listing)
    held.append(("the unclaimed loot", [one.name for one in state.party.spoils if not one.is_table]))
    return list(dict.fromkeys(who for who, names in held if any(library.item(name) is item for name in names)))


def let_go_of_item(table: MoveContext, item: Item, anyway: bool) -> None:
    """Before a deletion. Whoever has it keeps a plain item of that name, and a weapon keeps its dice."""
    if keepers := keepers_of(table.state, item):
        if not anyway:
            cause = f"{item.name} is held by {some(keepers, 5)}. Deleted, it would stay there as a plain item."
            raise Unconfirmed(cause, "Add 'anyway' to delete it.")
        table.say(0, f"{item.name} is now a plain item for {some(keepers, 5)}.")


def delete_own_parts(table: MoveContext, item: Item) -> None:
    """After a deletion. Its own power and condition go with it, unless something else has them."""
    for part in own_parts(table.state, item):
        state = table.state
        is_known = isinstance(part, Power) and knowers(state, part)
        is_timed = any(clock.power == part.id for clock in state.clocks.values())
        if not (is_known or is_timed or users_of(state, part) or encounters_with(state, part)):
            let_go_of(table, part)
            table.remove(part)
            table.say(0, f"Its {kind_of(part)} goes with it.")


def with_parts_copied(table: MoveContext, original: Item, twin: Item) -> Item:
    """Give a duplicate a power and a condition of its own, so that editing it leaves the original alone."""
    for part in own_parts(table.state, original):
        library = library_of(table.state)
        if isinstance(part, Power) and not library.power(twin.name):
            twin = replace(twin, powers=(twin.name, *twin.powers[1:]))
        elif isinstance(part, Condition) and not library.condition(twin.name):
            twin = replace(twin, conditions=(twin.name, *twin.conditions[1:]))
        else:
            continue
        table.put(replace(part, id=table.new_id(), name=twin.name))
    return twin


def _namers(state: State) -> Iterable[Entity]:
    listing: list[Enemy | Encounter] = [*state.enemies.values(), *state.encounters.values()]
    return (*listing, *state.shops.values(), *state.powers.values())
