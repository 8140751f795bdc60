"""Why a power cannot be used, in words, and using one that can."""

from ebbtide.engine import actions, costs
from ebbtide.engine.condition import STOPS_POWERS, STOPS_REACTIONS
from ebbtide.engine.fighter import Casting, Fighter, Usage
from ebbtide.engine.power import PERIODS, Power
from ebbtide.engine.rules import OTHER_OFFER, Offer
from ebbtide.loading.powers import use_of
from ebbtide.model.power import CAST_BY_CHOICE
from ebbtide.refusal import Refusal
from ebbtide.rules.common.engine_host import TableHost

_RENEWED = {
    "round": "the next round",
    "scene": "the next scene",
    "short rest": "a Short Rest",
    "long rest": "a Long Rest",
    "session": "the next game session",
}


def casting_named(owner: Fighter, name: str, item: str = "") -> Casting:
    """Return a power that they have: through this `item`, or else in the first way that has not run out."""
    ways = [one for one in owner.castings if one.power.name == name and item in ("", use_of(one.power).item)]
    return next((one for one in ways if costs.unready(one) != costs.RUN_OUT), ways[0])


def unready(casting: Casting) -> str:
    """Return why it cannot be used, whatever its owner can pay; or nothing."""
    power, owner = use_of(casting.power).power, casting.owner.sheet.name
    match costs.unready(casting):
        case costs.NEEDS_CONDITION:
            return f"{power.name} needs {owner} to be {power.needs}."
        case costs.HAS_CONDITION:
            return f"{power.name} cannot be used while {owner} is {power.unless}."
        case costs.IS_STOPPED if power.when in CAST_BY_CHOICE:
            return f"{owner} cannot use powers: {casting.owner.name_of(STOPS_POWERS)}."
        case costs.IS_STOPPED:
            return f"{owner} cannot react: {casting.owner.name_of(STOPS_REACTIONS)}."
        case costs.USED_UP if power.uses:
            return f"{owner} has no use of {power.name} left until {_RENEWED[power.uses.per]}."
        case costs.RUN_OUT:
            return run_out(casting.owner, casting.power.supply)
        case costs.WINDING_UP:
            return f"{owner} is already winding up {power.name}."
        case costs.HAS_HAPPENED:
            return f"{power.name} has happened in this fight."
        case costs.RECHARGING:
            return f"{power.name} is recharging: it needs {power.recharge} or more on a d6."
    return ""


def run_out(owner: Fighter, index: int) -> str:
    supply = owner.sheet.supplies[index]
    until = next((f" until {_RENEWED[name]}" for name, per in PERIODS.items() if per == supply.per), "")
    return f"{owner.sheet.name}'s {supply.name} has no charge left{until}."


def check_affordable(host: TableHost, casting: Casting) -> None:
    """Refuse a power that its owner cannot pay for, naming what they lack."""
    power, owner = casting.power, casting.owner
    match costs.unaffordable(host.scene, casting):
        case costs.LACKS_HP:
            raise Refusal(f"{power.name} costs {power.hp} HP; {owner.sheet.name} has {owner.hp}, and must keep 1.")
        case costs.LACKS_POINTS:
            prices = (Offer(OTHER_OFFER, "", power.name, price.pool, price.points) for price in power.prices)
            raise Refusal(next(filter(None, (host.shortfall(owner, price) for price in prices))))
        case costs.LACKS_GOODS:
            raise Refusal(host.lacking_goods(casting))
        case costs.LACKS_CLASS:
            raise Refusal(f"{power.name} takes a Class check, and {owner.sheet.name}'s Class is spent.")


def use(host: TableHost, who: int, power: Power, targets: tuple[int, ...], against: int = 0) -> None:
    """Pay for and play a power that is not one of the library's, such as a spend or a drain."""
    casting = Casting(power, host[who], Usage())
    casting.against = against
    check_affordable(host, casting)
    actions.cast(host.scene, casting, [host[target] for target in targets])
