"""The loot table, and what each character can do with a row of it."""

from ebbtide.model.character import Character, Pool
from ebbtide.model.purse import described
from ebbtide.model.ruleset import LootRow
from ebbtide.rules.tidal.pools import lowest_pools
from ebbtide.rules.tidal.recovery import band, loot_pools


def row_in_words(row: LootRow) -> tuple[str, str, str]:
    """Its faces, its goods and its recovery."""
    pool = "a pool of their choice" if row.chooses else "their lowest pool"
    return band(row), described(row.goods), f"{row.recovers or 'all'} in {pool}"


def neediest_pool(character: Character) -> Pool | None:
    """Where recovery goes unless they choose. None if every pool is full."""
    return next(iter(lowest_pools(character)), None)


def pools_on_offer(character: Character, row: LootRow) -> list[Pool]:
    return loot_pools(character, row) if neediest_pool(character) else []
