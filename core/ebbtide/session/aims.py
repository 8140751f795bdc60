"""What a move that is being aimed would do to each target: its chance, or why they are out of reach."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ebbtide.model.state import Combatant, on_party_side
from ebbtide.moves.odds import percent
from ebbtide.moves.questions import Choice
from ebbtide.refusal import Refusal
from ebbtide.rules import registry
from ebbtide.rules.common.distances import TooFar, has_zones
from ebbtide.rules.common.targets import TARGET
from ebbtide.session.prompts import AskedChoice, Prompt
from ebbtide.session.waiting import Waiting

# What stands under a token.
FAR, BARRED = "far", "can't"


class Reach(NamedTuple):
    """Why a target is `too_far`, or else how many zones an attacker must first `walk`."""

    too_far: str = ""
    walk: int = 0


def reach_of_each(waiting: Waiting, choice: Choice) -> dict[int, Reach]:
    """Return what it takes to have each target of an attack in range. One try speaks for a whole zone."""
    fight = waiting.state.fight
    if fight is None or not has_zones(waiting.state) or choice.argument != TARGET.name:
        return {}
    zones = {one.value: fight.positions[one.value].zone for one in choice.options if one.value in fight.positions}
    reaches = {zone: _reach(waiting, who) for zone, who in {zone: who for who, zone in zones.items()}.items()}
    return {who: reaches[zone] for who, zone in zones.items()}


def _reach(waiting: Waiting, target: int) -> Reach:
    aimed = replace(waiting.call, args={**waiting.args, TARGET.name: target}, faces=())
    try:
        after = registry.attempt(waiting.state, aimed).table.state
    except Refusal as refusal:
        return Reach(too_far=refusal.briefly if isinstance(refusal, TooFar) else "")
    who = waiting.args.get("who", 0)
    before, now = (state.fight.positions.get(who) if state.fight else None for state in (waiting.state, after))
    return Reach(walk=now.moved - before.moved if before and now else 0)


def can_aim_again(waiting: Waiting) -> bool:
    """Say whether it is an attack that has its target, and has rolled nothing."""
    is_tested = registry.registry_of(waiting.state)[waiting.call.move].tested
    return is_tested and TARGET.name in waiting.args and not waiting.has_rolled


def captions(waiting: Waiting, prompt: Prompt) -> Iterator[tuple[int, str]]:
    """Yield each target with their exact chance or why they have none. Each may take the odds of a whole move."""
    state, asked = waiting.state, prompt.questions[0] if len(prompt.questions) == 1 else None
    actor = state.find(who) if isinstance(who := waiting.args.get("who"), int) else None
    everyone: list[Combatant] = [*state.foes, *state.in_play]
    foes = [one.id for one in everyone if actor and on_party_side(one) != on_party_side(actor)]
    if isinstance(asked, AskedChoice) and asked.of_combatants:
        is_attack = waiting.attempt.questions[0].argument == TARGET.name
        options = {int(one.value): one for one in (*asked.options, *asked.beyond)}
        for key in foes if is_attack else options:
            if (option := options.get(key)) is None or option.barred:
                yield key, FAR if option else BARRED
            elif option.hint:
                yield key, option.hint.rpartition(" → ")[2]
            elif waiting.attempt.questions[0].argument:
                yield key, _caption(waiting, waiting.attempt.questions[0].argument, (key,) if asked.many else key)
    elif can_aim_again(waiting):
        yield from ((key, _caption(waiting, TARGET.name, key)) for key in foes)


def _caption(waiting: Waiting, argument: str, target: object) -> str:
    if waiting.has_rolled or not registry.registry_of(waiting.state)[waiting.call.move].tested:
        return ""
    aimed = replace(waiting.call, args={**waiting.args, argument: target})
    try:
        return percent(registry.chance_of_success(waiting.state, aimed, waiting.answers))
    except Refusal as refusal:
        return FAR if isinstance(refusal, TooFar) else BARRED
