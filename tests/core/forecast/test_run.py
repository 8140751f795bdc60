from statistics import fmean, stdev

import pytest

from ebbtide import Refusal
from ebbtide.forecast import pacing
from ebbtide.forecast.progress import Cancelled, unwatched
from ebbtide.forecast.run import forecast_encounter, forecast_fight
from ebbtide.forecast.runner import Runner
from ebbtide.forecast.scenario import prepared_fight
from ebbtide.model.encounter import Hazard, Squad
from tests.core.forecast.cases import crabs, edit, enemy, party, prepare, sample_raid, with_house_rules


def forecast(state, encounter, **choices):
    return forecast_encounter(state, encounter, **{"fights": 500, "seed": 1, **choices})


def test_the_same_seed_gives_the_same_result():
    state, encounter, *_ = crabs()
    assert forecast(state, encounter, seed=7) == forecast(state, encounter, seed=7)
    assert len({forecast(state, encounter, seed=seed).mean_drain for seed in (7, 8, -7, 10**30)}) == 4


def test_the_stated_error_is_how_much_runs_really_differ():
    state, encounter, *_ = crabs()
    runs = [forecast(state, encounter, seed=seed) for seed in range(40)]
    for mean, error in (("mean_drain", "drain_error"), ("mean_rounds", "rounds_error")):
        spread = stdev(getattr(run, mean) for run in runs)
        assert fmean(getattr(run, error) for run in runs) == pytest.approx(1.96 * spread, rel=0.3)
    assert runs[0].error(0.5) == pytest.approx(1.96 * (0.25 / 500) ** 0.5, rel=0.01)
    assert runs[0].error(1.0) > 0


def test_slices_add_up_and_report_rising_progress():
    state, encounter, *_ = crabs()
    seen = []
    result = forecast(state, encounter, fights=333, watch=seen.append)
    assert result.fights == sum(result.drains.values()) == 333
    assert seen == sorted(seen)
    assert seen[0] < 0.01 and seen[-1] == 1


def test_a_run_comes_out_the_same_however_many_processes_share_it(monkeypatch):
    state, encounter, *_ = sample_raid()
    scenario = prepared_fight(state, encounter, "typical", None, False, None)
    alone = pacing.play_run(scenario, 300, 1, unwatched, workers=1)
    played_here, play = [], Runner.play
    monkeypatch.setattr(
        Runner, "play", lambda self, first, count: (played_here.append(count), play(self, first, count))
    )
    for name, seconds in {"_TRIAL": 0, "_WORTH_SHARING": 0, "_SHARE": 0.001}.items():
        monkeypatch.setattr(pacing, name, seconds)
    assert +pacing.play_run(scenario, 300, 1, unwatched, workers=3) == +alone
    assert sum(played_here) < 300


def test_a_watch_stops_the_run():
    def watch(done):
        raise Cancelled

    with pytest.raises(Cancelled):
        forecast(*crabs()[:2], fights=1_000_000, watch=watch)


def test_a_fight_that_nobody_can_win_ends_at_the_cap():
    table = party("Ed")
    wall = prepare(table, Squad(enemy(table, "Wall", "0", armor=1000)))
    result = forecast(with_house_rules(table.state, {"forecast.round_cap": 7}), wall, style="thrifty")
    assert (result.stalemate_rate, result.win_rate, result.defeat_rate, result.mean_rounds) == (1, 0, 0, 7)


def test_drain_is_points_lost_over_the_maxima():
    table = party("Ed")
    flood = Hazard("Flood", "all", "7", repeats=False)
    encounter = prepare(table, Squad(enemy(table, "Fly", "0", hp=1, evasion=0)), hazards=(flood,))
    result = forecast(table.state, encounter, style="thrifty")
    # Ed has 6, 8, 6 and 8 points, of 30.
    assert result.drains == {26: 500}
    assert result.mean_drain == pytest.approx(26 / 30)
    assert result.pool_drain == pytest.approx({"spirit": 1, "synergy": 7 / 8, "focus": 1, "resilience": 0.7})


def test_a_rested_party_reads_as_high_unless_a_level_is_chosen(table):
    encounter = prepare(table, Squad(table["Reef Crab"].id))
    assert forecast(table.state, encounter).scaling.level == "medium"
    rested = forecast(table.state, encounter, rested=True)
    assert (rested.scaling.hp_percent, str(rested.band)) == (25, "30–50%")
    assert str(forecast(table.state, encounter, rested=True, level="low").band) == "10–25%"


def test_the_styles_spend_more_in_turn():
    state, encounter, *_ = crabs()
    drains = [forecast(state, encounter, style=style).mean_drain for style in ("thrifty", "Typical", "lavish")]
    assert drains[0] < drains[1] < drains[2]


def test_the_next_encounter_can_be_forecast_during_a_fight(table):
    encounter = prepare(table, Squad(table["Reef Crab"].id, 2))
    before = forecast(table.state, encounter)
    table.do("start Test", "Ed stun for 3")
    assert forecast(table.state, encounter) == before


def test_a_fight_that_is_decided_stays_so(table):
    prepare(table, Squad(table["Reef Crab"].id))
    table.do("start Test", "Ana aim", "enemies damage 99")
    result = forecast_fight(table.state, fights=50)
    assert (result.win_rate, result.mean_rounds, result.drains) == (1, 1, {1: 50})


def test_a_party_that_is_all_down_has_no_forecast_unless_it_rests():
    table = party("Ed")
    table.do("Ed set hp 0")
    encounter = prepare(table, Squad(table["Reef Crab"].id), hazards=(Hazard("Surf", targets="one"),))
    with pytest.raises(Refusal, match="Every character is down"):
        forecast(table.state, encounter)
    assert forecast(table.state, encounter, rested=True).win_rate > 0


def test_the_largest_numbers_do_not_overflow():
    table = party("Ed", house_rules={"tidal.critical_multiplier": 10, "tidal.difficulty.levels.high.hp_percent": 1000})
    giant = enemy(table, "Giant", "1000d1000", hp=1_000_000, accuracy=1_000_000, initiative=1_000_000)
    encounter = prepare(table, Squad(giant))
    assert forecast(table.state, encounter).defeat_rate == 1


def test_pools_with_no_maximum_drain_nothing():
    table = party("Ed")
    table.do(*(f"Ed set max {pool} 0" for pool in ("spirit", "synergy", "focus", "resilience")))
    edit(table, "Ed", ("weapons",), ())
    encounter = prepare(table, Squad(table["Reef Crab"].id))
    assert forecast(table.state, encounter).mean_drain == 0


@pytest.mark.parametrize(
    ("lines", "choices", "reason"),
    [
        ((), {"fights": 0}, "from 1 to 1,000,000"),
        ((), {"fights": 1_000_001}, "from 1 to 1,000,000"),
        ((), {"style": "reckless"}, "thrifty, typical, lavish or table"),
        (("party absent",), {}, "Nobody is present"),
        (('encounter Test remove 1 "Reef Crab"',), {}, "no enemies"),
    ],
)
def test_refusals_name_their_cause(table, lines, choices, reason):
    encounter = prepare(table, Squad(table["Reef Crab"].id))
    table.do(*lines)
    with pytest.raises(Refusal, match=reason):
        forecast(table.state, encounter, **choices)
