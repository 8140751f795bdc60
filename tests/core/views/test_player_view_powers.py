from ebbtide import Campaign
from ebbtide.storage.history import LogQuery
from ebbtide.views.player_view import player_view
from tests.inventing import apply, new_power, with_library
from tests.party import party_state
from tests.playing import Playing


def test_a_hidden_enemy_is_not_given_away_by_its_aura():
    table = Playing(with_library(party_state()))
    table.do(new_power("Dread", apply("Blinded"), when="always", targets="enemies"), "teach Dread to Brine Stalker")
    table.do('encounter Den add 1 "Reef Crab"', 'encounter Den add 1 "Brine Stalker" hidden', "start Den")
    assert "Blinded" not in repr(player_view(table.state))
    table.do("Brine Stalker reveal")
    assert [mark.name for mark in player_view(table.state).party[0].marks] == ["Blinded"]


def test_the_players_see_conditions_and_no_power_that_is_unused_or_recharging(tmp_path):
    with Campaign.create_from(tmp_path / "Den.ebbtide", with_library(party_state())) as campaign:

        def seen():
            return repr(player_view(campaign.state, campaign.log(LogQuery(limit=1))))

        for name in ("Ink Cloud", "Gulp", "Deep Born"):
            campaign.do(f"teach {name} to Brine Stalker")
        campaign.do('encounter Den add 1 "Brine Stalker"')
        campaign.do("start Den rolled 20 15 14 13 12 1")
        assert [name for name in ("Ink Cloud", "Gulp", "Deep Born", "Of the Deep") if name in seen()] == ["Of the Deep"]
        campaign.do("Brine Stalker cast Ink Cloud rolled 1 1 1 1 1")
        assert "Blinded" in seen()
        for _ in range(5):
            campaign.do("next")
            assert "Ink Cloud" not in seen()
        assert [throw.label for throw in campaign.log(LogQuery(limit=1))[0].throws] == ["Recharge Ink Cloud"]
