"""What paper says must be what play would find."""

from msgspec.structs import replace

from ebbtide.exchange.sample import sample_state
from ebbtide.model.encounter import Tweak
from ebbtide.model.value import write
from ebbtide.views.common.blocks import Dial
from ebbtide.views.sheets.clocks import clocks_sheet
from ebbtide.views.sheets.encounter import encounter_sheet
from ebbtide.views.sheets.next_session import refilled
from ebbtide.views.sheets.party import party_sheet
from ebbtide.views.sheets.summary import blank_summary, character_summary
from tests.inventing import apply, damage, new_condition, new_power
from tests.paper import blocks_in, said
from tests.playing import named


def test_a_summary_of_any_size_has_the_gms_own_text_but_not_its_secrets(table):
    table.do(
        new_condition("Marked", text="The gulls follow them."),
        new_power("Point", apply("Marked"), text="Only at sea. %%It is cursed.%%"),
        "teach Point to Bo",
    )
    for size in ("page", "half", "tent"):
        words = said(character_summary(table.state, table["Bo"], size=size))
        assert ("Only at sea." in words, "The gulls follow them." in words, "cursed" in words) == (True, True, False)


def test_a_wind_up_says_when_it_lands_and_temporary_hp_have_a_box(table):
    table.do(new_power("Heave", damage("2d6"), windup=1, broken_by=5), "teach Heave to Bo", "Bo temp hp 7")
    table.do('encounter Den add 1 "Reef Crab"', "start Den", "Bo cast Heave on Reef Crab")
    words = said(character_summary(table.state, table["Bo"]))
    assert "Winding up Heave (lands in round 2, a hit of 5 breaks it)" in words
    assert "Temp HP 7" in words


def test_next_weeks_sheet_gets_back_what_a_new_game_session_gives_and_loses_nothing(table):
    table.do("Cy check 20 surge rolled 2 3", "Cy temp hp 4", "Ana use class rolled 1", "Ana use wealth rolled 1")
    ahead = refilled(table.state)
    cy, ana = named(ahead, "Cy"), named(ahead, "Ana")
    assert (cy.tidal.surged, cy.temp_hp, cy.tidal.pools) == (False, 4, table["Cy"].tidal.pools)
    assert (ana.rank("class", 3), ana.rank("wealth", 3)) == (3, 1)


def test_the_party_sheet_has_trauma_and_plot_points():
    state = write(sample_state(), ("party", "plot_points"), 4)
    words = said(party_sheet(state, [named(state, "Bo")]))
    assert "Plot Points 4" in words
    assert "Trauma [ ] 1 [x] 2 [ ] 3" in words


def test_abilities_have_their_rank_and_the_blank_sheet_has_backgrounds():
    state = sample_state()
    assert "Riptide Cut 8 damage rank 8" in said(character_summary(state, named(state, "Ana")))
    assert "Backgrounds" in repr(blank_summary(state))


def test_the_blank_sheet_asks_for_a_tier_only_where_a_character_has_one():
    asked = ["label='Tier'" in repr(blank_summary(sample_state((game,)))) for game in ("tidal", "dwindle")]
    assert asked == [True, False]


def test_an_encounter_is_printed_with_its_own_numbers(table):
    table.do('encounter Den add 1 "Reef Crab"')
    tougher = replace(table["Den"], tweaks=(Tweak("hp", 10, table["Reef Crab"].id),))
    assert "HP 25 20 17" in said(encounter_sheet(table.state, tougher))


def test_a_clock_is_drawn_as_it_stands_and_a_challenge_has_both_its_tracks(table):
    table.do("clock Alarm 6", "tick Alarm 2", "challenge Chase 3 before 2")
    sheet = clocks_sheet(table.state, list(table.state.clocks.values()))
    assert list(blocks_in(sheet, Dial)) == [Dial(6, 2)]
    assert "Successes [ ] [ ] [ ] Failures [ ] [ ]" in said(sheet)
