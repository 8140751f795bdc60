"""Getting from one valid power to another: what a change calls for is filled in, and what it rules out is dropped."""

from typing import Any

from msgspec.structs import replace

from ebbtide.model.character import pools_of
from ebbtide.model.library import library_of
from ebbtide.model.names import fold
from ebbtide.model.power import OWN_ATTACK, Power, PowerRoll, Price, Step, Targets, When
from ebbtide.model.state import State
from ebbtide.model.vocabulary import ROLLS, STEPS, TARGETS, WHENS

USUAL_NUMBER = 12


def first_draft(name: str) -> Power:
    """A new power is a plain attack, so that it can be played and has odds from the start."""
    return Power(0, name, roll=PowerRoll("attack"), steps=(Step("damage", "1d6"),))


def targets_for(when: When) -> list[Targets]:
    if when == "always":
        return sorted((one for one in TARGETS if TARGETS[one].fixed), key=lambda one: not TARGETS[one].friendly)
    return [one for one in TARGETS if one != "other" or WHENS[when].other]


def fitted(power: Power) -> Power:
    """The power without what its `when` and its steps leave no place for."""
    if power.when == "always":
        steps = tuple(_unrolled(step) for step in power.steps if step.do == "apply")
        power = replace(power, steps=steps, roll=None, uses=None, recharge=0, cost=Price(), windup=0, most=0)
    if WHENS[power.when].during_hit:
        power = replace(power, windup=0)
    else:
        power = replace(power, steps=tuple(step for step in power.steps if not STEPS[step.do].during_hit))
    if power.targets not in targets_for(power.when):
        nearest: Targets = "allies" if power.targets == "ally" else "self"
        power = replace(power, targets=nearest if power.when == "always" else "enemy")
    return replace(
        power,
        most=power.most if TARGETS[power.targets].up_to else 0,
        area=power.area if TARGETS[power.targets].up_to else "",
        broken_by=power.broken_by if power.windup else 0,
        boost=power.boost if any(step.amount for step in power.steps) else None,
    )


def _unrolled(step: Step) -> Step:
    return replace(
        step,
        on="success",
        to="self" if step.to == "self" else "targets",
        test=step.test and replace(step.test, face=0, margin=0),
    )


def roll_as(kind: str, was: PowerRoll | None) -> PowerRoll | None:
    """No `kind` is no roll. A spell and a save keep each other's number."""
    if not kind or (was and was.kind == kind):
        return was if kind else None
    against = (was.against if was else 0) or USUAL_NUMBER
    return PowerRoll(kind, against=against if "against" in ROLLS[kind].fields else 0)


def step_as(state: State, kind: str, was: Step | None = None) -> Step:
    """A step of this kind, with what it shares with the one that it was. A summon needs an enemy in the bestiary."""
    word = STEPS[kind]
    starts: dict[str, Any] = {
        "amount": word.usual,
        "pool": (*pools_of(state.party.games), "class")[0],
        "condition": next(iter(library_of(state).conditions.values())).name,
        "enemy": min((one.name for one in state.enemies.values()), key=fold, default=""),
        "clock": min((one.name for one in state.clocks.values()), key=fold, default="Alarm"),
        "text": "Something happens.",
        "power": OWN_ATTACK,
        "powers": (OWN_ATTACK,),
    }
    fields = {field: starts[field] for field, needed in word.fields.items() if needed or field == "amount"}
    # A die of damage is no count of enemies.
    if was and (not word.once or was.do == kind):
        fields |= {field: getattr(was, field) for field in (*word.fields, "to") if getattr(was, field)}
    if was:
        fields |= {"on": was.on, "test": was.test}
    if fields.get("to") == "zone" and "condition" not in word.fields:
        del fields["to"]
    if fields.get("half"):
        del fields["amount"]
    return Step(kind, **fields)
