"""Runs on this release or on 1.1: for each job that is named on a line, prints its seconds and its rounds.

Release 1.1 saves its sample in the file that is named, so that both play the very same raid.
"""

import os
import sys
import time
from pathlib import Path

from ebbtide import Campaign
from ebbtide.exchange.sample import sample_state
from ebbtide.forecast.run import forecast_encounter
from ebbtide.forecast.tune import auto_tune
from tests.party import party_state
from tests.playing import Playing

crabs = Playing(party_state())
crabs.do('encounter Crabs add 6 "Reef Crab"')
file = Path(sys.argv[1])
with Campaign.open(file) if file.exists() else Campaign.create_from(file, sample_state()) as campaign:
    sample = Playing(campaign.state)
sample.do("Fen, Gil and Hana present")
raid = sample.state, sample["Undertow's Wake"].id
# The window hands auto-tune the forecast that it is showing.
shown = forecast_encounter(*raid, fights=500, seed=1)
every_core = os.sched_getaffinity(0) if sys.platform == "linux" else set()
print("ready", flush=True)


def todays_raid(has_zones):
    """Only this release is asked for it."""
    table = Playing(sample_state())
    table.do("Fen, Gil and Hana present")
    for zone in () if has_zones else table["Undertow's Wake"].zones:
        table.do(f'encounter Undertow\'s Wake zone "{zone.name}" remove')
    return table.state, table["Undertow's Wake"].id


for line in sys.stdin:
    job, fights, cores = line.split()
    if every_core:
        os.sched_setaffinity(0, sorted(every_core)[: int(cores)])
    encounter = {"raid": raid, "crabs": (crabs.state, crabs["Crabs"].id), "tune": raid}.get(job) or todays_raid(
        job == "mapped"
    )
    start, by_the_clock, rounds = time.process_time(), time.perf_counter(), 0.0
    if job == "tune":
        assert auto_tune(*raid, seed=1, now=shown).proposals
    else:
        rounds = int(fights) * forecast_encounter(*encounter, fights=int(fights), seed=1).mean_rounds
    print(time.process_time() - start, time.perf_counter() - by_the_clock, rounds, flush=True)
