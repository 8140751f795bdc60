"""A field for dice that marks a mistake where it is."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit

from ebbtide_gui.widgets.painting import paint_box
from ebbtide_gui.widgets.text import restyle
from ebbtide_gui.widgets.theme import px


class NotationField(QLineEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Dice")
        self.setPlaceholderText("2d6+3, 2d20kh1, d%…")
        self.setProperty("role", "face")
        self.mistake: int | None = None

    def mark(self, place: int | None) -> None:
        self.mistake = place
        restyle(self, place is not None, "invalid")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.mistake is not None:
            text, advance, cursor = self.text(), self.fontMetrics().horizontalAdvance, self.cursorRect()
            # Measured from the cursor, which is the only thing that says how far the text has scrolled.
            left = cursor.center().x() + 1 - advance(text[: self.cursorPosition()]) + advance(text[: self.mistake])
            width = max(px(8), advance(text[self.mistake : self.mistake + 1]))
            paint_box(QPainter(self), QRectF(left, cursor.bottom() - 1, width, px(3)), 1, "danger")
