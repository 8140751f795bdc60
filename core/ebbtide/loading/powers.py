"""Powers as the engine's, each for one kind of owner."""

import re
from collections.abc import Collection, Iterator
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.dice.expression import die
from ebbtide.dice.notation import parse_dice
from ebbtide.engine import power as engine
from ebbtide.engine import steps, words
from ebbtide.engine.condition import USED
from ebbtide.engine.dice import Dice
from ebbtide.engine.trial import ADVANTAGE, DISADVANTAGE
from ebbtide.loading.conditions import TIES, Conditions, stat_named
from ebbtide.loading.dice import dice_for
from ebbtide.model.amounts import amount_dice, named_numbers
from ebbtide.model.character import POOLS, pools_of
from ebbtide.model.effect import Effect
from ebbtide.model.enemy import Attack
from ebbtide.model.library import damage_type
from ebbtide.model.names import caseless
from ebbtide.model.power import OWN_ATTACK, Power, Step, StepTest, TargetTest
from ebbtide.model.power_words import SHELL_FIELDS
from ebbtide.model.purse import Purse
from ebbtide.model.vocabulary import STEPS, WHENS

_FACES = {"even": engine.EVEN, "odd": engine.ODD}
_WEAPON = re.compile(r"\bweapon\b", re.IGNORECASE)
_DEALT = re.compile(r"\bdealt\b", re.IGNORECASE)
# The engine has a bit for each step, so a weapon of more types than this deals them as its first.
_MOST_TYPES = 3
SLOTS = steps.POOLS | {pool: slot for slot, pool in enumerate(POOLS)}


class Use(Struct, frozen=True):
    """A power and all that its dice and its cost depend on. It is the source of the engine's power.

    `sort` is what it was written as: a power, a spend, an ability, a drain, a hazard or a tick. Only a character `pays`
    more than HP. A tick is multiplied by its `stacks`, a spend `gives` an effect of its own, and an ability has
    its `index` on the sheet. The `weapon` is there only if an amount names it, and `used` are the powers that it uses.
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
    weapon: Attack | None = None
    used: tuple[engine.Power, ...] = ()
    # The item that grants it, and which of its owner's supplies that is, if it runs out.
    item: str = ""
    supply: int = -1


def loaded_power(use: Use, conditions: Conditions, games: Collection[str]) -> engine.Power:
    power, cost = use.power, use.power.cost
    each = list(_steps(use, conditions))
    # During a hit, what it takes is not known yet.
    late = [one for one in each if one.formula and WHENS[power.when].during_hit and not isinstance(one, steps.Reduce)]
    whom = engine.TARGETS["other" if (power.when, power.targets) == ("hitting", "enemy") else power.targets]
    made = engine.Power(power.name, engine.WHENS[power.when], whom, [one for one in each if one not in late], use)
    if late:
        made.afterwards = engine.Power(power.name, engine.ON_HIT, whom, late, use)
        made.afterwards.cause = use.cause
    is_tested = power.only or any(step.test and step.to == "targets" for step in power.steps)
    made.is_aimed, made.is_tick, made.cause = power.is_aimed or bool(is_tested), use.sort == "tick", use.cause
    made.most, made.only = power.most, _test(power.only, conditions)
    made.windup, made.broken_by = power.windup, power.broken_by
    made.aims_at_zone, made.is_area = power.is_aimed_at_a_zone, bool(power.area)
    _give_range(made, power)
    made.intercepts = power.when == "ally struck" and any(step.do == "intercept" for step in power.steps)
    made.unless = conditions.named(power.unless).number if power.unless else 0
    if roll := power.roll:
        made.roll, made.bonus, made.against, made.half = engine.ROLLS[roll.kind], roll.bonus, roll.against, roll.half
        made.edges = {"advantage": ADVANTAGE, "disadvantage": DISADVANTAGE, "": 0}[roll.edge]
        made.stat = stat_named(roll.stat)
    made.hp, made.supply = cost.hp, -1 if power.when == "always" else use.supply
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


def names_a_weapon(power: Power) -> bool:
    amounts = (power.boost.adds if power.boost else "", *(step.amount for step in power.steps))
    return any(map(_WEAPON.search, amounts))


def _give_range(made: engine.Power, power: Power) -> None:
    """One with no range of its own, that only uses others, reaches as far as all of those do."""
    used = [one for step in made.each for one in step.powers]
    only_uses = not power.roll and used and all(step.powers for step in made.each)
    if power.range is not None:
        made.range = power.range
    elif (power.roll and power.roll.kind == "attack") or (
        only_uses and any(not one or one.has_weapons_range for one in used)
    ):
        made.range, made.has_weapons_range = 0, True
    elif only_uses:
        made.range = min(one.range for one in used if one)


def _test(test: TargetTest | None, conditions: Conditions) -> engine.Test | None:
    if test is None:
        return None
    has, lacks = (conditions.named(name).number if name else 0 for name in (test.has, test.lacks))
    face, margin = (test.face, test.margin) if isinstance(test, StepTest) else (0, 0)
    made = engine.Test(
        has, lacks, caseless(test.tag), test.below, _FACES[face] if isinstance(face, str) else face, margin
    )
    made.untagged, made.hp = caseless(test.untagged), -1 if test.hp is None else test.hp
    return made


def _steps(use: Use, conditions: Conditions) -> Iterator[engine.Step]:
    """Yield its steps. Damage that is just a weapon's has a step for each type that the weapon deals."""
    parts = parse_dice(use.weapon.damage).parts(use.weapon.damage_type) if use.weapon else []
    weapon, type = " + ".join(f"({dice})" for dice, _ in parts) or "0", parts[0][1] if parts else ""
    is_first = True
    for step in use.power.steps:
        pieces = [(step, weapon)]
        if step.do == "damage" and not step.type and _WEAPON.search(step.amount):
            is_whole = parts and _WEAPON.fullmatch(step.amount.strip()) and len(parts) <= _MOST_TYPES
            typed = [(str(dice), kind) for dice, kind in parts] if is_whole else [(weapon, type)]
            pieces = [(replace(step, type=kind), dice) for dice, kind in typed]
        for piece, dice in pieces:
            made = _step(use, piece, conditions)
            if piece.amount:
                formula = partial(_amount, use, piece, is_first, dice)
                is_boost_late = is_first and use.boosts and use.power.boost and _DEALT.search(use.power.boost.adds)
                made.formula = cache(formula) if _DEALT.search(piece.amount) or is_boost_late else None
                made.dice, is_first = formula(0), False
            yield made


def _step(use: Use, step: Step, conditions: Conditions) -> engine.Step:
    made = words.STEPS[step.do]()
    made.once, made.to_self, made.piercing = step.happens_once, step.to == "self", step.piercing
    made.text, made.rounds, made.until = step.enemy or step.clock or step.text, step.rounds, steps.UNTILS[step.until]
    made.on, made.test, made.tie, made.half = (
        engine.OUTCOMES[step.on],
        _test(step.test, conditions),
        TIES[step.tie],
        step.half,
    )
    made.to_zone, roll = step.to == "zone", use.power.roll
    # A zone makes no save, and there may be nobody in it to attack.
    if (
        made.to_zone
        and step.on == "success"
        and roll
        and (roll.kind == "save" or (roll.kind == "attack" and use.power.area))
    ):
        made.on = engine.OUTCOMES["either"]
    if step.pool in SLOTS:
        made.pool = SLOTS[step.pool]
    elif step.pool:
        made.resource = step.pool
    if names := step.powers or tuple(filter(None, [step.power])):
        used = {one.name: one for one in use.used}
        made.powers = [None if name == OWN_ATTACK else used[name] for name in names]
        if len(names) > 1 and step.do == "one of":
            numbered = " · ".join(f"{number} {name}" for number, name in enumerate(names, 1))
            made.dice = dice_for(die(len(names)), f"Which power: {use.power.name}", detail=numbered)
    if step.condition:
        made.condition = conditions.named(step.condition)
    elif use.gives and step.do == "apply":
        until = use.gives.until
        made.condition, made.rounds = conditions.of(use.gives), until.round
        made.until = USED if until.moment == "used" else steps.BEARERS_TURN
    return made


def _amount(use: Use, step: Step, is_first: bool, weapon: str, dealt: int) -> Dice:
    """Return a step's dice. Boosts join the first amount."""
    power, numbers = use.power, {"tier": use.tier, "spirit": use.spirit, "focus": use.focus, "rank": use.rank}
    dice = amount_dice(step.amount, numbers, weapon, dealt).times(use.stacks)
    if power.boost and use.boosts and is_first:
        # Read back, so that boosts meet the same limits as typed dice.
        dice = parse_dice(str(dice.plus(amount_dice(power.boost.adds, numbers, weapon, dealt).repeated(use.boosts))))
    detail = " · ".join(filter(None, (step.type, *named_numbers(step.amount, numbers))))
    label = f"{STEPS[step.do].rolled_for}: {power.name}"
    return dice_for(dice, label, step.type or power.name, damage_type(step.type), detail)
