"""The fields that the rows of enemies and of encounters share."""

from collections.abc import Callable
from functools import partial

from ebbtide.model.character import POOLS
from ebbtide_gui.widgets.fields import CheckField, ChoiceField, TextField, titled
from ebbtide_gui.widgets.theme import px

DRAINED = [*titled(POOLS), ("highest", "The highest"), ("all", "All pools")]


def dice_field(name: str) -> TextField:
    field = TextField(name, "2d6+1")
    field.setFixedWidth(px(76))
    return field


def damage_field(name: str) -> TextField:
    """Make a field with room for several types of damage: `1d4 piercing + 1 cold`."""
    field = TextField(name, "2d6+1")
    field.setMinimumWidth(px(190))
    return field


def choice_of(options: list[tuple[str, str]]) -> Callable[[str], ChoiceField]:
    return partial(ChoiceField, options=options)


def tick(name: str) -> CheckField:
    return CheckField("", name)
