"""A campaign of any released format always opens whole."""

import json
import shutil

import pytest

from ebbtide import Campaign, Refusal
from ebbtide.exchange.sharing.share_file import read_share_file
from ebbtide.session.transfer import create_whole
from ebbtide.storage.backup_folder import backups_of
from ebbtide.storage.history import LogQuery
from ebbtide.storage.inspection import check_file
from tests.formats.shapes import folder_of, plain, shapes
from tests.playing import named
from tests.spoiling import sql


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def assert_holds(found, expected):
    """A later format may add fields, but loses none."""
    if isinstance(expected, dict):
        for key, inner in expected.items():
            assert_holds(found[key], inner)
    elif isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_holds(*pair)
    else:
        assert found == expected


def copied(fixture, tmp_path):
    path = shutil.copyfile(folder_of(fixture) / "campaign.ebbtide", tmp_path / "Old.ebbtide")
    assert sql(path, "PRAGMA user_version") == [(int(fixture[0]),)]
    return path


def assert_opens_whole(path, fixture):
    holds = read(folder_of(fixture) / "holds.json")
    with Campaign.open(path) as campaign:
        assert_holds(plain(campaign.state), holds["present"])
        assert campaign.portrait(campaign.state.roster[0].portrait).hex() == holds["portrait"]
        log = campaign.log(LogQuery(limit=100_000))
        assert [[entry.label, *map(str, entry.lines)] for entry in log] == holds["log"]
        assert campaign.log(LogQuery(search="eel pit"))
        campaign.undo_through(log[-1].id)
        assert_holds(plain(campaign.state), holds["first"])
        for _ in log:
            campaign.redo()
        assert_holds(plain(campaign.state), holds["last"])
        campaign.do("next")
    assert check_file(path).moves == len(log) + 1


@pytest.mark.parametrize("fixture", ["1", "1-house-rules", "2"])
def test_the_fixture_opens_whole(tmp_path, fixture):
    assert_opens_whole(copied(fixture, tmp_path), fixture)


def test_an_upgraded_file_has_the_columns_of_a_new_one_and_its_custom_spends(tmp_path, campaign):
    def columns(path):
        names = 'SELECT m.name, c.name, c.type, c."notnull", c.pk FROM sqlite_master m, pragma_table_info(m.name) c'
        return sorted(sql(path, names))

    with Campaign.open(copied("1-house-rules", tmp_path)) as old:
        assert columns(old.path) == columns(campaign.path)
        before = named(old.state, "Bo").tidal.pools["spirit"].now
        old.do("Bo brace")
        assert named(old.state, "Bo").tidal.pools["spirit"].now == before - 2


def test_what_is_stored_is_as_the_newest_fixture_has_it(campaign):
    """If this fails, the format has changed: see Changing the format, in docs/files.md."""
    assert shapes(campaign.path) == read(folder_of() / "shapes.json")


def test_a_damaged_old_entry_does_not_stop_the_upgrade(tmp_path):
    path = copied("1-house-rules", tmp_path)
    sql(path, "UPDATE history SET changes = '[[' WHERE id = 3")
    with Campaign.open(path) as campaign:
        campaign.undo_through(4)
        with pytest.raises(Refusal, match="entry 3 of its history cannot be read"):
            campaign.undo()
    assert [backup.reason for backup in backups_of(path)] == ["upgrade"]


def test_a_whole_campaign_exported_as_version_1_comes_in_whole(tmp_path):
    create_whole(tmp_path / "New.ebbtide", read_share_file(folder_of("1-house-rules") / "campaign.json"))
    assert_opens_whole(tmp_path / "New.ebbtide", "1-house-rules")


@pytest.mark.parametrize("name", ["character", "encounter", "bestiary", "house-rules"])
def test_a_share_file_of_version_1_loses_nothing(name):
    path = folder_of("1-house-rules") / f"{name}.json"
    assert_holds(plain(read_share_file(path)), read(path) | {"version": 2})
