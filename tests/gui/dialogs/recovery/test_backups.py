import threading
from contextlib import ExitStack

import pytest

from ebbtide import Campaign
from ebbtide.storage import backups as store_backups
from ebbtide.storage.backups import backups_of
from ebbtide.storage.inspection import summarise
from ebbtide_gui.services import backups
from ebbtide_gui.services.backups import AutoBackup
from ebbtide_gui.services.controller import Controller


@pytest.fixture
def start(controller, monkeypatch):
    """Each test starts it when ready: pytest-qt runs timers after set-up, which could make the first backup early."""
    monkeypatch.setattr(AutoBackup, "LOOK_MS", 1)
    monkeypatch.setattr(AutoBackup, "HURRY_MS", 1)
    with ExitStack() as ending:

        def start():
            auto = AutoBackup(controller)
            ending.callback(auto.finish)
            return auto

        yield start


def moves_kept(controller):
    return [summarise(backup.path).moves for backup in backups_of(controller.campaign.path)]


def test_it_backs_up_what_changed_at_intervals_and_at_the_end(qtbot, controller, start, monkeypatch):
    auto = start()
    qtbot.waitUntil(lambda: moves_kept(controller) == [0])
    controller.run_line("Bo set hp 5")
    qtbot.wait(50)
    assert moves_kept(controller) == [0]
    with monkeypatch.context() as later:
        later.setattr(store_backups, "INTERVAL_SECONDS", 0)
        qtbot.waitUntil(lambda: moves_kept(controller) == [1, 0])
        qtbot.wait(50)
        assert moves_kept(controller) == [1, 0]
    controller.run_line("Bo set hp 4")
    auto.finish()
    controller.campaign.close()
    assert moves_kept(controller) == [2, 1, 0]


def test_moves_go_on_while_a_backup_is_made(qtbot, controller, start, monkeypatch):
    begun, may_end, verified = threading.Event(), threading.Event(), store_backups.verified

    def slowly(*arguments):
        begun.set()
        may_end.wait(30)
        return verified(*arguments)

    monkeypatch.setattr(store_backups, "verified", slowly)
    auto = start()
    qtbot.waitUntil(begun.is_set)
    assert controller.run_line("Bo set hp 5")
    assert moves_kept(controller) == []
    may_end.set()
    auto.finish()
    assert moves_kept(controller) == [1, 0]


def test_several_undone_moves_are_backed_up_before_the_next_move_needs_it(qtbot, controller, start):
    start()
    qtbot.waitUntil(lambda: moves_kept(controller) == [0])
    for line in ("Bo set hp 5", "Bo set hp 4", "Bo set hp 3", "undo", "undo", "undo"):
        controller.run_line(line)
    qtbot.waitUntil(lambda: len(moves_kept(controller)) == 2)
    controller.run_line("Bo set hp 1")
    kept, _ = backups_of(controller.campaign.path)
    assert (kept.reason, summarise(kept.path).undone) == ("undone", 3)


def test_a_backup_that_fails_is_told_once(qtbot, controller, start, monkeypatch):
    tries = []
    monkeypatch.setenv("EBBTIDE_HOME", str(controller.campaign.path / "not a folder"))
    monkeypatch.setattr(backups, "back_up", lambda *a, **k: tries.append(1) or store_backups.back_up(*a, **k))
    start()
    qtbot.waitUntil(lambda: bool(controller.notices))
    controller.run_line("Bo set hp 5")
    qtbot.waitUntil(lambda: len(tries) > 1)
    qtbot.wait(50)
    [notice] = controller.notices
    assert notice.startswith("Test.ebbtide could not be backed up")


def test_a_reader_makes_no_backup(qtbot, campaign, monkeypatch):
    monkeypatch.setattr(AutoBackup, "LOOK_MS", 1)
    with Campaign.open(campaign.path, read_only=True) as reader:
        auto = AutoBackup(Controller(reader))
        qtbot.wait(50)
        auto.finish()
    assert backups_of(campaign.path) == []
