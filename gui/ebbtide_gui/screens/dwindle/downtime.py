"""For everyone at once: what can be repaired, bought, repaid and healed."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ebbtide.model.character import Character
from ebbtide.model.purse import LOOT
from ebbtide.moves.move import call
from ebbtide.views.dwindle.downtime import Chore, party_chores
from ebbtide_gui.screens.dwindle.parts import Lines, MoveButton, Tab
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.layout import card, column, row
from ebbtide_gui.widgets.text import Elided, Label, tooltip
from ebbtide_gui.widgets.theme import px

_SIDES = (("repair", "buy"), ("repay", "heal"))


class _ChoreLine(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.errand, self.what = Label(role="small"), Elided()
        self.errand.setFixedWidth(px(40))
        self.button = MoveButton(controller, role="small")
        self.setLayout(row(self.errand, (self.what, 1), self.button, spacing=4))

    def show_chore(self, character: Character, chore: Chore) -> None:
        self.errand.setText(chore.errand.title())
        self.what.setText(chore.what)
        self.what.setToolTip(tooltip(chore.what))
        self.button.setAccessibleName(f"{chore.errand.title()} for {character.name}: {chore.what}")
        self.button.offer(chore.call, chore.verb)


class _Chores(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.name, self.means = Elided(role="strong"), Elided(role="small")
        self.sides = [Lines(partial(_ChoreLine, controller), spacing=2) for _ in _SIDES]
        both = row(*((column(side, None), 1) for side in self.sides), spacing=18)
        self.setLayout(column(row(self.name, (self.means, 1)), both, spacing=2))

    def show_chores(self, character: Character, chores: list[Chore]) -> None:
        self.name.setText(character.name)
        means = f"{character.dwindle.xp} XP · {character.purse.get(LOOT, 0)} {LOOT}"
        self.means.setText(means + " · nothing to see to" * (not chores))
        for side, errands in zip(self.sides, _SIDES, strict=True):
            own = [chore for errand in errands for chore in chores if chore.errand == errand]
            for line, chore in zip(side.resized(len(own)), own, strict=True):
                line.show_chore(character, chore)


class DowntimeTab(Tab):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.stash = Elided(role="dim")
        self.rest = MoveButton(controller, "Rest and heal everyone", "small")
        self.party = Lines(partial(_Chores, controller), spacing=10)
        self.nobody = Label(role="dim", wrap=True)
        self.setLayout(column(card("", row((self.stash, 1), self.rest), self.party, self.nobody, None)))

    def refresh(self) -> None:
        state = self.controller.state
        party = party_chores(state)
        self.stash.setText(f"Everyone present · {state.party.stash.get(LOOT, 0)} {LOOT} in the stash")
        self.rest.offer(call("long rest", heal=True), tip="A Long Rest that also restores HP")
        for line, (character, chores) in zip(self.party.resized(len(party)), party, strict=True):
            line.show_chores(character, chores)
        self.nobody.say("" if party else "Nobody is present. Mark who is here on the Roster.")
