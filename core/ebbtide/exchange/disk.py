"""Reading a file of bounded size, and writing one so that a failure harms nothing."""

import os
import sys
from pathlib import Path

from ebbtide import limits
from ebbtide.flushing import replace_file
from ebbtide.folders import check_allowed
from ebbtide.refusal import Refusal

DATABASE = b"SQLite format 3\0"
_CAMPAIGN_SUFFIX = ".ebbtide"


def megabytes(size: int) -> str:
    return f"{size // 2**20} MB"


def read_bytes(path: Path, larger: tuple[bytes, int] | None = None) -> bytes:
    """`larger` is a word, and a higher limit for a file that has it near its start."""
    most = limits.IMPORT_BYTES
    if _is_campaign(path):
        raise Refusal(f"{path.name} is a campaign. Open it, and export or share from there.")
    try:
        with path.open("rb") as file:
            if larger and larger[0] in file.peek()[:200]:
                most = larger[1]
            # A pipe has no size, so the read is bounded too.
            data = None if os.fstat(file.fileno()).st_size > most else file.read(most + 1)
    except OSError as error:
        raise Refusal(f"{path.name or path} could not be read: {error.strerror}.") from None
    if data is None or len(data) > most:
        raise Refusal(f"{path.name} is too large: an import is limited to {megabytes(most)}.")
    if not data:
        raise Refusal(f"{path.name} is empty.")
    return data


def write_bytes(path: Path, data: bytes) -> None:
    """Replace the file whole or not at all. A campaign is never replaced, whatever it is called."""
    check_allowed(path)
    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not a file that can be replaced. Choose another name.")
        if _is_campaign(path) or (path.exists() and _starts_with(path, DATABASE)):
            raise Refusal(f"{path.name} is a campaign's file, and an export never replaces one. Choose another name.")
        if path.exists() and not os.access(path, os.W_OK):
            raise Refusal(f"{path.name} is read-only. Choose another name.")
        replace_file(Path(os.path.realpath(path)), data)
    except OSError as error:
        # Windows says only "Access is denied" of a file that a spreadsheet or a PDF viewer is showing.
        held = sys.platform == "win32" and isinstance(error, PermissionError) and os.access(path, os.F_OK)
        reason = "it may be open in another program. Close it there, or choose another name" if held else error.strerror
        raise Refusal(f"{path.name} could not be written: {reason}.") from None


def _is_campaign(path: Path) -> bool:
    # By name, before any opening: on POSIX, closing a live campaign's file drops SQLite's locks.
    return _CAMPAIGN_SUFFIX in (path.suffix.lower(), Path(os.path.realpath(path)).suffix.lower())


def _starts_with(path: Path, start: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(start)) == start
