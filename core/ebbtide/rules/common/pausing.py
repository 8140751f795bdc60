"""Pausing a fight, and taking it up again.

Time stops for all that belongs to it. Its timed effects stay on the characters, marked with its id, and nothing ends
them but a cure. Whoever enters another fight leaves them with the paused one, where they wait.
"""

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.engine.events import Event
from ebbtide.engine.order import can_act
from ebbtide.model.character import Character
from ebbtide.model.effect import Effect
from ebbtide.model.fight import Fight, Paused
from ebbtide.model.library import powers_known
from ebbtide.model.names import unused_name
from ebbtide.model.power import Usage
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Pick
from ebbtide.moves.questions import Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.initiative import start_timers
from ebbtide.rules.common.scenes import begin_scene, end_scene
from ebbtide.rules.common.turns import in_a_fight

MOVES = Moves("Fights")


@MOVES.add("pause", "Pause the fight", ready=in_a_fight, aliases=("pause fight",), yields=True)
def pause(table: MoveContext) -> None:
    fight, party = table.fight, table.party
    if len(party.paused) >= limits.PAUSED:
        raise Refusal(f"At most {limits.PAUSED} fights can be paused. Resume one and end it first.")
    name = unused_name(fight.name, (other.fight.name for other in party.paused.values()))
    seen = {place.who for place in fight.places.values()}
    fighters = [character for character in table.state.roster if character.id in seen]
    paused = Paused(
        replace(fight, encounter=replace(fight.encounter, name=name)),
        party.session,
        party.scene,
        party.looted,
        used={one.id: used for one in fighters if (used := _used_in_the_scene(table.state, one))},
        surged=tuple(one.id for one in fighters if one.tidal.surged),
    )
    for character in table.state.roster:
        took_part = character.id in seen
        held = (replace(one, fight=fight.id) if _is_of(fight, one, took_part) else one for one in character.effects)
        table.edit(character.id, effects=tuple(held))
    table.edit_party(paused=party.paused | {fight.id: paused})
    table.set_fight(None)
    table.title = f"Pause {name}"
    table.say(0, f"{name} is paused in round {fight.round}.")


def _is_of(fight: Fight, effect: Effect, took_part: bool) -> bool:
    if effect.tie and not effect.fight and effect.source in fight.foes:
        return True
    if effect.fight or effect.until.moment in ("removed", "rounds"):
        return False
    return took_part or effect.until.moment not in ("used", "scene") or effect.target in fight.foes


def _used_in_the_scene(state: State, character: Character) -> dict[str, Usage]:
    """The uses that the end of a scene would give back."""
    used = {}
    for power, _ in powers_known(state, character):
        usage = character.used.get(power.name, Usage())
        brief = power.uses is not None and power.uses.per in ("round", "scene")
        if (usage := Usage(usage.times * brief, usage.spent)) != Usage():
            used[power.name] = usage
    return used


def _paused(state: State, args: Args) -> list[Option]:
    return [Option(key, one.fight.name, f"Round {one.fight.round}") for key, one in sorted(state.party.paused.items())]


@MOVES.add(
    "resume",
    "Resume a paused fight",
    Pick(
        name="fight",
        label="Which fight?",
        options=_paused,
        noun="paused fight",
        none="No fight is paused.",
        obvious=lambda state, args: list(state.party.paused),
    ),
    yields=True,
)
def resume(table: MoveContext, fight: int) -> None:
    """A running fight is paused in its place, so that a split party is one move away from its other half."""
    paused = table.party.paused[fight]
    table.edit_party(paused={key: other for key, other in table.party.paused.items() if key != fight})
    if table.state.fight:
        pause(table)
    if (table.party.session, table.party.scene) != (paused.session, paused.scene):
        end_scene(table, keep_readied=True)
        begin_scene(table, table.party.scene + 1)
        table.edit_party(looted=paused.looted)
    here = {character.id for character in table.state.present}
    table.set_fight(paused.among(here))
    table.title = f"Resume {paused.fight.name}"
    table.say(0, f"{paused.fight.name} resumes in round {paused.fight.round}.")
    for character in table.state.roster:
        _take_up(table, character.id, paused)
        if character.id in table.fight.fighters:
            start_timers(table, character.id)
        elif character.id in paused.fight.fighters:
            table.say(character.id, f"is {character.attendance}, and leaves the fight.")
    with playing(table) as host:
        if host.scene.turn.who.id and can_act(host.scene.turn):
            host.tell(Event("up", host.scene.turn.who))


def _take_up(table: MoveContext, who: int, paused: Paused) -> None:
    """Of two of the same effect, the one that they have come by since is kept."""
    character = table.character(who)
    borne = {(one.key, one.target) for one in character.effects if one.fight in (0, paused.fight.id)}
    waiting = (one for one in paused.effects.get(who, ()) if (one.key, one.target) not in borne)
    effects = (replace(one, fight=0) if one.fight == paused.fight.id else one for one in (*character.effects, *waiting))
    used = dict(character.used)
    for name, then in paused.used.get(who, {}).items():
        if any(known.name == name for known in character.powers):
            now = used.get(name, Usage())
            used[name] = Usage(max(now.times, then.times), now.spent or then.spent)
    table.edit(who, effects=tuple(effects), used=used)
    if who in paused.surged:
        table.write(who, ("tidal", "surged"), True)
