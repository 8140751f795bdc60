"""Marking a box as one where a person's name is asked, so that the key for someone new fills it."""

from PySide6.QtWidgets import QWidget

SOMEONE_NEW_KEY = "Ctrl+G"
_PROPERTY = "nameForm"


def takes_a_name(box: QWidget, form: str = "{}") -> None:
    """`form` is how a name is written there, such as `[[{}]]`."""
    box.setProperty(_PROPERTY, form)


def name_form(box: QWidget | None) -> str:
    """Return how a name is written in this box, or nothing if it takes none."""
    return str(box.property(_PROPERTY) or "") if box else ""
