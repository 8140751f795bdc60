"""Seconds of CPU for every move, screen, dialog, command and seat route of one campaign: a line of JSON each.

In the window, a figure is the most that its thread works between two ticks of a timer, with eight seats watching.
For a command or a route it is all that the process spends. Name some of `WALKS` after the file to run only those.
"""

import json
import resource
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from urllib.parse import quote

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from ebbtide.exchange.sample import sample_state
from ebbtide.model.state import COLLECTIONS
from ebbtide.rules.registry import attempt, read_line, registry_of
from ebbtide.seats.page import page_files
from ebbtide.seats.server import _POSTED
from ebbtide.views.player_view import players_story
from ebbtide_gui.printing.order import KINDS, STORY_KINDS
from ebbtide_gui.services.tasks import Task
from ebbtide_gui.startup.main import COMMANDS
from ebbtide_gui.widgets import waiting
from tests.benchmarks.at_the_table import longest_stall, open_window, settle
from tests.gui import walking
from tests.gui.fighting import do
from tests.phoning import LOOPBACK, Phone
from tests.random_play import RandomPlay

RAID = "Undertow's Wake"
MOST_MOVES = 1_000


def moves(path):
    """Random play finds the moves on the sample, so that a campaign of any size is given the very same ones."""
    window = _served(path)
    controller, hosting = window.controller, window.view.phones.hosting
    state = replace(sample_state(), last_id=1_000_000)
    controller.apply(lambda campaign: _lay_over(campaign, state))
    player, left = RandomPlay(1), set(registry_of(state).moves)
    while left and player.played.total() < MOST_MOVES:
        call, answers, state = player.choose(state)

        def play(campaign, call=call, answers=answers):
            campaign.play(call, answers, Random(1))

        if call.move not in left:
            # Only to reach the rest, so the window is not drawn.
            controller.apply(play)
            continue
        left.remove(call.move)
        hosting.refresh()
        settle()
        revision = controller.campaign.revision
        yield f"move {call.move}", _stall(controller.apply, play)
        yield f"seats after {call.move}", _stall(_caught_up, hosting)
        if controller.campaign.revision != revision:
            yield f"undo {call.move}", _stall(controller.undo)
            controller.redo()
    window.close()
    if left:
        raise SystemExit(f"Random play never made: {', '.join(sorted(left))}.")


def screens(path):
    """Each screen, tab and dialog, as it is first opened. What it begins on another thread is not waited for."""
    # The walk cannot wait in a progress box.
    walking.finish_work, waiting._AT_ONCE_SECONDS = _cancel_work, 60
    window = _served(path)
    do(window, "end")
    walk, reached = walking.places(window, path.parent, walking.SIZES[1:2]), []
    while True:
        seconds = _stall(lambda: reached.append(next(walk, None)))
        if reached[-1] is None:
            break
        yield f"open {reached[-1][0]}", seconds
    window.close()


def routes(path):
    window = _served(path)
    state = window.controller.state
    phone = Phone(window.view.phones.hosting.link(state.present[0].id))
    handout = quote(next(iter(players_story(state).titles.values())))
    asked = ("view", "events", "story", "recap", "recaps", f"handout/{handout}", "picture/none", *page_files())
    sent = {"move": {"line": "attack"}, "answer": {"prompt": 0, "answers": {}}, "back": {}}
    requests = {name: lambda name=name: phone.open(name).close() for name in asked}
    requests |= {name: lambda name=name: phone.post(name, **sent[name]) for name in _POSTED}
    for name, request in requests.items():
        yield f"route {name.split('/')[0]}", _answered(request)
    window.close()


def commands(path):
    file, out = str(path), path.parent
    printed = {"encounter": ["--encounter", RAID], "note": ["--note", "Limpet Quay"]}
    printed |= dict.fromkeys(("map", "standees"), printed["encounter"])
    printed["evening"] = ["--note", "Game session 4"]
    exported = {"enemies": "enemies.csv", "items": "items.csv", "powers": "powers.json", "notes": "notes"}
    runs = {
        "new": {"": [out / "new.ebbtide", "--sample"]},
        "show": {"": [file]},
        "odds": {"": ["2d20kh1"]},
        "check": {"": [file]},
        "serve": {"": [file, "--host", LOOPBACK, "--port", "0"]},
        "do": {"": [file, "end"]},
        "forecast": {"": [file, RAID, "--fights", "1000", "--seed", "1"]},
        "tune": {"": [file, RAID, "--seed", "1"]},
        "export": {what: [file, what, out / name] for what, name in (exported | {"recap": "recap.md"}).items()},
        "import": {what: [file, what, out / exported[what]] for what in ("enemies", "items", "notes")},
        "print": {
            what: [file, out / "out.pdf", "--what", what, *printed.get(what, ())] for what in KINDS | STORY_KINDS
        },
    }
    if missing := COMMANDS.keys() - runs.keys():
        raise SystemExit(f"These commands need arguments here: {', '.join(missing)}.")
    for name, kinds in runs.items():
        for what, arguments in kinds.items():
            began = _children_seconds()
            command = [sys.executable, "-m", "ebbtide_gui", name, *arguments]
            subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
            yield f"ebbtide {name} {what}".strip(), _children_seconds() - began


WALKS = {walk.__name__: walk for walk in (screens, moves, routes, commands)}


def _served(path):
    window = open_window(path)
    window.view.phones.turn_on(LOOPBACK, 0)
    for one in window.controller.state.present:
        phone = Phone(window.view.phones.hosting.link(one.id))
        _answered(lambda phone=phone: phone.view)
    return window


def _caught_up(hosting):
    while hosting.is_behind():
        settle()
        time.sleep(0.002)


def _cancel_work(root):
    settle()
    for task in root.findChildren(Task):
        task.cancel()


def _answered(request):
    """The CPU seconds of a phone's request, during which the window runs."""
    began = time.process_time()
    with ThreadPoolExecutor(1) as thread:
        reply = thread.submit(request)
        while not reply.done():
            settle()
            time.sleep(0.005)
    reply.result()
    return time.process_time() - began


def _lay_over(campaign, sample):
    """Put the sample's party and things back as they were before any play, among all the others."""
    state = campaign.state
    tried = attempt(state, call := read_line(state, "note Back to the sample"))
    things = {name: getattr(state, name) | getattr(sample, name) for name in COLLECTIONS.values()}
    tried.table.state = replace(sample, **things)
    campaign.commit(call, tried)


def _stall(action, *arguments):
    return longest_stall(lambda: (action(*arguments), settle()))[0]


def _children_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure(campaign, walk):
    with TemporaryDirectory() as folder:
        yield from walk(shutil.copyfile(campaign, Path(folder, campaign.name)))


if __name__ == "__main__":
    application = QApplication([])
    for walk in sys.argv[2:] or WALKS:
        for figure in measure(Path(sys.argv[1]), WALKS[walk]):
            print(json.dumps(figure), flush=True)
