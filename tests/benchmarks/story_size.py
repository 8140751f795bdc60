"""Launch, search and typing, with a usual story and with one ten times its size."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median

from PySide6.QtWidgets import QApplication

from ebbtide import Campaign
from ebbtide.exchange.sample import sample_state
from tests.benchmarks.at_the_table import activate, key, open_window, settle, timed
from tests.benchmarks.campaigns import WORDS, with_story

ROUNDS = 9
# A common word, a rare one, two together, and a tag.
SEARCHES = (WORDS[1], WORDS[5_000], f"{WORDS[20]} {WORDS[300]}", "#lore")


def make_campaign(path, times, shared=20):
    state = with_story(sample_state(), times, shared)
    path.unlink(missing_ok=True)
    with Campaign.create_from(path, state) as campaign:
        for line in ("Fen, Gil and Hana present", "start Undertow"):
            campaign.do(line, dice=Random(1))
    return path


def _at_work(story, seconds):
    story.search.setFocus()
    for text in SEARCHES:
        seconds["search"].append(sum(timed(key, letter) for letter in text) / len(text))
        timed(story.search.clear)
    story.page.set_mode("Write")
    seconds["key"] += [timed(key, letter) for letter in "the tide turns "]
    seconds["link"] += [timed(key, letter) for letter in "[[kalo\n"][1:]
    seconds["save"].append(timed(story.page.editor.finish))


def measure(folder):
    paths = {
        name: make_campaign(folder / f"{name} story.ebbtide", times) for name, times in (("usual", 1), ("large", 10))
    }
    command = [sys.executable, "-m", "tests.benchmarks.launch", *paths.values()]
    got = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    windows = {name: open_window(path) for name, path in paths.items()}
    seconds = {name: {what: [] for what in ("search", "key", "link", "save")} for name in windows}
    for window in windows.values():
        story = window.go("Story")
        while not story.notebook.is_read():
            settle()
    for _ in range(ROUNDS):
        for name, window in windows.items():
            activate(window)
            _at_work(window.go("Story"), seconds[name])
    for window in windows.values():
        window.close()
    launches = {f"{name}_launch": got[f"{name}_seconds"] for name in paths}
    return launches | {f"{name}_{what}": median(times) for name in paths for what, times in seconds[name].items()}


if __name__ == "__main__":
    application = QApplication([])
    print(json.dumps(measure(Path(sys.argv[1]))))
