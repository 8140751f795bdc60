"""`ebbtide do FILE LINE... [--seed N]`"""

from argparse import ArgumentParser, Namespace
from random import Random

from ebbtide import Campaign


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("lines", metavar="LINE", nargs="+", help="one move each, such as 'Bo damage 9 shrug'")
    parser.add_argument("--seed", metavar="N", type=int, help="makes the dice that are rolled repeatable")


def run(options: Namespace) -> None:
    dice = Random(options.seed)
    with Campaign.open(options.file) as campaign:
        for line in options.lines:
            for logged in campaign.do(line, dice=dice):
                print(logged)
