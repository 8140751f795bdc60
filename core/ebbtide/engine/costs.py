"""Whether a power can be used now, and paying for it."""

from typing import Final

from mypy_extensions import i64

from ebbtide.engine.condition import NEVER, STOPS_POWERS, STOPS_REACTIONS
from ebbtide.engine.damage import change_hp
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.pools import lose
from ebbtide.engine.power import BY_CHOICE, ON_BELOW, PER_ROUND, Power
from ebbtide.engine.ranks import spend_checks
from ebbtide.engine.rules import CLASS
from ebbtide.engine.scene import Scene

# What stands in a power's way.
NOTHING: Final = 0
NEEDS_CONDITION: Final = 1
USED_UP: Final = 2
HAS_HAPPENED: Final = 3
RECHARGING: Final = 4
LACKS_HP: Final = 5
LACKS_POINTS: Final = 6
LACKS_GOODS: Final = 7
LACKS_CLASS: Final = 8
HAS_CONDITION: Final = 9
IS_STOPPED: Final = 10
NOT_AT_HAND: Final = 11
WINDING_UP: Final = 12
RUN_OUT: Final = 20


def unready(casting: Casting) -> i64:
    """Return why it cannot be used, whatever its owner can pay, or `NOTHING`."""
    power, usage = casting.power, casting.usage
    if casting.granted_by and not casting.is_at_hand():
        return NOT_AT_HAND
    if casting.owner.traits & (STOPS_POWERS if power.when & BY_CHOICE else STOPS_REACTIONS):
        return IS_STOPPED
    if power.unless and casting.owner.has_condition(power.unless):
        return HAS_CONDITION
    if power.needs and not casting.owner.has_condition(power.needs):
        return NEEDS_CONDITION
    if power.windup and any([windup.power.name == power.name for windup in casting.owner.windups]):
        return WINDING_UP
    if power.supply >= 0 and not casting.owner.uses_left[power.supply].now:
        return RUN_OUT
    if power.uses and usage.times >= power.uses:
        return USED_UP
    if usage.is_spent and power.when == ON_BELOW:
        return HAS_HAPPENED
    return RECHARGING if usage.is_spent and power.recharge else NOTHING


def unaffordable(scene: Scene, casting: Casting) -> i64:
    """Return what its owner lacks to pay for it, or `NOTHING`. They must keep 1 HP."""
    power, owner = casting.power, casting.owner
    if power.hp and owner.hp <= power.hp:
        return LACKS_HP
    for price in power.prices:
        if owner.pools[price.pool].now < price.points:
            return LACKS_POINTS
    if power.costs_goods and not scene.host.has_goods(casting):
        return LACKS_GOODS
    return LACKS_CLASS if power.checks and not owner.ranks[CLASS].now else NOTHING


def has_cost(power: Power) -> bool:
    return len(power.prices) > 0 or power.hp > 0 or power.checks > 0 or power.costs_goods or power.supply >= 0


def pay(scene: Scene, casting: Casting) -> None:
    """Pay all but the Class checks, and count the use."""
    power, owner = casting.power, casting.owner
    for price in power.prices:
        lose(scene, owner, price.pool, price.points)
    if power.supply >= 0:
        use_supply(scene, owner, power.supply)
    if power.costs_goods:
        scene.host.pay_goods(casting)
    if power.hp:
        change_hp(scene, owner, owner.hp - power.hp)
    # Outside a fight there are no rounds to count uses in, or to recharge in.
    if power.uses and (scene.in_fight or power.per != PER_ROUND):
        usage = casting.usage
        usage.times += 1
        if scene.tells:
            scene.host.note_change(owner, "Uses", power.uses - usage.times + 1, power.uses - usage.times)
    if power.recharge and scene.in_fight:
        casting.usage.is_spent = True


def use_supply(scene: Scene, who: Fighter, index: i64) -> None:
    """Take one use out of an item. Outside a fight there are no rounds to count charges in."""
    supply, left = who.sheet.supplies[index], who.uses_left[index]
    if scene.in_fight or supply.per != PER_ROUND:
        left.now -= 1
        left.lost += 1
        if scene.tells:
            scene.host.note_change(who, "Stock" if supply.per == NEVER else "Charges", left.now + 1, left.now)


def check_class(scene: Scene, casting: Casting) -> None:
    """Make the Class checks that are due once a power has had its effect, which may have drained the last rank."""
    owner = casting.owner
    if casting.power.checks and owner.ranks[CLASS].now:
        before = owner.ranks[CLASS].now
        spend_checks(scene, owner, CLASS, casting.power.checks)
        if scene.tells:
            scene.host.tell(Event("class check", owner, amount=before - owner.ranks[CLASS].now))
