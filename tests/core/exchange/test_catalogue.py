import pytest
from msgspec.structs import replace

from ebbtide import Refusal
from ebbtide.exchange.catalogue import adding, entries, starter_enemies
from ebbtide.exchange.sample import sample_state
from ebbtide.model.catalogue_entries import everything
from ebbtide.model.invariants import check_state
from ebbtide.model.library import library_of
from ebbtide.model.power import Condition, Power
from ebbtide.model.state import Party, State
from tests.inventing import new_condition
from tests.playing import Playing


def test_each_entry_can_be_added_alone_to_an_empty_campaign():
    for entry in everything().values():
        table = Playing(State())
        table.do(adding(table.state, entry))
        check_state(table.state)
        with pytest.raises(Refusal, match="already has"):
            adding(table.state, entry)


def test_a_power_brings_what_it_needs_but_uses_the_conditions_that_the_gm_has():
    table = Playing(State())
    table.do(new_condition("poisoned", text="Mine"))
    table.do(adding(table.state, *(everything()[Power, name] for name in ("Stonefish Barb", "All Hands", "Saw Teeth"))))
    assert [one.name for one in table.state.conditions.values()] == ["poisoned", "Bleeding"]
    assert [one.name for one in table.state.enemies.values()] == ["Mudskip Poacher"]
    assert library_of(table.state).power("Stonefish Barb").steps[1].condition == "poisoned"


def test_starter_enemies_bring_their_powers():
    table = Playing(State())
    table.do(adding(table.state, *starter_enemies()))
    assert library_of(table.state).power("Death Knell").needs == "Cracked Open"


@pytest.mark.parametrize(
    ("game", "unpaid"), [("tidal", ["checks"]), ("dwindle", ["spirit", "synergy", "focus", "resilience"])]
)
def test_nothing_is_offered_whose_cost_would_not_be_charged(game, unpaid):
    powers = [one for one in entries(State(Party(games=(game,)))) if not isinstance(one, Condition)]
    assert len(powers) > 25
    assert [one.name for one in powers if any(getattr(one.cost, field) for field in unpaid)] == []


@pytest.mark.parametrize("games", [("tidal", "dwindle"), ("tidal",), ("dwindle",)])
def test_the_samples_characters_elites_and_bosses_all_know_something_that_suits(games):
    state = sample_state(games)
    assert {one.name for one in state.powers.values()} <= {one.name for one in (*entries(state), *state.items.values())}
    check_state(state)
    assert all(one.powers for one in state.roster)
    assert all(one.powers for one in state.enemies.values() if one.role in ("elite", "boss"))


def test_the_drowned_bell_has_a_second_phase_with_a_move_that_recharges():
    state = sample_state()
    table = Playing(replace(state, party=replace(state.party, games=("tidal",))))
    table.do('start "The Bell Chamber" level medium rolled 5 4 3 2 1 20 19 6')
    knell = "The Drowned Bell cast Death Knell rolled 1 20 20 20 20 20 20"
    with pytest.raises(Refusal, match="needs The Drowned Bell to be Cracked Open"):
        table.do(knell)
    table.do("The Drowned Bell damage 70", knell)
    with pytest.raises(Refusal, match="recharging"):
        table.do(knell)
