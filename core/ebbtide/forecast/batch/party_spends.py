"""The spends that a character makes in their turn. Each is weighed by what it does, whatever it is called."""

from collections.abc import Sequence

import numpy as np

from ebbtide.forecast.batch import conditions, timers
from ebbtide.forecast.batch.attacks import to_reach
from ebbtide.forecast.batch.fights import NO_ONE, NO_TARGET, NONE, Fights
from ebbtide.forecast.batch.spending import buy
from ebbtide.forecast.batch.steps import roll_amount
from ebbtide.forecast.batch.uses import Use, by_owner, joined
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.tactics import OUT_OF_REACH, Price


def mend(fights: Fights, cell: Numbers) -> None:
    """Healing, and then Armor, for those under the style's line."""
    hurt = None
    for price in fights.plan.tactics.mending:
        if price.is_learned:
            is_hurt = fights.hp.take(cell) < fights.mends_below.take(cell)
            paid = cell.take(buy(fights, price, cell, is_hurt, _lacks(fights, price, cell)))
        else:
            hurt = cell if hurt is None else hurt
            hurt = hurt.compress(fights.hp.take(hurt) < fights.mends_below.take(hurt))
            # Those who are hurt have mostly run dry.
            paid = hurt.compress(fights.spare[price.pool].take(hurt) >= fights.asks[price])
            if len(paid) and len(paid := paid.compress(_lacks(fights, price, paid))):
                fights.spare[price.pool][paid] -= price.cost
        if len(paid):
            fights.begin_move(paid, price.word)
            _take_effect(fights, price, paid, [paid], None)


def ready(fights: Fights, cell: Numbers, target: Numbers, bonus: Numbers | None = None) -> None:
    """For an attack that is about to be made."""
    for price in fights.plan.readying:
        _spend(fights, price, cell, target, bonus)


def ready_for(fights: Fights, uses: Sequence[Use]) -> None:
    """A spell is boosted where an attack would be aimed."""
    plan, rolls = fights.plan, [(use, roll) for use in uses if (roll := use.casting.power.roll)]
    if attacks := [(use, roll.bonus) for use, roll in rolls if roll.kind == "attack" and use.casting.harms]:
        uses, bonuses = zip(*attacks, strict=True)
        cell, at = joined([use.cell for use in uses]), joined([use.at for use in uses])
        ready(fights, cell, fights.target.take(at), by_owner(uses, bonuses, fights.kind))
    if spells := [(use, roll.against) for use, roll in rolls if roll.kind == "spell"]:
        uses, against = zip(*spells, strict=True)
        cell = joined([use.cell for use in uses])
        total = to_reach(fights, cell, by_owner(uses, against, fights.kind), "spirit", "checks")
        for price in plan.tactics.boosting:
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
        _spend(fights, price, cell, target)


def _next_allies(fights: Fights, cell: Numbers, allies: int) -> list[Numbers]:
    """So many standing characters, as they will next act. With too few, the ring comes round to the helper."""
    cells, after = [cell], fights.order.after
    for _ in range(allies):
        ally = after.take(cells[-1]).astype(np.intp)
        down = (fights.hp.take(ally) == 0).nonzero()[0] if fights.anyone_fell else NONE
        while len(down):
            ally[down] = further = after[ally[down]]
            down = down[fights.hp[further] == 0]
        cells.append(ally)
    return cells[1:]


def _spend(fights: Fights, price: Price, cell: Numbers, target: Numbers, bonus: Numbers | None = None) -> None:
    by_style = not price.is_learned
    # Pools soon run dry, and then there is nothing to weigh.
    if by_style and len(able := (fights.spare[price.pool].take(cell) >= fights.asks[price]).nonzero()[0]) < len(cell):
        if not len(able):
            return
        cell, target = cell.take(able), target.take(able)
        bonus = None if bonus is None else bonus.take(able)
    allies = _next_allies(fights, cell, price.allies) if price.allies else []
    bearers = [cell, *allies] if price.is_for_oneself else allies
    help = fights.waiting["help"].take(bearers[0]) if price.effect in ("help", "advantage") else NONE
    allowed = help < price.amount if price.effect == "help" else _lacks(fights, price, bearers[0])
    for bearer in bearers[1:]:
        allowed &= _lacks(fights, price, bearer)
    for ally in allies if fights.anyone_fell else ():
        allowed &= ally != cell
    wanted = _is_wanted(fights, price, bearers[0], target, help if bonus is None or not len(help) else help + bonus)
    paid = (allowed & wanted).nonzero()[0] if by_style else buy(fights, price, cell, wanted, allowed)
    if not len(paid):
        return
    if len(paid) < len(cell):
        cell, allies = cell.take(paid), [ally.take(paid) for ally in allies]
    if by_style:
        fights.spare[price.pool][cell] -= price.cost
    fights.begin_move(cell, price.word)
    against = target.take(paid) if price.effect == "strike" else None
    if fights.diary:
        for ally in allies:
            fights.diary.names(ally)
        if against is not None:
            fights.diary.names(against, "on")
    _take_effect(fights, price, cell, [cell, *allies] if price.is_for_oneself else allies, against)


def _take_effect(fights: Fights, price: Price, cell: Numbers, bearers: list[Numbers], against: Numbers | None) -> None:
    if price.effect == "heal":
        points = np.maximum(roll_amount(fights, fights.plan.healing[price.word].amounts[0], cell), 0)
        for bearer in bearers:
            # They all stand, so nothing follows from it.
            fights.hp[bearer] = np.minimum(fights.hp.take(bearer) + points, fights.max_hp.take(bearer))
        return
    for bearer in bearers:
        if price.effect == "armor":
            ending = (
                timers.until_next_turn(fights, bearer, fights.at(bearer))
                if price.allies
                else timers.ending_at(fights, fights.round + 1, fights.who(bearer))
            )
            conditions.place(fights, fights.plan.spend_marks[price.word], bearer, ending)
        elif price.effect in ("damage", "strike"):
            fights.ready_dice((price.word, price.written, 0), bearer, against)
        else:
            fights.waiting[price.effect][bearer] = price.amount if price.effect == "help" else 1


def _is_wanted(fights: Fights, price: Price, bearer: Numbers, target: Numbers, bonus: Numbers) -> Flags:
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
        total = numbers["evasion"].take(target)
        total -= numbers["accuracy"].take(bearer)
        total -= bonus
        wanted = total >= (tactics.aim_from if price.effect == "advantage" else tactics.assist_from)
    return wanted


def _lacks(fights: Fights, price: Price, bearer: Numbers) -> Flags:
    """The same effect does not stack, and only the largest help applies."""
    if price.effect == "heal":
        return fights.hp.take(bearer) < fights.max_hp.take(bearer)
    if price.effect == "armor":
        return ~conditions.has_own(fights, fights.plan.spend_marks[price.word].name, bearer)
    if price.effect not in ("damage", "strike"):
        return fights.waiting[price.effect].take(bearer) < (price.amount if price.effect == "help" else 1)
    lacks = None
    for (word, _, _), readied in fights.readied.items():
        if word == price.word:
            is_free = readied.given.take(bearer) == 0
            if price.effect == "strike" and readied.against is not None and not fights.plan.foes_may_rise:
                # One that waits for an enemy who has fallen will never be used.
                meant = readied.against.take(bearer)
                is_free |= (meant != NO_ONE) & (fights.hp.take(meant) == 0)
            lacks = is_free if lacks is None else lacks & is_free
    return np.ones(len(bearer), np.bool_) if lacks is None else lacks
