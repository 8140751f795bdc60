import pytest

from ebbtide import Refusal
from ebbtide.session.session import Session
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
