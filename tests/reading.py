"""Short ways to read a state in the tests of the rules."""

import json

from ebbtide.model.character import POOLS
from ebbtide.model.purse import SHELLS
from tests.party import DATA

ODDS = json.loads((DATA / "odds.json").read_text(encoding="utf-8"))


def pools(character):
    """Spirit, Synergy, Focus and Resilience."""
    return tuple(character.tidal.pools[pool].now for pool in POOLS)


def shells(purse):
    """Common, Prism and Glimmer."""
    return tuple(purse.get(shell, 0) for shell in SHELLS)


def rank(table, name, resource):
    return table[name].rank(resource, table.state.party.tier)


def effects(combatant):
    return [effect.name for effect in combatant.effects]


def order(table):
    return [table.state.find(place.who).name for place in table.state.fight.lineup]


def turn(table):
    """The round, and whose turn it is."""
    fight = table.state.fight
    return fight.round, table.state.find(fight.current.who).name
