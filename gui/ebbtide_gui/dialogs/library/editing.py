"""The library's editor over another screen, so that a power is made without leaving its owner's page."""

from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from ebbtide.model.library import library_of
from ebbtide.model.power import Condition, Power
from ebbtide_gui.panels.library.beside import Beside, with_its_card
from ebbtide_gui.panels.library.condition_editor import ConditionEditor
from ebbtide_gui.panels.library.entry_binding import EntryBinding
from ebbtide_gui.panels.library.power_editor import PowerEditor
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button, end_editing
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import TextField, Typed, within
from ebbtide_gui.widgets.text import Elided, restyle
from ebbtide_gui.widgets.theme import px


class EntryDialog(Dialog):
    """Each edit is stored as it is made, so Enter ends a field and not the dialog. `user` is whose page it is over."""

    def __init__(self, controller: Controller, parent: QWidget, entry: Power | Condition, user: int = 0) -> None:
        super().__init__(parent, type(entry).__name__, "creation")
        self.controller, self.key = controller, entry.id
        self.binding = EntryBinding(controller, self.entry, self)
        self.name = self.binding.bind(TextField("Name", role="title"), "name")
        self.editor = (PowerEditor if isinstance(entry, Power) else ConditionEditor)(self.binding, self.name)
        self.beside = Beside(controller, user)
        self.body.addWidget(with_its_card(self.editor, self.beside))
        self.footer.insertWidget(0, Elided("Each change is saved in the Library as you make it.", "small"), 9)
        self.footer.addWidget(Button("Undo", controller.undo))
        self.footer.addWidget(Button("Done", self._done, key="Esc"))
        # A shortcut, since a field would take the key first and drop what is being typed.
        QShortcut(QKeySequence("Esc"), self).activated.connect(self._escape)
        controller.changed.connect(self._refresh)
        controller.noticed.connect(self._notice)
        self.binding.previewed.connect(self.beside.preview)
        self.binding.condition_wanted.connect(self._edit_condition)
        self.resize(min(px(1100), parent.window().width() - 40), min(px(700), parent.window().height() - 30))
        self._refresh()

    def entry(self) -> Power | Condition | None:
        library = library_of(self.controller.state)
        return library.powers.get(self.key) or library.conditions.get(self.key)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._done()
        event.setAccepted(not self.isVisible())

    def _refresh(self) -> None:
        self.problem.say("")
        if entry := self.entry():
            self.editor.fit_to_subject()
            self.binding.refresh()
            self.beside.show_entry(entry)
        else:
            self.reject()

    def _notice(self, message: str, refusal: bool) -> None:
        restyle(self.problem, "danger" if refusal else "dim")
        self.problem.say(message)

    def _edit_condition(self, condition: Condition) -> None:
        EntryDialog(self.controller, self, condition).open()

    def _escape(self) -> None:
        refused = [field for field in within(self, Typed) if field.refusal and field.hasFocus()]
        if refused:
            refused[0].drop()
            self.problem.say("")
        else:
            self._done()

    def _done(self) -> None:
        """Text that was refused would be lost with the dialog."""
        end_editing(self)
        refused = [field for field in within(self, Typed) if field.refusal and field.isVisible()]
        if refused:
            self._notice(f"{refused[0].refusal} Mend it, or drop it with Esc.", refusal=True)
            refused[0].setFocus()
        else:
            self.accept()
