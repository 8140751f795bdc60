"""A character's turn: mend, use an ability or attack, then help whoever is next."""

import numpy as np

from ebbtide.forecast.attacks import d20, face_needed, hurt_enemy, multiplied, resource_check, surge
from ebbtide.forecast.dice_sampler import Flags, Numbers, roll
from ebbtide.forecast.fights import NO_TARGET, Fights


def take_turns(fights: Fights, who: Numbers, at: Numbers) -> None:
    cast = fights.cast
    _mend(fights, who, at)
    if fights.round < cast.last_arrival:
        who, at = _only(fights.target.take(at) != NO_TARGET, who, at)
    if cast.blast.any() or not cast.armed.all():
        _attack(fights, *_only(~_use_abilities(fights, who, at) & cast.armed.take(who), who, at))
    else:
        _attack(fights, who, at)
    _help(fights, who, at)


def _only(wanted: Flags, who: Numbers, at: Numbers) -> tuple[Numbers, Numbers]:
    these = wanted.nonzero()[0]
    return who.take(these), at.take(these)


def _mend(fights: Fights, who: Numbers, at: Numbers) -> None:
    cast, prices = fights.cast, fights.cast.tactics.prices
    who, at = _only(fights.hp.take(who * fights.count + at) < cast.mends_below.take(who), who, at)
    if not len(at):
        return
    cell = who * fights.count + at
    hp, most = fights.hp.take(cell), cast.max_hp.take(who)
    healed = np.maximum(roll(fights.generator, prices["second wind"].dice, len(at)) + cast.tiers.take(who), 0)
    hp = np.minimum(hp + healed * fights.pay("second wind", cell, hp < most), most)
    fights.hp[cell] = hp
    shields = fights.pay("shield", cell, (hp < cast.mends_below.take(who)) & (fights.shield.take(cell) == 0))
    fights.shield[cell[shields]] = prices["shield"].amount


def _use_abilities(fights: Fights, who: Numbers, at: Numbers) -> Flags:
    """Restore a character whose damage ability is out of Class, or else use one. Returns who did either."""
    cast, count = fights.cast, fights.count
    cell = who * count + at
    able = fights.class_rank.take(cell) > 0
    used = np.zeros_like(able)
    if len(restorers := (able & (cast.restore.take(who) > 0)).nonzero()[0]):
        cells = cast.blast.nonzero()[0][:, None] * count + at.take(restorers)
        spent = (fights.class_rank.take(cells) == 0) & (fights.hp.take(cells) > 0)
        needed = spent.any(axis=0).nonzero()[0]
        restorers = restorers.take(needed)
        restored = cells[spent.argmax(axis=0).take(needed), needed]
        fights.class_rank[restored] = np.minimum(cast.restore.take(who.take(restorers)), cast.tier)
        used[restorers] = True
    blasts = able & ~used & (cast.blast.take(who) > 0)
    blaster, where = _only(blasts, who, at)
    hurt_enemy(fights, fights.target.take(where), where, cast.blast.take(blaster))
    used |= blasts
    cell = cell[used]
    fights.class_rank[cell] = resource_check(fights, fights.class_rank.take(cell))
    return used


def _attack(fights: Fights, who: Numbers, at: Numbers) -> None:
    cast, tactics = fights.cast, fights.cast.tactics
    cell, target = who * fights.count + at, fights.target.take(at)
    strikes = _strike(fights, who, at, target) if fights.strikes else None
    total = cast.to_hit.take(target) - fights.accuracy.take(cell) - fights.help.take(cell)
    fights.help[cell] = 0
    aimed = _ready(fights, "aim", fights.aimed, cell, total >= tactics.aim_from)
    infused = _ready(fights, "infusion", fights.infused, cell, cast.worth_infusion.take(target))
    armored = fights.armor.take(target * fights.count + at) >= tactics.style.precision_armor
    precise = _ready(fights, "precision", fights.precise, cell, armored)

    needed = face_needed(total)
    face = _attack_roll(fights, cell, aimed)
    if "surge" in tactics.buys and len(again := surge(fights, cell, face < needed)):
        face[again] = _attack_roll(fights, cell.take(again), aimed.take(again))
    hit = (face >= needed).nonzero()[0]
    damage = fights.damage.roll(fights.generator, who.take(hit))
    for spend, bought in (("infusion", infused), ("strike", strikes)):
        if bought is not None and len(more := bought.take(hit).nonzero()[0]):
            damage[more] += roll(fights.generator, tactics.prices[spend].dice, len(more))
    hurt_enemy(fights, target.take(hit), at.take(hit), multiplied(fights, damage, face.take(hit)), precise.take(hit))


def _ready(fights: Fights, spend: str, waiting: Flags, cell: Numbers, wanted: Flags) -> Flags:
    """Use up the effect where it was waiting before the forecast began, and buy it where it was not."""
    if not fights.readied:
        return fights.pay(spend, cell, wanted)
    had = waiting.take(cell)
    waiting[cell] = False
    return had | fights.pay(spend, cell, wanted & ~had)


def _attack_roll(fights: Fights, cell: Numbers, advantage: Flags) -> Numbers:
    face = d20(fights, advantage)
    if len(nineteens := (face == 19).nonzero()[0]):
        face[nineteens] += fights.pay("critical", cell.take(nineteens))
    return face


def _next_allies(fights: Fights, cell: Numbers, at: Numbers, allies: int) -> list[Numbers]:
    """The cells of so many standing characters, as they will next act. Too few standing gives some of them twice."""
    cells = [cell]
    for _ in range(allies):
        cells.append(fights.after.take(cells[-1]) * fights.count + at)
    return cells[1:]


def _strike(fights: Fights, who: Numbers, at: Numbers, target: Numbers) -> Flags:
    """Buy Coordinated Strike where it is worth it. Returns who has one for this attack, and uses theirs up."""
    cell, allies = who * fights.count + at, fights.cast.tactics.prices["strike"].allies
    others = _next_allies(fights, cell, at, allies)
    had: Flags = fights.strike.take(cell) == target
    wanted = fights.cast.worth_teamwork.take(target) & (fights.upright.take(at) > allies) & ~had
    for other in others:
        wanted &= fights.strike.take(other) != target
    paid = fights.pay("strike", cell, wanted)
    for other in others:
        fights.strike[other[paid]] = target[paid]
    fights.strike[cell[had | paid]] = NO_TARGET
    return had | paid


def _help(fights: Fights, who: Numbers, at: Numbers) -> None:
    """After the attack, so that the help is weighed against the target that the ally will really have."""
    cast, tactics = fights.cast, fights.cast.tactics
    cell, target = who * fights.count + at, fights.target.take(at)
    for spend in ("raid boost", "assist"):
        if spend not in tactics.buys:
            continue
        price = tactics.prices[spend]
        others = _next_allies(fights, cell, at, price.allies)
        if spend == "assist":
            total = cast.to_hit.take(target) - fights.accuracy.take(others[0]) - fights.help.take(others[0])
            wanted = (total >= tactics.assist_from) & (target != NO_TARGET)
        else:
            wanted = cast.worth_teamwork.take(target)
        wanted &= fights.upright.take(at) > price.allies
        for other in others:
            wanted &= fights.help.take(other) < price.amount
        paid = fights.pay(spend, cell, wanted).nonzero()[0]
        for other in others:
            fights.help[other.take(paid)] = price.amount
