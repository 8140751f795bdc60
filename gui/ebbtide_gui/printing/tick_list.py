"""A list of things to tick, under headings."""

from collections.abc import Collection, Iterable
from itertools import groupby
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem


class TickList(QListWidget):
    changed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._rows: dict[Any, QListWidgetItem] = {}
        self.itemChanged.connect(self.changed)

    def offer(self, options: Iterable[tuple[str, Any, str]]) -> None:
        """Each option is its heading, which may be empty, its value and its name. All start ticked."""
        with QSignalBlocker(self):
            self.clear()
            self._rows = {}
            for heading, group in groupby(options, lambda option: option[0]):
                if heading:
                    item, font = QListWidgetItem(heading, self), self.font()
                    font.setBold(True)
                    item.setFont(font)
                    item.setFlags(Qt.ItemFlag.ItemIsEnabled)
                for _, value, name in group:
                    self._rows[value] = QListWidgetItem(name, self)
                    self._rows[value].setCheckState(Qt.CheckState.Checked)

    def tick_only(self, values: Collection[Any]) -> None:
        with QSignalBlocker(self):
            for value, item in self._rows.items():
                item.setCheckState(Qt.CheckState.Checked if value in values else Qt.CheckState.Unchecked)
        self.changed.emit()

    def ticked(self) -> list[Any]:
        return [value for value, item in self._rows.items() if item.checkState() == Qt.CheckState.Checked]

    def unticked(self) -> list[Any]:
        return [value for value, item in self._rows.items() if item.checkState() != Qt.CheckState.Checked]
