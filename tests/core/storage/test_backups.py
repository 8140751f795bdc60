from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from ebbtide import Campaign, Refusal
from ebbtide.storage import backups
from ebbtide.storage.backup_folder import RECENT, Backup, surplus
from ebbtide.storage.backups import back_up, backups_of, newest_good, restore
from ebbtide.storage.faults import Damaged
from ebbtide.storage.inspection import check_file, summarise
from ebbtide.storage.register import backed_up_campaigns
from tests.playing import named
from tests.spoiling import cut, files_in, scramble, sql


def play(path, *lines):
    with Campaign.open(path) as campaign:
        for line in lines:
            campaign.do(line)


def bo_in(path):
    return named(summarise(path).state, "Bo").hp


def test_closing_backs_up_only_after_a_change_and_not_too_often(campaign, monkeypatch):
    campaign.close()
    path = campaign.path
    assert backups_of(path) == []
    play(path, "Bo set hp 5")
    play(path, "Bo set hp 4")
    assert [bo_in(backup.path) for backup in backups_of(path)] == [5]
    monkeypatch.setattr(backups, "INTERVAL_SECONDS", 0)
    play(path)
    play(path, "Bo set hp 3")
    assert [bo_in(backup.path) for backup in backups_of(path)] == [3, 5]


def test_a_backup_is_kept_before_several_undone_moves_are_dropped(played):
    play(played, "undo", "undo", "Bo set hp 7", "Bo set hp 8", "Bo set hp 9")
    assert [backup.reason for backup in backups_of(played)] == ["routine"]
    play(played, "undo", "undo", "undo", "Bo set hp 1")
    kept = backups_of(played)[0]
    assert kept.reason == "undone"
    restore(kept, restored := played.with_name("Restored.ebbtide"))
    play(restored, "redo", "redo", "redo")
    assert (bo_in(restored), bo_in(played)) == (9, 1)


def test_a_backup_made_ahead_serves_for_the_undone_moves(played):
    with Campaign.open(played) as campaign:
        campaign.undo_through(1)
        ahead = back_up(played)
        campaign.do("Bo set hp 1")
    newest = backups_of(played)[0]
    assert (newest.number, newest.reason) == (ahead.number, "undone")


@pytest.mark.parametrize(
    "spoil", [lambda path: scramble(path, "history_by_fight"), lambda path: sql(path, "UPDATE history SET lines = '['")]
)
def test_a_damaged_campaign_never_pushes_out_a_good_backup(played, spoil):
    [good] = backups_of(played)
    before = files_in(good.folder)
    spoil(played)
    with pytest.raises(Damaged, match=r"Test\.ebbtide is damaged"):
        back_up(played)
    assert files_in(good.folder) == before


def test_a_damaged_old_entry_stops_no_backup_and_the_last_whole_one_is_kept(played):
    [whole] = backups_of(played)
    sql(played, "UPDATE history SET lines = '[' WHERE id = 1")
    for moves in range(2 * RECENT):
        play(played, f"Bo set hp {1 + moves % 2}")
        back_up(played)
    assert len(backups_of(played)) < 2 * RECENT
    restore(newest_good(played), restored := played.with_name("Restored.ebbtide"))
    play(restored, "undo")
    assert bo_in(restored) == 1
    assert newest_good(played, whole_log=True).number == whole.number


def test_the_newest_good_backup_passes_over_a_damaged_one(played):
    play(played, "Bo set hp 1")
    newer, older = back_up(played), backups_of(played)[-1]
    assert newest_good(played) == newer
    scramble(newer.path, "history_by_fight")
    played.unlink()
    assert newest_good(played) == older
    assert [one.path for one in backed_up_campaigns()] == [played]
    with pytest.raises(Damaged):
        restore(newer, played)
    restore(older, played)
    assert (bo_in(played), check_file(played).moves) == (5, 3)


def test_restoring_never_replaces_a_file(played):
    cut(played, 100)
    with pytest.raises(Refusal, match="already exists"):
        restore(backups_of(played)[0], played)
    assert played.stat().st_size == 100


def test_a_backup_is_not_played_in(played):
    with pytest.raises(Refusal, match="is a backup"):
        Campaign.open(backups_of(played)[0].path)


def test_campaigns_of_one_name_keep_their_backups_apart(played, tmp_path):
    (tmp_path / "other").mkdir()
    Campaign.create(tmp_path / "other" / played.name).close()
    assert backups_of(tmp_path / "other" / played.name) == []


def test_play_goes_on_when_no_backup_can_be_made(campaign, tmp_path, caplog):
    (tmp_path / "home" / "Backups").write_text("A file where the folder should be")
    for line in ("Bo set hp 5", "Bo set hp 4", "Bo set hp 3", "undo", "undo", "undo", "Bo set hp 2"):
        campaign.do(line)
    campaign.close()
    assert bo_in(campaign.path) == 2
    assert ["Test.ebbtide could not be backed up" in message for message in caplog.messages] == [True, True]


def test_old_backups_are_deleted_as_new_ones_come(played):
    for _ in range(12):
        back_up(played)
    assert [backup.number for backup in backups_of(played)][:10] == list(range(13, 3, -1))
    assert len(backups_of(played)) <= 11  # One more if midnight fell in between.


def kept_of(times, reasons=None):
    """Thin after each one, as happens in use."""
    kept = []
    for number, at in enumerate(times):
        kept.insert(0, Backup(Path(), number, at, (reasons or {}).get(number, "routine"), number))
        dropped = surplus(kept)
        kept = [backup for backup in kept if backup not in dropped]
    return kept


def test_thinning_keeps_recent_daily_weekly_and_monthly():
    times = [datetime(2025, 1, 1, tzinfo=UTC) + timedelta(hours=6 * step) for step in range(4 * 181)]
    recent = {f"06-{day} {hour:02}" for day in (29, 30) for hour in (0, 6, 12, 18)} | {"06-28 12", "06-28 18"}
    daily = {f"06-{day} 18" for day in range(17, 31)}
    sundays = {f"{day} 18" for day in ("06-15", "06-08", "06-01", "05-25", "05-18")}
    monthly = {f"{day} 18" for day in ("05-31", "04-30", "03-31", "02-28", "01-31")}
    assert {f"{backup.at:%m-%d %H}" for backup in kept_of(times)} == recent | daily | sundays | monthly


def test_thinning_spares_what_was_kept_for_a_reason_and_trusts_no_clock():
    times = [datetime(2025, 1, 1, 12, tzinfo=UTC) - timedelta(minutes=step) for step in range(30)]
    kept = kept_of(times, {1: "upgrade", 2: "undone", 3: "rescue"})
    assert [backup.number for backup in kept] == [*range(29, 19, -1), 3, 2, 1]
