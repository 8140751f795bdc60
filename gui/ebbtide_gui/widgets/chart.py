"""A still chart in the theme's colours. pyqtgraph and NumPy are slow to load, so they wait until they are needed."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from html import escape
from importlib import import_module
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QSizePolicy, QWidget

from ebbtide_gui.widgets.layout import column
from ebbtide_gui.widgets.theme import colour, font, px

Ticks = Sequence[tuple[float, str]]


def _pyqtgraph() -> Any:
    import pyqtgraph

    return pyqtgraph


def load_in_pieces() -> Iterator[None]:
    """Load the libraries ahead of the first chart. The window answers at each yield."""
    import_module("numpy")
    yield
    # Half of pyqtgraph's import is its touching every class of Qt's, which PySide makes at first use.
    for module in map(import_module, ("PySide6.QtCore", "PySide6.QtGui", "PySide6.QtWidgets")):
        for name in dir(module):
            getattr(module, name)
            yield
    _pyqtgraph()
    yield


class Chart(QWidget):
    """Give `draw` a function that calls `bars`, `line`, `band`, `note` and `axes`; a change of theme runs it again."""

    def __init__(self, name: str, height: int = 160) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumHeight(px(height))
        self._drawing: Callable[[Chart], None] | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @cached_property
    def plot(self) -> Any:
        view = _pyqtgraph().PlotWidget(background=None, enableMenu=False)
        view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        view.setStyleSheet("background: transparent; border: none;")
        view.setAntialiasing(True)
        self.setLayout(column(view))
        view.show()
        plot = view.getPlotItem()
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        return plot

    def sizeHint(self) -> QSize:
        """pyqtgraph asks for 480 pixels, and a dialog would scroll to give it them."""
        return QSize(px(300), self.minimumHeight())

    def draw(self, drawing: Callable[["Chart"], None], description: str = "") -> None:
        """`description` says in words what it shows, for a screen reader."""
        self._drawing = drawing
        self.setAccessibleDescription(description or self.accessibleDescription())
        self.plot.clear()
        for side in ("left", "bottom"):
            axis = self.plot.getAxis(side)
            axis.setPen(colour("border"))
            axis.setTextPen(colour("dim"))
            axis.setStyle(tickFont=font("tiny"), tickLength=3)
        drawing(self)

    def bars(
        self, xs: Sequence[float], heights: Sequence[float], role: str | Sequence[str] = "accent", width: float = 0.8
    ) -> None:
        brushes = [colour(one) for one in ([role] * len(xs) if isinstance(role, str) else role)]
        if xs:
            pen = _pyqtgraph().mkPen(None)
            self.plot.addItem(
                _pyqtgraph().BarGraphItem(x=list(xs), height=list(heights), width=width, brushes=brushes, pen=pen)
            )

    def line(
        self, xs: Sequence[float], ys: Sequence[float], role: str = "accent", dots: bool = False, dashed: bool = False
    ) -> None:
        pen = _pyqtgraph().mkPen(colour(role), width=2, style=Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
        marks: dict[str, Any] = {"symbol": "o", "symbolSize": 6, "symbolBrush": colour(role), "symbolPen": None}
        self.plot.plot(list(xs), list(ys), pen=pen, antialias=True, **(marks if dots else {}))

    def band(self, low: float, high: float, role: str = "band", horizontal: bool = False) -> None:
        shade = QColor(colour(role))
        shade.setAlpha(110)
        direction = "horizontal" if horizontal else "vertical"
        region = _pyqtgraph().LinearRegionItem((low, high), direction, shade, _pyqtgraph().mkPen(None), movable=False)
        region.setZValue(-10)
        self.plot.addItem(region)

    def note(self, x: float, y: float, text: str, role: str = "text", anchor: tuple[float, float] = (0.5, 1)) -> None:
        item = _pyqtgraph().TextItem(text, colour(role), anchor=anchor)
        item.setFont(font("small"))
        item.setPos(x, y)
        self.plot.addItem(item, ignoreBounds=True)

    def axes(
        self,
        x: tuple[float, float],
        y: tuple[float, float],
        x_ticks: Ticks | None = None,
        y_ticks: Ticks | None = None,
        x_label: str = "",
    ) -> None:
        """Ticks of None are chosen for you, and an empty list hides that axis."""
        self.plot.setRange(xRange=x, yRange=y, padding=0)
        for side, ticks in (("bottom", x_ticks), ("left", y_ticks)):
            self.plot.showAxis(side, ticks is None or bool(ticks))
            self.plot.getAxis(side).setTicks(None if ticks is None else [list(ticks)])
        style = {"color": colour("dim").name(), "font-size": f"{font('tiny').pixelSize()}px"}
        self.plot.getAxis("bottom").setLabel(escape(x_label), **style)
        self.plot.getAxis("bottom").showLabel(bool(x_label))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange) and getattr(self, "_drawing", None):
            assert self._drawing
            self.draw(self._drawing)
        super().changeEvent(event)
