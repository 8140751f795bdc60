"""Reading how hard a fight should be from what the party has left in its pools."""

from typing import Final

from mypy_extensions import i64

from ebbtide.engine.fighter import Fighter
from ebbtide.engine.rules import Rules

HIGH: Final = 0
MEDIUM: Final = 1
LOW: Final = 2
DEPLETED: Final = 3


class Gauge:
    """One pool of one character, or with no `who`, the sum of that pool over the party."""

    def __init__(self, who: Fighter | None, slot: i64, now: i64, most: i64) -> None:
        self.who = who
        self.slot = slot
        self.now = now
        self.most = most


class Reading:
    """A level, and the pool that is its `cause`, where one is. `is_low` says whether all pools together run low."""

    def __init__(self, level: i64, cause: Gauge | None, is_low: bool) -> None:
        self.level = level
        self.cause = cause
        self.is_low = is_low

    def level_for_hp(self, level: i64) -> i64:
        """Return the level whose change in HP applies: Depleted keeps Low's when the party's total is low too."""
        return LOW if level == DEPLETED and self.is_low else level


def read_party(rules: Rules, characters: list[Fighter]) -> Reading:
    """Read the level that these characters call for. A pool whose maximum is 0 does not count."""
    gauges = [gauge for gauge in _gauges(rules, characters) if gauge.most]
    is_low = sum([gauge.now for gauge in gauges]) * 100 < rules.low_below * sum([gauge.most for gauge in gauges])
    if not gauges:
        return Reading(MEDIUM, None, is_low)
    lowest = gauges[0]
    for gauge in gauges:
        if gauge.now * lowest.most < lowest.now * gauge.most:
            lowest = gauge
    if not lowest.now:
        return Reading(DEPLETED, lowest, is_low)
    if lowest.now * 100 <= rules.high_above * lowest.most:
        return Reading(LOW, None, is_low) if is_low else Reading(MEDIUM, lowest, is_low)
    return Reading(HIGH, None, is_low)


def _gauges(rules: Rules, characters: list[Fighter]) -> list[Gauge]:
    each = [Gauge(who, slot, pool.now, pool.most) for who in characters for slot, pool in enumerate(who.pools)]
    if not rules.reads_party_wide:
        return each
    sums = [Gauge(None, slot, 0, 0) for slot in range(len(rules.pool_names))]
    for gauge in each:
        sums[gauge.slot].now += gauge.now
        sums[gauge.slot].most += gauge.most
    return sums
