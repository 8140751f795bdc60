"""A campaign with ten maps on large pictures against one with none, and dragging a token among sixty."""

import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import median

from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMainWindow

from ebbtide import Campaign
from ebbtide.exchange.sample import sample_state
from ebbtide.model.encounter import Encounter, Squad
from ebbtide.moves.editing import editing
from ebbtide.rules.common.mapping import with_zones
from ebbtide.views.map.maps import fight_map
from ebbtide.views.map.picture import kept_picture
from ebbtide_gui.widgets.map.board import MapBoard
from ebbtide_gui.widgets.theme import apply_theme
from tests.benchmarks.at_the_table import activate, open_window, play_and_undo, timed
from tests.benchmarks.campaigns import RAID
from tests.playing import Playing

ROUNDS = 20


def measure(folder):
    paths = {"plain": folder / "no maps.ebbtide", "mapped": folder / "ten maps.ebbtide"}
    for name, path in paths.items():
        if not path.exists():
            _make(path, name == "mapped")
    command = [sys.executable, "-m", "tests.benchmarks.launch", *paths.values()]
    launch = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    windows = {name: open_window(path) for name, path in paths.items()}
    moves = {name: [] for name in windows}
    for _ in range(ROUNDS):
        for name, window in windows.items():
            activate(window)
            moves[name] += play_and_undo(window)[0]
    for window in windows.values():
        window.close()
    figures = {"plain_launch": launch["usual_seconds"], "mapped_launch": launch["large_seconds"]}
    return figures | {f"{name}_move": median(times) for name, times in moves.items()} | _dragging()


def _make(path, has_maps):
    """Both end in the first round of the raid, which is one of the ten."""
    state = sample_state()
    raid, keys = state.encounters[RAID], range(state.last_id + 1, state.last_id + 11 - len(state.encounters))
    encounters = state.encounters | {key: replace(raid, id=key, name=f"Fight {key}") for key in keys}
    if not has_maps:
        encounters = {key: with_zones(one, ()) for key, one in encounters.items()}
    everyone = {key: replace(one, attendance="present") for key, one in state.characters.items()}
    state = replace(state, encounters=encounters, characters=everyone, last_id=keys[-1])
    with Campaign.create_from(path, state) as campaign:
        for one in encounters.values() if has_maps else ():
            campaign.play(editing(one, replace(one, picture=campaign.add_portrait(_picture(one.id)))))
        campaign.do(f'start "{raid.name}"', dice=Random(1))


def _picture(seed):
    file = BytesIO()
    Image.frombytes("RGB", (512, 384), Random(seed).randbytes(512 * 384 * 3)).resize((4096, 3072)).save(file, "JPEG")
    return kept_picture("map.jpg", file.getvalue())


def _dragging():
    apply_theme()
    state = sample_state()
    crowd = Encounter(RAID, "Crowd", (Squad(101, 55),), zones=state.encounters[RAID].zones)
    table = Playing(replace(state, encounters=state.encounters | {RAID: crowd}))
    table.do("start Crowd")
    board, empty = MapBoard(lambda digest: None), QMainWindow()
    board.show_map(fight_map(table.state))
    for window in (board, empty):
        window.resize(1366, 768)
        window.show()
    activate(board)
    start = board.rect_of(("token", table["Bo"].id)).center().toPoint()
    QTest.mousePress(board.viewport(), Qt.MouseButton.LeftButton, pos=start)
    drags, repaints = [], []
    for step in range(1, 200):
        drags.append(timed(QTest.mouseMove, board.viewport(), start + QPoint(5 * step, -min(380, 5 * step))))
        repaints.append(timed(empty.repaint))
    return {"drag": median(drags), "repaint": median(repaints)}


if __name__ == "__main__":
    application = QApplication([])
    print(json.dumps(measure(Path(sys.argv[1]))))
