"""What is left on a page once it is set: lines of type, shapes and pictures, measured in points."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen

from ebbtide_gui.printing.lettering import FINE, Line
from ebbtide_gui.printing.look import ink_colour


@dataclass(slots=True)
class Mark(ABC):
    x: float
    y: float

    @abstractmethod
    def draw(self, painter: QPainter) -> None: ...


@dataclass(slots=True)
class Words(Mark):
    """`y` is the baseline."""

    line: Line
    ink: str

    def draw(self, painter: QPainter) -> None:
        painter.save()
        painter.translate(self.x, self.y)
        painter.scale(1 / FINE, 1 / FINE)
        painter.setPen(ink_colour(self.ink))
        self.line.draw(painter)
        painter.restore()


@dataclass(slots=True)
class Shape(Mark):
    path: QPainterPath
    ink: str
    weight: float = 0.6
    fill: str = ""

    def draw(self, painter: QPainter) -> None:
        pen = QPen(ink_colour(self.ink), self.weight)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        painter.setPen(pen if self.weight else Qt.PenStyle.NoPen)
        painter.setBrush(ink_colour(self.fill) if self.fill else Qt.BrushStyle.NoBrush)
        painter.drawPath(self.path.translated(QPointF(self.x, self.y)))


@dataclass(slots=True)
class Picture(Mark):
    image: QImage
    width: float

    @property
    def height(self) -> float:
        return self.width * self.image.height() / self.image.width()

    def draw(self, painter: QPainter) -> None:
        painter.drawImage(QRectF(self.x, self.y, self.width, self.height), self.image)


@dataclass(slots=True)
class Group(Mark):
    """Marks that are measured from its own place, about which they may be turned."""

    marks: list[Mark]
    upside_down: bool = False

    def draw(self, painter: QPainter) -> None:
        painter.save()
        painter.translate(self.x, self.y)
        painter.rotate(180 * self.upside_down)
        for mark in self.marks:
            mark.draw(painter)
        painter.restore()


def rule(x: float, y: float, width: float, ink: str = "rule", weight: float = 0.45) -> Shape:
    path = QPainterPath()
    path.lineTo(width, 0)
    return Shape(x, y, path, ink, weight)


def shading(x: float, y: float, width: float, height: float) -> Shape:
    path = QPainterPath()
    path.addRoundedRect(QRectF(0, 0, width, height), 2, 2)
    return Shape(x, y, path, "bar", 0, "bar")


def frame(x: float, y: float, width: float, height: float, radius: float = 4) -> Shape:
    path = QPainterPath()
    path.addRoundedRect(QRectF(0, 0, width, height), radius, radius)
    return Shape(x, y, path, "frame")
