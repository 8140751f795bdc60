"""Treasure: what enemies and encounters hold, what a fight leaves of it, and finding out what that comes to."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.dice.expression import Dice
from ebbtide.dice.notation import parse_dice
from ebbtide.loading.standing import is_won
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.holdings import Holdings, joined, parted
from ebbtide.model.item import Find, Holding
from ebbtide.model.item_words import treasure_in_words
from ebbtide.model.library import library_of
from ebbtide.model.names import caseless, one_named
from ebbtide.model.note import Note
from ebbtide.model.state import State
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.links import Link
from ebbtide.model.story.random_tables import Result, Table, roll_on
from ebbtide.model.visible import hidden_goods, known_goods
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Name, Pick, flag, kept_while
from ebbtide.moves.questions import Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.good_names import QUANTITY, good_option, known_things, thing_meant
from ebbtide.rules.common.holding import check_not_hidden

MOVES = Moves("Prep")
# Each table that a treasure rolls on, by its name there, with the tables that its rows call for.
Tables = Mapping[str, tuple[Table, Sequence[Table]]]
# Stands for a link among a row's words.
_LINK = "\0"


def waiting(state: State) -> tuple[tuple[Find, ...], Holdings]:
    """Return the treasure that is still to be awarded, and what the defeated carried. A won fight's counts already."""
    party = _with_spoils_gathered(state).party if is_won(state) else state.party
    return party.spoils, party.dropped


def gather_spoils(table: MoveContext) -> None:
    """Set aside for the next loot what the defeated leave, and the encounter's own treasure if the fight is won."""
    table.state = _with_spoils_gathered(table.state)


def _with_spoils_gathered(state: State) -> State:
    fight, party = state.fight, state.party
    assert fight
    defeated = [foe for foe in state.foes if not foe.hp and not foe.ally]
    kinds = Counter(foe.enemy for foe in defeated)
    own = fight.encounter.treasure if is_won(state) else ()
    finds = [
        *own,
        *(it for key, count in kinds.items() for find in fight.bestiary[key].treasure for it in _of(find, count)),
    ]
    dropped = [one for foe in defeated for one in foe.items]
    if not finds and not dropped:
        return state
    fight = replace(
        fight,
        encounter=replace(fight.encounter, treasure=()) if own else fight.encounter,
        bestiary=fight.bestiary | {key: replace(fight.bestiary[key], treasure=()) for key in kinds},
        foes=fight.foes | {foe.id: replace(foe, items=()) for foe in defeated},
    )
    party = replace(party, spoils=(*party.spoils, *finds), dropped=joined(party.dropped, dropped))
    return replace(state, fight=fight, party=party)


def _of(find: Find, count: int) -> list[Find]:
    """Return what so many enemies leave of it: one throw for them all, where the dice are not too many for that."""
    dice = parse_dice(find.count).repeated(count)
    most = limits.TABLE_ROLLS if find.is_table else limits.NUMBER
    fits = dice.most <= most and len(dice.sides) <= limits.DICE and len(str(dice)) <= limits.DICE_TEXT
    return [replace(find, count=str(dice))] if fits else [find] * count


def open_spoils(table: MoveContext, tables: Tables) -> Holdings:
    """Roll for all the treasure that is waiting, which then waits no more, and return what it comes to."""
    if is_won(table.state):
        gather_spoils(table)
    spoils, found = table.party.spoils, list(table.party.dropped)
    if not spoils and not found:
        return ()
    table.edit_party(spoils=(), dropped=())
    for find in spoils:
        count = _rolled(table, parse_dice(find.count), find.name)
        if not find.is_table:
            found.append(Holding(find.name, quantity=count))
        elif find.name not in tables:
            table.say(0, f"The story has no table called {find.name}, so nothing is rolled on it.")
        else:
            found += (one for _ in range(count) for one in _roll_on(table, *tables[find.name]))
    hidden = {caseless(name) for name in hidden_goods(table.state)}
    return joined((), (one for one in found if one.quantity and caseless(one.name) not in hidden))


def _rolled(table: MoveContext, dice: Dice, name: str) -> int:
    return max(0, table.ask.roll(dice, f"How many ({name})"[: limits.NAME]) if dice.terms else dice.constant)


def _roll_on(table: MoveContext, rolled: Table, inner: Sequence[Table]) -> Iterator[Holding]:
    """Yield the things that the row names. The GM is told all that it says."""

    def roll(dice: Dice, title: str) -> int:
        return table.ask.roll(dice, "How many" if title == str(dice) else title[: limits.NAME])

    result = roll_on(rolled, inner, roll)
    table.say(0, f"{rolled[0]}: {result.words}"[: limits.LINE])
    for name, count in things_in(table.state, result):
        yield Holding(name, quantity=_rolled(table, count, name))


def things_in(state: State, result: Result) -> Iterator[tuple[str, Dice]]:
    """Yield the items that a table's result links to and the currencies that it counts, each with how many."""
    links = iter([piece for piece in result.pieces if isinstance(piece, Link)])
    text = "".join(piece.replace(_LINK, "") if isinstance(piece, str) else _LINK for piece in result.pieces)
    goods = "|".join(map(re.escape, (_LINK, *known_goods(state))))
    count = r"(?<![\w.,])([0-9]{1,6}|[0-9]{0,2}d[0-9]{1,3}(?: ?\+ ?[0-9]{1,4})?)(?: \([^()]*\))? ?[x×]? *"
    for found in re.finditer(rf"(?:{count})?({goods})(?: ?[x×] ?([0-9]{{1,6}})\b)?", text, re.IGNORECASE):
        typed = found[1] or found[3]
        name = _item_linked(state, next(links)) if found[2] == _LINK else typed and found[2]
        if name:
            yield name, parse_dice(typed or "1")


def _item_linked(state: State, link: Link) -> str:
    """Return the item that a link leads to, or that has the name of the note which it leads to; or nothing."""
    found, _ = Directory(state).follow(link)
    item = found and library_of(state).item(found.name)
    return item.name if item else ""


@kept_while("enemies", "encounters")
def _keepers(state: State, args: Args) -> list[Option]:
    encounters = (
        Option(key, one.name, "encounter", aliases=(f"encounter {one.name}",)) for key, one in state.encounters.items()
    )
    return [
        *encounters,
        *(Option(key, one.name, "enemy", aliases=(f"enemy {one.name}",)) for key, one in state.enemies.items()),
    ]


def _other_things(state: State) -> list[Option]:
    goods = known_goods(state)
    return [one for one in known_things(state, {}) if one.name not in goods]


def _keeper(state: State, key: int) -> Enemy | Encounter:
    return state.enemies.get(key) or state.encounters[key]


_KEEPER = Pick(
    name="keeper",
    keyword="to",
    label="For which enemy or encounter?",
    options=_keepers,
    noun="enemy or encounter",
    none="There is no enemy or encounter yet.",
)
_WHAT = Name(
    name="name",
    label="What?",
    suggestions=lambda state, args: [*map(good_option, known_goods(state)), *_other_things(state)],
    before=("to",),
)


@MOVES.add(
    "treasure add",
    "Add treasure",
    replace(QUANTITY, kept=True),
    _WHAT,
    _KEEPER,
    replace(flag("is_table", "It is a note with a table to roll on"), keyword="table"),
    flag("carried", "The enemy carries it, and may use it"),
)
def add_treasure(
    table: MoveContext, name: str, keeper: int, count: int | Dice = 1, is_table: bool = False, carried: bool = False
) -> None:
    state, owner = table.state, _keeper(table.state, keeper)
    if re.match(r"0+ ", name):
        raise Refusal("A treasure holds at least 1 of a thing.")
    if is_table and not isinstance(Directory(state).follow(Link(name))[0], Note):
        raise Refusal(f"The story has no note called {name}.")
    find = Find(name if is_table else thing_meant(state, name, count != 1), str(count), is_table)
    if not is_table:
        check_not_hidden(state, find.name)
    if not carried:
        table.put(replace(owner, treasure=(*owner.treasure, find)))
        table.say(0, f"{owner.name} holds {treasure_in_words([find])}.")
    elif isinstance(owner, Enemy) and isinstance(count, int) and not is_table:
        table.put(replace(owner, items=joined(owner.items, [Holding(find.name, quantity=count)])))
        table.say(0, f"{owner.name} carries {treasure_in_words([find])}.")
    else:
        raise Refusal("Only an enemy carries things, and it carries a number of them: no dice, and no table.")


def _held_as_treasure(state: State, args: Args) -> list[Option]:
    keepers: list[Enemy | Encounter] = [*state.encounters.values(), *state.enemies.values()]
    names = (it.name for one in keepers if args.get("keeper", one.id) == one.id for it in _contents(one))
    return [Option(name, name) for name in dict.fromkeys(names)]


def _contents(keeper: Enemy | Encounter) -> list[Find | Holding]:
    return [*keeper.treasure, *(keeper.items if isinstance(keeper, Enemy) else ())]


@MOVES.add(
    "treasure remove",
    "Remove treasure",
    Pick(name="name", label="What?", options=_held_as_treasure, noun="treasure", none="Nothing holds any treasure."),
    replace(_KEEPER, keyword="from"),
)
def remove_treasure(table: MoveContext, name: str, keeper: int) -> None:
    owner = _keeper(table.state, keeper)
    if not one_named(name, (one.name for one in _contents(owner))):
        raise Refusal(f"{owner.name} has no {name}.")
    owner = replace(owner, treasure=tuple(one for one in owner.treasure if caseless(one.name) != caseless(name)))
    table.put(replace(owner, items=parted(owner.items, name, limits.NUMBER)[0]) if isinstance(owner, Enemy) else owner)
    table.say(0, f"{owner.name} no longer holds {name}.")
