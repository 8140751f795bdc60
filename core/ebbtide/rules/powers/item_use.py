"""Using an item that someone holds."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ebbtide.engine.costs import use_supply
from ebbtide.model.carrying import uses_of
from ebbtide.model.character import resource_name
from ebbtide.model.item_words import what_it_does
from ebbtide.model.library import library_of
from ebbtide.model.names import listed
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args
from ebbtide.moves.questions import Option
from ebbtide.moves.words import Word, mentions
from ebbtide.refusal import Refusal
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.good_names import Held, known_things, things_of
from ebbtide.rules.common.holding import held_by
from ebbtide.rules.common.targets import COMBATANT, must_stand
from ebbtide.rules.powers import cast
from ebbtide.rules.powers.usage import run_out

MOVES = Moves("Actions")
_CAST = next(move for move in cast.MOVES if move.name == "cast")


def _usable(state: State, args: Args) -> list[Option]:
    library, holdings = library_of(state), held_by(state, args.get("who", -1))
    options = things_of(state, args.get("who", -1))
    for index, option in enumerate(options):
        if (item := library.item(option.name)) and item.charges:
            options[index] = replace(option, note="{} of {} charges".format(*uses_of(library, item, holdings)))
    return options


def _has_a_use(state: State, who: int) -> bool:
    items = map(library_of(state).item, (one.name for one in held_by(state, who)))
    return any(item and (item.runs_out or cast.first_power(state, item.name)) for item in items)


def _names_an_item(state: State, words: Sequence[Word]) -> bool:
    """Say whether the words begin with an item's name, and not as well with a resource's."""
    held = [Option(one.name, one.name) for holder in state.combatants for one in holder.items]
    names = {resource_name(name) for one in state.roster for name in one.dwindle.all_ranks}
    item, resource = (
        max(((one.length, -one.closeness) for options in lists for one in mentions(words, options)), default=(0, 0))
        for lists in ((held, known_things(state, {})), ([Option(name, name) for name in names],))
    )
    return bool(words) and item > resource


@MOVES.add(
    "use item",
    "Use an item",
    Held(name="item", label="Which item?", options=_usable, noun="item in hand", none="They carry nothing."),
    *_CAST.params[1:],
    actor=COMBATANT,
    ready=must_stand,
    suits=_has_a_use,
    tested=True,
    aim="to work",
    aliases=("use", "uses", "drink", "drinks"),
    shares="use",
    fit=_names_an_item,
    yields=True,
)
def use_item(table: MoveContext, who: int, item: str, **options: Any) -> None:
    """Cast the item's first power. One that has none is only used, at the cost of a charge or of itself."""
    entry = library_of(table.state).item(item)
    if entry and (power := cast.first_power(table.state, item)):
        _CAST.play(table, who, power, item=entry.name, **options)
        return
    table.ask.conclude("success")
    if any(game.use_good(table, who, item) for game in table.games):
        return
    if entry and (entry.powers or (entry.conditions and not entry.runs_out)):
        raise Refusal(f"{item} works by itself. {' '.join(what_it_does(table.state, entry))}")
    targets = [table[key].name for key in options.get("targets", ())]
    with playing(table) as host:
        for index, supply in enumerate(host[who].sheet.supplies):
            if entry and supply.name == entry.name:
                if not host[who].uses_left[index].now:
                    raise Refusal(run_out(host[who], index))
                use_supply(host.scene, host[who], index)
        changes = host.changes()
    # A foe's item, and a target that is a foe, are the GM's to tell of.
    is_open = all(key in table.state.characters for key in (who, *options.get("targets", ())))
    (table.announce if is_open else table.say)(who, f"uses {item}{' on ' * bool(targets)}{listed(targets)}.", changes)
