"""Numbers as a character sheet shows them: large, unboxed until pointed at, and over a bar."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractSpinBox, QWidget

from ebbtide import limits
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import NumberField
from ebbtide_gui.widgets.layout import column, row
from ebbtide_gui.widgets.painting import RIGHT, paint_bar, paint_text, text_width
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import Size, font, px


class Figure(NumberField):
    """As wide as its digits. It is typed over, or stepped with the arrow keys."""

    def __init__(self, name: str, least: int = 0, most: int = limits.NUMBER, size: Size = "title") -> None:
        super().__init__(name, least, most)
        self._size: Size = size
        self.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setProperty("scale", size)
        self.lineEdit().textChanged.connect(self._fit)
        self._fit()

    def show_value(self, value: int) -> None:
        super().show_value(value)
        self._fit()

    def _fit(self) -> None:
        self.setFixedWidth(round(text_width("0" * max(1, len(self.text())), font(self._size, bold=True))) + px(12))


class Bar(QWidget):
    def __init__(self, fill: str = "accent") -> None:
        super().__init__()
        self.fill, self.share = fill, 0.0
        self.setFixedHeight(px(6))

    def show_share(self, now: int, most: int) -> None:
        self.share = now / most if most else 0
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_bar(QPainter(self), QRectF(self.rect()), self.share, self.fill)


class Caption(QWidget):
    """A name in its own colour, with a hint at the right."""

    def __init__(self, name: str, ink: str) -> None:
        super().__init__()
        self.name, self.ink, self.hint, self.hint_ink = name, ink, "", "dim"
        self.setFixedHeight(px(16))

    def show_hint(self, hint: str, ink: str = "dim") -> None:
        self.hint, self.hint_ink = hint, ink
        self.setAccessibleName(f"{self.name}: {hint}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, rect = QPainter(self), QRectF(self.rect())
        width = paint_text(painter, rect, self.name, self.ink, font("small", bold=True))
        paint_text(painter, rect.adjusted(width + px(6), 0, 0, 0), self.hint, self.hint_ink, font("tiny"), RIGHT)


class Meter(QWidget):
    """HP or a pool. Bind `now` and `most`, then call `redraw` after each refresh."""

    def __init__(self, name: str, ink: str, least_most: int = 0) -> None:
        super().__init__()
        self.caption, self.bar = Caption(name, ink), Bar(ink)
        self.now, self.most = Figure(name, size="figure"), Figure(f"Max {name}", least_most, size="body")
        self.less, self.more = Button("−", self.now.stepDown, "quiet"), Button("+", self.now.stepUp, "quiet")
        for button, way in ((self.less, "down"), (self.more, "up")):
            button.setAccessibleName(f"{name} {way}")
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        numbers = row(self.now, Label("/", "dim"), self.most, None, self.less, self.more, spacing=0)
        self.setLayout(column(self.caption, numbers, self.bar, spacing=1))

    def redraw(self) -> None:
        now, most = self.now.value(), self.most.value()
        self.bar.show_share(now, most)
        self.less.setEnabled(now > 0)
        self.more.setEnabled(now < most)
