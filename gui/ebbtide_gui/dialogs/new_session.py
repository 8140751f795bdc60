"""Starting a game session: attendance, and what is still open."""

from PySide6.QtWidgets import QWidget

from ebbtide import Refusal
from ebbtide.moves.move import Call, call
from ebbtide.session.previews import Previews
from ebbtide_gui.dialogs.paper.dialog import PaperDialog
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import CheckField
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import card, column
from ebbtide_gui.widgets.people import PersonTick
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import px


def show_new_session(controller: Controller, parent: QWidget) -> None:
    SessionDialog(controller, parent).open()


class SessionDialog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent, f"Game session {controller.state.party.session_played + 1}", "calendar-plus")
        self.controller = controller
        active = [character for character in controller.state.roster if character.attendance != "retired"]
        pictures = controller.campaign.portrait
        self.boxes = {one.id: PersonTick(one, pictures, one.attendance == "present") for one in active}
        for box in self.boxes.values():
            box.committed.connect(self._preview)
        self.threads, self.changes = Label(wrap=True), Label(role="dim", wrap=True)
        here = card(
            "Who is here",
            Flow(*self.boxes.values()) if active else Label("The roster is empty.", "dim"),
            icon="account-group",
        )
        self.body.addLayout(column(here, card("Still open", self.threads, icon="flag-outline"), self.changes, None))
        self.add_buttons("Begin", lambda: controller.begin(self._call())).setFocus()
        self.on_paper = CheckField("It was played on paper: type it in next")
        self.footer.insertWidget(0, self.on_paper)
        self._preview()
        self.resize(px(630), px(300))

    def accept(self) -> None:
        window, on_paper = self.parentWidget(), self.on_paper.isChecked()
        super().accept()
        if window and on_paper and self.controller.pending:
            self.controller.tell("Answer this first, then choose File → Back from paper.")
        elif window and on_paper:
            PaperDialog(self.controller, window, begun=True).open()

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
