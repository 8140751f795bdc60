"""Building an encounter from nothing: an aim and some tags give three to choose from."""

from collections import Counter
from functools import partial

from PySide6.QtWidgets import QWidget

from ebbtide.forecast.aims import aims
from ebbtide.forecast.building import WANTED, Built, build_encounters
from ebbtide.model.names import caseless, counted
from ebbtide_gui.panels.forecast.choices import Choices, aim_field
from ebbtide_gui.panels.forecast.runner import SEED, Runner
from ebbtide_gui.panels.forecast.tuning import forecast_card
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import CheckField
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import clear, column, frame, labelled, scrolling
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Label, heading, restyle, shortened
from ebbtide_gui.widgets.theme import px

_MOST_TAGS = 40


class BuildingDialog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent, "Build one for me", "auto-fix")
        self.controller, self._seed = controller, SEED
        self.runner, self.aim, self.choices = Runner(self), aim_field(), Choices()
        self.summary, self._cards = Label(wrap=True), column()
        uses = Counter(caseless(tag) for enemy in controller.state.enemies.values() for tag in enemy.tags)
        tags = sorted(tag for tag, _ in uses.most_common(_MOST_TAGS))
        self._tags = {tag: CheckField(shortened(tag, 30), f"Tag {tag}") for tag in tags}
        ticks = frame(column(heading("Only enemies with any of these tags"), Flow(*self._tags.values(), spacing=10)))
        top = Wrap((labelled("Aim", self.aim), 1, 120), (self.choices, 2, 200))
        self.body.addWidget(scrolling(column(top, ticks, self.summary, self._cards, None)))
        ticks.setVisible(bool(tags))
        self.footer.insertWidget(0, Button("Three others", self._others, icon="dice-multiple"))
        self.footer.insertWidget(1, self.runner.bar, 4)
        restyle(self.add_buttons(close="Close"), "")
        self.resize(px(820), min(px(640), max(px(400), parent.window().height() - 40)))
        for signal in (self.aim.committed, self.choices.changed, *(one.committed for one in self._tags.values())):
            signal.connect(self._ask)
        self.runner.came.connect(self._list)
        self.runner.finished.connect(self._show)
        self.runner.refused.connect(self.summary.setText)
        self.runner.stopped.connect(partial(self.summary.setText, "Stopped."))
        self._ask()

    def _others(self) -> None:
        self._seed += 1
        self._ask()

    def _ask(self) -> None:
        aim, tags = aims()[self.aim.value()], [tag for tag, tick in self._tags.items() if tick.isChecked()]
        rested, spending, _ = self.choices.read(self.controller)
        self.summary.setText("Trying encounters…")
        clear(self._cards)
        self.runner.drop()
        work = spending.of(build_encounters, self.controller.state, aim, tags, seed=self._seed, rested=rested)
        self.runner.ask(work, work, in_parts=True)

    def _show(self, built: list[Built]) -> None:
        aim = aims()[self.aim.value()]
        if len(built) == WANTED:
            self.summary.setText(f"Each of these is tuned to {aim.name}. {aim.means}.")
        else:
            found = f"Only {counted(len(built), 'encounter')}" if built else "No encounter"
            self.summary.setText(
                f"{found} of these enemies could be tuned to {aim.name}. Try other tags or another aim."
            )
        self._list(built)

    def _list(self, built: list[Built]) -> None:
        clear(self._cards)
        for number, one in enumerate(built, 1):
            button = Button("Add", partial(self._add, one), "suggested", icon="plus")
            button.setAccessibleName(f"Add encounter {number}")
            self._cards.addWidget(card := forecast_card(one.enemies, "\n".join(one.changes), one.forecast, button))
            card.show()

    def _add(self, built: Built) -> None:
        controller = self.controller
        if self.attempt(lambda: controller.begin(built.adding(controller.state))):
            self.accept()
            controller.show("Prep", controller.state.encounters[max(controller.state.encounters)])
