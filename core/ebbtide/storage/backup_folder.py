"""A folder of backups: what their names say, and which are worth keeping."""

import os
import re
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, cast

from msgspec import Struct

from ebbtide.folders import data_folder

# Why a backup was made: in the course of play, or before undone moves were dropped, the format was upgraded, or a
# campaign whose file had gone was closed. One becomes `whole` as the last from before an entry of the log was damaged.
Reason = Literal["routine", "undone", "upgrade", "rescue", "whole"]

RECENT = 10
# How many periods keep their last backup. Only periods that have one count, so a long break loses nothing.
_PERIODS: tuple[tuple[int | None, Callable[[datetime], Hashable]], ...] = (
    (14, lambda at: at.date()),
    (8, lambda at: at.isocalendar()[:2]),
    (None, lambda at: (at.year, at.month)),
)
_TIME = "%Y-%m-%dT%H%M%SZ"
_NAME = re.compile(r"(\d+) (\S+) (routine|undone|upgrade|rescue|whole) (-?[0-9a-f]+)\.ebbtide")
# Beside the backups, the path of the file that the last one was made from.
SOURCE = "campaign.txt"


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


def make_folder(folder: Path, campaign: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    source, path = folder / SOURCE, os.fsencode(campaign)
    if not source.exists() or source.read_bytes() != path:
        source.write_bytes(path)


def backups_in(folder: Path) -> list[Backup]:
    """Return a folder's backups, newest first."""
    backups = []
    with suppress(OSError):
        for path in folder.iterdir():
            if match := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    at = datetime.strptime(match[2], _TIME).replace(tzinfo=UTC).astimezone()
                    backups.append(Backup(folder, int(match[1]), at, cast(Reason, match[3]), int(match[4], 16)))
    return sorted(backups, key=lambda backup: backup.number, reverse=True)


def surplus(backups: Sequence[Backup]) -> list[Backup]:
    """Of backups that are newest first, those that thinning deletes."""
    kept = {backup for backup in backups if backup.reason in ("upgrade", "rescue", "whole")}
    kept.update(backups[:RECENT], [backup for backup in backups if backup.reason == "undone"][:RECENT])
    for most, period in _PERIODS:
        last: dict[Hashable, Backup] = {}
        for backup in backups:
            last.setdefault(period(backup.at), backup)
        kept.update(list(last.values())[:most])
    return [backup for backup in backups if backup not in kept]
