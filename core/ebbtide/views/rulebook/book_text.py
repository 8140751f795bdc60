"""The rule book's sentences, as `resources/book/` holds them, and filling in a campaign's numbers.

A rule lists its sentences under `written`, `author` and `ruling`. `{tidal.spends.aim:price}` in one is a value from the
rule tables, in one of the `_FORMS`. A rule with `each` is repeated for every row of that table, which it calls `it`.
"""

import re
import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Struct

from ebbtide.model.character import POOLS
from ebbtide.model.names import counted, listed, signed
from ebbtide.model.purse import described
from ebbtide.model.ruleset import Cost, Recovery, Ruleset
from ebbtide.model.state import GAME_KEYS, GameKey
from ebbtide.model.value import read
from ebbtide.views.common.house_values import FULL, refill_shown
from ebbtide_resources import resource

Source = Literal["written", "author", "ruling"]
_BLANK = re.compile(r"\{([^:}]+):?(\w*)\}")


class Sentence(Struct, frozen=True, forbid_unknown_fields=True):
    """Said `when` these games or switches are on, `unless` that one is, for spends of this `effect`, or `only` one."""

    say: str
    when: str | tuple[str, ...] = ()
    unless: str = ""
    effect: str = ""
    only: str = ""


class Draft(Struct, frozen=True, forbid_unknown_fields=True):
    """A rule before its numbers are in. `table` names one of a game's `book_tables`."""

    chapter: str
    key: str = ""
    title: str = ""
    each: str = ""
    unless: str = ""
    moves: tuple[str, ...] = ()
    written: tuple[str | Sentence, ...] = ()
    author: tuple[str | Sentence, ...] = ()
    ruling: tuple[str | Sentence, ...] = ()
    table: str = ""


@cache
def drafts(part: str) -> list[Draft]:
    text = resource(f"book/{part}.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text)["rules"], list[Draft])


def cost_shown(cost: Cost) -> str:
    return f"{cost.cost} {cost.pool.title()}"


def _refills(recovery: Recovery) -> str:
    by_size: dict[str, list[str]] = {}
    for pool in POOLS:
        if (refill := recovery.refills.get(pool)) and (refill.percent or refill.points):
            by_size.setdefault(refill_shown(refill.percent, refill.points), []).append(pool.title())
    parts = (f"{listed(pools)} {'completely' if size == FULL else f'by {size}'}" for size, pools in by_size.items())
    return ", and ".join(parts) or "nothing"


_FORMS: dict[str, Callable[[Any], str]] = {
    "": str,
    "signed": signed,
    "price": cost_shown,
    "goods": described,
    "refills": _refills,
    "list": lambda numbers: listed(map(str, numbers)),
    "faces": lambda top: f"a {listed(map(str, range(1, top + 1)), 'or')}" if top < 4 else f"{top} or less",
    "whom": lambda spend: {0: "the spender", 1: "an ally"}.get(spend.allies) or counted(spend.allies, "ally", "allies"),
}


class Reading(Struct, frozen=True):
    """The rules and games that a draft is read with. `row` is the key of `it`."""

    rules: Ruleset
    games: tuple[GameKey, ...]
    row: str = ""
    it: Any = None

    def sentences(self, draft: Draft) -> Iterator[tuple[Source, str]]:
        source: Source
        for source in ("written", "author", "ruling"):
            for line in getattr(draft, source):
                sentence = Sentence(line) if isinstance(line, str) else line
                if self._applies(sentence):
                    yield source, _BLANK.sub(lambda blank: _FORMS[blank[2]](self.value(blank[1])), sentence.say)

    def value(self, dotted: str) -> Any:
        first, *rest = dotted.split(".")
        return read(self.it if first == "it" else getattr(self.rules, first), tuple(rest))

    def holds(self, name: str) -> bool:
        """A switch of a game that is off is off too."""
        game = name.partition(".")[0]
        if game in GAME_KEYS and game not in self.games:
            return False
        return game == name or bool(self.value(name))

    def _applies(self, sentence: Sentence) -> bool:
        return (
            (not sentence.effect or sentence.effect == self.it.effect)
            and sentence.only in ("", self.row)
            and all(map(self.holds, [sentence.when] if isinstance(sentence.when, str) else sentence.when))
            and not (sentence.unless and self.holds(sentence.unless))
        )
