"""The lock against a second writer. It is the operating system's, so a crash cannot leave it held."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

from ebbtide.storage.faults import InUse

# A disk without locks is still usable: each write first makes sure that nobody else has written.
_NO_LOCKS = (errno.ENOLCK, errno.ENOTSUP, errno.ENOSYS)


class WriterLock:
    """Held on a file beside the campaign: opening the campaign itself would drop SQLite's own locks on POSIX."""

    def __init__(self, campaign: Path) -> None:
        self.path = campaign.with_name(f".{campaign.name}.lock")
        while True:
            self._descriptor = _open(self.path)
            if not _lock(self._descriptor):
                os.close(self._descriptor)
                raise InUse(f"{campaign.name} is open in another Ebbtide. Make the move there, or close it first.")
            if self._is_in_place():
                return
            # Its last holder deleted it between our opening and our locking.
            os.close(self._descriptor)

    def release(self) -> None:
        # POSIX deletes while still holding it, or two programs could each lock a file of this name. Windows cannot
        # delete an open file, which keeps it safe there.
        if sys.platform != "win32" and self._is_in_place():
            self._delete()
        os.close(self._descriptor)
        if sys.platform == "win32":
            self._delete()

    def _is_in_place(self) -> bool:
        try:
            return os.path.samestat(os.fstat(self._descriptor), self.path.stat())
        except FileNotFoundError:
            return False
        except OSError:
            return True

    def _delete(self) -> None:
        with suppress(OSError):
            self.path.unlink()


def _open(path: Path) -> int:
    flags = os.O_CREAT | getattr(os, "O_NOFOLLOW", 0)
    try:
        return os.open(path, flags | os.O_RDWR, 0o666)
    except PermissionError:
        # Another user's crash left it.
        return os.open(path, flags | os.O_RDONLY, 0o666)


def _lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return error.errno in _NO_LOCKS
    return True
