"""How printing grows: ten times the summaries, or a packet of ten times the pages, takes at most 12 times as long."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from msgspec.structs import replace

from ebbtide import Campaign
from ebbtide.exchange.sample import sample_state
from ebbtide.model.note import Note

ROUNDS = 5
# The places that it takes to make a packet of so many pages.
PLACES = {6: 3, 60: 48}

# A place that fills most of a page, with a link to the next.
PLACE = """> [!read-aloud]
> The town is roped to its own sea wall. Twice a day the water walks out, and everyone hurries after it.

{prose}

| d4 | Rumour |
|---|---|
| 1 | The ebb has gone out a step further every night this month |
| 2 | Someone is buying up all the felt in town |
| 3 | Turtles are coming ashore with rope burns |
| 4 | The gulls have doubled their toll |

- [ ] Take the ferry to [[Place {next}]]
"""


def packet_of(pages, folder):
    """Make a campaign whose plan prints as so many pages. A third are summaries, and the rest places."""
    from ebbtide_gui.printing.order import Order

    sample = sample_state()
    keys = range(sample.last_id + 1, sample.last_id + 1 + pages // 3)
    party = {key: replace(sample.roster[key % 8], id=key, name=f"Player {key}", powers=()) for key in keys}
    names = [f"Place {number}" for number in range(PLACES[pages])]
    notes = [Note(keys.stop, "Plan", text=", ".join(f"[[{name}]]" for name in names))]
    for number, name in enumerate(names):
        prose = "\n\n".join(f"{name} has {step} steps, **all worn** by feet coming up. " * 6 for step in range(8))
        notes.append(Note(notes[-1].id + 1, name, text=PLACE.format(prose=prose, next=(number + 1) % len(names))))
    story = {note.id: note for note in notes}
    state = replace(sample, characters=party, contacts={}, notes=story, last_id=notes[-1].id)
    order = Order("evening", note=keys.stop, paper="a4", without=frozenset({"party", "reference", "clocks"}))
    return Campaign.create_from(Path(folder, f"{pages}.ebbtide"), state), order


def time_packet(pages, folder):
    """Return the seconds to the first page, before anything is cached, and the fewest to a whole PDF."""
    from ebbtide_gui.printing.pages import Printout
    from ebbtide_gui.printing.pdf import save_pdf

    campaign, order = packet_of(pages, folder)
    with campaign:
        start = perf_counter()
        Printout(campaign, order).set_next()
        first, whole = perf_counter() - start, float("inf")
        for _ in range(ROUNDS):
            start = perf_counter()
            save_pdf(campaign, printout := Printout(campaign, order), Path(folder, "out.pdf"))
            whole = min(whole, perf_counter() - start)
            assert len(printout.pages) == pages, len(printout.pages)
    return first, whole


def measure() -> dict[str, float]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from ebbtide_gui.printing.pdf import write_pdf

    if QApplication.instance() is None:
        QApplication([])
    sample = sample_state()
    keys = range(sample.last_id + 1, sample.last_id + 101)
    crowd = {key: replace(sample.roster[key % 8], id=key, name=f"Player {key}") for key in keys}
    state = replace(sample, characters=crowd, contacts={}, last_id=keys[-1])
    seconds = {10: float("inf"), 100: float("inf")}
    with TemporaryDirectory() as folder, Campaign.create_from(Path(folder, "Crowd.ebbtide"), state) as campaign:
        for _ in range(ROUNDS):
            for count in seconds:
                start = perf_counter()
                printout = write_pdf(campaign, Path(folder, "out.pdf"), characters=keys[:count], paper="a4")
                seconds[count] = min(seconds[count], perf_counter() - start)
                assert len(printout.pages) == count
                del printout
        (first, long), (_, short) = time_packet(60, folder), time_packet(6, folder)
    return {
        "10 summaries, s": seconds[10],
        "100 summaries, s": seconds[100],
        "6 pages, s": short,
        "60 pages, s": long,
        "first of 60 pages, s": first,
    }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
