"""Making sure that what was written is on the disk."""

import os
import sys


def flush_to_disk(descriptor: int) -> None:
    """On macOS, `fsync` leaves it in the drive's own cache."""
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError:
            pass  # Network disks cannot do it.
        else:
            return
    os.fsync(descriptor)
