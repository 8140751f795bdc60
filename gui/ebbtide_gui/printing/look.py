"""Margins, inks and type sizes. Paper is the same whichever theme the screen has."""

import tomllib
from functools import cache

import msgspec
from msgspec import Struct
from PySide6.QtGui import QColor

from ebbtide.views.common.blocks import Style
from ebbtide_gui.widgets.theme import read_theme
from ebbtide_resources import resource


class Face(Struct, frozen=True):
    size: float
    weight: int
    ink: str = "black"


class Look(Struct, frozen=True):
    margin: float
    foot: float
    gap: float
    booklet_margin: float
    booklet_zooms: tuple[float, ...]
    zooms: tuple[float, ...]
    inks: dict[str, int]
    styles: dict[Style, Face]


@cache
def look() -> Look:
    return msgspec.convert(tomllib.loads(resource("templates/page.toml").read_text(encoding="utf-8")), Look)


@cache
def ink_colour(ink: str) -> QColor:
    """One of the page's greys, or a colour of the light theme, whose inks are dark enough to print as grey."""
    if ink in look().inks:
        return QColor(*[look().inks[ink]] * 3)
    light = read_theme("light")
    return QColor((light["inks"] | light["tints"])[ink])
