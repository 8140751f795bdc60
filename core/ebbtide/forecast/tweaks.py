"""The small changes that auto-tune may make to an encounter. Each turns one dial, which the GM may lock."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from ebbtide import limits
from ebbtide.forecast.drafts import Draft
from ebbtide.model.encounter import Encounter, Hazard, Squad
from ebbtide.model.enemy import Enemy
from ebbtide.model.library import powers_known
from ebbtide.model.names import unused_name
from ebbtide.model.power import Power
from ebbtide.model.state import State

UNDERTOW = "Undertow"
_MAIN_SQUADS = 3
_MORE = (1, 2, 3, 4, 6, 8)
_MORE_HP = (15, 30, 50, 75, 100, 150)
_LESS_HP = (-10, -20, -30, -40, -50, -60, -75)
_PHASE_STEP = 15
_LATE = 3


class Change(Struct, frozen=True):
    """`size` is how much it alters the encounter, from 0 to about 1. No two in a draft share what they `touch`."""

    words: str
    size: float
    make: Callable[[Draft], Draft]
    touches: frozenset[str] = frozenset()


class Dial(Struct, frozen=True):
    """The first word of its `key` is its kind. `changes` gives those that make the fight harder, or else easier."""

    key: str
    name: str
    changes: Callable[[bool], Iterator[Change]]


def dials(state: State, encounter: Encounter) -> list[Dial]:
    squads, found = encounter.squads, list[Dial]()
    main = [index for index, squad in enumerate(squads) if not squad.ally]
    main = sorted(main, key=lambda index: -squads[index].count * state.enemies[squads[index].enemy].hp)[:_MAIN_SQUADS]
    for index in main:
        enemy, when = state.enemies[squads[index].enemy], f" in round {squads[index].round}" * (squads[index].round > 1)
        # One more boss, or none, makes another encounter and not a small change to this one.
        if enemy.role != "boss" and not squads[index].dice:
            found.append(
                Dial(f"count {index}", f"How many {enemy.name}{when}", partial(_counts, state, encounter, index))
            )
    for enemy in (state.enemies[key] for key in dict.fromkeys(squads[index].enemy for index in main)):
        found.append(Dial(f"hp {enemy.id}", f"{enemy.name}'s HP", partial(_hit_points, enemy)))
        for power in (power for power, _ in powers_known(state, enemy) if power.forecast):
            if power.when == "below":
                found.append(
                    Dial(f"phase {enemy.id} {power.id}", f"When {power.name} begins", partial(_phases, enemy, power))
                )
            elif power.recharge:
                found.append(
                    Dial(
                        f"recharge {enemy.id} {power.id}", f"{power.name}'s recharge", partial(_recharges, enemy, power)
                    )
                )
    found.append(Dial("reinforcements", "Reinforcements", partial(_reinforcements, state, encounter, main)))
    return [*found, Dial("hazard", "Hazards", partial(_hazards, encounter))]


def drafted(encounter: Encounter, changes: Sequence[Change]) -> Draft:
    draft = Draft(encounter, tuple(change.words for change in changes))
    for change in changes:
        draft = change.make(draft)
    return draft


def _with_squad(draft: Draft, index: int, *more: Squad, **fields: int) -> Draft:
    squads = draft.encounter.squads
    changed = (*squads[:index], replace(squads[index], **fields), *squads[index + 1 :], *more)
    return replace(draft, encounter=replace(draft.encounter, squads=changed))


def _room(state: State, encounter: Encounter) -> int:
    """A share of it, as several changes may each take theirs."""
    return (limits.COMBATANTS - len(state.present) - sum(one.count for one in encounter.squads)) // 4


def _counts(state: State, encounter: Encounter, index: int, harder: bool) -> Iterator[Change]:
    squad = encounter.squads[index]
    first = next(number for number, one in enumerate(encounter.squads) if not one.ally)
    least, most = int(index == first), min(squad.count + _room(state, encounter), 3 * squad.count + 1)
    for step in _MORE:
        count = squad.count + max(1, squad.count // 10) * (step if harder else -step)
        if least <= count <= most:
            words = f"{state.enemies[squad.enemy].name}: {squad.count} → {count or 'none'}"
            make = partial(_with_squad, index=index, count=count)
            yield Change(words, 0.5 * abs(count - squad.count) / squad.count, make, frozenset([f"squad {index}"]))


def _hit_points(enemy: Enemy, harder: bool) -> Iterator[Change]:
    def make(hp: int, draft: Draft) -> Draft:
        return replace(draft, hp=(*draft.hp, (enemy.id, hp)))

    sizes = (max(1, (enemy.hp * (100 + percent) + 50) // 100) for percent in (_MORE_HP if harder else _LESS_HP))
    for hp in dict.fromkeys(sizes):
        if enemy.hp != hp <= limits.NUMBER:
            size = (1 - min(hp, enemy.hp) / max(hp, enemy.hp)) * (2 if enemy.role == "boss" else 1)
            yield Change(f"{enemy.name}: {enemy.hp} → {hp} HP", size, partial(make, hp))


def _with_power(enemy: Enemy, power: Power, draft: Draft) -> Draft:
    return replace(draft, powers=(*draft.powers, (enemy.id, power)))


def _recharges(enemy: Enemy, power: Power, harder: bool) -> Iterator[Change]:
    for face in range(power.recharge - 1, max(0, power.recharge - 4), -1) if harder else range(power.recharge + 1, 7):
        words = f"{enemy.name}'s {power.name}: recharges on {face}, not {power.recharge}"
        make = partial(_with_power, enemy, replace(power, recharge=face))
        yield Change(words, 0.1 * abs(face - power.recharge), make)


def _phases(enemy: Enemy, power: Power, harder: bool) -> Iterator[Change]:
    for steps in (1, 2):
        if 10 <= (percent := power.percent + steps * (_PHASE_STEP if harder else -_PHASE_STEP)) <= 90:
            words = f"{enemy.name}'s {power.name}: at {percent}% HP, not {power.percent}%"
            yield Change(words, 0.12 * steps, partial(_with_power, enemy, replace(power, percent=percent)))


def _reinforcements(state: State, encounter: Encounter, main: list[int], harder: bool) -> Iterator[Change]:
    """A wave is of the least of the main enemies. An easier fight holds some of them back instead."""
    lesser = [index for index in main if state.enemies[encounter.squads[index].enemy].role != "boss"]
    for index in lesser:
        squad, touches = encounter.squads[index], frozenset([f"squad {index}"])
        name, round = state.enemies[squad.enemy].name, squad.round + (-1 if harder else 2)
        if squad.round > 1:
            words = f"{name}: come in round {round}, not {squad.round}"
            yield Change(words, 0.15, partial(_with_squad, index=index, round=round), touches)
        elif not harder and squad.count > 1 and not squad.dice:
            late = replace(squad, count=squad.count // 2, round=_LATE)
            words = f"{name}: {late.count} of the {squad.count} come in round {_LATE}"
            yield Change(words, 0.2, partial(_wave, index, late, squad.count - late.count), touches)
    for count in (1, 2, 4) if harder and lesser else ():
        index = lesser[-1]
        if count <= _room(state, encounter):
            wave = Squad(encounter.squads[index].enemy, count, round=2)
            words = f"New reinforcements: {count} × {state.enemies[wave.enemy].name} in round 2"
            yield Change(words, 0.15 + 0.1 * count, partial(_wave, index, wave, None))


def _wave(index: int, wave: Squad, left: int | None, draft: Draft) -> Draft:
    return _with_squad(draft, index, wave, **({} if left is None else {"count": left}))


def _hazards(encounter: Encounter, harder: bool) -> Iterator[Change]:
    """A new hazard on the pools adds drain with little danger."""

    def change(words: str, size: float, *hazards: Hazard) -> Change:
        return Change(words, size, lambda draft: replace(draft, encounter=replace(draft.encounter, hazards=hazards)))

    hazards = encounter.hazards
    name = unused_name(UNDERTOW, (hazard.name for hazard in hazards))
    for amount in (1, 2, 3, 4, 6) if harder else ():
        words = f"New hazard: everyone's highest pool loses {amount}, once"
        yield change(words, 0.2 + 0.05 * amount, *hazards, Hazard(name, "highest", str(amount), repeats=False))
    for amount in (2, 3, 4) if harder else ():
        words = f"New hazard: every pool loses {amount}, once"
        yield change(words, 0.3 + 0.1 * amount, *hazards, Hazard(name, "all", str(amount), repeats=False))
    for index, hazard in enumerate(() if harder else hazards[:_MAIN_SQUADS]):
        before, after = hazards[:index], hazards[index + 1 :]
        if hazard.targets == "everyone":
            yield change(f"{hazard.name} strikes one character", 0.2, *before, replace(hazard, targets="one"), *after)
        if hazard.repeats:
            yield change(f"{hazard.name} strikes only once", 0.15, *before, replace(hazard, repeats=False), *after)
        yield change(f"{hazard.name} is taken out", 0.35, *before, *after)
