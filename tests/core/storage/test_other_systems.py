"""What Windows, macOS and sync services do differently, as far as it can be shown here."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from ebbtide import Campaign, Refusal
from ebbtide.exchange.disk import write_bytes
from ebbtide.folders import file_name
from ebbtide.storage.conflicts import conflicted_copies
from ebbtide.storage.database import uri_of
from ebbtide.storage.faults import Damaged, plain_errors


def test_a_share_is_a_path_with_no_host():
    assert uri_of(PureWindowsPath(r"\\nas\games\a #1.ebbtide")) == "file:////nas/games/a%20%231.ebbtide"
    assert uri_of(PureWindowsPath(r"C:\a.ebbtide")) == "file:///C:/a.ebbtide"
    assert uri_of(PurePosixPath("/a?.ebbtide")) == "file:///a%3F.ebbtide"


@pytest.mark.skipif(sys.platform == "win32", reason="it takes a folder for a share")
def test_sqlite_opens_a_uri_of_that_form(campaign):
    as_a_share = PureWindowsPath(f"/{campaign.path}")
    with closing(sqlite3.connect(f"{uri_of(as_a_share)}?mode=ro", uri=True)) as file:
        assert file.execute("SELECT name FROM party").fetchone() == ("Test",)


@pytest.mark.parametrize(
    "code", [sqlite3.SQLITE_ERROR, sqlite3.SQLITE_NOMEM, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_AUTH]
)
def test_an_unknown_error_is_not_called_damage(code):
    error = sqlite3.OperationalError("invalid uri authority: nas")
    error.sqlite_errorcode = code
    with pytest.raises(Refusal, match="invalid uri authority") as refusal, plain_errors(Path("Tides.ebbtide")):
        raise error
    assert not isinstance(refusal.value, Damaged)
    assert "damaged" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "allowed"),
    [("Con", "Con_"), ("nul.tar.pdf", "nul_.tar.pdf"), ("Conch.pdf", "Conch.pdf"), ("a/b: c?.csv", "a-b- c-.csv")],
)
def test_a_suggested_name_suits_every_system(name, allowed):
    assert file_name(name) == allowed


def test_a_long_name_in_any_script_fits_and_keeps_its_ending():
    for letter in "aж海🌊":
        name = file_name(f"{letter * 190} 2.png")
        assert (name.endswith(f"{letter} 2.png"), len(name.encode()) <= 255) == (True, True)


def test_on_windows_a_reserved_name_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(Refusal, match="Windows does not allow"):
        Campaign.create(tmp_path / "Con.ebbtide")
    with pytest.raises(Refusal, match="Windows does not allow"):
        write_bytes(tmp_path / "NUL.party.csv", b"Name")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("name", "cause"), [(".", "not a file"), ("..", "not a file"), ("x" * 256, "is too long")])
def test_on_windows_a_folder_or_a_long_name_is_refused_for_what_it_is(name, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(Refusal, match=cause):
        write_bytes(Path(name), b"Name")


@pytest.mark.skipif(sys.platform != "win32", reason="Only Windows holds an open file in place")
def test_on_windows_a_file_that_another_program_shows_is_kept_and_the_cause_is_named(tmp_path):
    write_bytes(path := tmp_path / "party.csv", b"last week")
    with path.open("rb"), pytest.raises(Refusal, match="open in another program"):
        write_bytes(path, b"this week")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"last week"]


def test_on_macos_copies_and_exports_are_flushed_past_the_drives_cache(campaign, tmp_path, monkeypatch):
    fcntl, asked = pytest.importorskip("fcntl"), []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(
        fcntl, "fcntl", lambda descriptor, command: asked.append((os.fstat(descriptor).st_ino, command))
    )
    write_bytes(tmp_path / "party.csv", b"Name")
    campaign.save_copy(tmp_path / "Copy.ebbtide")
    assert {((tmp_path / name).stat().st_ino, 51) for name in ("party.csv", "Copy.ebbtide")} <= set(asked)


def test_a_conflicted_copy_is_known_by_its_name_and_its_history(campaign, tmp_path):
    campaign.do("Bo damage 3")
    campaign.close()
    marks = [" (Sam's conflicted copy 2026-03-01)", " 2", "-DESKTOP-4F2K", ".sync-conflict-20260301-101500-ABCDEFG"]
    for mark in (*marks, " before the raid", "-old"):
        shutil.copy(campaign.path, tmp_path / f"Test{mark}.ebbtide")
    with Campaign.create(tmp_path / "Test 3.ebbtide") as another:
        another.do("new character Gil")
    (tmp_path / "Test 4.ebbtide").write_text("not a campaign")
    assert [path.name for path in conflicted_copies(campaign.path)] == [f"Test{mark}.ebbtide" for mark in marks]
