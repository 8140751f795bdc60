"""The starter adventures come whole into any campaign, and suit the party that is there."""

import re

import pytest

from ebbtide import Campaign
from ebbtide.compiled import is_compiled
from ebbtide.exchange.adventures import adding_adventure, adventure_for
from ebbtide.exchange.sample import sample_state
from ebbtide.forecast.run import forecast_encounter
from ebbtide.forecast.scenario import after
from ebbtide.model.state import GAME_KEYS, Party, State
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.links import links_in
from ebbtide.session.new_party import adding_party
from ebbtide.views.story.plan import linked_from


def with_party(games, size):
    state = State(Party("New", games))
    return after(state, adding_party(state, ", ".join(["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal"][:size])))


def added(state, game):
    return after(state, adding_adventure(state, adventure_for(game)))


def led_to(state, since):
    """What each link in the notes and encounters after this id leads to."""
    texts = [(one, one.text) for one in state.notes.values()] + [(None, one.notes) for one in state.encounters.values()]
    ids = [*state.notes, *state.encounters]
    new = (text for key, text in zip(ids, texts, strict=True) if key > since)
    return {link.to: Directory(state).follow(link, note)[0] for note, text in new for link in links_in(text)}


@pytest.mark.parametrize("game", GAME_KEYS)
def test_the_plan_leads_to_every_part(game):
    state = added(State(Party("New", (game,))), game)
    linked = linked_from(state, state.notes[state.last_id])
    assert [len(part) for part in (linked.people, linked.shops, linked.tables, linked.encounters)] == [4, 1, 1, 2]
    assert [to for to, found in led_to(state, 0).items() if not found] == []
    assert [one.is_challenge for one in state.clocks.values()] == [False, True]
    assert all(one.zones and one.treasure for one in linked.encounters)
    assert {ware.name for ware in linked.shops[0].wares} <= {item.name for item in state.items.values()}


@pytest.mark.parametrize("game", GAME_KEYS)
def test_it_is_one_undo_in_a_campaign_under_way(tmp_path, game):
    with Campaign.create_from(tmp_path / "Old.ebbtide", sample_state()) as campaign:
        before = campaign.state
        campaign.play(adding_adventure(before, adventure_for(game)))
        assert len(campaign.state.encounters) == len(before.encounters) + 2
        campaign.undo()
        assert (campaign.state.notes, campaign.state.items) == (before.notes, before.items)
        assert (campaign.state.encounters, campaign.state.clocks) == (before.encounters, before.clocks)


def test_a_second_copy_links_to_its_own_parts_and_leaves_the_first_alone():
    once = added(State(Party("New", ("dwindle",))), "dwindle")
    twice = added(once, "dwindle")
    shared = {one.name for one in led_to(twice, once.last_id).values() if one.id <= once.last_id}
    assert shared == {"The Assessor"}
    assert all(twice.notes[key] == note for key, note in once.notes.items())
    assert [one.encounter for one in twice.clocks.values() if one.encounter] == sorted(twice.encounters)[1::2]


def test_dwindles_says_nothing_of_the_other_game():
    state = added(State(Party("New", ("dwindle",))), "dwindle")
    parts = (state.notes, state.items, state.shops, state.clocks, state.powers, state.conditions)
    prose = [one.text for part in parts for one in part.values()]
    prose += (f"{one.notes} {one.rest} {one.way_round}" for one in state.encounters.values())
    assert re.findall(r"(?i)\b(?:accuracy|evasion|pools?|spirit|synergy|resilience|shells?)\b", " ".join(prose)) == []


@pytest.mark.parametrize("size", range(3, 9))
@pytest.mark.parametrize("game", GAME_KEYS)
def test_three_to_eight_new_characters_win_the_first_fight_19_times_in_20(game, size):
    state = added(with_party((game,), size), game)
    fights = 1_000 if is_compiled() else 60
    assert forecast_encounter(state, min(state.encounters), fights=fights, seed=7).win_rate >= 0.95
