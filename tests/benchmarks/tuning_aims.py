"""How often Auto-tune lands in its aim, on encounters as a GM might throw them together.

`python -m tests.benchmarks.tuning_aims SEED` makes 30 from the sample's bestiary, a quarter for each aim. The first
proposal is applied, and forecast on other dice. The limits are spelled out here, apart from the data that tuning reads.
"""

import sys
import time
from random import Random

from msgspec.structs import replace

from ebbtide.exchange.sample import sample_state
from ebbtide.forecast.aims import aims
from ebbtide.forecast.run import forecast_encounter
from ebbtide.forecast.tune import auto_tune
from ebbtide.model.encounter import Hazard, Squad
from tests.core.forecast.cases import prepare
from tests.playing import Playing

IN_AIM = {
    "level": lambda seen: seen.band.low <= seen.mean_drain <= seen.band.high and seen.win_rate >= 0.95,
    "easy": lambda seen: seen.down_rate < 0.05,
    "hard": lambda seen: 0.3 <= seen.down_rate <= 0.6 and seen.defeat_rate < 0.03,
    "finale": lambda seen: 0.05 <= seen.defeat_rate <= 0.15 and seen.mean_rounds >= 4,
}


def generated(luck):
    """Three to eight characters, against two or three squads that have 15 to 45 HP for each of them."""
    state = sample_state()
    here = luck.sample(state.roster, luck.randint(3, 8))
    table = Playing(
        state.with_combatants(replace(one, attendance="present" if one in here else "absent") for one in state.roster)
    )
    budget = len(here) * luck.uniform(15, 45)
    squads = []
    for left in range(luck.randint(2, 3), 0, -1):
        fitting = [one for one in state.enemies.values() if one.hp <= max(12, budget * 0.8)]
        enemy = luck.choice([one for one in fitting if not squads or one.role != "boss"])
        count = 1 if enemy.role == "boss" else max(1, min(8, round(budget / left / enemy.hp)))
        squads.append(Squad(enemy.id, count, round=luck.choice((1, 1, 2, 3)) if squads else 1))
        budget -= count * enemy.hp
    hazards = (Hazard("Spray", luck.choice(("hp", "focus")), "1d4", "one"),) * (luck.random() < 0.3)
    return table, prepare(table, *squads, hazards=hazards)


def measure(seed=1, count=30):
    luck, outcomes = Random(seed), dict.fromkeys(("landed", "said to be out of reach", "missed"), 0)
    for number in range(count):
        aim = list(IN_AIM)[number % len(IN_AIM)]
        table, key = generated(luck)
        began = time.process_time()
        tuning = auto_tune(table.state, key, aim=aims()[aim], seed=number)
        took, best = time.process_time() - began, next(iter(tuning.proposals), None)
        if best:
            table.do(tuning.applying(best, table.state))
        seen = forecast_encounter(table.state, key, fights=2_000, seed=1_000 + number)
        is_claimed = tuning.fits or (best and best.fits)
        outcome = "said to be out of reach" if not is_claimed else "landed" if IN_AIM[aim](seen) else "missed"
        outcomes[outcome] += 1
        figures = (
            f"fall {f.down_rate:.0%} lost {f.defeat_rate:.1%} rounds {f.mean_rounds:.1f} drain {f.mean_drain:.0%}"
            for f in (tuning.forecast, seen)
        )
        print(f"{aim}, {took:.2f} s, {outcome}:", " → ".join(figures), f"({len(best.changes) if best else 0} changes)")
    return outcomes


if __name__ == "__main__":
    print(measure(*map(int, sys.argv[1:])))
