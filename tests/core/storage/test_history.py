import pytest

from ebbtide import Campaign
from ebbtide.storage import history
from ebbtide.storage.database import driver
from ebbtide.storage.history import LogQuery
from tests.party import party_state


def found(campaign, **query):
    return [entry.id for entry in campaign.log(LogQuery(**query))]


def test_search_finds_the_start_of_each_word_whatever_its_case_or_accents(campaign):
    for line in ("note The Léviathan wakes", "note A leviathan sleeps", "note Unquestionably wet"):
        campaign.do(line)
    assert found(campaign, search="LEVI") == [2, 1]
    assert found(campaign, search="wak lév") == [1]
    assert found(campaign, search="unquestionabl") == [3]
    assert found(campaign, search="viathan") == []


@pytest.mark.parametrize("search", ['"', "a OR b", "NEAR(", "*", "words:x", "'; DROP TABLE history", "\udcff", "\0"])
def test_a_search_is_only_ever_words(campaign, search):
    campaign.do("note Kelp")
    assert found(campaign, search=search) == ([] if any(letter.isalpha() for letter in search) else [1])


def test_dropped_entries_are_not_found_and_their_ids_not_used_again(campaign):
    for line in ("note Kelp", "note Kelp", "undo"):
        campaign.do(line)
    assert [entry.undone for entry in campaign.log(LogQuery(search="kelp"))] == [True, False]
    campaign.do("note Coral")
    assert (found(campaign, search="kelp"), found(campaign)) == ([1], [3, 1])


def test_filters_combine_and_pages_follow_on(campaign):
    for line in ("note Kelp", "new session", "note Kelp", "improvise", "note Kelp", "end", "improvise", "note Kelp"):
        campaign.do(line)
    first, second = campaign.chapters()
    assert (first.session, second.fight) == (2, campaign.state.fight.id)
    assert found(campaign, fight=first.fight) == [6, 5, 4]
    assert found(campaign, search="kelp", session=2) == [8, 5, 3]
    assert found(campaign, search="kelp", session=9) == []
    assert found(campaign, search="kelp", session=2, fight=first.fight, moves=["note"]) == [5]
    assert found(campaign, search="kelp", moves=["end"]) == []
    assert found(campaign, moves=["note", "end"], before=8, limit=3) == [6, 5, 3]


def test_a_long_history_costs_no_more_to_use_and_grows_slowly(tmp_path):
    """Counted in SQLite's own steps, which unlike time are the same on every run."""

    def steps(campaign):
        counted = []
        driver(campaign._file._connection).set_progress_handler(lambda: counted.append(1), 1)
        campaign.do("Bo set hp 3")
        campaign.undo()
        for query in ({}, {"search": "b"}, {"search": "hp", "session": 1}, {"moves": ["set", "note"]}, {"session": 1}):
            assert len(found(campaign, limit=20, **query)) == 20
        campaign.redo()
        driver(campaign._file._connection).set_progress_handler(None, 1)
        return len(counted)

    with Campaign.create_from(tmp_path / "Long.ebbtide", party_state()) as campaign:
        empty, costs = campaign.path.stat().st_size, []
        for moves in (60, 540):
            for number in range(moves):
                campaign.do(f"Bo set hp {number % 2 + 1}")
            costs.append(min(steps(campaign) for _ in range(3)))
        assert costs[1] <= 1.3 * costs[0]
        assert (campaign.path.stat().st_size - empty) / 600 <= 1500


def test_a_move_after_an_undo_leaves_the_earlier_ones_to_be_found(campaign):
    for line in ("note Kelp", "note Coral", "note Sand", "undo", "note Shell"):
        campaign.do(line)
    assert found(campaign, search="kelp") == [1]


def test_an_entrys_events_are_read_back(campaign):
    campaign.do("Bo damage 4 piercing")
    entry = campaign.next_undo()
    assert [(one.kind, one.who.name, one.amount) for one in entry.events] == [("hurt", "Bo", 4)]
    with campaign._file.transaction() as connection:
        key = history.append(connection, entry, entry.id)
        assert history.first_after(connection, entry.id, key).events == entry.events
