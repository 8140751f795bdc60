"""Reading the names of zones, as they are typed in a line or in the map's box."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from ebbtide.model.names import one_named
from ebbtide.model.state import State
from ebbtide.model.zone import Zone
from ebbtide.moves.params import Args, Text
from ebbtide.moves.words import Word

_OFTEN_IN_A_NAME = ("Hidden", "Holding", "Next")


class ZoneNames(Text, frozen=True, kw_only=True):
    """A keyword with a capital is part of a name that it begins: `Hidden Cove`, `Dock, The Holding Cells`."""

    def span(self, words: Sequence[Word]) -> int:
        return int(len(words) > 1 and _begins_a_name(words, 0))

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        in_names = {at for at in range(len(words) - 1) if _begins_a_name(words, at)}
        ends = (at for at in range(1, len(words)) if words[at].plain in keywords and at not in in_names)
        return super().read(words[: next(ends, len(words))], state, args, ())


def zones_named(names: str, zones: Sequence[Zone]) -> list[str]:
    """Split a list such as `Quay, Deck and Mast`, and spell each known zone as the map does.

    Without a comma, `Rope and Tackle` is one name.
    """

    def known(name: str) -> str | None:
        return one_named(name, (zone.name for zone in zones), loosely=True)

    parts = [names] if known(names) else [name.strip() for name in names.split(",") if name.strip()]
    if len(parts) > 1 and not known(parts[-1]):
        parts[-1:] = filter(None, re.split(r"(?:^|\s+)and\s+", parts[-1], maxsplit=1))
    return [known(part) or part for part in parts]


def _begins_a_name(words: Sequence[Word], at: int) -> bool:
    is_first = at == 0 or words[at - 1].text.endswith(",") or words[at - 1].plain in ("the", "and")
    return is_first and words[at].text in _OFTEN_IN_A_NAME
