from random import Random

from ebbtide.session.log import whole_log
from ebbtide.storage.history import LogQuery
from ebbtide.views.transcript import transcript


def test_a_transcript_goes_by_game_session_fight_and_round(campaign):
    lines = (
        "note Dawn",
        "improvise level medium rolled 5 4 3 2 1",
        "Ed shield",
        *["next"] * 5,
        "end",
        "note Dusk",
        "new session",
        "note Forgotten",
        "undo",
    )
    for line in lines:
        campaign.do(line, dice=Random(1))
    text = transcript("Test", reversed(campaign.log(LogQuery())))
    assert [line for line in text.splitlines() if line.startswith("#")] == [
        "# Test",
        "## Game session 1",
        "### Unprepared fight",
        "#### Round 1",
        "#### Round 2",
        "### After the fight",
        "## Game session 2",
    ]
    assert "\n- **Ed** uses Spiritual Shield: +2 Armor. (Spirit 6 → 4)\n" in text
    assert "is up" not in text
    assert "Forgotten" not in text


def test_a_log_of_many_pages_is_read_whole_and_in_order(campaign):
    for number in range(230):
        campaign.do(f"note {'even' if number % 2 == 0 else 'odd'} {number}")
    newest_first = campaign.log(LogQuery(limit=500, light=True))
    assert len(newest_first) == 230 and list(whole_log(campaign, LogQuery())) == newest_first[::-1]
    assert list(whole_log(campaign, LogQuery(search="odd"))) == newest_first[::2][::-1]
