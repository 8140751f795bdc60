import json

import pytest

from ebbtide import Campaign
from ebbtide.cli.main import main


@pytest.fixture
def tune(campaign, capsys):
    campaign.do('encounter Ambush add 2 "Reef Crab"')
    campaign.close()

    def tune(*arguments):
        status = main(["tune", str(campaign.path), "Amb", "--seed", "1", *arguments])
        with Campaign.open(campaign.path, read_only=True) as after:
            return status, capsys.readouterr().out, after.recent(2)

    return tune


def test_it_proposes_and_changes_nothing_until_told_to_apply(tune):
    status, out, history = tune("--json")
    first = json.loads(out)["proposals"][0]
    assert first["changes"]
    assert 0.2 <= first["mean_drain"] <= 0.35
    assert {"win_rate", "defeat_rate", "down_rate", "mean_rounds"} < first.keys()
    assert (status, history[0].move) == (0, "encounter")
    _, out, history = tune("--apply")
    assert f"1. {'; '.join(first['changes'])}" in out
    assert [entry.move for entry in history] == ["bring in", "encounter"]
    assert json.loads(tune("--json")[1])["fits"]


def test_an_aim_out_of_reach_is_said_to_be_and_is_not_applied(tune):
    _, out, history = tune("--aim", "finale", "--apply")
    assert "cannot be reached" in out
    assert history[0].move == "encounter"
    assert json.loads(tune("--aim", "finale", "--json")[1])["proposals"] == []
