from contextlib import closing

from ebbtide import Refusal
from ebbtide.seats.stand_in import stand_in
from tests.phoning import Served
from tests.staging import staged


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


def test_every_button_leads_to_a_move_or_a_refusal(tmp_path):
    with closing(Served(tmp_path / "Staged.ebbtide", staged().state)) as served:
        me, who, session = served.phone("Di").view["me"], served["Di"].id, served.session
        made = []

        def tap(line):
            try:
                served.hosting.seating.move(who, line)
                stand_in(session, who)
            except Refusal:
                # What is left open has no default, so the phone must be asking for it.
                prompt = served.hosting.seating.prompt(who)
                assert prompt is None or prompt.questions, line
                session.cancel(who)
            else:
                made.append(line)

        for group in (me["powers"], *me["moves"].values()):
            for button in group:
                served.gm(tap, button["line"])
        assert {'"Di" aim', '"Di" shield', '"Di" stance'} <= set(made)
