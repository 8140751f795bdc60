"""Files that are refused: each with its cause, and left byte for byte as it was."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from ebbtide import Campaign, Refusal
from ebbtide.storage.faults import Damaged
from ebbtide.storage.inspection import check_file
from tests.playing import named
from tests.spoiling import cut, files_in, scramble, sql


def stranger(path, *statements):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)", *statements)


def stranger_in_use(path, *statements):
    """Another program's database, with the journal or the WAL that its crash left."""
    source = path.with_name("source")
    with closing(sqlite3.connect(source, isolation_level=None)) as connection:
        for statement in statements:
            connection.execute(statement)
        for part in path.parent.glob("source*"):
            shutil.copy(part, f"{path}{part.name.removeprefix('source')}")


def running(*statements):
    return lambda path: sql(path, *statements)


SPOILED = {
    "empty": (lambda path: cut(path, 0), "it is empty"),
    "cut in its header": (lambda path: cut(path, 50), "is not an Ebbtide campaign|is damaged"),
    "cut in half": (lambda path: cut(path, path.stat().st_size // 2), "is damaged"),
    "short of a byte": (lambda path: cut(path, -1), "its end is cut off"),
    "text": (lambda path: path.write_text("Name,HP\n" * 500), "is not an Ebbtide campaign"),
    "another database": (stranger, "is not an Ebbtide campaign"),
    "another with a WAL": (
        lambda path: stranger_in_use(path, "PRAGMA journal_mode=WAL", "CREATE TABLE recipes (name)"),
        "is not an Ebbtide campaign",
    ),
    "another with a journal": (
        lambda path: stranger_in_use(
            path, "CREATE TABLE t (x)", "PRAGMA cache_size=1", "BEGIN", "INSERT INTO t VALUES (zeroblob(200000))"
        ),
        "is not an Ebbtide campaign",
    ),
    "newer": (running("PRAGMA user_version=99"), "newer Ebbtide .format 99.. Update"),
    "no format": (running("PRAGMA user_version=0"), "format number is lost"),
    "scrambled page": (lambda path: scramble(path, "characters"), "scrambled"),
    "invalid JSON": (running("UPDATE characters SET tidal = '{' WHERE id = 2"), "a row of its characters"),
    "endless JSON": (running(f"UPDATE party SET house_rules = '{'[' * 100_000}'"), "a row of its party"),
    "wrong JSON": (running("UPDATE enemies SET attacks = '7'"), "a row of its enemies"),
    "wrong type": (running("UPDATE characters SET hp = 'lots'"), "a row of its characters"),
    "not UTF-8": (running("UPDATE characters SET name = CAST(x'ff' AS TEXT)"), "is damaged"),
    "broken invariant": (running("UPDATE characters SET hp = 999"), "HP must be from 0 to"),
    "no party": (running("DELETE FROM party"), "one party"),
    "no bookmark": (running("DELETE FROM bookmark"), "place in the history"),
    "lost cursor": (running("UPDATE bookmark SET cursor = 40"), "place in the history"),
    "invalid last move": (running("UPDATE history SET changes = '[[' WHERE id = 3"), "entry 3 of its history"),
    "no table": (running("DROP TABLE contacts"), "table 'contacts' is missing"),
    "no column": (running("ALTER TABLE contacts DROP COLUMN notes"), "wrong columns"),
    "trigger": (running("CREATE TRIGGER t AFTER INSERT ON history BEGIN DELETE FROM enemies; END"), "trigger 't'"),
    "view": (running("CREATE VIEW v AS SELECT 1"), "view 'v'"),
    "unique index": (running("CREATE UNIQUE INDEX u ON characters (name)"), "index 'u'"),
}


@pytest.mark.parametrize("fault", SPOILED)
def test_a_refused_file_is_left_as_it_was(played, fault):
    spoil, message = SPOILED[fault]
    spoil(played)
    before, folder_written = files_in(played.parent), played.parent.stat().st_mtime_ns
    for use in (Campaign.open, check_file):
        with pytest.raises(Refusal, match=message):
            use(played)
    assert files_in(played.parent) == before
    assert played.parent.stat().st_mtime_ns == folder_written, "not even a lock came and went"


def test_opening_makes_no_file(tmp_path):
    with pytest.raises(Refusal, match="There is no campaign at"):
        Campaign.open(tmp_path / "Gone.ebbtide")
    with pytest.raises(Refusal, match="is a folder"):
        Campaign.open(tmp_path)
    with pytest.raises(Refusal):
        Campaign.open(tmp_path / ("x" * 300))
    assert not list(tmp_path.iterdir())


def test_opening_and_reading_write_nothing(played):
    before = files_in(played.parent)
    with Campaign.open(played) as campaign:
        campaign.recent(10)
    assert files_in(played.parent) == before


def test_an_old_damaged_entry_stops_undo_but_not_play(played):
    sql(played, "UPDATE history SET lines = 'nonsense' WHERE id = 1")
    with Campaign.open(played) as campaign:
        assert campaign.recent(10)[-1].label == "A damaged entry"
        campaign.undo()
        campaign.undo()
        with pytest.raises(Damaged, match="entry 1 of its history"):
            campaign.undo()
        assert named(campaign.state, "Bo").hp == 12


def test_a_campaign_left_in_wal_mode_goes_back_to_being_one_file(played, tmp_path):
    sql(played, "PRAGMA journal_mode=WAL")
    with Campaign.open(played) as campaign:
        campaign.do("Bo set hp 1")
        copy = shutil.copy(played, tmp_path / "Copy.ebbtide")
    assert sql(copy, "SELECT hp FROM characters WHERE name = 'Bo'") == [(1,)]


ODD_NAMES = ["two words", "#1", "100%", "%41", "Żółć 海", "a&mode=memory", "it's", "x" * 100]
if sys.platform != "win32":
    ODD_NAMES += ["why?", "a?mode=ro", "file:x", "new\nline"]
if sys.platform == "linux":
    ODD_NAMES += [os.fsdecode(b"caf\xe9"), "x" * 239]


@pytest.mark.parametrize("name", ODD_NAMES, ids=range(len(ODD_NAMES)))
def test_odd_paths_work(tmp_path, name):
    folder = tmp_path / name[:20]
    folder.mkdir()
    path = folder / f"{name}.ebbtide"
    with Campaign.create(path) as campaign:
        campaign.do("new character Ana")
    assert str(check_file(path)) == "1 character, 0 enemies, 0 encounters and 1 move"
    assert list(folder.iterdir()) == [path]
    assert len(list(tmp_path.glob("home/Backups/*/*.ebbtide"))) == 1
