"""A page that is set: groups of marks, each with its place on the paper."""

from dataclasses import dataclass

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter, QTransform

from ebbtide_gui.printing.marks import Mark

Layer = tuple[QTransform, list[Mark]]


@dataclass(frozen=True)
class Page:
    """`zoom` is the size of its type, against the usual."""

    size: QSizeF
    layers: tuple[Layer, ...] = ()
    zoom: float = 1

    @property
    def is_turned(self) -> bool:
        return self.size.width() > self.size.height()

    def moved(self, by: QTransform) -> tuple[Layer, ...]:
        return tuple((place * by, marks) for place, marks in self.layers)

    def upright(self) -> "Page":
        """Return a turned page as it lies on paper that is fed the usual way."""
        if not self.is_turned:
            return self
        return Page(self.size.transposed(), self.moved(QTransform().translate(0, self.size.width()).rotate(-90)))

    def draw(self, painter: QPainter) -> None:
        """In points, from the corner of the paper."""
        for place, marks in self.layers:
            painter.save()
            painter.setTransform(place, combine=True)
            for mark in marks:
                mark.draw(painter)
            painter.restore()
