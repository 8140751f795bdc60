"""Options that are asked for again and again, such as the whole bestiary at each letter of a line."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from ebbtide.model.name_index import NameIndex
from ebbtide.model.names import plain
from ebbtide.moves.questions import Option


class Listing(tuple[Option, ...]):
    """It keeps what is worked out from it, so it pays to make one only as often as its sources change."""

    @classmethod
    def of(cls, options: Iterable[Option]) -> "Listing":
        return options if isinstance(options, Listing) else cls(options)

    @cached_property
    def by_value(self) -> dict[Any, Option]:
        return {option.value: option for option in self}

    @cached_property
    def singles(self) -> "Listing":
        """Without the groups."""
        return self._only(lambda option: not isinstance(option.value, tuple))

    @cached_property
    def allowed(self) -> "Listing":
        return self.singles._only(lambda option: not option.barred)

    @cached_property
    def matched(self) -> dict[Any, Any]:
        """For `matches` to keep its latest answers in."""
        return {}

    @cached_property
    def by_length(self) -> dict[int, dict[str, str]]:
        return by_length(option.name for option in self)

    def holding(self, phrase: str) -> list[tuple[str, str, Option]]:
        """Each name or alias with a word that begins with the phrase, or is its singular: plain, as spelt, whose."""
        spellings, index = self._spellings
        return [spellings[place] for place in index.holding(phrase)]

    @cached_property
    def _spellings(self) -> tuple[list[tuple[str, str, Option]], NameIndex]:
        spellings = [(plain(name), name, option) for option in self for name in (option.name, *option.aliases)]
        return spellings, NameIndex(f"{spelling[0]}s" for spelling in spellings)

    def _only(self, wanted: Callable[[Option], bool]) -> "Listing":
        kept = Listing(filter(wanted, self))
        return self if len(kept) == len(self) else kept


def by_length(names: Iterable[str]) -> dict[int, dict[str, str]]:
    """Each name under its plain spelling and its first word, grouped by how long those are."""
    grouped: dict[int, dict[str, str]] = defaultdict(dict)
    for name in names:
        whole = plain(name)
        first = whole.partition(" ")[0]
        grouped[len(first)][first] = grouped[len(whole)][whole] = name
    return grouped
