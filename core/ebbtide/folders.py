"""Where Ebbtide keeps its own files, and what they may be called.

`EBBTIDE_HOME` puts them all under one folder instead.
"""

import os
import sys
from pathlib import Path

import platformdirs

from ebbtide.refusal import Refusal

_WINDOWS_NAME_LENGTH = 255


def data_folder() -> Path:
    """For settings, backups and error logs. It may not exist yet."""
    home = os.environ.get("EBBTIDE_HOME")
    return Path(home) if home else platformdirs.user_data_path("Ebbtide", appauthor=False)


def campaigns_folder() -> Path:
    """Where a new campaign goes unless the GM says otherwise. It may not exist yet."""
    home = os.environ.get("EBBTIDE_HOME")
    return Path(home) / "Campaigns" if home else platformdirs.user_documents_path() / "Ebbtide"


def file_name(name: str) -> str:
    """Return a name that every system allows for a file. Windows keeps `Con` and `NUL` for itself, with any ending."""
    from pathvalidate import sanitize_filename

    # Most disks count bytes. `sanitize_filename` would make room by cutting off the ending.
    short = name.strip(" .")[-120:].encode(errors="replace")[-240:].decode(errors="ignore")
    stem, dot, ending = short.partition(".")
    return sanitize_filename(sanitize_filename(stem, "-") + dot + ending, "-")


def check_allowed(path: Path) -> None:
    """Refuse a name that Windows does not allow. A file with a reserved name would go to a device and be lost."""
    # These two are folders, which the caller refuses as such.
    if sys.platform == "win32" and path.name not in ("", ".."):
        from pathvalidate import is_valid_filename

        if len(path.name) > _WINDOWS_NAME_LENGTH:
            raise Refusal(f"{path.name[:40]}… could not be written: its name is too long. Choose a shorter one.")
        if not all(
            is_valid_filename(name, "Windows") for name in (path.name, path.name.partition(".")[0].strip() or "_")
        ):
            raise Refusal(f"Windows does not allow a file called {path.name}. Choose another name.")
