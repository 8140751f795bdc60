"""Typing back an evening that was played on paper, as one move."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from ebbtide.model.bounds import check_number
from ebbtide.model.clock import Clock
from ebbtide.model.names import fold, listed, one_named
from ebbtide.model.purse import added
from ebbtide.model.state import State
from ebbtide.model.value import Path, read, write
from ebbtide.model.visible import known_goods
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Game
from ebbtide.moves.move import Moves
from ebbtide.moves.paper import (
    PARTY,
    Cell,
    Mention,
    check_named,
    name_among,
    named_in_full,
    names_begun,
    read_list,
    read_number,
)
from ebbtide.refusal import Refusal
from ebbtide.rules.common import ticking
from ebbtide.rules.common.consequences import store
from ebbtide.rules.common.good_names import known_things, so_many, thing_meant
from ebbtide.rules.common.holding import good_named, holder_name, holdings, receive, take, tell_of

MOVES = Moves("Paper")


@MOVES.add("from paper", "Back from paper", typed=False)
def from_paper(table: MoveContext, typed: Mapping[str, str]) -> None:
    """`typed` is the text of each cell, by its key. Nothing is rolled, cast or offered: that was done at the table."""
    cells = [cell for cell in cells_of(table.state, table.games) if cell.key in typed]
    if len(cells) < len(typed):
        raise Refusal("Something that was typed for is no longer in the campaign.")
    table.title = "Back from paper"
    for cell in cells:
        try:
            cell.write(table, typed[cell.key].strip())
        except Refusal as refusal:
            raise Refusal(f"{cell_name(table.state, cell)}: {refusal}") from None


def cells_of(state: State, games: Sequence[Game]) -> Iterator[Cell]:
    """Yield each character's cells in the order of their printed summary, and then the party's."""
    for character in state.roster:
        if character.attendance != "retired":
            who = character.id
            yield number_cell(who, "HP", ("hp",), ("max_hp",))
            yield from (cell for game in games for cell in game.paper_cells(state, character))
            yield _goods_cell(who, "Items", "+2 Kelp Tonic, -Rope")
            yield _goods_cell(who, "Purse", f"+3 {known_goods(state)[0]}")
            yield from (cell for game in games for cell in game.paper_ties(character))
    for _, clock in sorted(state.clocks.items()):
        yield _clock_cell(clock, "filled", "size")
        if clock.is_challenge:
            yield _clock_cell(clock, "failures", "lost_at")
    yield from (cell for game in games for cell in game.paper_party())
    yield _goods_cell(PARTY, "Stash", f"+3 {known_goods(state)[0]}, -Rope")


def cell_name(state: State, cell: Cell) -> str:
    return f"{state.characters[cell.owner].name}'s {cell.label}" if cell.owner else cell.label


def number_cell(who: int, label: str, path: Path, most: Path = ()) -> Cell:
    """Return the cell for a number of a character's, or of the party's. `most` is the path to its maximum."""

    def holder(state: State) -> object:
        return state.characters[who] if who else state.party

    def shows(state: State) -> str:
        return "/".join(str(read(holder(state), one)) for one in (path, most) if one)

    def write_number(table: MoveContext, text: str) -> None:
        was = read(holder(table.state), path)
        number = read_number(text, was, read(holder(table.state), most) if most else None)
        if number == was:
            return
        table.announce(who, f"has {number} {label}." if who else f"{label}: {number}.", f"{was} → {number}")
        if who:
            store(table, table[who], write(table[who], path, number))
        else:
            table.state = write(table.state, ("party", *path), number)

    return Cell(who, ".".join(map(str, path)), label, shows, write_number)


def _clock_cell(clock: Clock, count: str, most: str) -> Cell:
    def shows(state: State) -> str:
        return f"{getattr(state.clocks[clock.id], count)}/{getattr(clock, most)}"

    def tick(table: MoveContext, text: str) -> None:
        was = getattr(table.state.clocks[clock.id], count)
        by = read_number(text, was, getattr(clock, most)) - was
        ticking.advance(table, clock.id, *((by, 0) if count == "filled" else (0, by)))

    track = "successes" if count == "filled" else "failures"
    return Cell(
        PARTY, f"{clock.id}.{count}", f"{clock.name}: {track}" if clock.is_challenge else clock.name, shows, tick
    )


def _goods_cell(holder: int, label: str, example: str) -> Cell:
    def shows(state: State) -> str:
        in_purse = known_goods(state)
        held = holdings(state, holder).items()
        here = ((name, count) for name, count in held if not holder or (name in in_purse) == (label == "Purse"))
        return (
            ", ".join(f"{count} {name}" if name in in_purse else so_many(count, name) for name, count in here) or "none"
        )

    def names(state: State) -> list[str]:
        return known_goods(state) if label == "Purse" else _names_known(state, holdings(state, holder))

    hint = f"Type changes, such as {example}. With no sign, a number is how many there now are."
    return Cell(holder, label, label, shows, partial(_write_goods, holder, label == "Purse", example), hint, names)


def _write_goods(holder: int, is_purse: bool, example: str, table: MoveContext, text: str) -> None:
    state = table.state
    held = wanted = holdings(state, holder)
    for mention in read_list(text, [*held, *(one.name for one in state.items.values())]):
        if is_purse:
            mention = _in_purse(state, mention, example)
        else:
            mention = _among_things(state, holder, wanted, mention, example)
        name, has = mention.name, wanted.get(mention.name, 0)
        if has and not mention.sign and mention.number is None:
            raise Refusal(
                f"{holder_name(state, holder)} has {has} {name}. Type +{name}, -{name} or how many there are."
            )
        if (count := mention.applied_to(has)) < 0:
            raise Refusal(f"{holder_name(state, holder)} has {f'only {has}' if has else 'no'} {name}.")
        check_number(name, count)
        wanted = wanted | {name: count}
    # What is given up goes first, and so frees its slot.
    for name, more in sorted(added(wanted, held, -1).items(), key=lambda change: change[1] > 0):
        if more > 0:
            receive(table, holder, name, more)
        else:
            take(table, holder, name, -more)
        words = f"{'gets' if more > 0 else 'parts with'} {abs(more)} {name}."
        tell_of(table, holder, words if holder else f"The stash {words}", f"{held.get(name, 0)} → {wanted[name]}")


def _in_purse(state: State, mention: Mention, example: str) -> Mention:
    goods = known_goods(state)
    if len(goods) == 1 and mention.number is None and mention.name.isascii() and mention.name.isdigit():
        return Mention(mention.sign, int(mention.name), goods[0])
    check_named(mention, example)
    typed = thing_meant(state, mention.name.removesuffix(" shells").removesuffix(" Shells"))
    return mention._replace(name=name_among(typed, goods, f"A purse holds no '{typed[:40]}'."))


def _among_things(state: State, holder: int, held: Mapping[str, int], mention: Mention, example: str) -> Mention:
    """What is lost must be held, so the start of its name will do. What is gained may be anything.

    A new name that breaks off from a known one was more likely left unfinished, unless it is in quotes.
    """
    check_named(mention, example)
    if (quoted := mention.name.strip('"“”').strip()) and len(quoted) <= len(mention.name) - 2:
        return mention._replace(name=one_named(quoted, held) or good_named(state, quoted))
    typed, is_several = mention.name, (mention.number or 0) > 1
    name = named_in_full(typed, held) or thing_meant(state, typed, is_several)
    if mention.sign == "-" or mention.number == 0:
        name = name_among(name, held, f"{holder_name(state, holder)} has no {name[:40]}.")
    elif begun := _cut_short(name, _names_known(state, held)):
        raise Refusal(f"Is '{name}' short for {listed(begun[:3], 'or')}? Complete it, or put it in quotes.")
    return mention._replace(name=name)


def _cut_short(name: str, known: list[str]) -> list[str]:
    """Return the known names that a new one breaks off from: after their first words, or in the middle of any."""
    begun = [] if name in known else names_begun(name, known)
    return [one for one in begun if f" {fold(name)} " not in f"{fold(one)} "]


def _names_known(state: State, held: Mapping[str, int]) -> list[str]:
    return [*held, *(one.name for one in known_things(state, {})), *known_goods(state)]
