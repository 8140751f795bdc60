import shutil

import pytest

from ebbtide_gui.dialogs.recovery.opening import open_campaign
from tests.formats.shapes import folder_of
from tests.gui.driving import click, find, texts
from tests.gui.fighting import notice
from tests.playing import named
from tests.spoiling import cut, sql


@pytest.fixture
def path(campaign):
    """Backed up with Bo on 12 HP, and then played on to 5."""
    campaign.do("Bo set hp 12")
    campaign.close()
    with open_campaign(None, campaign.path) as again:
        again.do("Bo set hp 5")
    return campaign.path


def saying(words, button):
    def act(dialog):
        assert words in texts(dialog)
        click(dialog, button)

    return act


@pytest.mark.parametrize("length", [0, 10, 5000])
def test_a_damaged_campaign_is_left_alone_and_its_backup_opens_as_a_new_file(path, answer, length):
    cut(path, length)
    before = path.read_bytes()
    for name in ("Test (restored).ebbtide", "Test (restored 2).ebbtide"):
        answer(saying("5 characters, 4 enemies, 0 encounters and 1 move", "Restore and open"))
        with open_campaign(None, path) as restored:
            assert (restored.path, named(restored.state, "Bo").hp) == (path.with_name(name), 12)
    assert path.read_bytes() == before


def test_a_deleted_campaign_comes_back_from_a_chosen_backup_to_a_chosen_file(path, answer, choose_file):
    def look_further(dialog):
        button = find(dialog, "Other backups…")
        answer(choose)
        button.click()

    def choose(dialog):
        click(dialog, "Change…")
        click(dialog, "Restore and open")

    path.unlink()
    choose_file(path)
    answer(look_further)
    with open_campaign(None, path) as restored:
        assert (restored.path, named(restored.state, "Bo").hp) == (path, 12)


def test_a_damaged_log_can_be_left_behind_to_keep_the_latest_state(path, answer):
    sql(path, "UPDATE history SET changes = '['")
    answer(saying("can still be read", "Rescue"))
    with open_campaign(None, path) as rescued:
        assert (named(rescued.state, "Bo").hp, rescued.next_undo()) == (5, None)


def test_damage_with_no_backup_is_said_plainly(path, answer, tmp_path):
    shutil.rmtree(tmp_path / "home")
    cut(path, 0)
    answer(saying("no good backup", "OK"))
    assert open_campaign(None, path) is None


def test_a_second_window_may_read(campaign, answer):
    answer(saying("is open in another Ebbtide", "Open read-only"))
    with open_campaign(None, campaign.path) as reader:
        assert reader.read_only
        assert reader.state == campaign.state


def test_trying_again_once_the_first_window_is_closed(campaign, answer):
    def act(dialog):
        click(dialog, "Try again")
        assert dialog.problem.isVisible()
        campaign.close()
        click(dialog, "Try again")

    answer(act)
    with open_campaign(None, campaign.path) as writer:
        assert not writer.read_only


def test_a_newer_format_says_what_to_do(path, answer):
    sql(path, "PRAGMA user_version=99")
    answer(saying("Update Ebbtide", "OK"))
    assert open_campaign(None, path) is None


def test_an_upgrade_is_told_once(qtbot, window, tmp_path):
    first = window.controller.campaign.path
    old = shutil.copyfile(folder_of(1) / "campaign.ebbtide", tmp_path / "Old.ebbtide")
    window.open_file(old)
    qtbot.waitUntil(lambda: "brought up to date" in notice(window))
    for one in (first, old):
        window.open_file(one)
    qtbot.wait(20)
    assert (window.controller.campaign.path, notice(window)) == (old, "")
