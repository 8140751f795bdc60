"""The command bar: move lines with completion, history and a preview, and a way to find anything."""

from PySide6.QtCore import QEvent, QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from ebbtide import limits
from ebbtide.model.names import fold
from ebbtide.session.previews import Completion
from ebbtide.session.session import TimeHeld
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.preferences import Preferences
from ebbtide_gui.shell.suggestions import finds, menu_items, preview
from ebbtide_gui.widgets.keyed_list import KeyedList, Line
from ebbtide_gui.widgets.layout import column, frame
from ebbtide_gui.widgets.name_box import takes_a_name
from ebbtide_gui.widgets.text import Label, restyle
from ebbtide_gui.widgets.theme import px

REMEMBERED = 100


class CommandBar(QLineEdit):
    """Tab completes, Down goes into the list, Up recalls earlier lines, and Esc leaves."""

    left = Signal()

    def __init__(self, controller: Controller, overlay_on: QWidget) -> None:
        super().__init__(placeholderText="Type a move, such as  bo damage 9,  or a name to find", maxLength=limits.LINE)
        self.controller = controller
        self.setProperty("role", "command")
        self.setAccessibleName("Command bar")
        takes_a_name(self, '"{}" ')
        self.preview, self.list = Label(wrap=True), KeyedList("Suggestions")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.chosen.connect(self._take)
        self.panel = frame(column(self.list, self.preview, margins=10), "prompt")
        self.panel.setParent(overlay_on)
        self.panel.hide()
        self.history = [line for line in Preferences().text("lines").split("\n") if line]
        self._recalled = 0
        self._refused = False
        self.textEdited.connect(self._edited)

    def begin(self) -> None:
        """What is typed next replaces a line that was left there."""
        self.setFocus()
        self.selectAll()

    def event(self, event: QEvent) -> bool:
        tab = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Tab
        if tab and self.panel.isVisible() and self.list.lines.rows:
            self._take(self.list.line_at(self.list.currentIndex()) or self.list.lines.rows[0])
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # Ctrl+K is the window's. With nothing typed, so is Undo.
            windows = event.key() == Qt.Key.Key_K or not self.text()
            if windows and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, current = event.key(), self.list.currentIndex().row() if self.panel.isVisible() else -1
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._enter()
        elif key == Qt.Key.Key_Escape:
            self._leave()
        elif key == Qt.Key.Key_Down and not self._recalled:
            self.list.setCurrentIndex(self.list.lines.index(min(current + 1, len(self.list.lines.rows) - 1)))
        elif key == Qt.Key.Key_Up and current >= 0:
            self.list.setCurrentIndex(self.list.lines.index(current - 1))
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._recalled = min(len(self.history), self._recalled + (1 if key == Qt.Key.Key_Up else -1))
            self.setText(self.history[-self._recalled] if self._recalled else "")
            self._suggest()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._suggest()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.panel.hide()

    def _edited(self) -> None:
        self._recalled = 0
        self._suggest()

    def _suggest(self) -> None:
        text = self.text()
        if not text.strip():
            self.panel.hide()
            return
        ways = self.controller.previews.completions(text, self.controller.selection, most=6)
        lines = [Line(way, way.word, "Tab" * (way is ways[0]), way.note) for way in ways]
        found = finds(self.controller, text)
        # Something of the GM's own comes before a dialog of its name, and a rule after it.
        at = next(
            (at for at, line in enumerate(found) if fold(line.title) != fold(text) or line.id[0] == "Rules"), len(found)
        )
        lines += [*found[:at], *menu_items(self.window(), text), *found[at:]]
        self.list.show_lines(lines)
        self.list.setCurrentIndex(QModelIndex())
        self.list.fit(12)
        self.list.setVisible(bool(lines))
        said, refusal = preview(self.controller, text)
        # A line that must only wait its turn is still a move, and so is one whose name finds nothing but its rule.
        is_held = isinstance(refusal, TimeHeld) or (refusal is not None and self._finds_only_its_rule(text))
        self._refused = refusal is not None and not is_held
        # A line that is only half typed is not yet a mistake.
        self.preview.say("" if self._refused and lines and not text[-1].isspace() else said)
        restyle(self.preview, ("dim" if lines else "danger") if self._refused else "danger" * is_held)
        width, holder = min(self.width(), px(720)), self.panel.parentWidget()
        assert holder
        height = max(self.panel.heightForWidth(width), self.panel.minimumSizeHint().height())
        corner = self.mapTo(holder, QPoint(0, -height - 12))
        self.panel.setGeometry(corner.x(), corner.y(), width, height)
        self.panel.show()
        self.panel.raise_()

    def _finds_only_its_rule(self, text: str) -> bool:
        """Say whether it is a move's name, and all that it finds are rules that are called something else."""
        found = [line for line in self.list.lines.rows if not isinstance(line.id, Completion)]
        is_unnamed = all(line.price == "Rule" and fold(text) not in fold(line.title) for line in found)
        return bool(found) and is_unnamed and fold(text) in self.controller.previews.moves

    def _take(self, line: Line) -> None:
        if isinstance(line.id, Completion):
            self.setText(line.id.line)
            self._edited()
        elif isinstance(line.id, QAction):
            self._leave()
            line.id.trigger()
        else:
            self._leave()
            self.controller.show(*line.id)

    def _enter(self) -> None:
        text = self.text().strip()
        found = [line for line in self.list.lines.rows if not isinstance(line.id, Completion)]
        if not text:
            self._leave()
        elif line := self.list.line_at(self.list.currentIndex()) or (found[0] if found and self._refused else None):
            self._take(line)
        elif self.controller.run_line(text):
            self.history = [*(line for line in self.history if line != text), text][-REMEMBERED:]
            Preferences().keep("lines", "\n".join(self.history))
            self._leave()
        else:
            self.panel.hide()

    def _leave(self) -> None:
        self.clear()
        self._recalled = 0
        self.panel.hide()
        self.left.emit()
