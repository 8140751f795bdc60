"""Loot: each game finds its own, and it all goes to the stash or is split."""

from msgspec import Struct

from ebbtide.model.purse import added, described
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Text, flag
from ebbtide.refusal import NothingFound, Refusal, Unconfirmed
from ebbtide.rules.common.goods import STASH, receive

MOVES = Moves("Goods")


class Extra(Struct, frozen=True):
    """Something that the GM adds by hand, for a character or the stash."""

    name: str
    count: int = 1
    holder: int = STASH


@MOVES.add(
    "loot",
    "Loot",
    flag("again", "Again in this scene"),
    flag("split", "Split evenly"),
    Text(name="item", keyword="item", label="Extra item", optional=True),
)
def loot(
    table: MoveContext, again: bool = False, split: bool = False, item: str = "", extras: tuple[Extra, ...] = ()
) -> None:
    present = table.state.present
    if table.party.looted and not again:
        raise Unconfirmed("Loot has been awarded in this scene.", "Use 'loot again' for more.")
    if not present:
        raise Refusal("Nobody is present to take loot.")
    table.title = "Loot"
    found: dict[str, int] = {}
    for game in table.games:
        found = added(found, game.loot(table))
    share = added({}, {good: count // len(present) for good, count in found.items()}) if split else {}
    if share:
        for character in present:
            table.edit(character.id, purse=added(table.character(character.id).purse, share))
        table.announce(0, f"Each takes {described(share)}.")
    if rest := added(found, share, -len(present)):
        table.edit_party(stash=added(table.party.stash, rest))
        table.announce(0, f"To the stash: {described(rest)}.")
    for extra in (*extras, *([Extra(item)] if item else [])):
        receive(table, extra.holder, extra.name, extra.count)
        table.announce(extra.holder, f"{'gets' if extra.holder else 'To the stash:'} {extra.count} {extra.name}.")
    if not table.told:
        raise NothingFound("There is nothing to award. Name some loot, XP or an item.")
    table.edit_party(looted=True)
