"""Powers as the engine's, each for one kind of owner."""

from collections.abc import Collection

from msgspec import Struct

from ebbtide.dice.notation import parse_dice
from ebbtide.engine import power as engine
from ebbtide.engine import steps
from ebbtide.engine.condition import USED
from ebbtide.engine.dice import Dice
from ebbtide.loading.conditions import Conditions, stat_named
from ebbtide.loading.dice import dice_for
from ebbtide.model.amounts import amount_dice, named_numbers
from ebbtide.model.character import POOLS, pools_of
from ebbtide.model.effect import Effect
from ebbtide.model.library import damage_type
from ebbtide.model.power import Power, Step
from ebbtide.model.power_words import SHELL_FIELDS
from ebbtide.model.purse import Purse
from ebbtide.model.vocabulary import STEPS

SLOTS = steps.POOLS | {pool: slot for slot, pool in enumerate(POOLS)}


class Use(Struct, frozen=True):
    """A power and all that its dice and its cost depend on. It is the source of the engine's power.

    `sort` is what it was written as: a power, a spend, an ability, a drain, a hazard or a tick. Only a character `pays`
    more than HP. A tick is multiplied by its `stacks`, a spend `gives` an effect of its own, and an ability has
    its `index` on the sheet.
    """

    power: Power
    sort: str = "power"
    tier: int = 1
    spirit: int = 0
    focus: int = 0
    rank: int = 1
    pays: bool = False
    boosts: int = 0
    index: int = 0
    stacks: int = 1
    gives: Effect | None = None
    cause: int = 0


def loaded_power(use: Use, conditions: Conditions, games: Collection[str]) -> engine.Power:
    power, cost = use.power, use.power.cost
    each = [_step(use, index, conditions) for index in range(len(power.steps))]
    made = engine.Power(power.name, engine.WHENS[power.when], engine.TARGETS[power.targets], each, use)
    made.is_aimed, made.is_tick, made.cause = power.is_aimed, use.sort == "tick", use.cause
    if roll := power.roll:
        made.roll, made.bonus, made.against, made.half = engine.ROLLS[roll.kind], roll.bonus, roll.against, roll.half
        made.stat = stat_named(roll.stat)
    made.hp = cost.hp
    if use.pays:
        more = {power.boost.pool: power.boost.each * use.boosts} if power.boost else {}
        prices = (getattr(cost, pool) + more.get(pool, 0) for pool in pools_of(games))
        made.prices = [engine.Price(slot, points) for slot, points in enumerate(prices) if points]
        made.checks = cost.checks if "dwindle" in games else 0
        made.costs_goods = bool(cost.item or shells_of(power, games))
    if power.uses:
        made.uses, made.per = power.uses.count, engine.PERIODS[power.uses.per]
    made.recharge, made.percent = power.recharge, power.percent
    made.needs = conditions.named(power.needs).number if power.needs else 0
    return made


def use_of(power: engine.Power) -> Use:
    assert isinstance(power.source, Use)
    return power.source


def shells_of(power: Power, games: Collection[str]) -> Purse:
    """Return the shells and Spice that a power costs while these games are on."""
    fields = SHELL_FIELDS if pools_of(games) else ()
    return {field.title(): count for field in fields if (count := getattr(power.cost, field))}


def _step(use: Use, index: int, conditions: Conditions) -> engine.Step:
    step = use.power.steps[index]
    made = steps.STEPS[step.do]()
    made.once, made.to_self, made.piercing = step.happens_once, step.to == "self", step.piercing
    made.text, made.rounds, made.until = step.enemy or step.text, step.rounds, steps.UNTILS[step.until]
    if step.amount:
        made.dice = _amount(use, step, is_first=not any(other.amount for other in use.power.steps[:index]))
    if step.pool:
        made.pool = SLOTS[step.pool]
    if step.condition:
        made.condition = conditions.named(step.condition)
    elif use.gives and step.do == "apply":
        until = use.gives.until
        made.condition, made.rounds = conditions.of(use.gives), until.round
        made.until = USED if until.moment == "used" else steps.BEARERS_TURN
    return made


def _amount(use: Use, step: Step, is_first: bool) -> Dice:
    """Return a step's dice. Boosts join the first amount."""
    power, numbers = use.power, {"tier": use.tier, "spirit": use.spirit, "focus": use.focus, "rank": use.rank}
    dice = amount_dice(step.amount, numbers).times(use.stacks)
    if power.boost and use.boosts and is_first:
        # Read back, so that boosts meet the same limits as typed dice.
        dice = parse_dice(str(dice.plus(amount_dice(power.boost.adds, numbers).repeated(use.boosts))))
    detail = " · ".join(filter(None, (step.type, *named_numbers(step.amount, numbers))))
    label = f"{STEPS[step.do].rolled_for}: {power.name}"
    return dice_for(dice, label, step.type or power.name, damage_type(step.type), detail)
