import json

import pytest

from ebbtide.cli.main import main
from ebbtide.forecast.run import forecast_encounter


@pytest.fixture
def run(campaign, capsys):
    """On a campaign that is open for writing elsewhere."""
    campaign.do('encounter "Reef Ambush" add 6 "Reef Crab"')
    campaign.do('encounter "Reef Raid" add 1 "Fold Leviathan"')

    def run(*arguments):
        return main(["forecast", str(campaign.path), *arguments]), *capsys.readouterr()

    return run


def test_json_is_the_forecast_and_repeats_with_its_seed(campaign, run):
    arguments = (
        "reef am",
        "--fights",
        "300",
        "--seed",
        "4",
        "--json",
        "--style",
        "lavish",
        "--rested",
        "--level",
        "Low",
    )
    status, out, _ = run(*arguments)
    choices = {"fights": 300, "seed": 4, "style": "lavish", "rested": True, "level": "low"}
    forecast = forecast_encounter(campaign.state, min(campaign.state.encounters), **choices)
    assert status == 0
    for name in ("fights", "win_rate", "mean_rounds", "mean_drain"):
        assert json.loads(out)[name] == getattr(forecast, name)
    assert run(*arguments)[1] == out


def test_the_text_names_the_target_and_says_that_it_is_a_model(run):
    _, out, _ = run("Reef Raid", "--fights", "100", "--seed", "1")
    assert "Win: 0%" in out
    assert "the target of 20–35%" in out
    assert "This is a model" in out


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["Reef"], "could be Reef Ambush or Reef Raid"),
        (["Reef Ambsuh"], "Did you mean 'Reef Ambush'?"),
        ([""], "There is no encounter"),
        (["Reef Raid", "--fights", "1000001"], "1,000,000"),
        (["Reef Raid", "--style", "wild"], "thrifty, typical, lavish or table"),
    ],
)
def test_a_refusal_is_one_line(run, arguments, reason):
    status, out, error = run(*arguments)
    assert (status, out, error.count("\n")) == (1, "", 1)
    assert reason in error


def test_dwindle_alone_prints_exact_odds(campaign, run):
    campaign.do("game tidal off")
    rows = json.loads(run("Reef Raid", "--uses", "2", "--json")[1])["outlook"]
    assert {"name": "Di", "resource": "class", "rank": 1, "chances": {"0": "3/4", "1": "1/4"}} in rows
    assert "Di's Class: rank 1 → 0.2 on average · spent 75%" in run("Reef Raid", "--uses", "2")[1]


def test_dwindle_alone_is_played_out_and_more_enemies_drain_more_ranks(campaign, run):
    campaign.do("game tidal off")
    campaign.do('encounter Lone add 1 "Reef Crab"')
    one, six = (json.loads(run(name, "--fights", "100", "--seed", "1", "--json")[1]) for name in ("Lone", "Reef Am"))
    assert 0 < one["mean_drain"] < six["mean_drain"]
    assert one["win_rate"] > six["win_rate"]
    assert (list(one["pools"]), one["level"]) == (["class", "armor"], None)
