"""Faults while a campaign is open: a plain message, nothing lost, and the state still matching the file."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from ebbtide import Campaign, Refusal
from ebbtide.moves.move import call
from ebbtide.storage import database, file
from ebbtide.storage.backups import backups_of
from ebbtide.storage.faults import Displaced, Unwritable
from ebbtide.storage.inspection import check_file
from tests.playing import changing, named
from tests.spoiling import files_in, sql

pytestmark = pytest.mark.flushes
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit, and holds an open file")


def long_notes(campaign, length=90_000):
    return changing(named(campaign.state, "Bo"), notes="x" * length)


def assert_matches_its_file(campaign):
    assert check_file(campaign.path).state == campaign.state


def test_a_full_disk_refuses_the_move_and_play_goes_on_once_there_is_room(campaign):
    campaign.do("Bo set hp 5")
    before, connection = campaign.state, campaign._file._connection
    database.pragma(connection, "max_page_count=1")  # Raised by SQLite to the present size.
    with pytest.raises(Unwritable, match="The disk is full"):
        campaign.play(long_notes(campaign))
    assert campaign.state is before
    assert campaign.next_undo().id == 1
    assert_matches_its_file(campaign)
    database.pragma(connection, "max_page_count=1000000")
    campaign.play(long_notes(campaign))
    assert_matches_its_file(campaign)


def run_child(script, *arguments):
    done = subprocess.run([sys.executable, "-c", script, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


SIZE_LIMITED = """
import os, resource, sys
from ebbtide import Campaign, Refusal
path = sys.argv[1]
with Campaign.open(path) as campaign:
    resource.setrlimit(resource.RLIMIT_FSIZE, (os.path.getsize(path) + 8192, -1))
    try:
        for number in range(1000):
            campaign.do(f"rename campaign Tide {number}")
    except Refusal as refusal:
        print(refusal, campaign.state.party.name, number, sep="\\n")
    resource.setrlimit(resource.RLIMIT_FSIZE, (8192, -1))
    for make in (campaign.save_copy, Campaign.create):
        try:
            make(path + ".new.ebbtide")
        except Refusal as refusal:
            print(refusal)
    resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))
    campaign.do("Bo set hp 1")
"""


@posix_only
def test_a_write_that_the_system_cuts_short_loses_nothing(played):
    message, name, done, *others = run_child(SIZE_LIMITED, played)
    assert ["disk is full" in one for one in (message, *others)] == [True] * 3
    summary = check_file(played)
    assert summary.state.party.name == name == f"Tide {int(done) - 1}"
    assert summary.moves == 3 + int(done) + 1
    assert list(files_in(played.parent)) == [played.name]


UNPRIVILEGED = """
import os, sys
from ebbtide import Campaign, Refusal
path, warm_up = sys.argv[1:]
with Campaign.create(warm_up) as campaign:  # Python's own files may be closed to the next user.
    campaign.do("tier 2")
if os.geteuid() == 0:
    os.setuid(65534)
for use in (Campaign.open, lambda path: Campaign.create(path + ".new.ebbtide").close()):
    try:
        use(path)
        print("allowed")
    except Refusal as refusal:
        print(refusal)
with Campaign.open(path, read_only=True) as campaign:
    print(len(campaign.recent(10)))
"""


@posix_only
@pytest.mark.parametrize("locked", ["file", "folder"])
def test_what_the_user_may_not_write_can_still_be_read(played, locked):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(played, folder))
        # As root the owner keeps the right to write, so that only the system's own refusal is in play.
        owner = 0o200 * (os.geteuid() == 0)
        path.chmod(0o444 | owner if locked == "file" else 0o666)
        path.parent.chmod(0o777 if locked == "file" else 0o555 | owner)
        opening, creating, moves = run_child(UNPRIVILEGED, path, played.with_name("Warm.ebbtide"))
        assert opening.startswith(f"{'' if locked == 'file' else 'The folder of '}Test.ebbtide is read-only")
        assert ("is read-only" if locked == "folder" else "allowed") in creating
        assert moves == "3"
        assert path.read_bytes() == played.read_bytes()


@pytest.mark.parametrize("locked", ["file", pytest.param("folder", marks=posix_only)])
def test_made_read_only_while_open(campaign, locked):
    place, before = campaign.path if locked == "file" else campaign.path.parent, campaign.state
    place.chmod(0o555)
    with pytest.raises(Unwritable, match="is read-only"):
        campaign.do("Bo set hp 5")
    assert campaign.state is before
    place.chmod(0o755)
    campaign.do("Bo set hp 5")
    assert_matches_its_file(campaign)


def moved(path, other):
    path.rename(path.with_name("Moved.ebbtide"))


DISPLACEMENTS = {
    "moved": (moved, True),
    "deleted": (lambda path, other: path.unlink(), True),
    "replaced": (lambda path, other: other.replace(path), True),
    "written over": (lambda path, other: shutil.copyfile(other, path), False),
    "emptied": (lambda path, other: path.write_bytes(b""), False),
    "edited": (lambda path, other: sql(path, "UPDATE characters SET hp = 1"), False),
}


@posix_only
@pytest.mark.parametrize("how", DISPLACEMENTS)
def test_a_displaced_file_takes_no_move_and_the_state_is_rescued(campaign, tmp_path, how):
    displace, history_survives = DISPLACEMENTS[how]
    # A twin with as many writes, so that SQLite's own count of them cannot tell the two apart.
    other = Path(shutil.copy(campaign.path, tmp_path / "Other.ebbtide"))
    with Campaign.open(other) as twin:
        twin.do("Bo set hp 6")
    campaign.do("Bo set hp 5")
    state = campaign.state
    displace(campaign.path, other)
    before = files_in(tmp_path)

    for deed in ("Bo set hp 4", "undo"):
        with pytest.raises(Displaced, match=r"while it was open.*Save a copy"):
            campaign.do(deed)
    assert campaign.displaced
    assert campaign.state is state
    assert files_in(tmp_path) == before

    with_history = campaign.save_copy(tmp_path / "Rescued.ebbtide")
    assert with_history or not history_survives
    rescued = check_file(tmp_path / "Rescued.ebbtide")
    assert (rescued.state, rescued.moves) == (state, int(with_history))
    campaign.close()
    assert check_file(backups_of(campaign.path)[0].path).state == state


@posix_only
def test_play_goes_on_when_the_same_campaign_is_put_back(campaign, tmp_path):
    campaign.do("Bo set hp 5")
    away = campaign.path.rename(tmp_path / "Away.ebbtide")
    assert campaign.displaced
    shutil.copy(away, campaign.path)
    campaign.do("Bo set hp 4")
    os.utime(campaign.path, (0, 0))
    campaign.do("Bo set hp 3")
    assert_matches_its_file(campaign)
    assert check_file(campaign.path).moves == 3


@pytest.mark.parametrize("hold", ["BEGIN EXCLUSIVE", "BEGIN"])
def test_a_file_that_another_program_holds(played, monkeypatch, hold):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    with Campaign.open(played) as campaign:
        with closing(sqlite3.connect(played, isolation_level=None)) as other:
            other.execute(hold)
            other.execute("SELECT * FROM party").fetchall()
            with pytest.raises(Refusal, match="Another program is holding"):
                campaign.do("Bo set hp 1")
        assert named(campaign.state, "Bo").hp == 5
        assert_matches_its_file(campaign)
        campaign.do("Ana set hp 1")
        assert_matches_its_file(campaign)


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_an_unexpected_error_halfway_through_a_write_changes_nothing(campaign, monkeypatch, error):
    campaign.do("Bo set hp 5")
    state, before, write_rows = campaign.state, campaign.path.read_bytes(), file.write_rows

    def failing(*arguments):
        write_rows(*arguments)
        raise error

    with monkeypatch.context() as patch:
        patch.setattr(file, "write_rows", failing)
        for deed in ("Bo set hp 4", "undo"):
            with pytest.raises(error):
                campaign.do(deed)
    assert campaign.state is state
    assert campaign.path.read_bytes() == before
    campaign.undo()
    assert_matches_its_file(campaign)


@pytest.mark.parametrize("fields", [{"hp": 2.5}, {"attendance": "asleep"}, {"stats": {"Might": True}}])
def test_a_value_that_could_not_be_read_back_is_never_stored(campaign, fields):
    with pytest.raises(Refusal, match="cannot be stored"):
        campaign.play(call("save", entity=replace(named(campaign.state, "Bo"), id=0, name="Twin", **fields)))
    assert campaign.next_undo() is None
    assert_matches_its_file(campaign)


def test_the_settings_that_keep_a_commit(campaign):
    names = ("journal_mode", "synchronous", "foreign_keys", "trusted_schema", "cell_size_check")
    assert [database.pragma(campaign._file._connection, name) for name in names] == ["delete", 3, 1, 0, 1]


def test_a_write_just_before_the_lock_is_taken_is_read_even_within_one_tick_of_the_clock(played, monkeypatch):
    lock, before = file._locked, played.stat()

    def write_then_lock(path):
        sql(path, "UPDATE characters SET notes = 'Just in time' WHERE name = 'Cy'")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        return lock(path)

    monkeypatch.setattr(file, "_locked", write_then_lock)
    with Campaign.open(played) as campaign:
        assert named(campaign.state, "Cy").notes == "Just in time"
