"""The last few moves, so that a roll's result is seen where it was made."""

from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QTextBrowser

from ebbtide_gui.controller import Controller
from ebbtide_gui.theme import colour

_MOVES, _LINES = 15, 40


class RecentLog(QTextBrowser):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.setAccessibleName("Recent moves")
        self.setPlaceholderText("What is rolled and spent shows here.")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        self.setMinimumHeight(1)

    def refresh(self) -> None:
        dim = colour("dim").name()
        moves = (
            "<br>".join(
                f'<b>{escape(line.who)}</b> {escape(line.text)} <span style="color:{dim}">{escape(line.detail)}</span>'
                for line in entry.lines[:_LINES]
            )
            for entry in self.controller.campaign.recent(_MOVES)
        )
        self.setHtml("".join(f'<p style="margin:0 0 7px 0">{move}</p>' for move in moves))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self.refresh()
        super().changeEvent(event)
