"""Backups and seat codes follow the campaign, and not its path."""

import os
import shutil
from hashlib import sha256

import pytest

from ebbtide import Campaign
from ebbtide.folders import data_folder
from ebbtide.seats.keys import TELEVISION, Keys
from ebbtide.session.recovery import rescue
from ebbtide.session.transfer import create_sample
from ebbtide.storage import file
from ebbtide.storage.backups import backups_of, newest_good, restore
from ebbtide.storage.inspection import summarise
from tests.formats.shapes import folder_of
from tests.spoiling import cut, scramble, sql

NOTHING = ("", [])


def belongings(path):
    """The television's code and the paths of the backups, once the file has been opened."""
    Campaign.open(path).close()
    return Keys(path)[TELEVISION].token, [backup.path for backup in backups_of(path)]


def equipped(path):
    with Campaign.open(path) as campaign:
        campaign.do("note Kelp")
    Keys(path).renew(TELEVISION)
    code, backups = belongings(path)
    assert code
    assert backups
    return code, backups


def moved(path, name):
    """As to another disk, where it is another file."""
    target = shutil.copyfile(path, path.with_name(name))
    path.unlink()
    return target


def test_they_follow_a_move_and_a_new_campaign_at_the_old_path_gets_neither(played):
    own = equipped(played)
    away = moved(played, "Away.ebbtide")
    Campaign.create(played).close()
    assert (belongings(played), belongings(away)) == (NOTHING, own)
    played.unlink()
    assert belongings(moved(away, played.name)) == own


def test_each_sample_is_a_campaign_of_its_own(tmp_path):
    create_sample(path := tmp_path / "Sample.ebbtide").close()
    equipped(path)
    path.unlink()
    create_sample(path).close()
    assert belongings(path) == NOTHING


def saved_copy(path, copy, **options):
    with Campaign.open(path, read_only=True) as campaign:
        campaign.save_copy(copy, **options)


COPIERS = {
    "by hand": shutil.copyfile,
    "saved": saved_copy,
    "saved without the log": lambda path, copy: saved_copy(path, copy, with_history=False),
    "restored": lambda path, copy: restore(backups_of(path)[0], copy),
}


@pytest.mark.parametrize("how", COPIERS)
def test_a_copy_starts_with_nothing_and_takes_nothing_from_its_original(played, how):
    own = equipped(played)
    COPIERS[how](played, copy := played.with_name("Copy.ebbtide"))
    assert belongings(copy) == NOTHING
    copys = equipped(copy)
    assert belongings(played) == own
    # Each is still told from the other when both have moved.
    for first, second in (("One", "Two"), ("Four", "Three")):
        played, copy = played.rename(played.with_stem(first)), copy.rename(copy.with_stem(second))
        assert (belongings(copy), belongings(played)) == (copys, own)


@pytest.mark.parametrize("how", COPIERS)
def test_a_copy_takes_the_place_of_an_original_that_is_gone(played, how):
    own = equipped(played)
    COPIERS[how](played, copy := played.with_name("Copy.ebbtide"))
    played.unlink()
    assert belongings(copy) == own


def test_a_copy_put_back_where_a_moved_campaign_was_is_only_a_copy(played):
    own = equipped(played)
    away = moved(played, "Away.ebbtide")
    assert belongings(away) == own
    shutil.copyfile(away, played)
    assert (belongings(played), belongings(away)) == (NOTHING, own)


DAMAGE = {
    "emptied": lambda path: cut(path, 0),
    "cut short": lambda path: cut(path, 5000),
    "its identity scrambled": lambda path: (scramble(path, "identity"), scramble(path, "party")),
    "its identity garbled": lambda path: sql(path, "UPDATE identity SET word = '?'", "DELETE FROM party"),
    "its identity spared": lambda path: scramble(path, "party"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_offered_its_own_backups_and_the_restored_one_takes_over(played, tmp_path, damage):
    path = tmp_path / "Reused.ebbtide"
    Campaign.create(path).close()
    equipped(path)
    played.replace(path)
    own = equipped(path)
    DAMAGE[damage](path)
    assert newest_good(path).path == own[1][0]
    restore(newest_good(path), restored := path.with_name("Restored.ebbtide"))
    assert belongings(restored) == own
    assert newest_good(path).path == own[1][0]


def test_a_rescued_campaign_takes_over(played):
    own = equipped(played)
    sql(played, "UPDATE history SET lines = '['")
    rescue(played, rescued := played.with_name("Rescued.ebbtide"))
    assert belongings(rescued) == own


@pytest.mark.skipif(os.name == "nt", reason="Windows holds an open file in place")
def test_what_was_open_is_not_kept_among_the_backups_of_the_campaign_that_replaced_it(campaign, tmp_path):
    campaign.do("Bo set hp 5")
    away = campaign.path.rename(tmp_path / "Away.ebbtide")
    Campaign.create_from(tmp_path / "Other.ebbtide", campaign.state).close()
    (tmp_path / "Other.ebbtide").rename(campaign.path)
    campaign.close()
    assert backups_of(campaign.path) == []
    assert [summarise(backup.path).state for backup in backups_of(away)] == [campaign.state]


CODE = "c" * 32


@pytest.fixture
def old(tmp_path):
    """A campaign of format 2, with a code and a backup where Ebbtide 1.1 put them."""
    path = shutil.copyfile(folder_of(2) / "campaign.ebbtide", tmp_path.resolve() / "Old.ebbtide")
    key = f"Old-{sha256(os.fsencode(os.path.normcase(path))).hexdigest()[:10]}"
    backups, seats = data_folder() / "Backups" / key, data_folder() / "Seats"
    for folder in (backups, seats):
        folder.mkdir(parents=True)
    [(revision,)] = sql(path, "SELECT revision FROM bookmark")
    shutil.copyfile(path, backups / f"000001 2025-01-01T120000Z routine {revision:012x}.ebbtide")
    (backups / "campaign.txt").write_bytes(os.fsencode(path))
    (seats / f"{key}.json").write_text(f'{{"seats":{{"-1":{{"token":"{CODE}"}}}}}}')
    return path


def code_and_reasons(path):
    return belongings(path)[0], [backup.reason for backup in backups_of(path)]


@pytest.mark.parametrize("moved_first", [False, True])
def test_what_release_1_1_kept_is_adopted_and_then_follows(old, moved_first):
    path = moved(old, "Early.ebbtide") if moved_first else old
    assert code_and_reasons(path) == (CODE, ["upgrade", "routine"])
    assert code_and_reasons(moved(path, "Late.ebbtide")) == (CODE, ["upgrade", "routine"])


def test_codes_of_release_1_1_are_adopted_without_any_backup(old):
    shutil.rmtree(data_folder() / "Backups")
    assert code_and_reasons(old) == (CODE, ["upgrade"])


def test_neither_a_copy_nor_a_new_campaign_adopts_what_release_1_1_kept(old):
    assert code_and_reasons(shutil.copyfile(old, old.with_stem("Copy"))) == ("", ["upgrade"])
    old.unlink()
    Campaign.create(old).close()
    assert belongings(old) == NOTHING


def test_an_upgrade_that_is_cut_off_before_it_is_recorded_still_adopts(old, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(file, "register", lambda path: None)
        Campaign.open(old).close()
    assert code_and_reasons(old) == (CODE, ["upgrade", "routine"])


def test_a_backup_from_before_the_upgrade_takes_over_from_a_destroyed_file(old):
    Campaign.open(old).close()
    cut(old, 0)
    restore(backups_of(old)[-1], restored := old.with_stem("Restored"))
    assert code_and_reasons(restored) == (CODE, ["upgrade", "upgrade", "routine"])


def test_a_campaign_opens_where_nothing_can_be_recorded(played, monkeypatch):
    monkeypatch.setenv("EBBTIDE_HOME", str(played / "not a folder"))
    assert belongings(played) == NOTHING
