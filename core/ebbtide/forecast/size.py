"""Refusing a forecast that would take too long, before any of it is played."""

from ebbtide import limits
from ebbtide.forecast.plan.arrays import Cup, rough_mean
from ebbtide.forecast.plan.combatant_arrays import Plan
from ebbtide.model.names import counted
from ebbtide.refusal import Refusal

# Seconds on a slow machine: for a turn in one fight, for each die that is rolled singly, and for a turn in a batch.
_TURN, _DIE, _STEP = 8e-8, 6e-9, 2e-4
_USUAL_ROUNDS = 5


def check_size(plan: Plan, fights: int, batch: int) -> None:
    each = _seconds_each(plan, batch)
    if fights * each > limits.FORECAST_SECONDS:
        fitting = int(limits.FORECAST_SECONDS / each)
        fitting = int(str(fitting)[:2].ljust(len(str(fitting)), "0"))
        advice = f"About {counted(fitting, 'fight')} would fit" if fitting else "Not even one fight would fit"
        raise Refusal(
            f"{counted(fights, 'fight')} of {plan.lineup.encounter.name}, with {plan.size} combatants and their dice, "
            f"would take over a minute. {advice}; or use fewer enemies or dice."
        )


def fights_within(plan: Plan, seconds: float) -> int:
    """Roughly how many can be played in so long."""
    return int(seconds / _seconds_each(plan, 10_000))


def _seconds_each(plan: Plan, batch: int) -> float:
    """A power that someone knows costs about as much as a turn does."""
    turns = len(plan.seats) + sum(len(kit.castings) + len(kit.drains) for kit in plan.known.kit_of)
    steps = len(plan.seats) * (1 + len(plan.castings) / 2)
    return _rounds(plan) * (turns * _TURN + steps * _STEP / batch + _dice_in_a_round(plan) * _DIE)


def _dice_in_a_round(plan: Plan) -> int:
    """Those that are rolled singly, if every attack hits and everyone uses all that they know."""

    def singly(cup: Cup, who: int) -> int:
        dice = cup.dice[min(who, len(cup.dice) - 1)]
        return len(dice.sides) * (1 if dice.has_fixed_faces else 5) if dice in cup.large else 0

    arms, total = [plan.arms_in(round).parts for round in range(1, _USUAL_ROUNDS + 1)], 0
    ticks = [mark.tick for mark in plan.known.marks.values() if mark.tick]
    for who, (fighter, kit) in enumerate(zip(plan.fighters, plan.known.kit_of, strict=True)):
        total += fighter.places * max(sum(singly(cup, who) for cup, _ in parts) for parts in arms)
        total += sum(singly(cup, who) for one in (*kit.castings, *kit.drains, *ticks) for cup in one.amounts.values())
    return total + sum(singly(cup, 0) for _, casting in plan.known.hazards for cup in casting.amounts.values())


def _rounds(plan: Plan) -> float:
    """How long the side that is worn down sooner would last, if half of the attacks on it hit."""
    lasts, dice = [], plan.arms_in(1).dice
    for side, rows in plan.sides.items():
        armor = min((int(plan.numbers["armor"][who]) for who in rows), default=0)
        blows = [plan.fighters[who].places * max(0, rough_mean(dice[who]) - armor) for who in plan.sides[not side]]
        sheets = [plan.fighters[who].now or plan.fighters[who].sheet for who in rows]
        lasts.append(sum(sheet.hp for sheet in sheets) / max(0.01, sum(blows) / 2))
    return min(plan.rules.forecast.round_cap, max(_USUAL_ROUNDS, plan.last_arrival, min(lasts)))
