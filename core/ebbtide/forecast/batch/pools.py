"""The steps that drain and restore a character's points or Class."""

import numpy as np

from ebbtide.forecast.batch.fights import Fights
from ebbtide.forecast.batch.uses import Use
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.model.character import POOLS
from ebbtide.model.power import Step


def drain(fights: Fights, use: Use, step: Step, amount: Numbers) -> None:
    """`amount` is by target. An empty pool is passed over for the lowest."""
    cell, amount = _of_characters(fights, use.whom, amount)
    if step.pool == "class":
        fights.class_rank[cell] = np.maximum(fights.class_rank.take(cell) - amount, 0)
        return
    pools = pools_named(step)
    points = np.array([fights.points(pool, cell) for pool in pools])
    lost = _shared_out(step, amount, points, points)
    for pool, loss in zip(pools, lost, strict=True):
        np.subtract.at(fights.spare[pool], cell, loss)
    taken = np.add.reduce(lost, dtype=np.int32)
    fights.drain_by[use.casting.source] += int(np.add.reduce(taken))
    if use.drained is not None:
        np.add.at(use.drained, fights.at(cell), taken)


def restore(fights: Fights, step: Step, cell: Numbers, amount: Numbers) -> None:
    """The highest and the lowest are among those that are not full."""
    cell, amount = _of_characters(fights, cell, amount)
    if step.pool == "class":
        fights.class_rank[cell] = np.minimum(fights.class_rank.take(cell) + amount, fights.plan.top_rank)
        return
    pools = pools_named(step)
    points = np.array([fights.points(pool, cell) for pool in pools])
    missing = fights.plan.maxima[pools].take(fights.who(cell), axis=1).astype(points.dtype) - points
    for pool, gain in zip(pools, _shared_out(step, amount, points, missing), strict=True):
        fights.spare[pool][cell] += gain
        fights.restored[pool][cell] += gain


def pools_named(step: Step) -> list[int]:
    return [row for row, pool in enumerate(POOLS) if step.pool not in POOLS or step.pool == pool]


def _of_characters(fights: Fights, cell: Numbers, amount: Numbers) -> tuple[Numbers, Numbers]:
    if np.count_nonzero(in_party := cell < fights.party_cells) == len(cell):
        return cell, amount
    return cell[in_party], amount[in_party]


def _shared_out(step: Step, amount: Numbers, points: Numbers, room: Numbers) -> Numbers:
    """By pool, as much of the amount as there is room for. Of equal pools, the first on the sheet is picked."""
    most = np.iinfo(points.dtype).max
    shares: Numbers = np.minimum(room, np.minimum(amount, most).astype(points.dtype))
    if step.pool in ("highest", "lowest"):
        keys = (points + 1 if step.pool == "highest" else most - points) * (room > 0)
        picked: Flags = keys == np.maximum.reduce(keys)
        found = picked[0]
        for row in picked[1:]:
            row &= ~found
            found = found | row
        shares *= picked
    return shares
