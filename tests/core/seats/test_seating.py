from ebbtide.seats.stand_in import stand_in
from tests.playing import writing


def test_the_gms_moves_and_other_characters_are_not_a_seats(served):
    served.ambush()
    bo, before = served.phone("Bo"), served.session.state
    lines = (
        *("Bo set hp 26", "Bo heal 3", "Bo damage 1", "Reef Crab 1 damage 9", "undo", "redo", "next", "end"),
        *("Bo gets 9 Spice", "stash set spice 9", "loot", "Bo regain focus 3", "Cy aim", "Bo and Cy aim"),
        *(
            "Reef Crab 1 attack Cy",
            "Bo attack Reef Crab 1 bonus 20",
            "Bo long rest",
            "Cy attack Nobody",
            "correct Bo aim",
        ),
    )
    assert {line: bo.move(line)[0] for line in lines} == dict.fromkeys(lines, 403)
    assert served.session.state is before


def test_an_attack_is_rolled_on_the_phone_and_cannot_be_dropped_once_a_die_has_fallen(served):
    served.ambush()
    cy = served.phone("Cy")
    assert cy.move("Cy attack Reef Crab 1") == (200, {"waiting": True})
    assert cy.answer([21])[0] == 409
    cy.answer([14])
    assert cy.answer(cancel=True) == (409, {"refusal": "Only the GM can cancel that."})
    assert cy.answer([5]) == (200, {"waiting": False})
    # 5 on the die and +1 for the bow, less 1 Armor, from 10 HP.
    assert served["Reef Crab 1"].hp == 5


def test_shrug_it_off_goes_to_the_one_who_is_hit_and_a_late_answer_is_refused(served):
    served.ambush()
    cy, bo = served.phone("Cy"), served.phone("Bo")
    served.type("Cy damage 5")
    asked = cy.prompt
    assert (asked["questions"][0]["yes"], bo.prompt) == ("Shrug: take 2", None)
    assert bo.post("answer", prompt=asked["id"], answers={0: True})[0] == 409
    served.gm(stand_in, served.session, 0)
    served.type("Cy damage 4")
    assert cy.post("answer", prompt=asked["id"], answers={0: True})[0] == 409
    assert cy.answer(True)[0] == 200
    assert (served["Cy"].hp, served["Cy"].tidal.pools["resilience"].now) == (18 - 5 - 1, 5)


def test_a_save_goes_to_the_phone(served):
    di = served.phone("Di")
    served.type("Di save 12")
    assert di.prompt["questions"][0]["sides"] == [20]
    assert di.answer([15])[0] == 200
    assert served.session.prompt() is None


def test_two_who_are_hit_are_both_asked_and_answer_in_any_order(served):
    bo, cy = served.phone("Bo"), served.phone("Cy")
    hp = served["Bo"].hp, served["Cy"].hp
    served.type("Bo damage 5 piercing")
    served.type("Cy damage 4 piercing")
    assert (bo.prompt["title"], cy.prompt["title"]) == ("You are hit for 5", "You are hit for 4")
    assert (bo.answer(False)[0], cy.answer(False)[0]) == (200, 200)
    assert (served["Bo"].hp, served["Cy"].hp, served.session.prompt()) == (hp[0] - 5, hp[1] - 4, None)


def test_a_player_ends_their_own_turn_and_nobody_elses(served):
    served.ambush()
    ana, bo = served.phone("Ana Marín"), served.phone("Bo")
    assert (ana.view["moment"]["phase"], bo.view["moment"]["phase"]) == ("turn", "waiting")
    assert bo.move("end my turn") == (409, {"refusal": "It is not your turn."})
    served.do("Ana help Cy")
    assert ana.view["moment"]["phase"] == "acted"
    assert [ana.move("end my turn")[0] for _ in range(2)] == [200, 409]
    assert bo.view["moment"]["phase"] == "turn"
    served.do("Bo stun")
    assert bo.view["moment"]["hindrance"] == "Stun: you lose your turn."


def test_an_end_of_turn_that_waits_is_dropped_once_the_gm_has_passed_the_turn(served):
    served.do("encounter Ambush add 2 Reef Crab", "encounter Ambush add Reef Crab round 2")
    served.do("start Ambush level medium rolled 20 18 16 14 2 15", *["next"] * 6)
    assert served.phone("Ed").move("end my turn") == (200, {"waiting": True})
    served.do("next rolled 1")
    assert served.session.prompts() == []


def test_a_face_is_taken_back_if_the_gm_allows_it_whether_or_not_the_move_is_over(served):
    served.ambush()
    cy, seating, who = served.phone("Cy"), served.hosting.seating, served["Cy"].id
    cy.move("Cy attack Reef Crab 1")
    cy.answer([18])
    assert (cy.view["entered"], cy.post("back")[0]) == ("18 for Attack", 200)
    assert cy.prompt["so_far"] == ["Attack: 18"]
    served.gm(seating.allow, who)
    assert (cy.prompt["so_far"], cy.prompt["questions"][0]["sides"]) == ([], [20])
    cy.answer([14])
    cy.answer([2])
    served.do("Bo aim")
    cy.post("back")
    # 2 on the die and +1 for the bow, less 1 Armor, from 10 HP. It stands until the new face is given.
    served.gm(seating.allow, who)
    assert (served["Reef Crab 1"].hp, cy.prompt["so_far"]) == (8, ["Attack: 14"])
    cy.answer([5])
    assert served["Reef Crab 1"].hp == 5
    cy.post("back")
    served.gm(seating.decline, who)
    assert (served["Reef Crab 1"].hp, cy.prompt) == (5, None)


def test_what_was_rolled_for_a_player_cannot_be_taken_back(served):
    served.type("Di save 12")
    di = served.phone("Di")
    di.answer(roll=True)
    assert di.post("back") == (409, {"refusal": "There is no face of yours to take back."})


def test_a_run_of_checks_is_answered_whole_or_not_at_all(served):
    served.do("Bo set wealth rank 3")
    bo = served.phone("Bo")
    bo.move("Bo buy 4")
    # Ranks 3, 2 and 1 are a d8, a d6 and a d4.
    assert bo.prompt["questions"][0]["run"] == {"most": 4, "sizes": [8, 6, 4], "shrinks_on": [1, 2]}
    assert [bo.answer(run=faces)[0] for faces in ([2, 7, 3, 3], [3, 3, 3, 3, 3], [1, 1, 1, 3], [])] == [409] * 4
    assert bo.prompt["so_far"] == []
    bo.answer(run=[8, 2, 6, 3])
    offer = bo.prompt["questions"][0]
    assert (offer["no"], offer["yes"]) == ("Buy it", "Walk away")
    bo.answer(False)
    assert served["Bo"].rank("wealth", 3) == 2


def test_a_price_is_shown_before_the_tap(served):
    served.do("stash set glimmer 1", "stash set prism 20", "stash set common 20", "Bo xp 3")
    served.gm(served.session.play, writing(served["Bo"], ("weapons", 0, "tier"), 2))
    bo = served.phone("Bo")
    between = {one["title"]: one for one in bo.view["me"]["moves"]["Between fights"]}
    assert between["Buy a rank"]["price"] == f"{served.session.state.rules.dwindle.rank_xp} XP"
    bo.move("Bo forge")
    assert "1 Glimmer (all there is)" in bo.prompt["cost"]
    assert between[f"Forge {served['Bo'].weapons[0].name}"]["price"] == bo.prompt["cost"]


def test_a_roll_that_the_gm_asks_for_shows_the_players_bonus_and_not_the_number_to_reach(served):
    served.type("Di check 17 bonus 3")
    prompt = served.phone("Di").prompt
    assert (prompt["title"], prompt["questions"][0]["bonus"]) == ("The GM asks for a check", "+3")
    assert "17" not in str(prompt["questions"])
