"""Handing over a weapon, with its Tier and whatever is wrong with it."""

from collections.abc import Collection, Sequence
from typing import Any

from ebbtide.model.event import Event
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.params import Args, Pick
from ebbtide.moves.questions import Option, Positional
from ebbtide.moves.words import Word, mentions
from ebbtide.refusal import Refusal


def weapons_of(state: State, who: int) -> list[Option]:
    owner = state.characters.get(who)
    weapons = owner.tidal.weapons if owner else ()
    return [Positional(index, one.name, f"Tier {one.tier}") for index, one in enumerate(weapons)]


class GoodOrWeapon(Pick, frozen=True, kw_only=True):
    """Words that fit a good as well as a weapon mean the good."""

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        goods = [option for option in self.options(state, args) if not isinstance(option, Positional)]
        good, weapon = mentions(words, goods), mentions(words, weapons_of(state, args.get("who", 0)))
        if good and not (weapon and (weapon[0].length > good[0].length or good[0].options[0].barred)):
            return good[0].only(words).value, good[0].length
        if weapon:
            return weapon[0].only(words).value, weapon[0].length
        return super().read(words, state, args, keywords)


def hand_over_weapon(table: MoveContext, who: int, to: int, index: int, count: int) -> None:
    weapons = table.character(who).tidal.weapons
    weapon = weapons[index]
    if not to:
        raise Refusal(f"The stash cannot hold a weapon's dice and Tier. Give {weapon.name} to a character.")
    if count > 1:
        raise Refusal(f"{table[who].name} has only 1 {weapon.name}.")
    table.write(who, ("tidal", "weapons"), weapons[:index] + weapons[index + 1 :])
    table.write(to, ("tidal", "weapons"), (*table.character(to).tidal.weapons, weapon))
    table.tell(Event("gave", table.actor(who), table.actor(to), f"{weapon.name} (Tier {weapon.tier}, {weapon.deals})"))
