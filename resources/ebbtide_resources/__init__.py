"""The files that ship with Ebbtide: rule tables, the sample campaign, print templates, themes and the icon."""

from pathlib import Path


def resource(name: str) -> Path:
    """Return the path of a shipped file, such as `rules/tidal.toml`."""
    return Path(__file__).parent / name
