"""The Roster: who is at the table, and each one's sheet."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QBoxLayout, QStackedWidget, QWidget

from ebbtide.model.character import Character
from ebbtide.model.names import unused_name
from ebbtide.model.tiers import has_own_tiers
from ebbtide.moves.move import call
from ebbtide_gui.dialogs import openers
from ebbtide_gui.dialogs.level_up import LevelUpDialog
from ebbtide_gui.screens.roster.roll_call import RollCall
from ebbtide_gui.screens.roster.sheet import Sheet
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button, Menu, tool
from ebbtide_gui.widgets.layout import column, empty_screen, frame, row, scrolling
from ebbtide_gui.widgets.reflow import beside
from ebbtide_gui.widgets.text import Elided, Label
from ebbtide_gui.widgets.workspace import Workspace


class RosterWorkspace(Workspace):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.export_button = tool("Export…", "export", self._export, "Every character, as a spreadsheet")
        self._known = set(controller.state.characters)
        self.list = RollCall(controller.campaign.portrait)
        self.list.picked.connect(self._show_chosen)
        self.list.ticked.connect(self._toggle_attendance)
        self.headcount = Elided(role="dim")
        self.all_here = tool("All present", "account-check", lambda: self._mark_all("present"))
        self.none_here = tool("All absent", "account-off", lambda: self._mark_all("absent"))
        self.retire = tool("Retire", "exit-run", self._retire)
        self.sheet = Sheet(controller, self.chosen, self._sheet_buttons())
        self.page = scrolling(column(self.sheet))
        self.no_match = empty_screen(
            "Nobody matches", "Search by name, player, species, or absent or retired.", icon="magnify"
        )
        self.empty = empty_screen(
            "No characters yet",
            "Make the first one, name the whole party at once, or bring it in from a spreadsheet.",
            Button("New character", self._create, "primary"),
            Button("Name them all…", lambda: openers.new_party(controller, self)),
            Button("Import…", self._import),
            Button("Paste", self._paste, tip="Rows copied from a spreadsheet, with their headings"),
            icon="account-group",
        )
        self.side = self._side()
        self.pages = QStackedWidget()
        for page in (self.page, self.no_match, self.empty):
            self.pages.addWidget(page)
        self.setLayout(beside(self.side, 248, self.pages))

    def chosen(self) -> Character | None:
        return self.controller.state.characters.get(self.list.current)

    def refresh(self) -> None:
        state = self.controller.state
        arrived, self._known = set(state.characters) - self._known, set(state.characters)
        self.list.show_things(sorted(state.roster, key=lambda one: one.attendance == "retired"))
        # One who was just made, copied or brought back by Undo is the one that the GM wants to see.
        if len(arrived) == 1:
            self.list.pick(arrived.pop())
        present, absent = len(state.present), len(self._those("absent"))
        self.headcount.setText(f"{present} of {present + absent} present")
        self.all_here.bar("" if absent else "Nobody is absent.", "All present")
        self.none_here.bar("" if present else "Nobody is present.", "All absent: then tick those who came")
        self.side.setVisible(bool(state.characters))
        self._show_chosen()

    def reveal(self, entity: Any) -> None:
        if isinstance(entity, Character):
            self.refresh()
            self.list.pick(entity.id)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # A focus proxy would make Tab jump over the search box.
        if self._known:
            self.list.view.setFocus()

    def _side(self) -> QWidget:
        imports = tool("Import…", "import", self._import, "From a spreadsheet")
        paste = tool("Paste", "content-paste", self._paste, "Rows copied from a spreadsheet, with their headings")
        parts = (
            row(Label("Roster", "title"), None, self.headcount),
            (self.list, 1),
            row(self.all_here, self.none_here, spacing=0),
            Button("New character", self._create, "suggested", icon="account-plus"),
            row(imports, paste, self.export_button, spacing=0),
        )
        return frame(column(*parts, spacing=5, margins=(6, 10, 6, 8)), "left")

    def _sheet_buttons(self) -> QBoxLayout:
        def button(text: str, icon: str, action: Callable[[Character], object], tip: str) -> Button:
            return tool(text, icon, lambda: (character := self.chosen()) and action(character), tip)

        self.level_up = button(
            "Level up", "chevron-triple-up", self._level_up, "Raise the party's Tiers, with maxima and powers"
        )
        return row(
            self.level_up,
            button("Print…", "printer", self._print, "Their one-page summary"),
            button("Share…", "share-variant", self._share, "Save them as a file for another campaign"),
            button("Duplicate", "content-copy", self._duplicate, "Start another character from this sheet"),
            self.retire,
            button("Delete", "delete-outline", self._delete, "Undo brings them back"),
            spacing=0,
        )

    def _level_up(self, character: Character) -> None:
        LevelUpDialog(self.controller, self, character).open()

    def _show_chosen(self) -> None:
        character = self.chosen()
        self.pages.setCurrentWidget(self.page if character else self.no_match if self._known else self.empty)
        if character:
            retired = character.attendance == "retired"
            self.retire.relabel("Bring back" if retired else "Retire")
            self.retire.bar("", "Mark them present again" if retired else "Retire: keep their sheet, out of play")
            self.level_up.setVisible(has_own_tiers(self.controller.state.party))
            self.sheet.refresh()

    def _those(self, attendance: str) -> tuple[int, ...]:
        return tuple(one.id for one in self.controller.state.roster if one.attendance == attendance)

    def _mark_all(self, attendance: str) -> None:
        self.controller.play(call(attendance, who=self._those("absent" if attendance == "present" else "present")))

    def _toggle_attendance(self, who: int) -> None:
        self.controller.play(call("absent" if who in self._those("present") else "present", who=(who,)))

    def _retire(self) -> None:
        who = self.list.current
        self.controller.play(call("present" if who in self._those("retired") else "retire", who=(who,)))

    def _create(self) -> None:
        name = unused_name("New character", (one.name for one in self.controller.state.roster))
        if self.controller.play(call("new character", name=name)):
            self._offer_name()

    def _duplicate(self, character: Character) -> None:
        if self.controller.play(call("duplicate", who=character.id)):
            self._offer_name()

    def _offer_name(self) -> None:
        self.sheet.name.setFocus()
        self.sheet.name.selectAll()

    def _delete(self, character: Character) -> None:
        if self.controller.play(call("delete", who=character.id)):
            self.controller.tell(f"{character.name} is deleted. Undo brings them back.")

    def _import(self) -> None:
        from ebbtide_gui.dialogs.exchange.actions import import_table

        import_table(self.controller, self, "characters")

    def _paste(self) -> None:
        from ebbtide_gui.dialogs.exchange.actions import paste_table

        paste_table(self.controller, self, "characters")

    def _export(self) -> None:
        from ebbtide_gui.dialogs.exchange.actions import export_table

        menu, export = Menu(self), partial(export_table, self.controller, self, "characters")
        menu.add("For players, without secrets…", partial(export, True))
        menu.add("For me, with everything…", export)
        menu.open_once(self.export_button)

    def _share(self, character: Character) -> None:
        from ebbtide_gui.dialogs.exchange.actions import share

        share(self.controller, self, character)

    def _print(self, character: Character) -> None:
        from ebbtide_gui.printing.dialog import show_print_dialog

        show_print_dialog(self.controller, self, "summaries", [character.id])
