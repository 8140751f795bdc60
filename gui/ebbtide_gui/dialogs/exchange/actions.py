"""What the menus, buttons and drops do. The dialogs and the file readers load only when one is used."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from ebbtide import Campaign, Refusal
from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.names import counted
from ebbtide_gui.dialogs.exchange.notes import import_notes
from ebbtide_gui.dialogs.exchange.waiting import waiting
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets import files
from ebbtide_gui.widgets.dialog import Dialog, tell
from ebbtide_gui.widgets.fields import CheckField
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.waiting import GaveUp, wait_for, wait_for_reading

if TYPE_CHECKING:
    from ebbtide.exchange.sharing.packing import Shareable
    from ebbtide.exchange.sharing.share_file import Shared, WholeCampaign
    from ebbtide.exchange.spreadsheets.columns import Kind
    from ebbtide.exchange.spreadsheets.grid import Grid

_SHEETS = "Spreadsheets and stat blocks (*.csv *.tsv *.xlsx *.xls *.ods *.md *.txt *.json);;All files (*)"
_SHEET_FORMATS = "Excel workbook (*.xlsx);;CSV (*.csv);;Tab-separated (*.tsv)"
_JSON = "Ebbtide share files (*.json)"


def import_table(controller: Controller, parent: QWidget, kind: "Kind | None", path: Path | None = None) -> None:
    from ebbtide.exchange.sources import read_sheets

    if path := path or files.ask_open(parent, f"Import {kind or 'a spreadsheet'}", _SHEETS):
        state = controller.state
        _preview(controller, parent, kind, "Nothing was imported", lambda: read_sheets(Path(path), state))


def paste_table(controller: Controller, parent: QWidget, kind: "Kind | None") -> None:
    import_text(controller, parent, "the clipboard", QGuiApplication.clipboard().text(), kind)


def import_text(controller: Controller, parent: QWidget, source: str, text: str, kind: "Kind | None" = None) -> None:
    """Preview the cells or the stat blocks that a text holds."""
    from ebbtide.exchange.sources import rows_in

    state = controller.state

    def read() -> "list[Grid]":
        if not (grid := rows_in(source, text, state)).rows:
            raise Refusal(
                f"{source} holds no cells and no stat block. Copy a stat block, or cells with their headings."
            )
        return [grid]

    _preview(controller, parent, kind, "Nothing was imported", read)


def copy_stat_block(controller: Controller, enemy: Enemy) -> None:
    from ebbtide.exchange.stat_blocks.own_text import enemy_as_text

    QGuiApplication.clipboard().setText(enemy_as_text(controller.state, enemy))
    controller.tell(f"Copied {enemy.name} as text, secrets included. Any Bestiary can paste it.")


def scale_enemy(controller: Controller, parent: QWidget, enemy: Enemy) -> None:
    from ebbtide_gui.dialogs.exchange.scale_enemy import ScaleEnemy

    ScaleEnemy(controller, parent, enemy).open()


def _preview(
    controller: Controller, parent: QWidget, kind: "Kind | None", failure: str, read: "Callable[[], list[Grid]]"
) -> None:
    from ebbtide.exchange.spreadsheets.item_table import is_of_items
    from ebbtide.exchange.spreadsheets.table_import import first_reading
    from ebbtide_gui.dialogs.exchange.table_preview import TablePreview

    state = controller.state

    def understand(watch: Any) -> Any:
        grids = read()
        return grids if kind is None and is_of_items(grids) else first_reading(state, grids, kind, watch)

    with _explained(parent, failure), suppress(GaveUp):
        found = wait_for(parent, "Reading the sheet", understand)
        if isinstance(found, list):
            _preview_items(controller, parent, lambda: found)
        else:
            TablePreview(controller, parent, found).open()


def import_items(controller: Controller, parent: QWidget) -> None:
    from ebbtide.exchange.sources import read_sheets

    if path := files.ask_open(parent, "Import items", _SHEETS):
        state = controller.state
        with _explained(parent, "Nothing was imported"), suppress(GaveUp):
            _preview_items(controller, parent, lambda: read_sheets(Path(path), state))


def _preview_items(controller: Controller, parent: QWidget, read: "Callable[[], list[Grid]]") -> None:
    from ebbtide.exchange.spreadsheets.item_table import plan_items
    from ebbtide_gui.dialogs.items.import_preview import ItemsPreview

    state = controller.state
    ItemsPreview(controller, parent, wait_for(parent, "Reading the items", lambda _: plan_items(state, read()))).open()


def export_items(controller: Controller, parent: QWidget) -> None:
    from ebbtide.exchange.spreadsheets.item_table import items_table
    from ebbtide.exchange.spreadsheets.table_export import write_table

    state = controller.state
    if path := files.ask_save(parent, "Export items", f"{state.party.name} items.xlsx", _SHEET_FORMATS):
        with _explained(parent, "Nothing was exported"):
            wait_for(parent, "Exporting", lambda _: write_table(items_table(state), "items", path, True), False)
            controller.tell(f"Exported {counted(len(state.items), 'item')} to {path.name}.")


def export_table(controller: Controller, parent: QWidget, kind: "Kind", players: bool = False) -> None:
    from ebbtide.exchange.spreadsheets.table_export import write_table
    from ebbtide.exchange.spreadsheets.table_import import NOUNS
    from ebbtide.session.tables import spreadsheet

    what = kind + " for players" * players
    if path := files.ask_save(parent, f"Export {what}", f"{controller.state.party.name} {what}.xlsx", _SHEET_FORMATS):
        with _explained(parent, "Nothing was exported"):
            campaign = controller.campaign
            rows = wait_for_reading(parent, "Exporting", campaign, lambda it, _: spreadsheet(it, kind, players))
            wait_for(parent, "Exporting", lambda watch: write_table(rows, kind, path, for_excel=True), False)
            controller.tell(f"Exported {counted(len(rows) - 1, NOUNS[kind], kind)} to {path.name}.")


def open_dropped(controller: Controller, parent: QWidget, path: Path, kind: "Kind | None" = None) -> None:
    """`kind` is where it was dropped. Headings that plainly belong to the other kind win over it."""
    from ebbtide.exchange.sources import is_shared_file

    is_shared = False
    # A file that cannot be read is refused again, and explained, by the import.
    with suppress(Refusal):
        is_shared = Path(path).suffix.lower() == ".json" and is_shared_file(Path(path))
    if is_shared:
        bring_in(controller, parent, path)
    elif Path(path).is_dir():
        import_notes(controller, parent, path)
    else:
        import_table(controller, parent, kind, path)


def share(controller: Controller, parent: QWidget, what: "Shareable") -> None:
    from ebbtide.exchange.sharing.packing import has_secrets

    known = controller.state.characters.get(what.id) if isinstance(what, Character) else None
    if not (known and has_secrets(controller.state, known)):
        _save_share(controller, parent, what, secrets=False)
        return
    dialog, secrets = Dialog(parent, f"Share {shortened(known.name, 40)}"), CheckField("Include my secrets")
    dialog.body.addWidget(Label("The file holds the sheet, the portrait and their contacts.", "dim"))
    dialog.body.addWidget(secrets)
    dialog.add_buttons("Save…", lambda: _save_share(controller, parent, what, secrets.isChecked()))
    dialog.open()


def bring_in(controller: Controller, parent: QWidget, path: Path | None = None) -> None:
    from ebbtide.exchange.sharing.share_file import WholeCampaign, read_share_file
    from ebbtide_gui.dialogs.exchange.share_preview import SharePreview

    if not (path := path or files.ask_open(parent, "Bring in a shared file", f"{_JSON};;All files (*)")):
        return
    with _explained(parent, "Nothing was brought in"):
        file = wait_for(parent, "Reading the file", lambda watch: read_share_file(Path(path)), False)
        if not isinstance(file, WholeCampaign):
            SharePreview(controller, parent, file).open()
            return
        raise Refusal(f"{Path(path).name} is a whole campaign. Use Import › A whole campaign from JSON.")


def export_campaign(controller: Controller, parent: QWidget) -> None:
    from ebbtide.exchange.disk import write_bytes
    from ebbtide.exchange.sharing.share_file import encoded
    from ebbtide.session.transfer import whole_campaign

    if path := files.ask_save(parent, "Export the campaign", f"{controller.state.party.name}.json", _JSON):
        with _explained(parent, "Nothing was exported"):
            data = wait_for_reading(parent, "Exporting", controller.campaign, lambda it, _: encoded(whole_campaign(it)))
            wait_for(parent, "Exporting", lambda watch: write_bytes(path, data), False)
            controller.tell(f"Exported the campaign, with its history, to {path.name}.")


def import_campaign(parent: QWidget, path: Path | None = None) -> Path | None:
    """Make a new campaign file from an exported one, and return its path."""
    from ebbtide.exchange.sharing.share_file import WholeCampaign, read_share_file

    if not (path := path or files.ask_open(parent, "Import a campaign", f"{_JSON};;All files (*)")):
        return None
    whole = None
    with _explained(parent, "No campaign was made"):
        file = wait_for(parent, "Reading the file", lambda watch: read_share_file(Path(path)), False)
        if not isinstance(file, WholeCampaign):
            raise Refusal(f"{Path(path).name} is only part of a campaign. Open a campaign, and bring it in there.")
        whole = file
    return _create(parent, whole) if whole else None


def _create(parent: QWidget, whole: "WholeCampaign") -> Path | None:
    from ebbtide.session.transfer import create_whole

    name = f"{whole.campaign.party.name}.ebbtide"
    if target := files.ask_save(parent, "Where to keep the campaign", name, files.CAMPAIGNS):
        with _explained(parent, "No campaign was made"):
            wait_for(parent, "Making the campaign", lambda watch: create_whole(target, whole), False)
            return target
    return None


def _save_share(controller: Controller, parent: QWidget, what: "Shareable", secrets: bool) -> None:
    from ebbtide.exchange.disk import write_bytes
    from ebbtide.exchange.sharing.packing import described, packed
    from ebbtide.exchange.sharing.share_file import encoded

    def pack(campaign: Campaign, watch: object = None) -> "Shared":
        return packed(campaign.state, what, campaign.portrait, secrets)

    file, campaign = None, controller.campaign
    with _explained(parent, "Nothing was shared"):
        is_many = what in ("bestiary", "powers")
        file = wait_for_reading(parent, "Gathering", campaign, pack, False) if is_many else pack(campaign)
    name = f"{controller.state.party.name} {what}" if isinstance(what, str) else what.name
    if file and (path := files.ask_save(parent, "Share", f"{name}.json", _JSON)):
        with _explained(parent, "Nothing was shared"):
            write_bytes(path, encoded(file))
            controller.tell(f"Saved {described(file)} as {path.name}. Any campaign can bring it in.")


@contextmanager
def _explained(parent: QWidget, title: str) -> Iterator[None]:
    """Slow work, whose refusal gets a dialog."""
    try:
        with waiting():
            yield
    except Refusal as refusal:
        message = str(refusal)
        tell(parent, title, f"T{message[1:]}" if message.startswith("the clipboard") else message)
