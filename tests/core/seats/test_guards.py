"""What a seat is never sent and cannot do, each seen from a phone."""

import json
from contextlib import closing

import pytest
from msgspec.structs import replace

from ebbtide.model.contact import Contact
from ebbtide.model.enemy import Enemy
from ebbtide.model.power import Known, Power, PowerRoll, Step
from tests.party import party_state
from tests.phoning import Served
from tests.storytelling import SHARED, with_notes


def all_sent_to(phone):
    return json.dumps(phone.view, ensure_ascii=False) + phone.request("story")[1].decode()


@pytest.fixture
def stalked(tmp_path):
    """A fight with two crabs in sight, and the Zlurker hidden."""
    state, hurts = party_state(), (Step("damage", "2"),)
    state = replace(
        state,
        characters={one.id: replace(one, powers=(Known("Spark"),)) for one in state.roster},
        enemies=state.enemies | {50: Enemy(50, "Zlurker", powers=(Known("Zlurker Spit"),))},
        powers={
            51: Power(
                51, "Zlurker Spit", when="damaged", targets="enemies", roll=PowerRoll("save", against=9), steps=hurts
            ),
            52: Power(52, "Spark", steps=hurts),
        },
        last_id=52,
    )
    with closing(Served(tmp_path / "Stalked.ebbtide", state)) as served:
        served.do("encounter Ambush add 2 Reef Crab", "encounter Ambush add Zlurker hidden")
        served.do("start Ambush level medium rolled 20 18 16 14 12 5 1")
        yield served


def test_a_seat_that_saves_against_a_hidden_enemy_is_not_told_its_name(stalked):
    cy = stalked.phone("Cy")
    stalked.type("Zlurker damage 3")
    assert cy.prompt["questions"]
    assert "Zlurker" not in all_sent_to(cy)


@pytest.mark.parametrize("line", ["Cy attack", "Cy cast Spark"])
def test_a_hidden_enemy_is_not_among_a_seats_targets_until_it_is_revealed(stalked, line):
    cy = stalked.phone("Cy")
    cy.move(line)
    targets = {one["name"] for one in cy.prompt["questions"][0]["options"]}
    assert targets - {one.name for one in stalked.session.state.roster} == {"Reef Crab 1", "Reef Crab 2"}
    assert "Zlurker" not in all_sent_to(cy)
    stalked.do("Zlurker reveal")
    assert "Zlurker" in json.dumps(cy.prompt)


def test_a_contact_whom_no_character_knows_is_never_named(tmp_path):
    contacts = {50: Contact(50, "Pell", known_by=1), 51: Contact(51, "Zstranger")}
    state = replace(party_state(), contacts=contacts, last_id=51)
    state = with_notes({"Letter": f"{SHARED}Ask [[Pell]] or [[Zstranger]]."}, state)
    with closing(Served(tmp_path / "Contacts.ebbtide", state)) as served:
        ana = served.phone("Ana")
        assert "Ask Pell or …." in all_sent_to(ana)
        assert "Zstranger" not in all_sent_to(ana)


def test_a_seat_cannot_leave_its_fallen_dice_by_cancelling_or_by_making_another_move(served):
    served.ambush()
    cy = served.phone("Cy")
    cy.move("Cy attack Reef Crab 1")
    cy.answer([14])
    damage = cy.prompt
    assert cy.answer(cancel=True)[0] == 409
    assert cy.move("Cy attack Reef Crab 2")[0] == 409
    assert cy.prompt == damage


def test_a_seat_is_not_asked_whether_it_takes_a_trauma(served):
    cy = served.phone("Cy")
    served.type("Cy set hp 0")
    assert [one.word for one in served.session.waiting()[-1].attempt.questions] == ["trauma"]
    assert cy.prompt is None


def test_a_seat_cannot_choose_its_forged_weapons_dice(served):
    ana = served.phone("Ana")
    served.do("Ana gets 99 Prism")
    weapons = served["Ana"].weapons
    assert ana.move("Ana forge rolled 20") == (200, {"waiting": True})
    assert [one.word for one in served.session.waiting(served["Ana"].id)[-1].attempt.questions] == ["dice"]
    assert ana.prompt["questions"] == []
    assert ana.answer("9d12")[0] == 409
    assert served["Ana"].weapons == weapons
