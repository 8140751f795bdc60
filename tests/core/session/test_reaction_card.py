"""All that one hit offers its target is asked on one card."""

from tests.inventing import damage, new_power


def test_a_hit_with_a_counterattack_takes_three_prompts(gm):
    gm.session.play(new_power("Lash", damage("4"), when="damaged", targets="other", cost={"focus": 1}))
    gm.do("teach Lash to Ed")
    gm.ambush()
    gm.type("Reef Crab 1 attack Ed")
    gm.answer([18])
    gm.answer([6])
    assert gm.labels == ["Shrug It Off", "Block how much?", "Lash"]
    assert gm.prompt["heading"] == "For Ed"
    keys = [question["key"] for question in gm.prompt["questions"]]
    gm.send(answers=dict(zip(keys, (True, 0, True), strict=True)))
    assert gm.prompt is None
    assert (gm["Ed"].hp, gm["Reef Crab 1"].hp) == (24 - (8 - 1 - 3), 10 - 3)


def test_a_parry_is_on_the_card_and_no_offer_is_asked_again_after_its_die(gm):
    gm.session.play(
        new_power("Parry", {"do": "reduce", "amount": "1d6"}, when="struck", targets="self", cost={"focus": 1})
    )
    gm.do("teach Parry to Ed")
    gm.ambush()
    gm.type("Reef Crab 1 attack Ed rolled 18 6")
    assert gm.labels == ["Parry", "Shrug It Off", "Block how much?"]
    keys = [question["key"] for question in gm.prompt["questions"]]
    gm.send(answers=dict(zip(keys, (True, True, 0), strict=True)))
    gm.answer([2])
    assert (gm.prompt, gm["Ed"].hp) == (None, 24 - (8 - 2 - 1 - 3))
