"""Cells that hold several things: `Nets; fire`, or `Strength: 1; Wits: 2`."""

import re
from collections.abc import Iterable
from typing import Any

from ebbtide import limits
from ebbtide.exchange.spreadsheets.cells import DASHES, Form, Number, one_line, quoted
from ebbtide.exchange.spreadsheets.loose_cells import says_none
from ebbtide.model.bounds import check_name
from ebbtide.model.character import TRAUMA_BOXES
from ebbtide.model.enemy import types_listed
from ebbtide.model.names import one_named
from ebbtide.model.purse import LOOT, SHELLS, SPICE, in_order
from ebbtide.model.ruleset import Ruleset
from ebbtide.refusal import Refusal

ENTRIES = 1_000
_PREPARED, _STOWED = " (prepared)", " (stowed)"
_SEVERAL = [
    re.compile(pattern)
    for pattern in (
        r"(?P<name>.+) [x×](?P<quantity>[1-9][0-9]{0,5})",
        r"(?P<quantity>[1-9][0-9]{0,5}) ?[x×] (?P<name>\D.*)",
    )
]
_RANKED = re.compile(r"(?P<name>.+?) \(?rank ?(?P<rank>\d+)\)?", re.IGNORECASE)
_COUNT = r"(?P<count>[+\-−]?\d+|1?[dD]\d+)"
_COUNTED = [
    re.compile(pattern)
    for pattern in (
        r"(?P<name>.+)[:=](?P<count>[^:=]+)",
        rf"(?P<name>.+) [x×]?{_COUNT}",
        rf"{_COUNT} ?[x×]? (?P<name>.+)",
    )
]


def entries(text: str) -> list[str]:
    r"""Split at semicolons and line breaks or, where there are none, at commas. `\;` is a semicolon in an entry."""
    if text in DASHES:
        return []
    between = ";\n" if ";" in text or "\n" in text else ","
    found = re.findall(rf"(?:\\[;\\]|[^{between}])++", text)
    if len(found) > ENTRIES:
        raise Refusal(f"a cell is limited to {ENTRIES:,} entries.")
    return [entry for raw in found if (entry := one_line(re.sub(r"\\([;\\])", r"\1", raw)))]


def joined(names: Iterable[str]) -> str:
    text = "; ".join(re.sub(r"([;\\])", r"\\\1", name) for name in names)
    return f"{text};" if text in DASHES or says_none(text) or ("," in text and ";" not in text) else text


def _named(name: str) -> str:
    check_name("An entry", name)
    return name


class Names(Form):
    empty = ()

    def read(self, text: str, rules: Ruleset) -> list[Any]:
        return [_named(entry) for entry in entries(text)]

    def show(self, value: Any) -> str:
        return joined(value)


class Types(Names):
    """Damage types and conditions. `acid, cold; fire from spells` is three, since a run of bare words is a list."""

    def read(self, text: str, rules: Ruleset) -> list[Any]:
        return [_named(entry) for entry in _types_in(text)]

    def show(self, value: Any) -> str:
        text = joined(value)
        return text if _types_in(text) == list(value) else f"{text};"


def _types_in(text: str) -> list[str]:
    """A semicolon at the end says that each entry stands as it is."""
    names = entries(text)
    if text.endswith(";"):
        return names
    if ";" not in text and "\n" not in text and len(names) > 1 and names[-1].startswith(("and ", "or ")):
        # The last words may qualify the whole list: `cold, fire, and acid from spells`.
        names = [one_line(text)]
    return [word for name in names for word in types_listed(name) or [name]]


def _several(entry: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(entry[: 2 * limits.NAME]) for pattern in _SEVERAL)), None)


class Items(Names):
    """`Rope; Torch ×3; 2x Oil; Flare (prepared); Ring (stowed)`."""

    def read(self, text: str, rules: Ruleset) -> list[Any]:
        items = []
        for entry in entries(text):
            states = {"prepared": entry.endswith(_PREPARED), "stowed": entry.removesuffix(_PREPARED).endswith(_STOWED)}
            name = entry.removesuffix(_PREPARED).removesuffix(_STOWED)
            several = _several(name)
            name, quantity = (several["name"], int(several["quantity"])) if several else (name, 1)
            items.append({"name": _named(name), "quantity": quantity, **states})
        return items

    def show(self, value: Any) -> str:
        return joined(
            one["name"]
            + f" ×{one['quantity']}" * (one["quantity"] > 1 or bool(_several(one["name"])))
            + _STOWED * one["stowed"]
            + _PREPARED * one["prepared"]
            for one in value
        )


class Powers(Names):
    """`Breaker; Low Blow (rank 3)`. The names are looked up once the row is read."""

    def read(self, text: str, rules: Ruleset) -> list[Any]:
        ranked = ((entry, _RANKED.fullmatch(entry[: 2 * limits.NAME])) for entry in entries(text))
        return [
            {"name": _named(found["name"]), "rank": Number(1, 100).read(found["rank"], rules)}
            if found
            else {"name": _named(entry), "rank": 1}
            for entry, found in ranked
        ]

    def show(self, value: Any) -> str:
        return joined(
            one["name"] + f" (rank {one['rank']})" * (one["rank"] > 1 or bool(_RANKED.fullmatch(one["name"])))
            for one in value
        )


class Boxes(Names):
    def read(self, text: str, rules: Ruleset) -> list[Any]:
        return [Number(1, TRAUMA_BOXES).read(entry, rules) for entry in entries(text)]

    def show(self, value: Any) -> str:
        return joined(map(str, value))


class Counts(Form):
    """Names with a number each, before or after."""

    def __init__(self, count: Form) -> None:
        self.count, self.empty = count, {}

    def read(self, text: str, rules: Ruleset) -> dict[str, int]:
        counts = {}
        for entry in entries(text):
            short = len(entry) < 2 * limits.NAME
            found = next(filter(None, (pattern.fullmatch(entry) for pattern in _COUNTED if short)), None)
            if not found:
                raise Refusal(f"{quoted(entry)} is not a name and a number, such as 'Wits: 2'.")
            name = self.spelled(_named(found["name"].strip()), rules)
            if name in counts:
                raise Refusal(f"{quoted(name)} is there twice.")
            counts[name] = self.count.read(found["count"].strip(), rules)
        return counts

    def spelled(self, name: str, rules: Ruleset) -> str:
        return name

    def show(self, value: Any) -> str:
        return joined(f"{name}: {count}" for name, count in in_order(value))


class Goods(Counts):
    def spelled(self, name: str, rules: Ruleset) -> str:
        """`prism shells` is the currency Prism."""
        goods = (*SHELLS, SPICE, LOOT, *(fruit.name for fruit in rules.tidal.fruits.values()))
        short = re.sub(r"(?i) (shell|fragment)s?$", "", name)
        return one_named(name, goods, loosely=True) or one_named(short, goods, loosely=True) or name
