"""Runs on this release or on the first: for each job that is named on a line, prints its CPU seconds and its rounds."""

import sys
import time
from importlib import import_module

from ebbtide.forecast.run import forecast_encounter
from ebbtide.forecast.tune import auto_tune
from tests.party import party_state
from tests.playing import Playing

IS_FIRST = sys.argv[1] == "first"
crabs = Playing(party_state())
crabs.do('encounter Crabs add 6 "Reef Crab"')
sample = Playing(import_module("ebbtide.sample" if IS_FIRST else "ebbtide.exchange.sample").sample_state())
sample.do("Fen, Gil and Hana present")
raid = sample.state, sample["Undertow's Wake"].id
# The window hands auto-tune the forecast that it is showing.
shown = {} if IS_FIRST else {"now": forecast_encounter(*raid, fights=500, seed=1)}

for line in sys.stdin:
    job, fights = line.split()
    start, rounds = time.process_time(), 0.0
    if job == "tune":
        assert auto_tune(*raid, seed=1, **shown).proposals[0].fits
    else:
        encounter = raid if job == "raid" else (crabs.state, crabs["Crabs"].id)
        rounds = int(fights) * forecast_encounter(*encounter, fights=int(fights), seed=1).mean_rounds
    print(time.process_time() - start, rounds, flush=True)
