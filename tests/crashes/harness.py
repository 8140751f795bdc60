"""Kills a real process at random moments in play, import and backup, and looks at what is left.

    python -m tests.crashes.harness 1000 [--seed N]

The victim says what it is about to do, and says so again once it is done. What the file should hold is worked out from
those reports alone. It exits with 1 if anything was lost.
"""

import argparse
import json
import multiprocessing
import os
import sys
import tempfile
import time
from collections import Counter
from hashlib import sha256
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import replace

from ebbtide import Campaign, Refusal
from ebbtide.exchange.sample import sample_state
from ebbtide.exchange.spreadsheets.table_import import plan_sheets, read_sheets
from ebbtide.rules.registry import attempt
from ebbtide.storage.backup_folder import backups_of
from ebbtide.storage.backups import back_up
from ebbtide.storage.inspection import check_file
from tests.random_play import RandomPlay

JOBS = ("play", "import", "backup")
KILLS_TO_A_CAMPAIGN = 12
_PROCESSES = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def digest(state):
    plain = msgspec.to_builtins(replace(state, last_id=0), str_keys=True)
    return sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()


class Ledger:
    """The states that the history should hold, and which of them is the present."""

    def __init__(self, state):
        self.states, self.at = [digest(state)], 0
        self.ever = set(self.states)

    def after(self, deed):
        if deed in ("undo", "redo", "backup"):
            return self.states, self.at + {"undo": -1, "redo": 1, "backup": 0}[deed]
        return [*self.states[: self.at + 1], deed], self.at + 1

    def record(self, deed):
        self.states, self.at = self.after(deed)
        self.ever.add(self.states[self.at])

    def settle(self, path, in_progress):
        """Return whether the deed in progress is `absent` or `whole`. Anything else fails an assertion."""
        with Campaign.open(path) as campaign:
            summary = check_file(path)
            found = digest(campaign.state), summary.moves, summary.moves + summary.undone
        if found == (self.states[self.at], self.at, len(self.states) - 1):
            return "absent"
        assert in_progress, "a move that was done is gone"
        self.record(in_progress)
        assert found == (self.states[self.at], self.at, len(self.states) - 1), "a move is gone or half made"
        return "whole"


def victim(path, job, seed, pipe):
    play = RandomPlay(seed)
    campaign = Campaign.open(path)

    def report(deed, action, *arguments):
        pipe.send(deed)
        action(*arguments)
        pipe.send(None)

    while True:
        luck = play.random.random()
        if job == "import":
            call = _import_call(campaign.state, path.with_suffix(".csv"), play.random)
            report(digest(attempt(campaign.state, call).table.state), campaign.play, call)
        elif job == "backup" and luck < 0.7:
            report("backup", back_up, path)
        elif luck < 0.15 and campaign.next_undo():
            report("undo", campaign.undo)
        elif luck < 0.4 and campaign.next_redo():
            report("redo", campaign.redo)
        else:
            call, answers, state = play.choose(campaign.state)
            report(digest(state), campaign.play, call, answers)


def _import_call(state, table, random):
    rows = (f"Drifter {number},{random.randint(1, 500)},{random.randbytes(200).hex()}\n" for number in range(40))
    table.write_text("Name,HP,Notes\n" + "".join(rows), encoding="utf-8")
    return plan_sheets(state, read_sheets(table), "enemies").intake().move


def kill_one(path, ledger, job, random):
    """Return the deed that was in progress, or None."""
    reports, pipe = _PROCESSES.Pipe(duplex=False)
    process = _PROCESSES.Process(target=victim, args=(path, job, random.getrandbits(32), pipe))
    process.start()
    pipe.close()
    try:
        # Timed from the start of a deed by how long the one before took, so that kills land inside on any machine.
        heard, took = [], 0
        for _ in range(random.randint(1, 4)):
            heard.append(reports.recv())
            began = time.perf_counter()
            heard.append(reports.recv())
            took = time.perf_counter() - began
        heard.append(reports.recv())
        time.sleep(random.uniform(0, 1.2 * took))
    finally:
        process.kill()
        process.join()
    with reports:
        try:
            while True:
                heard.append(reports.recv())
        except (EOFError, OSError):
            pass
    for deed, _ in zip(heard[::2], heard[1::2], strict=False):
        ledger.record(deed)
    return heard[-1]


def run(kills, seed):
    random, tally = Random(seed), Counter(kills=0, losses=0)
    while tally["kills"] < kills:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["EBBTIDE_HOME"] = folder
            path, ledger, checked = Path(folder) / "Crashes.ebbtide", Ledger(sample_state()), set()
            Campaign.create_from(path, sample_state()).close()
            for _ in range(min(KILLS_TO_A_CAMPAIGN, kills - tally["kills"])):
                job = JOBS[tally["kills"] % len(JOBS)]
                in_progress = kill_one(path, ledger, job, random)
                tally.update(["kills", f"kills in {job}"])
                tally["inside a transaction"] += Path(f"{path}-journal").exists()
                tally["inside a backup"] += in_progress == "backup"
                try:
                    outcome = ledger.settle(path, in_progress)
                    for backup in set(backups_of(path)) - checked:
                        assert digest(check_file(backup.path).state) in ledger.ever, "a backup holds what never was"
                        checked.add(backup)
                        tally["backups checked"] += 1
                except (AssertionError, Refusal) as loss:
                    tally["losses"] += 1
                    print(f"Kill {tally['kills']}, in {job}: {loss}", file=sys.stderr)
                    break
                if in_progress not in (None, "backup"):
                    tally[f"move in progress {outcome}"] += 1
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kills", type=int)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    counts = run(options.kills, options.seed)
    print(json.dumps(counts, indent=2, sort_keys=True))
    sys.exit(counts["losses"] > 0)
