"""The spends that a character makes in their turn. Each is weighed by what it does, whatever it is called."""

import numpy as np

from ebbtide.forecast.batch import conditions
from ebbtide.forecast.batch.damage import heal
from ebbtide.forecast.batch.fights import NO_ONE, NO_TARGET, NONE, Fights
from ebbtide.forecast.batch.spending import buy, is_learned
from ebbtide.forecast.batch.steps import roll_amounts
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.plan.library import Casting
from ebbtide.forecast.tactics import OUT_OF_REACH, Price


def mend(fights: Fights, cell: Numbers) -> None:
    """Healing, and then Armor, for those under the style's line."""
    prices = fights.plan.tactics.mending
    if not any(is_learned(fights, price.word) for price in prices):
        cell = cell.take((fights.hp.take(cell) < fights.mends_below.take(cell)).nonzero()[0])
    for price in prices:
        # Those who are hurt have mostly run dry, and then there is nothing to weigh.
        able = (
            cell
            if is_learned(fights, price.word)
            else cell.compress(fights.spare[price.pool].take(cell) >= price.spare)
        )
        if len(able):
            _spend(fights, price, able, [able], able)


def ready(fights: Fights, cell: Numbers, target: Numbers, bonus: int = 0) -> None:
    """For an attack that is about to be made."""
    for price in fights.plan.readying:
        _spend(fights, price, cell, [cell, *_next_allies(fights, cell, price.allies)], target, bonus)


def ready_for(fights: Fights, casting: Casting, cell: Numbers) -> None:
    """A spell is boosted where an attack would be aimed."""
    roll, plan = casting.power.roll, fights.plan
    assert roll
    if roll.kind == "attack" and casting.harms:
        ready(fights, cell, fights.target.take(fights.at(cell)), roll.bonus)
    for price in plan.tactics.boosting if roll.kind == "spell" else ():
        total = roll.against - plan.stat("spirit").take(fights.who(cell)) - fights.number("checks", cell)
        lacks = fights.waiting["boost"].take(cell) == 0
        paid = cell.take(buy(fights, price, cell, total >= plan.tactics.aim_from, lacks))
        fights.begin_move(paid, price.word)
        fights.waiting["boost"][paid] = price.amount


def help_allies(fights: Fights, cell: Numbers, at: Numbers) -> None:
    """After the action, so that the help is weighed against the target that the allies will really have."""
    target = fights.target.take(at)
    if np.count_nonzero(facing := target != NO_TARGET) < len(cell):
        these = facing.nonzero()[0]
        cell, target = cell.take(these), target.take(these)
    for price in fights.plan.helping:
        _spend(fights, price, cell, _next_allies(fights, cell, price.allies), target)


def _next_allies(fights: Fights, cell: Numbers, allies: int) -> list[Numbers]:
    """So many standing characters, as they will next act. With too few, the ring comes round to the helper."""
    cells = [cell]
    for _ in range(allies):
        ally = fights.order.after.take(cells[-1])
        down = (fights.hp.take(ally) == 0).nonzero()[0] if fights.anyone_fell else ()
        while len(down):
            ally[down] = fights.order.after.take(ally.take(down))
            down = down[fights.hp.take(ally.take(down)) == 0]
        cells.append(ally)
    return cells[1:]


def _spend(
    fights: Fights, price: Price, cell: Numbers, bearers: list[Numbers], target: Numbers, bonus: int = 0
) -> None:
    allowed: Flags | bool = True
    if price.allies and fights.anyone_fell:
        allowed = fights.upright.take(fights.at(cell)) > price.allies
    help = fights.waiting["help"].take(bearers[0]) if price.effect in ("help", "advantage") else NONE
    for bearer in bearers:
        lacks = (
            help < price.amount if price.effect == "help" and bearer is bearers[0] else _lacks(fights, price, bearer)
        )
        allowed = lacks if allowed is True else allowed & lacks
    paid = buy(fights, price, cell, _is_wanted(fights, price, bearers[0], target, help, bonus), allowed)
    if not len(paid):
        return
    cell, bearers = cell.take(paid), [bearer.take(paid) for bearer in bearers]
    fights.begin_move(cell, price.word)
    if fights.diary:
        for ally in bearers[-price.allies :] if price.allies else ():
            fights.diary.names(ally)
        if price.effect == "strike":
            fights.diary.names(target.take(paid), "on")
    if price.effect == "heal":
        points = np.maximum(roll_amounts(fights, fights.plan.healing[price.word], [0], cell)[0], 0)
        for bearer in bearers:
            heal(fights, bearer, points)
        return
    for bearer in bearers:
        if price.effect == "armor":
            own_turn = fights.round + 1, fights.who(bearer), False
            ending = conditions.until_next_turn(fights, bearer) if price.allies else own_turn
            conditions.place(fights, fights.plan.spend_marks[price.word], bearer, ending)
        elif price.effect in ("damage", "strike"):
            given, against = fights.readied_dice(price.word, str(price.dice))
            given[bearer] = fights.now()
            against[bearer] = target.take(paid) if price.effect == "strike" else NO_ONE
        else:
            fights.waiting[price.effect][bearer] = price.amount if price.effect == "help" else 1


def _is_wanted(fights: Fights, price: Price, bearer: Numbers, target: Numbers, help: Numbers, bonus: int) -> Flags:
    plan, tactics, numbers = fights.plan, fights.plan.tactics, fights.numbers
    wanted: Flags
    if price.effect in ("heal", "armor"):
        wanted = fights.hp.take(bearer) < fights.mends_below.take(bearer)
    elif price.is_teamwork or price.effect == "damage":
        wanted = plan.worth[tactics.style.teamwork if price.is_teamwork else tactics.style.infusion]
        wanted = wanted.take(fights.who(target))
    elif price.effect == "pierce":
        wanted = numbers["armor"].take(target) >= (tactics.style.precision_armor or OUT_OF_REACH)
    else:
        total = numbers["evasion"].take(target) - numbers["accuracy"].take(bearer)
        total -= help
        wanted = total >= bonus + (tactics.aim_from if price.effect == "advantage" else tactics.assist_from)
    return wanted


def _lacks(fights: Fights, price: Price, bearer: Numbers) -> Flags | bool:
    """The same effect does not stack, and only the largest help applies."""
    if price.effect == "heal":
        return fights.hp.take(bearer) < fights.max_hp.take(bearer)
    if price.effect == "armor":
        return ~conditions.has_own(fights, fights.plan.spend_marks[price.word].name, bearer)
    if price.effect not in ("damage", "strike"):
        return fights.waiting[price.effect].take(bearer) < (price.amount if price.effect == "help" else 1)
    lacks: Flags | bool = True
    for (word, _, _), (given, against) in fights.readied.items():
        if word == price.word:
            is_free = given.take(bearer) == 0
            if price.effect == "strike" and not fights.plan.foes_may_rise:
                # One that waits for an enemy who has fallen will never be used.
                meant = against.take(bearer)
                is_free |= (meant != NO_ONE) & (fights.hp.take(meant) == 0)
            lacks = lacks & is_free
    return lacks
