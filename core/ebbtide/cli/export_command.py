"""`ebbtide export FILE characters|enemies [OUT]`, and the share files."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ebbtide import Campaign, Refusal
from ebbtide.exchange.disk import write_bytes
from ebbtide.exchange.sharing.packing import packed
from ebbtide.exchange.sharing.share_file import ShareFile, encoded
from ebbtide.exchange.spreadsheets.columns import KINDS
from ebbtide.exchange.spreadsheets.delimited import delimited_bytes
from ebbtide.exchange.spreadsheets.table_export import export_table, table_of
from ebbtide.model.names import all_named, fold, listed
from ebbtide.session.transfer import whole_campaign

_NAMED = {"character": "characters", "enemy": "enemies", "encounter": "encounters"}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument(
        "what",
        choices=(*KINDS, *_NAMED, "bestiary", "powers", "house-rules", "campaign"),
        help="the first two are spreadsheets; the rest are JSON files for another campaign",
    )
    parser.add_argument(
        "out", metavar="OUT", nargs="?", type=Path, help="a .csv, .tsv, .xlsx or .json file; else standard output"
    )
    parser.add_argument("--name", help="which character, enemy or encounter")
    parser.add_argument("--secrets", action="store_true", help="let a shared character take the GM's secrets along")
    parser.set_defaults(misused=parser.error)


def run(options: Namespace) -> None:
    if bool(options.name) != (options.what in _NAMED):
        options.misused("--name goes with 'character', 'enemy' and 'encounter', and they need it")
    with Campaign.open(options.file, read_only=True) as campaign:
        state, file = campaign.state, None if options.what in KINDS else _share_file(campaign, options)
    if not options.out:
        sys.stdout.buffer.write(encoded(file) if file else delimited_bytes(table_of(state, options.what)))
    elif file:
        write_bytes(options.out, encoded(file))
    else:
        export_table(state, options.what, options.out)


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
