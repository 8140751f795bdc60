"""Buttons that show their key, and menus of plain text."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QFontMetricsF, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QStyle, QStyleOptionButton, QStylePainter, QWidget

from ebbtide_gui.widgets.icons import paint_icon
from ebbtide_gui.widgets.painting import key_width, paint_key, paint_text
from ebbtide_gui.widgets.text import literal, set_role, tooltip
from ebbtide_gui.widgets.theme import px

_INKS = {"primary": "on_accent", "suggested": "accent", "danger": "danger", "quiet": "dim"}


class Button(QPushButton):
    """Roles: primary, suggested, danger, quiet, small. Only the button that Enter presses is primary.

    A click leaves the focus where it was, so Space stays Next turn. `icon` is a name for `icons.py`.
    A button with an icon and no text needs an accessible name and a tip.
    """

    def __init__(
        self,
        text: str,
        on_click: Callable[[], object] | None = None,
        role: str = "",
        key: str = "",
        tip: str = "",
        icon: str = "",
    ) -> None:
        super().__init__(literal(text))
        self.key, self.icon_name = key, icon
        self._shrinks = False
        self._folded = False
        set_role(self, role)
        self.setToolTip(tooltip(tip))
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.pressed.connect(self._end_editing)
        self._on_click = on_click
        self.clicked.connect(self._clicked)

    @property
    def shrinks(self) -> bool:
        """Whether its text may be cut short, down to the icon if it has one, rather than widen the window."""
        return self._shrinks

    @shrinks.setter
    def shrinks(self, shrinks: bool) -> None:
        self._shrinks = shrinks
        if self.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Minimum:
            self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def relabel(self, text: str, key: str | None = None) -> None:
        self.setText(literal(text))
        if key is not None and key != self.key:
            self.key = key
            self.updateGeometry()
            self.update()

    def bar(self, reason: str, tip: str = "") -> None:
        """Grey it out with the reason, or allow it if there is none."""
        self.setEnabled(not reason)
        self.setToolTip(tooltip(reason or tip))

    def fold(self, folded: bool) -> None:
        """Show only the icon and the key."""
        if folded != self._folded:
            self._folded = folded
            self.updateGeometry()

    def whole_width(self) -> int:
        """With its text, even while it is folded."""
        hint = super().sizeHint()
        return self._key_room() + (
            hint.width() + self._icon_room() if self.text() or not self.icon_name else hint.height()
        )

    def sizeHint(self) -> QSize:
        height = super().sizeHint().height()
        return QSize(height + self._key_room() if self._folded and self.icon_name else self.whole_width(), height)

    def minimumSizeHint(self) -> QSize:
        hint = self.sizeHint()
        least = hint.height() + self._key_room() if self.icon_name else px(60)
        return hint.boundedTo(QSize(least, hint.height())) if self.shrinks else hint

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self.key or self.icon_name or self.shrinks):
            super().paintEvent(event)
            return
        painter, option = QStylePainter(self), QStyleOptionButton()
        self.initStyleOption(option)
        painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
        role, middle = self.property("role"), self.height() / 2
        ink = _INKS.get(role, "text") if self.isEnabled() else "disabled"
        if ink == "dim" and (self.underMouse() or self.hasFocus()):
            ink = "text"
        icon_ink = ink if self.isEnabled() else "border"
        room = self.width() - self._key_room()
        text, typeface, icon = self.text().replace("&&", "&"), self.font(), self._icon_room()
        width = min(QFontMetricsF(typeface).horizontalAdvance(text), room - icon - 12)
        if self.icon_name and (not text or self.width() < self.whole_width() - px(8)):
            paint_icon(painter, (room - px(16)) / 2, middle, self.icon_name, icon_ink)
        else:
            left = (room - icon - width) / 2
            if self.key:
                # Where the button is squeezed, its margin gives way before the gap to the key does.
                left = max(2, min(left, room - icon - width - px(8)))
            if self.icon_name:
                paint_icon(painter, left, middle, self.icon_name, icon_ink)
            paint_text(painter, QRectF(left + icon, 0, width, self.height()), text, ink, typeface)
        if self.key:
            ink = ink if ink in ("disabled", "on_accent") else "dim"
            left = self.width() - key_width(self.key) - px(8)
            paint_key(painter, left, middle, self.key, ink, "border" if ink == "dim" else ink)

    def _icon_room(self) -> int:
        return px(21) if self.icon_name else 0

    def _key_room(self) -> int:
        return key_width(self.key) + px(4) if self.key else 0

    def _end_editing(self) -> None:
        end_editing(self)

    def _clicked(self) -> None:
        if self._on_click:
            self._on_click()


def tool(text: str, icon: str, on_click: Callable[[], object], tip: str = "", role: str = "quiet") -> Button:
    """One of a row of lesser buttons. Where the row is too narrow, only its icon shows."""
    button = Button(text, on_click, role, tip=f"{text.rstrip('…')}: {tip}" if tip else text, icon=icon)
    button.shrinks = True
    return button


def end_editing(near: QWidget) -> None:
    """Have the field that is being typed in commit, as it would if it lost the focus.

    A screen that is being prepared unseen leaves the field alone.
    """
    window = near.window()
    if near.isVisibleTo(window) and (finish := getattr(window.focusWidget(), "finish", None)):
        finish()


class Menu(QMenu):
    def __init__(self, parent: QWidget, title: str = "") -> None:
        super().__init__(literal(title), parent)
        self.setToolTipsVisible(True)

    def add(self, text: str, on_pick: Callable[[], object], barred: str = "", key: str = "", tip: str = "") -> QAction:
        """`key` is only shown. What is `barred` is greyed, with that as its tooltip."""
        action = self.addAction(literal(text) + (f"\t{key}" if key else ""))
        action.triggered.connect(lambda: on_pick())
        # macOS would otherwise guess from its words that it is Preferences, About or Quit, and move it.
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.setEnabled(not barred)
        action.setToolTip(tooltip(barred or tip or text))
        return action

    def submenu(self, title: str) -> "Menu":
        menu = Menu(self, title)
        self.addMenu(menu)
        return menu

    def open_once(self, at: QWidget | QPoint) -> None:
        """Pop up under a widget or at a point on the screen, and go away after."""
        self.aboutToHide.connect(self.deleteLater)
        self.popup(at if isinstance(at, QPoint) else at.mapToGlobal(at.rect().bottomLeft()))
