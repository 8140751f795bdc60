"""Making and restoring backups. Each call has its own connection, so any thread may make it."""

import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace
from sqlalchemy import Connection

from ebbtide.refusal import Refusal
from ebbtide.storage.atomic_copy import Draft, copy_pages, new_campaign
from ebbtide.storage.backup_folder import Backup, Reason, backups_in, backups_root, make_folder, surplus
from ebbtide.storage.checks import check_last_move, check_old_copy, check_structure, first_unreadable_entry
from ebbtide.storage.database import transaction
from ebbtide.storage.faults import Damaged, plain_errors
from ebbtide.storage.reading import admit, brought_up_to_date, is_outdated, located
from ebbtide.storage.register import Registered, backed_up_campaigns, hand_over, look_up, look_up_damaged, register
from ebbtide.storage.rows import Contents

# The least time between two routine backups.
INTERVAL_SECONDS = 5 * 60

_one_at_a_time = threading.Lock()


def backups_of(campaign: Path) -> list[Backup]:
    """Return the backups of the campaign at this path, newest first."""
    return backups_in(look_up(campaign).backup_folder)


def back_up(campaign: Path, reason: Reason = "routine", revision: int | None = None) -> Backup:
    """Copy the file, verify the copy and thin the older ones. If the newest holds this `revision`, it will do."""
    campaign = located(campaign)
    with plain_errors(campaign), admit(campaign) as source:
        return keep(register(campaign), lambda copy: copy_pages(source, copy), reason, revision)


def keep(known: Registered, fill: Callable[[Connection], object], reason: Reason, revision: int | None) -> Backup:
    """Make a backup of whatever `fill` writes into an empty database."""
    campaign, folder = known.path, known.backup_folder
    try:
        with _one_at_a_time, plain_errors(backups_root()):
            backups = backups_in(folder)
            if backups and backups[0].revision == revision and reason in ("routine", "undone"):
                return _marked(backups[0], reason)
            make_folder(folder, campaign)
            with Draft(folder) as draft:
                fill(draft.connection)
                if reason == "upgrade":
                    copied = check_old_copy(draft.connection)
                else:
                    copied = verified(campaign, draft.connection).revision
                    if first_unreadable_entry(draft.connection):
                        backups = _sparing_the_whole_log(backups)
                now = datetime.now().astimezone().replace(microsecond=0)
                backup = Backup(folder, backups[0].number + 1 if backups else 1, now, reason, copied)
                draft.publish(backup.path)
            for old in surplus([backup, *backups]):
                with suppress(OSError):
                    old.path.unlink()
            return backup
    except Damaged as damage:
        raise Damaged(campaign, damage.cause) from damage
    except Refusal as refusal:
        raise Refusal(f"{campaign.name} could not be backed up in {backups_root().parent}. {refusal}") from refusal


def is_due(campaign: Path) -> bool:
    backups = backups_of(campaign)
    return not backups or not 0 <= (datetime.now().astimezone() - backups[0].at).total_seconds() < INTERVAL_SECONDS


def newest_good(campaign: Path, whole_log: bool = False) -> Backup | None:
    """Verified again now, since a backup too can be damaged as it lies."""
    for backup in backups_in(look_up_damaged(campaign).backup_folder):
        if _is_sound(backup.path, whole_log):
            return backup
    return None


def restore(backup: Backup, target: Path) -> None:
    """Copy a backup to a new file. It never replaces one.

    If the campaign is damaged or gone, the new file takes its place, with its backups and seat codes.
    """
    path = located(backup.path)
    with plain_errors(path), admit(path) as source:
        verified(path, source)
        with new_campaign(target) as copy:
            copy_pages(source, copy)
    for known in backed_up_campaigns():
        if known.backup_folder == backup.folder and not _is_playable(known, besides=target):
            hand_over(known, target)


def verified(path: Path, connection: Connection, whole_log: bool = False) -> Contents:
    """Refuse what could not be played. Without `whole_log`, an old entry of the log may be unreadable."""
    with plain_errors(path):
        if is_outdated(connection):
            with brought_up_to_date(path, connection) as current:
                return verified(path, current, whole_log)
        with transaction(connection):
            contents = check_structure(connection, whole_log)
            check_last_move(connection, contents.cursor)
            return contents


def _is_playable(known: Registered, besides: Path) -> bool:
    """Whether the campaign is still in its place, and sound. The file `besides` has only just been put there."""
    return known.path != besides.resolve() and look_up(known.path).key == known.key and _is_sound(known.path)


def _is_sound(path: Path, whole_log: bool = False) -> bool:
    with suppress(Refusal), plain_errors(path), admit(located(path)) as connection:
        verified(path, connection, whole_log)
        return True
    return False


def _sparing_the_whole_log(backups: list[Backup]) -> list[Backup]:
    """Mark the last backup from before an entry was damaged, so that those made since never push it out."""
    if not backups or backups[0].reason not in ("routine", "undone") or not _is_sound(backups[0].path, whole_log=True):
        return backups
    spared = replace(backups[0], reason="whole")
    backups[0].path.rename(spared.path)
    return [spared, *backups[1:]]


def _marked(backup: Backup, reason: Reason) -> Backup:
    if backup.reason != "routine" or reason == "routine":
        return backup
    marked = replace(backup, reason=reason)
    backup.path.rename(marked.path)
    return marked
