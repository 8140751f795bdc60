"""The strip under the top bar. It takes no room, and loads no guide, unless the campaign has one under way."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ebbtide_gui.services.controller import Controller
from ebbtide_gui.shell.guide.progress import Progress
from ebbtide_gui.widgets.layout import clear, row
from ebbtide_gui.widgets.theme import colour


class GuideStrip(QWidget):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent)
        self.controller, self.progress = controller, Progress(controller.campaign)
        self.setAccessibleName("Guide")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._holder = row(margins=(14, 5, 10, 6))
        self.setLayout(self._holder)
        self._show()

    def begin(self, kind: str) -> None:
        """`checklist` or `tour`, from its start; or with neither, close the strip."""
        self.progress.keep(kind)
        self._show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("selected"))
            painter.fillRect(0, self.height() - 1, self.width(), 1, colour("accent"))

    def _show(self) -> None:
        clear(self._holder)
        if self.progress.kind == "checklist":
            from ebbtide_gui.shell.guide.checklist import Checklist

            self._holder.addWidget(Checklist(self.controller, self.progress, lambda: self.begin("")))
        elif self.progress.kind == "tour":
            from ebbtide_gui.shell.guide.tour import Tour

            self._holder.addWidget(Tour(self.controller, self.progress, lambda: self.begin("")))
        self.setVisible(self._holder.count() > 0)
