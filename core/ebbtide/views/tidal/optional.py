"""The optional rules of Tidal Blades, in the rule book and among the house rules."""

from collections.abc import Iterator

from ebbtide.model.ruleset import Ruleset
from ebbtide.rules.tidal.overclocks import gifts_of, overclock_in_words
from ebbtide.views.common.game import Cells
from ebbtide.views.common.house_tables import Grid, Tables

CHOICES = {"lasts": (("scene", "The scene"), ("rest", "Until a rest"), ("removed", "Until used or cleared"))}


def _heritages(rules: Ruleset) -> Iterator[Cells]:
    yield "Heritage", "Fails on", "Overclocks on", "Overclock"
    for one in rules.tidal.heritage.heritages.values():
        gift = f"{one.overclock}: " * bool(gifts_of(one)) + overclock_in_words(one)
        yield one.name, f"{one.fails} or less", f"{one.overclocks} or more", gift[0].upper() + gift[1:]


TABLES = {"heritages": _heritages}


def grids(tables: Tables) -> Iterator[Grid]:
    topic = "Optional rules"
    switches = {"heritage.on": "Heritage at the Forge", "convergence.on": "Convergence", "galley.on": "The galley"}
    note = "These come from the author's other pages. The rule book has each in full."
    yield tables.listing(topic, "Presets", "tidal", switches, note)
    bands = {"fails": "fails up to", "overclocks": "Overclocks from", "armor": "Armor", "critical": "critical"}
    bands |= {"speed": "speed", "far": "double range"}
    yield tables.named(
        topic, "Heritages", ("tidal", "heritage", "heritages"), bands | {"overclock": "Overclock", "lasts": "lasts"}, ""
    )
    numbers = {
        "convergence.large_from": "The number of players that makes a Convergence larger",
        "galley.berry_heals": "What a Star Berry heals",
        "galley.sharing": "The Synergy that shares a Star Berry",
        "galley.spice_bonus": "The bonus from Spice on a group check",
    }
    note = "The Convergences themselves are powers in the library."
    yield tables.listing(topic, "Convergence and the galley", "tidal", numbers, note)
