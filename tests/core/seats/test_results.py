"""What a seat is told has happened."""

import re
from contextlib import closing

import pytest
from msgspec.structs import replace

from ebbtide.exchange.sharing.packing import packed
from ebbtide.exchange.sharing.share_file import encoded
from ebbtide.model.event import Actor, Event
from ebbtide.moves.questions import Roll
from ebbtide.narration.audience import Players
from ebbtide.seats.keys import TELEVISION
from ebbtide.seats.seating import Answer
from ebbtide.seats.views import SeatViews
from ebbtide.session.prompts import GM
from tests.hiding import SECRETS, START, with_hidden_enemy
from tests.inventing import apply, damage, new_condition, new_power
from tests.party import party_state
from tests.phoning import Served


def told(served, name="Bo"):
    return [one["text"] for one in served.phone(name).view["results"]]


def last(served):
    result = served.phone("Bo").view["results"][-1]
    return result["text"], result["detail"]


@pytest.mark.parametrize(
    ("line", "text", "detail"),
    [
        ("Bo check 12 rolled 11", "Bo fails the check.", "d20 11"),
        ("Bo save 12 rolled 12", "Bo passes the save.", "d20 12"),
        ("Cy attack Reef Crab 1 rolled 2", "Cy misses Reef Crab 1.", "d20 2 +6 Accuracy = 8"),
        ("Cy attack Reef Crab 1 rolled 15 4", "Cy hits Reef Crab 1 for 5.", "1d8+1: 4 · d20 15 +6 Accuracy = 21"),
        ("Reef Crab 1 attack Bo rolled 2", "Reef Crab 1 misses Bo.", ""),
        ("Reef Crab 1 attack Bo rolled 19 6", "Reef Crab 1 hits Bo for 6.", "HP 22 → 16 · 8 − 2 Armor"),
        ("Reef Crab 1 damage 4", "Reef Crab 1 is hit.", ""),
        ("Bo use wealth rolled 4", "Bo uses Wealth.", "Wealth holds (d4 4)"),
        ("Bo gets Rope", "Bo gets Rope.", ""),
        ("Bo stun for 1", "Bo is Stunned for 1 round.", ""),
    ],
)
def test_a_result_is_told_at_once_with_its_outcome_and_undo_takes_it_back(served, line, text, detail):
    served.ambush()
    served.do("Ed check 1 rolled 5")
    before = told(served)
    served.do(line)
    assert last(served) == (text, detail)
    served.gm(served.session.undo)
    assert told(served) == before == ["Ed passes the check."]


def test_a_weapon_that_the_team_saves_is_told_as_saved_with_whose_synergy_it_took(served):
    served.do("stash set Prism 3", "Cy forge save rolled 2 90")
    results = told(served, "Di")
    assert results[1:3] == ["Cy fails to forge Spine bow to Tier 2.", "Cy rolls Shattered on the Failure Matrix."]
    assert any(one.startswith("Di gives") and one.endswith("Synergy to save the weapon.") for one in results)
    assert results[-2:] == ["The team turns Shattered into Collapse.", "Cy keeps Spine bow from jamming."]


def test_a_gift_is_about_both_and_a_secret_in_the_gms_words_stays_out(served):
    served.do("Cy gets Rope", "Cy give Bo Rope")
    assert served.phone("Bo").view["results"][-1]["about"] == ["Cy", "Bo"]
    served.do("Bo set contacts 2", "Bo contact Mira at the docks%%, a spy%%", "note The duke did it", "roll 2d6")
    assert told(served)[-2:] == ["Cy gives Bo 1 Rope.", "Bo knows Mira at the docks."]


def test_the_last_twenty_are_kept_newest_last_and_a_correction_replaces_its_result(served):
    served.do(*(f"Bo gets {number} Common" for number in range(2, 27)))
    assert told(served) == [f"Bo gets {number} Common." for number in range(7, 27)]
    served.do("Bo damage 9", "correct Bo damage 7")
    assert told(served)[-2:] == ["Bo gets 26 Common.", "Bo takes 5."]


def test_a_kind_of_event_with_no_ruling_is_not_shown():
    bo = Actor(1, "Bo", "character")
    assert list(Players({1}).know([Event("invented", bo), Event("said", bo, what="Plan", outcome="Flee")])) == []


@pytest.mark.parametrize("games", [("tidal",), ("dwindle",), ("tidal", "dwindle")])
def test_nothing_of_a_hidden_enemy_reaches_a_seat_until_it_takes_its_turn(tmp_path, games):
    state = party_state()
    state = with_hidden_enemy(replace(state, party=replace(state.party, games=games)))
    with closing(Served(tmp_path / "Test.ebbtide", state)) as served:
        session, seating, sent = served.session, served.hosting.seating, []
        views = SeatViews(seating)

        def look():
            sent.extend(views.view(who).decode() for who in (*state.characters, TELEVISION))

        def play(line):
            """Each player rolls for themselves, and every seat is read before each answer."""
            look()
            session.play_line(line)
            while session.waiting():
                look()
                who = next((who for who in state.characters if seating.prompt(who)), None)
                if who is None:
                    waiting = session.waiting()[-1]
                    first = waiting.attempt.questions[0]
                    answer = first.dice.roll(session.dice) if isinstance(first, Roll) else first.unasked()
                    session.answer_ahead(waiting.id, {first.key: answer}, GM)
                    continue
                prompt = seating.prompt(who)
                first = prompt.questions[0]
                answer = {"roll": [1] * len(first.sides), "offer": False, "choice": [0]}[first.kind]
                seating.answer(who, Answer(prompt.id, answers={0: answer}))

        served.do(START if "tidal" in games else START.replace(" level medium", ""))
        for line in ("Bo check 10", "Bo prone", *["next"] * 6):
            served.gm(play, line)
        seen = "".join(sent)
        assert [word for word in SECRETS if word in seen] == []
        assert "from something unseen" in seen
        assert "Save against something unseen" in seen

        view = served.phone("Bo").view
        assert view["fight"]["order"][-1]["name"] == "ZHIDDEN"
        assert {"ZMARKED", "ZDREAD"} <= set(view["me"]["effects"])


def test_a_hidden_enemys_condition_stays_secret_after_it_has_gone_until_the_gm_gives_it(tmp_path):
    with closing(Served(tmp_path / "Test.ebbtide", with_hidden_enemy(party_state()))) as served:
        served.do(START, "ZHIDDEN remove", "Cy condition ZMARKED")
        assert [served.phone(name).view["me"]["effects"] for name in ("Bo", "Cy")] == [[], ["ZMARKED"]]
        assert [effect.name for effect in served["Bo"].effects] == ["ZMARKED"]


def test_a_hidden_enemys_condition_is_not_named_when_it_is_refused_saved_against_or_shared(served):
    hex_ = new_power("Zhex", apply("Zcurse"), when="fight start", targets="enemies")
    for move in (new_condition("Zcurse", preventable=True, save={"against": 12}), hex_):
        served.gm(served.session.play, move)
    served.do("teach Zhex to Brine Stalker", "encounter Den add Reef Crab", "encounter Den add Brine Stalker hidden")
    served.type("start Den level medium rolled 20 18 16 14 12 5 1")
    ana = served.phone("Ana Marín")
    assert ana.prompt["questions"][0]["detail"] == "No such condition, now or for a round"
    while served.session.waiting():
        next(phone for one in served.session.state.roster if (phone := served.phone(one.name)).prompt).answer(False)
    state = served.session.state
    assert b"Zcurse" not in encoded(packed(state, served["Ana Marín"], lambda digest: None))

    served.type("next")
    assert ana.prompt["questions"][0]["label"] == "Save to end something unseen"
    ana.answer([19])
    assert told(served) == ["Ana Marín shakes off something unseen."]


def hide_a_stalker(served, *powers):
    for power in powers:
        served.gm(served.session.play, power)
        served.do(f"teach {power.args['entity'].name} to Brine Stalker")
    served.do("encounter Den add Reef Crab", "encounter Den add Brine Stalker hidden")
    served.do("start Den level medium rolled 20 18 16 14 12 5 1")


def test_a_wind_up_is_shown_only_once_its_enemy_is_in_sight(served):
    hide_a_stalker(served, new_power("Zbeam", damage("5"), when="fight start", targets="enemies", windup=1))
    assert served["Brine Stalker"].windups
    assert "Zbeam" not in str(served.phone("Bo").view)
    served.do("Brine Stalker reveal")
    assert served.phone("Bo").view["fight"]["order"][-1]["marks"][0]["name"] == "Zbeam"


def test_a_hidden_enemys_wind_up_lands_unnamed_and_players_hear_that_it_broke_their_own(served):
    served.gm(served.session.play, new_power("Surge", damage("5"), targets="self", windup=3, broken_by=1))
    served.gm(served.session.play, new_power("Ward", {"do": "temp hp", "amount": "4"}, targets="self"))
    served.do("teach Surge to Bo", "teach Ward to Bo")
    hide_a_stalker(served, new_power("Zbeam", damage("9"), when="fight start", targets="enemies", windup=1))
    served.do("Bo cast Surge", "Bo cast Ward")
    assert [one["name"] for one in served.phone("Bo").view["me"]["marks"]] == ["Winding up Surge", "4 temporary HP"]
    served.do(*["next"] * 6)
    results = told(served)
    assert {"Something unseen strikes.", "Bo takes 7.", "Bo loses the wind-up of Surge."} <= set(results)
    assert "Zbeam" not in str(results)


@pytest.mark.parametrize("when", ["Always", "When a fight starts"])
def test_a_power_that_a_hidden_enemys_condition_grants_is_not_named_and_the_gm_decides_on_it(served, when):
    served.do(
        "new power Zecho: One enemy. Attack. 1d4 damage.",
        "new power Zsting: When hit. Costs 1 HP. The attacker. Use Zecho.",
        "new power Zflinch: When damaged. Self. Save against 30. 1d4 damage, then apply Zrot.",
        "new power Zedge: When their attack hits. 1d4 damage.",
        "new condition Zcurse: Grants Zsting, Zflinch and Zedge.",
        f"new power Zhex: {when}. All enemies. Apply Zcurse.",
        "teach Zhex to Brine Stalker",
    )
    hide_a_stalker(served)
    served.do("Reef Crab set max hp 99", "Reef Crab heal 99")
    bo, sent = served.phone("Bo"), []
    for line in (
        "Reef Crab attack Bo trigger rolled 19 3",
        "Reef Crab attack Bo rolled 19 3",
        "Bo attack Reef Crab rolled 18",
    ):
        served.type(line)
        while waiting := served.session.waiting():
            sent.append(str(bo.view))
            first = waiting[-1].attempt.questions[0]
            answer = list(first.dice.sides) if isinstance(first, Roll) else first.unasked()
            served.gm(served.session.answer_ahead, waiting[-1].id, {first.key: answer}, GM)
        sent.append(str(bo.view))
    assert re.findall(r".{20}\bZ[a-z]+", "".join(sent)) == []
    assert "Roll for something unseen" in "".join(sent)
    assert "Bo uses something unseen on Reef Crab." in "".join(sent)
    served.do("Brine Stalker reveal")
    served.type("Reef Crab attack Bo rolled 19 3")
    assert "Zsting" in str(bo.prompt)


def test_a_power_that_brings_its_enemy_out_of_hiding_is_named_only_once_it_is_cast(served):
    hide_a_stalker(served, new_power("Zwave", damage("4"), roll={"kind": "save", "against": 12}))
    served.type("Brine Stalker cast Zwave on Bo")
    bo = served.phone("Bo")
    assert bo.prompt["questions"][0]["label"] == "Save against something unseen"
    bo.answer([19])
    assert "Brine Stalker uses Zwave on Bo." in told(served)


@pytest.mark.parametrize("when", ["Always", "When a fight starts"])
@pytest.mark.parametrize(
    ("lent", "bearer"),
    [
        ("When hit. The attacker. Apply Zrot.", "Reef Crab"),
        ("When hit. The attacker. Attack. 1d4 damage, then apply Zrot.", "Reef Crab"),
        ("When damaged. All allies. Apply Zrot.", "Cy"),
        ("As they hit. Self. Apply Zrot.", "Bo"),
    ],
)
def test_a_condition_from_a_power_that_a_hidden_enemy_grants_is_secret_until_it_is_seen(served, when, lent, bearer):
    served.do(
        f"new power Zgift: {lent}",
        "new power Trip: When their attack hits. Self. Apply Winded.",
        "teach Trip to Bo",
        "new condition Zcurse: Grants Zgift.",
        f"new power Zhex: {when}. All enemies. Apply Zcurse.",
        "teach Zhex to Brine Stalker",
    )
    hide_a_stalker(served)
    served.do("Reef Crab set max hp 99", "Reef Crab heal 99")
    for line in ("Reef Crab attack Bo rolled 19 3", "Bo attack Reef Crab rolled 18"):
        served.type(line)
        while waiting := served.session.waiting():
            first = waiting[-1].attempt.questions[0]
            answer = list(first.dice.sides) if isinstance(first, Roll) else first.unasked()
            served.gm(served.session.answer_ahead, waiting[-1].id, {first.key: answer}, GM)
    assert "Zrot" in [effect.name for effect in served[bearer].effects]
    views = SeatViews(served.hosting.seating)
    for seat in (served["Bo"].id, served["Cy"].id, TELEVISION):
        assert re.findall(r".{20}\bZ[a-z]+", served.gm(views.view, seat).decode()) == []
    assert "Winded" in served.phone("Bo").view["me"]["effects"]
    served.do("Brine Stalker reveal")
    assert "Zrot" in str(served.phone("Bo").view)


def test_a_gift_to_several_names_all_who_get_it(served):
    served.ambush()
    served.do("Di strike Cy on Reef Crab 1")
    assert told(served)[-1] == "Di uses Coordinated Strike on Cy: Di and Cy each get +1d4 damage on the next attack."


def test_a_wind_up_that_a_hidden_enemy_grants_is_not_named(served):
    served.do(
        "new power Zgift: When damaged. Winds up for 1 round. All allies. 1 damage.",
        "new condition Zcurse: Grants Zgift.",
        "new power Zhex: Always. All enemies. Apply Zcurse.",
        "teach Zhex to Brine Stalker",
    )
    hide_a_stalker(served)
    served.do("Bo set resilience 0", "Bo damage 3 piercing")
    assert [one.power for one in served["Bo"].windups] == ["Zgift"]
    views = SeatViews(served.hosting.seating)
    for seat in (served["Bo"].id, served["Cy"].id, TELEVISION):
        assert re.findall(r".{20}\bZ[a-z]+", served.gm(views.view, seat).decode()) == []
    served.do("Brine Stalker reveal")
    assert "Winding up Zgift" in str(served.phone("Bo").view)
