"""Earlier releases, out of git's history, to be run beside today's code."""

import io
import os
import shutil
import subprocess
import tarfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMITS = {"1.0": "eb36d425e39b59e88e650c62aa65de9991c7c5a3", "1.1": "0471237f0b1a7764651d310d48027dbada1b811e"}
PACKAGES = ("core", "gui", "resources")


def is_in_history(release):
    command = ["git", "cat-file", "-e", COMMITS[release]]
    return bool(shutil.which("git")) and subprocess.run(command, cwd=ROOT, capture_output=True).returncode == 0


def unpacked(release, folder):
    """Unpack a release and its tests into the folder, and return the environment in which Python imports it."""
    archive = subprocess.run(
        ["git", "archive", COMMITS[release], *PACKAGES, "tests"], cwd=ROOT, stdout=subprocess.PIPE, check=True
    )
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return os.environ | {"PYTHONPATH": os.pathsep.join(str(Path(folder, package)) for package in PACKAGES)}
