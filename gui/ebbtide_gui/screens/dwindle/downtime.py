"""For everyone at once: what can be repaired, bought, repaid and healed."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ebbtide.model.character import Character
from ebbtide.model.purse import LOOT
from ebbtide.moves.move import call
from ebbtide.views.dwindle.downtime import Chore, party_chores
from ebbtide_gui.screens.dwindle.parts import Lines, MoveButton, Tab
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.icons import Icon
from ebbtide_gui.widgets.layout import column, frame, row
from ebbtide_gui.widgets.portraits import LikenessMark, character_likeness
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Elided, Label, tooltip
from ebbtide_gui.widgets.theme import px

_SIDES = (("repair", "buy"), ("repay", "heal"))
_ICONS = {"repair": "hammer-wrench", "buy": "arrow-up-bold", "repay": "handshake", "heal": "medical-bag"}


class _ChoreLine(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.icon, self.errand, self.what = Icon(_ICONS["buy"]), Label(role="small"), Elided()
        self.errand.setFixedWidth(px(40))
        self.button = MoveButton(controller, role="small")
        self.setLayout(row(self.icon, self.errand, (self.what, 1), self.button, spacing=5))

    def show_chore(self, character: Character, chore: Chore) -> None:
        self.icon.name = _ICONS[chore.errand]
        self.icon.update()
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
        self.face = LikenessMark(controller.campaign.portrait, 26)
        both = Wrap(*((column(side, None, margins=(0, 0, 8, 0)), 1, 270) for side in self.sides), spacing=2)
        inside = column(row(self.face, self.name, (self.means, 1)), both, spacing=3, margins=(10, 7, 2, 7))
        self.setLayout(column(frame(inside, "card")))

    def show_chores(self, character: Character, chores: list[Chore]) -> None:
        self.face.show_likeness(character_likeness(character))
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
        self.rest = MoveButton(controller, "Rest and heal everyone", "small", icon="bed")
        self.party = Lines(partial(_Chores, controller), spacing=6)
        self.nobody = Label(role="dim", wrap=True)
        self.setLayout(column(Wrap((self.stash, 1, 220), self.rest), self.party, self.nobody, None))

    def refresh(self) -> None:
        state = self.controller.state
        party = party_chores(state)
        self.stash.setText(f"Everyone present · {state.party.stash.get(LOOT, 0)} {LOOT} in the stash")
        self.rest.offer(call("long rest", heal=True), tip="A Long Rest that also restores HP")
        for line, (character, chores) in zip(self.party.resized(len(party)), party, strict=True):
            line.show_chores(character, chores)
        self.nobody.say("" if party else "Nobody is present. Mark who is here on the Roster.")
