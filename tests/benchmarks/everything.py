"""Seconds of CPU for every move, screen, dialog, command and seat route of one campaign: a line of JSON each.

In the window, a figure is the most that its thread works between two ticks of a timer, with eight seats watching.
For a command or a route it is all that the process spends. Name some of `WALKS` after the file to run only those.
"""

import gc
import json
import resource
import shutil
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import methodcaller
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from urllib.parse import quote

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from ebbtide import Refusal
from ebbtide.exchange.sample import sample_state
from ebbtide.model.state import COLLECTIONS
from ebbtide.rules.registry import attempt, check_playable, read_line, registry_of
from ebbtide.seats.page import page_files
from ebbtide.seats.server import ROUTES
from ebbtide.views.player_copies import players_story
from ebbtide_gui.services.tasks import Job
from ebbtide_gui.startup.main import COMMANDS
from ebbtide_gui.widgets import waiting
from tests.benchmarks.at_the_table import leave_idle, longest_stall, open_window, settle
from tests.benchmarks.campaigns import all_present
from tests.gui import walking
from tests.gui.fighting import do
from tests.gui.inspecting import finish_work
from tests.phoning import LOOPBACK, Phone
from tests.random_play import RandomPlay

RAID = "Undertow's Wake"
MOST_MOVES, MOVES_A_GAME = 5_000, 60


def moves(path):
    """Random play finds the moves on the sample, so that a campaign of any size is given the very same ones."""
    window = _served(path)
    controller, hosting = window.controller, window.view.phones.hosting
    whole, left = controller.state, set(registry_of(controller.state).moves)
    for state, call, answers in _random_moves(left):
        try:
            controller.apply(partial(_lay_over, whole, state))
            _at_rest(window)
            revision = controller.campaign.revision
            seconds = _stall(controller.apply, methodcaller("play", call, answers, Random(1)))
        except Refusal:
            # Something that is not in the sample stood in its way. It will come round again.
            continue
        left.remove(call.move)
        yield f"move {call.move}", seconds
        yield f"seats after {call.move}", _stall(_caught_up, hosting)
        if controller.campaign.revision != revision:
            yield f"undo {call.move}", _stall(controller.undo)
    yield "collecting garbage at rest", _stall(gc.collect)
    window.close()


def screens(path):
    """Each screen, tab and dialog, as it is first opened, and until all that it sets going has ended."""
    # The walk cannot wait in a progress box.
    waiting._AT_ONCE_SECONDS = 60
    walking.do, walking.opened = _one_by_one, partial(_named_anyway, walking.opened)
    window = _served(path)
    do(window, "end")
    _at_rest(window)
    walk, reached, unseen = walking.places(window, path.parent, walking.SIZES[1:2]), [], walking.kinds_of_dialog()
    names = Counter()
    while True:
        seconds = _stall(lambda: (reached.append(next(walk, None)), _at_rest(window)))
        if reached[-1] is None:
            break
        name, root, _ = reached.pop()
        unseen.discard(type(root))
        # The Import and Export menus have some of the same words.
        names[name] += 1
        yield f"open {name}" + f" ({names[name]})" * (names[name] > 1), seconds
    window.close()
    if unseen:
        raise SystemExit(f"Say in walking.py how these are opened: {', '.join(one.__name__ for one in unseen)}.")


def routes(path):
    window = _served(path)
    picture = next(iter(window.controller.state.attachments.values()))
    do(window, f"handout {picture.name}")
    state, hosting = window.controller.state, window.view.phones.hosting
    phone = Phone(hosting.link(state.present[0].id))
    named = {"handout/": quote(next(iter(players_story(state).titles.values()))), "picture/": picture.digest}
    sent = {
        "move": lambda: {"line": "check strength hard"},
        "answer": lambda: {"prompt": phone.prompt["id"], "answers": {0: 3}},
        "back": dict,
    }

    def request(route):
        body = json.dumps({"id": route, **sent[route]()}) if route in sent else None
        with phone.open(route + named.get(route, ""), body) as response:
            if response.status != 200:
                raise SystemExit(f"The route {route} needs a request that works: {response.read().decode()}")

    for route in (*ROUTES, *page_files()):
        _caught_up(hosting)
        yield f"route {route}", _answered(partial(request, route))
    window.close()


def commands(path):
    """Each command, once for each kind of thing that it takes. Exports come first, to make the files to import."""
    file, out = str(path), path.parent
    printed = dict.fromkeys(("encounter", "map", "standees"), ("--encounter", RAID))
    printed |= {"note": ("--note", "Limpet Quay"), "evening": ("--note", "Game session 4")}
    sample = sample_state()
    names = {kind.__name__.lower(): list(getattr(sample, name).values()) for kind, name in COLLECTIONS.items()}
    endings = dict.fromkeys(("characters", "enemies", "items"), ".csv") | {"notes": "", "recap": ".md"}

    def written(what):
        return out / (what + endings.get(what, ".json"))

    runs = {
        "new": lambda: [out / "new.ebbtide", "--sample"],
        "show": lambda: [file],
        "odds": lambda: ["2d20kh1"],
        "check": lambda: [file],
        "serve": lambda: [file, "--host", LOOPBACK, "--port", "0"],
        # The preset is a house rule, to have one to export.
        "do": lambda: [file, "end", "preset heritage on"],
        "forecast": lambda: [file, RAID, "--fights", "1000", "--seed", "1"],
        "tune": lambda: [file, RAID, "--seed", "1"],
        "print": lambda what: [file, out / "out.pdf", "--what", what, *printed.get(what, ())],
        "export": lambda what: [file, what, written(what), *(["--name", names[what][0].name] if what in names else [])],
        "import": lambda what: [
            out / "imported.ebbtide" if what == "campaign" else file,
            what,
            written("encounter" if what == "shared" else what),
        ],
    }
    if missing := COMMANDS.keys() - runs.keys():
        raise SystemExit(f"These commands need arguments here: {', '.join(missing)}.")
    for name, arguments in runs.items():
        for what in _kinds_taken_by(name):
            began = _children_seconds()
            command = [sys.executable, "-m", "ebbtide_gui", name, *arguments(*what)]
            subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
            yield " ".join(("ebbtide", name, *what)), _children_seconds() - began


WALKS = {walk.__name__: walk for walk in (screens, moves, routes, commands)}


def _served(path):
    window = open_window(path)
    window.view.phones.turn_on(LOOPBACK, 0)
    for one in window.controller.state.present:
        phone = Phone(window.view.phones.hosting.link(one.id))
        _answered(lambda phone=phone: phone.view)
    leave_idle(window)
    return window


def _kinds_taken_by(command):
    COMMANDS[command].load().configure(parser := ArgumentParser())
    return [(kind,) for one in parser._actions if one.dest == "what" for kind in one.choices] or [()]


def _caught_up(hosting):
    settle()
    while hosting.is_behind():
        settle()
        time.sleep(0.002)


def _one_by_one(window, *lines):
    """Play the lines that set a scene as the GM would, with the window running between them."""
    for line in lines:
        do(window, line)
        settle()


def _named_anyway(opened, window, name, opener, sizes):
    """Give a figure also to what opens nothing but a file dialog, or the next place would be blamed for it."""
    places = opened(window, name, opener, sizes)
    yield next(places, (name, window, None))
    yield from places


def _at_rest(window):
    # The window runs meanwhile, and sweeps up after the work.
    while Job.running:
        settle()
        time.sleep(0.005)
    finish_work(window)
    _caught_up(window.view.phones.hosting)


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


def _random_moves(left):
    """Give moves of the kinds that are `left`, each with its state and answers. Play keeps going back to the raid."""
    sample, player = replace(all_present(sample_state()), last_id=1_000_000), RandomPlay(1)
    raid = attempt(sample, read_line(sample, f'start "{RAID}"'), generator=Random(1)).table.state
    for number in range(MOST_MOVES):
        if number % MOVES_A_GAME == 0:
            after = raid
            player.played = Counter(dict.fromkeys(registry_of(raid).moves.keys() - left, 1))
        state, (call, answers, after) = after, player.choose(after)
        if call.move in left:
            yield state, call, answers
        if not left:
            return
    raise SystemExit(f"Random play never made: {', '.join(sorted(left))}.")


def _lay_over(whole, sample, campaign):
    """Put the sample's party, fight and things, as random play has left them, among all else in the `whole`."""
    tried = attempt(campaign.state, call := read_line(campaign.state, "note Back to the sample"))
    things = {name: getattr(whole, name) | getattr(sample, name) for name in COLLECTIONS.values()}
    # What has not changed stays the same object, as it does in play.
    same = {name: now for name, one in things.items() if (now := getattr(campaign.state, name)) == one}
    tried.table.state = replace(sample, **things | same)
    check_playable(tried.table.state, since=campaign.state)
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
