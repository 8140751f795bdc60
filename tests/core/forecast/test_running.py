"""`auto` and `resolve`: the policy at the real table."""

from statistics import fmean

import pytest

from ebbtide import Campaign
from ebbtide.forecast.past_fights import learned_from, past_fights, read_back
from ebbtide.forecast.run import forecast_encounter
from ebbtide.loading.standing import is_won
from ebbtide.model.clock import Clock
from ebbtide.model.encounter import Squad
from ebbtide.model.names import counted
from ebbtide.moves.move import call
from ebbtide.narration.audience import Players
from ebbtide.rules.registry import attempt, barred
from ebbtide.session.intentions import intention
from ebbtide.session.recap import recap_of
from ebbtide.session.session import Session
from ebbtide.views.recap import as_markdown
from ebbtide.views.results import result_of
from tests.core.forecast.cases import CASES, enemy, party, prepare
from tests.inventing import damage, new_condition, new_power
from tests.outfitting import carried, outfitted
from tests.playing import Playing


def ogre_is_up(*names, games=("tidal", "dwindle"), lines=(), **fields):
    table = party(*names, games=games)
    prepare(table, Squad(enemy(table, "Ogre", "4", **{"hp": 30, "initiative": 50, **fields})))
    table.do(*lines, "start Test")
    return table


@pytest.fixture
def stored(tmp_path):
    with Campaign.create_from(tmp_path / "Test.ebbtide", ogre_is_up("Cy", "Ed", hp=14).state) as campaign:
        yield campaign


def test_the_gm_rolls_for_the_enemy_the_player_reacts_and_the_turn_stays(stored):
    session, before = Session(stored), stored.state
    victim = next(one for one in before.in_play if intention(before, before.foes[0].id) == f"Would attack {one.name}")
    session.play_line("auto")
    prompt = session.prompt()
    assert [(one.label, one.answerer) for one in prompt.questions] == [("Attack", 0)]
    session.answer_ahead(prompt.move, {prompt.questions[0].key: [18]}, 0)
    while prompt := session.prompt():
        assert {one.answerer for one in prompt.questions} == {victim.id}
        session.answer_ahead(prompt.move, {prompt.questions[0].key: 0}, victim.id)
    assert stored.next_undo().call.decisions
    assert stored.state.find(victim.id).hp < victim.hp
    assert (stored.state.fight.turn, stored.state.fight.has_acted) == (before.fight.turn, True)
    session.undo()
    assert stored.state == before


def test_a_reaction_can_be_given_ahead_in_the_line():
    table = ogre_is_up("Cy")
    table.do("auto shrug rolled 18")
    assert "3 shrugged off" in table.log


def test_a_turn_is_run_once_and_not_in_a_fight_that_is_over():
    table = ogre_is_up("Ed")
    table.do("auto")
    assert table.refuses("auto") == "Ogre has already acted. Go on to the next turn."
    table.do("Ogre damage 999")
    assert "Test is won" in table.refuses("auto") and "Test is won" in table.refuses("resolve")
    table.do("end")
    assert "No fight is running" in table.refuses("resolve")


def test_it_does_what_the_card_said_and_picks_different_victims_in_different_rounds():
    table, victims = ogre_is_up("Bo", "Cy", "Di", "Ed"), set()
    for _ in range(8):
        said = intention(table.state, table["Ogre"].id)
        (attack,) = (
            one for one in attempt(table.state, call("auto"), generator=table.dice).table.events if one.kind == "attack"
        )
        assert said == f"Would attack {attack.other.name}"
        victims.add(said)
        table.do(*["next"] * 5)
    assert len(victims) > 1


def test_a_roll_does_not_carry_over_to_another_victim():
    table = ogre_is_up("Cy", "Ed")
    (first,) = table.asks("auto")
    table.do(f"{intention(table.state, table['Ogre'].id).split()[2]} set hp 0")
    assert [one.label for one in table.asks("auto", {first.key: [18]})] == ["Attack"]


def test_it_moves_and_aims_an_area():
    zones = ("encounter Test zone Deck, Mast",)
    table = ogre_is_up("Ed", lines=zones)
    assert intention(table.state, table["Ogre"].id) == f"Would move to Deck and attack {table['Ed'].name}"
    table.do("auto")
    assert "moves to Deck" in table.log
    wave = new_power("Wave", damage("3"), targets="enemies", area="zone", range=1)
    table = ogre_is_up("Ed", lines=(*zones, wave, "teach Wave to Ogre"))
    assert intention(table.state, table["Ogre"].id) == "Would use Wave on Deck"


@pytest.mark.parametrize(
    "idle",
    [
        new_power("Idle", damage("9"), forecast=False),
        new_power("Idle", {"do": "apply", "condition": "Marked"}),
        new_power("Idle", {"do": "push", "amount": "1"}),
        new_power("Idle", {"do": "tick", "amount": "1", "clock": "Doom"}),
        new_power("Idle", {"do": "use", "power": "Shout"}),
    ],
)
def test_no_turn_goes_on_a_power_that_does_nothing_and_the_forecast_names_it(idle):
    shout = new_power("Shout", {"do": "say", "text": "Boo"})
    table = ogre_is_up("Ed", lines=(shout, new_condition("Marked"), idle, "teach Idle to Ogre"))
    assert intention(table.state, table["Ogre"].id) == f"Would attack {table['Ed'].name}"
    table.do("end")
    assert any("Idle" in one for one in forecast_encounter(table.state, table["Test"].id, fights=1).left_out)


def test_a_round_clock_is_named_by_the_forecast_and_played_by_resolve():
    table = ogre_is_up("Ed", hp=900, lines=(new_power("Flood", damage("999"), targets="enemies"),))
    flood = next(one.id for one in table.state.powers.values() if one.name == "Flood")
    table.do(call("save", entity=Clock(0, "Tide", 2, each="round", power=flood)))
    played = Playing(table.state)
    played.do("resolve")
    assert "The party is defeated after 3 rounds." in played.log
    table.do("end")
    left_out = forecast_encounter(table.state, table["Test"].id, fights=1).left_out
    assert "the clock Tide, which casts Flood when it fills" in left_out


def test_resolve_says_what_it_cost_to_everyone_and_is_one_undo(stored):
    before = stored.state
    entry = Session(stored).play_line("resolve rolled 7")
    result, after = result_of(entry), stored.state
    assert is_won(after) and result.headline.startswith("The party wins after")
    assert [line.who for line in result.lines] == [one.name for one in after.in_play]
    for line, was, now in zip(result.lines, before.in_play, after.in_play, strict=True):
        assert (f"{was.hp - now.hp} HP" in line.text) == (now.hp < was.hp)
        for pool, points in was.tidal.pools.items():
            lost = points.now - now.tidal.pools[pool].now
            assert (f"{lost} {pool.title()}" in line.text) == (lost > 0)
    known = list(Players(after.characters).know(entry.events))
    assert any(one.outcome == "fell" for one in known) and known[-1].what == result.lines[-1].text
    stored.undo()
    assert stored.state == before


def test_an_earlier_fall_is_not_played_again():
    table = party("Ed", games=("tidal",))
    prepare(table, Squad(enemy(table, "Imp", "0", hp=1, evasion=1)), Squad(enemy(table, "Wall", "0", hp=60)))
    table.do(new_power("Pop", damage("1"), when="down", targets="enemies"), "teach Pop to Imp")
    table.do(call("save", entity=Clock(0, "Tide", 12, each="round")), "start Test", "resolve")
    assert table.log.count("Pop") == 1


def test_nothing_is_learned_from_the_policys_own_moves(tmp_path):
    # Two turns cannot fell this ogre, so there is always something left to resolve.
    with Campaign.create_from(tmp_path / "Test.ebbtide", ogre_is_up("Cy", "Ed", hp=60).state) as stored:
        for line in ("next", "auto", "next", "auto", "next", "resolve", "end", "long rest heal"):
            stored.do(line)
        for line in ("start Test", "next", "auto", "next", "resolve", "end"):
            stored.do(line)
        fights = past_fights(stored.state, read_back(stored.recent))
    assert fights and not {word for _, word in learned_from(fights).habits} - {"surge", "critical"}


@pytest.mark.parametrize("name", CASES)
def test_every_kind_of_fight_can_be_run_and_resolved(name):
    case = CASES[name]()
    table = Playing(case.state)
    table.do(*([call("start", encounter=case.encounter)] if case.encounter else []))
    for _ in range(4):
        table.do(*([] if barred(table.state, call("auto")) else ["auto"]), "next")
    if not barred(table.state, call("resolve")):
        table.do("resolve")
        assert ("The party wins" in table.log) == is_won(table.state)


@pytest.mark.parametrize("games", [("tidal",), ("dwindle",)])
def test_resolved_fights_go_as_the_forecast_says(games):
    table = party("Cy", "Ed", games=games)
    encounter = prepare(table, Squad(enemy(table, "Eel", "1d4", hp=9), 2))
    forecast, rounds = forecast_encounter(table.state, encounter, fights=400, seed=1), []
    for seed in range(40):
        played = Playing(table.state, seed)
        played.do("start Test", "resolve")
        rounds.append(played.state.fight.round)
    assert fmean(rounds) == pytest.approx(forecast.mean_rounds, rel=0.2)


def test_items_are_used_up_and_counted():
    table = outfitted()
    table.do("Ana, Bo, Di and Ed absent", "Cy set resilience 0", "Cy gets 2 Kelp Tonic")
    prepare(table, Squad(enemy(table, "Eel", "2", hp=500, accuracy=30)))
    table.do("start Test", "resolve")
    assert table.log.splitlines()[-1].startswith("Cy fell; lost ") and "used Kelp Tonic × 2." in table.log
    assert "Kelp Tonic" not in [one.name for one in table["Cy"].items]


def test_a_boosted_power_of_an_item_uses_the_item_up():
    table = outfitted()
    table.do("Ana, Bo, Di and Ed absent")
    table.do(new_power("Blast", damage("30"), boost={"pool": "spirit", "each": 1, "adds": "100"}))
    table.do("new item Bomb: Used up. Casts Blast.", "Cy gets 2 Bomb")
    prepare(table, Squad(enemy(table, "Wall", "0", role="boss", hp=900)))
    table.do("start Test level medium", "Cy initiative 99")
    while table.state.fight.current.who != table["Cy"].id:
        table.do("next")
    table.do("auto")
    assert table.state.foes[0].hp == 900 - 130 and carried(table["Cy"])["Bomb"] == 1
    table.do("resolve")
    assert table.log.count("Blast") == 1 and "Bomb" not in carried(table["Cy"])


def test_the_gm_is_asked_about_traumas_once_the_fight_is_resolved(tmp_path):
    table = party("Cy", "Ed", games=("dwindle",))
    prepare(table, Squad(enemy(table, "Ogre", "99", hp=900)))
    table.do("start Test")
    with Campaign.create_from(tmp_path / "Test.ebbtide", table.state) as campaign:
        session = Session(campaign)
        session.play_line("resolve rolled 7")
        asked = [one.label for one in session.prompt().questions]
    assert asked == ["Give a Trauma"] * 2
    had = {name: len(table[name].dwindle.trauma) for name in ("Cy", "Ed")}
    table.do("resolve trauma Cy rolled 7 1")
    assert {name: len(table[name].dwindle.trauma) - had[name] for name in had} == {"Cy": 1, "Ed": 0}


def test_a_mop_up_can_be_resolved_thriftily():
    thrifty, lavish = (ogre_is_up("Cy", "Ed", hp=60) for _ in range(2))
    thrifty.do("resolve thrifty rolled 7")
    lavish.do("resolve lavish rolled 7")
    assert thrifty.state.fight.drained <= thrifty.state.capacity / 2
    assert thrifty.state.fight.drained < lavish.state.fight.drained


def test_a_resolved_fight_is_in_the_recap(stored):
    stored.do("resolve rolled 7")
    rounds = stored.state.fight.round
    stored.do("end")
    for players in (False, True):
        assert f"fought Ogre, and won in {counted(rounds, 'round')}" in as_markdown(recap_of(stored, players=players))


@pytest.mark.parametrize(
    ("games", "resource", "drained"),
    [(("dwindle",), "class", 1), (("dwindle",), "wealth", 0), (("tidal", "dwindle"), "class", 0)],
)
def test_a_rank_lost_by_hand_is_drain_where_the_forecast_counts_it(games, resource, drained):
    table = ogre_is_up("Ana", games=games)
    table.do(f"Ana use {resource} rolled 1")
    assert table.state.fight.drained == drained
