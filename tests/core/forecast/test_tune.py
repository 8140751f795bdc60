from itertools import combinations, groupby

import pytest

from ebbtide import Refusal
from ebbtide.dice.distribution import mean
from ebbtide.dice.notation import parse_dice
from ebbtide.exchange.sample import sample_state
from ebbtide.forecast.aims import aims
from ebbtide.forecast.building import build_encounters
from ebbtide.forecast.levers import levers_of
from ebbtide.forecast.run import forecast_encounter
from ebbtide.forecast.tune import auto_tune
from ebbtide.forecast.wording import scaling_note, tuning_verdict
from ebbtide.model.encounter import Hazard, Squad
from ebbtide.model.enemy import Drain
from ebbtide.moves.editing import bringing_in
from tests.benchmarks.tuning_aims import IN_AIM
from tests.core.forecast.cases import enemy, party, prepare
from tests.inventing import damage, new_power
from tests.playing import Playing


def crabs(count, **fields):
    table = party("Ana", "Cy", "Ed")
    return table, prepare(table, Squad(table["Reef Crab"].id, count), **fields)


def keeper(beam="2d6+2", minion_hp=60, games=("tidal", "dwindle")):
    """A boss of 80 HP whose beam does most of the harm, with one tough minion."""
    table = party("Ana", "Bo", "Cy", "Di", "Ed", games=games)
    table.do(new_power("Beam", damage(beam), targets="enemies", recharge=4, roll={"kind": "save", "against": 14}))
    boss = enemy(table, "The Keeper", "1d6", role="boss", hp=80, accuracy=4)
    table.do("teach Beam to The Keeper")
    return table, prepare(table, Squad(boss), Squad(enemy(table, "Warden", "1d4", hp=minion_hp, accuracy=3)))


def applied(tuning, proposal):
    table = Playing(tuning.state)
    table.do(tuning.applying(proposal, table.state))
    return table


@pytest.mark.parametrize("aim", IN_AIM)
def test_each_aim_is_reached_as_other_dice_show(aim):
    table, encounter = keeper("1d6+2", minion_hp=30)
    tuning = auto_tune(table.state, encounter, aim=aims()[aim], seed=1)
    state = applied(tuning, tuning.proposals[0]).state if tuning.proposals else table.state
    assert tuning.fits or tuning.proposals[0].fits
    assert IN_AIM[aim](forecast_encounter(state, encounter, fights=1_000, seed=2))


def test_the_power_that_is_blamed_is_changed_first():
    table, encounter = keeper()
    tuning = auto_tune(table.state, encounter, aim=aims()["easy"], seed=1)
    assert tuning.forecast.causes[0].power == "Beam"
    assert tuning.proposals[0].changes[0].startswith("Beam: ")
    assert any(one.changes[0].startswith("Beam: damage 2d6+2 → ") for one in tuning.proposals)


@pytest.mark.parametrize("aim", ["easy", "level"])
def test_a_boss_fight_keeps_its_character_and_its_names(aim):
    table, encounter = keeper("4d6")
    tuning = auto_tune(table.state, encounter, aim=aims()[aim], seed=1, level="medium")
    assert tuning.proposals
    for proposal in tuning.proposals:
        after = applied(tuning, proposal)
        assert (after.state.enemies, after.state.powers) == (table.state.enemies, table.state.powers)
        after.do("start Test level medium")
        boss, minion = after.state.foes
        assert (boss.name, minion.name) == ("The Keeper", "Warden")
        assert 40 <= minion.max_hp < boss.max_hp
        assert boss.max_hp >= 54
        assert mean(parse_dice(after.state.fight.powers["Beam"].steps[0].amount)) >= 14 * 2 / 3


@pytest.mark.parametrize("count, fewer", [(1, []), (2, [1]), (3, [2]), (6, [5, 4])])
def test_a_squad_may_lose_a_third_or_one_of_a_pair_but_never_its_last(count, fewer):
    table, _ = crabs(count)
    easier = (change for one in levers_of(table.state, table["Test"]) if one.key == "count 0" for change in one.easier)
    assert [change.make(table["Test"]).squads[0].count for change in easier] == fewer


def test_tuning_again_stays_within_the_bounds_of_the_bestiary_s_number():
    table, _ = crabs(2)
    for _ in range(3):
        lever = next(one for one in levers_of(table.state, table["Test"]) if one.name == "Reef Crab's HP")
        for change in lever.harder[-1:]:
            table.do(bringing_in(table.state, [change.make(table["Test"])], "Tune"))
    table.do("start Test level medium")
    assert [foe.max_hp for foe in table.state.foes] == [15, 15]


def test_an_aim_out_of_reach_is_not_claimed():
    table = party("Ana", "Bo", "Cy")
    encounter = prepare(table, Squad(enemy(table, "Fly", "1", hp=1)))
    tuning = auto_tune(table.state, encounter, aim=aims()["finale"], seed=1)
    assert not tuning.fits
    assert not any(proposal.fits for proposal in tuning.proposals)


def ebbing(repeats):
    """A thrifty party spends nothing on a harmless log, so each strike of the hazard is 24 of its 87 points."""
    table = party("Ana", "Cy", "Ed")
    log = Squad(enemy(table, "Log", "0", hp=60, evasion=0))
    encounter = prepare(table, log, hazards=(Hazard("Ebb", "all", "2", repeats=repeats),))
    return auto_tune(table.state, encounter, seed=1, level="medium", style="thrifty")


def test_an_encounter_in_its_band_is_left_alone():
    tuning = ebbing(repeats=False)
    assert (tuning.fits, tuning.proposals) == (True, ())


def test_a_hazard_that_drains_too_much_is_calmed():
    assert ebbing(repeats=True).proposals[0].changes == ("Ebb strikes only once",)


def test_a_proposal_for_an_encounter_that_has_changed_is_refused():
    table, encounter = crabs(2)
    tuning = auto_tune(table.state, encounter, seed=1, level="medium")
    table.do('encounter Test add 1 "Reef Crab"')
    with pytest.raises(Refusal, match="has changed"):
        tuning.applying(tuning.proposals[0], table.state)


def test_every_lever_changes_how_the_fight_goes():
    table = party("Ana", "Cy", "Ed")
    table.do(new_power("Wave", damage("6"), targets="enemies", recharge=4, roll={"kind": "save", "against": 12}))
    rage = {"do": "drain", "amount": "3", "pool": "spirit"}
    table.do(new_power("Rage", rage, when="below", targets="enemies", percent=50))
    hum = Drain("Hum", amount="3", targets="everyone", save=12)
    boss = enemy(table, "Boss", "4", role="boss", hp=60, accuracy=6, actions=2, drains=(hum,))
    table.do("teach Wave to Boss", "teach Rage to Boss")
    squads = Squad(boss), Squad(table["Reef Crab"].id, 3, round=3)
    key = prepare(table, *squads, hazards=(Hazard("Ebb", "focus", "3"),))
    levers = levers_of(table.state, table["Test"])
    kinds = {"count", "arrival", "hp", "damage", "accuracy", "drain", "save", "recharge", "phase", "hazard", "repeats"}
    assert {lever.key.split()[0] for lever in levers} == {*kinds, "new"}
    before = forecast_encounter(table.state, key, fights=20, seed=2)
    for change in (changes[-1] for lever in levers for changes in (lever.easier, lever.harder) if changes):
        after = Playing(table.state)
        after.do(bringing_in(table.state, [change.make(table["Test"])], "Tune"))
        assert forecast_encounter(after.state, key, fights=20, seed=2).fates != before.fates, change.words()


def test_what_is_locked_is_left_alone():
    table, encounter = crabs(2)
    keys = [lever.key for lever in levers_of(table.state, table["Test"])]
    tuning = auto_tune(table.state, encounter, seed=1, level="medium", locked=set(keys) - {"new drain"})
    assert [change[:10] for one in tuning.proposals for change in one.changes] == ["New hazard"]
    assert auto_tune(table.state, encounter, seed=1, level="medium", locked=keys).proposals == ()


def test_dwindle_alone_is_tuned_with_no_lever_that_it_lacks():
    table = party("Ana", "Bo", "Cy", "Di", "Ed", games=("dwindle",))
    encounter = prepare(table, Squad(table["Reef Crab"].id, 3))
    assert not any(one.key.startswith(("accuracy", "new drain")) for one in levers_of(table.state, table["Test"]))
    tuning = auto_tune(table.state, encounter, aim=aims()["finale"], seed=1)
    assert IN_AIM["finale"](forecast_encounter(applied(tuning, tuning.proposals[0]).state, encounter, seed=2))


def test_three_different_encounters_are_built_from_a_tag_and_each_is_in_the_aim():
    state = sample_state()
    built = build_encounters(state, aims()["level"], ["Reef"], seed=1)
    assert len({frozenset(squad.enemy for squad in one.encounter.squads) for one in built}) == 3
    for one in built:
        assert all("reef" in state.enemies[squad.enemy].tags for squad in one.encounter.squads)
        table = Playing(state)
        table.do(one.adding(state))
        assert IN_AIM["level"](forecast_encounter(table.state, table[one.encounter.name].id, fights=500, seed=2))
    with pytest.raises(Refusal, match="No enemy is tagged dragon"):
        build_encounters(state, aims()["level"], ["dragon"], seed=1)


def test_a_finale_that_no_number_can_reach_gets_a_hazard_to_everyone():
    table = party("Ana", "Bo", "Cy", "Di", "Ed")
    encounter = prepare(table, Squad(enemy(table, "Wall", "0", hp=200)))
    tuning = auto_tune(table.state, encounter, aim=aims()["finale"], seed=1)
    best = tuning.proposals[0]
    (hazard,) = best.encounter.hazards
    assert best.fits and hazard.targets == "everyone"
    assert f"New hazard, {hazard.name}: {hazard.amount} damage to every character, each round" in best.changes
    assert tuning_verdict(tuning).endswith("so a hazard is added.")


def test_no_hazard_is_offered_where_the_fight_s_own_numbers_will_do():
    table = party("Ana", "Bo", "Cy", "Di", "Ed", games=("dwindle",))
    encounter = prepare(table, Squad(enemy(table, "Gull", "1d6", hp=8), 6))
    tuning = auto_tune(table.state, encounter, aim=aims()["hard"], seed=1)
    assert tuning.proposals[0].fits and not any(one.encounter.hazards for one in tuning.proposals)


def test_proposals_are_easy_to_compare():
    table, encounter = keeper()
    tuning = auto_tune(table.state, encounter, aim=aims()["easy"], seed=1, level="high")
    assert not any(set(first.changes) <= set(later.changes) for first, later in combinations(tuning.proposals, 2))
    for proposal in tuning.proposals:
        subjects = [subject for subject, _ in groupby(change.split(":")[0] for change in proposal.changes)]
        assert len(subjects) == len(set(subjects))
    assert scaling_note(tuning.forecast.scaling).endswith("At High, enemies get +25% HP, +1 Accuracy.")
