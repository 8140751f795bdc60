"""Kills a real process at random moments, and looks at what is left.

    python -m tests.crashes.harness 3000 [--seed N]

The kills fall in turn on play, a spreadsheet's import, a backup, an import of notes, moves from a phone and the upgrade
of an older file. It exits with 1 if anything was lost.
"""

import argparse
import json
import multiprocessing
import os
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from ebbtide import Campaign, Refusal
from ebbtide.exchange.sample import sample_state
from tests.crashes.ledger import Ledger, OldFile
from tests.crashes.victims import Victim
from tests.formats.shapes import folder_of

JOBS = ("play", "spreadsheet", "backup", "notes", "phone", "upgrade")
KILLS_TO_A_CAMPAIGN = 2 * len(JOBS)
# A fork starts with everything imported, which is most of what a kill would otherwise cost.
_PROCESSES = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def kill_one(path, job, random, wait):
    """Return all that the victim said. `wait` reads its first reports, and returns at the moment to kill."""
    reports, pipe = _PROCESSES.Pipe(duplex=False)
    process = _PROCESSES.Process(target=getattr(Victim(path, random.getrandbits(32), pipe), job))
    process.start()
    pipe.close()
    try:
        heard = wait(reports, path, random)
    finally:
        process.kill()
        process.join()
    with reports:
        try:
            while True:
                heard.append(reports.recv())
        except (EOFError, OSError):
            return heard


def _until_inside_a_deed(reports, path, random):
    """Timed from the start of a deed by how long the one before took, so that kills land inside on any machine."""
    heard, took = [], 0
    for _ in range(random.randint(1, 3)):
        heard.append(reports.recv())
        began = time.perf_counter()
        heard.append(reports.recv())
        took = time.perf_counter() - began
    heard.append(reports.recv())
    time.sleep(random.uniform(0, 1.2 * took))
    return heard


def _until_inside_the_upgrade(reports, path, random):
    """Most of an upgrade works on a private copy, so most kills wait for it to write the backup, or the file itself."""
    heard, home = [reports.recv()], Path(os.environ["EBBTIDE_HOME"])
    began, most = random.choice(
        [(lambda: True, 0.1), (lambda: any(home.rglob("*.part")), 0.1), *[(_journal(path).exists, 0.01)] * 2]
    )
    while not (began() or reports.poll(0.001)):
        pass
    reports.poll(random.uniform(0, most))
    return heard


def _journal(path):
    return Path(f"{path}-journal")


def run(kills, seed):
    random, tally = Random(seed), Counter(kills=0, losses=0)
    sample, old_files = sample_state(), []
    while tally["kills"] < kills:
        with tempfile.TemporaryDirectory() as name:
            os.environ["EBBTIDE_HOME"], folder = name, Path(name)
            if not old_files:
                for fixture in ("1", "1-house-rules", "2", "2-vulnerabilities"):
                    (folder / fixture).mkdir()
                    old_files.append(OldFile(folder_of(fixture) / "campaign.ebbtide", folder / fixture))
            Campaign.create_from(folder / "Crashes.ebbtide", sample).close()
            ledger = Ledger(sample)
            for _ in range(min(KILLS_TO_A_CAMPAIGN, kills - tally["kills"])):
                job = JOBS[tally["kills"] % len(JOBS)]
                tally["kills"] += 1
                try:
                    if job == "upgrade":
                        tally.update(_in_an_upgrade(folder / f"Old {tally['kills']}.ebbtide", old_files, random))
                    else:
                        tally.update(_in_play(folder / "Crashes.ebbtide", ledger, job, random))
                except (AssertionError, Refusal) as loss:
                    tally["losses"] += 1
                    print(f"Kill {tally['kills']}, in {job}: {loss}", file=sys.stderr)
                    break
            tally["backups checked"] += len(ledger.backups)
    return tally


def _in_play(path, ledger, job, random):
    heard = kill_one(path, job, random, _until_inside_a_deed)
    for deed, _ in zip(heard[::2], heard[1::2], strict=False):
        ledger.record(deed)
    return _counted(path, job, heard[-1], lambda: ledger.settle(path, heard[-1]))


def _in_an_upgrade(path, old_files, random):
    old = random.choice(old_files)
    shutil.copyfile(old.fixture, path)
    heard = kill_one(path, "upgrade", random, _until_inside_the_upgrade)
    return _counted(path, "upgrade", heard[-1], lambda: old.settle(path))


def _counted(path, job, in_progress, settle):
    counts = [f"{job}: kills", *[f"{job}: inside a transaction"] * _journal(path).exists()]
    outcome = settle()
    if in_progress:
        counts.append("backup: inside one" if in_progress == "backup" else f"{job}: cut short and {outcome}")
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kills", type=int)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    counts = run(options.kills, options.seed)
    print(json.dumps(counts, indent=2, sort_keys=True))
    sys.exit(counts["losses"] > 0)
