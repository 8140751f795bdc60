"""Opening, showing and closing campaigns: all that the main window's menus can ask of it."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QDialog, QMainWindow

from ebbtide import Campaign, Refusal
from ebbtide.model.state import GameKey, Party, State
from ebbtide.session.paper import draft_path
from ebbtide.session.recovery import conflict_notice
from ebbtide_gui.dialogs import openers
from ebbtide_gui.dialogs.exchange import actions as exchange
from ebbtide_gui.dialogs.recovery.opening import open_campaign
from ebbtide_gui.services.backups import AutoBackup
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.phones import Phones
from ebbtide_gui.services.preferences import Preferences
from ebbtide_gui.shell.campaign_view import CampaignView
from ebbtide_gui.shell.unsaved_text import set_unsaved_text_aside, show_unsaved_text
from ebbtide_gui.shell.welcome import NewCampaignDialog, Welcome, make_folder, unused_path
from ebbtide_gui.widgets import files
from ebbtide_gui.widgets.dialog import tell
from ebbtide_gui.widgets.theme import apply_theme, wear_theme
from ebbtide_gui.widgets.waiting import wait_for
from ebbtide_gui.widgets.workspace import Workspace

_HALF_TYPED = "An evening on paper is half typed in. File → Back from paper has it as you left it."
_UPGRADED = "This campaign was brought up to date. The file as it was is among its backups."


class CampaignWindow(QMainWindow):
    # Another campaign or none is shown, or its name or its games have changed.
    campaign_shown = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.preferences = Preferences()
        self.view: CampaignView | None = None
        self._backups: AutoBackup | None = None
        self._apply_look()
        wear_theme(self)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_look)

    @property
    def controller(self) -> Controller:
        assert self.view, "no campaign is open"
        return self.view.controller

    def go(self, workspace: str, entity: Any = None) -> Workspace:
        assert self.view, "no campaign is open"
        return self.view.go(workspace, entity)

    def start(self, path: Path | None = None) -> None:
        """Open the campaign that was asked for, or else the last one, or else offer a start."""
        path = path or next((last for last in self.preferences.recent[:1] if last.is_file()), None)
        if path:
            self.open_file(path)
        if self.view is None:
            self.close_campaign()

    def show_campaign(self, campaign: Campaign) -> None:
        """The window closes it when done."""
        self._let_go()
        controller = Controller(campaign, self)
        controller.changed.connect(self._changed)
        controller.paper_returned.connect(self._take_from_paper)
        self._backups = AutoBackup(controller)
        self.preferences.note_opened(campaign.path)
        state = campaign.state
        last = self.preferences.text("workspace", "Play")
        self._show_view(Phones(controller), "Play" if state.fight else last if state.characters else "Roster")
        if notice := conflict_notice(campaign.path):
            tell(self, "Two versions of this campaign", notice)
        if draft_path(campaign).exists():
            QTimer.singleShot(0, controller, partial(controller.tell, _HALF_TYPED))

    def open_file(self, path: Path | None = None) -> None:
        path = path or files.ask_open(self, "Open a campaign", files.CAMPAIGNS)
        is_open = path and self.view and path.resolve() == self.controller.campaign.path
        news: list[str] = []
        if path and not is_open and (campaign := open_campaign(self, path, lambda: news.append(_UPGRADED))):
            self.show_campaign(campaign)
            for notice in news:
                # Once the new view is laid out.
                QTimer.singleShot(0, self.controller, partial(self.controller.tell, notice))

    def new_campaign(self) -> None:
        NewCampaignDialog(self, self._show_new).open()

    def begin_guide(self, kind: str) -> None:
        assert self.view, "no campaign is open"
        self.view.guide.begin(kind)

    def open_sample(self) -> None:
        """Each time it is a fresh copy, so that an old one that was played in is kept."""
        from ebbtide.session.transfer import create_sample

        path = unused_path("The Sunken Stair")
        try:
            make_folder(path.parent)
            self.show_campaign(create_sample(path))
        except Refusal as refusal:
            tell(self, "The sample could not be made", str(refusal))
        else:
            self.go("Play")
            self.begin_guide("tour")

    def begin_adventure(self, game: GameKey) -> None:
        """Make a campaign of that game alone, named after its starter adventure, and offer the adventure."""
        from ebbtide.exchange.adventures import adventure_for

        name = adventure_for(game).name
        path = unused_path(name)
        try:
            make_folder(path.parent)
            self.show_campaign(Campaign.create_from(path, State(Party(name, (game,), preparing=True))))
        except Refusal as refusal:
            tell(self, "The campaign could not be made", str(refusal))
        else:
            assert self.controller, "the campaign was just shown"
            openers.adventure(self.controller, self)

    def import_campaign(self) -> None:
        if path := exchange.import_campaign(self):
            self.open_file(path)

    def restore_backup(self) -> None:
        from ebbtide_gui.dialogs.recovery.actions import restore_backup

        if path := restore_backup(self, self.controller.campaign.path if self.view else None):
            self.open_file(path)

    def close_campaign(self) -> None:
        self._let_go()
        welcome = Welcome(self.open_sample, self.new_campaign, self.open_file, self.begin_adventure)
        self.setCentralWidget(welcome)
        welcome.setFocus()
        self.setWindowTitle("Ebbtide")
        self.campaign_shown.emit()
        show_unsaved_text(self)

    def change_look(self, setting: str, value: str) -> None:
        self.preferences.keep(setting, value)
        self._apply_look()
        if setting == "text_size" and self.view:
            # Sizes are fixed as screens are built, so build them again around the same campaign.
            self.view.shut()
            set_unsaved_text_aside(self, self.controller)
            opened = self.view.to_reveal | {name: one.revealed() for name, one in self.view.workspaces.items()}
            self._show_view(self.view.phones, self.view.current, opened)
            self.controller.asked.emit()
        elif setting == "text_size":
            self.close_campaign()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._let_go()
        super().closeEvent(event)

    def _take_from_paper(self) -> None:
        openers.from_paper(self.controller, self)

    def _show_new(self, campaign: Campaign) -> None:
        self.show_campaign(campaign)
        self.begin_guide("checklist")

    def _show_view(self, phones: Phones, workspace: str, opened: dict[str, int] | None = None) -> None:
        self.view = CampaignView(phones.controller, phones)
        self.view.to_reveal = opened or {}
        self.setCentralWidget(self.view)
        self.view.go(workspace)
        self._show_name()
        show_unsaved_text(self)

    def _changed(self, before: State) -> None:
        party = self.controller.state.party
        if (party.name, party.games) != (before.party.name, before.party.games):
            self._show_name()

    def _show_name(self) -> None:
        # Qt reads [*] in a title as its mark for unsaved changes, and a doubled one as itself.
        self.setWindowTitle(f"{self.controller.state.party.name.replace('[*]', '[*][*]')} — Ebbtide")
        self.campaign_shown.emit()

    def _apply_look(self) -> None:
        apply_theme(self.preferences.theme, self.preferences.text_size)

    def _let_go(self) -> None:
        if self.view is None or self._backups is None:
            return
        view, controller = self.view, self.controller
        view.shut()
        view.phones.turn_off()
        set_unsaved_text_aside(self, controller)
        for dialog in self.findChildren(QDialog):
            if not isinstance(dialog, NewCampaignDialog):
                dialog.reject()
        self.preferences.keep("workspace", view.current)
        view.hide()
        self.view = None
        self._backups.finish(lambda work: wait_for(self, "Backing up", work, can_cancel=False))
        controller.campaign.close()
        view.deleteLater()
        controller.deleteLater()
