"""A campaign of any released format always opens whole."""

import json
import shutil

import pytest

from ebbtide import Campaign
from ebbtide.storage.history import LogQuery
from ebbtide.storage.inspection import check_file
from tests.formats.shapes import folder_of, plain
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


@pytest.mark.parametrize("number", [1])
def test_the_fixture_opens_whole(tmp_path, number):
    path = shutil.copyfile(folder_of(number) / "campaign.ebbtide", tmp_path / "Old.ebbtide")
    holds = read(folder_of(number) / "holds.json")
    assert sql(path, "PRAGMA user_version") == [(number,)]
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
