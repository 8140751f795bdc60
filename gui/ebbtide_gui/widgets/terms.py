"""Terms of art, each in a sentence, and the label that explains the one it shows."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from ebbtide_gui.widgets.text import Label, tooltip
from ebbtide_gui.widgets.theme import colour

MEANINGS = {
    "drain": "Drain is the share of the party's points or ranks that a fight uses up, whether spent or taken.",
    "drains": "A drain is an enemy's attack on the party's pools, and not on their HP.",
    "band": "The target band is the range of drain that makes a good fight for the party as it stands.",
    "level": "The difficulty level, High to Depleted, is how full the party's pools are. It scales the enemies.",
    "swarm": "A swarm is many small creatures that act as one enemy, with one turn. Its HP is its head count.",
    "raid": "A raid is a fight for a large party, against a boss that drains pools as well as HP.",
    "jump tax": "The Jump Tax is the extra shells that it costs to forge from Tier 1 straight to Tier 3.",
}


def meaning(*terms: str) -> str:
    return "\n".join(MEANINGS[term] for term in terms)


def explain(widget: QWidget, *terms: str, first: str = "") -> None:
    """Under the pointer, and to a screen reader. `first` is what is particular to this one."""
    text = f"{first}\n{meaning(*terms)}".strip()
    widget.setToolTip(tooltip(text))
    widget.setAccessibleDescription(text)


class Term(Label):
    """Its dotted line says that the pointer or a click will explain it."""

    def __init__(self, text: str, role: str, *terms: str) -> None:
        super().__init__(text, role)
        self.setCursor(Qt.CursorShape.WhatsThisCursor)
        explain(self, *terms)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        QToolTip.showText(self.mapToGlobal(QPoint(0, self.height() // 2)), self.toolTip(), self)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        words = self.fontMetrics().boundingRect(self.contentsRect(), int(self.alignment()), self.text())
        foot = min(words.bottom(), self.height() - 1)
        with QPainter(self) as painter:
            painter.setPen(QPen(colour("dim"), 1, Qt.PenStyle.DotLine))
            painter.drawLine(words.left(), foot, words.right(), foot)
