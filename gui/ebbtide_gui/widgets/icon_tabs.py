"""Tabs with an icon beside each name."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from ebbtide_gui.widgets.icons import paint_icon
from ebbtide_gui.widgets.text import literal, tooltip
from ebbtide_gui.widgets.theme import px

_TIGHT = "QTabBar::tab { padding-left: 8px; padding-right: 2px; }"


def _as_qt_icon(name: str) -> QIcon:
    """It keeps the colours of the theme that it was made in."""
    icon, side = QIcon(), 2 * px(16)
    for role, state in (("dim", QIcon.State.Off), ("accent", QIcon.State.On)):
        picture = QPixmap(side, side)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            paint_icon(painter, 0, side / 2, name, role, side)
        icon.addPixmap(picture, state=state)
    return icon


class IconTabs(QTabWidget):
    """Where the names would not all fit, only the open tab has its name, and failing that none does."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._tabs: list[tuple[str, str]] = []
        self.tabBar().setAccessibleName(name)
        self.setIconSize(QSize(px(16), px(16)))
        self.currentChanged.connect(self._name_tabs)

    def add(self, page: QWidget, name: str, icon: str, tip: str) -> None:
        self._tabs.append((name, icon))
        index = self.addTab(page, _as_qt_icon(icon), literal(name))
        self.setTabToolTip(index, tooltip(tip))
        self.tabBar().setAccessibleTabName(index, name)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._name_tabs()
        super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            for index, (_, icon) in enumerate(self._tabs):
                self.setTabIcon(index, _as_qt_icon(icon))
        super().changeEvent(event)

    def _name_tabs(self) -> None:
        for attempt, named in enumerate((range(self.count()), [self.currentIndex()], [])):
            if (padding := _TIGHT if attempt else "") != self.tabBar().styleSheet():
                self.tabBar().setStyleSheet(padding)
            for index, (name, _) in enumerate(self._tabs):
                self.setTabText(index, literal(name) if index in named else "")
            if self.tabBar().sizeHint().width() <= self.width():
                return
