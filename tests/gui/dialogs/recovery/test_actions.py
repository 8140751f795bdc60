import sys

import pytest
from PySide6.QtWidgets import QTreeView

from ebbtide import Campaign
from ebbtide.storage.backups import back_up
from ebbtide.storage.inspection import check_file
from ebbtide_gui.dialogs.recovery.actions import check_campaign, restore_backup, save_a_copy
from tests.gui.driving import choose, click, click_row, find, open_dialog, pick, press, texts
from tests.playing import named
from tests.spoiling import cut, scramble


def test_restore_shows_what_each_backup_holds_and_opens_the_chosen_one(window, answer, qtmodeltester, qtbot):
    campaign, made = window.controller.campaign, []
    for line in ("rename campaign <b>Tom & Jo", "improvise", "Bo set hp 5"):
        window.controller.apply(lambda campaign, line=line: campaign.do(line))
        made.append(back_up(campaign.path))
    cut(made[-1].path, 100)

    def act(dialog):
        view = find(dialog, "Backups", QTreeView)
        qtmodeltester.check(view.model())
        qtbot.waitUntil(lambda: not view.model().task.running)
        assert [view.model().index(row, 2).data() for row in range(3)] == ["", "2", "1"]
        assert view.currentIndex().row() == 1
        assert "In a fight: Unprepared fight, round 1" in texts(dialog)
        click_row(view, 0)
        assert not find(dialog, "Restore and open").isEnabled()
        click_row(view, 2)
        assert "<b>Tom & Jo · Tier 3" in texts(dialog)
        assert "Not in a fight" in texts(dialog)
        click(dialog, "Restore and open")

    answer(act)
    window.restore_backup()
    assert window.controller.campaign.path.name == "Test (restored).ebbtide"
    assert window.controller.state.fight is None
    assert named(check_file(campaign.path).state, "Bo").hp == 5


def test_the_backups_of_a_renamed_campaign_are_offered_as_its_own(campaign, answer):
    campaign.do("Bo set hp 5")
    campaign.close()
    renamed = campaign.path.rename(campaign.path.with_name("Renamed.ebbtide"))
    answer(lambda dialog: click(dialog, "Restore and open"))
    restored = restore_backup(None, renamed)
    assert (restored.name, check_file(restored).state) == ("Renamed (restored).ebbtide", campaign.state)


def test_the_backups_of_a_deleted_campaign_are_listed_apart_from_the_one_that_took_its_path(campaign, answer):
    campaign.do("Bo set hp 5")
    campaign.close()
    campaign.path.unlink()
    Campaign.create(campaign.path).close()

    def act(dialog):
        assert "No backups of this campaign yet" in texts(dialog)
        choose(dialog, "Campaign", f"Test  ·  {campaign.path.parent}  (no longer there)")
        click(dialog, "Restore and open")

    answer(act)
    assert check_file(restore_backup(None, campaign.path)).state == campaign.state


def test_with_no_backups_it_says_when_they_are_made(answer):
    seen = []
    answer(lambda dialog: seen.append(texts(dialog)))
    assert restore_backup(None, None) is None
    assert "every few minutes" in seen[0]


def test_check_from_the_menu(qtbot, window):
    window.controller.run_line("Bo set hp 5")
    pick(window.menuBar(), "File", "Check the campaign…")
    dialog = open_dialog(window)
    qtbot.waitUntil(lambda: "Test.ebbtide is sound." in texts(dialog))
    assert "and 1 move" in texts(dialog)


def test_check_names_the_damage(qtbot, controller):
    scramble(controller.campaign.path, "history_by_fight")
    dialog = check_campaign(controller, None)
    qtbot.waitUntil(lambda: "is damaged: parts of it" in texts(dialog))
    click(dialog, "Close")


@pytest.mark.parametrize("with_history", [True, False])
def test_save_a_copy(controller, with_history):
    controller.run_line("Bo set hp 5")
    dialog = save_a_copy(controller, None)
    if not with_history:
        click(dialog, "Include the log, with undo and redo")
    click(dialog, "Save the copy")
    copy = check_file(controller.campaign.path.with_name("Test (copy).ebbtide"))
    assert (copy.state, copy.moves) == (controller.state, int(with_history))
    assert controller.notices == ["Saved a copy as Test (copy).ebbtide."]


def test_a_copy_replaces_no_file(controller, choose_file):
    dialog = save_a_copy(controller, None)
    choose_file(controller.campaign.path)
    click(dialog, "Change…")
    click(dialog, "Save the copy")
    assert "Test.ebbtide already exists" in texts(dialog)
    click(dialog, "Cancel")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows holds an open file in place")
def test_play_goes_on_in_the_copy_when_the_file_is_lost(window):
    window.controller.run_line("Bo set hp 5")
    window.controller.campaign.path.unlink()
    assert not window.controller.run_line("Bo set hp 4")
    assert "was moved, renamed or deleted" in texts(window)
    pick(window.menuBar(), "File", "Save a copy…")
    assert "keeps everything that is on screen" in texts(open_dialog(window))
    press("Return")
    assert window.controller.run_line("Bo heal 1")
    with Campaign.open(window.controller.campaign.path, read_only=True) as copy:
        assert (copy.path.name, named(copy.state, "Bo").hp) == ("Test (copy).ebbtide", 6)
        assert len(copy.recent(10)) == 2
