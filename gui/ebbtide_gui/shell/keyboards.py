"""Shortcuts on any keyboard layout.

AZERTY's top row gives `&é"'(` until Shift is held, and a Russian layout has no Latin letters. Where such a press is
not typing, it is read by its place on the keyboard and sent again as the digit or letter that a US layout has there.
"""

import sys
import unicodedata

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QShortcut, QValidator, QWindow
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QKeySequenceEdit,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from ebbtide_gui.panels.prompt.card import PromptCard

Modifier = Qt.KeyboardModifier
_ROWS = {2: "1234567890", 16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM"}
_BY_SCAN_CODE = {first + place: key for first, keys in _ROWS.items() for place, key in enumerate(keys)}
# macOS has no scan codes, and numbers the places in this order.
_BY_MAC_KEY = {code: key for code, key in enumerate("ASDFHGZXCV BQWERYT123465 97 80 OU IP LJ K    NM") if key != " "}
# X11 and Wayland count from 8.
_XKB = 8


def us_key(event: QKeyEvent, platform: str = sys.platform) -> str:
    """The digit or capital that this press stands for, or nothing if it is right as it is."""
    if not 0 < event.key() <= sys.maxunicode:
        return ""
    if platform == "darwin":
        # The place of A is 0, as is that of a press that came from no keyboard; only the first gives a letter.
        place = _BY_MAC_KEY.get(event.nativeVirtualKey(), "")
    else:
        place = _BY_SCAN_CODE.get(event.nativeScanCode() - (0 if platform == "win32" else _XKB), "")
    sent = chr(event.key())
    if place.isdigit():
        return "" if sent == place or event.modifiers() & Modifier.ShiftModifier else place
    return place if sent.isalpha() and not unicodedata.name(sent, "").startswith("LATIN") else ""


class AnyLayout(QObject):
    """Watches whichever window has the keys. A filter on the whole application would slow every event."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusWindowChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease or not (key := us_key(event)):
            return False
        focus = QApplication.focusWidget()
        if focus is None or QApplication.activePopupWidget() or not _is_a_shortcut(event, focus):
            return False
        # Accepting the override keeps AZERTY's 6 from firing the shortcut for its minus sign.
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            held = event.modifiers()
            text = "" if held & Modifier.ControlModifier else key if held & Modifier.ShiftModifier else key.lower()
            QApplication.sendEvent(focus, QKeyEvent(event.type(), ord(key), held, text, event.isAutoRepeat()))
        return True

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)


def _is_a_shortcut(event: QKeyEvent, focus: QWidget) -> bool:
    control, alt = (bool(event.modifiers() & one) for one in (Modifier.ControlModifier, Modifier.AltModifier))
    if control:
        # Windows sends AltGr as both.
        return not alt
    return _has_single_keys(focus) and (alt or not _would_type(focus, event.text()))


def _has_single_keys(widget: QWidget | None) -> bool:
    """Elsewhere a letter finds a name in a list, and must stay as it was typed."""
    while widget:
        shortcuts = widget.findChildren(QShortcut, options=Qt.FindChildOption.FindDirectChildrenOnly)
        if isinstance(widget, PromptCard | QKeySequenceEdit) or any(len(s.key().toString()) == 1 for s in shortcuts):
            return True
        widget = None if widget.isWindow() else widget.parentWidget()
    return False


def _would_type(widget: QWidget, text: str) -> bool:
    box = widget.findChild(QLineEdit) if isinstance(widget, QAbstractSpinBox) else widget
    if not isinstance(box, QLineEdit):
        return isinstance(widget, QPlainTextEdit | QTextEdit)
    if not (validator := box.validator()):
        return True
    before = box.text()[: box.selectionStart() if box.hasSelectedText() else box.cursorPosition()]
    verdict = validator.validate(before + text, len(before + text))
    return isinstance(verdict, tuple) and verdict[0] != QValidator.State.Invalid
