"""Using a power: paying for it, its roll, and the order in which its dice are asked for."""

from collections.abc import Sequence
from functools import partial

from ebbtide.model.character import Character
from ebbtide.model.names import listed
from ebbtide.model.power import CAST_BY_CHOICE
from ebbtide.moves.context import Event, MoveContext
from ebbtide.moves.game import Result, Trial
from ebbtide.rules.powers.steps import Casting, Reach, readied_damage, roll_amounts, take_steps
from ebbtide.rules.powers.usage import pay_for


def use_power(table: MoveContext, casting: Casting, targets: Sequence[int], deed: str) -> None:
    """Pay and play. `deed` is what the log says that the owner does."""
    who, power = casting.owner, casting.power
    table.say(
        who, f"{deed}{aimed_at(table, casting, targets)}.", " · ".join(pay_for(table, who, power, casting.boosts))
    )
    perform(table, casting, targets)
    if power.when in CAST_BY_CHOICE:
        table.settle()
    if isinstance(table[who], Character):
        for game in table.games:
            game.pay_last(table, who, power)


def aimed_at(table: MoveContext, casting: Casting, targets: Sequence[int]) -> str:
    if list(targets) == [casting.owner]:
        return ""
    return f" on {listed(table[one].name for one in targets) if len(targets) <= 3 else f'{len(targets)} targets'}"


def perform(table: MoveContext, casting: Casting, targets: Sequence[int]) -> int:
    """Roll for a power and take its steps. Returns the points that it drained."""
    roll, everything = casting.power.roll, range(len(casting.power.steps))
    if roll and roll.kind == "attack":
        return _attack(table, casting, targets)
    result = Result(True)
    if roll and roll.kind == "spell":
        result = try_roll(table, Trial("spell", casting.owner, casting.power.name, against=roll.against))
        _conclude(table, casting, result.success)
        if result.working:
            table.say(casting.owner, f"{'makes' if result.success else 'fails'} the spell roll.", result.working)
        if not result.success:
            return 0
    elif not roll:
        _conclude(table, casting, True)
    rolling = partial(roll_amounts, table, casting, everything)
    amounts = table.ask.aside(rolling) if _awaits_verdict(table, casting) else rolling()
    if roll and roll.kind == "save":
        saves = table.ask.each(targets, lambda target: _save(table, casting, target))
        reached = [reach for reach in saves if reach]
    else:
        reached = [Reach(target, result) for target in targets]
    return take_steps(table, casting, everything, amounts, reached) if reached else 0


def try_roll(table: MoveContext, trial: Trial) -> Result:
    """The first game that has such a roll makes it. Where none does, a power works and a save fails."""
    rolled = (result for game in table.games if (result := game.roll(table, trial)))
    return next(rolled, Result(trial.kind != "save"))


def _attack(table: MoveContext, casting: Casting, targets: Sequence[int]) -> int:
    who, power, drained, hit_anyone = casting.owner, casting.power, 0, False
    assert power.roll
    once = [index for index, step in enumerate(power.steps) if step.happens_once]
    each = [index for index in range(len(power.steps)) if index not in once]
    chosen = power.when in CAST_BY_CHOICE
    for target in targets:
        # What one hit set off may have felled the owner.
        if chosen and not table[who].hp:
            break
        result = try_roll(table, Trial("attack", who, power.name, other=target, bonus=power.roll.bonus))
        _conclude(table, casting, result.success)
        table.say(who, f"{result.verb} {table[target].name}.", result.working)
        if result.success:
            hit_anyone, reach = True, Reach(target, result)
            table.events.append(Event("hit", who, target))
            drained += take_steps(table, casting, each, roll_amounts(table, casting, each), [reach])
            readied_damage(table, casting, reach)
            if chosen and target != targets[-1]:
                table.settle()
    if hit_anyone:
        drained += take_steps(table, casting, once, roll_amounts(table, casting, once), [])
    return drained


def _save(table: MoveContext, casting: Casting, target: int) -> Reach | None:
    power, roll = casting.power, casting.power.roll
    assert roll
    trial = Trial("save", target, f"Save against {power.name}", roll.against, roll.stat, other=casting.owner)
    result = try_roll(table, trial)
    _conclude(table, casting, not result.success)
    if result.working:
        verb = "fails to save against" if not result.success else "takes half of" if roll.half else "resists"
        table.say(target, f"{verb} {power.name}.", result.working)
    if not result.success:
        return Reach(target)
    halves = roll.half and any(step.do in ("damage", "drain") and step.to != "self" for step in power.steps)
    return Reach(target, halved=True) if halves else None


def _conclude(table: MoveContext, casting: Casting, works: bool) -> None:
    """A cast's chance is that of working on its first target."""
    if _awaits_verdict(table, casting):
        table.ask.conclude("success" if works else "failure")


def _awaits_verdict(table: MoveContext, casting: Casting) -> bool:
    return casting.power.when in CAST_BY_CHOICE and not casting.ticks and bool(casting.owner) and not table.ask.verdict
