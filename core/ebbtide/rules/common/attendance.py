"""Joining and leaving: the table, and a fight that is under way."""

from functools import partial

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.engine import arrivals
from ebbtide.engine.order import show_themself
from ebbtide.model.character import Attendance
from ebbtide.model.encounter import Squad
from ebbtide.model.fight import Foe
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Count, Number, flag
from ebbtide.moves.questions import Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.bestiary import ENEMY, made_if_new
from ebbtide.rules.common.distances import ARRIVING_IN
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.initiative import (
    at_initiative,
    bring_on,
    check_room,
    enlist,
    leave_paused_effects,
    start_timers,
)
from ebbtide.rules.common.targets import CHARACTER, CHARACTERS, COMBATANTS, characters
from ebbtide.rules.common.turns import edit_place, in_a_fight, places_of

MOVES = Moves("Comings and goings")


COUNT = Count(name="count", label="How many", least=1, most=limits.COMBATANTS, optional=True)
HIDDEN = flag("hidden", "Hidden")
ALLY = flag("ally", "On the party's side")
SEPARATELY = flag("separately", "Roll for each enemy")
INITIATIVE = Number(
    name="initiative", keyword="initiative", label="Initiative total", least=-limits.NUMBER, optional=True
)


@MOVES.add(
    "add", "Add enemies", COUNT, ENEMY, INITIATIVE, HIDDEN, ALLY, SEPARATELY, ARRIVING_IN, ready=in_a_fight, key="N"
)
def add_enemies(
    table: MoveContext,
    enemy: int | str,
    count: int = 1,
    initiative: int | None = None,
    hidden: bool = False,
    ally: bool = False,
    separately: bool = False,
    zone: int = 0,
) -> None:
    enemy = made_if_new(table, enemy)
    enlist(table, table.state.enemies[enemy])
    table.title = f"Add {count} × {table.fight.bestiary[enemy].name}"
    bring_on(table, [Squad(enemy, count, hidden=hidden, ally=ally, zone=zone)], initiative, separately)
    name = table.fight.bestiary[enemy].name
    table.say(0, f"{name} joins the fight." if count == 1 else f"{count} × {name} join the fight.")


def _outsiders(state: State, args: Args) -> list[Option]:
    fighters = state.fight.fighters if state.fight else []
    return [
        replace(option, barred=f"{option.name} is already in the fight.") if option.value in fighters else option
        for option in characters(state, args)
    ]


_OUTSIDER = replace(CHARACTER, options=_outsiders, none="Every character is in the fight already.")


@MOVES.add("join", "Join the fight", INITIATIVE, actor=_OUTSIDER, ready=in_a_fight)
def join(table: MoveContext, who: int, initiative: int | None = None) -> None:
    """Someone who left this fight comes back to their old place, so that they cannot go twice in a round."""
    table.title = f"{table[who].name} joins the fight"
    table.edit(who, attendance="present")
    old = [place for place in table.fight.places.values() if place.who == who]
    if old and initiative is not None:
        raise Refusal(f"{table[who].name} comes back to their old place. Let them join, then set their initiative.")
    if old:
        edit_place(table, old[0].id, gone=False)
        start_timers(table, who)
    else:
        leave_paused_effects(table, who)
        with playing(table) as host:
            check_room(host, 1)
            arrivals.take_places(host.scene, at_initiative([arrivals.entrant_for(host[who])], initiative))
    table.say(who, "joins the fight.")


@MOVES.add("leave", "Leave the fight", actor=COMBATANTS, ready=in_a_fight, aliases=("remove",), key="Del")
def leave(table: MoveContext, who: tuple[int, ...]) -> None:
    """If it was their turn, it stays so until Next: leaving passes no turn and ends no timer."""
    for one in who:
        for place in places_of(table, one):
            edit_place(table, place.id, gone=True)
        table.say(one, "leaves the fight.")


def _is_foe(state: State, who: int) -> bool:
    return isinstance(state.find(who), Foe)


def _foes_only(table: MoveContext, who: tuple[int, ...]) -> None:
    for one in who:
        if not isinstance(table[one], Foe):
            raise Refusal(f"{table[one].name} is a character; only enemies and NPCs are hidden from the players.")


@MOVES.add("hide", "Hide from the players", actor=COMBATANTS, ready=_foes_only, suits=_is_foe)
def hide(table: MoveContext, who: tuple[int, ...]) -> None:
    for one in who:
        table.edit(one, hidden=True)
        table.say(one, "is hidden from the players.")


@MOVES.add("reveal", "Show to the players", actor=COMBATANTS, ready=_foes_only, suits=_is_foe)
def show(table: MoveContext, who: tuple[int, ...]) -> None:
    with playing(table) as host:
        for one in who:
            if host.scene.hides(zone := host[one].zone):
                raise Refusal(f"{table[one].name} is in {zone.name}, which is hidden. Reveal that zone first.")
            show_themself(host.scene, host[one])
    if not table.told:
        raise Refusal("The players can see them already.")


def set_attendance(table: MoveContext, who: int, attendance: Attendance) -> None:
    """Whoever is no longer present leaves the fight too."""
    character = table.character(who)
    if character.attendance != attendance:
        table.put(replace(character, attendance=attendance))
        table.say(who, f"is {attendance}.")
    if attendance != "present" and table.state.fight and who in table.fight.fighters:
        leave(table, (who,))


def _attend(table: MoveContext, who: tuple[int, ...], attendance: Attendance) -> None:
    for one in who:
        set_attendance(table, one, attendance)


MOVES.add("present", "Mark present", actor=CHARACTERS, group="Roster")(partial(_attend, attendance="present"))
MOVES.add("absent", "Mark absent", actor=CHARACTERS, group="Roster")(partial(_attend, attendance="absent"))
MOVES.add("retire", "Retire", actor=CHARACTERS, group="Roster")(partial(_attend, attendance="retired"))
