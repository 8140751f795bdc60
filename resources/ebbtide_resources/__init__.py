"""The files that ship with Ebbtide: rule tables, the sample campaign, print templates, themes and the icon."""

from pathlib import Path


def resource(name: str) -> Path:
    """Return the path of a shipped file, such as `rules/tidal.toml`."""
    return Path(__file__).parent / name


def manual_folder() -> Path:
    """Return the folder with README.md and docs/: the copy that a build ships, or else the checkout."""
    shipped = resource("manual")
    return shipped if shipped.is_dir() else Path(__file__).parents[2]
