"""One of the forecast's fights, told round by round."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLayout, QWidget

from ebbtide.forecast import wording
from ebbtide.forecast.story import BAD, Round, Story, Turn, tell_a_fight
from ebbtide.model.fight import Level
from ebbtide.model.state import State
from ebbtide.moves.odds import percent
from ebbtide_gui.panels.forecast.choices import Notice
from ebbtide_gui.panels.forecast.meters import Cell, Meters
from ebbtide_gui.panels.forecast.runner import SEED, Runner
from ebbtide_gui.panels.forecast.spending import Spending
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.layout import clear, column, frame, row
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Label, heading
from ebbtide_gui.widgets.theme import px

_HURT = 0.5
_COPY = "Copy as move lines"


class StoryDialog(Dialog):
    """With no `encounter`, it is the rest of the running fight."""

    def __init__(
        self,
        parent: QWidget,
        state: State,
        encounter: int | None,
        bad: bool,
        spending: Spending,
        rested: bool = False,
        level: Level | None = None,
    ) -> None:
        super().__init__(
            parent, "A bad one" if bad else "A typical one", "skull-outline" if bad else "book-open-variant"
        )
        self.story: Story | None = None
        self._bad, self._seed = bad, SEED - 1
        self._work = partial(spending.of, tell_a_fight, state, encounter, bad=bad, rested=rested, level=level)
        self.runner = Runner(self)
        self.summary, self._rounds = Label(wrap=True), column(spacing=8)
        self._page = frame(column(self._rounds, None))
        self.notice = Notice(self._another, self._page)
        for part in (self.summary, self.notice, self._page):
            self.body.addWidget(part, part is not self.summary)
        self.copy = Button(
            _COPY, self._copy, tip="Every die and choice, as lines for the command bar", icon="content-copy"
        )
        for place, tool in enumerate(
            (Button("Another", self._another, icon="dice-multiple"), self.copy, self.runner.bar)
        ):
            self.footer.insertWidget(place, tool)
        self.add_buttons(close="Close").setFocus()
        room = self.screen().availableGeometry().size().boundedTo(parent.window().size())
        self.resize(min(px(820), max(px(600), room.width() - 40)), min(px(690), max(px(400), room.height() - 40)))
        self.runner.finished.connect(self._show)
        self.runner.refused.connect(self.notice.say)
        self.runner.stopped.connect(self.notice.stopped)
        self._another()

    def _another(self) -> None:
        self._seed += 1
        self.summary.say("")
        self.copy.bar("The fight is still being played.")
        self.copy.relabel(_COPY)
        self.notice.working()
        self.runner.ask(self._seed, self._work(seed=self._seed))

    def _show(self, story: Story) -> None:
        self.story = story
        rank = f"About 1 fight in {round(1 / (1 - BAD))} goes worse." if self._bad else wording.how_typical(story)
        ending = wording.ending(story.replay)
        self.summary.say(f"{ending[0].upper()}{ending[1:]}. It drained {percent(story.rounds[-1].drain)}. {rank}")
        self.copy.bar("")
        clear(self._rounds)
        for one in story.rounds:
            self._rounds.addWidget(_card(one))
        self.notice.give_way(self._page)

    def _copy(self) -> None:
        if self.story:
            QApplication.clipboard().setText("\n".join(self.story.replay.lines))
            self.copy.relabel("Copied")


def _card(round: Round) -> QWidget:
    party = Meters(f"HP after round {round.number}")
    rows = [(name, [_hp(hp, most)]) for name, hp, most in round.hp]
    party.show_rows([("HP", "dim")], rows)
    told = map(_turn, round.turns)
    top = row(heading(f"Round {round.number}"), None, Label(f"{percent(round.drain)} drained", "small"))
    return frame(
        column(
            top, Wrap((column(*told, None, spacing=7), 5, 380), (column(party, None), 1, 170), spacing=16), margins=12
        ),
        "card",
    )


def _turn(turn: Turn) -> QLayout:
    who = Label(turn.who, "warning" if turn.is_foe else "strong", wrap=True)
    text = Label(turn.text, "danger" if turn.fells_a_character else "" if turn.who else "dim", wrap=True)
    who.setFixedWidth(px(112))
    for label in (who, text):
        label.setAlignment(Qt.AlignmentFlag.AlignTop)
    return row(who, (text, 1))


def _hp(hp: int, most: int) -> Cell:
    ink = "danger" if hp < _HURT * most else "text"
    return Cell(
        str(hp) if hp else "Down", f"/{most}" * bool(hp), hp / most, "danger" if ink == "danger" else "accent", ink
    )
