"""Tidal Blades' columns in a combatant's row."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ebbtide.model.character import POOLS, Character, Pool
from ebbtide.model.state import State
from ebbtide.moves.move import Call, call
from ebbtide_gui.panels.games.cells import Cell
from ebbtide_gui.widgets.painting import paint_points


def cells() -> list[Cell]:
    return [
        Cell(
            pool.title(),
            62,
            partial(_paint_pool, pool),
            pool,
            double_click=partial(_set, f"tidal.pools.{pool}.now"),
            in_short=partial(_points, pool),
        )
        for pool in POOLS
    ]


def _paint_pool(pool: Pool, painter: QPainter, rect: QRectF, state: State, character: Character) -> None:
    paint_points(painter, rect, character.tidal.pools[pool].now, character.tidal.pools[pool].most, pool)


def _points(pool: Pool, state: State, character: Character) -> str:
    return str(character.tidal.pools[pool].now)


def _set(field: str, who: int) -> Call:
    return call("set", who=(who,), field=field)
