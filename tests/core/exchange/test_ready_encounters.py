import pytest

from ebbtide import Campaign, Refusal
from ebbtide.compiled import is_compiled
from ebbtide.exchange.ready_encounters import ready_encounters, sized
from ebbtide.forecast.run import forecast_encounter
from ebbtide.model.state import Party, State
from ebbtide.session.new_party import adding_party
from tests.playing import Playing


def adding_encounter(state, ready):
    return sized(state, ready).adding(state)


@pytest.mark.parametrize("rules", ["tidal", "dwindle", "both"])
def test_each_can_be_added_to_a_new_campaign_and_started(tmp_path, rules):
    with Campaign.create(tmp_path / "new.ebbtide", rules=rules) as campaign:
        campaign.play(adding_party(campaign.state, "Mara,  Tom Reed\nWren,"))
        assert [one.name for one in campaign.state.present] == ["Mara", "Tom Reed", "Wren"]
        for ready in ready_encounters(campaign.state):
            campaign.play(adding_encounter(campaign.state, ready))
            campaign.do(f'start "{ready.encounter.name}"')
            fight = campaign.state.fight
            assert ready.enemies[0].name in {fight.bestiary[foe.enemy].name for foe in fight.foes.values()}
            campaign.undo()


@pytest.mark.parametrize("size", range(3, 9))
@pytest.mark.parametrize("games", [("tidal",), ("dwindle",), ("tidal", "dwindle")])
def test_three_to_eight_new_characters_win_each_beginner_s_one_19_times_in_20(games, size):
    table = Playing(State(Party(games=games)))
    table.do(adding_party(table.state, ", ".join("ABCDEFGH"[:size])))
    for ready in ready_encounters(table.state):
        if ready.gentle:
            table.do(adding_encounter(table.state, ready))
    fights = 400 if is_compiled() else 60
    wins = [forecast_encounter(table.state, key, fights=fights, seed=7).win_rate for key in table.state.encounters]
    assert len(wins) == 3
    assert min(wins) >= 0.95


def test_crowds_follow_the_party_and_a_second_copy_shares_its_enemies(tmp_path):
    with Campaign.create(tmp_path / "new.ebbtide") as campaign:
        assert [squad.count for squad in ready_encounters(campaign.state)[0].encounter.squads] == [4, 2]
        campaign.play(adding_party(campaign.state, "Mara, Tom, Wren"))
        for _ in range(2):
            campaign.play(adding_encounter(campaign.state, ready_encounters(campaign.state)[0]))
        first, second = campaign.state.encounters.values()
        assert [squad.count for squad in first.squads] == [2, 1]
        assert (second.squads, len(campaign.state.enemies)) == (first.squads, 2)
        assert second.name != first.name


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(" , ", "at least one"), ("Mara, Mara", "Mara"), ("a," * 21, "up to 20"), ("a" * 300, "letters")],
)
def test_a_party_that_cannot_be_adds_nobody(tmp_path, typed, cause):
    with Campaign.create(tmp_path / "new.ebbtide") as campaign:
        with pytest.raises(Refusal, match=cause):
            campaign.play(adding_party(campaign.state, typed))
        assert not campaign.state.characters


@pytest.mark.parametrize("typed", ["Andy, Rand and Tuck", "Andy, Rand, and Tuck", "Andy and Rand and Tuck"])
def test_and_parts_names_as_a_comma_does(tmp_path, typed):
    with Campaign.create(tmp_path / "New.ebbtide") as campaign:
        campaign.play(adding_party(campaign.state, typed))
        assert [one.name for one in campaign.state.roster] == ["Andy", "Rand", "Tuck"]
