import pytest

from ebbtide import Refusal
from tests.playing import named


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
