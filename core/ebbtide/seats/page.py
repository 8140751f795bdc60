"""The files that make up the phone's page and the television's."""

import tomllib
from functools import cache
from importlib.resources import files as files_of

from ebbtide_resources import resource

FONT = "inter.ttf"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@cache
def page_files() -> dict[str, tuple[str, bytes]]:
    """Each one's type and bytes, by its name. A request never becomes a path."""
    paths = [*resource("phone").iterdir(), resource("icon.svg")]
    files = {path.name: (_TYPES[path.suffix], path.read_bytes()) for path in paths if path.suffix in _TYPES}
    light, dark = _colours("light"), _colours("dark")
    themes = f"""
        :root {{ {dark} }}
        :root[data-theme="light"] {{ {light} }}
        @media (prefers-color-scheme: light) {{ :root:not([data-theme]) {{ {light} }} }}
    """
    font = files_of("fontpkg_inter").joinpath("files", "Inter[opsz,wght].ttf").read_bytes()
    return files | {"themes.css": ("text/css", themes.encode()), FONT: ("font/ttf", font)}


def _colours(theme: str) -> str:
    """The window's own colour roles, as CSS variables."""
    groups = tomllib.loads(resource(f"themes/{theme}.toml").read_text(encoding="utf-8")).values()
    roles = " ".join(f"--{role.replace('_', '-')}: {colour};" for group in groups for role, colour in group.items())
    return f"color-scheme: {theme}; {roles}"
