"""Where a campaign's backups are, what their names say, and which are worth keeping."""

import os
import re
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Literal, cast

from msgspec import Struct

from ebbtide.folders import data_folder

# Why a backup was made: in the course of play, or before undone moves were dropped, the format was upgraded, or a
# campaign whose file had gone was closed.
Reason = Literal["routine", "undone", "upgrade", "rescue"]

RECENT = 10
# How many periods keep their last backup. Only periods that have one count, so a long break loses nothing.
_PERIODS: tuple[tuple[int | None, Callable[[datetime], Hashable]], ...] = (
    (14, lambda at: at.date()),
    (8, lambda at: at.isocalendar()[:2]),
    (None, lambda at: (at.year, at.month)),
)
_TIME = "%Y-%m-%dT%H%M%SZ"
_NAME = re.compile(r"(\d+) (\S+) (routine|undone|upgrade|rescue) (-?[0-9a-f]+)\.ebbtide")
_SOURCE = "campaign.txt"


class Backup(Struct, frozen=True):
    """A whole campaign file. `number` counts up, and orders them even if the clock was set back."""

    folder: Path
    number: int
    at: datetime
    reason: Reason
    revision: int

    @property
    def path(self) -> Path:
        made = self.at.astimezone(UTC).strftime(_TIME)
        return self.folder / f"{self.number:06} {made} {self.reason} {self.revision:012x}.ebbtide"


def backups_root() -> Path:
    return data_folder() / "Backups"


def is_backup(path: Path) -> bool:
    return Path(os.path.realpath(path)).parent.parent == Path(os.path.realpath(backups_root()))


def folder_of(campaign: Path) -> Path:
    """Found by the campaign's path, since nothing inside a damaged file can be relied on."""
    path = Path(os.path.realpath(campaign))
    name = re.sub(r"[^\w -]", "_", path.stem)[:40].strip()
    return backups_root() / f"{name}-{sha256(os.fsencode(os.path.normcase(path))).hexdigest()[:10]}"


def make_folder(campaign: Path) -> Path:
    folder = folder_of(campaign)
    folder.mkdir(parents=True, exist_ok=True)
    source, path = folder / _SOURCE, os.fsencode(os.path.realpath(campaign))
    if not source.exists() or source.read_bytes() != path:
        source.write_bytes(path)
    return folder


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first."""
    folder, backups = folder_of(campaign), []
    with suppress(OSError):
        for path in folder.iterdir():
            if match := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    at = datetime.strptime(match[2], _TIME).replace(tzinfo=UTC).astimezone()
                    backups.append(Backup(folder, int(match[1]), at, cast(Reason, match[3]), int(match[4], 16)))
    return sorted(backups, key=lambda backup: backup.number, reverse=True)


def backed_up_campaigns() -> list[Path]:
    """Every campaign that has a backup, whether or not its file is still there. The last one backed up is first."""
    newest = {}
    for source in backups_root().glob(f"*/{_SOURCE}"):
        with suppress(OSError, ValueError):
            campaign = Path(os.fsdecode(source.read_bytes()))
            if backups := backups_of(campaign):
                newest[campaign] = backups[0].at
    return sorted(newest, key=newest.__getitem__, reverse=True)


def surplus(backups: Sequence[Backup]) -> list[Backup]:
    """Of backups that are newest first, those that thinning deletes."""
    kept = {backup for backup in backups if backup.reason in ("upgrade", "rescue")}
    kept.update(backups[:RECENT], [backup for backup in backups if backup.reason == "undone"][:RECENT])
    for most, period in _PERIODS:
        last: dict[Hashable, Backup] = {}
        for backup in backups:
            last.setdefault(period(backup.at), backup)
        kept.update(list(last.values())[:most])
    return [backup for backup in backups if backup not in kept]
