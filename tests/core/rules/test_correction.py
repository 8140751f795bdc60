import errno

import pytest

from ebbtide import Refusal
from ebbtide.session.prompts import Reply
from ebbtide.session.session import Session
from ebbtide.storage import history
from tests.playing import named


@pytest.fixture
def fight(campaign):
    for line in ("encounter Pool add 2 Brine Stalker", "start Pool level medium", "Bo set armor 0", "party heal 99"):
        campaign.do(line)
    return campaign


def lost(campaign, name):
    one = named(campaign.state, name)
    return one.max_hp - one.hp


def test_an_amount_is_corrected_past_later_moves(fight):
    for line in ("Bo damage 9", "Ana aim", "correct damage 4"):
        fight.do(line)
    assert lost(fight, "Bo") == 4
    assert named(fight.state, "Ana").effects


def test_a_target_is_corrected_with_the_same_dice(fight):
    fight.do("Cy attack Brine Stalker 1 rolled 18 6")
    dealt = lost(fight, "Brine Stalker 1")
    Session(fight).play_line("correct Cy attack Brine Stalker 2")
    assert dealt
    assert (lost(fight, "Brine Stalker 1"), lost(fight, "Brine Stalker 2")) == (0, dealt)


def test_a_miss_that_becomes_a_hit_asks_for_its_damage(fight):
    fight.do("Brine Stalker 1 set evasion 40")
    fight.do("Cy attack Brine Stalker 1 rolled 18")
    session = Session(fight)
    session.play_line("correct attack Brine Stalker 2")
    assert session.prompt().questions[0].label.startswith("Damage")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("correct Bo damage 4", "changed the same thing"),
        ("correct Bo damage 9", "already"),
        ("correct Bo stun", "no 'stun'"),
    ],
)
def test_a_refused_correction_changes_nothing(fight, line, reason):
    fight.do("Bo damage 9")
    fight.do("Bo heal 2")
    before = fight.revision
    with pytest.raises(Refusal, match=reason):
        fight.do(line)
    assert fight.revision == before


@pytest.mark.parametrize("in_a_session", [False, True])
def test_a_correction_is_one_undo_and_one_redo(fight, in_a_session):
    fight.do("Bo damage 9")
    wrong = fight.state
    session = Session(fight)
    (session.play_line if in_a_session else fight.do)("correct damage 4")
    while session.prompt():
        decline(session)
    right = fight.state
    fight.undo()
    assert (fight.state, fight.recent(1)[0].reversed) == (wrong, False)
    fight.redo()
    assert (fight.state, lost(fight, "Bo"), fight.next_redo()) == (right, 4, None)


def decline(session):
    prompt = session.prompt()
    session.reply(
        Reply(prompt.move, prompt.revision, {one.key: getattr(one, "default", False) for one in prompt.questions})
    )


def waiting_correction(fight):
    """The Stalker has no armor, so it loses just what is dealt."""
    for line in ("Brine Stalker 1 set armor 0", "Brine Stalker 1 damage 5"):
        fight.do(line)
    session = Session(fight)
    session.play_line("correct damage 1d6")
    assert session.prompt()
    return session


def roll(session, face):
    prompt = session.prompt()
    session.reply(Reply(prompt.move, prompt.revision, {prompt.questions[0].key: [face]}))


def test_a_correction_stores_nothing_until_it_is_made(fight):
    session = waiting_correction(fight)
    session.play_line("Ana aim")
    session.cancel()
    assert (lost(fight, "Brine Stalker 1"), session.prompt(), fight.next_redo()) == (5, None, None)
    assert [entry.move for entry in fight.recent(2)] == ["aim", "damage"]


def test_a_correction_waits_through_another_move_and_is_still_one_undo(fight):
    session = waiting_correction(fight)
    session.play_line("Ana aim")
    before = fight.state
    roll(session, 3)
    assert (lost(fight, "Brine Stalker 1"), bool(named(fight.state, "Ana").effects)) == (3, True)
    fight.undo()
    assert fight.state == before


def test_a_correction_keeps_a_move_that_was_made_behind_the_sessions_back(fight):
    session = waiting_correction(fight)
    fight.do("Brine Stalker 2 set hp 1")
    roll(session, 3)
    assert (lost(fight, "Brine Stalker 1"), named(fight.state, "Brine Stalker 2").hp) == (3, 1)


@pytest.mark.parametrize(("line", "left"), [("undo", 0), ("Brine Stalker 1 heal 1", 4)])
def test_a_correction_is_dropped_once_its_move_can_no_longer_be_reversed(fight, line, left):
    session = waiting_correction(fight)
    session.play_line(line)
    assert (lost(fight, "Brine Stalker 1"), session.prompt()) == (left, None)


@pytest.mark.parametrize("in_a_session", [False, True])
def test_a_correction_whose_second_half_cannot_be_stored_changes_nothing(fight, monkeypatch, in_a_session):
    fight.do("Brine Stalker 1 damage 5")
    state, stored, append = fight.state, fight.path.read_bytes(), history.append

    def filling_the_disk(connection, entry, cursor):
        if entry.corrects:
            raise OSError(errno.ENOSPC, "No space left on device")
        return append(connection, entry, cursor)

    monkeypatch.setattr(history, "append", filling_the_disk)
    with pytest.raises(Refusal, match="disk is full"):
        (Session(fight).play_line if in_a_session else fight.do)("correct damage 2")
    assert (fight.state, fight.path.read_bytes(), fight.reversed_entries()) == (state, stored, frozenset())


@pytest.mark.parametrize(
    ("line", "bo", "cy", "di"),
    [("correct Bo damage 7", 7, 4, 0), ("correct damage 7", 9, 7, 0), ("correct Di damage 4", 9, 0, 4)],
)
def test_a_correction_is_about_whom_it_names_where_they_have_such_a_move(fight, line, bo, cy, di):
    for typed in ("Bo damage 9 piercing", "Cy damage 4 piercing", line):
        fight.do(typed)
    assert [lost(fight, name) for name in ("Bo", "Cy", "Di")] == [bo, cy, di]


def test_an_attackers_own_attack_is_corrected(fight):
    fight.do("Brine Stalker 1 attack Bo rolled 1")
    fight.do("Brine Stalker 2 attack Cy dealing 3 rolled 19")
    fight.do("correct Brine Stalker 1 attack Di")
    assert [lost(fight, name) for name in ("Bo", "Cy", "Di")] == [0, 3, 0]


def test_the_condition_that_is_named_is_the_one_corrected(fight):
    for line in ("Bo condition Scalded for 1", "Cy condition Soaked for 1", "correct condition Scalded for 3"):
        fight.do(line)
    [scalded], [soaked] = (named(fight.state, name).effects for name in ("Bo", "Cy"))
    assert (scalded.until.round, soaked.name, soaked.until.round) == (4, "Soaked", 2)


def test_correcting_one_of_several_does_not_heal_the_others_unasked(fight):
    fight.do("Bo and Cy damage 9")
    with pytest.raises(Refusal, match="about others too"):
        fight.do("correct Bo damage 7")
    fight.do("correct Bo and Cy damage 7")
    assert (lost(fight, "Bo"), lost(fight, "Cy")) == (7, 7)
    fight.do("correct Bo damage 7")
    assert (lost(fight, "Bo"), lost(fight, "Cy")) == (7, 0)
