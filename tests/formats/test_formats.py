"""A campaign of any released format always opens whole."""

import json
import shutil

import pytest

from ebbtide import Campaign, Refusal
from ebbtide.exchange.sharing.share_file import read_share_file
from ebbtide.model.purse import CURRENCIES
from ebbtide.session.transfer import create_whole
from ebbtide.storage.backups import backups_of
from ebbtide.storage.history import LogQuery
from ebbtide.storage.inspection import check_file
from tests.formats.shapes import folder_of, plain, shapes
from tests.playing import named
from tests.spoiling import sql


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def assert_holds(found, expected):
    """A later format may add fields, but loses none."""
    if isinstance(expected, dict) and "imported" in expected:
        # Format 2 kept a note's one source in two fields.
        source = {"path": f"{expected['source']}.md", "digest": expected["imported"], "export": "", "players": False}
        assert found["sources"] == ({"": source} if expected["source"] else {})
        assert_holds(found, {key: inner for key, inner in expected.items() if key not in ("source", "imported")})
    elif isinstance(expected, dict) and {"vulnerabilities", "vulnerable"} <= expected.keys():
        # Format 2 gave an enemy two lists.
        hints, rest = expected["vulnerabilities"], {key: one for key, one in expected.items() if key != "vulnerable"}
        types = [one for one in expected["vulnerable"] if one not in map(str.lower, hints)]
        assert_holds(found, rest | {"vulnerabilities": hints + types})
    elif isinstance(expected, dict) and "weapons" in expected.get("tidal", ()):
        # Formats 1 and 2 kept weapons apart, and fruit in the purse.
        tidal, (purse, things) = dict(expected["tidal"]), coins_and_things(expected["purse"])
        items = [*tidal.pop("weapons"), *expected["items"], *(one | {"in_purse": True} for one in things)]
        assert found["purse"] == purse
        assert_holds(found, expected | {"tidal": tidal, "purse": purse, "items": items})
    elif isinstance(expected, dict) and "stash" in expected and "items" not in expected:
        stash, things = coins_and_things(expected["stash"])
        assert found["stash"] == stash
        assert_holds(found, expected | {"stash": stash, "items": things})
    elif isinstance(expected, dict):
        for key, inner in expected.items():
            assert_holds(found[key], inner)
    elif isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_holds(*pair)
    else:
        assert found == expected


def coins_and_things(purse):
    coins = {name: count for name, count in purse.items() if name in CURRENCIES}
    return coins, [{"name": name, "quantity": purse[name]} for name in sorted(purse.keys() - coins.keys())]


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


@pytest.mark.parametrize("fixture", ["1", "1-house-rules", "2", "3"])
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


@pytest.mark.parametrize("fixture", ["1-house-rules", "2", "3"])
def test_a_whole_campaign_exported_by_any_release_comes_in_whole(tmp_path, fixture):
    create_whole(tmp_path / "New.ebbtide", read_share_file(folder_of(fixture) / "campaign.json"))
    assert_opens_whole(tmp_path / "New.ebbtide", fixture)


@pytest.mark.parametrize(
    "name",
    [
        *(f"1-house-rules/{name}" for name in ("character", "encounter", "bestiary", "house-rules")),
        *(f"2/{name}" for name in ("character", "encounter", "bestiary", "house-rules", "powers")),
        *(f"3/{name}" for name in ("character", "enemy", "encounter", "item", "shop", "bestiary", "powers")),
        "3/house-rules",
    ],
)
def test_a_share_file_of_any_release_loses_nothing(name):
    path = folder_of(f"{name}.json")
    assert_holds(plain(read_share_file(path)), read(path) | {"version": 3})


def test_each_upgraded_campaign_gets_an_identity_of_its_own_and_older_entries_have_no_events(tmp_path):
    words = set()
    for name in ("one", "other"):
        (tmp_path / name).mkdir()
        with Campaign.open(copied("2", tmp_path / name)) as campaign:
            assert {entry.events for entry in campaign.recent(1000)} == {()}
        words.update(sql(campaign.path, "SELECT word FROM identity"))
    assert len(words) == 2
