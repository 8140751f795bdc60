"""Moves in the raid, with 100 items in the library and with 1,000. The same few are held in both."""

import json
import sys
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from msgspec.structs import replace

from ebbtide import Campaign
from ebbtide.exchange import item_catalogue
from ebbtide.exchange.sample import sample_state
from ebbtide.rules.registry import attempt

ROUNDS = 30
OUTFIT = ("Ana gets Sharkskin Coat", "Bo gets 2 Samphire Cordial", "Di gets Torpedo-Ray Rod", "Ed gets Saint's Medal")
LINES = {
    "move": ("Old Undertow attack Ana", "Cy attack Old Undertow", "next"),
    "item": ("Bo use Samphire Cordial", "Di use Torpedo-Ray Rod on Old Undertow", "Ed purchase Pitch Pot"),
}


def make_campaign(path, size):
    state = sample_state()
    state = attempt(state, item_catalogue.adding(state, *item_catalogue.items(state))).table.state
    keys = range(state.last_id + 1, state.last_id + 1 + size - len(state.items))
    copies = {
        key: replace(one, id=key, name=f"Old {one.name} {key}x") for key, one in zip(keys, cycle(state.items.values()))
    }
    path.unlink(missing_ok=True)
    campaign = Campaign.create_from(path, replace(state, items=state.items | copies, last_id=keys[-1]))
    for line in (*OUTFIT, "Fen, Gil and Hana present", "start Undertow"):
        campaign.do(line, dice=Random(1))
    return campaign


def measure(folder):
    with (
        make_campaign(folder / "100 items.ebbtide", 100) as usual,
        make_campaign(folder / "1000 items.ebbtide", 1_000) as large,
    ):
        campaigns = {"usual": usual, "large": large}
        seconds = {f"{name}_{what}": [] for name in campaigns for what in LINES}
        for _ in range(ROUNDS):
            for what, lines in LINES.items():
                for name, campaign in campaigns.items():
                    seconds[f"{name}_{what}"].append(sum(_timed(campaign, line) for line in lines) / len(lines))
    return {name: median(times) for name, times in seconds.items()}


def _timed(campaign, line):
    began = process_time()
    campaign.do(line, dice=Random(5))
    taken = process_time() - began
    campaign.undo()
    return taken


if __name__ == "__main__":
    print(json.dumps(measure(Path(sys.argv[1]))))
