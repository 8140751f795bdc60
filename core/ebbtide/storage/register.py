"""The campaigns that this computer knows, so that each one's backups and seat codes follow it.

A file is known by its identity. A copy has the identity of its original, so the path decides between the two: while
the original is in its place the copy is a campaign of its own, and once the original has gone the copy takes over.
A file whose identity cannot be read is known by its path alone.
"""

import json
import os
import re
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from msgspec import Struct, convert
from msgspec.structs import asdict, replace

from ebbtide.flushing import replace_file
from ebbtide.folders import data_folder
from ebbtide.storage.backup_folder import SOURCE, backups_in, backups_root
from ebbtide.storage.identity import Marks, marks_of


class Registered(Struct, frozen=True):
    """A campaign, as it was last seen. Its backups and seat codes are kept under its `key`, which never changes.

    It has no `identity` until its file is upgraded to format 3. It is `replaced` once another has taken its path.
    If it was restored or rescued, `restored_from` is the path of the file that was damaged or gone.
    """

    key: str
    last_path: str
    identity: str = ""
    inode: int = 0
    replaced: bool = False
    restored_from: str = ""

    @property
    def path(self) -> Path:
        return Path(self.last_path)

    @property
    def backup_folder(self) -> Path:
        return backups_root() / self.key


def look_up(campaign: Path) -> Registered:
    """Return the campaign that this file is, as `register` would record it. Nothing is written."""
    return _look_up(campaign, _everyone())


def register(campaign: Path) -> Registered:
    """Look a file up, and record where it is now."""
    everyone = _everyone()
    found = _look_up(campaign, everyone)
    _record(found, everyone)
    return found


def hand_over(known: Registered, successor: Path) -> None:
    """Give a campaign's backups and seat codes to the file that was restored or rescued from it."""
    _record(replace(_seen_at(known, _real(successor), marks_of(successor)), restored_from=known.last_path), _everyone())


def look_up_damaged(campaign: Path) -> Registered:
    """As `look_up`, but a file that has handed its backups over is still answered with the campaign that has them."""
    everyone = _everyone()
    found = _look_up(campaign, everyone)
    if any(one.key == found.key for one in everyone):
        return found
    return next((one for one in everyone if one.restored_from == found.last_path), found)


def backed_up_campaigns() -> list[Registered]:
    """Return every campaign that has a backup, even if its file is gone. The last one backed up is first."""
    newest = {one: backups[0].at for one in _everyone() if (backups := backups_in(one.backup_folder))}
    return sorted(newest, key=newest.__getitem__, reverse=True)


def _look_up(campaign: Path, everyone: list[Registered]) -> Registered:
    path = _real(campaign)
    marks = marks_of(path)
    here = sorted((one for one in everyone if _is_at(one, path)), key=lambda one: one.replaced)
    if marks is None:
        return here[0] if here and not here[0].replaced else _newcomer(path, "", everyone)
    found = (
        next((one for one in here if one.identity == marks.identity), None)
        or _moved_to(path, marks, everyone)
        or _newcomer(path, marks.identity, everyone)
    )
    return _seen_at(found, path, marks)


def _moved_to(path: Path, marks: Marks, everyone: list[Registered]) -> Registered | None:
    """Find the campaign with these marks that has left its place. Among copies, prefer this very file."""
    left = [one for one in everyone if _has_marks(one, marks) and not _is_elsewhere(one, path)]
    inode = _inode(path)
    return max(left, key=lambda one: (one.inode == inode, one.path.name == path.name), default=None)


def _has_marks(known: Registered, marks: Marks) -> bool:
    """One that has no identity yet is known by its backups: a revision is random, and an upgrade leaves it alone."""
    if known.identity:
        return known.identity == marks.identity
    return any(backup.revision == marks.revision for backup in backups_in(known.backup_folder))


def _is_elsewhere(known: Registered, path: Path) -> bool:
    """Whether another file than this one still holds the campaign, where it was last seen."""
    marks = marks_of(known.path)
    if known.replaced or marks is None or marks.identity != known.identity:
        return False
    # Where capitals do not count, the old name of a renamed file may still lead to it.
    with suppress(OSError):
        return not known.path.samefile(path)
    return False


def _newcomer(path: Path, identity: str, everyone: list[Registered]) -> Registered:
    """Without an identity, the first key that is tried is the one under which Ebbtide 1.1 kept this path's things."""
    name, taken = re.sub(r"[^\w -]", "_", path.stem)[:40].strip(), {one.key for one in everyone}
    seed = os.fsencode(os.path.normcase(path)) + identity.encode()
    keys = (f"{name}-{sha256(seed + b'+' * tries).hexdigest()[:10]}" for tries in count())
    return Registered(next(key for key in keys if key not in taken), str(path), identity)


def _seen_at(known: Registered, path: Path, marks: Marks | None) -> Registered:
    identity = marks.identity if marks else known.identity
    return replace(known, last_path=str(path), identity=identity, inode=_inode(path), replaced=False)


def _record(known: Registered, everyone: list[Registered]) -> None:
    """A campaign can be played on a computer that keeps nothing. The next backup tells the GM what is wrong."""
    ousted = [replace(one, replaced=True) for one in everyone if one.key != known.key and _is_at(one, known.path)]
    with suppress(OSError):
        for one in (known, *ousted):
            if one not in everyone:
                _folder().mkdir(parents=True, exist_ok=True)
                # Unlike msgspec, `json` can write a path that is not valid text.
                replace_file(_folder() / f"{one.key}.json", json.dumps(asdict(one)).encode())


def _everyone() -> list[Registered]:
    found = {}
    with suppress(OSError):
        for record in sorted(_folder().glob("*.json")):
            with suppress(OSError, ValueError):
                one = convert(json.loads(record.read_bytes()), Registered)
                found[one.key] = one
        # Ebbtide 1.1 left only a path, beside the backups.
        for folder in sorted(backups_root().iterdir()):
            if folder.name not in found:
                with suppress(OSError, ValueError):
                    found[folder.name] = Registered(folder.name, os.fsdecode((folder / SOURCE).read_bytes()))
    return list(found.values())


def _folder() -> Path:
    return data_folder() / "Register"


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _is_at(known: Registered, path: Path) -> bool:
    return os.path.normcase(known.last_path) == os.path.normcase(path)


def _inode(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_ino
    return 0
