"""Tidal Blades' columns in a combatant's row."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ebbtide.model.character import POOLS, Character, Pool
from ebbtide.model.state import Combatant, State
from ebbtide.moves.move import Call, call
from ebbtide.views.tidal.combatants import defences
from ebbtide_gui.panels.games.cells import Cell
from ebbtide_gui.widgets.painting import CENTRE, paint_points, paint_text
from ebbtide_gui.widgets.theme import font


def cells() -> list[Cell]:
    pools = (
        Cell(pool.title(), 70, partial(_paint_pool, pool), pool, double_click=partial(_set, f"tidal.pools.{pool}.now"))
        for pool in POOLS
    )
    return [Cell("Armor", 36, _paint_armor, centred=True, for_foes=True, spare=True), *pools]


def _paint_armor(painter: QPainter, rect: QRectF, state: State, combatant: Combatant) -> None:
    paint_text(
        painter, rect, str(defences(state, combatant).armor), "text" if combatant.hp else "dim", font("row"), CENTRE
    )


def _paint_pool(pool: Pool, painter: QPainter, rect: QRectF, state: State, character: Character) -> None:
    paint_points(painter, rect, character.tidal.pools[pool].now, character.tidal.pools[pool].most, pool)


def _set(field: str, who: int) -> Call:
    return call("set", who=who, field=field)
