"""A list of things to tick, under headings."""

from collections.abc import Collection, Iterable
from itertools import groupby
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from ebbtide_gui.widgets.theme import font


class TickList(QListWidget):
    changed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._rows: dict[Any, QListWidgetItem] = {}
        # By the row of each heading, the items under it.
        self._groups: dict[int, list[QListWidgetItem]] = {}
        self.itemChanged.connect(self._toggled)

    def offer(self, options: Iterable[tuple[str, Any, str]]) -> None:
        """Each option is its heading, which may be empty, its value and its name. All start ticked."""
        with QSignalBlocker(self):
            self.clear()
            self._rows, self._groups = {}, {}
            for heading, group in groupby(options, lambda option: option[0]):
                members: list[QListWidgetItem] = []
                if heading:
                    self._groups[self.count()] = members
                    item = QListWidgetItem(heading, self)
                    item.setFont(font(bold=True))
                    item.setCheckState(Qt.CheckState.Checked)
                for _, value, name in group:
                    self._rows[value] = QListWidgetItem(f"    {name}" if heading else name, self)
                    self._rows[value].setCheckState(Qt.CheckState.Checked)
                    members.append(self._rows[value])

    def tick_only(self, values: Collection[Any]) -> None:
        with QSignalBlocker(self):
            for value, item in self._rows.items():
                item.setCheckState(Qt.CheckState.Checked if value in values else Qt.CheckState.Unchecked)
        self.changed.emit()

    def ticked(self) -> list[Any]:
        return [value for value, item in self._rows.items() if item.checkState() == Qt.CheckState.Checked]

    def unticked(self) -> list[Any]:
        return [value for value, item in self._rows.items() if item.checkState() != Qt.CheckState.Checked]

    def _toggled(self, item: QListWidgetItem) -> None:
        """A heading's box sets all those under it, and is ticked while any of them is."""
        with QSignalBlocker(self):
            for member in self._groups.get(self.row(item), ()):
                member.setCheckState(item.checkState())
            for row, members in self._groups.items():
                is_on = any(one.checkState() == Qt.CheckState.Checked for one in members)
                self.item(row).setCheckState(Qt.CheckState.Checked if is_on else Qt.CheckState.Unchecked)
        self.changed.emit()
