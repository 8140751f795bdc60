"""Every power of the catalogue, at the table and in the forecast."""

import pytest
from msgspec.structs import replace

from ebbtide.exchange.catalogue import adding, entries
from ebbtide.forecast.run import forecast_fight
from ebbtide.loading.standing import visible_effects
from ebbtide.model.character import POOLS
from ebbtide.model.power import Power
from ebbtide.model.state import Party, State
from ebbtide.model.vocabulary import TARGETS, WHENS
from ebbtide.session.powers import powers_on_offer
from ebbtide.session.previews import Previews
from tests.core.forecast.replaying import ending, played
from tests.party import party_state
from tests.playing import Playing

FOE = "Brine Stalker"
POWERS = {
    game: [one for one in entries(State(Party(games=(game,)))) if isinstance(one, Power)]
    for game in ("tidal", "dwindle")
}
# What sets off each of Bo's triggers. With Dwindle alone, an enemy rolls no d20.
SET_OFF = {
    "hit": f"Bo attack {FOE} trigger rolled 19",
    "hitting": f"Bo attack {FOE} trigger rolled 19",
    "kill": "Bo attack Reef Crab rolled 19",
    "miss": f"Bo attack {FOE} rolled 1",
    "missed": f"{FOE} attack Bo trigger rolled 1",
    "struck": f"{FOE} attack Bo trigger rolled 19",
    "damaged": f"{FOE} attack Bo trigger rolled 19",
    "ally struck": f"{FOE} attack Cy trigger rolled 19",
    "below": "Bo damage 19",
    "down": "Bo damage 99",
}


def ready_for(power, game):
    """Return a fight in which Bo knows the power, and all that it asks for holds."""
    state = party_state()
    table = Playing(replace(state, party=replace(state.party, games=(game,))))
    table.do(adding(table.state, power), f'teach "{power.name}" to Bo')
    table.do(f"encounter Ambush add {FOE}", "encounter Ambush add Reef Crab", "start Ambush")
    table.do("Reef Crab set hp 1", f"{FOE} set hp 15", "Cy set hp 3")
    if game == "tidal":
        table.do("stash set prism 1", *(f"Bo set {pool} 5" for pool in POOLS))
    if power.needs:
        table.do(f"Bo condition {power.needs}")
    if power.only and power.only.has:
        table.do(f"{FOE} condition {power.only.has}")
    return table


def use(table, power, game):
    """Cast it or set it off, and return the log."""
    if WHENS[power.when].cast:
        aim = "Cy" if TARGETS[power.targets].friendly else FOE
        is_named = power.targets in ("enemy", "ally") or power.most
        lines = [f'Bo cast "{power.name}"' + (f" on {aim}" if is_named else "")]
    elif power.when == "enters":
        lines = ["zone Quay, Deck", f'zone Deck with "{power.name}"', "Bo move Deck"]
    elif power.when in ("enemy turn start", "round start"):
        lines = ["next"] * 7
    else:
        line = SET_OFF[power.when]
        is_unrolled = game == "dwindle" and line.startswith(FOE)
        lines = [line.removesuffix(" rolled 19") if is_unrolled else line]
    log = ""
    for line in lines:
        table.do(line)
        log += table.log
    return log


@pytest.mark.parametrize(
    ("game", "power"), [pytest.param(game, one, id=f"{game} {one.name}") for game in POWERS for one in POWERS[game]]
)
def test_each_power_can_be_cast_or_set_off(game, power):
    table = ready_for(power, game)
    assert all(one.gist for one in powers_on_offer(Previews(table.state), table["Bo"].id))
    if power.when == "always":
        assert [one.name for one in visible_effects(table.state, table["Bo"])] == [power.steps[0].condition]
    else:
        assert power.name in use(table, power, game)


@pytest.mark.parametrize(
    "power", {one.name: one for one in POWERS["dwindle"] + POWERS["tidal"]}.values(), ids=lambda one: one.name
)
def test_a_forecast_with_each_power_replays_through_the_moves(power):
    table = Playing(party_state())
    knower = FOE if "enemy" in power.tags else "Bo"
    table.do(adding(table.state, power), f'teach "{power.name}" to {knower}')
    table.do(f"encounter Ambush add {FOE}", "encounter Ambush add Reef Crab", "start Ambush")
    (replay,) = forecast_fight(table.state, fights=3, replays=1, seed=1).replays
    real = ending(played(table.state, replay.lines))
    assert {field: getattr(replay, field) for field in real} == real
