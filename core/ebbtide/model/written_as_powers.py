"""Drains, hazards, abilities and spends, written in the vocabulary of powers so that the engine has no case for them.

Each keeps its own short form in the file and in its editor.
"""

from msgspec.structs import replace

from ebbtide.model.character import Ability
from ebbtide.model.effect import Effect, EffectKind, Until
from ebbtide.model.encounter import Hazard
from ebbtide.model.enemy import Drain
from ebbtide.model.names import signed
from ebbtide.model.power import Power, PowerRoll, Price, Step
from ebbtide.model.ruleset import Spend, TidalRules

_DRAIN_TARGETS = {"one": "enemy", "chosen": "chosen", "everyone": "enemies"}
_ABILITY_STEPS = {
    "damage": (Step("damage", "rank"),),
    "restore": (Step("restore", "rank", pool="class"),),
    "healing": (Step("progress", "rank"),),
}
# An `apply` that names no condition gives the spend's own effect.
_SPEND_STEPS = {"note": (), "insight": (Step("reveal"),), "strike": (Step("apply", to="self"), Step("apply"))}
# The turn is the bearer's. Any other effect of a spend waits for its roll.
_SPEND_LASTS = {"armor": Until("start"), "steadfast": Until("rounds", round=1)}


def drain_power(drain: Drain) -> Power:
    stat = "" if drain.save_with == "none" else drain.save_with
    draining = Step("drain", drain.amount, pool=drain.pool)
    return Power(
        0,
        drain.name,
        targets=_DRAIN_TARGETS[drain.targets],
        roll=PowerRoll("save", against=drain.save, stat=stat) if drain.save else None,
        steps=(draining, Step("feed")) if drain.heals else (draining,),
    )


def hazard_power(hazard: Hazard) -> Power:
    step = Step("damage", hazard.amount) if hazard.harms == "hp" else Step("drain", hazard.amount, pool=hazard.harms)
    return Power(0, hazard.name, targets="enemies" if hazard.targets == "everyone" else "enemy", steps=(step,))


def without_an_owner(power: Power) -> Power:
    """Return a power as a hazard or a zone has it: it costs nothing, and what is for its owner is left out."""
    steps = tuple(replace(step, tie="") for step in power.steps if step.to != "self")
    targets = "enemies" if power.targets == "self" else power.targets
    return replace(power, cost=Price(), steps=steps or (Step("say", text=power.text or power.name),), targets=targets)


def ability_power(ability: Ability) -> Power:
    """Return an ability as a power, which is known at the ability's rank."""
    targets = "enemy" if ability.kind == "damage" else "ally"
    steps = _ABILITY_STEPS.get(ability.kind, ())
    return Power(0, ability.name, ability.text, Price(checks=1), targets=targets, steps=steps)


def spend_power(spend: Spend) -> Power:
    """Return a spend that is a move of its own as a free power."""
    steps = _SPEND_STEPS.get(spend.effect, (Step("apply"),))
    return Power(
        0,
        spend.name,
        cost=Price(**{str(spend.pool): spend.cost}),  # type: ignore[arg-type]
        when="free",
        targets="enemy" if spend.effect == "insight" else "ally" if spend.allies else "self",
        steps=(Step("heal", f"{spend.dice} + tier"),) if spend.effect == "heal" else steps,
    )


def spend_effect(key: str, spend: Spend, payer: str) -> Effect:
    """Return the effect that a spend leaves, for one that leaves any."""
    kind: EffectKind = "damage" if spend.effect == "strike" else spend.effect  # type: ignore[assignment]
    tag = spend.tag or (signed(spend.amount) if kind == "help" else "")
    until = _SPEND_LASTS.get(kind, Until("used"))
    return Effect(key, spend.name, kind, until, tag, spend.amount, spend.dice, giver=payer if kind == "help" else "")


def stance_effect(rules: TidalRules, enhanced: bool) -> Effect:
    armor = rules.stance_armor + (rules.enhancements["stance"].amount if enhanced else 0)
    return Effect("stance", "Defensive Stance", "armor", _SPEND_LASTS["armor"], "Stance", armor)
