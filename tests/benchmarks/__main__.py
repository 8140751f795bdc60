"""`python3 run.py bench [PART...]`: each target of docs/figures.md, measured side by side in one run.

It needs Linux or macOS. Without a display it uses Qt's offscreen platform. A miss is marked, and the exit status is 1.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.campaigns import make_campaign

# Growth in what takes less than this many seconds is lost in the noise, and nobody would see it.
NOTICED = 0.02
WALKS = 2
# What cannot help reading all that there is of some kind, and so may grow. It still must not hold the window.
READS_IT_ALL = {
    "move rename": "every text, for links to the old name",
    "move move folder": "every note, for links into the folder",
    "move level up": "every power, to offer it",
    "collecting garbage at rest": "all that the walk has left in memory",
    "route story": "every shared note, to send it",
    "open Level up": "every power, to offer it",
    "open Stash": "all that is in the stash, to show it",
    "open Bring in": "all that is in the file, which here is the whole bestiary",
}


def output_of(module, *arguments):
    command = [sys.executable, "-m", f"tests.benchmarks.{module}", *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def run(module, *arguments):
    return json.loads(output_of(module, *arguments))


def ratio(what, figure, baseline, unit, most):
    return what, figure / baseline, "≤", most, f"{figure:.3g} against {baseline:.3g} {unit}"


def launch(usual, large):
    got = run("launch", usual, large)
    yield ratio("Launch, against a bare window", got["usual_seconds"], got["bare_seconds"], "s", 1.3)
    yield ratio("Memory at launch, against a bare window", got["usual_mb"], got["bare_mb"], "MB", 1.3)
    yield ratio("Launch at ten times the size", got["large_seconds"], got["usual_seconds"], "s", 1.3)


def moves(usual, large):
    got = {name: seconds * 1000 for name, seconds in run("moves", usual, large).items()}
    floor = got["commit"] + got["repaint"]
    *move, detail = ratio("A move's 95th percentile, against commit + repaint", got["usual_painted_95"], floor, "ms", 5)
    yield *move, f"{detail}; all is settled after {got['usual_move_95']:.3g} ms"
    for what in ("move", "undo", "search"):
        yield ratio(f"{what.title()} at ten times the size", got[f"large_{what}"], got[f"usual_{what}"], "ms", 1.3)


def size(usual, large):
    got = {name: seconds * 1000 for name, seconds in run("campaign_size", usual, large).items()}
    rows = {"typing": ("Typing a letter", 1.3), "undoing": ("Undoing far back, an entry", 1.3)}
    for what, (words, most) in (rows | {"opening": ("Opening the file and the Log", 1.2)}).items():
        yield ratio(f"{words}, at ten times the size", got[f"large_{what}"], got[f"usual_{what}"], "ms", most)


def stalls(usual, large):
    for what, (worked, waited) in run("stalls", usual, large).items():
        # The window also waits for the interpreter, which only the clock shows.
        most = 0.05 if what == "a long forecast" else 0.1
        yield f"Longest stall in {what}, s", waited, "≤", most, f"by the clock; it worked for {worked:.2f} s"


def everything(usual, large):
    """List the ten slowest in the window, the ten slowest commands, and the ten that grow most."""
    small, big = {}, {}
    # Each thing is timed only once in a walk, so the window is walked again and the best is taken.
    for walks in ((), *[("screens", "moves", "routes")] * (WALKS - 1)):
        for best, path in ((small, usual), (big, large)):
            for name, seconds in map(json.loads, output_of("everything", path, *walks).splitlines()):
                best[name] = min(seconds, best.get(name, seconds))
    if stray := (small.keys() ^ big.keys()) | (READS_IT_ALL.keys() - big.keys()):
        raise SystemExit(f"These were not reached in both campaigns: {', '.join(sorted(stray))}.")
    names = sorted(big, key=big.get, reverse=True)
    # A command begins by reading the whole campaign, so it may grow with it.
    commands = [name for name in names if name.startswith("ebbtide ")]
    in_the_window = [name for name in names if name not in commands]
    for name, most in [*((name, 0.1) for name in in_the_window[:10]), *((name, 10) for name in commands[:10])]:
        yield f"Slowest: {name}, s", big[name], "≤", most, f"{small[name]:.2f} s in the usual campaign"
    for name, what in READS_IT_ALL.items():
        yield f"Reads it all: {name}, s", big[name], "≤", 0.1, f"{what}; {small[name]:.2f} s in the usual campaign"
    seen = {name: max(small[name], NOTICED) for name in in_the_window if name not in READS_IT_ALL}
    for name in sorted(seen, key=lambda name: big[name] / seen[name], reverse=True)[:10]:
        yield ratio(f"Grows most: {name}", big[name], seen[name], "s", 1.3)


def items(usual, large):
    got = {name: seconds * 1000 for name, seconds in run("item_count", usual.parent).items()}
    for what, words in (("move", "A move"), ("item", "A move with an item")):
        yield ratio(f"{words}, with 1,000 items", got[f"large_{what}"], got[f"usual_{what}"], "ms", 1.2)


def library(usual, large):
    got = {name: seconds * 1000 for name, seconds in run("library_size", usual.parent).items()}
    for what, words in (("move", "A move"), ("power", "A move that uses the library")):
        yield ratio(f"{words}, with 600 powers", got[f"large_{what}"], got[f"usual_{what}"], "ms", 1.3)


def story(usual, large):
    got = {name: seconds * 1000 for name, seconds in run("story_size", usual.parent).items()}
    doings = {"launch": "Launch", "search": "Search", "key": "A keystroke", "link": "A keystroke in a link"}
    for what, words in doings.items():
        yield ratio(f"{words}, with 3,000 notes", got[f"large_{what}"], got[f"usual_{what}"], "ms", 1.3)
    yield ratio("Saving a note, with 3,000 notes", got["large_save"], got["usual_save"], "ms", 1.3)


def maps(usual, large):
    got = {name: seconds * 1000 for name, seconds in run("ten_maps", usual.parent).items()}
    for what, words in (("launch", "Launch"), ("move", "A move")):
        yield ratio(f"{words}, with ten maps", got[f"mapped_{what}"], got[f"plain_{what}"], "ms", 1.2)
    yield ratio("Dragging a token among 60, against a repaint", got["drag"], got["repaint"], "ms", 2)


def serving(usual, large):
    got = {name: seconds * 1000 for name, seconds in run("story_served", usual.parent).items()}
    for what, words in {"handout": "A handout", "contact": "A new contact", "undo": "An undo"}.items():
        yield ratio(f"{words} while serving, with 3,000 notes", got[f"large_{what}"], got[f"usual_{what}"], "ms", 1.3)


def phones(usual, large):
    got = {name: seconds * 1000 for name, seconds in run("eight_phones", usual).items()}
    yield ratio("A tap to seven phones, against a move, 95th", got["tap_95"], got["off_95"], "ms", 3)
    *slowed, detail = ratio("A move with eight phones, against none", got["on"], got["off"], "ms", 1.2)
    yield *slowed, f"{detail}; once it is drawn, their views take {got['views']:.3g} ms"


def memory(usual, large):
    got = run("long_evening", usual)
    yield ratio("Memory after 5,000 more moves and 200 dialogs", got["late_mb"], got["early_mb"], "MB", 1.1)


def forecast(usual, large):
    got = run("forecast_speed")
    for what, rate, baseline, least in (
        ("six crabs, against a plain loop", got["crabs"], got["plain"], 10),
        ("the sample raid, against release 1.1", got["raid"], got["earlier_raid"], 2),
        ("the sample raid with its zones, against without", got["mapped"], got["unmapped"], 0.7),
    ):
        yield f"Forecast of {what}", rate / baseline, "≥", least, f"{rate:,.0f} against {baseline:,.0f} rounds a second"
    yield ratio("Auto-tune, against release 1.1", got["tune_seconds"], got["earlier_tune_seconds"], "s", 1)
    yield ratio(
        "1,000,000 fights on two cores, against one", got["two_cores_seconds"], got["one_core_seconds"], "s", 0.6
    )
    yield "Time per fight, 1,000,000 against 100,000", got["linearity"], "≤", 1.3, ""
    yield "Memory for 1,000,000 fights, MB", got["million_fights_mb"], "≤", 500, ""


def learning(usual, large):
    got = run("forecast_learning")
    errors = 100 * got["table_error"], 100 * got["typical_error"]
    yield ratio("Error in drain once learned, against Typical's", *errors, "points", 0.5)
    for sign, target in (("≥", 0.75), ("≤", 0.85)):
        yield "Real drains within the 80% interval", got["held"], sign, target, "on simulated tables"


def importing(usual, large):
    got = run("large_import")
    for kind in ("csv", "xlsx"):
        words = f"20,000 rows of {kind.upper()}, against 2,000"
        yield ratio(words, got[f"many_{kind}"], got[f"few_{kind}"], "s", 12)


def printing(usual, large):
    got = run("print_scaling")
    yield ratio("100 summaries, against 10", got["100 summaries, s"], got["10 summaries, s"], "s", 12)
    yield ratio("A packet of 60 pages, against 6", got["60 pages, s"], got["6 pages, s"], "s", 12)
    yield "The first page of 60, s", got["first of 60 pages, s"], "≤", 1, "by the clock"


PARTS = {
    part.__name__: part
    for part in (
        *(everything, launch, moves, size, stalls, library, items, story, maps, serving, phones, memory),
        *(forecast, learning, importing, printing),
    )
}


def results(parts, folder):
    usual, large = folder / "usual.ebbtide", folder / "large.ebbtide"
    if {"everything", "launch", "moves", "size", "stalls", "phones", "memory"} & set(parts) and not large.exists():
        print("Playing 55,000 moves to make the campaigns…", file=sys.stderr)
        yield "File growth, KB a move", max(make_campaign(usual, 1), make_campaign(large, 10)) / 1000, "≤", 1.5, ""
    for part in parts:
        yield from PARTS[part](usual, large)


def main():
    parser = argparse.ArgumentParser(prog="run.py bench")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all if left out")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the campaigns here, and use them next time")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ["QT_LOGGING_RULES"] = "default.warning=false"
    missed = False
    with TemporaryDirectory() as scratch:
        os.environ["EBBTIDE_HOME"] = scratch
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for what, figure, sign, target, detail in results(options.parts or list(PARTS), folder):
            met = figure <= target if sign == "≤" else figure >= target
            missed |= not met
            print(f"{what:<52}{figure:>8.2f}  {sign} {target:<5} {'met   ' if met else 'MISSED'}  {detail}", flush=True)
    return int(missed)


sys.exit(main())
