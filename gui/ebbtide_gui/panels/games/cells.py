"""The columns that each game adds to a combatant's row, and what it says of a foe."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ebbtide.model.character import POOLS, RESOURCES, TRAUMA_BOXES, Character, Pool, Resource
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Foe
from ebbtide.model.names import counted
from ebbtide.model.state import Combatant, State
from ebbtide.moves.move import Call, call
from ebbtide.moves.odds import percent
from ebbtide.rules.dwindle.check import chance_to_dwindle, expected_uses
from ebbtide.rules.tidal.defences import armor_of
from ebbtide_gui.widgets.painting import CENTRE, paint_box, paint_die, paint_points, paint_text
from ebbtide_gui.widgets.theme import font, px


class Cell(Struct, frozen=True):
    """`width` may shrink to three quarters. A cell that is not `for_foes` gives way to their description.

    One that is `spare` is left out of a row that is too narrow.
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


def _paint_hp(painter: QPainter, rect: QRectF, state: State, combatant: Combatant) -> None:
    hostile = isinstance(combatant, Foe) and not combatant.ally
    fill = "enemy_bar" if hostile else "danger" if combatant.hp * 2 < combatant.max_hp else "accent"
    paint_points(painter, rect, combatant.hp, combatant.max_hp, fill)


def _paint_armor(painter: QPainter, rect: QRectF, state: State, combatant: Combatant) -> None:
    paint_text(painter, rect, str(armor_of(combatant)), "text" if combatant.hp else "dim", font("row"), CENTRE)


def _paint_pool(pool: Pool, painter: QPainter, rect: QRectF, state: State, character: Character) -> None:
    paint_points(painter, rect, character.tidal.pools[pool].now, character.tidal.pools[pool].most, pool)


def _paint_rank(resource: Resource, painter: QPainter, rect: QRectF, state: State, character: Character) -> None:
    rank = character.rank(resource, state.party.tier)
    box = QRectF(round(rect.center().x() - px(16)), round(rect.center().y() - px(11)), px(32), px(22))
    if rank:
        paint_die(painter, box, state.rules.dwindle.die_name(rank))
    elif character.dwindle.ranks[resource].bought:
        paint_die(painter, box, "0", "danger")
    else:
        paint_text(painter, box, "–", "dim", align=CENTRE)


def _rank_tip(resource: Resource, state: State, character: Character) -> str:
    rules, rank = state.rules.dwindle, character.rank(resource, state.party.tier)
    if not rank:
        return f"{resource.title()} is spent."
    uses = f"{float(expected_uses(rules, rank)):.3g} uses left on average"
    return (
        f"{resource.title()}, rank {rank}: {percent(chance_to_dwindle(rules, rank))} to dwindle, {uses}. Click to use."
    )


def _paint_trauma(painter: QPainter, rect: QRectF, state: State, character: Character) -> None:
    step = rect.width() / TRAUMA_BOXES
    for box in range(TRAUMA_BOXES):
        square = QRectF(rect.left() + box * step, rect.center().y() - px(5), step - 3, px(10))
        paint_box(painter, square, 2, "danger" if box + 1 in character.dwindle.trauma else "", "border")


def _set(field: str, who: int) -> Call:
    return call("set", who=who, field=field)


def _use(resource: Resource, who: int) -> Call:
    return call("use", who=who, resource=resource)


HP = Cell("HP", 80, _paint_hp, for_foes=True, double_click=lambda who: call("damage", who=(who,)))


def tidal_cells(state: State) -> list[Cell]:
    pools = (
        Cell(pool.title(), 70, partial(_paint_pool, pool), pool, double_click=partial(_set, f"tidal.pools.{pool}.now"))
        for pool in POOLS
    )
    return [Cell("Armor", 36, _paint_armor, centred=True, for_foes=True, spare=True), *pools]


def dwindle_cells(state: State) -> list[Cell]:
    """Beside the pools there is room for the two dice that a fight uses."""
    alone = len(state.party.games) == 1
    headings = (
        {resource: resource.title() for resource in RESOURCES} if alone else {"class": "Class", "armor": "Armor die"}
    )
    dice = [
        Cell(
            headings[resource],
            62 if alone else 6 * len(headings[resource]),
            partial(_paint_rank, resource),
            centred=True,
            spare=not alone,
            click=partial(_use, resource),
            tip=partial(_rank_tip, resource),
        )
        for resource in RESOURCES
        if resource in headings
    ]
    return [*dice, *([Cell("Trauma", 80, _paint_trauma)] if alone else [])]


def tidal_facts(state: State, foe: Foe, enemy: Enemy) -> list[str]:
    facts = [f"Evasion {foe.evasion}"]
    facts += [f"{attack.name} {attack.damage}".strip() for attack in enemy.attacks[:1]]
    drained = dict.fromkeys(
        "pools" if drain.pool in ("highest", "all") else drain.pool.title() for drain in enemy.drains
    )
    return facts + [f"drains {', '.join(drained)}"] * bool(drained)


def dwindle_facts(state: State, foe: Foe, enemy: Enemy) -> list[str]:
    """Enemies do not roll in Dwindle, so alone it shows only the damage that the GM might enter."""
    return [f"{attack.name or 'deals'} {attack.damage}" for attack in enemy.attacks] * (len(state.party.games) == 1)


def common_facts(foe: Foe, enemy: Enemy) -> list[str]:
    facts = ["hidden"] * foe.hidden + ["ally"] * foe.ally + [f"{foe.hp} left"] * (enemy.role == "swarm")
    return facts + [counted(enemy.actions, "action")] * (enemy.actions > 1)
