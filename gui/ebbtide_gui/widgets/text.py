"""Labels, tooltips and menu text in which a user's words stay words. Qt would otherwise guess at HTML."""

from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from ebbtide_gui.widgets.theme import font

_BOLD = ("title", "figure", "strong", "heading", "primary")


class Label(QLabel):
    """Roles: title, figure, strong, heading, dim, small, danger, warning, accent, pill, danger pill."""

    def __init__(self, text: str = "", role: str = "", wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        set_role(self, role)

    def say(self, text: str) -> None:
        """Show the text, or take no room if there is none. Only for a label that is in a layout already."""
        self.setText(text)
        self.setVisible(bool(text))


class Elided(Label):
    """One line that gives way with … rather than push its neighbours aside."""

    def minimumSizeHint(self) -> QSize:
        return QSize(min(40, self.sizeHint().width()), super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        painter = QPainter(self)
        painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, shown)


def heading(text: str) -> Label:
    return Label(text.upper(), "heading")


def tooltip(text: str) -> str:
    """Pass every tooltip through this."""
    return f'<p style="white-space:pre-wrap">{escape(text)}</p>' if text else ""


def literal(text: str) -> str:
    """For buttons, check boxes, tabs and menus, where & would mark a mnemonic and a tab a shortcut."""
    return text.replace("&", "&&").replace("\t", " ")


def qt_length(text: str) -> int:
    """Qt counts in UTF-16 units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def set_role(widget: QWidget, role: str) -> None:
    """Weight is set here, since a style sheet cannot reach a variable font's axes."""
    if role in _BOLD or widget.property("role") in _BOLD:
        widget.setFont(font(bold=role in _BOLD))
    widget.setProperty("role", role)


def restyle(widget: QWidget, value: str | bool, name: str = "role") -> None:
    """Change a property that the style sheet reads."""
    if widget.property(name) != value:
        widget.style().unpolish(widget)
        if name == "role":
            set_role(widget, str(value))
        else:
            widget.setProperty(name, value)
        widget.style().polish(widget)
