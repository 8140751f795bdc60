"""The day's plan: encounters and rests in order, and the party's tide going out over them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTreeWidget, QTreeWidgetItem

from ebbtide.model.encounter import DayStep
from ebbtide.moves.move import call
from ebbtide_gui.panels.forecast.choices import Choices, Notice, encounter_question, party_question
from ebbtide_gui.panels.forecast.day_names import DayNames
from ebbtide_gui.panels.forecast.fold import Fold
from ebbtide_gui.panels.forecast.runner import Runner
from ebbtide_gui.panels.forecast.tide_table import (
    TideTable,
    headings_of,
    played_day,
    step_name,
)
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.chart import Chart
from ebbtide_gui.widgets.fields import CheckField
from ebbtide_gui.widgets.layout import column, frame, row, scrolling
from ebbtide_gui.widgets.reflow import Panes, Wrap
from ebbtide_gui.widgets.text import Label, heading, restyle, shortened
from ebbtide_gui.widgets.theme import font, px
from ebbtide_gui.widgets.workspace import Workspace


class DayPlan(Workspace):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.table: TideTable | None = None
        self._listed: object = None
        self.runner = Runner(self)
        self.add_encounter = Button(
            "Encounter", self._offer_encounters, "suggested", tip="Add an encounter", icon="plus"
        )
        rests = [
            Button("Short Rest", partial(self._add, DayStep("short rest")), tip="Add a Short Rest", icon="plus"),
            Button("Long Rest", partial(self._add, DayStep("long rest")), tip="Add a Long Rest", icon="plus"),
        ]
        self.steps = QTreeWidget()
        self.steps.setAccessibleName("The day's steps")
        self.steps.setRootIsDecorated(False)
        self.steps.setAllColumnsShowFocus(True)
        self.steps.header().setStretchLastSection(False)
        self.steps.header().setSectionsMovable(False)
        self.earlier = Button("Earlier", partial(self._move, -1), icon="arrow-up")
        self.later = Button("Later", partial(self._move, 1), icon="arrow-down")
        self.remove = Button("Remove", self._remove, icon="close")
        self.names = DayNames(controller)
        plan = column(
            self.names,
            Wrap(self.add_encounter, *rests, None),
            (self.steps, 1),
            Wrap(self.earlier, self.later, self.remove),
            margins=14,
        )

        self.choices, self.heal = Choices("Days"), CheckField("Rests also heal")
        self.advice, self.small_print = Label(wrap=True), Label(role="small", wrap=True)
        self.sure = Label(role="small", wrap=True)
        self.add_rest = Button("Add the rest", self._add_the_rest, icon="campfire")
        self.chart = Chart("The party's tide through the day", 220)
        self.chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        results = frame(
            column(
                row((self.advice, 1), self.add_rest),
                heading("The party's tide, after each step"),
                (self.chart, 1),
                self.small_print,
                Fold("How sure is this?", self.sure, self.choices.how_many),
            )
        )
        self._results, self.notice = results, Notice(self.refresh, results)
        options = Wrap((self.choices, 1, 300), column(None, self.heal, margins=(8, 0, 0, 6)))
        tide = column(options, self.runner.bar, (self.notice, 1), (results, 1), spacing=12, margins=14)
        self.setLayout(column(Panes(("The day", frame(plan), 560), ("Its tide", scrolling(tide), 420), wide=1)))

        for signal in (self.choices.changed, self.heal.committed):
            signal.connect(self.refresh)
        self.steps.currentItemChanged.connect(self._allow)
        self.runner.finished.connect(self._show)
        self.runner.refused.connect(self._refuse)
        self.runner.slow.connect(self._outdated)
        self.runner.stopped.connect(self.notice.stopped)
        self.notice.working()

    def refresh(self) -> None:
        state, steps = self.controller.state, self.controller.state.party.day_plan
        self.names.refresh()
        self.add_encounter.bar("" if state.encounters else "Make an encounter first.")
        names = [step_name(state, step) for step in steps]
        if (steps, names, headings_of(state)) != self._listed:
            self._listed = steps, names, headings_of(state)
            self._list(names, headings_of(state))
        rested, spending, days = self.choices.read(self.controller)
        fights = [encounter_question(state, step.encounter) for step in steps if step.kind == "encounter"]
        question = (party_question(state), self._listed, fights)
        if not fights:
            self.runner.drop()
            self._refuse(
                "Add the day's encounters and rests in order, and see where the party will run low."
                if state.encounters
                else "Make an encounter first. Then put the day in order here, and see where the party will run low."
            )
        else:
            chosen = (days, rested, self.heal.isChecked())
            self.runner.ask((question, chosen, spending), spending.of(played_day, state, *chosen))

    def _list(self, names: Sequence[str], headings: Sequence[str]) -> None:
        current, self.table = self._current(), None
        self.steps.clear()
        self.steps.setColumnCount(1 + len(headings))
        self.steps.setHeaderLabels(["Step", *headings])
        self.steps.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.steps.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for number, (name, step) in enumerate(zip(names, self.controller.state.party.day_plan, strict=True), 1):
            item = QTreeWidgetItem(self.steps, [f"{number}  {name}"])
            item.setFont(0, font(bold=step.kind == "encounter"))
            item.setData(0, Qt.ItemDataRole.SizeHintRole, self.remove.sizeHint())
        self._select(min(current, len(names) - 1))

    def _show(self, table: TideTable) -> None:
        self._fill(table)
        self.advice.setText(table.advice)
        restyle(self.advice, "accent" if table.rest_before is None and table.safe else "warning")
        self.add_rest.setVisible(table.rest_before is not None)
        self.small_print.setText(table.small_print)
        self.sure.setText(table.how_sure)
        state = self.controller.state
        self.chart.draw(partial(_draw, table, [step_name(state, step) for step in state.party.day_plan]), table.advice)
        self.notice.give_way(self._results)

    def _refuse(self, reason: str) -> None:
        self._fill(None)
        self.notice.say(reason)

    def _outdated(self) -> None:
        self._fill(None)
        self.notice.working()

    def _fill(self, table: TideTable | None) -> None:
        self.table = table
        for index in range(self.steps.topLevelItemCount()):
            item = self.steps.topLevelItem(index)
            assert item
            for place in range(1, self.steps.columnCount()):
                item.setText(place, table.rows[index][place - 1] if table else "")

    def _current(self) -> int:
        return self.steps.currentIndex().row()

    def _select(self, index: int) -> None:
        self.steps.setCurrentIndex(self.steps.model().index(index, 0))
        self._allow()

    def _allow(self) -> None:
        index, unchosen = self._current(), "Choose a step first." if self._current() < 0 else ""
        self.earlier.bar(unchosen or ("It is first already." if index == 0 else ""))
        self.later.bar(unchosen or ("It is last already." if index == self.steps.topLevelItemCount() - 1 else ""))
        self.remove.bar(unchosen)

    def _offer_encounters(self) -> None:
        menu = Menu(self)
        for key, encounter in sorted(self.controller.state.encounters.items()):
            menu.add(shortened(encounter.name, 60), partial(self._add, DayStep("encounter", key)))
        menu.open_once(self.add_encounter)

    def _add(self, step: DayStep, index: int | None = None) -> None:
        """After the chosen step, or at the end."""
        steps = list(self.controller.state.party.day_plan)
        if index is None:
            index = self._current() + 1 or len(steps)
        steps.insert(index, step)
        self._plan(steps, index)

    def _add_the_rest(self) -> None:
        if self.table and self.table.rest_before is not None:
            self._add(DayStep("short rest"), self.table.rest_before)

    def _move(self, by: int) -> None:
        steps, index = list(self.controller.state.party.day_plan), self._current()
        steps.insert(index + by, steps.pop(index))
        self._plan(steps, index + by)

    def _remove(self) -> None:
        steps, index = list(self.controller.state.party.day_plan), self._current()
        del steps[index]
        self._plan(steps, min(index, len(steps) - 1))

    def _plan(self, steps: Sequence[DayStep], chosen: int) -> None:
        if self.controller.play(call("plan day", steps=tuple(steps))):
            self._select(chosen)


def _draw(table: TideTable, names: Sequence[str], chart: Chart) -> None:
    """Each line is named at its end, so colour is not needed to tell them apart."""
    last = len(names)
    if table.low:
        chart.band(0, table.low, "danger_chip", horizontal=True)
        chart.note(-0.5, table.low, "Low", "danger", anchor=(0, 0))
    chart.bars(list(range(len(table.bars))), table.bars, "track", 0.5)
    for at, points in enumerate(table.bars if last <= 10 else ()):
        chart.note(at, 0, f"{points:.0%}")
    height = -1.0
    for line in sorted((line for line in table.lines if line.shares), key=lambda line: line.shares[-1]):
        chart.line(range(len(line.shares)), line.shares, line.ink, dots=True, dashed=line.dashed)
        height = max(line.shares[-1], height + 0.085, 0.03)
        chart.note(len(line.shares) - 0.72, height, line.name, line.ink, anchor=(0, 0.5))
    if table.rest_before is not None:
        chart.line([table.rest_before + 0.5] * 2, [0, 1.04], "warning", dashed=True)
        chart.note(table.rest_before + 0.5, 1.04, "rest here", "warning")
    room, metrics = max(chart.width(), px(380)) // (last + 3), QFontMetrics(font("tiny"))
    labels = [
        metrics.elidedText(f"{number} {name}", Qt.TextElideMode.ElideRight, room) if last <= 7 else str(number)
        for number, name in enumerate(names, 1)
    ]
    chart.axes(
        (-0.5, last + 0.3 + 0.16 * (last + 1)),
        (0, max(1.13, height + 0.04)),
        list(enumerate(["Start", *labels])),
        [(quarter / 4, f"{25 * quarter}%") for quarter in range(5)],
    )
