"""Colours by role, type sizes, and applying them to the application."""

import tomllib
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from ebbtide_resources import resource

Size = Literal["tiny", "small", "body", "row", "title", "figure"]
_PIXELS: dict[Size, int] = {"tiny": 11, "small": 12, "body": 13, "row": 15, "title": 17, "figure": 22}
_Role = QPalette.ColorRole
_PALETTE = {
    "window": (_Role.Window, _Role.Base),
    "panel": (_Role.AlternateBase, _Role.Button),
    "card": (_Role.ToolTipBase,),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText, _Role.HighlightedText),
    "dim": (_Role.PlaceholderText,),
    "selected": (_Role.Highlight,),
    "accent": (_Role.Link, _Role.LinkVisited, _Role.Accent),
}

# Like Qt's own palette and font, the theme is one for the whole application.
_colours: dict[str, QColor] = {}
_style_sheet = ""
_applied = ("", 100)


def read_theme(name: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(resource(f"themes/{name}.toml").read_text(encoding="utf-8"))


def colour(role: str) -> QColor:
    """A role from `resources/themes/dark.toml`; each pool's name is one. Look it up when painting, as it may change."""
    return _colours[role]


def px(length: float) -> int:
    """A length that grows with the text size."""
    return round(length * _applied[1] / 100)


@cache
def font(size: Size = "body", bold: bool = False, scale: float = 1) -> QFont:
    """Shared: copy it before changing it."""
    typeface = QFont(load_font())
    typeface.setPixelSize(round(px(_PIXELS[size]) * scale))
    if bold:
        # The axis is Inter's real bold. DemiBold reaches fallback fonts, where Bold would smear Inter as well.
        typeface.setWeight(QFont.Weight.DemiBold)
        typeface.setVariableAxis(QFont.Tag("wght"), 650)
    typeface.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return typeface


@cache
def load_font() -> str:
    """Register Inter, so that screens and pages measure alike everywhere, and return the family to use."""
    package = find_spec("fontpkg_inter")
    files = sorted(Path(package.origin).parent.glob("files/Inter[[]*.ttf")) if package and package.origin else []
    families = [
        name
        for file in files
        for name in QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(file)))
    ]
    return families[0] if families else QGuiApplication.font().family()


def apply_theme(choice: str = "system", text_percent: int = 100) -> None:
    """`choice` is `dark`, `light` or `system`. Where the system has no preference, it is dark."""
    global _applied, _style_sheet
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if choice not in ("dark", "light"):
        choice = "light" if app.styleHints().colorScheme() == Qt.ColorScheme.Light else "dark"
    if _applied == (choice, text_percent):
        return
    if not _colours:
        app.setStyle("Fusion")
    _applied = choice, text_percent
    font.cache_clear()
    roles = {role: value for group in read_theme(choice).values() for role, value in group.items()}
    _colours.update({role: QColor(value) for role, value in roles.items()})
    app.setPalette(_palette())
    app.setFont(font())
    sizes = {size: px(pixels) for size, pixels in _PIXELS.items()}
    template = Template(resource("themes/style.qss").read_text(encoding="utf-8"))
    _style_sheet = template.substitute(roles, theme=choice, folder=resource("themes").as_posix(), **sizes)
    for window in app.topLevelWidgets():
        if window.property("themed"):
            wear_theme(window)


def wear_theme(window: QWidget) -> None:
    """For a window that has no parent. What is put in it follows.

    With a style sheet on the application instead, Qt would style each part again whenever it is put in a larger one,
    and a screen would take twice as long to build.
    """
    window.setProperty("themed", True)
    window.setStyleSheet(_style_sheet)


def _palette() -> QPalette:
    palette = QPalette(colour("panel"), colour("window"))
    for name, roles in _PALETTE.items():
        for role in roles:
            palette.setColor(role, colour(name))
    for role in _PALETTE["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, colour("disabled"))
    return palette
