"""Drains, hazards, abilities and spends in the vocabulary of powers, so that one interpreter plays them all.

Each keeps its own short form in the file and in its editor. What the vocabulary cannot say stays with its move: that
a drain heals by what it took, an ability's healing progress, and a spend that waits for the next roll.
"""

from ebbtide.model.character import Ability
from ebbtide.model.encounter import Hazard
from ebbtide.model.enemy import Drain
from ebbtide.model.power import Power, PowerRoll, Price, Step, Targets
from ebbtide.model.ruleset import Spend

_DRAIN_TARGETS: dict[str, Targets] = {"one": "enemy", "chosen": "chosen", "everyone": "enemies"}


def drain_power(drain: Drain) -> Power:
    stat = "" if drain.save_with == "none" else drain.save_with
    return Power(
        0,
        drain.name,
        targets=_DRAIN_TARGETS[drain.targets],
        roll=PowerRoll("save", against=drain.save, stat=stat) if drain.save else None,
        steps=(Step("drain", drain.amount, pool=drain.pool),),
    )


def hazard_power(hazard: Hazard) -> Power:
    step = Step("damage", hazard.amount) if hazard.harms == "hp" else Step("drain", hazard.amount, pool=hazard.harms)
    return Power(0, hazard.name, targets="enemies" if hazard.targets == "everyone" else "enemy", steps=(step,))


def ability_power(ability: Ability) -> Power:
    """It is known at the ability's rank."""
    steps = {"damage": (Step("damage", "rank"),), "restore": (Step("restore", "rank", pool="class"),)}
    targets: Targets = "enemy" if ability.kind == "damage" else "ally"
    return Power(0, ability.name, ability.text, Price(checks=1), targets=targets, steps=steps.get(ability.kind, ()))


def healing_spend_power(spend: Spend) -> Power:
    """Second Wind, and any spend like it."""
    return Power(
        0,
        spend.name,
        cost=Price(**{str(spend.pool): spend.cost}),  # type: ignore[arg-type]
        when="free",
        targets="ally" if spend.allies else "self",
        steps=(Step("heal", f"{spend.dice} + tier"),),
    )
