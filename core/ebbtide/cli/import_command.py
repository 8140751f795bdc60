"""`ebbtide import FILE characters|enemies|items TABLE`, `… shared|campaign JSON` and `… notes FOLDER`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ebbtide import Campaign, Refusal
from ebbtide.exchange.intake import Intake
from ebbtide.exchange.notes.folder import read_folder
from ebbtide.exchange.sharing.packing import plan_share
from ebbtide.exchange.sharing.share_file import WholeCampaign, read_share_file
from ebbtide.exchange.sources import read_sheets
from ebbtide.exchange.spreadsheets.columns import KINDS
from ebbtide.exchange.spreadsheets.item_table import plan_items
from ebbtide.exchange.spreadsheets.table_import import plan_sheets
from ebbtide.session.transfer import create_whole, notes_intake, take_in

_TABLES = (*KINDS, "items")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the campaign; with 'campaign', the new one to make")
    parser.add_argument("what", choices=(*_TABLES, "shared", "campaign", "notes"))
    parser.add_argument(
        "source",
        metavar="TABLE",
        type=Path,
        help="a spreadsheet, or enemies' stat blocks; with 'shared' or 'campaign', a JSON file; with 'notes', a folder",
    )
    parser.add_argument(
        "--replace", action="store_true", help="with 'shared': replace what has the same name, instead of keeping both"
    )
    parser.add_argument("--encoding", metavar="NAME", default="", help="of a text file, such as windows-1252")


def run(options: Namespace) -> None:
    if options.encoding and options.what not in _TABLES:
        raise Refusal("--encoding is for a table of characters, enemies or items.")
    if options.what == "notes":
        with Campaign.open(options.file) as campaign:
            intake = notes_intake(campaign, read_folder(options.source, state=campaign.state))
            take_in(campaign, intake)
        _report(intake)
        return
    file = None if options.what in _TABLES else read_share_file(options.source)
    if isinstance(file, WholeCampaign) != (options.what == "campaign"):
        word, verb = ("shared", "is not") if options.what == "campaign" else ("campaign", "is")
        raise Refusal(f"{options.source.name} {verb} a whole campaign. Import it with the word '{word}'.")
    if isinstance(file, WholeCampaign):
        create_whole(Path(options.file), file)
        print(f"Made {options.file}: {file.campaign.party.name}.")
        return
    with Campaign.open(options.file) as campaign:
        if file:
            intake = plan_share(campaign.state, file, options.replace).intake
        else:
            sheets = read_sheets(options.source, campaign.state, options.encoding)
            if options.what == "items":
                intake = plan_items(campaign.state, sheets)
            else:
                intake = plan_sheets(campaign.state, sheets, options.what).intake()
        take_in(campaign, intake, file)
    _report(intake)


def _report(intake: Intake) -> None:
    print(f"{intake.title}." if intake.changes_anything else "There is nothing new to import.", *intake.notes, sep="\n")
