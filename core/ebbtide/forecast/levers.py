"""What tuning may change in an encounter, and how far, so that the fight keeps its character."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import ceil, floor
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from ebbtide import limits
from ebbtide.dice.notation import parse_dice
from ebbtide.forecast.aims import Effect
from ebbtide.forecast.games import enemies_roll
from ebbtide.model.encounter import Encounter, Hazard, Tweak
from ebbtide.model.enemy import Enemy
from ebbtide.model.library import copies_of, powers_known
from ebbtide.model.names import unused_name
from ebbtide.model.power import Power
from ebbtide.model.state import State
from ebbtide.model.tweaks import step_tweaked, tweaked_enemy, tweaks_in_words, with_added
from ebbtide.model.value import write

# A number stays within these shares of its own.
LEAST, MOST = 2 / 3, 3 / 2
_MOST_NOTCHES = 8
# How much a new hazard alters a fight, beside a number that changes by half, which is 0.5.
_NEW_HAZARD = 0.7
_BLOWS = ("1d4", "1d6", "1d8", "1d8+1", *(f"{count}d6{plus}" for count in range(2, 12) for plus in ("", "+1", "+2")))
_SURGES = ("1", "2", "1d4", "1d6", "1d8", "1d8+1", "1d8+2", "1d8+3", "2d8")
_TOILS = (*(("highest", points) for points in (1, 2, 3, 4, 6)), *(("all", points) for points in (2, 3, 4)))


class Change(Struct, frozen=True):
    """One setting of a lever. `size` is how much it alters the encounter, from 0 to about 1."""

    size: float
    make: Callable[[Encounter], Encounter]
    words: Callable[[], str]


class Lever(Struct, frozen=True):
    """One thing that may change, which the GM may lock. Its changes go from the smallest to the largest.

    It acts on the causes of harm that have this `enemy` and one of these `powers`, where None is any. `strength` is
    about the share of their harm that it can change. A lever with none is a last resort.
    """

    key: str
    name: str
    effect: Effect
    easier: Sequence[Change]
    harder: Sequence[Change]
    strength: float
    enemy: str | None = None
    powers: Sequence[str] | None = None

    def at(self, notch: int) -> Change:
        """Return the change so many notches harder, or easier if negative."""
        return self.harder[notch - 1] if notch > 0 else self.easier[-notch - 1]


def levers_of(state: State, encounter: Encounter) -> list[Lever]:
    enemies = [state.enemies[key] for key in dict.fromkeys(one.enemy for one in encounter.squads if not one.ally)]
    powers = copies_of(state, (power for enemy in enemies for power, _ in powers_known(state, enemy)))
    found = [
        *_squad_levers(state, encounter),
        *(lever for enemy in enemies for lever in _enemy_levers(state, encounter, enemy)),
        *(lever for power in powers.values() if power.forecast for lever in _power_levers(encounter, power)),
        *_hazard_levers(encounter),
        *_new_hazard_levers(state),
    ]
    return [lever for lever in found if lever.easier or lever.harder]


def keeps_character(state: State, before: Encounter, after: Encounter) -> bool:
    """Say whether everyone fits, at most one hazard is new, and each boss is the toughest or no further behind."""
    if len(after.hazards) > len(before.hazards) + 1:
        return False
    if len(state.present) + sum(squad.count for squad in after.squads) > limits.COMBATANTS:
        return False
    foes = [state.enemies[squad.enemy] for squad in after.squads if not squad.ally]

    def lead(boss: Enemy, other: Enemy, encounter: Encounter) -> int:
        return tweaked_enemy(boss, encounter.tweaks).hp - tweaked_enemy(other, encounter.tweaks).hp

    pairs = ((boss, other) for boss in foes if boss.role == "boss" for other in foes if other.role != "boss")
    return all(lead(*pair, after) >= min(1, lead(*pair, before)) for pair in pairs)


def _notches(own: float, now: int = 0, step: int = 1, most: int = limits.NUMBER) -> tuple[list[int], list[int]]:
    """Return what may be added to a number in place of what is `now`: less and then more, each from the nearest."""
    least, most = ceil(round(own * (LEAST - 1), 6) / step), floor(min(most, own * (MOST - 1)) / step)

    def thinned(steps: range) -> list[int]:
        count = min(len(steps), _MOST_NOTCHES)
        return [step * steps[(len(steps) * notch - 1) // count] for notch in range(1, count + 1)]

    lower, higher = range(min(ceil(now / step) - 1, most), least - 1, -1), range(max(now // step + 1, least), most + 1)
    return thinned(lower), thinned(higher)


def _counts(own: int) -> tuple[list[int], list[int]]:
    """As `_notches`, for a squad. Enemies come whole, so a pair may become one."""
    fewer, more = _notches(own)
    return [-1] if own == 2 else fewer, more


def _mean(amount: str) -> float:
    dice = parse_dice(amount)
    return (dice.least + dice.most) / 2


def _setting(path: tuple[str | int, ...], value: object, size: float, words: str) -> Change:
    return Change(size, lambda encounter: write(encounter, path, value), lambda: words)


def _squad_levers(state: State, encounter: Encounter) -> Iterator[Lever]:
    for index, squad in enumerate(encounter.squads):
        enemy = state.enemies[squad.enemy]
        name = enemy.name + f" in round {squad.round}" * (squad.round > 1)

        def changes(field: str, words: str, own: int, added: list[int], index: int = index) -> list[Change]:
            path = ("squads", index, field)
            return [_setting(path, own + by, abs(by) / own, f"{words} {own} → {own + by}") for by in added]

        # One more boss, or one fewer, makes another encounter.
        if not (squad.ally or squad.dice or enemy.role == "boss"):
            fewer, more = (changes("count", f"{name}: count", squad.count, one) for one in _counts(squad.count))
            yield Lever(f"count {index}", f"How many {name}", "length", fewer, more, 0.6, enemy.name)
        if not squad.ally and squad.round > 1:
            added = _notches(squad.round, most=1_000 - squad.round)
            sooner, later = (changes("round", f"{enemy.name}: arrives in round", squad.round, one) for one in added)
            yield Lever(f"arrival {index}", f"Arrival of {name}", "harm", later, sooner, 0.2, enemy.name)


def _tweaking(
    encounter: Encounter, subject: Enemy | Power, number: str, own: float, step: int = 1, most: int = limits.NUMBER
) -> tuple[list[Change], list[Change]]:
    """Return the changes that lower one of its numbers, and those that raise it."""
    enemies, powers = ([subject], []) if isinstance(subject, Enemy) else ([], [subject])
    plain = Tweak(number, 0, subject.id if enemies else 0, subject.name if powers else "")  # type: ignore[arg-type]
    now = sum(one.by for one in encounter.tweaks if replace(one, by=0) == plain)

    def make(tweak: Tweak, encounter: Encounter) -> Encounter:
        others = (one for one in encounter.tweaks if replace(one, by=0) != plain)
        return replace(encounter, tweaks=(*others, tweak) if tweak.by else tuple(others))

    def words(tweak: Tweak) -> str:
        return next(tweaks_in_words([tweak], enemies, powers, before=now), f"{subject.name}: its own {number}")

    def changes(added: Iterable[int]) -> list[Change]:
        tweaks = (replace(plain, by=by) for by in added)
        return [Change(abs(one.by - now) / own, partial(make, one), partial(words, one)) for one in tweaks]

    lower, higher = _notches(own, now, step, most) if own > 0 else ([], [])
    return changes(lower), changes(higher)


def _enemy_levers(state: State, encounter: Encounter, enemy: Enemy) -> Iterator[Lever]:
    def lever(number: str, name: str, effect: Effect, own: float, strength: float, *powers: str) -> Lever:
        lower, higher = _tweaking(encounter, enemy, number, own, most=limits.NUMBER - ceil(own))
        title = f"{enemy.name}'s {name}"
        return Lever(f"{number} {enemy.id}", title, effect, lower, higher, strength, enemy.name, powers or None)

    yield lever("hp", "HP", "length", enemy.hp, 0.65)
    yield lever("damage", "damage", "harm", min((_mean(one.damage) for one in enemy.attacks), default=0), 1, "")
    if enemies_roll(state):
        yield lever("accuracy", "Accuracy", "harm", enemy.accuracy, 0.3, "")
        drains = [drain.name for drain in enemy.drains]
        yield lever("drain", "drain", "drain", min((_mean(one.amount) for one in enemy.drains), default=0), 1, *drains)
        save = min((one.save for one in enemy.drains if one.save), default=0)
        yield lever("save", "save number", "drain", save, 0.6, *drains)


def _power_levers(encounter: Encounter, power: Power) -> Iterator[Lever]:
    does = {step.do for step in power.steps}
    harm: Effect = "harm" if power.targets == "enemy" else "sweep"
    effect = "drain" if "drain" in does and "damage" not in does else harm

    def lever(number: str, name: str, effect: Effect, strength: float, changes: Sequence[list[Change]]) -> Lever:
        easier, harder = changes
        return Lever(f"{number} of {power.id}", name, effect, easier, harder, strength, None, [power.name])

    for number in ("damage", "drain"):
        if (index := step_tweaked(power, number)) is not None:
            changes = _tweaking(encounter, power, number, _mean(power.steps[index].amount))
            yield lever(number, f"{power.name}'s {number}", "drain" if number == "drain" else harm, 1, changes)
    if power.roll and power.roll.kind == "save":
        yield lever(
            "save", f"{power.name}'s save", effect, 0.5, _tweaking(encounter, power, "save", power.roll.against)
        )
    if power.when == "below":
        changes = _tweaking(encounter, power, "phase", power.percent, step=10, most=95 - power.percent)
        yield lever("phase", f"When {power.name} begins", effect, 0.2, changes)
    elif power.recharge:
        changes = _tweaking(encounter, power, "recharge", power.recharge, most=6 - power.recharge)
        yield lever("recharge", f"{power.name}'s recharge", effect, 0.3, changes[::-1])


def _hazard_levers(encounter: Encounter) -> Iterator[Lever]:
    for index, hazard in enumerate(encounter.hazards):
        name, own = hazard.name, 0 if hazard.from_library else _mean(hazard.amount)
        effect: Effect = "drain" if hazard.harms != "hp" else "harm" if hazard.targets == "one" else "sweep"
        less, more = list[Change](), list[Change]()
        for by in (by for added in _notches(own) for by in added if own > 0):
            amount = str(with_added(parse_dice(hazard.amount), by))
            change = _setting(
                ("hazards", index, "amount"), amount, abs(by) / own, f"{name}: {hazard.amount} → {amount}"
            )
            (less if by < 0 else more).append(change)
        yield Lever(f"hazard {index}", f"Amount of {name}", effect, less, more, 1, "", [name])
        if hazard.repeats:
            once = _setting(("hazards", index, "repeats"), False, 0.5, f"{name} strikes only once")
            yield Lever(f"repeats {index}", f"Whether {name} repeats", effect, [once], [], 0.5, "", [name])


def _new_hazard_levers(state: State) -> Iterator[Lever]:
    """Yield the last resorts. They share one name, and so one lock, and their hazards' names suit any place."""

    def make(hazard: Hazard, encounter: Encounter) -> Encounter:
        name = unused_name(hazard.name, (one.name for one in encounter.hazards))
        return replace(encounter, hazards=(*encounter.hazards, replace(hazard, name=name)))

    def lever(key: str, effect: Effect, hazards: list[Hazard]) -> Lever:
        changes = [
            Change(_NEW_HAZARD + 0.5 * notch / len(hazards), partial(make, one), partial(new_hazard_in_words, one))
            for notch, one in enumerate(hazards)
        ]
        return Lever(key, "Add no hazard", effect, [], changes, 0)

    usual_hp = fmean([one.max_hp for one in state.present] or [0])
    debris = [Hazard("Flying debris", "hp", amount, "one") for amount in _BLOWS if _mean(amount) <= usual_hp / 2]
    yield lever("new harm", "harm", debris)
    falls = [Hazard("Collapse", "hp", amount, "one", 3, False) for amount in _BLOWS if _mean(amount) <= usual_hp]
    yield lever("new blow", "harm", falls)
    # Blows on one character at a time bring falls, but seldom a defeat.
    tremors = [Hazard("Tremor", "hp", amount) for amount in _SURGES if _mean(amount) <= usual_hp / 4]
    yield lever("new sweep", "sweep", tremors)
    if enemies_roll(state):
        toils = [Hazard("Hard going", pool, str(points), repeats=False) for pool, points in _TOILS]  # type: ignore[arg-type]
        yield lever("new drain", "drain", toils)


def new_hazard_in_words(hazard: Hazard) -> str:
    """Say what tuning has added, such as `New hazard, Tremor: 1d6 damage to every character, each round`."""
    whom = "one character" if hazard.targets == "one" else "every character"
    pools = "each pool" if hazard.harms == "all" else f"the {hazard.harms} pool"
    harm = f"damage to {whom}" if hazard.harms == "hp" else f"from {pools} of {whom}"
    when = "each round" if hazard.repeats else f"in round {hazard.round}"
    return f"New hazard, {hazard.name}: {hazard.amount} {harm}, {when}"
