"""Writing an entry of the library as a move line: `new power Spark: One enemy. 1d4 lightning damage.`"""

from typing import TypeVar

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.model.arrivals import with_its_conditions
from ebbtide.model.item import Item
from ebbtide.model.item_words import item_in_words
from ebbtide.model.library import library_of
from ebbtide.model.names import exact, one_named
from ebbtide.model.power import Condition, Power
from ebbtide.model.power_words import entry_in_words
from ebbtide.model.references import kind_of
from ebbtide.model.sentences.clauses import Names, names_in
from ebbtide.model.sentences.reading import entry_from
from ebbtide.model.sentences.whole_items import OWN_PART, put_in_order, without_description
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Text
from ebbtide.refusal import Refusal

_Written = TypeVar("_Written", Power, Condition)
MOVES = Moves("Library")
_WRITTEN = Text(name="written", label="Its name, a colon, and its sentence", most=limits.LINE, verbatim=True)


@MOVES.add("new power", "New power", _WRITTEN)
def new_power(table: MoveContext, written: str) -> None:
    _invent(table, Power(0, ""), written)


@MOVES.add("new condition", "New condition", _WRITTEN)
def new_condition(table: MoveContext, written: str) -> None:
    _invent(table, Condition(0, ""), written)


@MOVES.add("new item", "New item", _WRITTEN)
def new_item(table: MoveContext, written: str) -> None:
    """`Use: …` and `While worn: …` at its end make a power and a condition of the item's name, which it then grants."""
    title, _, sentence = written.partition(":")
    name, games = exact(title), table.party.games
    if not name:
        raise Refusal("Give a name, a colon and a sentence: 'new item NAME: …'.")
    if taken := library_of(table.state).item(name):
        raise Refusal(f"The library already has an item called {taken.name}.")
    sentence, text = without_description(table.state, sentence, Item(0, name))
    sentence, *parts = OWN_PART.split(put_in_order(table.state, sentence, Item(0, name)))
    item = entry_from(sentence, Item(table.new_id(), name, text), names_in(table.state), games)
    for label, part in zip(parts[::2], parts[1::2], strict=True):
        if "use" in label.lower():
            _invent(table, Power(0, ""), f"{name}: {part}")
            item = replace(item, powers=(name, *item.powers))
        else:
            _invent(table, Condition(0, ""), f"{name}: {part}")
            item = replace(item, conditions=(name, *item.conditions))
    item, needed, notices = with_its_conditions(table.state, item)
    table.put(item, *(replace(one, id=table.new_id()) for one in needed))
    table.title = f"New item: {name}"
    table.say(0, f"{table.title}.", item_in_words(item, games))
    if text:
        table.say(0, f"Its description: {text}")
    for notice in notices.values():
        table.say(0, notice)


def _invent(table: MoveContext, blank: _Written, written: str) -> None:
    title, colon, sentence = written.partition(":")
    name = exact(title)
    kind, library, games = kind_of(blank), library_of(table.state), table.party.games
    if not name or (not colon and kind == "power"):
        raise Refusal(f"Give a name, a colon and a sentence: 'new {kind} NAME: …'.")
    namesakes = (library.powers if kind == "power" else library.conditions).values()
    taken = one_named(name, (one.name for one in namesakes))
    # A power may have named a condition before it was written, which made one that is only a name.
    bare = [
        one for one in table.state.conditions.values() if kind == "condition" and one == Condition(one.id, taken or "")
    ]
    if taken and not (bare and sentence.strip()):
        raise Refusal(f"The library already has a {kind} called {taken}.")
    key, name = (bare[0].id, bare[0].name) if bare else (table.new_id(), name)
    names = _names_with(table.state, kind, name)
    entry = entry_from(sentence, replace(blank, id=key, name=name), names, games)
    entry, needed, notices = with_its_conditions(table.state, entry)
    table.put(entry, *(replace(one, id=table.new_id()) for one in needed))
    table.title = f"New {kind}: {name}"
    table.say(0, f"{table.title}.", entry_in_words(entry, games))
    for notice in notices.values():
        table.say(0, notice)


def _names_with(state: State, kind: str, name: str) -> Names:
    """Return the campaign's names and a new entry's own, which its sentence may hold."""
    names = names_in(state)
    return {**names, kind: [name, *(other for other in names[kind] if other.casefold() != name.casefold())]}
