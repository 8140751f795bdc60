"""Where Ebbtide keeps its own files. `EBBTIDE_HOME` puts them all under one folder instead."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """For settings, backups and error logs. It may not exist yet."""
    home = os.environ.get("EBBTIDE_HOME")
    return Path(home) if home else platformdirs.user_data_path("Ebbtide", appauthor=False)


def campaigns_folder() -> Path:
    """Where a new campaign goes unless the GM says otherwise. It may not exist yet."""
    home = os.environ.get("EBBTIDE_HOME")
    return Path(home) / "Campaigns" if home else platformdirs.user_documents_path() / "Ebbtide"
