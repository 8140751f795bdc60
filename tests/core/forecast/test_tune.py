import pytest

from ebbtide import Refusal
from ebbtide.forecast.drafts import storing
from ebbtide.forecast.run import forecast_encounter
from ebbtide.forecast.tune import auto_tune
from ebbtide.forecast.tweaks import dials, drafted
from ebbtide.model.encounter import Hazard, Squad
from tests.core.forecast.cases import enemy, party, prepare
from tests.inventing import damage, new_power
from tests.playing import Playing


def crabs(count, **fields):
    table = party("Ana", "Cy", "Ed")
    return table, prepare(table, Squad(table["Reef Crab"].id, count), **fields)


@pytest.mark.parametrize(("count", "level"), [(2, "medium"), (7, "low")])
def test_each_proposal_really_lands_in_the_band(count, level):
    table, encounter = crabs(count)
    tuning = auto_tune(table.state, encounter, seed=1, level=level, defeat_limit=0.02)
    assert not tuning.fits
    assert 1 <= len(tuning.proposals) <= 3
    for proposal in tuning.proposals:
        after = Playing(table.state)
        after.do(tuning.applying(proposal, after.state))
        fresh = forecast_encounter(after.state, encounter, seed=2, level=level)
        assert proposal.fits
        assert abs(fresh.band.miss(fresh.mean_drain)) < 0.005
        assert fresh.defeat_rate <= 0.025
        assert fresh.mean_drain == pytest.approx(proposal.forecast.mean_drain, abs=0.005)


def ebbing(repeats):
    """A thrifty party spends nothing on a harmless log, so each strike of the hazard is 24 of its 87 points."""
    table = party("Ana", "Cy", "Ed")
    log = Squad(enemy(table, "Log", "0", hp=60, evasion=0))
    encounter = prepare(table, log, hazards=(Hazard("Ebb", "all", "2", repeats=repeats),))
    return auto_tune(table.state, encounter, seed=1, level="medium", style="thrifty")


def test_an_encounter_in_its_band_is_left_alone():
    tuning = ebbing(repeats=False)
    assert (tuning.fits, tuning.proposals) == (True, ())


def test_when_nothing_reaches_the_band_the_nearest_are_shown():
    table = party("Bo")
    encounter = prepare(table, Squad(enemy(table, "Fly", "0", hp=1)))
    # Bo has 4 points of 29, so no fight can drain 30%.
    tuning = auto_tune(table.state, encounter, seed=1, level="high")
    assert tuning.proposals
    assert not any(proposal.fits for proposal in tuning.proposals)
    assert tuning.proposals[0].forecast.mean_drain == pytest.approx(4 / 29)


def test_a_hazard_that_drains_too_much_is_calmed():
    assert ("Ebb strikes only once",) in [one.draft.changes for one in ebbing(repeats=True).proposals if one.fits]


def test_new_hp_goes_on_a_copy_which_later_tuning_reuses():
    table, encounter = crabs(2)
    other = prepare(table, Squad(table["Reef Crab"].id), name="Other")
    for hp in (12, 14):
        dial = next(dial for dial in dials(table.state, table["Test"]) if dial.key.startswith("hp"))
        table.do(storing(table.state, drafted(table["Test"], [next(dial.changes(True))])))
        assert table.state.enemies[table.state.encounters[encounter].squads[0].enemy].hp == hp
    assert table.state.enemies[table.state.encounters[other].squads[0].enemy].hp == 10
    assert [one.name for one in table.state.enemies.values() if "Crab" in one.name] == [
        "Reef Crab",
        "Reef Crab (tuned)",
    ]


def test_a_proposal_for_an_encounter_that_has_changed_is_refused():
    table, encounter = crabs(2)
    tuning = auto_tune(table.state, encounter, seed=1, level="medium")
    table.do('encounter Test add 1 "Reef Crab"')
    with pytest.raises(Refusal, match="has changed"):
        tuning.applying(tuning.proposals[0], table.state)


def lair():
    table = party("Ana", "Cy", "Ed")
    table.do(new_power("Wave", damage("5"), targets="enemies", recharge=4))
    rage = {"do": "drain", "amount": "2", "pool": "all"}
    table.do(new_power("Rage", rage, damage("4"), when="below", targets="enemies", percent=25))
    boss, crab = enemy(table, "Boss", "1", role="boss", hp=40), table["Reef Crab"].id
    table.do("teach Wave to Boss", "teach Rage to Boss")
    squads = Squad(boss), Squad(crab, 2), Squad(crab, round=2)
    return table, prepare(table, *squads, hazards=(Hazard("Ebb", "focus", "1"),))


@pytest.mark.parametrize("harder", [False, True])
def test_every_kind_of_change_moves_the_drain_and_leaves_the_library_alone(harder):
    table, encounter = lair()
    turned = dials(table.state, table["Test"])
    assert {dial.key.split()[0] for dial in turned} == {"count", "hp", "recharge", "phase", "reinforcements", "hazard"}
    before = forecast_encounter(table.state, encounter, fights=100, seed=2)
    for draft in (drafted(table["Test"], [[*dial.changes(harder)][-1]]) for dial in turned):
        after = Playing(table.state)
        after.do(storing(after.state, draft))
        assert forecast_encounter(after.state, encounter, fights=100, seed=2).drains != before.drains, draft.changes
        assert [power for power in after.state.powers.values() if "tuned" not in power.tags] == [
            *table.state.powers.values()
        ]


def test_what_is_locked_is_left_alone():
    table, encounter = crabs(2)
    hp, count = f"hp {table['Reef Crab'].id}", "count 0"
    tuning = auto_tune(table.state, encounter, seed=1, level="medium", locked=(hp, count, "hazard"))
    assert tuning.proposals
    assert all(change.startswith("New reinforcements") for one in tuning.proposals for change in one.draft.changes)
    locked = [dial.key for dial in dials(table.state, table["Test"])]
    assert auto_tune(table.state, encounter, seed=1, level="medium", locked=locked).proposals == ()
