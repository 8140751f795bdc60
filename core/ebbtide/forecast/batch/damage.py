"""Damage on its way to HP, healing, and what follows when someone falls or rises."""

import numpy as np
from msgspec import Struct

from ebbtide.forecast.batch.conditions import light_auras
from ebbtide.forecast.batch.fights import NO_ONE, Fights
from ebbtide.forecast.batch.spending import decide, is_learned, offer
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.plan.combatant_arrays import Source
from ebbtide.forecast.tactics import BLOCK
from ebbtide.model.power import When


class Blow(Struct):
    """How damage comes, for each of its targets. `by` is a cell or `NO_ONE`, and `critical` indexes the targets.

    With no `source` it is a weapon's. `on_party` says whether all are characters or none is, where that is known.
    """

    by: Numbers
    source: Source | None = None
    critical: Numbers | None = None
    halved: Flags | None = None
    pierces: Flags | bool = False
    ticks: bool = False
    on_party: bool | None = None


def land(fights: Fights, cell: Numbers, parts: dict[str, Numbers], blow: Blow) -> None:
    """A critical hit multiplies, a save halves, and each type meets its resistance. Then the parts are one hit."""
    total: Numbers | None = None
    for kind, part in parts.items():
        # With one plain part, what is below 0 does no harm as it is.
        amount = part if len(parts) == 1 and not kind else np.maximum(part, 0)
        if blow.critical is not None and len(blow.critical):
            amount[blow.critical] *= fights.plan.rules.tidal.critical_multiplier
        if blow.halved is not None:
            amount >>= blow.halved
        if kind:
            amount = _by_type(fights, cell, amount, kind)
        total = amount if total is None else total + amount
    assert total is not None
    _hurt(fights, cell, total, blow)


def heal(fights: Fights, cell: Numbers, points: Numbers) -> None:
    before = fights.hp.take(cell)
    fights.hp[cell] = np.minimum(before + points, fights.max_hp.take(cell))
    if len(risen := cell.compress((before == 0) & (points > 0))):
        if "down" in fights.plan.kits_for:
            # Whoever was down when the move began sets nothing off by falling again in it.
            fights.lately["mourned"][risen[~fights.in_this_move("fell", risen)]] = fights.now()
        fights.stir(risen)
        _changed_footing(fights, risen)
    aim_afresh(fights, cell)


def aim_afresh(fights: Fights, cell: Numbers) -> None:
    """Their HP has changed, which may make another enemy the weakest."""
    if len(foes := cell.compress(cell >= fights.party_cells)):
        fights.retarget(fights.at(foes))


def set_off(fights: Fights, moment: When, cell: Numbers, other: Numbers) -> None:
    waits = None if fights.muted else fights.plan.waits_for.get(moment)
    if waits is not None and len(these := waits.take(fights.who(cell)).nonzero()[0]):
        fights.events.append((moment, cell.take(these), other.take(these)))


def resource_checks(fights: Fights, ranks: Numbers, cell: Numbers, checks: Numbers) -> Numbers:
    """Check each up to so many times on the shrinking die. Returns how many were made. All must have a rank."""
    rules = fights.plan.rules.dwindle
    sides = np.array((1, *rules.rank_dice))
    made, these, rank = np.ones(len(cell), np.int32), None, ranks.take(cell)
    while True:
        rank -= fights.dice.die(sides.take(rank), cell) < rules.dwindles_on
        ranks[cell] = rank
        more = ((checks > 1) & (rank > 0)).nonzero()[0]
        if not len(more):
            return made
        cell, rank, checks = cell.take(more), rank.take(more), checks.take(more) - 1
        these = more if these is None else these.take(more)
        made[these] += 1


def _by_type(fights: Fights, cell: Numbers, amount: Numbers, kind: str) -> Numbers:
    resists, suffers, immune = (fights.number(f"{way} {kind}", cell) > 0 for way in ("resist", "vulnerable", "immune"))
    if resists is False and suffers is False and immune is False:
        return amount
    changed: Numbers = (amount << suffers >> resists) * np.logical_not(immune)
    return changed


def _hurt(fights: Fights, cell: Numbers, damage: Numbers, blow: Blow) -> None:
    plan, hp = fights.plan, fights.hp.take(cell)
    if not blow.ticks and blow.pierces is not True:
        armor = fights.numbers["armor"].take(cell)
        if plan.armor_may_be_negative:
            np.maximum(armor, 0, out=armor)
        damage -= armor if blow.pierces is False else armor * ~blow.pierces
    on_party = blow.on_party
    if on_party is None:
        these = (cell < fights.party_cells).nonzero()[0]
        on_party = True if len(these) == len(cell) else None if len(these) else False
    if on_party:
        _meet(fights, cell, damage, hp, blow)
    elif on_party is None:
        pierces = blow.pierces if isinstance(blow.pierces, bool) else blow.pierces.take(these)
        theirs = Blow(blow.by.take(these), blow.source, pierces=pierces, ticks=blow.ticks)
        damage[these] = _meet(fights, cell.take(these), damage.take(these), hp.take(these), theirs)
    left = np.minimum(hp - damage, hp)
    down = (left <= 0).nonzero()[0]
    left[down] = 0
    fights.hp[cell] = left
    if on_party:
        _blame(fights, "damage_by", blow, hp - left)
    elif on_party is None:
        _blame(fights, "damage_by", blow, (hp - left) * (cell < fights.party_cells))
    if plan.has_triggers and len(harmed := ((damage > 0) & (hp > 0)).nonzero()[0]):
        _note_harm(fights, cell.take(harmed), blow.by.take(harmed))
    if len(down) and blow.on_party is False and not plan.has_triggers and not plan.auras:
        fights.retarget(fights.at(cell.take(down)))
    elif len(down):
        _fall(fights, cell.take(down.compress(hp.take(down) > 0) if blow.source else down))
    if blow.source and on_party is not True:
        aim_afresh(fights, cell.compress(cell != fights.target.take(fights.at(cell))))


def _meet(fights: Fights, cell: Numbers, damage: Numbers, hp: Numbers, blow: Blow) -> Numbers:
    """Characters shrug, and then block with Armor ranks."""
    tactics = fights.plan.tactics
    worth_stopping = tactics.style.shrug_from or hp
    if tactics.shrug and not blow.ticks:
        # A weapon is only ever aimed at someone who stands.
        is_plain = blow.source is None and not fights.diary and not is_learned(fights, tactics.shrug.word)
        paid = offer(fights, tactics.shrug, cell, damage >= worth_stopping, is_plain or (damage > 0) & (hp > 0))
        if len(paid):
            damage[paid] -= tactics.shrug.amount
            _blame(fights, "drain_by", blow, tactics.shrug.cost, paid)
    if fights.plan.top_rank and not blow.ticks:
        _block(fights, cell, damage, hp, damage >= worth_stopping, blow)
    return damage


def _block(fights: Fights, cell: Numbers, damage: Numbers, hp: Numbers, wanted: Flags, blow: Blow) -> None:
    """All that the rank allows, one check a point, until the Armor runs out."""
    rank = fights.armor_rank.take(cell)
    able = rank > 0
    if blow.source or fights.diary or is_learned(fights, BLOCK):
        able &= (damage > 0) & (hp > 0) & np.logical_not(blow.pierces)
    these = decide(fights, BLOCK, cell, able & wanted, able).nonzero()[0]
    points = np.minimum(rank.take(these) * fights.plan.rules.dwindle.block_per_rank, damage.take(these))
    if fights.diary:
        fights.diary.offers(cell, BLOCK, able, these, points)
    if len(these):
        damage[these] -= resource_checks(fights, fights.armor_rank, cell.take(these), points)


def _blame(fights: Fights, tally: str, blow: Blow, amounts: Numbers | int, these: Numbers | None = None) -> None:
    """`amounts` is for each target, or the same for each of `these`."""
    plan, totals = fights.plan, getattr(fights, tally)
    if source := blow.source or plan.lone_attacker:
        totals[source] += (
            amounts * len(these) if isinstance(amounts, int) and these is not None else int(np.add.reduce(amounts))
        )
        return
    who = fights.who(blow.by if these is None else blow.by.take(these))
    sums = np.bincount(who, amounts) if these is None else np.bincount(who) * amounts
    for one in sums.nonzero()[0].tolist():
        totals[plan.fighters[one].sheet.name, ""] += int(sums[one])


def _note_harm(fights: Fights, cell: Numbers, by: Numbers) -> None:
    set_off(fights, "damaged", cell, by)
    if fights.plan.minds_strikers:
        fights.struck_by[cell] = by
        fights.lately["struck"][cell] = fights.now()
    fights.stir_if_low(cell)


def _fall(fights: Fights, cell: Numbers) -> None:
    if "down" in fights.plan.kits_for:
        fights.lately["fell"][cell] = fights.now()
    _changed_footing(fights, cell)


def _changed_footing(fights: Fights, cell: Numbers) -> None:
    in_party = cell < fights.party_cells
    if len(characters := cell.compress(in_party)):
        firsts = characters[(fights.fell_in.take(characters) == 0) & (fights.hp.take(characters) == 0)]
        fights.fell_in[firsts] = fights.round
        fights.regroup(fights.at(characters))
    if len(characters) < len(cell):
        fights.retarget(fights.at(cell[~in_party] if len(characters) else cell))
    if fights.plan.auras:
        if not fights.plan.shares_auras:
            cell = cell[fights.plan.waits_for["always"].take(fights.who(cell))]
        if len(cell):
            light_auras(fights, np.unique(fights.at(cell)))


def striker_of(fights: Fights, cell: Numbers) -> Numbers:
    """Who last hurt each of them in this move."""
    if not fights.plan.minds_strikers:
        return np.full(len(cell), NO_ONE)
    return np.where(fights.in_this_move("struck", cell), fights.struck_by.take(cell), NO_ONE)
