"""An open campaign: the rail and its workspaces, between the top bar and the command bar."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget
from shiboken6 import isValid

from ebbtide.model.state import State
from ebbtide_gui.dialogs import openers
from ebbtide_gui.dialogs.exchange.actions import import_text
from ebbtide_gui.panels.games.registry import workspaces_off
from ebbtide_gui.panels.prompt.card import PromptCard
from ebbtide_gui.screens.fight.workspace import FightWorkspace
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.phones import Phones
from ebbtide_gui.services.preferences import Preferences
from ebbtide_gui.shell.command_bar import CommandBar
from ebbtide_gui.shell.guide.strip import GuideStrip
from ebbtide_gui.shell.phones_button import PhonesButton
from ebbtide_gui.shell.rail import RailButton
from ebbtide_gui.shell.screen_registry import ICONS, SCREENS
from ebbtide_gui.shell.top_bar import TopBar
from ebbtide_gui.widgets.buttons import end_editing
from ebbtide_gui.widgets.drafts import SavedLabel
from ebbtide_gui.widgets.fields import Typed
from ebbtide_gui.widgets.layout import column, frame, row, scrolling
from ebbtide_gui.widgets.tab_order import tab_as_laid_out
from ebbtide_gui.widgets.text import Label, restyle, shortened
from ebbtide_gui.widgets.theme import px
from ebbtide_gui.widgets.workspace import Workspace

_NOTICE_MS = 4_000


class CampaignView(QWidget):
    def __init__(self, controller: Controller, phones: Phones) -> None:
        super().__init__()
        self.controller, self.phones = controller, phones
        self.workspaces: dict[str, Workspace] = {}
        # What was open on each screen before the window was built again, until that screen is next shown.
        self.to_reveal: dict[str, int] = {}
        self.current = ""
        self.player_screen: QWidget | None = None
        self.top_bar = TopBar(controller, self.show_player_screen)
        self.guide = GuideStrip(controller, self)
        strip_slot = column()
        self.phones_button = PhonesButton(phones, strip_slot)
        self.top_bar.add(self.phones_button)
        self.rail = {name: RailButton(name, ICONS[name], partial(self.go, name)) for name in SCREENS}
        self.stack = QStackedWidget()
        # A screen makes do with the room that there is, and never widens the window.
        self.stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.stack.setMinimumSize(720, 300)
        self.command_bar = CommandBar(controller, self)
        saved = SavedLabel(controller)
        shortcut = Label(QKeySequence("Ctrl+K").toString(QKeySequence.SequenceFormat.NativeText), "small")
        rail = frame(column(*self.rail.values(), None, spacing=0, margins=(0, 2, 1, 0)), "left")
        bottom = frame(row((self.command_bar, 1), shortcut, saved, spacing=14, margins=(14, 7, 14, 7)), "bottom")
        middle = column(self.guide, (self.stack, 1), strip_slot, bottom, spacing=0)
        self.setLayout(column(self.top_bar, (row(rail, (middle, 1), spacing=0), 1), spacing=0))
        self.prompt = PromptCard(controller)
        self.notice = Label(role="notice", wrap=True)
        self.notice.setAccessibleName("Notice")
        self.notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        # Over a screen that has no place for the prompt. It scrolls where the window is too low for it.
        self._float_slot = column(self.prompt)
        self._floater = scrolling(self._float_slot)
        self._floater.setObjectName("floating")
        self.notice.setObjectName("floating")
        self.prompt.hide()
        self.prompt.installEventFilter(self)
        for overlay in (self._floater, self.notice):
            overlay.setParent(self)
            overlay.hide()
        self._notice_timer = QTimer(self, singleShot=True)
        self._notice_timer.timeout.connect(self.notice.hide)
        self._focus_before: QWidget | None = None
        self._state_when_asked = controller.state
        self.command_bar.left.connect(self._give_focus_back)
        self.prompt.someone_wanted.connect(partial(openers.someone_new, controller, self))
        controller.changed.connect(self._changed)
        controller.asked.connect(self._show_prompt)
        controller.noticed.connect(self._show_notice)
        controller.line_played.connect(self._acknowledge)
        controller.navigated.connect(self.go)
        controller.import_wanted.connect(self._import_text)
        self.top_bar.refresh()
        self.phones_button.refresh()
        self._show_rail()

    def go(self, name: str, entity: Any = None) -> Workspace:
        end_editing(self)
        if name not in SCREENS or name in workspaces_off(self.controller.state):
            name = "Play"
        self.current, workspace = name, self.workspace(name)
        self.stack.setCurrentIndex(list(self.workspaces).index(name))
        for other, button in self.rail.items():
            button.setChecked(other == name)
        workspace.setFocus()
        was_open = self.controller.state.entity(self.to_reveal.pop(name, 0))
        if (entity := was_open if entity is None else entity) is not None:
            workspace.reveal(entity)
        self._place_prompt()
        return workspace

    def workspace(self, name: str) -> Workspace:
        if name not in self.workspaces:
            build = SCREENS[name]()
            self.workspaces[name] = made = build(self.controller)
            self.stack.addWidget(made)
            if isinstance(made, FightWorkspace):
                self.prompt.aimed.connect(made.order.aim_at)
                made.order.returned.connect(self._give_focus_back)
                made.order.offer_click = made.stage.map.offer_token = self.prompt.pick_combatant
                made.stage.map.offer_zone = self.prompt.pick_zone
                self.prompt.aimed.connect(made.stage.map.aim_at)
        return self.workspaces[name]

    def show_player_screen(self, quietly: bool = False) -> None:
        if self.player_screen is None:
            from ebbtide_gui.screens.player.window import PlayerScreen

            self.player_screen = PlayerScreen(self.controller)
            self.player_screen.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
            self.player_screen.restoreGeometry(Preferences().blob("player_screen"))
        self.player_screen.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, quietly)
        self.player_screen.show()
        if not quietly:
            self.player_screen.raise_()

    def shut(self) -> None:
        """Commit what is being typed, and close what else shows this campaign."""
        end_editing(self)
        if self.player_screen:
            Preferences().keep("player_screen", self.player_screen.saveGeometry())
            self.player_screen.close()
            self.player_screen.deleteLater()
            self.player_screen = None

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Qt also calls this when what has the keys is hidden. The next stop may be Undo, which Space would press."""
        focus, workspace = self.window().focusWidget(), self.workspaces.get(self.current)
        if focus and workspace and not focus.isVisible() and (workspace.focusProxy() or workspace).isVisible():
            workspace.setFocus()
            return True
        tab_as_laid_out(self, shown_only=True)
        return super().focusNextPrevChild(forward)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._float_prompt()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The prompt's."""
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.HideToParent):
            self._float_prompt()
        return False

    def _changed(self, before: State) -> None:
        state = self.controller.state
        if not self.phones.is_acting:
            self.notice.hide()
        # With phones on, a handout may be meant for them alone.
        is_new = (state.shown and state.shown != before.shown) or state.party.shop_shown > before.party.shop_shown
        if is_new and self.player_screen is None and not self.phones.hosting:
            self.show_player_screen(quietly=True)
        if state.party.games != before.party.games:
            self._show_rail()
            if self.current in workspaces_off(state):
                self.go("Play")
        if state.fight and not before.fight and self.current == "Prep":
            self.go("Play")

    def _show_rail(self) -> None:
        off = workspaces_off(self.controller.state)
        for name, button in self.rail.items():
            button.setVisible(name not in off)

    def _show_prompt(self) -> None:
        was_open = not self.prompt.isHidden()
        was_edited, self._state_when_asked = self.controller.state is not self._state_when_asked, self.controller.state
        if was_open and (self.phones.is_acting or (was_edited and self._is_editing_beside_prompt())):
            self._refresh_prompt_in_place()
            return
        if not was_open:
            self._focus_before = self.window().focusWidget()
        if self.controller.pending:
            self.notice.hide()
        self.prompt.refresh()
        self._place_prompt()
        if was_open and not self.controller.pending:
            self._give_focus_back()

    def _is_editing_beside_prompt(self) -> bool:
        """Say whether the same move still waits, and the keys are in the screen that the GM is editing."""
        focus, pending, shown = self.window().focusWidget(), self.controller.pending, self.prompt.shown
        if not (focus and pending and shown and shown.move == pending.id) or self.prompt.isAncestorOf(focus):
            return False
        return self.stack.isAncestorOf(focus) and (self._floater.isVisible() or isinstance(focus, Typed))

    def _refresh_prompt_in_place(self) -> None:
        """A player's answer, or an edit made while the move waits, takes the keys from nothing else."""
        had_keys = self.prompt.isAncestorOf(self.window().focusWidget() or self)
        self.prompt.refresh_in_place()
        self._float_prompt()
        if not self.controller.pending:
            self.prompt.hide()
            if had_keys:
                self._give_focus_back()

    def _place_prompt(self) -> None:
        if not self.controller.pending:
            self.prompt.hide()
            return
        slot = self.workspaces[self.current].prompt_slot
        slot = self._float_slot if slot is None else slot
        if slot.indexOf(self.prompt) < 0:
            slot.addWidget(self.prompt)
        self.prompt.show()
        self._float_prompt()
        self.prompt.focus_input()

    def _float_prompt(self) -> None:
        floats = self._float_slot.indexOf(self.prompt) >= 0 and not self.prompt.isHidden()
        if floats:
            width = px(340)
            corner = self.stack.mapTo(self, QPoint(self.stack.width() - width - 14, 8))
            height = min(self._float_slot.totalHeightForWidth(width), self.stack.height() - 16)
            self._floater.setGeometry(corner.x(), corner.y(), width, height)
            self._floater.raise_()
        self._floater.setVisible(floats)

    def _give_focus_back(self) -> None:
        workspace, before = self.workspaces[self.current], self._focus_before
        if self.controller.pending:
            self.prompt.focus_input()
        elif before and isValid(before) and before.isVisible() and workspace.isAncestorOf(before):
            self._focus_before = None
            before.setFocus()
        else:
            workspace.setFocus()

    def _import_text(self, source: str, text: str) -> None:
        import_text(self.controller, self, source, text)

    def _acknowledge(self, label: str) -> None:
        """Say that a typed move was made, on a screen that shows no results."""
        if self.current != "Play" and self.notice.isHidden():
            self._show_notice(f"Done: {label}", False)

    def _show_notice(self, message: str, refusal: bool) -> None:
        self.notice.setText(shortened(message, 600))
        restyle(self.notice, "refusal" if refusal else "notice")
        width = min(px(760), self.notice.fontMetrics().horizontalAdvance(self.notice.text()) + px(40))
        height = self.notice.heightForWidth(width)
        corner = self.stack.mapTo(self, QPoint((self.stack.width() - width) // 2, self.stack.height() - height - 8))
        self.notice.setGeometry(corner.x(), corner.y(), width, height)
        self.notice.show()
        self.notice.raise_()
        self._notice_timer.start(_NOTICE_MS * 2 if refusal else _NOTICE_MS)
