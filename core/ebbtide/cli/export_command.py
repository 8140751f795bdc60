"""`ebbtide export FILE characters|enemies|items [OUT]`, the story's `notes` and `recap`, and the share files."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ebbtide import Campaign, Refusal
from ebbtide.exchange.disk import write_bytes
from ebbtide.exchange.notes.notes_export import write_folder
from ebbtide.exchange.sharing.packing import packed
from ebbtide.exchange.sharing.share_file import ShareFile, encoded
from ebbtide.exchange.spreadsheets.columns import KINDS
from ebbtide.exchange.spreadsheets.delimited import delimited_bytes
from ebbtide.exchange.spreadsheets.item_table import items_table
from ebbtide.exchange.spreadsheets.table_export import write_table
from ebbtide.model.names import all_named, fold, listed
from ebbtide.session.recap import recap_of
from ebbtide.session.tables import spreadsheet
from ebbtide.session.transfer import notes_export, whole_campaign
from ebbtide.views.recap import as_markdown

_NAMED = {"character": "characters", "enemy": "enemies", "encounter": "encounters", "item": "items", "shop": "shops"}
_FOR_PLAYERS = (*KINDS, "notes", "recap")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument(
        "what",
        choices=(*_FOR_PLAYERS, "items", *_NAMED, "bestiary", "powers", "house-rules", "campaign"),
        help="characters, enemies and items are spreadsheets, and notes and recap Markdown; the rest are share files",
    )
    parser.add_argument(
        "out",
        metavar="OUT",
        nargs="?",
        type=Path,
        help="a .csv, .tsv, .xlsx, .md or .json file, or a folder; else standard output",
    )
    parser.add_argument("--name", help="which character, enemy, encounter, item or shop")
    parser.add_argument("--secrets", action="store_true", help="let a shared character take the GM's secrets along")
    parser.add_argument("--players", action="store_true", help="leave out all that the players may not see")
    parser.add_argument("--session", type=int, metavar="N", help="with 'recap': which game session; else the last")
    parser.add_argument("--replace", action="store_true", help="with 'notes': replace files that it did not make")
    parser.set_defaults(misused=parser.error)


def run(options: Namespace) -> None:
    if bool(options.name) != (options.what in _NAMED):
        options.misused("--name goes with 'character', 'enemy', 'encounter', 'item' and 'shop', and they need it")
    if options.players and (options.what not in _FOR_PLAYERS or options.secrets):
        options.misused("--players goes with 'characters', 'enemies', 'notes' and 'recap', and not with --secrets")
    if options.session is not None and options.what != "recap":
        options.misused("--session goes with 'recap'")
    if options.what == "notes" and not options.out:
        options.misused("'notes' needs a folder to write to")
    with Campaign.open(options.file, read_only=True) as campaign:
        if options.what == "notes":
            print(write_folder(options.out, notes_export(campaign, options.players), options.replace))
        elif options.what == "recap":
            _put(options.out, as_markdown(recap_of(campaign, options.session, players=options.players)).encode())
        elif options.what in (*KINDS, "items"):
            _spreadsheet(campaign, options)
        else:
            _put(options.out, encoded(_share_file(campaign, options)))


def _put(out: Path | None, data: bytes) -> None:
    if out:
        write_bytes(out, data)
    else:
        sys.stdout.buffer.write(data)


def _spreadsheet(campaign: Campaign, options: Namespace) -> None:
    what = options.what
    rows = items_table(campaign.state) if what == "items" else spreadsheet(campaign, what, options.players)
    if options.out:
        write_table(rows, options.what, options.out)
    else:
        _put(None, delimited_bytes(rows))


def _share_file(campaign: Campaign, options: Namespace) -> ShareFile:
    if options.what == "campaign":
        return whole_campaign(campaign)
    what = options.what.replace("-", " ")
    if what in _NAMED:
        entities, name = getattr(campaign.state, _NAMED[what]).values(), fold(options.name)
        found = all_named(options.name, entities, lambda one: one.name) or [
            one for one in entities if fold(one.name).startswith(name)
        ]
        if not found:
            raise Refusal(f"No {what} is called {options.name}.")
        if len(found) > 1:
            raise Refusal(f"'{options.name}' could be {listed((one.name for one in found[:5]), 'or')}.")
        what = found[0]
    return packed(campaign.state, what, campaign.portrait, options.secrets)
