"""Whether a power can be used now: its uses, its recharge, what it needs, and its cost."""

from msgspec.structs import replace

from ebbtide.dice.expression import die
from ebbtide.model.character import Character
from ebbtide.model.in_force import has_condition
from ebbtide.model.library import powers_known
from ebbtide.model.names import one_named
from ebbtide.model.power import PERIODS, Period, Power, Usage
from ebbtide.model.state import Combatant, State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.questions import Roll
from ebbtide.rules.common.goods import pay_goods, within_reach

_RENEWED = {
    "round": "the next round",
    "scene": "the next scene",
    "short rest": "a Short Rest",
    "long rest": "a Long Rest",
    "session": "the next game session",
}


def usage_of(owner: Combatant, power: Power) -> Usage:
    return owner.used.get(power.name, Usage())


def uses_left(owner: Combatant, power: Power) -> int | None:
    return max(0, power.uses.count - usage_of(owner, power).times) if power.uses else None


def unready(state: State, owner: Combatant, power: Power) -> str:
    """Return why it cannot be used, whatever they can pay; or nothing."""
    if power.needs and not has_condition(state, owner, power.needs):
        return f"{power.name} needs {owner.name} to be {power.needs}."
    if power.uses and not uses_left(owner, power):
        return f"{owner.name} has no use of {power.name} left until {_RENEWED[power.uses.per]}."
    if usage_of(owner, power).spent and power.when == "below":
        return f"{power.name} has happened in this fight."
    if usage_of(owner, power).spent and power.recharge:
        return f"{power.name} is recharging: it needs {power.recharge} or more on a d6."
    return ""


def unaffordable(table: MoveContext, who: int, power: Power, boosts: int = 0) -> str:
    """Return why they cannot pay, or nothing. An enemy pays only HP, and a game that is off charges nothing."""
    owner, cost = table[who], power.cost
    if cost.hp and owner.hp <= cost.hp:
        return f"{power.name} costs {cost.hp} HP; {owner.name} has {owner.hp}, and must keep 1."
    if not isinstance(owner, Character):
        return ""
    if cost.item and not _item(table, who, power):
        return f"{power.name} uses up 1 {cost.item}; neither {owner.name} nor the stash has any."
    return next((reason for game in table.games if (reason := game.cannot_pay(table, who, power, boosts))), "")


def pay_for(table: MoveContext, who: int, power: Power, boosts: int = 0) -> list[str]:
    """Pay all but the Class checks, and count the use. Returns the changes for the log."""
    changes = []
    if isinstance(table[who], Character):
        changes = [change for game in table.games for change in game.pay(table, who, power, boosts)]
        if power.cost.item:
            item = _item(table, who, power) or power.cost.item
            pay_goods(table, who, {item: 1}, power.name)
            changes.append(f"1 {item}")
    if power.cost.hp:
        changes.append(f"HP {table[who].hp} → {table[who].hp - power.cost.hp}")
        table.edit(who, hp=table[who].hp - power.cost.hp)
    # Outside a fight there are no rounds to count uses in, or to recharge in.
    in_a_fight = table.state.fight is not None
    counts = power.uses is not None and (in_a_fight or power.uses.per != "round")
    usage = usage_of(table[who], power)
    set_usage(table, who, power, Usage(usage.times + counts, usage.spent or (in_a_fight and power.recharge > 0)))
    if counts and power.uses:
        changes.append(f"{uses_left(table[who], power)} of {power.uses.count} left")
    return changes


def set_usage(table: MoveContext, who: int, power: Power, usage: Usage) -> None:
    used = table[who].used
    if usage != usage_of(table[who], power):
        others = {name: other for name, other in used.items() if name != power.name}
        table.edit(who, used=others if usage == Usage() else others | {power.name: usage})


def renew(table: MoveContext, who: int, period: Period) -> list[str]:
    """Give back the uses that last this long or less. Returns the powers' names."""
    renewed = []
    if PERIODS.index(period) > PERIODS.index("scene"):
        _renew_in_paused_fights(table, who)
    for power, _ in powers_known(table.state, table[who]) if table[who].used else ():
        usage = usage_of(table[who], power)
        if usage.times and (not power.uses or PERIODS.index(power.uses.per) <= PERIODS.index(period)):
            set_usage(table, who, power, Usage(0, usage.spent))
            renewed.append(power.name)
    return renewed


def _renew_in_paused_fights(table: MoveContext, who: int) -> None:
    """A rest gives back a scene's uses there as it would anywhere. Recharges and phases stay as the fight left them."""
    for key, paused in table.party.paused.items():
        if who in paused.used:
            spent = {name: Usage(0, True) for name, usage in paused.used[who].items() if usage.spent}
            table.edit_party(paused=table.party.paused | {key: replace(paused, used=paused.used | {who: spent})})


def ready_all(table: MoveContext, who: int) -> None:
    """Recharges and phases belong to one fight."""
    if any(usage.spent for usage in table[who].used.values()):
        table.edit(who, used={name: Usage(usage.times) for name, usage in table[who].used.items() if usage.times})


def roll_recharges(table: MoveContext, who: int) -> None:
    spent = [
        power
        for power, _ in powers_known(table.state, table[who])
        if power.recharge and power.when != "below" and usage_of(table[who], power).spent
    ]
    table.ask.each(spent, lambda power: _recharge(table, who, power))


def _recharge(table: MoveContext, who: int, power: Power) -> None:
    roll = Roll(
        label=f"Recharge {power.name}",
        who=who,
        dice=die(6),
        read=lambda face: "ready" if face >= power.recharge else "not yet",
        good=("ready",),
        aim="to be ready",
        detail=f"Ready on {power.recharge} or more",
    )
    rolled = table.ask.throw(roll)
    working = f"d6 {rolled.total}, to reach {power.recharge}" if rolled.total else ""
    if rolled.outcome == "ready":
        set_usage(table, who, power, Usage(usage_of(table[who], power).times))
    table.say(who, f"has {power.name} {'ready again' if rolled.outcome == 'ready' else 'still recharging'}.", working)


def _item(table: MoveContext, who: int, power: Power) -> str | None:
    return one_named(power.cost.item, within_reach(table.state, who))
