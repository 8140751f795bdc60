"""Learning how a table spends from its log."""

import pytest

from ebbtide import Campaign
from ebbtide.forecast.past_fights import learned_from, past_fights, read_back
from ebbtide.forecast.run import forecast_encounter
from ebbtide.forecast.wording import habits_in_words
from ebbtide.loading.tactics import Habit
from ebbtide.model.encounter import Squad
from tests.core.forecast.cases import enemy, party, prepare
from tests.core.forecast.simulated_table import measured

A_ROUND = (
    "Cy attack Ogre aim rolled 2 2",
    "next",
    "Ed attack Ogre rolled 19 1",
    "Ed assist Cy",
    "next",
    "Ogre attack Ed shrug rolled 15",
    "next",
)


@pytest.fixture
def played(tmp_path):
    table = party("Cy", "Ed")
    prepare(table, Squad(enemy(table, "Ogre", "4", hp=99, evasion=20)))
    with Campaign.create_from(tmp_path / "Test.ebbtide", table.state) as campaign:
        for line in ("start Test rolled 20 10 1", *A_ROUND * 3, "end"):
            campaign.do(line)
        yield campaign


def fights_of(campaign):
    return past_fights(campaign.state, read_back(campaign.recent))


def test_each_chance_that_could_be_afforded_is_counted(played):
    learned = learned_from(fights_of(played))
    cy, ed = (one.id for one in played.state.present)
    assert learned.fights == 1
    assert {key: learned.habits[key] for key in [(cy, "aim"), (ed, "aim"), (ed, "assist"), (cy, "assist")]} == {
        (cy, "aim"): Habit(3, 3),
        (ed, "aim"): Habit(0, 3),
        (ed, "assist"): Habit(3, 3),
        (cy, "assist"): Habit(0, 3),
    }
    assert (learned.habits[ed, "shrug"], learned.habits[ed, "critical"]) == (Habit(3, 3), Habit(0, 3))
    # Ed was never hurt, so had no chance of a Second Wind.
    assert (ed, "second wind") not in learned.habits
    words = dict(habits_in_words(played.state, learned))
    assert words["Cy"].startswith("always takes Aim Carefully; never takes ")
    assert "always takes Shrug It Off" in words["Ed"]


def test_only_finished_fights_that_are_not_undone_count(played):
    before = fights_of(played)
    assert [(one.aftermath.drained, one.before.fight) for one in before] == [(9, None)]
    for line in ("start Test rolled 20 10 1", *A_ROUND):
        played.do(line)
    assert [one.habits for one in fights_of(played)] == [before[0].habits]
    played.do("end")
    assert len(fights_of(played)) == 2
    played.do("undo")
    assert [one.habits for one in fights_of(played)] == [before[0].habits]


def test_a_fight_that_was_paused_and_had_only_some_of_the_party_is_one_fight(played):
    for line in ("start Test with Ed rolled 20 1", "Ed aim", "pause", "Cy aim", "resume Test", "end"):
        played.do(line)
    last = fights_of(played)[-1]
    assert [one.name for one in last.before.present] == ["Ed"]
    assert [word for _, word in last.habits] == ["aim"]


def test_a_habit_counts_for_more_as_its_chances_grow():
    table = party("Cy", games=("tidal",))
    # Typical would never Aim at so easy a mark, and one blow fells it.
    encounter = prepare(table, Squad(enemy(table, "Fly", "0", hp=1, evasion=0)))
    for chances, expected in ((0, 0), (2, 0.5), (18, 0.9)):
        habits = {(table["Cy"].id, "aim"): Habit(chances, chances), (table["Cy"].id, "critical"): Habit(0, 999)}
        forecast = forecast_encounter(table.state, encounter, fights=4_000, seed=1, habits=habits, level="low")
        assert forecast.fates[0].spent["focus"] == pytest.approx(expected, abs=0.04)


def test_ten_fights_teach_it_a_simulated_table():
    """The benchmark has enough fights to pin the interval down; these only show that it is near."""
    result = measured(seeds=(1, 2), real_fights=15, forecast_fights=1_000, encounters=1)
    assert result["table_error"] <= result["typical_error"] / 2
    assert 0.6 <= result["held"] <= 0.97
