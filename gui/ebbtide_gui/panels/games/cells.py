"""A column of a combatant's row, and what the row has in every game."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ebbtide.model.fight import Foe
from ebbtide.model.state import Combatant, State
from ebbtide.moves.move import Call, call
from ebbtide_gui.widgets.painting import paint_points


class Cell(Struct, frozen=True):
    """`width` may shrink to three quarters. A cell that is not `for_foes` gives way to their description.

    One that is `spare` is left out of a row that is too narrow. `in_short` gives its few letters for the narrow order.
    """

    heading: str
    width: int
    paint: Callable[..., None]
    ink: str = "dim"
    centred: bool = False
    for_foes: bool = False
    spare: bool = False
    click: Callable[[int], Call] | None = None
    double_click: Callable[[int], Call] | None = None
    tip: Callable[..., str] | None = None
    in_short: Callable[..., str] | None = None


def hp_fill(combatant: Combatant) -> str:
    hostile = isinstance(combatant, Foe) and not combatant.ally
    return "enemy_bar" if hostile else "danger" if combatant.hp * 2 < combatant.max_hp else "accent"


def _paint_hp(painter: QPainter, rect: QRectF, state: State, combatant: Combatant) -> None:
    paint_points(painter, rect, combatant.hp, combatant.max_hp, hp_fill(combatant))


HP = Cell("HP", 78, _paint_hp, for_foes=True, double_click=lambda who: call("damage", who=(who,)))
