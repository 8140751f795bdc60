"""Play generated games through release 1.1 and through this checkout, and list what differs after each move."""

import argparse
import os
import pickle
import shlex
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.releases.differences import replay, state_from
from tests.releases.unpacking import ROOT, unpacked
from tests.releases.wanted import why_wanted

EXAMPLES = ROOT / "build" / "differences"


def old_moves(first_seed, games):
    """Yield a `Record` of each move that release 1.1 plays, in a child process."""
    with TemporaryDirectory() as folder:
        environment = unpacked("1.1", folder) | {"PYTHONHASHSEED": "0"}
        # `tests` is a namespace package: the release's own generators come first, and then this folder.
        environment["PYTHONPATH"] += os.pathsep + os.pathsep.join((folder, str(ROOT)))
        command = [sys.executable, "-m", "tests.releases.old_games", str(first_seed), str(games)]
        with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as child:
            while child.stdout.peek(1):
                yield pickle.load(child.stdout)
        if child.returncode:
            sys.exit("Release 1.1 stopped early; its error is above.")


class Comparison:
    """Counts of moves, offers and differences. `examples` has the shortest move that shows each unwanted kind."""

    def __init__(self, records):
        self.played, self.refused, self.offers = Counter(), Counter(), defaultdict(Counter)
        self.wanted, self.unwanted, self.examples = Counter(), Counter(), {}
        state = None
        for record in records:
            replayed = replay(state_from(record.before) if record.number == 1 else state, record)
            self._count_move(record)
            self._count_differences(record, replayed)
            state = replayed.state

    def _count_move(self, record):
        (self.refused if record.outcome.refusal else self.played)[record.move] += 1
        for question, answer in zip(record.outcome.questions, record.outcome.answers, strict=False):
            if question.kind == "Offer":
                self.offers[question.word][answer] += 1

    def _count_differences(self, record, replayed):
        reasons = [(why_wanted(one, record, replayed), one) for one in replayed.differences]
        self.wanted.update({reason for reason, _ in reasons if reason})
        for kind, difference in {(record.move, one.place): one for reason, one in reasons if not reason}.items():
            self.unwanted[kind] += 1
            if kind not in self.examples or len(record.outcome.log) < len(self.examples[kind][0].outcome.log):
                self.examples[kind] = record, difference


def report(comparison, folder):
    """Print the comparison, and save each example in the folder."""
    played, refused = comparison.played, comparison.refused
    print(f"{played.total()} moves played, and {refused.total()} refused (in brackets):")
    print(", ".join(f"{name} {played[name]} ({refused[name]})" for name, _ in (played + refused).most_common()))
    print("\nOffers taken/declined:")
    print(", ".join(f"{word} {count[True]}/{count[False]}" for word, count in sorted(comparison.offers.items())))
    print(f"\nWanted differences: {comparison.wanted.total()}")
    for reason, count in comparison.wanted.most_common():
        print(f"{count:7} {reason}")
    print(f"\nKinds of other difference: {len(comparison.unwanted)}")
    for kind, count in comparison.unwanted.most_common():
        record, difference = comparison.examples[kind]
        folder.mkdir(parents=True, exist_ok=True)
        (path := folder / f"{record.seed}-{record.number}.pickle").write_bytes(pickle.dumps(record))
        print(f"\n{count:7} {kind[0]}: {kind[1]}\n        seed {record.seed}, move {record.number}: {record.line}")
        if record.replaced:
            print("        A condition was applied again in this move.")
        print(f"        1.1: {str(difference.old)[:600]}\n        now: {str(difference.new)[:1200]}")
        print(f"        python -m tests.releases.compare --again {shlex.quote(os.path.relpath(path))}")


def again(record):
    """Play one saved move through this checkout and print both sides in full. Return whether they differ."""
    replayed = replay(state_from(record.before), record)
    print(f"seed {record.seed}, move {record.number}: {record.line}")
    for name, outcome in (("1.1", record.outcome), ("now", replayed.outcome)):
        print(f"\n{name}: {outcome.refusal or 'played'}")
        for question, answer in zip(outcome.questions, outcome.answers, strict=False):
            print("  ?", *question, "->", answer)
        for line in outcome.log:
            print("   ", line.strip())
    reasons = [why_wanted(one, record, replayed) for one in replayed.differences]
    for one, reason in zip(replayed.differences, reasons, strict=True):
        print(f"\n{'.'.join(one.path)} ({reason or 'not wanted'})\n  1.1: {one.old}\n  now: {one.new}")
    return not all(reasons)


def main(arguments=None):
    """Return 1 if there is a difference that is not wanted, and otherwise 0."""
    parser = argparse.ArgumentParser(prog="python -m tests.releases.compare", description=__doc__)
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("games", metavar="GAMES", nargs="?", type=int, help="how many games to play")
    what.add_argument("--again", metavar="FILE", type=Path, help="play one move that an earlier run saved")
    parser.add_argument("--seed", metavar="N", type=int, default=1, help="the first game's seed; the next has N + 1")
    options = parser.parse_args(arguments)
    if options.again:
        return int(again(pickle.loads(options.again.read_bytes())))
    comparison = Comparison(old_moves(options.seed, options.games))
    report(comparison, EXAMPLES)
    return int(bool(comparison.unwanted))


if __name__ == "__main__":
    sys.exit(main())
