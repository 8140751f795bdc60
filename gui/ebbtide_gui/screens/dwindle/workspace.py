"""The Dwindle screen: the party at the left, one character's tabs, and the move in progress over what just happened."""

from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget

from ebbtide.model.character import Character
from ebbtide.model.contact import Contact
from ebbtide.model.purse import LOOT
from ebbtide.moves.move import call
from ebbtide_gui.panels.games.registry import workspaces_off
from ebbtide_gui.panels.recent import ENTRIES, RecentLog
from ebbtide_gui.screens.dwindle.contacts import ContactsTab
from ebbtide_gui.screens.dwindle.downtime import DowntimeTab
from ebbtide_gui.screens.dwindle.outlook import OutlookTab
from ebbtide_gui.screens.dwindle.parts import MoveButton, Tab
from ebbtide_gui.screens.dwindle.party import Group, PartyList
from ebbtide_gui.screens.dwindle.resources import ResourcesTab
from ebbtide_gui.screens.dwindle.skills import SkillsTab
from ebbtide_gui.screens.dwindle.wealth import WealthTab
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import column, empty_screen, frame, row, scrolling
from ebbtide_gui.widgets.text import Elided, heading
from ebbtide_gui.widgets.theme import px
from ebbtide_gui.widgets.workspace import Workspace

_TABS: dict[str, type[Tab]] = {
    "Resources": ResourcesTab,
    "Skills and Trauma": SkillsTab,
    "Wealth and debts": WealthTab,
    "Contacts": ContactsTab,
    "Outlook": OutlookTab,
    "Downtime": DowntimeTab,
}


class DwindleWorkspace(Workspace):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.party, self.group = PartyList(controller), Group(controller)
        self.party.picked.connect(self._show_chosen)
        self.name, self.standing = Elided(role="title"), Elided(role="dim")
        self.award = MoveButton(controller, "Award XP…", "small")
        self.contribute = MoveButton(controller, "To the team…", "small", "Give XP to the team…")
        self.spend = MoveButton(controller, "Spend XP…", "small")
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Dwindle tabs")
        self.pages = [kind(controller) for kind in _TABS.values()]
        for title, page in zip(_TABS, self.pages, strict=True):
            self.tabs.addTab(scrolling(column(page, margins=(0, 8, 0, 0))), title)
        self.tabs.currentChanged.connect(self._show_chosen)
        self.contacts = next(page for page in self.pages if isinstance(page, ContactsTab))
        self.prompt_slot = column()
        self.log = RecentLog()
        left = frame(column(heading("The party"), (self.party, 1), self.group, margins=10), "left")
        left.setFixedWidth(px(244))
        right = frame(column(self.prompt_slot, heading("Log"), (self.log, 1), margins=12), "right")
        right.setFixedWidth(px(330))
        header = row(self.name, (self.standing, 1), self.award, self.spend, self.contribute)
        self.table = frame(
            row(left, (column(header, (self.tabs, 1), spacing=2, margins=(12, 10, 12, 10)), 1), spacing=0)
        )
        self.empty = empty_screen(
            "Nobody to play yet",
            "Make or import the characters, and their five resources will be here.",
            Button("Go to the Roster", lambda: controller.show("Roster"), "primary"),
        )
        self.setLayout(row((self.table, 1), (self.empty, 1), right, spacing=0))
        self.setFocusProxy(self.party.view)

    def chosen(self) -> Character | None:
        return self.controller.state.characters.get(self.party.current)

    def refresh(self) -> None:
        state = self.controller.state
        if "Dwindle" in workspaces_off(state):
            return
        self.table.setVisible(bool(state.characters or state.contacts))
        self.empty.setVisible(self.table.isHidden())
        self.party.refresh()
        self.group.refresh()
        self.log.show_entries(self.controller.campaign.recent(ENTRIES))
        self._show_chosen()

    def reveal(self, entity: Any) -> None:
        self.refresh()
        if isinstance(entity, Character):
            self.party.pick(entity.id)
        elif isinstance(entity, Contact):
            self.tabs.setCurrentIndex(self.pages.index(self.contacts))
            self.contacts.list.pick(entity.id)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_chosen()

    def _show_chosen(self) -> None:
        character = self.chosen()
        was_empty = not self.tabs.isTabEnabled(0)
        for index, page in enumerate(self.pages):
            self.tabs.setTabEnabled(index, character is not None or page is self.contacts)
        if was_empty and character:
            self.tabs.setCurrentIndex(0)
        for widget in (self.name, self.standing, self.award, self.spend, self.contribute):
            widget.setVisible(character is not None)
        if character is None:
            self.contacts.refresh()
            return
        if self.controller.state.fight is None:
            # So that a typed line needs no name. A fight keeps its own selection.
            self.controller.select([character.id])
        self.name.setText(character.name)
        loot = f"{character.purse.get(LOOT, 0)} {LOOT}"
        self.standing.setText(f"{character.hp}/{character.max_hp} HP · {character.dwindle.xp} XP · {loot}")
        self.award.offer(call("xp", who=(character.id,)))
        no_xp = "" if character.dwindle.xp else f"{character.name} has no XP."
        self.spend.offer(call("upgrade", who=character.id), tip="A rank of a resource, ability or skill", reason=no_xp)
        self.contribute.offer(
            call("contribute", who=character.id), tip="Give XP to the team. It cannot be taken back out", reason=no_xp
        )
        self.pages[self.tabs.currentIndex()].show_character(character)
