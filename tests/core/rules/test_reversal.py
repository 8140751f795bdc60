import os
import re
from random import Random

import pytest
from msgspec.structs import replace

from ebbtide import Campaign, Refusal, limits
from ebbtide.model.changes import changes_between
from ebbtide.model.contact import Contact
from ebbtide.moves.move import call
from ebbtide.rules.registry import attempt
from ebbtide.session.transfer import create_whole, whole_campaign
from ebbtide.storage.history import LogQuery
from ebbtide.storage.inspection import check_file
from ebbtide.views.transcript import transcript
from tests.playing import named
from tests.random_play import RandomPlay
from tests.spoiling import sql


@pytest.fixture
def aimed(campaign):
    """The entry in which Ana aims, in a fight."""
    for line in ('encounter Crabs add 2 "Reef Crab"', "start Crabs", "Ana aim"):
        campaign.do(line)
    return campaign.next_undo().id


def test_a_spend_is_reversed_past_other_peoples_and_leaves_the_drain_right(campaign, aimed):
    campaign.do("Cy precision")
    campaign.reverse(aimed)
    ana = named(campaign.state, "Ana")
    assert (ana.tidal.pools["focus"].now, ana.effects, campaign.state.fight.drained) == (6, (), 3)


def test_a_spend_that_was_used_names_the_move_that_used_it(campaign, aimed):
    campaign.do("Ana attack Reef Crab 1")
    with pytest.raises(Refusal, match="'Ana Marín attacks Reef Crab 1' changed the same thing later"):
        campaign.reverse(aimed)


def test_a_spend_from_an_earlier_fight_leaves_this_ones_drain_alone(campaign, aimed):
    campaign.do("Cy spend focus 2")
    spent = campaign.next_undo().id
    for line in ("end", "start Crabs", "Ed shield"):
        campaign.do(line)
    campaign.reverse(spent)
    assert (named(campaign.state, "Cy").tidal.pools["focus"].now, campaign.state.fight.drained) == (9, 2)


def made(campaign, *lines):
    """Play these lines, and return the id of the first one's entry."""
    keys = []
    for line in lines:
        campaign.do(line, dice=Random(1))
        keys.append(campaign.next_undo().id)
    return keys[0]


def refusal_of(campaign, key):
    before = campaign.revision
    with pytest.raises(Refusal) as refusal:
        campaign.reverse(key)
    assert campaign.revision == before
    return str(refusal.value)


def test_reversing_a_start_leaves_no_fight_and_a_sound_file(campaign):
    campaign.do('encounter Crabs add 2 "Reef Crab"')
    before = campaign.state
    campaign.reverse(made(campaign, "start Crabs"))
    assert replace(campaign.state, last_id=before.last_id) == before
    assert check_file(campaign.path).moves == 3


def test_a_start_names_the_moves_of_its_fight(campaign, aimed):
    made(campaign, "Ed shield", "Cy aim", "next")
    message = refusal_of(campaign, aimed - 1)
    assert re.search(
        "'Ana Marín uses Aim Carefully', 'Ed[^']*', 'Cy uses Aim Carefully' and others changed the same thing later",
        message,
    )


@pytest.mark.parametrize(
    "lines",
    [
        ("Ed shield", "Ed damage 6"),
        ("Bo set evasion 30", "Reef Crab 1 attack Bo rolled 15"),
        ("Cy set accuracy 20", "Cy attack Reef Crab 1 rolled 2"),
        ('encounter Crabs add 1 "Reef Crab"', "end", "start Crabs"),
    ],
    ids=lambda lines: lines[0],
)
def test_a_move_that_only_read_what_it_changed_is_named(campaign, aimed, lines):
    key = made(campaign, *lines)
    assert f"'{campaign.next_undo().label}' relied on it" in refusal_of(campaign, key)


def test_a_move_that_would_have_gone_the_same_is_no_obstacle(campaign, aimed):
    campaign.reverse(made(campaign, "Ed shield", "Ed damage 6 piercing", "Bo damage 3"))
    assert named(campaign.state, "Ed").effects == ()


def test_an_edit_that_refers_to_what_it_made_is_named(campaign):
    key = made(campaign, "new character Zed")
    campaign.play(call("save", entity=Contact(0, "Old Pell", known_by=named(campaign.state, "Zed").id)))
    assert f"'{campaign.next_undo().label}' relied on it" in refusal_of(campaign, key)


def test_an_entry_without_a_call_is_judged_by_what_it_wrote(campaign, aimed):
    key = made(campaign, 'add 1 "Needlefish"', "Ana strike Cy on Needlefish")
    label = campaign.next_undo().label
    campaign.close()
    sql(campaign.path, "UPDATE history SET call = 'null'")
    with Campaign.open(campaign.path) as reopened:
        assert f"'{label}'" in refusal_of(reopened, key)


def test_once_the_later_move_is_reversed_the_earlier_one_can_be(campaign):
    full = named(campaign.state, "Bo").hp
    key = made(campaign, "Bo set hp 5", "Bo set hp 3")
    campaign.reverse(key + 1)
    campaign.reverse(key)
    assert named(campaign.state, "Bo").hp == full


def test_an_entry_is_marked_for_as_long_as_its_reversal_stands(campaign):
    def marked():
        return [entry.id for entry in campaign.log(LogQuery()) if entry.reversed]

    campaign.reverse(made(campaign, "Bo set hp 5"))
    assert marked() == [1]
    assert "already reversed" in refusal_of(campaign, 1)
    assert "Bo" not in transcript("Test", reversed(campaign.log(LogQuery())))
    campaign.undo()
    assert marked() == []
    campaign.redo()
    campaign.reverse(2)
    assert (marked(), named(campaign.state, "Bo").hp) == ([2], 5)


def test_the_mark_follows_an_entry_into_an_exported_campaign(campaign, tmp_path):
    made(campaign, "Bo set hp 4")
    campaign.undo()
    campaign.reverse(made(campaign, "Bo set hp 5", "Cy set hp 5"))
    create_whole(tmp_path / "Copy.ebbtide", whole_campaign(campaign))
    with Campaign.open(tmp_path / "Copy.ebbtide") as copy:
        assert [entry.reversed for entry in copy.log(LogQuery())] == [False, False, True]


def test_a_move_too_far_back_is_refused(campaign, monkeypatch):
    monkeypatch.setattr(limits, "REVERSIBLE", 2)
    key = made(campaign, "Bo set hp 5", "Cy set hp 5", "note Kelp")
    assert "Only the last 2 moves" in refusal_of(campaign, key)
    campaign.reverse(key + 1)


@pytest.mark.parametrize("seed", range(int(os.environ.get("EBBTIDE_REVERSAL_GAMES", "2"))))
def test_any_reversal_is_refused_by_name_or_leaves_what_play_without_the_move_would(campaign, seed):
    campaign.do('encounter Crabs add 2 "Reef Crab"')
    campaign.do("start Crabs", dice=Random(seed))
    play, moves, accepted = RandomPlay(seed), [], 0
    for _ in range(40):
        before = campaign.state
        chosen = play.choose(before)[:2]
        moves.append((campaign.play(*chosen), before, *chosen))
        if len(moves) < 4:
            continue
        (entry, state, *_), *later = moves[-4:]
        try:
            campaign.reverse(entry.id)
        except Refusal as refusal:
            assert not entry.changes or any(f"'{other.label}'" in str(refusal) for other, *_ in later)
            continue
        accepted += 1
        # An editor's call carries values from the campaign as it was, so only typed moves can be played without it.
        if all(other.call.words for other, *_ in later):
            for _, was, called, answers in later:
                state = attempt(replace(state, last_id=was.last_id), called, answers, Random(0)).table.state
            assert [
                one for one in changes_between(state, campaign.state) if not {"drained", "acted"} & {*one.path}
            ] == []
        moves.clear()
    assert accepted
    check_file(campaign.path)
