"""A game session's recap: opening it as a note to write, and copying, saving or printing it."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication, QTextCursor
from PySide6.QtWidgets import QTextBrowser, QWidget

from ebbtide import Refusal
from ebbtide.exchange.disk import write_bytes
from ebbtide.session.recap import drafting, recap_of
from ebbtide.views.recap import Recap, as_blocks, as_markdown
from ebbtide.views.recapping.written import written_recaps
from ebbtide_gui.printing.order import Order
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets import files
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import CheckField, ChoiceField
from ebbtide_gui.widgets.layout import row
from ebbtide_gui.widgets.prose import Prose, ProseDocument
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import px


def write_recap(controller: Controller, session: int | None) -> None:
    """Open the recap's note, having drafted it or added what has happened since."""
    try:
        # The prep before the first game session is told with it.
        session, move = drafting(controller.campaign, None if session is None else max(1, session))
        if move:
            controller.begin(move)
    except Refusal as refusal:
        controller.tell(str(refusal), refusal=True)
    else:
        controller.show("Story", written_recaps(controller.state.notes.values())[session])


class RecapDialog(Dialog):
    """It opens on the players' telling, which is the one that is safe to send."""

    def __init__(self, controller: Controller, parent: QWidget, session: int | None = None) -> None:
        super().__init__(parent, "Recap", "script-text-outline")
        self.controller = controller
        self.told: Recap | None = None
        numbers = range(controller.state.party.session, 0, -1)[:500]
        self.session = ChoiceField("Game session", ((number, f"Game session {number}") for number in numbers))
        self.session.show_value(session)
        self.players, self.about = CheckField("For players"), Label(role="dim")
        self.players.setChecked(True)
        self.view, self.document = QTextBrowser(), ProseDocument(controller.campaign.portrait, self)
        self.view.setAccessibleName("The recap")
        self.view.setDocument(self.document)
        self.body.addLayout(row(self.session, self.players, (self.about, 1), spacing=14))
        self.body.addWidget(self.view, 1)
        self.ways_out = (
            Button("Copy", self._copy, icon="content-copy"),
            Button("Save…", self._save, icon="content-save-outline"),
            Button("Print…", self._print, icon="printer-outline"),
        )
        for index, button in enumerate(self.ways_out):
            self.footer.insertWidget(index, button)
        self.add_buttons(close="Close")
        self.resize(QSize(px(700), px(620)).boundedTo(parent.window().size() - QSize(40, 40)))
        self.session.committed.connect(self.refresh)
        self.players.committed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        players, self.told = self.players.isChecked(), None
        self.about.setText("Safe to send" if players else "It has your notes, and the enemies that stayed hidden")
        self.document.clear()
        self.attempt(self._tell)
        for button in self.ways_out:
            button.setEnabled(self.told is not None)

    def _tell(self) -> None:
        self.told = recap_of(self.controller.campaign, self.session.value(), players=self.players.isChecked())
        self.session.show_value(self.told.session)
        Prose(self.document, px(14), QSize(px(600), px(400))).set(as_blocks(self.told))
        self.view.moveCursor(QTextCursor.MoveOperation.Start)

    def _copy(self) -> None:
        if self.told:
            QGuiApplication.clipboard().setText(as_markdown(self.told))
            self.about.setText("Copied")

    def _save(self) -> None:
        if (told := self.told) is None:
            return
        name = f"{told.campaign} {told.session}{'' if self.players.isChecked() else ' (GM)'}.md"
        path = files.ask_save(self, "Save the recap", name, "Markdown (*.md)")
        if path and self.attempt(lambda: write_bytes(path, as_markdown(told).encode())):
            self.about.setText(f"Saved as {path.name}")

    def _print(self) -> None:
        from ebbtide_gui.printing.dialog import show_order

        show_order(
            self.controller, self, Order("recap", session=self.session.value(), players=self.players.isChecked())
        )
