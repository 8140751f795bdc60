import os

import pytest

from ebbtide import Campaign, Refusal
from ebbtide.storage import atomic_copy, database, write_campaign
from ebbtide.storage.inspection import check_file
from tests.spoiling import files_in

pytestmark = pytest.mark.flushes


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Test.ebbtide", "already exists"),
        ("Test.db", "ends in .ebbtide"),
        ("nowhere/New.ebbtide", "There is no folder"),
        (f"{'x' * 240}.ebbtide", "too long"),
    ],
)
def test_a_new_file_replaces_nothing_and_leaves_nothing(played, name, message):
    before = files_in(played.parent)
    with pytest.raises(Refusal, match=message):
        Campaign.create(played.parent / name)
    assert files_in(played.parent) == before


def test_a_campaign_has_no_name_until_it_is_whole(tmp_path, monkeypatch):
    def failing(connection, state):
        assert not list(tmp_path.glob("*.ebbtide"))
        raise ZeroDivisionError

    monkeypatch.setattr(write_campaign, "write_first", failing)
    with pytest.raises(ZeroDivisionError):
        Campaign.create(tmp_path / "New.ebbtide")
    assert not files_in(tmp_path)


def test_a_disk_without_links(tmp_path, monkeypatch):
    def no_links(*paths):
        raise PermissionError

    monkeypatch.setattr(os, "link", no_links)
    Campaign.create(tmp_path / "New.ebbtide").close()
    assert list(files_in(tmp_path)) == ["New.ebbtide"]


def test_what_crashes_left_is_cleared_away(tmp_path):
    for name in (".ebbtide-old.part", ".ebbtide-new.part", "New.ebbtide-journal"):
        (tmp_path / name).write_bytes(b"left")
    os.utime(tmp_path / ".ebbtide-old.part", (0, 0))
    Campaign.create(tmp_path / "New.ebbtide").close()
    assert set(files_in(tmp_path)) == {"New.ebbtide", ".ebbtide-new.part"}


def test_a_copy_ends_whole_even_if_a_move_comes_between_every_two_pages(campaign, tmp_path, monkeypatch):
    class Interrupted:
        def backup(self, target, pages=-1, progress=None):
            def move_then(*arguments):
                if arguments[1]:
                    campaign.do("note Another wave")
                progress(*arguments)

            database.driver(source).backup(target, pages=min(pages, 1), progress=move_then)

    monkeypatch.setattr(atomic_copy, "driver", lambda one: Interrupted() if one is source else database.driver(one))
    with database.connect(campaign.path) as source, atomic_copy.new_campaign(tmp_path / "Copy.ebbtide") as target:
        atomic_copy.copy_pages(source, target)
    assert check_file(tmp_path / "Copy.ebbtide").moves == campaign.next_undo().id > 3
