"""The player screen's window. It hands the painting a `PlayerView`, and never the campaign."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from ebbtide import Refusal
from ebbtide.views.player_view import PlayerView, player_view
from ebbtide_gui.screens.player.stage import HEIGHT, WIDTH, in_words, paint_stage
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.theme import colour

# How many entries back the last roll and the loot are looked for.
_RECENT = 40


class PlayerScreen(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.view: PlayerView = player_view(controller.state)
        self.setWindowTitle("Ebbtide player screen: F11 or a double click for full screen")
        self.setAccessibleName("Player screen")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(480, 270)
        self.resize(1024, 576)
        controller.changed.connect(self._changed)

    def showEvent(self, event: QShowEvent) -> None:
        self._look()
        super().showEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("window"))
            scale = min(self.width() / WIDTH, self.height() / HEIGHT)
            painter.scale(scale, scale)
            paint_stage(painter, QRectF(0, 0, self.width() / scale, self.height() / scale), self.view)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._switch_full_screen()
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._switch_full_screen()

    def _switch_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _changed(self) -> None:
        if self.isVisible():
            self._look()

    def _look(self) -> None:
        try:
            recent = self.controller.campaign.recent(_RECENT)
        except Refusal:
            # Trouble with the file is for the GM's window to tell.
            recent = []
        self.view = player_view(self.controller.state, recent)
        self.setAccessibleDescription(in_words(self.view))
        self.update()
