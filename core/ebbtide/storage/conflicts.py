"""Noticing that a sync service has kept two versions of a campaign."""

import re
import sqlite3
from contextlib import suppress
from pathlib import Path

from ebbtide.storage.database import peek

# After the name: Dropbox's or Nextcloud's note, Syncthing's, OneDrive's computer name, iCloud's or Google's number.
_MARK = r" \(.*(?i:conflict).*\)|\.sync-conflict-.*|-[A-Z0-9][A-Z0-9-]+|-.*(Mac|Laptop|Desktop).*| [0-9]| ?\([0-9]\)"


def conflicted_copies(campaign: Path) -> list[Path]:
    """The files beside it that are named as a sync service names a clash, and whose history begins as its own does."""
    marked = re.compile(f"{re.escape(campaign.stem)}({_MARK}){re.escape(campaign.suffix)}")
    try:
        named = sorted(path for path in campaign.parent.iterdir() if marked.fullmatch(path.name) and path.is_file())
    except OSError:
        return []
    first = _first_move(campaign) if named else None
    return [path for path in named if first and _first_move(path) == first]


def _first_move(path: Path) -> tuple[int, str] | None:
    with suppress(sqlite3.Error), peek(path) as file:
        is_table = file.execute("SELECT 1 FROM sqlite_master WHERE name = 'history' AND type = 'table'").fetchone()
        first: tuple[int, str] | None = (
            is_table and file.execute("SELECT at, label FROM history ORDER BY id").fetchone()
        )
        return first
    return None
