"""`new`, `do` and `show`."""

import json

import pytest

from ebbtide.cli.main import main


@pytest.fixture
def file(campaign):
    campaign.close()
    return str(campaign.path)


def shown(capsys, file):
    capsys.readouterr()
    assert main(["show", str(file), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("flags", "games", "tier"),
    [([], ["tidal", "dwindle"], 1), (["--rules", "dwindle", "--tier", "4"], ["dwindle"], 4)],
)
def test_new_makes_an_empty_campaign(tmp_path, capsys, flags, games, tier):
    assert main(["new", str(tmp_path / "Tides.ebbtide"), *flags]) == 0
    campaign = shown(capsys, tmp_path / "Tides.ebbtide")
    assert [campaign[key] for key in ("games", "tier", "characters", "fight")] == [games, tier, [], None]


def test_new_can_start_from_the_sample(tmp_path, capsys):
    assert main(["new", str(tmp_path / "Tides.ebbtide"), "--sample"]) == 0
    assert shown(capsys, tmp_path / "Tides.ebbtide")["encounters"]


def test_new_never_overwrites_and_needs_the_suffix(tmp_path, capsys, file):
    assert (main(["new", file]), main(["new", str(tmp_path / "tides.txt")])) == (1, 1)
    assert len(capsys.readouterr().err.splitlines()) == 2
    assert (len(shown(capsys, file)["characters"]), (tmp_path / "tides.txt").exists()) == (5, False)


@pytest.mark.parametrize("arguments", [["new"], ["new", "a.ebbtide", "--tier", "6"], ["do", "a.ebbtide"], ["odds"]])
def test_wrong_usage_exits_with_2(arguments):
    with pytest.raises(SystemExit) as stopped:
        main(arguments)
    assert stopped.value.code == 2


def test_do_stops_at_the_first_refusal_and_keeps_the_earlier_moves(capsys, file):
    assert main(["do", file, "Bo heal 1", "Bo second wind rolled 4", "Bo heal 2"]) == 1
    assert capsys.readouterr() == ("Bo heals 1. HP 22 → 23\n", "Second Wind costs 2 Resilience; Bo has 1.\n")
    assert shown(capsys, file)["characters"][1]["hp"] == 23


def test_undo_and_redo_last_from_one_run_to_the_next(capsys, file):
    hp = []
    for line in ("Bo heal 1", "undo", "redo"):
        assert main(["do", file, line]) == 0
        hp.append(shown(capsys, file)["characters"][1]["hp"])
    assert hp == [23, 22, 23]


def test_a_seed_repeats_the_dice(capsys, file):
    said = []
    for seed in "112":
        main(["do", file, "--seed", seed, "roll 9d100"])
        said.append(capsys.readouterr().out)
    assert said[0] == said[1] != said[2]


def test_show_has_the_stash_and_the_fight(capsys, file):
    main(
        ["do", file, "loot rolled 8", "long rest", "encounter Ambush add Reef Crab", "start Ambush rolled 1 1 1 1 1 9"]
    )
    campaign = shown(capsys, file)
    assert [campaign["stash"][good] for good in ("common", "prism", "glimmer", "spice")] == [10, 3, 0, 1]
    fight = campaign["fight"]
    assert (fight["level"], fight["round"], len(fight["combatants"])) == ("High", 1, 6)
    assert (fight["combatants"][0]["name"], fight["combatants"][0]["hp"]) == ("Reef Crab", 13)
    main(["show", file])
    assert "▶ Reef Crab: HP 13/13" in capsys.readouterr().out


@pytest.mark.parametrize("arguments", [["show"], ["do", "next"]])
def test_a_missing_file_is_refused_and_not_made(tmp_path, capsys, arguments):
    assert main([arguments[0], str(tmp_path / "gone.ebbtide"), *arguments[1:]]) == 1
    assert "gone.ebbtide" in capsys.readouterr().err
    assert not list(tmp_path.glob("gone*"))
