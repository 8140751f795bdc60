"""Damage on its way to HP, healing, and what follows when someone falls or rises."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from ebbtide.forecast.batch.conditions import light_auras
from ebbtide.forecast.batch.fights import NO_ONE, NONE, Fights
from ebbtide.forecast.batch.ranks import resource_checks
from ebbtide.forecast.batch.sides import regroup, retarget
from ebbtide.forecast.batch.spending import decide, is_learned, offer
from ebbtide.forecast.batch.uses import joined
from ebbtide.forecast.plan.arrays import Flags, Numbers, constant
from ebbtide.forecast.plan.combatant_arrays import Source
from ebbtide.forecast.tactics import BLOCK
from ebbtide.model.power import When

_NOTHING = constant(0, np.int32)


class Blow(Struct, gc=False):
    """Damage as it comes to each `cell`. `by` is a cell or `NO_ONE`.

    With no `source` it is a weapon's. `on_party` says whether all are characters or none is, where that is known.
    Where several are joined, they are its `parts`.
    """

    cell: Numbers
    at: Numbers
    damage: Numbers
    by: Numbers
    source: Source | None = None
    pierces: Flags | bool = False
    ticks: bool = False
    on_party: bool | None = None
    parts: Sequence["Blow"] = ()


def one_hit(
    fights: Fights, cell: Numbers, parts: dict[str, Numbers], critical: Flags | None, halved: Flags | None = None
) -> Numbers:
    """A critical hit multiplies, a save halves, and each type meets its resistance. Then the parts are added."""
    total: Numbers | None = None
    multiplied = NONE if critical is None else critical.nonzero()[0]
    for kind, part in parts.items():
        # With one plain part, what is below 0 does no harm as it is.
        amount = part if len(parts) == 1 and not kind else np.maximum(part, 0)
        if len(multiplied):
            amount[multiplied] *= fights.plan.rules.tidal.critical_multiplier
        if halved is not None:
            amount >>= halved
        if kind:
            _meet_guards(fights, cell, amount, kind)
        total = amount if total is None else total + amount
    assert total is not None
    return total


def hurt_together(fights: Fights, blows: Sequence[Blow]) -> None:
    """They are in different fights, and on the same side."""
    blow = blows[0]
    if len(blows) > 1:
        cell, at, damage, by = map(joined, zip(*[(one.cell, one.at, one.damage, one.by) for one in blows], strict=True))
        pierces: Flags | bool = False
        if any(one.pierces is not False for one in blows):
            pierces = joined([np.full(len(one.cell), one.pierces) for one in blows])
        source = next((one.source for one in blows if one.source), None)
        blow = Blow(cell, at, damage, by, source, pierces, False, blow.on_party, blows)
    hurt(fights, blow)


def hurt(fights: Fights, blow: Blow) -> None:
    plan, cell, damage = fights.plan, blow.cell, blow.damage
    hp = fights.hp.take(cell)
    if not blow.ticks and blow.pierces is not True:
        armor = fights.numbers["armor"].take(cell)
        if plan.armor_may_be_negative:
            np.maximum(armor, 0, out=armor)
        damage -= armor if blow.pierces is False else armor * ~blow.pierces
    on_party = blow.on_party
    if on_party is None:
        these = (cell < fights.party_cells).nonzero()[0]
        on_party = True if len(these) == len(cell) else None if len(these) else False
    if fights.diary:
        fights.diary.hold(cell)
    if on_party:
        _meet(fights, blow, hp)
    elif on_party is None:
        pierces = blow.pierces if isinstance(blow.pierces, bool) else blow.pierces.take(these)
        theirs = Blow(cell[these], blow.at[these], damage[these], blow.by[these], blow.source, pierces, blow.ticks)
        _meet(fights, theirs, hp.take(these))
        damage[these] = theirs.damage
    if fights.diary:
        fights.diary.release()
    lost = np.minimum(np.maximum(damage, _NOTHING), hp).astype(hp.dtype)
    fights.hp[cell] = left = hp - lost
    down = (lost == hp).nonzero()[0]
    if on_party is not False:
        _blame(fights, blow, lost if on_party else lost * (cell < fights.party_cells))
    if plan.minds_harm and len(harmed := ((damage > 0) & (hp > 0)).nonzero()[0]):
        _note_harm(fights, cell.take(harmed), blow.by.take(harmed))
    if not on_party or plan.watches_party:
        fights.stir_if_low(cell)
    if on_party is False and "down" not in plan.kits_for and not plan.auras:
        # A power may hurt an enemy who is not the target.
        changed = ((left == 0) | (cell != fights.target.take(blow.at))).nonzero()[0] if blow.source else down
        if len(changed):
            retarget(fights, blow.at.take(changed))
        return
    if len(down):
        _fall(fights, cell.take(down.compress(hp.take(down) > 0) if blow.source else down))
    if blow.source and on_party is not True:
        aim_afresh(fights, cell.compress(cell != fights.target.take(blow.at)))


def heal(fights: Fights, cell: Numbers, points: Numbers) -> None:
    before = fights.hp.take(cell)
    fights.hp[cell] = np.minimum(before + points, fights.max_hp.take(cell))
    if np.count_nonzero(before) < len(cell) and len(risen := cell.compress((before == 0) & (points > 0))):
        if "down" in fights.plan.kits_for:
            # Whoever was down when the move began sets nothing off by falling again in it.
            fights.lately["mourned"][risen[~fights.in_this_move("fell", risen)]] = fights.now()
        fights.stir(risen)
        _changed_footing(fights, risen)
    aim_afresh(fights, cell)


def aim_afresh(fights: Fights, cell: Numbers) -> None:
    """Their HP has changed, which may make another enemy the weakest."""
    if len(foes := cell.compress(cell >= fights.party_cells)):
        retarget(fights, fights.at(foes))


def set_off(fights: Fights, moment: When, cell: Numbers, other: Numbers) -> None:
    waits = None if fights.muted else fights.plan.waits_for.get(moment)
    if waits is not None and len(these := waits.take(fights.who(cell)).nonzero()[0]):
        fights.events.append((moment, cell.take(these), other.take(these)))


def _meet_guards(fights: Fights, cell: Numbers, amount: Numbers, kind: str) -> None:
    numbers = fights.numbers
    if (name := f"vulnerable {kind}") in numbers:
        amount <<= numbers[name].take(cell) > 0
    if (name := f"resist {kind}") in numbers:
        amount >>= numbers[name].take(cell) > 0
    if (name := f"immune {kind}") in numbers:
        amount *= numbers[name].take(cell) == 0


def _meet(fights: Fights, blow: Blow, hp: Numbers) -> None:
    """Characters shrug, and then block with Armor ranks."""
    if blow.ticks:
        return
    tactics, damage = fights.plan.tactics, blow.damage
    worth_stopping = tactics.style.shrug_from or hp
    if tactics.shrug:
        # A weapon is only ever aimed at someone who stands.
        is_plain = blow.source is None and not fights.diary and not tactics.shrug.is_learned
        paid = offer(fights, tactics.shrug, blow.cell, damage >= worth_stopping, is_plain or (damage > 0) & (hp > 0))
        if len(paid):
            damage[paid] -= tactics.shrug.amount
            _blame_shrugs(fights, blow, paid, tactics.shrug.cost)
    if fights.plan.top_rank:
        _block(fights, blow, hp, damage >= worth_stopping)


def _block(fights: Fights, blow: Blow, hp: Numbers, wanted: Flags) -> None:
    """All that the rank allows, one check a point, until the Armor runs out."""
    cell, damage = blow.cell, blow.damage
    rank = fights.armor_rank.take(cell)
    able = rank > 0
    if blow.source or fights.diary or is_learned(fights, BLOCK):
        able &= (damage > 0) & (hp > 0)
        if blow.pierces is not False:
            able &= np.logical_not(blow.pierces)
    these = decide(fights, BLOCK, cell, able & wanted, able).nonzero()[0]
    rank, coming = rank.take(these), damage.take(these)
    points = np.minimum(rank * fights.plan.rules.dwindle.block_per_rank, coming)
    if fights.diary:
        fights.diary.offers(cell, BLOCK, able, these, points)
    if len(these):
        damage[these] = coming - resource_checks(fights, fights.armor_rank, cell.take(these), rank, points)


def _blame(fights: Fights, blow: Blow, lost: Numbers) -> None:
    start = 0
    for part in blow.parts or (blow,):
        theirs = lost[start : (start := start + len(part.cell))]
        if source := part.source or fights.plan.lone_attacker:
            fights.damage_by[source] += int(np.add.reduce(theirs))
        else:
            _blame_attackers(fights, fights.damage_by, np.bincount(fights.who(part.by), theirs))


def _blame_shrugs(fights: Fights, blow: Blow, paid: Numbers, cost: int) -> None:
    start = targets = 0
    for part in blow.parts or (blow,):
        targets += len(part.cell)
        theirs = paid[start : (start := int(paid.searchsorted(targets)))]
        if source := part.source or fights.plan.lone_attacker:
            fights.drain_by[source] += cost * len(theirs)
        else:
            _blame_attackers(fights, fights.drain_by, cost * np.bincount(fights.who(blow.by.take(theirs))))


def _blame_attackers(fights: Fights, totals: Counter[Source], by_fighter: Numbers) -> None:
    for fighter, amount in zip(fights.plan.fighters, by_fighter.tolist(), strict=False):
        if amount:
            totals[fighter.sheet.name, ""] += int(amount)


def _note_harm(fights: Fights, cell: Numbers, by: Numbers) -> None:
    set_off(fights, "damaged", cell, by)
    if fights.plan.minds_strikers:
        fights.struck_by[cell] = by
        fights.lately["struck"][cell] = fights.now()


def _fall(fights: Fights, cell: Numbers) -> None:
    if "down" in fights.plan.kits_for:
        fights.lately["fell"][cell] = fights.now()
    _changed_footing(fights, cell)


def _changed_footing(fights: Fights, cell: Numbers) -> None:
    in_party = cell < fights.party_cells
    if len(characters := cell.compress(in_party)):
        firsts = characters[~np.logical_or(fights.fell_in[characters], fights.hp[characters])]
        fights.fell_in[firsts] = fights.round
        regroup(fights, fights.at(characters))
    if len(characters) < len(cell):
        retarget(fights, fights.at(cell[~in_party] if len(characters) else cell))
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
