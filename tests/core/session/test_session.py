import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from ebbtide import Campaign
from ebbtide.moves.editing import editing
from ebbtide.moves.move import call
from ebbtide.rules import registry
from ebbtide.session.prompts import GM, Prompt
from ebbtide.session.session import Session
from tests.sitting import Sitting

A_WHOLE_FIGHT = """
import sys
sys.modules["PySide6"] = None

from ebbtide import Campaign
from ebbtide.session.session import Session
from tests.party import party_state
from ebbtide.session.session import Session
from tests.sitting import Sitting

with Campaign.create_from(sys.argv[1], party_state()) as campaign:
    gm = Sitting(Session(campaign))
    gm.type("Cy, Di and Ed absent", "encounter Ambush add 2 Reef Crab", "start Ambush level medium")
    gm.answer(20, 15, 10)
    gm.type("Ana attack")
    gm.send(settings={"aim": True})
    gm.answer("Reef Crab 1", [3, 15], [8])
    gm.type("next", "Bo attack Reef Crab 1")
    gm.answer([2], True, "hit", 4)
    gm.type("next", "Reef Crab 2 attack Bo")
    gm.answer([18], 5, False, "None")
    gm.type("next", "Ana attack Reef Crab 2")
    gm.answer([19], True, [8])
    gm.type("end")
    assert gm.prompt is None
    aftermath = campaign.state.party.aftermath
    print(aftermath.won, aftermath.rounds, aftermath.drained, gm["Bo"].max_hp - gm["Bo"].hp)
"""


def test_a_whole_fight_is_played_through_json_without_qt(tmp_path, table):
    root = Path(__file__).parents[3]
    script = [sys.executable, "-c", A_WHOLE_FIGHT, tmp_path / "Fight.ebbtide"]
    played = subprocess.run(script, cwd=root, capture_output=True, text=True, check=False)
    bo, spends = table["Bo"], table.state.rules.tidal.spends
    spent = sum(spends[key].cost for key in ("aim", "surge", "critical"))
    assert played.stdout.split() == ["True", "2", str(spent), str(bo.max_hp - bo.hp + 5 - bo.tidal.armor)], (
        played.stderr
    )


def test_a_prompt_says_who_answers_what_and_decodes_to_itself(gm):
    gm.ambush()
    gm.type("Ana attack Reef Crab 1")
    (roll,) = gm.prompt["questions"]
    assert (roll["kind"], roll["answerer"], roll["notation"]) == ("roll", gm["Ana"].id, "1d20")
    # +4 must beat Evasion 11, so 8 to 20 hit.
    assert (roll["chance"], roll["aim"]) == ("65%", "to hit")
    assert gm.prompt["target"] == gm["Reef Crab 1"].id
    assert msgspec.json.decode(msgspec.json.encode(gm.session.prompt()), type=Prompt) == gm.session.prompt()
    gm.type("Reef Crab 1 attack Bo")
    assert gm.prompt["questions"][0]["answerer"] == GM


def test_the_last_answer_runs_the_move_once(gm, monkeypatch):
    gm.ambush()
    gm.type("Ana attack Reef Crab 1 rolled 15")
    prompt, runs, run = gm.prompt, [], registry.run
    monkeypatch.setattr(registry, "run", lambda *arguments, **more: runs.append(1) or run(*arguments, **more))
    gm.send(prompt, answers={prompt["questions"][0]["key"]: [4]})
    assert (len(runs), gm["Reef Crab 1"].hp) == (1, 10 - (4 + 2 - 1))


def test_options_cannot_be_changed_once_dice_have_fallen(gm):
    gm.ambush()
    gm.type("Ana attack Reef Crab 1")
    assert [setting["name"] for setting in gm.prompt["settings"]] == ["aim", "advantage", "disadvantage", "bonus"]
    gm.answer([2])
    assert gm.prompt["settings"] == []
    assert "too late" in gm.refused(gm.send, settings={"bonus": "10"})
    gm.session.back()
    gm.send(settings={"bonus": "10"})
    gm.answer([2])
    assert "hits Reef Crab 1" in gm.prompt["so_far"][-1]


def test_a_spend_that_cannot_be_paid_is_no_option(gm):
    gm.ambush()
    gm.type("Ana set focus 0", "Ana attack Reef Crab 1")
    assert "no option 'aim'" in gm.refused(gm.send, settings={"aim": True})


def test_an_answer_to_a_prompt_that_has_changed_is_refused(gm):
    gm.ambush()
    gm.type("Ana attack Reef Crab 1")
    shown = gm.prompt
    answers = {shown["questions"][0]["key"]: "hit"}
    gm.type("Reef Crab 1 set evasion 19")
    assert "has changed" in gm.refused(gm.send, shown, answers=answers)
    assert "has changed" in gm.refused(gm.send, shown, roll=True)
    assert "has changed" in gm.refused(gm.send, shown, settings={"aim": True})


def test_a_reply_counts_once_even_after_back(gm):
    gm.ambush()
    gm.type("Ana attack Reef Crab 1")
    shown = gm.prompt
    answers = {shown["questions"][0]["key"]: [15]}
    gm.send(shown, answers=answers)
    assert "has changed" in gm.refused(gm.send, shown, answers=answers)
    assert "has changed" in gm.refused(gm.send, shown, roll=True)
    gm.session.back()
    assert "has changed" in gm.refused(gm.send, shown, answers=answers)
    gm.session.cancel()
    assert "has changed" in gm.refused(gm.send, shown, answers=answers)


def test_a_players_move_waits_beside_the_gms_and_does_not_disturb_it(gm):
    gm.ambush()
    di = gm.player("Di")
    gm.type("Ana attack Reef Crab 1")
    shown, redraws = gm.prompt, gm.redraws
    di.type("Di second wind")
    assert [prompt.owner for prompt in gm.session.prompts()] == [GM, di.owner]
    di.answer([4])
    assert (gm["Di"].hp, di.prompt) == (9 + 4 + 3, None)
    assert gm.session.campaign.next_undo().call.seat == di.owner
    assert (gm.prompt, gm.redraws) == (shown, redraws)
    di.type("Di assist Ana")
    assert (gm.prompt["revision"], gm.redraws) == (shown["revision"] + 1, redraws + 1)


def test_a_player_who_does_not_answer_holds_up_nobody(gm):
    gm.ambush()
    di = gm.player("Di")
    di.type("Di second wind")
    gm.type("next")
    gm.send(di.prompt, roll=True)
    assert "Second Wind" in gm.log


def test_players_who_are_asked_together_answer_in_any_order_and_only_for_themselves(gm):
    gm.type("game dwindle off", "Ana and Cy damage 6")
    shown, ana, cy = gm.prompt, gm.player("Ana"), gm.player("Cy")
    anas, cys = (question["key"] for question in shown["questions"])
    assert "someone else" in cy.refused(cy.send, shown, answers={anas: True})
    cy.send(shown, answers={cys: True})
    ana.send(shown, answers={anas: False})
    assert (gm["Ana"].hp, gm["Cy"].hp) == (15, 15)


def test_only_its_owner_changes_a_moves_options(gm):
    gm.ambush()
    gm.type("Ana attack Reef Crab 1")
    bo = gm.player("Bo")
    assert "Only whoever began" in bo.refused(bo.send, gm.prompt, settings={"aim": True})


@pytest.mark.parametrize(
    "line", ["Ana attack", "Ana attack Reef Crab 1", "Bo damage 5", "Bo damage", "Ana strike", "Ed damage 5 shrug"]
)
def test_an_answer_of_the_wrong_kind_is_refused(gm, line):
    gm.ambush()
    gm.type(line)
    for answer in (None, 1.5, [[1]], {"a": 1}, [], [2, 2], "x" * 200_000):
        assert gm.refused(gm.send, answers={gm.prompt["questions"][0]["key"]: answer})


@pytest.mark.parametrize("text", ["", "[]", '{"move": 1}', b"\xff", '{"move": 1, "revision": 1, "extra": 1}'])
def test_what_is_not_a_reply_is_refused(gm, text):
    gm.type("Bo damage 5")
    assert "not a reply" in gm.refused(gm.session.reply, text)


def test_a_share_is_answered_by_ids_as_json_spells_them(gm):
    gm.do("Ana set Prism 9", "Ana set Glimmer 9", "Ana set Common 30")
    gm.type("Ana forge rolled 1")
    while gm.labels != ["Failure Matrix"]:
        gm.answer(False)
    gm.answer("shattered")
    while (question := gm.prompt["questions"][0])["kind"] != "share":
        gm.answer("from the team" in question["cost"])
    giver = max(question["givers"], key=lambda giver: giver["most"])
    gm.answer({str(giver["who"]): question["total"]})
    gm.finish()
    assert f"{giver['name']} gives {question['total']}" in gm.log


def test_a_move_is_never_stored_over_a_change_that_it_has_not_seen(gm):
    gm.type("Di second wind")
    shown = gm.prompt
    gm.session.campaign.do("Bo set hp 3")
    gm.send(shown, roll=True)
    assert gm["Bo"].hp == 3


def test_a_button_pressed_twice_shows_one_move(gm):
    for _ in range(2):
        gm.session.play(call("second wind", who=gm["Di"].id))
    assert len(gm.session.waiting()) == 1


def test_a_move_that_can_no_longer_be_made_is_dropped_with_the_reason(gm):
    gm.ambush()
    ana = Sitting(gm.session, gm["Ana"].id)
    ana.type("Ana attack Reef Crab 1")
    gm.type("Reef Crab 1 damage 99")
    assert (ana.prompt, ana.heard, gm.heard) == (None, ["Reef Crab 1 is defeated."], [])


def test_notes_that_are_saved_as_they_are_typed_do_not_call_the_gm_back_to_the_prompt(gm):
    gm.type("Di second wind")
    redraws, edit = gm.redraws, editing(gm["Bo"], replace(gm["Bo"], notes="Owes"))
    gm.session.play(replace(edit, args=edit.args | {"typing": "notes"}))
    assert (gm["Bo"].notes, gm.redraws) == ("Owes", redraws)


def test_a_second_try_at_a_save_says_whose_chance_it_lowers(gm):
    gm.do("new power Sap: Save against 11. Drain 1 Focus.", "teach Sap to Reef Crab")
    gm.ambush()
    gm.type("Reef Crab 1 cast Sap on Bo rolled 2")
    assert gm.prompt["odds"] == "100% → 50% to work, for 1 Spirit"


def test_the_offer_to_save_a_power_says_how_to_use_it_and_has_no_odds(gm):
    gm.do("new power Mend: One ally. Heal 2.", "teach Mend to Di", "Bo heal 99")
    gm.type("Di cast Mend on Bo")
    assert gm.prompt["odds"] == "" and "Choose No to use it anyway" in gm.prompt["questions"][0]["detail"]


def test_renaming_a_character_does_not_begin_the_first_game_session(tmp_path):
    with Campaign.create(tmp_path / "New.ebbtide") as campaign:
        session = Session(campaign)
        assert [session.play_line(line).session for line in ("new character Bea", "Bea rename Bee")] == [0, 0]
        assert session.play_line("new scene").session == 1
