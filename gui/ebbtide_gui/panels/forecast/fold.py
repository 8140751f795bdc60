"""Something that few need, behind one button."""

from PySide6.QtWidgets import QWidget

from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import Part, column, frame, row


class Fold(QWidget):
    def __init__(self, title: str, *parts: Part) -> None:
        super().__init__()
        self._button = Button(title, self._toggle, "quiet", icon="chevron-right")
        self._inside = frame(column(*parts))
        self.setLayout(column(row(self._button, None), self._inside, spacing=4))
        self._inside.hide()

    def _toggle(self) -> None:
        is_opening = self._inside.isHidden()
        self._inside.setVisible(is_opening)
        self._button.icon_name = "chevron-down" if is_opening else "chevron-right"
        self._button.update()
