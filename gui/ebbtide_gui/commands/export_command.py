"""`ebbtide export FILE characters|enemies [OUT]`"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ebbtide import Campaign
from ebbtide.exchange.columns import KINDS
from ebbtide.exchange.delimited import delimited_bytes
from ebbtide.exchange.table_export import export_table, table_of


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("what", choices=KINDS)
    parser.add_argument("out", metavar="OUT", nargs="?", type=Path, help="a .csv, .tsv or .xlsx file")


def run(options: Namespace) -> None:
    with Campaign.open(options.file, read_only=True) as campaign:
        state = campaign.state
    if options.out:
        export_table(state, options.what, options.out)
    else:
        sys.stdout.buffer.write(delimited_bytes(table_of(state, options.what)))
