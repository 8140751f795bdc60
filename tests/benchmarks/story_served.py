"""Moves that touch the story while the phones are on, with 300 notes and with 3,000. Half of the notes are shared.

Each is timed until the window is drawn and the views of eight seats and the television are made.
"""

import json
import sys
from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QApplication

from ebbtide.model.story.front_matter import is_shared
from ebbtide.seats.keys import TELEVISION
from tests.benchmarks.at_the_table import open_window, settle, timed
from tests.benchmarks.story_size import make_campaign

ROUNDS = 15


def _serving(path):
    window = open_window(path)
    window.view.phones.turn_on("127.0.0.1", 0)
    for who in (TELEVISION, *window.controller.state.characters):
        watched = window.view.phones.hosting.fetch(who, "view")
        while not watched.done():
            settle()
    return window


def _play(window, line):
    # A handout would ask first about its secret, and this takes the default.
    window.controller.apply(lambda campaign: campaign.do(line))
    window.view.phones.hosting.refresh()


def _rounds(window):
    state = window.controller.state
    maker = next(one for one in state.present if one.rank("contacts", state.party.tier))
    for note in [note for note in state.notes.values() if not is_shared(note)][:ROUNDS]:
        yield "handout", timed(_play, window, f'handout "{note.name}"')
        yield "undo", timed(_play, window, "undo")
        yield "contact", timed(_play, window, f'"{maker.name}" contact Zed at the Docks rolled 4')
        timed(_play, window, "undo")


def measure(folder):
    seconds = {}
    for name, times in (("usual", 1), ("large", 10)) * 5:
        window = _serving(make_campaign(folder / f"{name} served.ebbtide", times, shared=2))
        for what, taken in _rounds(window):
            seconds.setdefault(f"{name}_{what}", []).append(taken)
        window.close()
    return {name: median(times) for name, times in seconds.items()}


if __name__ == "__main__":
    application = QApplication([])
    print(json.dumps(measure(Path(sys.argv[1]))))
