"""The preview of a spreadsheet or of stat blocks: what each column means, what each row would do, and what is wrong."""

import codecs
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QWidget

from ebbtide.exchange.sources import sheets_in
from ebbtide.exchange.spreadsheets.columns import KINDS, Column, Kind
from ebbtide.exchange.spreadsheets.delimited import offered_encodings
from ebbtide.exchange.spreadsheets.grid import Grid, cleaned
from ebbtide.exchange.spreadsheets.layout import Layout, find_layout, kind_for, upright
from ebbtide.exchange.spreadsheets.packed_columns import unpacked
from ebbtide.exchange.spreadsheets.table_import import NOUNS, Fate, FirstReading, TablePlan, plan_table
from ebbtide.exchange.stat_blocks.own_text import enemy_as_text
from ebbtide.model.enemy import Enemy
from ebbtide.model.names import counted
from ebbtide_gui.dialogs.exchange.cell_table import CellTable
from ebbtide_gui.dialogs.exchange.column_map import ColumnMap
from ebbtide_gui.dialogs.exchange.storing import store
from ebbtide_gui.dialogs.exchange.tier_offer import TierOffer
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import CheckField, ChoiceField, titled
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import column, frame, row
from ebbtide_gui.widgets.text import Label, heading, shortened
from ebbtide_gui.widgets.theme import px
from ebbtide_gui.widgets.waiting import wait_for

_LISTED_PROBLEMS = 500
_COUNTED: tuple[Fate, ...] = ("new", "updated", "unchanged")


class TablePreview(Dialog):
    def __init__(self, controller: Controller, parent: QWidget, reading: FirstReading) -> None:
        grid, layout, plan = reading.grid, reading.layout, reading.plan
        super().__init__(parent, f"Import from {shortened(grid.source, 70)}")
        # `grids` are as the file has them, and `grid` is the one shown: perhaps turned, and with cells retyped.
        self.controller, self.grid, self.mapping, self.plan = controller, grid, layout, plan
        self.grids = grids = list(reading.grids)
        self.names: dict[int, str] = {}
        self.kind, self.header = ChoiceField("Import as", titled(KINDS)), ChoiceField("Headings")
        self.sheet = ChoiceField("Sheet", enumerate(one.sheet for one in grids))
        self.encoding = ChoiceField("Encoding", offered_encodings(grid))
        self.turn = CheckField("Names run across the top")
        self.counts = {fate: Label(role="pill") for fate in _COUNTED}
        self.trouble = Label(role="danger pill")
        self.columns, self.table, self.problems, self.tier = ColumnMap(), CellTable(), _lines("Problems"), TierOffer()
        self.advice, self.remarks = Label(role="danger", wrap=True), _lines("What was guessed")
        self.result_text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.result_text.setAccessibleName("As it will come in")
        self._lay_out()
        self.go = self.add_buttons("Import", self._import)
        tip = "Then find the HP and damage that suit this party, by the forecast"
        self.scale = Button("Import and scale…", self._import_and_scale, tip=tip, icon="tune")
        self.footer.insertWidget(self.footer.indexOf(self.go), self.scale)
        self.table.selectionModel().currentRowChanged.connect(self._show_result)
        self.kind.show_value(layout.kind)
        self.sheet.show_value(reading.sheet)
        self.encoding.setPlaceholderText("Choose…")
        self._show_encoding()
        self.kind.committed.connect(self._kind_picked)
        self.sheet.committed.connect(self._sheet_picked)
        self.encoding.committed.connect(lambda encoding: self.attempt(lambda: self._read_again(encoding)))
        self.turn.committed.connect(lambda turned: self.attempt(lambda: self._turn(turned)))
        self.header.committed.connect(self._header_picked)
        self.columns.picked.connect(self._column_picked)
        self.table.cells.edited.connect(self._cell_edited)
        self.tier.committed.connect(self._plan_again)
        self.problems.currentRowChanged.connect(self._problem_picked)
        self.problems.itemActivated.connect(self._mend)
        self._show_columns()
        self._show_plan()
        (self.encoding if grid.doubt else self.problems if plan.problems else self.go).setFocus()

    def _lay_out(self) -> None:
        fields = (self.kind, self.sheet, self.header, self.encoding)
        kind, sheet, header, encoding = (frame(row(Label(one.accessibleName(), "dim"), one)) for one in fields)
        self.encoding.setMinimumWidth(px(260))
        turn = frame(row(self.turn))
        self.body.addLayout(Flow(kind, sheet, header, encoding, turn, spacing=12))
        turn.setMinimumHeight(self.kind.sizeHint().height())
        sheet.setVisible(len(self.grids) > 1)
        encoding.setVisible(bool(self.encoding.count()))
        result = frame(column(heading("As it will come in"), self.result_text))
        result.setVisible(self.grid.of_stat_blocks)
        # Ebbtide made these rows itself, so there is nothing to choose about their shape.
        for part in (kind, header, turn) if self.grid.of_stat_blocks else ():
            part.hide()
        cells = frame(column(self.table, margins=1), "card")
        if self.grid.of_stat_blocks:
            cells.setFixedHeight(px(30) * min(len(self.plan.rows), 5) + px(52))
        counts = row(*self.counts.values(), self.trouble, None)
        right = column(counts, (cells, 1), (result, 1), self.advice, self.problems, self.remarks)
        self.body.addLayout(row(self.columns, (right, 1), spacing=12), 1)
        self.footer.insertWidget(0, self.tier)
        room = self.screen().availableGeometry()
        self.resize(min(px(1240), room.width() - 40), min(px(640), room.height() - 80))

    def _kind_picked(self, kind: Kind) -> None:
        self._adopt(self.grid, find_layout(self.controller.state, self.grid, kind))

    def _sheet_picked(self, number: int) -> None:
        self._start_over(upright(self.grids[number]))

    def _show_encoding(self) -> None:
        text = self.grid.text
        self.encoding.show_value(codecs.lookup(text[1]).name if text and not self.grid.doubt else None)

    def _read_again(self, encoding: str) -> None:
        assert self.grid.text
        source, data = self.grid.source, self.grid.text[0]
        self._show_encoding()
        state = self.controller.state
        self.grids = [unpacked(wait_for(self, "Reading", lambda watch: sheets_in(source, data, state, encoding))[0])]
        self.encoding.show_value(encoding)
        self._turn(self.turn.isChecked())

    def _turn(self, turned: bool) -> None:
        self.turn.show_value(bool(self.grid.across))
        grid = self.grids[self.sheet.value()]
        self._start_over(grid.turned() if turned else grid)

    def _start_over(self, grid: Grid) -> None:
        self.kind.show_value(kind_for(grid, self.mapping.kind))
        self._adopt(grid, find_layout(self.controller.state, grid, self.kind.value()))

    def _header_picked(self, header: int) -> None:
        self._adopt(self.grid, find_layout(self.controller.state, self.grid, self.mapping.kind, header))

    def _adopt(self, grid: Grid, layout: Layout) -> None:
        self.grid, self.mapping = grid, layout
        self._show_columns()
        self._plan_again()

    def _column_picked(self, index: int, meant: Column | None) -> None:
        self.mapping = self.mapping.with_column(index, meant)
        self._plan_again()

    def _cell_edited(self, under_headings: int, index: int, text: str) -> None:
        rows, at = list(self.grid.rows), self.mapping.header + 1 + under_headings
        cells = [rows[at].cell(other) for other in range(max(index + 1, len(rows[at].cells)))]
        cells[index] = cleaned(text)
        while cells and not cells[-1]:
            cells.pop()
        rows[at] = replace(rows[at], cells=tuple(cells))
        self.grid = replace(self.grid, rows=tuple(rows))
        self._plan_again()

    def _plan_again(self) -> None:
        if self.attempt(self._make_plan):
            self._show_plan()
        else:
            self.table.setEnabled(False)
            self.go.bar(self.problem.text())

    def _make_plan(self) -> TablePlan:
        planning = partial(plan_table, self.controller.state, self.grid, self.mapping, self.tier.isChecked())
        self.plan = wait_for(self, "Reading the rows", planning)
        return self.plan

    def _show_columns(self) -> None:
        grid, layout = self.grid, self.mapping
        filled = {index for one in layout.body(grid) for index, cell in enumerate(one.cells) if cell}
        self.names = {
            index: heading or grid.column_name(index).title().removeprefix("Column ")
            for index, heading in enumerate(layout.headings(grid))
            if heading or index in filled
        }
        for index, meant in enumerate(layout.columns if grid.of_stat_blocks else ()):
            if meant and not meant.is_in(self.controller.state):
                del self.names[index]
        self.columns.show_layout(self.controller.state, layout, self.names)
        tops = enumerate(grid.rows[: max(10, layout.header + 1)])
        self.header.offer([*((index, grid.row_name(one.number).title()) for index, one in tops), (-1, "None")])
        self.header.show_value(layout.header)
        self.turn.show_value(bool(grid.across))
        for first, second in pairwise([self.turn, *self.columns.fields, self.table, self.problems, self.remarks]):
            self.setTabOrder(first, second)

    def _show_plan(self) -> None:
        plan, kind = self.plan, self.mapping.kind
        self.table.setEnabled(True)
        self.table.cells.show(self.controller.state, plan, self.mapping, self.names, self.grid)
        self.table.fit_columns()
        for fate, label in self.counts.items():
            label.say(f"{plan.count(fate):,} {fate}" if plan.count(fate) else "")
        self.trouble.say(counted(len(plan.problems), "problem") if plan.problems else "")
        _fill(self.problems, [(text := str(one))[0].upper() + text[1:] for one in plan.problems[:_LISTED_PROBLEMS]], 4)
        advice = "Double-click a cell to mend it here, or choose what a column means. Your file is not changed."
        self.advice.say(advice if plan.problems and not self.grid.doubt else "")
        _fill(self.remarks, plan.remarks, 2 if plan.problems else 5)
        self._show_result()
        self.tier.offer(self.controller.state, plan.top_rank)
        changed = plan.count("new") + plan.count("updated")
        self.go.relabel(f"Import {counted(changed, NOUNS[kind], kind)}" if changed and not plan.problems else "Import")
        if plan.problems:
            self.go.bar("An import is all or nothing, so the problems must be mended first.")
        else:
            self.go.bar("" if plan.intake().changes_anything else "The campaign already has all of this.")

    def _show_result(self) -> None:
        rows, state = self.plan.rows, self.controller.state
        shown = rows[max(0, self.table.currentIndex().row())].entity if rows and self.grid.of_stat_blocks else None
        self.result_text.setPlainText(enemy_as_text(state, shown, whole=False) if isinstance(shown, Enemy) else "")
        self.scale.setVisible(bool(self._only_enemy() and state.present))

    def _only_enemy(self) -> Enemy | None:
        """Return the enemy that would come in, if there is just one."""
        changed = [] if self.plan.problems else [one for one in self.plan.rows if one.fate in ("new", "updated")]
        return changed[0].entity if len(changed) == 1 and isinstance(changed[0].entity, Enemy) else None

    def _problem_picked(self, number: int) -> None:
        if number >= 0:
            self.table.go_to(self.plan.problems[number].row, self.plan.problems[number].index)

    def _mend(self) -> None:
        self._problem_picked(self.problems.currentRow())
        self.table.setFocus()
        if (index := self.table.currentIndex()).column() > 0 and self.table.cells.cause(index):
            self.table.edit(index)

    def _import(self) -> None:
        self.table.setFocus()  # A cell that is being typed in commits.
        if (intake := self.plan.intake()).planned_on is not self.controller.state:
            intake = self._make_plan().intake()
        store(self.controller, self, intake)
        self.controller.tell(f"{intake.title.replace('Import', 'Imported', 1)}. One undo takes it back.")
        if self.grid.of_stat_blocks and (enemy := self._only_enemy()):
            self.controller.show("Prep", self.controller.state.enemies[enemy.id])

    def _import_and_scale(self) -> None:
        from ebbtide_gui.dialogs.exchange.scale_enemy import ScaleEnemy

        if self.attempt(self._import):
            enemy, window = self._only_enemy(), self.parentWidget()
            self.accept()
            if enemy and window:
                ScaleEnemy(self.controller, window, self.controller.state.enemies[enemy.id]).open()


def _lines(name: str) -> QListWidget:
    lines = QListWidget()
    lines.setAccessibleName(name)
    lines.setWordWrap(True)
    lines.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return lines


def _fill(lines: QListWidget, texts: Sequence[str], seen: int) -> None:
    lines.clear()
    lines.addItems(texts)
    lines.setVisible(bool(texts))
    lines.setFixedHeight(px(23) * min(seen, len(texts)) + px(16))
