"""Making sure that what was written is on the disk."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from secrets import token_hex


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


def replace_file(path: Path, data: bytes) -> None:
    """Write a file whole or not at all."""
    draft = path.with_name(f".{token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            flush_to_disk(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
