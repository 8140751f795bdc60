"""A way round a crash in PySide 6.12 on Python 3.11.

When Python calls Qt, Qt calls an override such as `showEvent`, and that raises one of the interpreter's own errors,
PySide reads the exception before Python has built it, and the process dies. Catching an exception builds it, so each of
our overrides is wrapped to catch and raise again. From Python 3.12 on, exceptions are always built.
"""

import sys
from collections.abc import Callable
from functools import cache, wraps
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject


@cache
def guard_overrides() -> None:
    """Guard the classes that exist, and those of screens that are imported later."""
    if sys.version_info >= (3, 12):
        return
    kinds = [QObject]
    while kinds:
        _guard(kind := kinds.pop())
        kinds += kind.__subclasses__()
    QObject.__init_subclass__ = classmethod(_guard)  # type: ignore[assignment, method-assign]


def _guard(kind: type) -> None:
    if not kind.__module__.startswith("ebbtide_gui."):
        return
    base = next(base for base in kind.__mro__ if base.__module__.startswith("PySide6."))
    for name, method in list(vars(kind).items()):
        ours = isinstance(method, FunctionType) and not hasattr(method, "__wrapped__")
        if ours and not name.startswith("_") and hasattr(base, name):
            setattr(kind, name, _guarded(method))


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def override(*arguments: Any, **keywords: Any) -> Any:
        try:
            return method(*arguments, **keywords)
        except Exception:
            raise

    return override
