import csv
import io
import os
import subprocess
import sys

import pytest

from ebbtide import Campaign
from ebbtide.cli.main import main
from tests.party import DATA, party_state


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    run("new", "Test.ebbtide")
    return run


def state_of(path="Test.ebbtide"):
    with Campaign.open(path, read_only=True) as campaign:
        return campaign.state


def test_an_import_says_what_it_did_and_is_one_undo(run):
    status, said = run("import", "Test.ebbtide", "characters", DATA / "party.csv")
    assert (status, state_of().characters) == (0, party_state(slots=5).characters)
    assert "Tier is raised from 1 to 3" in said
    assert "nothing new" in run("import", "Test.ebbtide", "characters", DATA / "party.csv")[1]
    run("do", "Test.ebbtide", "undo")
    assert (state_of().characters, state_of().party.tier) == ({}, 1)


def test_one_bad_cell_imports_nothing(run, tmp_path):
    (tmp_path / "bad.csv").write_text("Name,HP\nFen,3\nGil,lots\n")
    message = "bad.csv, row 3, HP: 'lots' is not a number. Nothing was imported.\n"
    assert run("import", "Test.ebbtide", "characters", "bad.csv") == (1, message)
    assert state_of().characters == {}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("import", "characters", "missing.csv"), "missing.csv could not be read"),
        (("import", "characters", "Test.ebbtide"), "is a campaign"),
        (("import", "campaign", DATA / "eel-pit.json"), "is not a whole campaign"),
        (("export", "characters", "nowhere/out.csv"), "could not be written"),
        (("export", "characters", "."), "not a file"),
        (("export", "characters", "out.xls"), "not .xls"),
        (("export", "campaign", "Test.ebbtide"), "never replaces"),
        (("export", "character", "--name", "Zed"), "No character is called Zed"),
        (("export", "bestiary"), "The bestiary is empty"),
    ],
)
def test_a_refusal_is_one_line(run, arguments, message):
    status, said = run(arguments[0], "Test.ebbtide", *arguments[1:])
    assert (status, said.count("\n")) == (1, 1)
    assert message in said


def test_an_open_campaign_exports_as_utf8_in_any_locale(campaign):
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "ebbtide_gui", "export", campaign.path, "characters"]
    printed = subprocess.run(command, env=os.environ | locale, capture_output=True, check=True).stdout
    ana = next(csv.DictReader(io.StringIO(printed.decode())))
    assert (ana["Name"], ana["Wealth Rank"]) == ("Ana Marín", "2")


def test_sharing_between_campaigns(run):
    run("new", "Sample.ebbtide", "--sample")
    run("export", "Sample.ebbtide", "character", "ana.json", "--name", "ana")
    assert run("import", "Test.ebbtide", "shared", "ana.json")[0] == 0
    assert [one.name for one in state_of().roster] == ["Ana Marín"]
    run("export", "Sample.ebbtide", "campaign", "all.json")
    assert run("import", "Again.ebbtide", "campaign", "all.json")[0] == 0
    assert state_of("Again.ebbtide") == state_of("Sample.ebbtide")
    assert "already exists" in run("import", "Test.ebbtide", "campaign", "all.json")[1]


def test_an_encoding_is_given_where_it_cannot_be_told(run, tmp_path):
    (tmp_path / "old.csv").write_bytes("Name,HP\nPeña,9\nJosé,8\n".encode("cp1252"))
    importing = ("import", "Test.ebbtide", "characters", "old.csv")
    for encoding, cause in (("", "--encoding"), ("utf-8", "line 2"), ("elvish", "no encoding"), ("hex", "no encoding")):
        status, said = run(*importing, "--encoding", encoding)
        assert (bool(status), cause in said, state_of().roster) == (True, True, [])
    assert run(*importing, "--encoding", "windows-1252")[0] == 0
    assert {one.name for one in state_of().roster} == {"Peña", "José"}
    assert run(*importing)[0] == 0
    assert len(state_of().roster) == 2
