"""`ebbtide new FILE [--rules tidal|dwindle|both] [--tier N] [--sample]`"""

from argparse import ArgumentParser, Namespace

from ebbtide import Campaign
from ebbtide.model.character import TOP_RANK
from ebbtide.session.transfer import create_sample


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="ends in .ebbtide")
    parser.add_argument("--rules", choices=("tidal", "dwindle", "both"), default="both")
    parser.add_argument(
        "--tier", metavar="N", type=int, choices=range(1, TOP_RANK + 1), help="the group's Tier, from 1 to 5"
    )
    parser.add_argument("--sample", action="store_true", help="start from the sample campaign")


def run(options: Namespace) -> None:
    create = create_sample if options.sample else Campaign.create
    tier = {"tier": options.tier} if options.tier else {}
    with create(options.file, rules=options.rules, **tier) as campaign:
        print(f"Made {options.file}: {campaign.state.party.name}.")
