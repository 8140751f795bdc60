"""The file that the details of an unexpected error go to, so that the GM never sees a traceback."""

import platform
import sys
import time
from pathlib import Path

from ebbtide import __version__
from ebbtide.folders import data_folder

LOG_BYTES = 1_000_000


def log_path() -> Path:
    return data_folder() / "errors.log"


def write_log(text: str) -> bool:
    """Return whether it could be written. A full log makes way, and the one before it is kept."""
    path = log_path()
    qt = getattr(sys.modules.get("PySide6"), "__version__", "not loaded")
    versions = f"Ebbtide {__version__}, Python {platform.python_version()}, Qt {qt}, {sys.platform}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > LOG_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {versions}\n{text.rstrip()}\n\n")
    except OSError:
        return False
    return True
