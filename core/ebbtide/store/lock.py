"""The lock against a second writer. It is the operating system's, so a crash cannot leave it held."""

import os
import sys
from pathlib import Path

from ebbtide.refusal import Refusal


class WriterLock:
    """Held on a file beside the campaign: opening the campaign itself would drop SQLite's own locks on POSIX."""

    def __init__(self, campaign: Path) -> None:
        self.path = campaign.with_name(f".{campaign.name}.lock")
        self.descriptor = os.open(self.path, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            _lock(self.descriptor)
        except OSError:
            os.close(self.descriptor)
            raise Refusal(
                f"{campaign.name} is open in another Ebbtide. Make the move there, or close it first."
            ) from None

    def release(self) -> None:
        os.close(self.descriptor)


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
