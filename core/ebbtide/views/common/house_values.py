"""One value that a house rule can change: how it is shown, and how what is typed for it is read."""

import re
from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any, Literal

from msgspec import Struct

from ebbtide.model.names import fold, one_named
from ebbtide.model.purse import added, described
from ebbtide.model.ruleset import LootRow, MatrixRow, Preset
from ebbtide.model.value import Path
from ebbtide.refusal import Refusal

Kind = Literal["number", "switch", "choice", "dice", "text", "goods", "refill"]
FULL = "full"
_NOTHING = ("", "nothing", "none", "0", "-", "–")
_GOOD = re.compile(r"(\d{1,9})\s*(\D.*)")
_REFILL = re.compile(r"(?:(?P<percent>\d{1,9})%)?\+?(?P<points>\d{1,9})?")


class Setting(Struct, frozen=True):
    """`value` and `default` are in JSON's terms. The default is None in a row that the campaign added."""

    path: Path
    label: str
    kind: Kind
    value: Any
    default: Any
    choices: tuple[tuple[str, str], ...] = ()

    @property
    def changed(self) -> bool:
        return self.default is not None and self.value != self.default

    def shown(self, value: Any) -> str:
        match self.kind:
            case "switch":
                return "on" if value else "off"
            case "choice":
                return dict(self.choices)[value]
            case "goods":
                return described(value)
            case "refill":
                return refill_shown(**value)
            case "dice":
                return value or FULL
        return str(value).replace("-", "−") if self.kind == "number" else str(value)

    def read(self, typed: Any, goods: Iterable[str]) -> Any:
        """Turn what a field holds into the value. `goods` are the names whose spelling the rules know."""
        if self.kind == "goods" and isinstance(typed, str):
            return _read_goods(typed, goods)
        if self.kind == "refill" and isinstance(typed, str):
            return _read_refill(typed)
        return "" if self.kind == "dice" and fold(typed) == FULL else typed


def range_shown(row: LootRow | MatrixRow | Preset) -> str:
    return str(row.low) if row.low == row.high else f"{row.low}–{row.high}"


def refill_shown(percent: int, points: int) -> str:
    if percent == 100 and not points:
        return FULL
    return " + ".join([f"{percent}%"] * bool(percent) + [str(points)] * bool(points)) or "nothing"


def _read_refill(text: str) -> Mapping[str, int]:
    typed = fold(text).replace(" ", "").replace(FULL, "100%").replace("half", "50%")
    found = _REFILL.fullmatch("" if typed in _NOTHING else typed)
    if found is None:
        raise Refusal(f"'{text[:40]}' is not a refill. Type full, a share such as 50%, points such as 2, or nothing.")
    return {name: int(number or 0) for name, number in found.groupdict().items()}


def _read_goods(text: str, goods: Iterable[str]) -> Mapping[str, int]:
    endings = ("", "s", " shell", " shells", " fragment", " fragments")
    spellings = {good + ending: good for good, ending in sorted(product(goods, endings), key=lambda pair: not pair[1])}
    purse: dict[str, int] = {}
    for part in text.split(","):
        if fold(part) in _NOTHING:
            continue
        found = _GOOD.fullmatch(part.strip())
        if found is None:
            raise Refusal(f"'{part.strip()[:40]}' needs a count and a name, as in 6 Common, 3 Prism.")
        spelling = one_named(found[2], spellings, loosely=True)
        purse = added(purse, {spellings[spelling] if spelling else found[2]: int(found[1])})
    return purse
