"""Back from paper: the grid, what it would change, and the keys that go through it."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from ebbtide import Refusal
from ebbtide.model.names import counted, some
from ebbtide.moves.move import call
from ebbtide.session.paper import PaperGrid, Reading
from ebbtide_gui.dialogs.paper.cells import CellField, Cells
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.layout import clear, column, frame
from ebbtide_gui.widgets.text import Elided, Label, restyle, shortened
from ebbtide_gui.widgets.theme import px

Key = Qt.Key
_KEEP_AFTER_MS = 300
_PROBLEM_ROOM = 40
_KEYS = "Tab: next cell · Enter: next character · Ctrl+Enter: apply"


class PaperDialog(Dialog):
    """Closing it keeps what is typed, for the next time. `begun` says that its game session has just been begun."""

    def __init__(self, controller: Controller, parent: QWidget, begun: bool = False) -> None:
        super().__init__(parent, "Back from paper", "file-document-edit-outline")
        self._controller, self._paper = controller, PaperGrid(controller.campaign)
        self._readings: dict[str, Reading] = {}
        self._session, self._since = Elided(role="dim"), Label(role="warning", wrap=True)
        self._begin = Button("", self._begin_next_session, "small")
        self._hint, self._changes = Label(role="dim", wrap=True), QPlainTextEdit(readOnly=True)
        self._hint.setFixedHeight(2 * self._hint.fontMetrics().lineSpacing() + 2)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._changes.setAccessibleName("What changes")
        self._changes.setPlaceholderText("What changes is listed here. An empty cell stays as it is.")
        self._changes.setTabChangesFocus(True)
        lines = 5 if parent.window().height() > px(700) else 2
        self._changes.setFixedHeight(lines * self._changes.fontMetrics().lineSpacing() + px(18))
        self.head.addWidget(self._session)
        self.head.addWidget(self._begin)
        self._place = column()
        self.body.addLayout(column(self._since, (self._place, 1), spacing=6))
        self.keep_in_sight(frame(column(self._hint, self._changes, spacing=2)))
        self._clear = Button("Clear", self._start_again, "quiet", tip="Empty every cell")
        self.footer.insertWidget(0, self._clear)
        self.footer.insertWidget(1, Elided(_KEYS, "small"), 100)
        self._apply = self.add_buttons("Apply", self._play, close="Later")
        # In a cell, Enter goes on to the next character.
        restyle(self._apply, "suggested")
        self._keeper = QTimer(self, singleShot=True, interval=_KEEP_AFTER_MS)
        self._keeper.timeout.connect(self._keep)
        self._begin.setHidden(begun)
        self._lay_out()
        controller.changed.connect(self._follow_campaign)
        self.resize(QSize(px(1100), px(900)).boundedTo(parent.window().size()))

    def showEvent(self, event: QShowEvent) -> None:
        """The list of changes takes the room that the cells do not need."""
        super().showEvent(event)
        self._changes.setFixedHeight(self._changes.height() + max(0, self._cells.spare_height() - px(_PROBLEM_ROOM)))

    def done(self, result: int) -> None:
        self._keeper.stop()
        try:
            self._paper.keep()
        except Refusal as refusal:
            self._controller.tell(str(refusal), refusal=True)
        super().done(result)

    def _lay_out(self) -> None:
        clear(self._place)
        self._cells, typed = Cells(self._controller.state, self._paper), self._paper.typed
        self._place.addWidget(self._cells)
        for field in self._cells.fields:
            field.setText(typed.get(field.cell.key, ""))
            field.setCursorPosition(0)
            field.textEdited.connect(self._edited)
            field.entered.connect(self._enter)
            field.steered.connect(self._steer)
        self._current = self._cells.fields[0]
        self._current.setFocus()
        self._show_campaign()

    def _follow_campaign(self) -> None:
        keys = list(self._paper.cells)
        self._paper.refresh()
        if keys == list(self._paper.cells):
            self._show_campaign()
        else:
            self._lay_out()

    def _show_campaign(self) -> None:
        state = self._controller.state
        for field in self._cells.fields:
            field.cell = self._paper.cells[field.cell.key]
            field.setPlaceholderText(field.cell.shows(state))
        self._session.setText(f"It goes into game session {state.party.session}.")
        self._begin.relabel(f"Begin game session {state.party.session_played + 1} first")
        self._since.say(self._paper.changed_since())
        self._read()

    def _begin_next_session(self) -> None:
        here = tuple(one.id for one in self._controller.state.present)
        beginning = call("new session", attending=here) if here else call("new session")
        if self.attempt(lambda: self._controller.begin(beginning)):
            self._begin.hide()
            if self._controller.pending:
                # Its question is behind this dialog.
                self.reject()

    def _edited(self) -> None:
        self._paper.type(self._current.cell, self._current.text())
        self._keeper.start()
        self._read(typing=True)

    def _keep(self) -> None:
        try:
            self._paper.keep()
        except Refusal as refusal:
            self.problem.say(str(refusal))

    def _read(self, typing: bool = False) -> None:
        """A cell is not marked while it is being typed in, since `+` is on the way to `+3`."""
        self._readings = self._paper.readings()
        faults, changes = [], list[str]()
        for field in self._cells.fields:
            reading = self._readings.get(field.cell.key, Reading())
            refusal = "" if typing and field is self._current else reading.refusal
            field.mark(refusal)
            changes += reading.lines
            if refusal:
                faults.append(f"{field.accessibleName()}: {refusal}")
        self._changes.setPlainText("\n".join(changes))
        self._changes.moveCursor(QTextCursor.MoveOperation.End)
        self._apply.relabel(f"Apply {counted(len(changes), 'change')}" if changes else "Apply")
        self.problem.say(shortened(faults[0], 150) + f" ({len(faults) - 1} more)" * (len(faults) > 1) if faults else "")
        self._show_hint()

    def _show_hint(self) -> None:
        field = self._current
        refusal = field.accessibleDescription()
        names = [name for name, _ in self._paper.completions(field.cell, field.text())]
        advice = refusal or (f"→ completes it: {some(names, 5)}" if names else field.cell.hint)
        self._hint.setText(f"{shortened(f'{field.accessibleName()}: {field.placeholderText()}', 110)}\n{advice}")
        restyle(self._hint, "danger" if refusal else "accent" if names else "dim")

    def _enter(self, field: CellField) -> None:
        left, self._current = self._current, field
        self._cells.follow(field)
        if left.text() or left.accessibleDescription():
            self._read()
        else:
            self._show_hint()

    def _steer(self, field: CellField, event: QKeyEvent) -> None:
        fields, key = self._cells.fields, event.key()
        at = fields.index(field)
        before, after = fields[:at][::-1], fields[at + 1 :]
        if key in (Key.Key_Return, Key.Key_Enter):
            if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                self._apply.click()
                return
            after = [one for one in after if one.cell.owner != field.cell.owner]
        elif key == Key.Key_Right and (found := self._paper.completions(field.cell, field.text())):
            field.setText(found[0][1])
            self._edited()
            return
        elif key in (Key.Key_Left, Key.Key_Right):
            side = before if key == Key.Key_Left else after
            after = [one for one in side if one.cell.field == field.cell.field] or [field]
        elif key in (Key.Key_Backtab, Key.Key_Up) or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            after = before or [field]
            if not before and self._begin.isVisible():
                self._begin.setFocus()
                return
        (after[0] if after else self._apply).setFocus(Qt.FocusReason.TabFocusReason)
        if not after:
            self._read()

    def _start_again(self) -> None:
        self._paper.clear()
        self._keep()
        self._lay_out()

    def _play(self) -> None:
        self._read()
        if bad := [one for one in self._cells.fields if one.accessibleDescription()]:
            bad[0].setFocus(Qt.FocusReason.TabFocusReason)
            raise Refusal(f"Nothing was changed. Put right {counted(len(bad), 'marked cell')} first.")
        if not any(reading.lines for reading in self._readings.values()):
            raise Refusal("Nothing that is typed differs from the campaign.")
        self._controller.begin(self._paper.move())
        self._paper.clear()
