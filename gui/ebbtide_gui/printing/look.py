"""Margins, greys and type sizes. Paper owes nothing to the screen's theme."""

import tomllib
from functools import cache

import msgspec
from msgspec import Struct
from PySide6.QtGui import QColor

from ebbtide.views.common.blocks import Style
from ebbtide_resources import resource


class Face(Struct, frozen=True):
    size: float
    weight: int
    ink: str = "black"


class Look(Struct, frozen=True):
    margin: float
    foot: float
    gap: float
    zooms: tuple[float, ...]
    inks: dict[str, int]
    styles: dict[Style, Face]


@cache
def look() -> Look:
    return msgspec.convert(tomllib.loads(resource("templates/page.toml").read_text(encoding="utf-8")), Look)


@cache
def grey(ink: str) -> QColor:
    return QColor(*[look().inks[ink]] * 3)
