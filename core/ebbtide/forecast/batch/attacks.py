"""The d20 of attacks, spells and saves, and what was readied for it."""

import numpy as np
from msgspec import Struct

from ebbtide.forecast.batch.conditions import set_stacks
from ebbtide.forecast.batch.damage import Blow, hurt, one_hit, set_off
from ebbtide.forecast.batch.fights import NO_ONE, NONE, Fights
from ebbtide.forecast.batch.spending import offer
from ebbtide.forecast.batch.uses import Extra, Use
from ebbtide.forecast.plan.arrays import Flags, Numbers, constant, cup_of, faces_of
from ebbtide.model.power import Edge
from ebbtide.rules.common.edges import d20_with

# By the sum of 1 for advantage and 2 for disadvantage.
_EDGES: tuple[set[Edge], ...] = (set(), {"advantage"}, {"disadvantage"}, {"advantage", "disadvantage"})
_D20S = [d20_with(edges) for edges in _EDGES]
# Three d20 are always drawn, and each kind of roll reads as many of them as it has.
_WAYS = 20**3
_THREE = np.indices((20, 20, 20), np.int32).reshape(3, -1) + 1
_FACES = np.concatenate([_THREE[0], _THREE[:2].max(axis=0), _THREE[:2].min(axis=0), np.sort(_THREE, axis=0)[1]])
# A natural 20 always succeeds and a natural 1 never does, so they count as beyond any total.
NATURAL_20, _NINETEEN = constant(127), constant(19)
COUNTS_AS = np.where(_FACES == 20, NATURAL_20, np.where(_FACES == 1, -NATURAL_20, _FACES)).astype(np.int8)
# Four more kinds follow, for an attack that is sure to be critical on any face but 1.
COUNTS_AS = np.concatenate([COUNTS_AS, np.sign(COUNTS_AS) * NATURAL_20])


class Swing(Struct, gc=False):
    """Attacks that have been rolled. `hit` indexes the attackers; all the rest is for those who hit."""

    hit: Numbers
    critical: Flags
    pierces: Flags | bool
    extra: Extra


def use_up(fights: Fights, kind: str, cell: Numbers, in_party: bool | None = None) -> Numbers | None:
    """Take what waits for their roll. None says that nobody has any."""
    if kind not in fights.waiting or (in_party is False and not fights.plan.foes_wait):
        return None
    waiting = fights.waiting[kind]
    had = waiting.take(cell)
    if not np.count_nonzero(had):
        return None
    waiting[cell] = 0
    return had


def with_help(fights: Fights, cell: Numbers, total: Numbers, in_party: bool | None) -> Numbers:
    """What is left to roll, once any help that waits is used up."""
    help = use_up(fights, "help", cell, in_party)
    return total if help is None else total - help


def to_hit(fights: Fights, cell: Numbers, target: Numbers, in_party: bool) -> Numbers:
    total = fights.numbers["evasion"].take(target)
    total -= fights.numbers["accuracy"].take(cell)
    return with_help(fights, cell, total, in_party)


def to_reach(fights: Fights, cell: Numbers, against: Numbers | int, stat: str, modifier: str) -> Numbers:
    """The face that a spell or a save needs, before any help."""
    total: Numbers = against - fights.stat(stat).take(cell)
    if modifier in fights.numbers:
        total -= fights.numbers[modifier].take(cell)
    return total


def roll_check(
    fights: Fights, cell: Numbers, total: Numbers, edges: Numbers | None = None, *, attack: bool, in_party: bool | None
) -> tuple[Flags, Numbers]:
    """Roll to reach each total. Returns where they succeed, and what the faces that stand count as."""
    if total.itemsize > 1:
        total = np.minimum(np.maximum(total, 0), NATURAL_20)
    may_analyse = attack and in_party is not False
    # Where every 19 hits, none is rolled again, and so the offer for it can wait for those that are.
    waits = may_analyse and total[total.argmax()] <= 19
    face = _attempt(fights, cell, edges, may_analyse and not waits)
    success = face >= total
    if in_party is not False and len(again := _surge(fights, cell, success, in_party)):
        theirs = None if edges is None else edges.take(again)
        face[again] = _attempt(fights, cell.take(again), theirs, may_analyse and not waits)
        success = face >= total
    if waits:
        _analyse(fights, cell, face)
    return success, face


def roll_attack(
    fights: Fights, cell: Numbers, target: Numbers, total: Numbers, in_party: bool, aimed: Numbers | None = None
) -> Swing:
    """The roll of any attack, by weapon or by power. What was readied is used up by a miss too.

    `aimed` is 1 for each who has just bought advantage, where none can have been waiting.
    """
    extra = _take_readied(fights, cell, target) if in_party or fights.plan.foes_wait else []
    pierces = use_up(fights, "pierce", cell, in_party)
    edges = _edges(fights, cell, target, use_up(fights, "advantage", cell, in_party) if aimed is None else aimed)
    for mark in fights.plan.known.sure:
        edges = (fights.stacks[mark].take(cell) > 0) * 4 | (0 if edges is None else edges)
        set_stacks(fights, mark, cell, 0)
    success, face = roll_check(fights, cell, total, edges, attack=True, in_party=in_party)
    hit = success.nonzero()[0]
    return Swing(
        hit,
        face.take(hit) == NATURAL_20,
        False if pierces is None else pierces.take(hit) > 0,
        [(cup, when.take(hit)) for cup, when in extra],
    )


def roll_extra(fights: Fights, cell: Numbers, extra: Extra, totals: Numbers) -> None:
    """Add the readied dice. Each attacker's faces are noted in the order that they were readied."""
    for cup, when in extra:
        if len(these := (when > 0).nonzero()[0]):
            if fights.diary:
                fights.diary.hold(cell, when)
            np.add.at(totals, these, fights.dice.pour(cup, None, cell.take(these)))
    if fights.diary:
        fights.diary.release()


def strike_with_weapon(
    fights: Fights,
    cell: Numbers,
    at: Numbers,
    target: Numbers,
    swing: Swing,
    on_party: bool,
    charged: Flags | None = None,
) -> None:
    """Those who are `charged` made a Heavy Attack, and paid for its elemental damage."""
    if not len(swing.hit):
        return
    cell, at, target = cell.take(swing.hit), at.take(swing.hit), target.take(swing.hit)
    set_off(fights, "hit", cell, target)
    if charged is not None:
        # Its dice come before any that were readied.
        swing.extra.insert(0, (cup_of(fights.plan.tactics.elemental.dice), charged.take(swing.hit)))
    hurt(fights, weapon_blow(fights, cell, at, target, swing, on_party))


def weapon_blow(fights: Fights, cell: Numbers, at: Numbers, target: Numbers, hit: Swing | Use, on_party: bool) -> Blow:
    arms = fights.arms.of_enemies if on_party else fights.arms.parts
    who = NONE if len(arms) == 1 and arms[0][0].is_uniform and not arms[0][1] else fights.who(cell)
    parts: dict[str, Numbers] = {}
    for cup, types in arms:
        own = fights.dice.pour(cup, who, cell)
        if "damage" in fights.numbers and not parts:
            own += fights.numbers["damage"].take(cell)
        for kind, deals in types.items():
            typed = own * deals.take(who)
            parts[kind] = parts.get(kind, 0) + typed
            own -= typed
        parts[""] = parts[""] + own if "" in parts else own
    if hit.extra:
        roll_extra(fights, cell, hit.extra, parts[""])
    return Blow(target, at, one_hit(fights, target, parts, hit.critical), cell, None, hit.pierces, False, on_party)


def _take_readied(fights: Fights, cell: Numbers, target: Numbers) -> Extra:
    """Dice that are meant for another target go on waiting."""
    extra = []
    for readied in fights.readied.values():
        when = readied.given.take(cell)
        if not len(ready := (when > 0).nonzero()[0]):
            continue
        theirs = cell.take(ready)
        if readied.against is not None:
            meant = readied.against.take(theirs)
            if np.count_nonzero(for_another := (meant != NO_ONE) & (meant != target.take(ready))):
                when[ready[for_another]] = 0
                theirs = theirs[~for_another]
        readied.given[theirs] = 0
        extra.append((readied.cup, when))
    return extra


def _edges(fights: Fights, cell: Numbers, target: Numbers, aimed: Numbers | None) -> Numbers | None:
    edges, numbers = aimed, fights.numbers
    for name, bit, is_on_target in fights.plan.edges:
        has_it = (numbers[name].take(target if is_on_target else cell) > 0).view(np.int8)
        if bit > 1:
            has_it += has_it
        edges = has_it if edges is None else edges | has_it
    return edges


def _attempt(fights: Fights, cell: Numbers, edges: Numbers | None, may_analyse: bool) -> Numbers:
    ways = fights.dice.below(_WAYS, len(cell))
    if fights.diary:
        drawn = d20_with(_EDGES[3])
        fights.diary.faces(
            cell, lambda i: faces_of(drawn, int(ways[i]))[: len(_D20S[0 if edges is None else edges[i] % 4].sides)]
        )
    if edges is not None:
        starts = edges.astype(np.intp)
        starts *= _WAYS
        ways += starts
    face = COUNTS_AS.take(ways)
    if may_analyse:
        _analyse(fights, cell, face)
    return face


def _analyse(fights: Fights, cell: Numbers, face: Numbers) -> None:
    """Offer Critical Analysis on each 19."""
    tactics = fights.plan.tactics
    if tactics.critical and len(nineteens := (face == _NINETEEN).nonzero()[0]):
        paid = offer(fights, tactics.critical, cell.take(nineteens), tactics.style.reactions)
        face[nineteens.take(paid)] = NATURAL_20


def _surge(fights: Fights, cell: Numbers, success: Flags, in_party: bool | None) -> Numbers:
    """Offer Willpower Surge where a roll failed, and return which of the rolls get a second try."""
    tactics = fights.plan.tactics
    if not tactics.surge or not (tactics.style.reactions or tactics.surge.is_learned):
        return NONE
    failed = (~success if in_party else success < (cell < fights.party_cells)).nonzero()[0]
    if not len(failed):
        return NONE
    theirs = cell.take(failed)
    paid = offer(fights, tactics.surge, theirs, tactics.style.reactions, may_surge(fights, theirs))
    fights.surged[theirs.take(paid)] = True
    return failed.take(paid)


def may_surge(fights: Fights, cell: Numbers) -> Flags:
    return ~fights.surged.take(cell)
