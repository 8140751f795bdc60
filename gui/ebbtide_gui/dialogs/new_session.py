"""Starting a game session: attendance, and what is still open."""

from PySide6.QtWidgets import QGridLayout, QWidget

from ebbtide import Refusal
from ebbtide.moves.move import Call, call
from ebbtide.session.previews import Previews
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import CheckField
from ebbtide_gui.widgets.layout import card, column, scrolling
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px


def show_new_session(controller: Controller, parent: QWidget) -> None:
    SessionDialog(controller, parent).open()


class SessionDialog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent, f"Game session {controller.state.party.session_played + 1}")
        self.controller = controller
        active = [character for character in controller.state.roster if character.attendance != "retired"]
        self.boxes = {character.id: CheckField(shortened(character.name, 22)) for character in active}
        grid = QGridLayout()
        for number, character in enumerate(active):
            self.boxes[character.id].setChecked(character.attendance == "present")
            self.boxes[character.id].committed.connect(self._preview)
            grid.addWidget(self.boxes[character.id], *divmod(number, 3))
        self.threads, self.changes = Label(wrap=True), Label(role="dim", wrap=True)
        here = card("Who is here", grid if active else Label("The roster is empty.", "dim"))
        self.body.addWidget(scrolling(column(here, card("Still open", self.threads), self.changes, None)))
        self.add_buttons("Begin", lambda: controller.begin(self._call())).setFocus()
        self._preview()
        self.resize(px(560), px(440))

    def _call(self) -> Call:
        attending = tuple(who for who, box in self.boxes.items() if box.isChecked())
        return call("new session", attending=attending) if self.boxes else call("new session")

    def _preview(self) -> None:
        self.attempt(self._show_what_follows)

    def _show_what_follows(self) -> None:
        if self.boxes and not any(box.isChecked() for box in self.boxes.values()):
            raise Refusal("Tick whoever is here.")
        table = self.controller.previews.outcome(self._call())
        self.threads.setText(
            "\n".join(Previews(table.state).open_threads()) or "Nothing is open for those who are here."
        )
        self.changes.setText("\n".join(str(line) for line in table.lines if line.who and line.detail))
