"""A fight in three zones in a row: the party on the Dock, two crabs on the Deck, and the Stalker on the Mast."""

from ebbtide.exchange.sharing.packing import plan_share
from ebbtide.exchange.sharing.share_file import decoded
from tests.party import DATA, party_state
from tests.playing import Playing, named

PREPARED = (
    "encounter A add 2 Reef Crab",
    "encounter A add Brine Stalker",
    "encounter A zone Dock",
    "encounter A zone Deck next to Dock",
    "encounter A zone Mast next to Deck",
    "encounter A place Reef Crab in Deck",
)
START = "start A level medium rolled 20 18 16 14 12 6 1"


def prepared_harbour(games=("tidal", "dwindle")):
    table = Playing(party_state(games))
    table.do(plan_share(table.state, decoded("a.json", (DATA / "inventions.json").read_bytes())).intake.move)
    table.do(*PREPARED)
    return table


def harbour(games=("tidal", "dwindle")):
    table = prepared_harbour(games)
    table.do(START if "tidal" in games else START.replace(" level medium", ""))
    return table


def zone_of(state, name):
    fight = state.fight
    return next(one.name for one in fight.encounter.zones if one.id == fight.positions[named(state, name).id].zone)
