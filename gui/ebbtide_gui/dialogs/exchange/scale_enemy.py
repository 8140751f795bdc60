"""The offer to size an enemy for this party: its forecast as it is, beside that of the size that fits."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ebbtide.exchange.stat_blocks.scaling import Sized, sized_for_party, usual_count
from ebbtide.forecast import wording
from ebbtide.model.enemy import Enemy
from ebbtide.moves.editing import editing
from ebbtide_gui.panels.forecast.runner import SEED, Runner
from ebbtide_gui.panels.forecast.view import Headline
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import NumberField
from ebbtide_gui.widgets.layout import clear, column, frame, row
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px

_MOST_AT_ONCE = 30
_WAIT = "Playing it against the party…"


class ScaleEnemy(Dialog):
    def __init__(self, controller: Controller, parent: QWidget, enemy: Enemy) -> None:
        super().__init__(parent, f"Scale {shortened(enemy.name, 40)} to this party", "tune")
        self.controller, self.enemy, self.scaled = controller, enemy, enemy
        self.runner, self.summary, self.cards = Runner(self), Label(wrap=True), column()
        self.count = NumberField("How many at once", 1, _MOST_AT_ONCE)
        self.count.show_value(usual_count(controller.state, enemy))
        self.body.addLayout(row(Label("The party, rested, meets"), self.count, Label("of them at once."), None))
        self.body.addWidget(self.summary)
        self.body.addLayout(self.cards)
        self.body.addStretch(1)
        self.footer.insertWidget(0, self.runner.bar, 4)
        self.go = self.add_buttons("Scale it", self._apply, "Keep it as it is")
        self.resize(px(780), px(360))
        self.count.committed.connect(self._ask)
        self.runner.finished.connect(self._show)
        self.runner.refused.connect(self.summary.setText)
        self.runner.stopped.connect(self.reject)
        self._ask(self.count.value())

    def _ask(self, count: int) -> None:
        self.summary.setText(_WAIT)
        self.go.bar("There is no other size to give it yet.")
        clear(self.cards)
        self.runner.ask(count, partial(sized_for_party, self.controller.state, self.enemy, count, SEED))

    def _show(self, sizes: tuple[Sized, Sized | None]) -> None:
        now, better = sizes
        target = f"the target drain of {now.forecast.band}"
        self._add_card("As it is", now, "")
        if better is None:
            other = f"No other size comes nearer to {target}. Try more or fewer of them."
            self.summary.setText(other if now.miss else f"Nothing needs changing: it is within {target}.")
            return
        reach = "comes nearest to" if better.miss else "brings it to"
        self.summary.setText(f"This {reach} {target}. Only its HP and its attacks' damage change.")
        self._add_card("Scaled", better, "card")
        self.scaled = better.enemy
        self.go.bar("")
        if not self.count.lineEdit().isModified():
            self.go.setFocus()

    def _add_card(self, title: str, sized: Sized, role: str) -> None:
        enemy, headline = sized.enemy, Headline()
        headline.show_forecast(sized.forecast)
        figures = [f"{enemy.hp} HP", *(f"{one.name} {one.damage}".strip() for one in enemy.attacks)]
        verdict = wording.against_band(sized.forecast).capitalize()
        words = column(
            Label(title, "strong"),
            Label(" · ".join(figures), wrap=True),
            Label(verdict, "warning" if sized.miss else "dim", wrap=True),
            spacing=2,
        )
        card = frame(column(Wrap((words, 3, 240), (headline, 1, 300), spacing=12), margins=(12, 8, 12, 8)), role)
        self.cards.addWidget(card)
        card.show()

    def _apply(self) -> None:
        self.controller.begin(editing(self.enemy, self.scaled))
        self.controller.tell(f"{self.enemy.name} now has {self.scaled.hp} HP. Undo takes it back.")
