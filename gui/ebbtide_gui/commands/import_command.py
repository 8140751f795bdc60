"""`ebbtide import FILE characters|enemies TABLE`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ebbtide import Campaign
from ebbtide.exchange.columns import KINDS
from ebbtide.exchange.table_import import plan_sheets, read_sheets


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("what", choices=KINDS)
    parser.add_argument("source", metavar="TABLE", type=Path, help="a CSV, TSV or XLSX file")


def run(options: Namespace) -> None:
    with Campaign.open(options.file) as campaign:
        intake = plan_sheets(campaign.state, read_sheets(options.source), options.what).intake()
        if intake.changes_anything:
            campaign.play(intake.move)
    print(f"{intake.title}." if intake.changes_anything else "There is nothing new to import.", *intake.notes, sep="\n")
