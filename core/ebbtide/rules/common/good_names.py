"""Naming goods in a line: what a typed name means, and the options and parameters that offer them."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from ebbtide.model.library import library_of
from ebbtide.model.names import one_named, singulars
from ebbtide.model.purse import CURRENCIES, SHELLS, SPICE
from ebbtide.model.state import State
from ebbtide.model.visible import known_goods
from ebbtide.moves.params import Args, Count, Pick, Unrecognised, kept_while
from ebbtide.moves.questions import Option
from ebbtide.moves.words import EXACT, Word, mentions
from ebbtide.refusal import Refusal
from ebbtide.rules.common.holding import (
    STASH,
    good_named,
    holder_name,
    holdings,
)

_LONG_NAMES = {shell: (f"{shell} Shells",) for shell in SHELLS} | {SPICE: ("Spice Fragments",)}


def good_meant(state: State, typed: str) -> str:
    """Return the currency, fruit or stashed thing that a typed name stands for, or else the name as it is."""
    known = known_goods(state)
    return (
        one_named(typed, {*known, *state.party.goods})
        or one_named(typed, known, loosely=True)
        or good_named(state, typed)
    )


def thing_meant(state: State, typed: str, may_be_plural: bool = False) -> str:
    """Return the currency, fruit or item of the library that a typed name stands for, or else the name as it is."""
    names = [typed, re.sub(r"(?i)^(a|an|the)\s+", "", typed)]
    if may_be_plural:
        names += singulars(typed)
    for name in names:
        item = library_of(state).item(name) or one_named(name, state.items.values(), lambda one: one.name, loosely=True)
        if meant := (item and item.name) or one_named(name, known_goods(state), loosely=True):
            return meant
    return typed


def good_option(name: str, note: str = "") -> Option:
    return Option(name, name, note, aliases=_LONG_NAMES.get(name, ()))


def any_goods(state: State, args: Args) -> list[Option]:
    return [good_option(name) for name in dict.fromkeys([*known_goods(state), *holdings(state, STASH)])]


@kept_while("items", "shops")
def known_things(state: State, args: Args) -> list[Option]:
    """The library's items, and whatever else a shop lists."""
    wares = (ware.name for shop in state.shops.values() for ware in shop.wares)
    names = (*(one.name for _, one in sorted(state.items.items())), *(good_named(state, name) for name in wares))
    return [Option(name, name) for name in dict.fromkeys(names)]


def things_of(state: State, holder: int) -> list[Option]:
    """Return all that they hold but currencies."""
    return [Option(name, name, str(count)) for name, count in holdings(state, holder).items() if name not in CURRENCIES]


class Held(Pick, frozen=True, kw_only=True):
    """Something that the actor or the stash holds. An item that they lack is read too, to be refused by its name."""

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        held, known = mentions(words, self.options(state, args)), mentions(words, known_things(state, args))
        if known and known[0].closeness == EXACT and (not held or held[0].length < known[0].length):
            return known[0].only(words).value, known[0].length
        return super().read(words, state, args, keywords)

    def check(self, value: Any, state: State, args: Args) -> None:
        if isinstance(value, str) and all(option.value != value for option in self.options(state, args)):
            raise Refusal(f"{holder_name(state, args.get('who', STASH))} has no {value}.")
        super().check(value, state, args)


def so_many(count: int, name: str) -> str:
    return f"{count} {name}" if count > 1 else name


class _Quantity(Count, frozen=True, kw_only=True):
    """A count only if a name follows: `Bo gets 3`, `Bo gets d20` and `Bo gets "3 Torch"` each name one item."""

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        if (
            len(words) == 1
            or words[0].quoted
            or not re.fullmatch(r"0*[1-9][0-9]*(d[0-9]+([+-][0-9]+)?)?", words[0].text)
        ):
            raise Unrecognised("That is no quantity.")
        return super().read(words, state, args, keywords)


QUANTITY = _Quantity(name="count", label="How many?", least=1, optional=True)
