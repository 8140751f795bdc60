"""The right of the Play screen, from the top: the move in progress, the selected combatant, and the scene's panel."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QWidget

from ebbtide_gui.screens.fight.arrangement import Arrangement
from ebbtide_gui.screens.fight.combatant_card import CombatantCard
from ebbtide_gui.screens.fight.scene_panel import ScenePanel
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.shortcuts import Keys
from ebbtide_gui.widgets.layout import column, frame
from ebbtide_gui.widgets.theme import px

_GAP = 8
# A card or a panel with less height than this is no use, and is left out.
_LEAST = 100
_LEAST_CARD = 200
_PRESSES = QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease


class Side(QWidget):
    """It shares out its height by hand, the prompt first, so that nothing here can ever make the window grow."""

    def __init__(self, controller: Controller, keys: Keys, open_note: Callable[[int], None]) -> None:
        super().__init__()
        self.controller, self._arrangement = controller, Arrangement.of(controller)
        self.prompt_slot = column()
        self.prompt_slot.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.prompt_page = frame(self.prompt_slot)
        self.prompt_page.installEventFilter(self)
        self.card = CombatantCard(controller, keys, self.close_card)
        self.scene = ScenePanel(controller, keys, open_note)
        for part in (self.prompt_page, self.card, self.scene):
            part.setParent(self)
        for lines in (self.card.powers, self.card.carries, self.card.moves):
            lines.installEventFilter(self)
            lines.viewport().installEventFilter(self)
        # Whether it is still to show the last move.
        self.is_behind = False

    def refresh(self) -> None:
        self.is_behind, fight = False, self.controller.state.fight
        if self._has_card():
            self.card.refresh()
        if fight is None:
            self.scene.refresh()
        self._arrange()

    def open_card(self) -> None:
        if not self._has_card():
            self._arrangement.is_opened = True
            self.refresh()

    def close_card(self) -> None:
        self._arrangement.is_opened = False
        self._arrange()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.prompt_page:
            if event.type() == QEvent.Type.LayoutRequest and not self.is_behind:
                self._arrange()
        elif self.is_behind and event.type() in _PRESSES:
            # A key or a click that comes on the heels of a move must not act on the lines from before it.
            self.refresh()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.card.resize(self.width(), self.card.height())
        self._arrange()

    def _has_card(self) -> bool:
        return self.controller.state.fight is not None or self._arrangement.is_opened

    def _arrange(self) -> None:
        width, height, slot = self.width(), self.height(), self.prompt_slot
        prompt = 0 if slot.isEmpty() else min(height, max(slot.totalHeightForWidth(width), px(60)))
        self.prompt_page.setGeometry(0, 0, width, prompt)
        top, is_scene = prompt + _GAP * bool(prompt), self.controller.state.fight is None
        card = height - top if self._has_card() and self.controller.selection else 0
        if is_scene and card:
            # The clocks stay in sight, where the card can spare the room.
            can_spare = card > px(_LEAST_CARD + _LEAST + _GAP) and (card > px(420) or self.controller.state.clocks)
            card = min(self.card.wanted_height(width), card - px(_LEAST + _GAP) if can_spare else card)
        for part, share in ((self.card, card), (self.scene, height * is_scene)):
            share = min(share, height - top)
            part.setVisible(share >= px(_LEAST))
            if share >= px(_LEAST):
                part.setGeometry(0, top, width, share)
                top += share + _GAP
