"""How printing grows: 100 summaries should take no more than 12 times as long as 10."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from msgspec.structs import replace

from ebbtide import Campaign
from ebbtide.exchange.sample import sample_state

ROUNDS = 5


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
    return {"10 summaries, s": seconds[10], "100 summaries, s": seconds[100], "100 over 10": seconds[100] / seconds[10]}


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
