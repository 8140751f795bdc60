"""The prompt card's keys: Enter is OK, R is Roll for me, Backspace in an empty box is Back, and Esc is Cancel."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QPushButton, QScrollArea, QWidget

from ebbtide_gui.panels.prompt.inputs import Input, RollInput
from ebbtide_gui.widgets.buttons import end_editing
from ebbtide_gui.widgets.tab_order import page_of

if TYPE_CHECKING:
    from ebbtide_gui.panels.prompt.card import PromptCard

Key = Qt.Key
_COMMANDS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
_ARROWS = (Key.Key_Up, Key.Key_Down)


class CardKeys(QObject):
    """Reads the keys of whichever part of the card has the focus."""

    def __init__(self, card: "PromptCard") -> None:
        super().__init__(card)
        self.card = card
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._focus_moved)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not isinstance(watched, QWidget) or QApplication.activePopupWidget():
            return False
        # Alt+Down opens a drop-down list here, and must not move a row.
        if event.modifiers() & _COMMANDS and event.key() not in _ARROWS:
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            # The fight's single keys must not fire while an answer is being typed.
            event.accept()
            return True
        return event.type() == QEvent.Type.KeyPress and self._press(watched, event)

    def _focus_moved(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and self.card.isAncestorOf(new):
            new.installEventFilter(self)
            self.card.follow_focus(new)
            if isinstance(area := page_of(new), QScrollArea):
                area.ensureWidgetVisible(new)

    def _press(self, widget: QWidget, event: QKeyEvent) -> bool:
        card, key, is_box = self.card, event.key(), isinstance(widget, QLineEdit)
        # A box outside the inputs is one of the move's options; a button anywhere speaks for the first input.
        holder = next((one for one in (*card.inputs, *card.later) if one.isAncestorOf(widget)), None)
        holder = holder or (card.inputs[0] if card.inputs and not is_box else None)
        typing = is_box and (holder is None or holder.takes_text)
        blank = not (isinstance(widget, QLineEdit) and (widget.text() or (holder and _is_begun(holder))))
        if key == Key.Key_Escape:
            card.escape()
        elif key in (Key.Key_Return, Key.Key_Enter):
            self._enter(widget, holder)
        elif key == Key.Key_Backspace and holder in card.later and blank:
            card.focusNextPrevChild(False)
        elif key == Key.Key_Space and card.go_to_next_roll(holder, widget):
            pass
        elif key == Key.Key_Backspace and holder and blank and not card.back.isHidden():
            card.back.click()
        elif key == Key.Key_R and not typing and card.roll.isVisible():
            card.submit(rolling=True)
        elif key in _ARROWS and len(card.inputs) > 1 and isinstance(widget, QLineEdit | QAbstractButton):
            card.focusNextPrevChild(key == Key.Key_Down)
        elif key == Key.Key_Space and isinstance(widget, QAbstractButton):
            return False
        elif holder is None or not holder.press(event):
            return not typing and card.press_option(event)
        return True

    def _enter(self, widget: QWidget, holder: Input | None) -> None:
        card = self.card
        blanks = [one for one in card.inputs if isinstance(one, RollInput) and not _is_begun(one)]
        if isinstance(widget, QPushButton):
            widget.click()
        elif holder is None and card.inputs:
            self._leave_options()
        elif blanks and isinstance(holder, RollInput) and holder not in card.later and _is_begun(holder):
            blanks[0].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            card.submit()

    def _leave_options(self) -> None:
        card = self.card
        end_editing(card)
        card.setFocus()
        if card.inputs and _is_begun(card.inputs[0]) and not card.problem.text():
            card.submit()
        else:
            card.focus_input()


def _is_begun(one: Input) -> bool:
    return any(one.draft() or ())
