"""The GM's folder and the players' are kept apart, and an export does all that it set out to or nothing."""

import errno
import json
import os
import shutil
import subprocess
import sys
from hashlib import sha256
from itertools import count
from pathlib import Path

import pytest

from ebbtide import Campaign
from ebbtide.cli.main import main
from ebbtide.folders import data_folder
from tests.storytelling import SHARED, files_in, make_folder

pytestmark = pytest.mark.flushes
BELL = "The bell rings at dusk, and the boats come home.\n"
NOTES = {
    "Bell": f"{SHARED}{BELL}\n> [!secret]\n> The mayor rings it.\n",
    "Places/Quay": f"{SHARED}Wet stones and nets.\n",
    "Plot": "Everyone drowns.\n",
}


@pytest.fixture(autouse=True)
def story(desk):
    desk.write(NOTES)


@pytest.fixture(params=["as it is", "folder moved", "campaign moved", "another computer", "release 1.1"])
def exported(request, desk, out, tmp_path):
    """Export, let something happen that makes the folder harder to know, and return where it is."""

    def export(*flags):
        assert desk.exports(out, *flags)
        if request.param == "folder moved":
            return out.rename(tmp_path / "Moved")
        if request.param == "campaign moved":
            desk.path = desk.path.rename(tmp_path / "Renamed.ebbtide")
        elif request.param != "as it is":
            shutil.rmtree(data_folder() / "exports")
        if request.param == "release 1.1":
            name = sha256(os.fsencode(f"{desk.path.resolve()}\n{out.resolve()}")).hexdigest()[:32]
            digests = {path: sha256(data).hexdigest() for path, data in files_in(out).items()}
            make_folder(data_folder() / "exports", {name: json.dumps(digests)})
        return out

    export.is_remembered = request.param != "another computer"
    return export


def test_the_gms_notes_never_go_into_the_players_folder(desk, exported):
    before = files_in(folder := exported("--players"))
    assert (desk.exports(folder, "--replace"), files_in(folder)) == (False, before)
    assert "is the players' folder" in desk.said


def test_the_players_notes_never_go_into_the_gms_folder(desk, exported):
    before = files_in(folder := exported())
    assert (desk.exports(folder, "--players", "--replace"), files_in(folder)) == (False, before)
    assert "holds the GM's notes" in desk.said


def test_importing_the_players_folder_strips_nothing(desk, exported):
    folder, before = exported("--players"), desk.state
    assert (desk.imports(folder), desk.state) == (True, before)
    make_folder(folder, {"Bell.md": BELL + "We rang it.\n", "Theories.md": "It is the mayor."})
    for _ in range(2):
        desk.imports(folder)
        assert desk.notes == NOTES | {f"Bell ({folder.name})": BELL + "We rang it.\n", "Theories": "It is the mayor."}
    assert not desk.exports(folder, "--replace")
    assert (desk.exports(folder, "--players", "--replace"), "Theories.md" in files_in(folder)) == (True, True)


def test_typing_outlasts_an_import_of_the_untouched_folder(desk, exported):
    folder = exported()
    desk.edit("Plot", text="Everyone drowns.\nBut one.\n")
    desk.do("unshare Bell")
    before = desk.state
    assert (desk.imports(folder), desk.state) == (True, before)


def test_notes_that_are_taken_back_leave_the_players_folder_even_the_last(desk, exported):
    folder = exported("--players")
    desk.do("unshare Bell", "rename campaign Other")
    if not exported.is_remembered:
        assert (desk.exports(folder, "--players"), "Bell.md" in desk.said) == (False, True)
    assert desk.exports(folder, "--players", *([] if exported.is_remembered else ["--replace"]))
    assert files_in(folder).keys() == {"Quay.md"}
    desk.do("unshare Quay")
    assert (desk.exports(folder, "--players"), files_in(folder)) == (True, {})
    assert not desk.exports(folder)


def test_a_vault_that_was_imported_is_the_gms_but_may_hold_the_players_folder(desk, out):
    desk.imports(make_folder(out, {"Inn.md": "Shut."}))
    assert not desk.exports(out, "--players")
    assert desk.exports(out / "Players", "--players")
    desk.imports(out)
    assert desk.notes == NOTES | {"Inn": "Shut."}
    desk.edit("Plot", folder="Players")
    assert not desk.exports(out)


def test_no_campaigns_secrets_go_into_or_under_the_players_folder(desk, out, tmp_path):
    desk.exports(out, "--players")
    assert not desk.exports(out / "GM")
    Campaign.create(other := tmp_path / "Other.ebbtide").close()
    desk.path = other
    desk.write({"Twist": "A ghost."})
    assert not desk.exports(out)
    shutil.rmtree(out)
    assert desk.exports(out)


@pytest.mark.parametrize("flags", [(), ("--players",)])
def test_an_exported_file_that_was_edited_is_spared_when_its_note_goes(desk, out, flags):
    desk.exports(out, *flags)
    make_folder(out, {"Bell.md": "My own words."})
    desk.delete("Bell")
    desk.delete("Places/Quay")
    assert desk.exports(out, *flags)
    assert {path: data for path, data in files_in(out).items() if path != "Plot.md"} == {"Bell.md": b"My own words."}
    assert "left there: Bell.md" in desk.said


def test_a_file_that_was_only_imported_stays_when_its_note_is_deleted(desk, out):
    desk.imports(make_folder(out, {"Inn.md": "Shut."}))
    desk.exports(out)
    desk.delete("Inn")
    assert (desk.exports(out), files_in(out)["Inn.md"]) == (True, b"Shut.")


def test_an_export_that_fails_at_any_step_has_changed_nothing(desk, out, monkeypatch):
    desk.exports(out)
    desk.edit("Bell", text="Cracked.")
    desk.edit("Places/Quay", folder="Coast/North")
    before, rename = (files_in(out), sorted(out.rglob("*"))), Path.rename
    for failing in count():
        steps = count()

        def fail(file, to, steps=steps, failing=failing):
            if next(steps) == failing:
                raise PermissionError(errno.EACCES, "Permission denied", str(file), None, str(to))
            return rename(file, to)

        monkeypatch.setattr(Path, "rename", fail)
        if desk.exports(out):
            break
        assert "Permission denied. Nothing was written." in desk.said
        assert (files_in(out), sorted(out.rglob("*"))) == before
    assert failing == 4
    assert files_in(out).keys() == {"Bell.md", "Coast/North/Quay.md", "Plot.md"}


def test_a_campaign_under_a_notes_name_stops_the_export_before_it_writes(desk, out):
    before = files_in(make_folder(out, {"Plot.md": desk.path.read_bytes()}))
    assert (desk.exports(out, "--replace"), files_in(out)) == (False, before)


KILLED = """
import os, sys, pathlib, itertools
from ebbtide.cli.main import main
rename, steps = pathlib.Path.rename, itertools.count()
pathlib.Path.rename = lambda file, to: os._exit(9) if next(steps) else rename(file, to)
main(sys.argv[1:])
"""


def test_a_note_leaves_the_players_folder_after_an_export_was_killed(desk, out):
    command = [sys.executable, "-c", KILLED, "export", str(desk.path), "notes", str(out), "--players"]
    assert subprocess.run(command, check=False).returncode == 9
    assert "Bell.md" in files_in(out)
    desk.do("unshare Bell", "unshare Quay")
    assert (desk.exports(out, "--players"), files_in(out)) == (True, {})


def test_the_last_note_taken_back_is_named_if_a_player_edited_it(desk, out, capsys):
    assert desk.exports(out, "--players")
    with Campaign.open(desk.path) as campaign:
        campaign.do("unshare Bell")
        campaign.do("unshare Quay")
    (out / "Quay.md").unlink()
    (out / "Bell.md").write_text(f"{BELL}We heard it twice.\n", encoding="utf-8")
    assert main(["export", str(desk.path), "notes", str(out), "--players"]) == 0
    assert "left there: Bell.md" in capsys.readouterr().out
