"""The menu bar. Qt moves Quit and About to where each platform keeps them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from ebbtide import __version__
from ebbtide.model.state import GAME_KEYS
from ebbtide.model.tiers import has_group_tier, has_own_tiers
from ebbtide.moves.move import call
from ebbtide.views.registry import VIEWS
from ebbtide_gui.dialogs import openers
from ebbtide_gui.dialogs.exchange import actions as exchange
from ebbtide_gui.dialogs.exchange import notes
from ebbtide_gui.panels.games.registry import workspaces_off
from ebbtide_gui.screens.fight.moves import fill_move_menu, read_rule
from ebbtide_gui.screens.fight.workspace import FightWorkspace
from ebbtide_gui.services.preferences import TEXT_SIZES, Preferences
from ebbtide_gui.shell.campaign_view import CampaignView
from ebbtide_gui.shell.campaign_window import CampaignWindow
from ebbtide_gui.shell.screen_registry import SCREENS
from ebbtide_gui.shell.welcome import CREDIT
from ebbtide_gui.widgets.buttons import Menu, end_editing
from ebbtide_gui.widgets.dialog import tell
from ebbtide_gui.widgets.name_box import SOMEONE_NEW_KEY
from ebbtide_gui.widgets.text import literal, shortened

Key = QKeySequence.StandardKey
_SMALL_PRINT = (
    "It opens no network connection until you turn on the players' phones. It uses Qt under the LGPL; the native app "
    "has each library's licence in NOTICES.txt, beside the program."
)


class Menus:
    def __init__(self, window: CampaignWindow) -> None:
        self.window = window
        # What is greyed until a campaign is open.
        self.needing: list[QAction] = []
        self.places: dict[str, QAction] = {}
        for title, fill in (
            ("&File", self._file),
            ("&Edit", self._edit),
            ("&Campaign", self._campaign),
            ("&Moves", self._moves),
            ("&View", self._view),
            ("&Help", self._help),
        ):
            menu = Menu(window)
            menu.setTitle(title)
            window.menuBar().addMenu(menu)
            fill(menu)
        window.campaign_shown.connect(self.refresh)

    def refresh(self) -> None:
        for action in self.needing:
            action.setEnabled(self.window.view is not None)
        off = workspaces_off(self.window.controller.state) if self.window.view else set()
        for name, action in self.places.items():
            action.setVisible(name not in off)
        party = self.window.controller.state.party if self.window.view else None
        self._group_tier.setVisible(party is None or has_group_tier(party))
        self._level_up.setVisible(party is None or has_own_tiers(party))

    def _add(
        self, menu: Menu, text: str, action: Callable[[], object], key: Key | str = "", needs: bool = True
    ) -> QAction:
        def run() -> None:
            end_editing(self.window)
            action()

        added = menu.add(text, run)
        added.setToolTip("")
        added.setShortcuts([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
        if needs:
            self.needing.append(added)
        return added

    def _opens(self, menu: Menu, text: str, dialog: Callable[..., object], *more: Any, key: Key | str = "") -> QAction:
        return self._add(menu, text, lambda: dialog(self.window.controller, self.window, *more), key)

    def _plays(self, menu: Menu, text: str, move: str) -> QAction:
        return self._add(menu, text, lambda: self.window.controller.play(call(move)))

    def _file(self, menu: Menu) -> None:
        window = self.window
        self._add(menu, "New campaign…", window.new_campaign, Key.New, needs=False)
        self._add(menu, "Open…", window.open_file, Key.Open, needs=False)
        recent = menu.submenu("Open recent")
        recent.aboutToShow.connect(partial(self._fill_recent, recent))
        self._add(menu, "Open the sample", window.open_sample, needs=False)
        self._add(menu, "Close", window.close_campaign, Key.Close)
        menu.addSeparator()
        imports, exports = menu.submenu("Import"), menu.submenu("Export")
        for kind in ("characters", "enemies"):
            self._opens(imports, f"{kind.title()} from a spreadsheet…", exchange.import_table, kind)
            self._opens(imports, f"{kind.title()} from copied cells…", exchange.paste_table, kind)
            self._opens(exports, f"{kind.title()} to a spreadsheet…", exchange.export_table, kind)
        self._opens(imports, "Items from a spreadsheet…", exchange.import_items)
        self._opens(exports, "Items to a spreadsheet…", exchange.export_items)
        self._opens(imports, "A folder of notes…", notes.import_notes)
        self._opens(imports, "A share file…", exchange.bring_in)
        self._add(imports, "A whole campaign from JSON…", window.import_campaign, needs=False)
        self._opens(exports, "The notes to a folder…", notes.export_notes, False)
        for what in ("bestiary", "powers", "house rules"):
            self._opens(exports, f"The {what} as a share file…", exchange.share, what)
        self._opens(exports, "The whole campaign as JSON…", exchange.export_campaign)
        for_players = menu.submenu("Export for players")
        self._opens(for_players, "A recap…", openers.send_recap)
        self._opens(for_players, "The shared notes to a folder…", notes.export_notes, True)
        self._opens(for_players, "Characters, without secrets…", exchange.export_table, "characters", True)
        self._opens(for_players, "The enemies that they have met…", exchange.export_table, "enemies", True)
        menu.addSeparator()
        self._opens(menu, "Save a copy…", openers.save_a_copy, key=Key.SaveAs)
        self._add(menu, "Restore a backup…", window.restore_backup, needs=False)
        self._opens(menu, "Check the campaign…", openers.check_campaign)
        menu.addSeparator()
        self._opens(menu, "Print…", openers.print_pages, key=Key.Print)
        self._opens(menu, "Back from paper…", openers.from_paper)
        menu.addSeparator()
        self._add(menu, "Quit", window.close, "Ctrl+Q", needs=False).setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_recent(self, menu: Menu) -> None:
        menu.clear()
        for path in Preferences().recent:
            menu.add(
                path.stem,
                partial(self.window.open_file, path),
                "" if path.is_file() else f"{path} is not there.",
                tip=str(path),
            )
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _edit(self, menu: Menu) -> None:
        undo = self._add(menu, "Undo", lambda: self.window.controller.undo(), Key.Undo)
        redo = self._add(menu, "Redo", lambda: self.window.controller.redo(), Key.Redo)
        menu.aboutToShow.connect(partial(self._name_undo, undo, redo))
        menu.addSeparator()
        for text, key in (("Cut", Key.Cut), ("Copy", Key.Copy), ("Paste", Key.Paste), ("Select All", Key.SelectAll)):
            action = menu.add(text, partial(self._press, key))
            action.setToolTip("")
            # The key is only shown, since each field and list reads it for itself.
            action.setShortcut(key)
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            # By these very words macOS finds the items that serve its own file dialogs.
            action.setMenuRole(QAction.MenuRole.TextHeuristicRole)
        menu.addSeparator()
        self._add(menu, "Type a move, or find", lambda: self._view_of().command_bar.begin(), "Ctrl+K")
        self._add(menu, "Search everything", lambda: self.window.controller.show("Story", ""), "Ctrl+Shift+F")
        self._add(menu, "Keys…", self._rebind)

    def _press(self, key: Key) -> None:
        keys = QKeySequence(key)[0]  # type: ignore[index]
        if focus := QApplication.focusWidget() or self.window.focusWidget():
            QApplication.sendEvent(focus, QKeyEvent(QEvent.Type.KeyPress, keys.key(), keys.keyboardModifiers()))

    def _name_undo(self, undo: QAction, redo: QAction) -> None:
        campaign = self.window.controller.campaign if self.window.view else None
        for action, verb, entry in (
            (undo, "Undo", campaign and campaign.next_undo()),
            (redo, "Redo", campaign and campaign.next_redo()),
        ):
            action.setText(literal(f"{verb}: {shortened(entry.label, 50)}") if entry else verb)

    def _view_of(self) -> CampaignView:
        assert self.window.view
        return self.window.view

    def _fight(self) -> FightWorkspace:
        """Made if need be, but not gone to."""
        fight = self._view_of().workspace("Play")
        assert isinstance(fight, FightWorkspace)
        fight.controls.bind()
        return fight

    def _rebind(self) -> None:
        from ebbtide_gui.shell.rebinding import show_keys

        show_keys(self._fight())

    def _campaign(self, menu: Menu) -> None:
        self._opens(menu, "New game session…", openers.new_session)
        self._plays(menu, "New scene", "new scene")
        self._opens(menu, "Rest…", openers.rest, key="Ctrl+R")
        self._opens(menu, "Loot…", openers.loot, key="Ctrl+L")
        self._level_up = self._opens(menu, "Level up…", openers.level_up)
        # In the command bar, `level up` alone is the selected character's move.
        self._level_up.setData("party level up")
        self._opens(menu, "Stash…", openers.stash)
        self._opens(menu, "Shop…", openers.shop)
        self._opens(menu, "Dice tray…", openers.dice_tray, key="Ctrl+D")
        self._opens(menu, "Someone new…", openers.someone_new, key=SOMEONE_NEW_KEY)
        self._plays(menu, "Write in the log…", "note")
        self._plays(menu, "Tell the players…", "tell")
        self._opens(menu, "Recap…", openers.recap)
        menu.addSeparator()
        self._opens(menu, "Add the party…", openers.new_party)
        self._opens(menu, "Starter adventure…", openers.adventure)
        self._opens(menu, "Ready encounters…", openers.ready_encounters)
        menu.addSeparator()
        self._plays(menu, "Rename…", "rename campaign")
        self._group_tier = self._plays(menu, "Set the group's Tier…", "tier")
        games = menu.submenu("Games")
        self.needing.append(games.menuAction())
        games.aboutToShow.connect(partial(self._fill_games, games))

    def _fill_games(self, menu: Menu) -> None:
        menu.clear()
        controller = self.window.controller
        for game in GAME_KEYS:
            on = controller.state.plays(game)
            switch = partial(controller.play, call("game", game=game, switch="off" if on else "on"))
            action = menu.add(VIEWS[game].name, switch, tip="Turning a game off hides its data, and loses none.")
            action.setCheckable(True)
            action.setChecked(on)

    def _moves(self, menu: Menu) -> None:
        self.needing.append(menu.menuAction())
        menu.aboutToShow.connect(partial(self._fill_moves, menu))
        # macOS hides a menu that is empty.
        menu.addAction("Moves")

    def _fill_moves(self, menu: Menu) -> None:
        menu.clear()
        for old in menu.findChildren(Menu):
            old.deleteLater()
        fill_move_menu(menu, self.window.controller, self._fight().keys)

    def _view(self, menu: Menu) -> None:
        for number, name in enumerate(SCREENS, 1):
            self.places[name] = self._add(menu, name, partial(self.window.go, name), f"Ctrl+{number}")
        menu.addSeparator()
        self._add(menu, "Player screen", lambda: self._view_of().show_player_screen(), "Ctrl+Shift+P")
        self._add(menu, "Players' phones…", lambda: self._view_of().phones_button.open_panel())
        menu.addSeparator()
        preferences = Preferences()
        themes = [("system", "As the system"), ("dark", "Dark"), ("light", "Light")]
        self._one_of(menu.submenu("Theme"), "theme", themes, preferences.theme)
        self._one_of(
            menu.submenu("Text size"),
            "text_size",
            [(str(size), f"{size}%") for size in TEXT_SIZES],
            str(preferences.text_size),
        )

    def _one_of(self, menu: Menu, setting: str, options: list[tuple[str, str]], chosen: str) -> None:
        group = QActionGroup(menu)
        for value, name in options:
            action = self._add(menu, name, partial(self.window.change_look, setting, value), needs=False)
            action.setCheckable(True)
            action.setChecked(value == chosen)
            group.addAction(action)

    def _help(self, menu: Menu) -> None:
        self._add(menu, "Manual…", partial(openers.manual, self.window), needs=False)
        self._add(menu, "First steps", partial(self.window.begin_guide, "checklist"))
        self._add(menu, "Rule book", self._read_rule, "F1")
        self._add(menu, "Show the keys…", self._rebind)
        about = f"Version {__version__}\n\n{CREDIT}\n\n{_SMALL_PRINT}"
        self._add(menu, "About Ebbtide", partial(tell, self.window, "About Ebbtide", about), needs=False).setMenuRole(
            QAction.MenuRole.AboutRole
        )

    def _read_rule(self) -> None:
        """At the rule for the move under the pointer, or else for the move in progress."""
        view = self._view_of()
        shown, pending = view.workspaces[view.current], view.controller.pending
        pointed = shown.moves.move_pointed_at() if isinstance(shown, FightWorkspace) else ""
        read_rule(view.controller, pointed or (pending.call.move if pending else ""))
