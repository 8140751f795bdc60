"""What each step of a power does, once its targets and its amounts are known."""

from collections.abc import Sequence

from msgspec import Struct

from ebbtide.dice.expression import Dice
from ebbtide.dice.notation import parse_dice
from ebbtide.model.amounts import amount_dice, named_numbers, numbers_of
from ebbtide.model.character import Character
from ebbtide.model.effect import Until
from ebbtide.model.encounter import Squad
from ebbtide.model.in_force import on_party_side
from ebbtide.model.library import library_of
from ebbtide.model.names import counted
from ebbtide.model.power import Condition, Power, Step
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Result
from ebbtide.rules.common.conditions import give_condition
from ebbtide.rules.common.damage import Part, heal_by, land, roll_parts, with_modifiers
from ebbtide.rules.common.effects import for_rounds, say_ended, take_effects
from ebbtide.rules.common.initiative import enlist, muster, room_for, take_places_after

_ROLLED_FOR = {"damage": "Damage", "heal": "Healing", "drain": "Drain", "restore": "Points", "summon": "How many"}


class Casting(Struct, frozen=True):
    """One use of a power. A hazard has no `owner`. A condition's tick is a casting too, by its bearer.

    `times` is the stacks of a condition that `ticks`.
    """

    power: Power
    owner: int = 0
    rank: int = 1
    boosts: int = 0
    ticks: bool = False
    times: int = 1


class Amount(Struct, frozen=True):
    """`working` shows the dice and the numbers that the total came from."""

    total: int
    working: str = ""


class Reach(Struct, frozen=True):
    """How a power reached one target: by what roll, and whether a save `halved` it."""

    who: int
    result: Result = Result(True)
    halved: bool = False


# By the index of their step.
Amounts = dict[int, Amount]


def dice_of(table: MoveContext, casting: Casting, index: int) -> Dice:
    power, numbers = casting.power, numbers_of(table.state.find(casting.owner), casting.rank)
    text = power.steps[index].amount
    dice = amount_dice(text, numbers).times(casting.times)
    if power.boost and casting.boosts and not any(step.amount for step in power.steps[:index]):
        more = amount_dice(power.boost.adds, numbers).repeated(casting.boosts)
        # Read back, so that boosts meet the same limits as typed dice.
        return parse_dice(str(dice.plus(more)))
    return dice


def roll_amounts(table: MoveContext, casting: Casting, indexes: Sequence[int]) -> Amounts:
    power, numbers = casting.power, numbers_of(table.state.find(casting.owner), casting.rank)

    def roll(index: int) -> Amount:
        step, dice, first = power.steps[index], dice_of(table, casting, index), len(table.ask.throws)
        named = named_numbers(step.amount, numbers)
        label = f"{_ROLLED_FOR[step.do]}: {power.name}"
        total = table.ask.roll(dice, label, casting.owner, " · ".join(filter(None, (step.type, *named))))
        faces = [face for throw in table.ask.throws[first:] for face in throw.faces]
        shown = f"{dice}: {' '.join(map(str, faces))}" if 0 < len(faces) <= 12 else ""
        return Amount(total, ", ".join(filter(None, (shown, *named))))

    wanted = [index for index in indexes if power.steps[index].amount]
    return dict(zip(wanted, table.ask.each(wanted, roll), strict=True))


def take_steps(
    table: MoveContext, casting: Casting, indexes: Sequence[int], amounts: Amounts, reached: Sequence[Reach]
) -> int:
    """Take the steps in order, each on everyone reached. Returns the points that were drained."""
    steps, drained = casting.power.steps, 0
    for index in indexes:
        step = steps[index]
        whom = [Reach(casting.owner)] if step.happens_once else reached
        if step.do == "damage":
            # The parts of the damage are added into one hit, which lands where the first of them stands.
            parts = [other for other in indexes if (steps[other].do, steps[other].to) == ("damage", step.to)]
            if index == parts[0]:
                _damage(table, casting, parts, amounts, whom)
            continue
        amount = max(0, amounts[index].total) if step.amount else 0
        for reach in whom:
            if step.do == "drain":
                drained += _drain(table, casting, step, reach.who, amount // (1 + reach.halved))
        unsaved = [reach.who for reach in whom if not reach.halved and step.do != "drain"]
        working = amounts[index].working if step.amount else ""
        table.ask.each(unsaved, lambda who, rest=(step, amount, working): _take(table, casting, who, *rest))  # type: ignore[misc]
    return drained


def readied_damage(table: MoveContext, casting: Casting, reach: Reach) -> None:
    """An attack that deals nothing of its own still carries the dice that were readied for it."""
    if reach.result.extra and not any(step.do == "damage" and step.to != "self" for step in casting.power.steps):
        _damage(table, casting, (), {}, [reach])


def _damage(
    table: MoveContext, casting: Casting, indexes: Sequence[int], amounts: Amounts, whom: Sequence[Reach]
) -> None:
    steps = [casting.power.steps[index] for index in indexes]
    own = [
        Part(amounts[index].total, step.type or casting.power.name, step.type, amounts[index].working)
        for index, step in zip(indexes, steps, strict=True)
    ]

    def strike(reach: Reach) -> None:
        parts = own + roll_parts(table, casting.owner, reach.result.extra)
        by = 0 if casting.ticks or reach.who == casting.owner else casting.owner
        land(
            table,
            reach.who,
            with_modifiers(table, by, parts),
            by=by,
            multiplier=reach.result.multiplier,
            halved=reach.halved,
            pierces=reach.result.pierces or any(step.piercing for step in steps),
            tick=casting.power.name if casting.ticks else "",
        )

    table.ask.each(whom, strike)


def _drain(table: MoveContext, casting: Casting, step: Step, who: int, amount: int) -> int:
    if not isinstance(table[who], Character):
        return 0
    losses = [loss for game in table.games for loss in game.drain(table, who, step.pool, amount)]
    lost = sum(points for points, _ in losses)
    if losses:
        table.say(who, f"loses {lost} to {casting.power.name}.", " · ".join(change for _, change in losses))
    return lost


def _take(table: MoveContext, casting: Casting, who: int, step: Step, amount: int, working: str) -> None:
    name = casting.power.name
    if step.do == "heal":
        heal_by(table, who, amount, f" from {name}" * casting.ticks, working)
    elif step.do == "restore" and isinstance(table[who], Character):
        changes = [change for game in table.games for change in game.restore(table, who, step.pool, amount)]
        table.say(who, f"is restored by {name}.", " · ".join(changes) or "Nothing to regain")
    elif step.do == "apply":
        condition = library_of(table.state).condition(step.condition) or Condition(0, step.condition)
        give_condition(table, who, condition, *_lasting(table, casting.owner, who, step))
    elif step.do == "clear":
        for effect in take_effects(table, who, lambda one: (one.kind, one.name) == ("condition", step.condition)):
            say_ended(table, who, effect)
    elif step.do == "summon":
        _summon(table, who, step.enemy, amount)
    elif step.do == "say":
        table.say(0, f"{name}: {step.text}")


def _lasting(table: MoveContext, owner: int, bearer: int, step: Step) -> tuple[Until, str]:
    if step.rounds:
        return for_rounds(table, bearer, step.rounds), f" for {counted(step.rounds, 'round')}"
    if step.until == "turn start":
        return Until("start", owner), f" until the start of {table[owner].name}'s next turn"
    if step.until == "turn end":
        return Until("next end", owner), f" until the end of {table[owner].name}'s next turn"
    return Until("removed" if step.until == "removed" else "scene"), ""


def _summon(table: MoveContext, who: int, name: str, wanted: int) -> None:
    fight = table.state.fight
    if fight is None or who not in fight.fighters:
        table.say(who, f"calls for {name}, but is in no fight for it to join.")
        return
    if who in table.quiet:
        return
    everyone = (*fight.bestiary.values(), *table.state.enemies.values())
    enemy = next((enemy for enemy in everyone if enemy.name == name), None)
    if enemy is None:
        table.say(who, f"calls for {name}, which is no longer in the bestiary.")
    elif count := room_for(table, name, wanted):
        enlist(table, enemy)
        entrants = muster(table, [Squad(enemy.id, count, ally=on_party_side(table[who]))], separately=True)
        take_places_after(table, entrants, who)
        # They set nothing off in the move that brings them, or summons could go on for ever.
        table.quiet.update(member for entrant in entrants for member in entrant.members)
        table.say(who, f"summons {count} × {name}.")
