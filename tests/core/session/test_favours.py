"""Advantage, Disadvantage and a bonus for one d20 that is being asked for."""

import pytest


@pytest.fixture
def saving(gm):
    gm.ambush()
    gm.do("Ana condition Burning save-ends 11")
    gm.type("next")
    return gm.prompt["questions"][0]["key"]


def test_the_chance_follows_and_it_can_be_taken_away(gm, saving):
    for favour, chance in (({"advantage": True}, "75%"), ({"disadvantage": True}, "25%"), ({"bonus": 2}, "60%")):
        gm.send(favours={saving: favour})
        assert gm.prompt["questions"][0]["chance"] == chance
    gm.send(favours={saving: {}})
    assert gm.prompt["questions"][0]["chance"] == "50%"


def test_it_is_the_gms_to_give_within_limits_and_to_a_d20(gm, saving):
    assert "100" in gm.refused(gm.send, favours={saving: {"bonus": 101}})
    assert "a d20 that is asked for" in gm.refused(gm.send, favours={"other": {"bonus": 1}})
    gm.refused(gm.player("Ana").send, gm.prompt, favours={saving: {"advantage": True}})


def test_a_correction_keeps_it(gm):
    gm.ambush()
    gm.type("Cy attack Reef Crab 1")
    gm.send(favours={gm.prompt["questions"][0]["key"]: {"advantage": True}})
    gm.answer([2, 15], [4])
    gm.type("correct Cy attack Reef Crab 2")
    assert (gm.prompt, gm["Reef Crab 1"].hp, gm["Reef Crab 2"].hp) == (None, 10, 10 - (4 + 1 - 1))
