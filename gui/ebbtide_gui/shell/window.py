"""The main window: its menus, files dropped on it, and remembering how it was left."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent

from ebbtide.campaign import SUFFIX
from ebbtide_gui.dialogs.exchange import actions as exchange
from ebbtide_gui.shell.campaign_window import CampaignWindow
from ebbtide_gui.shell.keyboards import AnyLayout
from ebbtide_gui.shell.menus import Menus
from ebbtide_gui.widgets.dialog import tell

FIRST_SIZE = QSize(1366, 768)


class Window(CampaignWindow):
    def __init__(self) -> None:
        super().__init__()
        self.menus = Menus(self)
        AnyLayout(self)
        self.setAcceptDrops(True)
        self._was_placed = self.restoreGeometry(self.preferences.blob("geometry"))
        if not self._was_placed:
            self.resize(FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.9))

    def appear(self) -> None:
        """As it was left. The first time, it fills a small screen, where a title bar would push its foot off."""
        if self._was_placed or self.size() == FIRST_SIZE:
            self.show()
        else:
            self.showMaximized()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        event.acceptProposedAction()
        if path.suffix.lower() == SUFFIX:
            self.open_file(path)
        elif self.view:
            exchange.open_dropped(self.controller, self, path)
        else:
            tell(self, "No campaign is open", f"Open or make a campaign first, then drop {path.name} on it.")

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.keep("geometry", self.saveGeometry())
        super().closeEvent(event)
