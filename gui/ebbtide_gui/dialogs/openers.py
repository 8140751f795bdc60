"""Opening a dialog from a menu, a button or a key. Each loads when first opened, so the launch pays for none."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from ebbtide.moves.move import Call
from ebbtide_gui.services.controller import Controller

if TYPE_CHECKING:
    from ebbtide_gui.dialogs.loot import LootDialog


def loot(controller: Controller, parent: QWidget) -> "LootDialog | None":
    from ebbtide_gui.dialogs.loot import show_loot

    return show_loot(controller, parent)


def rest(controller: Controller, parent: QWidget) -> None:
    from ebbtide_gui.dialogs.rest import show_rest

    show_rest(controller, parent)


def new_session(controller: Controller, parent: QWidget) -> None:
    from ebbtide_gui.dialogs.new_session import show_new_session

    show_new_session(controller, parent)


def from_paper(controller: Controller, parent: QWidget) -> None:
    from ebbtide_gui.dialogs.paper.dialog import PaperDialog

    PaperDialog(controller, parent).open()


def new_party(controller: Controller, parent: QWidget) -> None:
    from ebbtide_gui.dialogs.new_party import NewPartyDialog

    NewPartyDialog(controller, parent.window()).open()


def ready_encounters(controller: Controller, parent: QWidget) -> None:
    from ebbtide_gui.dialogs.ready_encounters import ReadyEncountersDialog

    ReadyEncountersDialog(controller, parent).open()


def adventure(controller: Controller, parent: QWidget) -> None:
    from ebbtide_gui.dialogs.adventures import AdventureDialog

    AdventureDialog(controller, parent.window()).open()


def build_encounter(controller: Controller, parent: QWidget) -> None:
    from ebbtide_gui.panels.forecast.building import BuildingDialog

    BuildingDialog(controller, parent).open()


def edit_map(controller: Controller, parent: QWidget, zone: int) -> None:
    from ebbtide_gui.dialogs.map_editing import MapDialog

    MapDialog(controller, parent, zone).open()


def stash(controller: Controller, parent: QWidget) -> None:
    from ebbtide_gui.dialogs.stash import show_stash

    show_stash(controller, parent)


def shop(controller: Controller, parent: QWidget, key: int = 0) -> None:
    from ebbtide_gui.dialogs.items.shop import show_shop

    show_shop(controller, parent, key)


def pick_item(controller: Controller, parent: QWidget, title: str, taking: Callable[[str], Call]) -> None:
    from ebbtide_gui.dialogs.items.picker import ItemPicker

    ItemPicker(controller, parent, title, taking).open()


def dice_tray(controller: Controller, parent: QWidget) -> None:
    from ebbtide_gui.dialogs.dice.tray import show_dice_tray

    show_dice_tray(controller, parent)


def live_forecast(controller: Controller, parent: QWidget) -> None:
    from ebbtide_gui.panels.forecast.live import show_live_forecast

    show_live_forecast(controller, parent)


def manual(parent: QWidget) -> None:
    from ebbtide_gui.dialogs.manual import show_manual

    show_manual(parent)


def check_campaign(controller: Controller, parent: QWidget) -> None:
    from ebbtide_gui.dialogs.recovery.actions import check_campaign

    check_campaign(controller, parent)


def save_a_copy(controller: Controller, parent: QWidget) -> None:
    from ebbtide_gui.dialogs.recovery.actions import save_a_copy

    save_a_copy(controller, parent)


def someone_new(controller: Controller, parent: QWidget, box: QWidget | None = None) -> None:
    from ebbtide_gui.dialogs.someone_new import show_someone_new

    show_someone_new(controller, parent, box)


def recap(controller: Controller, parent: QWidget, session: int | None = None) -> None:
    from ebbtide_gui.dialogs.recap import write_recap

    write_recap(controller, session)


def send_recap(controller: Controller, parent: QWidget, session: int | None = None) -> None:
    from ebbtide_gui.dialogs.recap import RecapDialog

    RecapDialog(controller, parent, session).open()


def print_note(controller: Controller, parent: QWidget, key: int) -> None:
    from ebbtide_gui.printing.dialog import show_order
    from ebbtide_gui.printing.order import Order

    show_order(controller, parent, Order("note", note=key))


def print_pages(
    controller: Controller,
    parent: QWidget,
    what: str = "summaries",
    characters: Sequence[int] = (),
    encounter: int | None = None,
) -> None:
    from ebbtide_gui.printing.dialog import show_print_dialog

    show_print_dialog(controller, parent, what, characters, encounter)


def level_up(controller: Controller, parent: QWidget) -> None:
    from ebbtide_gui.dialogs.level_up import LevelUpDialog

    if party := controller.state.present or controller.state.roster:
        LevelUpDialog(controller, parent, party[0]).open()
    else:
        controller.tell("There is nobody to level up. Add the party first.", refusal=True)
