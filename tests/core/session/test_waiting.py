"""A waiting answer lands on what it was given for, whatever is done in between."""

from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from ebbtide.model.character import Ability, Debt
from ebbtide.model.encounter import Hazard, Objective
from ebbtide.model.enemy import Attack, Drain
from ebbtide.model.item import Holding, own_weapon
from ebbtide.model.value import read
from ebbtide.moves.move import call

PIKE, SLING, SPARE = own_weapon("Pike", "1d8"), own_weapon("Sling", "1d4"), own_weapon("Spare", "1d12")
WEAPONS, ABILITIES = ("characters", 1, "weapons"), ("characters", 1, "dwindle", "abilities")
DEBTS, ITEMS = ("characters", 1, "dwindle", "debts"), ("characters", 1, "gear")
HAZARDS, OBJECTIVES = ("fight", "encounter", "hazards"), ("fight", "encounter", "objectives")


def initiatives(gm):
    fight = gm.session.state.fight
    return {gm.session.state.find(place.who).name: place.initiative for place in fight.lineup}


def to_the_end_of_the_round(gm):
    gm.do(*["next"] * (len(gm.session.state.fight.order) - 1))


@pytest.mark.parametrize("how", ["", " separately"])
def test_the_needlefish_keeps_its_19_when_a_contact_is_made(gm, how):
    gm.do("encounter Ambush add 2 Reef Crab", "encounter Ambush add 1 Needlefish Swarm")
    gm.type(f"start Ambush level medium{how}")
    gm.send(answers={gm.prompt["questions"][-1]["key"]: 19})
    gm.do("Ana contact Old Pell")
    gm.send(answers={question["key"]: 3 for question in gm.prompt["questions"]})
    assert [name for name, total in initiatives(gm).items() if total == 19] == ["Needlefish Swarm"]


def test_faces_typed_with_a_line_stay_with_those_they_were_for(gm):
    gm.do("encounter Ambush add 1 Reef Crab")
    gm.type("start Ambush level medium rolled 20 18 16")
    gm.do("Ana absent")
    gm.answer(1, 2, 3)
    assert initiatives(gm) == {"Bo": 18, "Cy": 16, "Reef Crab": 3, "Ed": 2, "Di": 1}


def test_a_hazards_victim_is_rolled_again_when_the_faces_mean_others(gm):
    gm.ambush()
    gm.set(HAZARDS, (Hazard("Rockfall", targets="one", round=2),))
    to_the_end_of_the_round(gm)
    gm.type("next")
    gm.answer("It strikes", [3])
    gm.do("Bo set hp 0")
    assert gm.labels[0] == "Who Rockfall strikes"


def test_a_hazards_fate_is_not_passed_to_the_next_hazard(gm):
    gm.ambush()
    tide = Hazard("Tide", round=2)
    gm.set(HAZARDS, (Hazard("Rockfall", round=2), tide))
    to_the_end_of_the_round(gm)
    gm.type("next")
    gm.answer("It has ended")
    gm.set(HAZARDS, (tide,))
    assert gm.labels == ["Tide", "Damage: Tide"]


def test_a_weapon_is_held_by_name(gm):
    gm.ambush()
    gm.set(WEAPONS, (PIKE, SLING))
    gm.type("Ana attack Reef Crab 1 with Sling rolled 15")
    gm.set(WEAPONS, (SLING, SPARE, PIKE))
    assert gm.labels == ["Damage: Sling"]
    gm.set(WEAPONS, (SPARE, PIKE))
    assert (gm.prompt, gm.heard) == (None, ["Sling is no longer there."])


def test_a_weapon_chosen_as_an_option_is_held_too_and_namesakes_are_told_apart(gm):
    gm.ambush()
    gm.set(WEAPONS, (PIKE, replace(PIKE, damage="1d10")))
    gm.type("Ana attack Reef Crab 1")
    gm.send(settings={"weapon": 1})
    gm.answer([15])
    gm.set(WEAPONS, (SPARE, PIKE, replace(PIKE, damage="1d10")))
    assert gm.prompt["questions"][0]["notation"] == "1d10"
    gm.set(WEAPONS, (SPARE, PIKE))
    assert gm.heard == ["Choose again which Pike is meant."]


def test_a_hit_called_on_one_target_is_not_carried_to_another(gm):
    gm.ambush()
    gm.type("Ana attack")
    gm.answer("Reef Crab 1", "hit")
    gm.do("Reef Crab 1 damage 99")
    gm.answer("Reef Crab 2")
    assert gm.labels == ["Attack"]


@pytest.mark.parametrize("attack", ["Ana attack", "Ana attack Reef Crab 1", "Ana attack Reef Crab 1 rolled 15"])
@pytest.mark.parametrize("line", ["next", "Ana delay", "end"])
def test_time_does_not_pass_under_a_waiting_attack(gm, attack, line):
    gm.ambush()
    gm.type(attack)
    assert "Finish the move in progress" in gm.refused(gm.type, line)
    assert "Finish the move in progress" in gm.refused(gm.session.preview_line, line)
    gm.session.cancel()
    gm.type(line)
    assert gm.session.campaign.next_undo().move in line


def test_naming_the_encounter_replaces_a_start_that_was_asking_for_it(gm):
    gm.do("encounter Ambush add 1 Reef Crab", "encounter Raid add 1 Reef Crab")
    gm.type("start", "start Raid level medium")
    assert [waiting.call.args for waiting in gm.session.waiting()] == [{"encounter": gm["Raid"].id}]


@pytest.mark.parametrize("resilience", [0, 5], ids=["asks for a block", "offers a shrug"])
def test_a_line_repeated_on_purpose_is_played_twice(gm, resilience):
    gm.do(f"Ed set resilience {resilience}")
    before = gm["Ed"]
    gm.type("Ed damage 4", "Ed damage 4")
    gm.finish()
    assert gm["Ed"].hp == before.hp - 2 * (4 - before.tidal.armor)


FIGHTING = [
    "Ana attack with Sling",
    "Ana heavy Reef Crab 2 with Pike",
    "Reef Crab 1 attack with Pinch",
    "Reef Crab 1 drain",
    "Reef Crab 1 drain Wail",
    "Ana ability",
    "Ana ability Riptide",
    "Ana repay",
    "Ana repay Pell",
    "Ana forge",
    "Ana forge Sling",
    "add 3 Needlefish Swarm separately",
    "next",
]
RESTING = ["start Ambush", "start Ambush separately", "new scene"]


def furnish(gm, fighting):
    """Return the paths of lists whose order means nothing."""
    gm.do("Ana set Prism 30", "Ana set Glimmer 30", "Ana set Common 90")
    crab = gm["Reef Crab"].id
    gm.set(WEAPONS, (PIKE, SLING))
    gm.set(ABILITIES, (Ability("Riptide", "damage", 2), Ability("Mend", "healing"), Ability("Sing")))
    gm.set(DEBTS, (Debt("Pell", 3), Debt("Maren", 2)))
    for who in (1, 2):
        gm.set(("characters", who, "gear"), tuple(Holding(name, prepared=True) for name in ("Rope", "Lamp", "Net")))
    gm.set(("enemies", crab, "attacks"), (Attack("Pinch", "1d4"), Attack("Crush", "2d6")))
    gm.set(("enemies", crab, "drains"), (Drain("Wail", save=12), Drain("Leech", "focus", targets="everyone")))
    if not fighting:
        gm.do("encounter Ambush add 2 Reef Crab", "encounter Ambush add 2 Needlefish Swarm")
        return [ITEMS, ("encounters", gm["Ambush"].id, "squads")]
    gm.ambush()
    gm.set(HAZARDS, (Hazard("Rockfall", targets="one", round=2), Hazard("Undertow", "focus", targets="one", round=2)))
    to_the_end_of_the_round(gm)
    own = ("fight", "bestiary", crab)
    return [WEAPONS, ABILITIES, DEBTS, HAZARDS, (*own, "attacks"), (*own, "drains")]


def answer_by_its_words(gm, seed):
    """Answer the last open question. What is said depends on what it is about in words, and never on its key."""
    prompt = gm.prompt
    question = prompt["questions"][-1]
    random = Random(f"{seed} {prompt['title']} {question['label']}")
    if question["kind"] == "roll":
        # A row's caption is its label alone once it is the last one open, so the name is looked up.
        who = gm.session.waiting()[-1].attempt.table.state.find(question["who"])
        random.seed(f"{random.random()} {who and who.name} {question['detail']}")
        answer = [random.randint(1, term["sides"]) for term in question["dice"]["terms"] for _ in range(term["count"])]
    elif question["kind"] == "choice":
        options = sorted(question["options"], key=lambda option: Random(f"{seed} {option['name']}").random())
        answer = [options[0]["value"]] if question["many"] else options[0]["value"]
        answer = question["default"] if question["default"] == "strike" or question["counts"] else answer
    else:
        answer = question.get("default", False)
    gm.send(answers={question["key"]: answer})


@pytest.mark.parametrize("line", FIGHTING + RESTING)
def test_a_move_ends_as_it_would_have_if_begun_after_all_that_interrupted_it(gm, line):
    lists = furnish(gm, line in FIGHTING)
    session = gm.session
    for seed in range(4):
        random = Random(f"{line} {seed}")
        gm.type(line)
        steps = count()
        while gm.prompt:
            assert next(steps) < 40, "Answers are being lost, so the move never ends."
            for path in random.sample(lists, len(lists) // 2 + 1):
                gm.set(path, read(session.state, path)[::-1])
            gm.do(f"encounter Spare{session.state.last_id}")
            if line == "next" and random.random() < 0.5:
                gm.do(f"Bo set hp {0 if gm['Bo'].hp else 5}")
            answer_by_its_words(gm, seed) if gm.prompt["questions"] else gm.send()
        interrupted = gm.log, session.state.fight and initiatives(gm)
        session.undo()
        gm.type(line)
        while gm.prompt:
            answer_by_its_words(gm, seed)
        assert (gm.log, session.state.fight and initiatives(gm)) == interrupted
        session.undo()


def test_an_objective_is_held_by_name_under_a_prompt(gm):
    gm.ambush()
    bell, gate = Objective("Ring the bell"), Objective("Shut the gate")
    gm.set(OBJECTIVES, (bell, gate))
    gm.session.play(call("award"))
    shown = gm.prompt
    gm.set(OBJECTIVES, (gate, bell))
    assert "has changed" in gm.refused(gm.send, shown, answers={shown["questions"][0]["key"]: 0})
    gm.answer("Ring the bell")
    assert "Ring the bell" in gm.log


def test_an_abilitys_prompt_has_no_box_for_the_target_that_it_will_ask_for(gm):
    abilities = (Ability("Riptide", "damage"), Ability("Mend", "restore"))
    gm.set(ABILITIES, abilities)
    gm.type("Ana ability")
    assert gm.prompt["questions"] and not gm.prompt["settings"]
