"""Dwindle's columns in a combatant's row."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ebbtide.model.character import RESOURCES, TRAUMA_BOXES, Character, Resource
from ebbtide.model.state import State
from ebbtide.moves.move import Call, call
from ebbtide.moves.odds import percent
from ebbtide.views.dwindle.odds import rank_odds
from ebbtide_gui.panels.games.cells import Cell
from ebbtide_gui.widgets.painting import CENTRE, paint_box, paint_die, paint_text
from ebbtide_gui.widgets.theme import px


def cells(alone: bool) -> list[Cell]:
    """Beside the pools there is room for the two dice that a fight uses."""
    dice = [
        Cell(
            resource.title(),
            56 if alone else 32,
            partial(_paint_rank, resource),
            centred=True,
            spare=not alone,
            click=partial(_use, resource),
            tip=partial(_rank_tip, resource),
            in_short=partial(_die, resource),
        )
        for resource in RESOURCES
        if alone or resource in ("class", "armor")
    ]
    return [*dice, *([Cell("Trauma", 80, _paint_trauma)] if alone else [])]


def _paint_rank(resource: Resource, painter: QPainter, rect: QRectF, state: State, character: Character) -> None:
    rank = character.rank(resource, state.party.tier)
    box = QRectF(round(rect.center().x() - px(15)), round(rect.center().y() - px(9)), px(30), px(20))
    if rank:
        paint_die(painter, box, state.rules.dwindle.die_name(rank))
    elif character.owns(resource):
        paint_die(painter, box, "0", "danger")
    else:
        paint_text(painter, box, "–", "dim", align=CENTRE)


def _die(resource: Resource, state: State, character: Character) -> str:
    if rank := character.rank(resource, state.party.tier):
        return state.rules.dwindle.die_name(rank)
    return "0" if character.owns(resource) else "–"


def _rank_tip(resource: Resource, state: State, character: Character) -> str:
    rules, rank = state.rules.dwindle, character.rank(resource, state.party.tier)
    if not rank:
        return f"{resource.title()} is {rules.standing(character, resource, state.party.tier)}."
    odds = rank_odds(rules, rank)
    uses = f"{odds.uses:.3g} uses left on average"
    return f"{resource.title()}, rank {rank}: {percent(odds.to_dwindle)} to dwindle, {uses}. Click to use."


def _paint_trauma(painter: QPainter, rect: QRectF, state: State, character: Character) -> None:
    step = rect.width() / TRAUMA_BOXES
    for box in range(TRAUMA_BOXES):
        square = QRectF(rect.left() + box * step, rect.center().y() - px(5), step - 3, px(10))
        paint_box(painter, square, 2, "danger" if box + 1 in character.dwindle.trauma else "", "border")


def _use(resource: Resource, who: int) -> Call:
    return call("use", who=who, resource=resource)
