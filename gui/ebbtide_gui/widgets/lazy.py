"""Naming a screen or dialog without importing it, so that the launch loads only what it shows."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any


def later(name: str) -> Callable[..., Any]:
    """`later("dialogs.loot.dialog:show_loot")` imports `ebbtide_gui.dialogs.loot.dialog` when it is first called."""
    return lambda *arguments: resolve_name(f"ebbtide_gui.{name}")(*arguments)
