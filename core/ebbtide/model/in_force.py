"""The conditions that hold on a combatant now, and what they do to their numbers.

Those that an `always` power gives are worked out and never stored, so they cannot outlast their cause.
"""

from typing import Literal

from msgspec import Struct

from ebbtide.model.character import Character
from ebbtide.model.effect import Effect, Until
from ebbtide.model.library import damage_type, library_of, powers_known
from ebbtide.model.power import Condition, Modifiers, Power
from ebbtide.model.recalling import recalled
from ebbtide.model.state import Combatant, State

Modified = Literal["accuracy", "evasion", "armor", "damage", "checks", "saves"]


class Borne(Struct, frozen=True):
    """An effect on someone, and the condition that says what it does."""

    effect: Effect
    condition: Condition


def on_party_side(combatant: Combatant) -> bool:
    return isinstance(combatant, Character) or combatant.ally


def effects_on(state: State, combatant: Combatant) -> tuple[Effect, ...]:
    """What was put on them, then what `always` powers hold on them."""
    return combatant.effects + _auras(state).get(combatant.id, ())


def condition_of(state: State, effect: Effect) -> Condition:
    """A label that the library lacks is a reminder."""
    if effect.kind == "armor":
        return Condition(0, effect.name, modifies=Modifiers(armor=effect.amount))
    return effect.own or library_of(state).condition(effect.name) or Condition(0, effect.name)


def in_force(state: State, combatant: Combatant) -> list[Borne]:
    effects = effects_on(state, combatant)
    return [Borne(one, condition_of(state, one)) for one in effects if one.kind in ("condition", "armor")]


def has_condition(state: State, combatant: Combatant, name: str) -> bool:
    return any(effect.kind == "condition" and effect.name == name for effect in effects_on(state, combatant))


def modifiers(state: State, combatant: Combatant, *numbers: Modified) -> list[tuple[str, int]]:
    """What each condition adds to these numbers, by its name."""
    if not effects_on(state, combatant):
        return []
    return [
        (one.condition.name, amount)
        for one in in_force(state, combatant)
        if (amount := sum(getattr(one.condition.modifies, number) for number in numbers) * one.effect.stacks)
    ]


def roll_modifiers(state: State, combatant: Combatant, kind: str) -> list[tuple[str, int]]:
    """An attack, a spell or a Forge roll counts as a check. A save has a number of its own."""
    numbers: dict[str, tuple[Modified, ...]] = {"attack": ("accuracy", "checks"), "save": ("saves",)}
    return modifiers(state, combatant, *numbers.get(kind, ("checks",)))


def modifier(state: State, combatant: Combatant, *numbers: Modified) -> int:
    return sum(amount for _, amount in modifiers(state, combatant, *numbers))


def loses_turn(state: State, combatant: Combatant) -> str:
    """Return the name of the condition that costs them their turn, if they have one."""
    return next((one.condition.name for one in in_force(state, combatant) if one.condition.skips_turn), "")


def guards(state: State, combatant: Combatant, kind: Literal["resist", "vulnerable", "immune"]) -> set[str]:
    """The words that they resist, are vulnerable to or are immune to, by nature or by a condition."""
    return _guards(state, combatant, kind, [one.condition for one in in_force(state, combatant)])


def by_type(state: State, combatant: Combatant, amount: int, kind: str) -> tuple[int, str]:
    """Return what damage of this type comes to for them, and why if that differs."""
    word = damage_type(kind)
    if not word:
        return amount, ""
    if word in guards(state, combatant, "immune"):
        return 0, f"immune to {word}"
    resists, suffers = word in guards(state, combatant, "resist"), word in guards(state, combatant, "vulnerable")
    if resists == suffers:
        return amount, ""
    return (amount // 2, f"resists {word}") if resists else (amount * 2, f"vulnerable to {word}")


def _guards(state: State, combatant: Combatant, kind: str, conditions: list[Condition]) -> set[str]:
    sheet = combatant if isinstance(combatant, Character) or not state.fight else state.fight.bestiary[combatant.enemy]
    return {damage_type(word) for source in (sheet, *conditions) for word in getattr(source, kind)}


_latest: list[tuple[State | None, dict[int, tuple[Effect, ...]]]] = [(None, {})]


def _auras(state: State) -> dict[int, tuple[Effect, ...]]:
    seen, auras = _latest[0]
    if seen is not state:
        auras = _find_auras(state) if _any_known(state) else {}
        _latest[0] = state, auras
    return auras


def _any_known(state: State) -> bool:
    """Whether anyone knows an `always` power. Odds ask this of many states, and mostly nobody does."""
    if state.fight and _any_always(state.fight.powers):
        return True
    always = library_of(state).always
    return bool(always) and not always.isdisjoint([k.name for one in state.characters.values() for k in one.powers])


@recalled
def _any_always(powers: dict[str, Power]) -> bool:
    return any(power.when == "always" for power in powers.values())


def _find_auras(state: State) -> dict[int, tuple[Effect, ...]]:
    in_play: list[Combatant] = [*state.in_play, *state.foes]
    unlit = [
        (owner, power)
        for owner in state.combatants
        if owner.hp
        for power, _ in powers_known(state, owner)
        if power.when == "always"
    ]
    auras: dict[int, tuple[Effect, ...]] = {}

    def names_on(one: Combatant) -> list[str]:
        return [effect.name for effect in (*one.effects, *auras.get(one.id, ())) if effect.kind == "condition"]

    # One `always` power may need the condition that another gives.
    while lit := [pair for pair in unlit if not pair[1].needs or pair[1].needs in names_on(pair[0])]:
        unlit = [pair for pair in unlit if pair not in lit]
        for owner, power in lit:
            for step in power.steps:
                for bearer in [owner] if step.to == "self" else _reached(owner, power, in_play):
                    if step.condition in names_on(bearer):
                        continue
                    held = (*bearer.effects, *auras.get(bearer.id, ()))
                    immune = _guards(state, bearer, "immune", [condition_of(state, one) for one in held])
                    if damage_type(step.condition) not in immune:
                        effect = Effect(f"always {step.condition}", step.condition, until=Until("always", owner.id))
                        auras[bearer.id] = (*auras.get(bearer.id, ()), effect)
    return auras


def _reached(owner: Combatant, power: Power, in_play: list[Combatant]) -> list[Combatant]:
    friendly = power.targets != "enemies"
    if power.targets == "self" or not any(one is owner for one in in_play):
        return [owner] * friendly
    return [one for one in in_play if one.hp and (on_party_side(one) == on_party_side(owner)) == friendly]
