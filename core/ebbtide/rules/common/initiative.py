"""Bringing combatants into a fight that is being played."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.engine import arrivals, timers
from ebbtide.engine.host import Entrant
from ebbtide.model.encounter import Squad, Tweak
from ebbtide.model.enemy import Enemy
from ebbtide.model.library import enlisted
from ebbtide.moves.context import MoveContext
from ebbtide.refusal import Refusal
from ebbtide.rules.common.engine_host import TableHost, playing


def enlist(table: MoveContext, enemy: Enemy, tweaks: Sequence[Tweak] = ()) -> None:
    """Give the fight its own copy of an enemy and of its powers, unless it has them."""
    table.set_fight(enlisted(table.state, table.fight, enemy, tweaks))


def muster(
    host: TableHost, squads: Iterable[Squad], separately: bool = False, scaled: bool = True, coming: int = 0
) -> list[Entrant]:
    """Make the foes of squads that are enlisted, unless they and the `coming` characters are too many."""
    scene = host.scene
    loaded = [host.loaded.loader.squad(host.table.state, squad) for squad in squads]
    counts = arrivals.count_out(scene, loaded)
    check_room(host, sum(counts) + coming)
    return arrivals.muster(scene, loaded, counts, separately, scaled)


def check_room(host: TableHost, coming: int) -> None:
    if len(host.scene.characters) + len(host.scene.foes) + coming > limits.COMBATANTS:
        raise Refusal(f"A fight is limited to {limits.COMBATANTS} combatants.")


def at_initiative(entrants: Sequence[Entrant], initiative: int | None) -> list[Entrant]:
    """Give them this initiative in place of a roll, if there is one."""
    for entrant in entrants if initiative is not None else ():
        entrant.is_given, entrant.total = True, initiative or 0
    return list(entrants)


def bring_on(
    table: MoveContext, squads: Iterable[Squad], initiative: int | None, separately: bool = False, scaled: bool = True
) -> None:
    with playing(table) as host:
        arrivals.take_places(host.scene, at_initiative(muster(host, squads, separately, scaled), initiative))


def leave_paused_effects(table: MoveContext, who: int) -> None:
    """Leave with a paused fight the effects that belong to it, as their bearer comes into another."""
    effects = table[who].effects
    for effect in (effect for effect in effects if effect.fight):
        paused = table.party.paused[effect.fight]
        left = paused.effects | {who: (*paused.effects.get(who, ()), effect)}
        table.edit_party(paused=table.party.paused | {effect.fight: replace(paused, effects=left)})
        table.edit(who, effects=tuple(effect for effect in effects if not effect.fight))


def start_timers(table: MoveContext, who: int) -> None:
    """Start the rounds that were waiting for someone who is back in a fight."""
    leave_paused_effects(table, who)
    with playing(table) as host:
        timers.start_waiting_rounds(host.scene, host[who])
