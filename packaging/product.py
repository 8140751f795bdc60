"""What every installer says about Ebbtide, and where the build puts things."""

import tomllib
from pathlib import Path

from ebbtide import __version__

ROOT = Path(__file__).resolve().parent.parent
PACKAGING = ROOT / "packaging"
WORK = ROOT / "build"
DIST = ROOT / "dist"
APP = DIST / "ebbtide"
MAC_APP = DIST / "Ebbtide.app"

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION = __version__
SUMMARY: str = PROJECT["description"]
