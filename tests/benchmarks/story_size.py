"""Launch, search and typing, with a usual story and with one ten times its size."""

import json
import subprocess
import sys
from itertools import accumulate, cycle, product
from pathlib import Path
from random import Random
from statistics import median

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from ebbtide import Campaign
from ebbtide.exchange.sample import sample_state
from ebbtide.model.note import Note
from tests.benchmarks.at_the_table import activate, key, open_window, settle, timed

NOTES, ROUNDS = 300, 9
FOLDERS = ("People", "Places/Coast", "Places/Deeps", "Quests", "Game sessions", "Lore")
WORDS = ["".join(parts) for parts in product(*[("ka", "lo", "mir", "sen", "tu", "bel", "or", "quay", "ish", "da")] * 4)]
# A common word, a rare one, two together, and a tag.
SEARCHES = (WORDS[1], WORDS[5_000], f"{WORDS[20]} {WORDS[300]}", "#lore")


def make_campaign(path, times, shared=20):
    """Each note has about 2 KB of words as uneven as a language's, five links and a secret.

    One in `shared` is shared.
    """
    state, random = sample_state(), Random(1)
    weights = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))

    def words(count):
        return " ".join(random.choices(WORDS, cum_weights=weights, k=count))

    keys = range(state.last_id + 1, state.last_id + 1 + NOTES * times)
    titles, notes = {one: f"{words(2).title()} {one}" for one in keys}, {}
    for one, folder in zip(keys, cycle(FOLDERS)):
        matter = f"tags: [{folder.split()[0].lower()}]\naliases: [{words(2)}]\n" + "shared: true\n" * (
            one % shared == 1
        )
        parts = (f"## {words(2)}\n\n{words(35)} [[{titles[random.choice(keys)]}]].\n\n" for _ in range(5))
        notes[one] = Note(one, titles[one], folder, f"---\n{matter}---\n{''.join(parts)}> [!secret]\n> {words(20)}\n")
    path.unlink(missing_ok=True)
    with Campaign.create_from(path, replace(state, notes=notes, last_id=keys[-1])) as campaign:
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
