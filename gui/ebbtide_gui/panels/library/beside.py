"""What stands beside an editor: the card, the odds, and who has a use for the entry."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from ebbtide.model.encounter_references import encounters_with
from ebbtide.model.library import knowers, users_of
from ebbtide.model.names import counted, listed
from ebbtide.model.power import Condition, Power
from ebbtide.moves.move import call
from ebbtide.views.power_odds import casters
from ebbtide_gui.panels.library.known import Knowing, KnownLines
from ebbtide_gui.panels.library.odds import Odds
from ebbtide_gui.panels.library.printed_card import PrintedCard
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.layout import column, frame, row, scrolling
from ebbtide_gui.widgets.reflow import Panes
from ebbtide_gui.widgets.text import Label, heading

_MOST_NAMED = 30


def some_names(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed(names[:_MOST_NAMED] + [counted(more, "other")] * (more > 0))


def _has_odds(entry: Power | Condition) -> bool:
    return isinstance(entry, Power) and entry.when != "always"


def with_its_card(editor: QWidget, beside: "Beside") -> Panes:
    return Panes(("Write", scrolling(column(editor)), 430), ("Card and odds", beside, 270))


class Beside(QFrame):
    """Where it is there for one `user`, the odds are theirs, and those who know it are only named."""

    def __init__(self, controller: Controller, user: int = 0) -> None:
        super().__init__()
        self.controller, self.user = controller, user
        self.entry: Power | Condition | None = None
        self.card, self.odds = PrintedCard(), Odds(controller)
        self.known = KnownLines(controller, self._visit)
        self.teach = Button("Teach…", self._offer_learners, "small")
        self.title, self.note = heading(""), Label(role="small", wrap=True)
        who = frame(column(row(self.title, None, self.teach), self.known, self.note, spacing=4))
        page = scrolling(column(self.card, self.odds, who, None, spacing=14, margins=12))
        page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(page))
        self.setProperty("role", "right")

    def show_entry(self, entry: Power | Condition) -> None:
        state, self.entry = self.controller.state, entry
        self.card.show_entry(state, entry)
        self.odds.setVisible(_has_odds(entry))
        self.teach.setVisible(isinstance(entry, Power) and not self.user)
        users = some_names([*(one.name for one in users_of(state, entry)), *encounters_with(state, entry)])
        if isinstance(entry, Condition):
            self.title.setText("USED BY")
            self.note.say(f"{users}." if users else "No power uses it yet. It can be put on anyone in a fight.")
            return
        self.odds.show_power(entry, self.user)
        everyone = knowers(state, entry)
        lined = [] if self.user else everyone[:_MOST_NAMED]
        self.known.show_known(
            [
                Knowing(entry, one.id, known.rank, one.name)
                for one in lined
                for known in one.powers
                if known.name == entry.name
            ]
        )
        rest = some_names([one.name for one in everyone[len(lined) :]])
        self.title.setText("WHO KNOWS THIS")
        knowing = f"{rest}." if rest else "" if everyone or users else "Nobody yet."
        self.note.say(f"{knowing} It is used by {users}.".strip() if users else knowing)

    def preview(self, entry: Power | Condition) -> None:
        """Show the card of an entry that is being typed. The odds wait until it is stored."""
        self.card.show_entry(self.controller.state, entry)
        self.odds.setVisible(entry == self.entry and _has_odds(entry))

    def _visit(self, known: Knowing) -> None:
        state = self.controller.state
        self.controller.show("Roster" if known.learner in state.characters else "Prep", state.entity(known.learner))

    def _offer_learners(self) -> None:
        state, power, menu = self.controller.state, self.entry, Menu(self)
        assert isinstance(power, Power)
        learners = casters(state, power)[len(knowers(state, power)) :]
        for index, one in enumerate(learners):
            if index and type(one) is not type(learners[index - 1]):
                menu.addSeparator()
            menu.add(one.name, partial(self.controller.play, call("teach", power=power.id, learner=one.id)))
        if not learners:
            menu.addAction("There is nobody left to teach").setEnabled(False)
        menu.open_once(self.teach)
