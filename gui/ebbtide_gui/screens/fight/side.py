"""Beside the order, from the top: the move in progress, the selected combatant, the last move, and those before it."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from ebbtide.model.entry import Entry
from ebbtide.session.keeping import keepable
from ebbtide.session.log import recent_play
from ebbtide_gui.panels.recent import RecentLog
from ebbtide_gui.panels.result_card import ResultCard, keep
from ebbtide_gui.screens.fight.combatant_card import CombatantCard
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.shortcuts import Keys
from ebbtide_gui.widgets.buttons import Menu
from ebbtide_gui.widgets.layout import column, scrolling
from ebbtide_gui.widgets.theme import px

ENTRIES = 10
_GAP = 8
# A few lines of the log, where the card can spare them.
_LOG = 48


class Side(QWidget):
    """It shares out its height by hand, the prompt first, so that nothing here can ever make the window grow."""

    def __init__(self, controller: Controller, keys: Keys) -> None:
        super().__init__()
        self.controller = controller
        self.shows_edits = False
        self._entries: list[Entry] = []
        self.prompt_slot = column()
        self.prompt_page = scrolling(self.prompt_slot)
        self.prompt_page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if page := self.prompt_page.widget():
            page.installEventFilter(self)
        self.card, self.result, self.log = CombatantCard(controller, keys), ResultCard(controller), RecentLog()
        for part in (self.prompt_page, self.card, self.result, self.log):
            part.setParent(self)

    def refresh(self) -> None:
        campaign = self.controller.campaign
        self._entries = campaign.recent(ENTRIES) if self.shows_edits else recent_play(campaign, ENTRIES)
        self.result.show_entry(next(iter(self._entries), None))
        self.log.show_entries(self._entries[1:], explain=not self._entries)
        self.show_selection()

    def show_selection(self) -> None:
        self.card.refresh()
        self._arrange()

    def fill_menu(self, menu: Menu) -> None:
        menu.addSeparator()
        found = (keepable(self.controller.state, entry) for entry in self._entries)
        for kept in {one.name: one for one in found if one}.values():
            menu.add(f"Keep {kept.name} in the library", partial(keep, self.controller, kept))
        edits = menu.add("Show sheet edits in the log", self._toggle_edits)
        edits.setCheckable(True)
        edits.setChecked(self.shows_edits)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._arrange()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        for part in (self.card, self.result):
            part.resize(self.width(), part.height())
        self._arrange()

    def _toggle_edits(self) -> None:
        self.shows_edits = not self.shows_edits
        self.refresh()

    def _arrange(self) -> None:
        width, room, slot = self.width(), self.height(), self.prompt_slot
        prompt = 0 if slot.isEmpty() else min(room, max(slot.totalHeightForWidth(width), px(60)))
        room -= prompt + _GAP * bool(prompt)
        wanted = self.card.wanted_height(width)
        # The card scrolls rather than push the last move's sum out of sight, except under a prompt.
        share = min(px(120 if prompt else 230), room * 2 // 5 if room > px(460) else room // 4)
        result = self.result.wanted_height(width, max(room - wanted - _GAP, share))
        if result > room or (prompt and room - result < min(wanted, px(260))):
            result = 0
        room_for_card = room - (result + _GAP) * bool(result)
        card = min(wanted, room_for_card - px(_LOG) * (room_for_card > px(420)))
        self.prompt_page.setGeometry(0, 0, width, prompt)
        top = self.height() - room
        for part, height in ((self.card, card * (card >= min(wanted, px(100)))), (self.result, result)):
            part.setVisible(height > 0)
            if height > 0:
                part.setGeometry(0, top, width, height)
                top += height + _GAP
        self.log.setGeometry(10, top, width - 20, max(0, self.height() - top))
