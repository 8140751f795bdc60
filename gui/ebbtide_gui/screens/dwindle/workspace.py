"""The Dwindle screen: the party, one character's tabs, and at the right the moves over what the group holds."""

from typing import Any

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy

from ebbtide.model.character import Character
from ebbtide.model.contact import Contact
from ebbtide.model.purse import LOOT
from ebbtide.moves.move import call
from ebbtide_gui.panels.games.registry import workspaces_off
from ebbtide_gui.panels.recent import ENTRIES, RecentLog
from ebbtide_gui.panels.side_column import SideColumn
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
from ebbtide_gui.widgets.icon_tabs import IconTabs
from ebbtide_gui.widgets.layout import column, empty_screen, frame, row, scrolling
from ebbtide_gui.widgets.portraits import LikenessMark, character_likeness
from ebbtide_gui.widgets.tab_order import tab_as_laid_out
from ebbtide_gui.widgets.text import Elided
from ebbtide_gui.widgets.theme import px
from ebbtide_gui.widgets.workspace import Workspace

_TABS: dict[str, tuple[type[Tab], str, str]] = {
    "Resources": (ResourcesTab, "dice-multiple", "Resources, abilities and items"),
    "Skills": (SkillsTab, "dice-d20", "Skill checks, Backgrounds and Trauma"),
    "Wealth": (WealthTab, "hand-coin", "Large purchases, possessions, debts and favours"),
    "Contacts": (ContactsTab, "account-voice", "The party's book of contacts"),
    "Outlook": (OutlookTab, "chart-bar", "How long each resource will last"),
    "Downtime": (DowntimeTab, "campfire", "What everyone can repair, buy, repay and heal"),
}
# Under this width the party is only a strip of faces.
_ROOMY = 1_100


class DwindleWorkspace(Workspace):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.party, self.group = PartyList(controller), Group(controller)
        self.party.picked.connect(self._show_chosen)
        self.face = LikenessMark(controller.campaign.portrait, 40)
        self.name, self.standing = Elided(role="title"), Elided(role="dim")
        self.award = MoveButton(controller, "Award XP…", "small", "Award XP…", "star-plus")
        self.spend = MoveButton(controller, "Spend XP…", "small", "Spend XP…", "arrow-up-bold")
        self.contribute = MoveButton(controller, "To the team…", "small", "Give XP to the team…", "account-group")
        self.tabs = IconTabs("Dwindle tabs")
        self.pages = [kind(controller) for kind, _, _ in _TABS.values()]
        for (name, (_, icon, tip)), page in zip(_TABS.items(), self.pages, strict=True):
            self.tabs.add(scrolling(column(page, margins=(0, 8, 0, 0))), name, icon, tip)
        self.tabs.currentChanged.connect(self._show_chosen)
        self.contacts = next(page for page in self.pages if isinstance(page, ContactsTab))
        self.log = RecentLog()
        self.side = SideColumn(controller, (self.log, 1), self.group)
        self.prompt_slot = self.side.prompt_slot
        who = column(self.name, self.standing, spacing=0)
        header = row(self.face, (who, 1), self.award, self.spend, self.contribute, spacing=6)
        left = frame(column(self.party, margins=(6, 8, 6, 8)), "left")
        self.table = frame(row(left, (column(header, (self.tabs, 1), spacing=2, margins=(10, 8, 10, 8)), 1), spacing=0))
        self.table.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.empty = empty_screen(
            "Nobody to play yet",
            "Make or import the characters, and their five resources will be here.",
            Button("Go to the Roster", lambda: controller.show("Roster"), "suggested", icon="account-group"),
        )
        self.setLayout(row((self.table, 1), (self.empty, 1), self.side, spacing=0))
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
        entries = self.controller.campaign.recent(ENTRIES)
        self.side.show_result(next(iter(entries), None))
        self.log.show_entries(entries[1:], explain=not entries)
        self._show_chosen()

    def reveal(self, entity: Any) -> None:
        self.refresh()
        if isinstance(entity, Character):
            self.party.pick(entity.id)
        elif isinstance(entity, Contact):
            self.tabs.setCurrentIndex(self.pages.index(self.contacts))
            self.contacts.list.pick(entity.id)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.side.fit(self.width())
        self.party.fold(self.width() < px(_ROOMY))
        for button in (self.award, self.spend, self.contribute):
            button.fold(self.width() - self.side.width() - self.party.width() < px(560))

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
        self.face.show_likeness(character_likeness(character) if character else None)
        if character is None:
            self.contacts.refresh()
            return
        if self.controller.state.fight is None and self.isVisible():
            # So that a typed line needs no name. A fight keeps its own selection.
            self.controller.select([character.id])
        self.name.setText(character.name)
        loot = f"{character.purse.get(LOOT, 0)} {LOOT}"
        self.standing.setText(f"{character.hp}/{character.max_hp} HP · {character.dwindle.xp} XP · {loot}")
        self.award.offer(call("xp", who=(character.id,)), tip=f"Award XP to {character.name}")
        no_xp = "" if character.dwindle.xp else f"{character.name} has no XP."
        self.spend.offer(
            call("upgrade", who=character.id), tip="Spend XP on a rank of a resource, ability or skill", reason=no_xp
        )
        self.contribute.offer(
            call("contribute", who=character.id), tip="Give XP to the team. It cannot be taken back out", reason=no_xp
        )
        self.pages[self.tabs.currentIndex()].show_character(character)
        tab_as_laid_out(self)
