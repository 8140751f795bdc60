from ebbtide.model.enemy import Drain


def suited(gm, *names):
    previews = gm.session.previews
    return {name for name, move in previews.moves.items() if previews.suits(move, [gm[one].id for one in names])}


def test_a_move_suits_the_kind_of_combatant_that_makes_it(gm):
    gm.ambush()
    asked = {"attack", "damage", "aim", "hide", "drain", "next"}
    assert suited(gm, "Ana") & asked == {"attack", "damage", "aim"}
    assert suited(gm, "Reef Crab 1") & asked == {"attack", "damage", "hide"}
    assert suited(gm, "Ana", "Reef Crab 1") & asked == {"damage", "hide"}
    gm.set(("fight", "bestiary", gm["Reef Crab 1"].enemy, "drains"), (Drain("Wail"),))
    assert "drain" in suited(gm, "Reef Crab 1")


def test_the_moves_on_offer_say_their_chance_and_why_they_are_barred(gm):
    gm.ambush()
    names, ana = ["attack", "aim", "raid boost"], [gm["Ana"].id]
    attack, aim = gm.session.previews.on_offer(names, ana)
    # 8 to 20 hit, and both of two dice miss 7/20 × 7/20 of the time.
    assert (attack.note, aim.note) == ("65% on Reef Crab 1", "65% → 88%")
    gm.do("Ana set focus 0")
    aim = gm.session.previews.on_offer(names, ana)[1]
    assert (aim.barred, aim.briefly) == ("Aim Carefully costs 1 Focus; Ana Marín has 0.", "Ana Marín has 0.")


def test_the_likely_target_is_the_foe_that_was_last_hurt(gm):
    gm.ambush()
    gm.type("Reef Crab 2 damage 3", "Ana attack")
    assert gm.prompt["questions"][0]["likely"] == gm["Reef Crab 2"].id


def test_each_ally_shows_what_the_help_would_do(gm):
    gm.ambush()
    gm.type("Di assist")
    amount = gm.session.state.rules.tidal.spends["assist"].amount
    assert gm.prompt["questions"][0]["options"][0]["hint"] == f"65% → {65 + 5 * amount}%"
