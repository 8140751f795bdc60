"""`ebbtide odds EXPRESSION [--json]`"""

import json
import re
from argparse import ArgumentParser, Namespace
from fractions import Fraction

from ebbtide.dice.distribution import at_least, distribution, mean
from ebbtide.dice.notation import parse_dice
from ebbtide.moves.odds import percent

_BAR = 30


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("expression", metavar="EXPRESSION", nargs="+", help="dice, such as 2d20kh1+3")
    parser.add_argument("--json", action="store_true", help="exact fractions, for programs")
    # argparse takes whatever starts with a minus for an option unless this matches it, and has no public way to say so.
    parser._negative_number_matcher = re.compile(r"-[0-9dD(]")


def run(options: Namespace) -> None:
    dice = parse_dice(" ".join(options.expression))
    chances = distribution(dice)
    if options.json:
        exact = {str(total): str(chance) for total, chance in chances.items()}
        note = {"note": dice.cut_off} if dice.cut_off else {}
        print(json.dumps({"mean": str(mean(dice)), "chances": exact} | note, indent=2))
        return
    print(f"{dice}: {dice.least} to {dice.most}, mean {float(mean(dice)):,.2f}{dice.cut_off and f'. {dice.cut_off}'}")
    width, tallest = max(len("Total"), len(str(dice.least)), len(str(dice.most))), max(chances.values())
    print(f"{'Total':>{width}}  {'Chance':>7}  At least")
    for total, reached in at_least(dice).items():
        bar = "#" * round(_BAR * chances[total] / tallest)
        print(f"{total:>{width}}  {_closely(chances[total]):>7}  {_closely(reached):>8}  {bar}".rstrip())


def _closely(chance: Fraction) -> str:
    return f"{float(chance):.2%}" if 0.001 <= chance <= 0.999 else percent(chance)
