"""The first release, out of git's history, to be measured beside today's code."""

import io
import os
import subprocess
import tarfile
from pathlib import Path

COMMIT = "eb36d425e39b59e88e650c62aa65de9991c7c5a3"
PACKAGES = ("core", "gui", "resources")


def unpacked(folder):
    """Return the environment in which Python imports the first release."""
    root = Path(__file__).parents[2]
    archive = subprocess.run(
        ["git", "archive", COMMIT, *PACKAGES, "tests"], cwd=root, stdout=subprocess.PIPE, check=True
    )
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return os.environ | {"PYTHONPATH": os.pathsep.join(str(Path(folder, package)) for package in PACKAGES)}
