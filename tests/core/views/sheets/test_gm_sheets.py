from msgspec.structs import replace

from ebbtide.exchange.sample import sample_state
from ebbtide.model.value import write
from ebbtide.views.common.blocks import Boxes
from ebbtide.views.sheets.encounter import Outlook, encounter_sheet
from ebbtide.views.sheets.party import party_sheet
from ebbtide.views.sheets.reference import reference_sheet
from tests.paper import blocks_in, said
from tests.playing import named


def only(game):
    return write(sample_state(), ("party", "games"), (game,))


def test_the_party_sheet_has_everyone_and_the_stash_but_no_secrets():
    state = sample_state()
    words = said(party_sheet(state, state.roster))
    assert all(one.name in words for one in state.roster)
    assert "34 Common" in words
    assert "HP 22 / 26" in words
    assert "Pearl Witch" not in words
    assert "22 / 26" not in said(party_sheet(state, state.roster, blank=True))


def test_an_enemy_has_its_stats_at_each_level_and_boxes_for_each_one(table):
    table.do('encounter "Reef Ambush" add 6 "Reef Crab"')
    sheet = encounter_sheet(table.state, table["Reef Ambush"], Outlook(2000, 0.874, 3.26, 0.221))
    words = said(sheet)
    assert "High Medium Low Depleted HP 13 10 9 10 Accuracy +4 +3 +3 +3" in words
    assert "Party wins 87% Rounds 3.3 Drain 22%" in words
    assert "Soft underside" in words
    assert sum((one.count, one.spare) == (10, 3) for one in blocks_in(sheet, Boxes)) == 6


def test_drains_hazards_and_objectives_are_spelled_out():
    state = sample_state()
    raid = named(state, "Undertow's Wake")
    words = said(encounter_sheet(state, raid))
    assert all(drain.name in words for drain in state.enemies[raid.squads[0].enemy].drains)
    assert "Crushing depth 1 Resilience from everyone, in round 3" in words
    assert "1d4 damage to one character, each round from round 2" in said(encounter_sheet(state, state.encounters[202]))
    assert "Each regains 2 in every pool · 1 Glimmer for the stash" in words


def test_an_ally_is_not_scaled(table):
    table.do('encounter "Escort" add 1 "Reef Crab"')
    escort = replace(table["Escort"], squads=(replace(table["Escort"].squads[0], ally=True),))
    words = said(encounter_sheet(table.state, escort))
    assert "HP 10 · Accuracy +3" in words
    assert "HP 13" not in words


def test_the_reference_has_the_tables_as_this_table_plays_them():
    state = write(sample_state(), ("party", "house_rules"), {"tidal.forge.target": 18})
    words = said(reference_sheet(state, ["The Forge's target is 18."]))
    assert "Short Rest +50% +2 +50% full" in words
    assert "8–14 10 Common, 3 Prism, 1 Spice 1d4 in any one pool" in words
    assert "81–95 Shattered" in words
    assert "to reach 18" in words
    assert "The Forge's target is 18." in words
    # A d8 dwindles 2 times in 8, and lasts 4 + 3 + 2 uses.
    assert "3 d8 25% 9" in words


def test_dwindle_alone_has_room_for_its_odds():
    words = said(reference_sheet(only("dwindle"), []))
    # A d4 must hold once to give two uses, and twice to give three. A d20 reaches 15 on six faces.
    assert "d4 50% 25%" in words
    assert "d20 30% 25% 20% 15%" in words


def test_a_game_that_is_off_shows_on_no_sheet():
    others = {"tidal": ["Dwindle", "Trauma", "Wealth", "XP"], "dwindle": ["Tidal", "Resilience", "Evasion", "Common"]}
    for game, hidden in others.items():
        state = only(game)
        sheets = [party_sheet(state, state.roster), reference_sheet(state, [])]
        sheets += [encounter_sheet(state, one) for one in state.encounters.values()]
        assert [word for sheet in sheets for word in hidden if word in said(sheet)] == []


def test_a_track_too_long_for_one_card_of_the_party_sheet_is_a_line_on_all():
    state = only("tidal")
    bo = named(state, "Bo")

    def tracks_of_boxes(*most_hp):
        party = [replace(bo, hp=1, max_hp=most) for most in most_hp]
        return len(list(blocks_in(party_sheet(state, party), Boxes))) / len(party)

    assert (tracks_of_boxes(*[15] * 8), tracks_of_boxes(16, *[10] * 7)) == (5, 4)
    assert (tracks_of_boxes(30, 10), tracks_of_boxes(31, 10)) == (5, 4)
