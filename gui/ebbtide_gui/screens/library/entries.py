"""One tab of the Library: its list, the editor, and what stands beside that."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker

from ebbtide.model.library import knowers, library_of
from ebbtide.model.power import Condition, Power
from ebbtide.model.power_shapes import first_draft
from ebbtide.moves.move import call
from ebbtide_gui.dialogs import openers
from ebbtide_gui.dialogs.exchange import actions as exchange
from ebbtide_gui.dialogs.library.catalogue import CatalogueDialog
from ebbtide_gui.dialogs.library.editing import EntryDialog
from ebbtide_gui.panels.library.beside import Beside, some_names, with_its_card
from ebbtide_gui.panels.library.condition_editor import ConditionEditor
from ebbtide_gui.panels.library.entry_binding import EntryBinding
from ebbtide_gui.panels.library.entry_list import EntryList
from ebbtide_gui.panels.library.power_editor import PowerEditor
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.entity_list import EntityList
from ebbtide_gui.widgets.layout import empty_screen
from ebbtide_gui.widgets.list_editor import ListEditor
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px

_ADVICE = {
    Power: "A power is a spell, a class ability or a boss's move. Add one of ours and change it, or write your own.",
    Condition: "A condition is something that lasts, such as a poison. Add one of ours, or write your own.",
}


class Entries(ListEditor):
    binding: EntryBinding
    binding_kind = EntryBinding

    def __init__(self, controller: Controller, kind: type[Power] | type[Condition]) -> None:
        super().__init__(controller, f"{kind.__name__.lower()}s", kind, str)
        self.editor = (PowerEditor if kind is Power else ConditionEditor)(self.binding, self.name)
        self.beside = Beside(controller)
        self.binding.previewed.connect(self.beside.preview)
        self.binding.condition_wanted.connect(self._edit_condition)
        browse = Button("Browse the catalogue", self._browse, "primary")
        importing = Button("Import…", partial(exchange.bring_in, controller, self))
        empty = empty_screen(f"No {self.field} here", _ADVICE[kind], browse, importing)
        self.more = Button("Import, share, print…", self._offer_files, "small")
        page = with_its_card(self.editor, self.beside)
        self.lay_out(page, empty, Button("Catalogue…", self._browse, "small"), self.more)

    @property
    def entities(self) -> Mapping[int, Any]:
        entries: Mapping[int, Any] = getattr(library_of(self.controller.state), self.field)
        return entries

    def make_list(self, subtitle: object) -> EntityList:
        return EntryList(self.controller, self.field.title())

    def prepare(self) -> Iterator[None]:
        """Fill the list, what stands beside the editor, and the editor, one after another."""
        if not self.list.current:
            with QSignalBlocker(self.list):
                self.refresh()
            yield
        if entry := self.subject():
            self.beside.show_entry(entry)
            yield
        yield from super().prepare()

    def show_subject(self) -> None:
        entry = self.subject()
        if entry:
            self.editor.fit_to_subject()
        super().show_subject()
        if entry:
            self.beside.show_entry(entry)

    def blank(self, name: str) -> Any:
        return first_draft(name) if self.kind is Power else Condition(0, name)

    def discard(self) -> None:
        entry = self.subject()
        names = [one.name for one in knowers(self.controller.state, entry)] if isinstance(entry, Power) else []
        if not names:
            self._discard(entry)
            return
        dialog = Dialog(self, f"Delete {shortened(entry.name, 40)}?")
        verb = "knows" if len(names) == 1 else "know"
        who = Label(f"{some_names(names)} {verb} it, and will forget it. Undo brings it all back.", wrap=True)
        who.setMinimumWidth(px(380))
        dialog.body.addWidget(who)
        dialog.add_buttons("Delete", partial(self._discard, entry))
        dialog.open()

    def _discard(self, entry: Power | Condition) -> None:
        if self.controller.play(call("discard", key=entry.id)):
            back = self.entities.get(entry.id)
            done = f"{back.name} is as the rules have it again" if back else f"{entry.name} is deleted"
            self.controller.tell(f"{done}. Undo brings yours back." if back else f"{done}. Undo brings it back.")

    def _browse(self) -> None:
        CatalogueDialog(self.controller, self, self.kind).open()

    def _edit_condition(self, condition: Condition) -> None:
        EntryDialog(self.controller, self, condition).open()

    def _offer_files(self) -> None:
        menu, controller, entry = Menu(self), self.controller, self.subject()
        menu.add("Import a share file…", partial(exchange.bring_in, controller, self))
        if entry:
            menu.add(f"Share {shortened(entry.name, 40)}…", partial(exchange.share, controller, self, entry))
        menu.add("Share the library…", partial(exchange.share, controller, self, "powers"))
        menu.add("Print the party's cards…", partial(openers.print_pages, controller, self, "cards"))
        menu.add("Print every card…", partial(openers.print_pages, controller, self, "library"))
        menu.open_once(self.more)
