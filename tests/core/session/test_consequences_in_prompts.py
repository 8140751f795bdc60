"""A move's own options are neither offered nor taken during something that it set off."""

import pytest

from tests.inventing import damage, new_power


def options(gm):
    return [setting["name"] for setting in gm.prompt["settings"]]


def teach(gm, whom, **fields):
    gm.session.play(new_power("Lash", damage("1d4", piercing=True), **fields))
    gm.do(f"teach Lash to {whom}")


def test_total_damage_cannot_rewrite_the_hit_that_provoked_a_counterattack(gm):
    teach(gm, "Reef Crab", when="damaged", targets="other")
    gm.ambush()
    before = gm["Cy"].hp
    gm.type("Cy attack Reef Crab 1 rolled 15")
    assert options(gm) == ["dealing", "extra"]
    gm.answer([4])
    assert (gm.prompt["questions"][0]["who"], options(gm)) == (gm["Reef Crab 1"].id, [])
    gm.refused(gm.send, settings={"dealing": "1"})
    gm.refused(gm.send, settings={"extra": "1d6"})
    gm.answer([3])
    gm.finish()
    assert (gm["Reef Crab 1"].hp, gm["Cy"].hp) == (10 - (4 + 1 - 1), before - 3)


@pytest.mark.parametrize("when", ["damaged", "below", "down"])
def test_flat_damage_cannot_be_halved_during_what_it_set_off(gm, when):
    teach(gm, "Reef Crab", when=when, targets="enemies")
    gm.ambush()
    gm.type(f"Reef Crab 1 damage {20 if when == 'down' else 8}")
    assert options(gm) == []
    gm.refused(gm.send, settings={"half": True})


def test_an_offered_trigger_has_none_of_the_options_of_the_attack(gm):
    teach(gm, "Cy", when="hit", targets="other", cost={"focus": 1})
    gm.ambush()
    gm.type("Cy attack Reef Crab 1 rolled 15 4")
    assert (gm.labels, options(gm)) == (["Lash"], [])


def test_a_fall_has_none_of_the_options_of_the_hit(gm):
    gm.type("Cy damage 99 piercing")
    assert "half" in options(gm)
    gm.answer(False)
    assert (gm.prompt["questions"][0]["who"], options(gm)) == (gm["Cy"].id, [])
