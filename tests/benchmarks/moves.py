"""A move, an undo and a search in the window, beside a bare ORM commit and the repaint of an empty window."""

import json
import sys
from pathlib import Path
from statistics import median, quantiles

from PySide6.QtWidgets import QApplication, QMainWindow
from sqlalchemy import URL, create_engine, event
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

from ebbtide.storage.database import PRAGMAS
from tests.benchmarks.at_the_table import activate, leave_idle, open_window, play_and_undo, timed

ROUNDS = 40
SEARCHES = ("attack", "undertow hits", "loot", "no such word")


class Base(DeclarativeBase):
    pass


class Counter(Base):
    __tablename__ = "counter"
    id: Mapped[int] = mapped_column(primary_key=True)
    count: Mapped[int]


def measure(usual, large):
    windows = {"usual": open_window(usual), "large": open_window(large)}
    for window in windows.values():
        leave_idle(window)
    empty = QMainWindow()
    empty.resize(1366, 768)
    empty.show()
    commit = _bare_commit(usual.with_name("bare.sqlite"))
    seconds = {f"{name}_{what}": [] for name in windows for what in ("move", "undo", "painted", "search")}
    seconds |= {"commit": [], "repaint": []}
    for _ in range(ROUNDS):
        for name, window in windows.items():
            activate(window)
            for what, times in zip(("move", "undo", "painted"), play_and_undo(window), strict=True):
                seconds[f"{name}_{what}"] += times
        activate(empty)
        for _ in range(6):
            seconds["commit"].append(timed(commit))
            seconds["repaint"].append(timed(empty.repaint))
    logs = {name: window.go("Log") for name, window in windows.items()}
    for _ in range(ROUNDS // 4):
        for name, log in logs.items():
            activate(windows[name])
            seconds[f"{name}_search"].append(sum(timed(log.search.setText, text) for text in SEARCHES) / len(SEARCHES))
    for window in windows.values():
        window.close()
    figures = {name: median(times) for name, times in seconds.items()}
    return figures | {f"{name}_95": quantiles(seconds[name], n=20)[-1] for name in ("usual_painted", "usual_move")}


def _bare_commit(path):
    engine = create_engine(URL.create("sqlite", database=str(path)))
    event.listen(engine, "connect", lambda driver, record: [driver.execute(f"PRAGMA {one}") for one in PRAGMAS])
    Base.metadata.create_all(engine)
    session = Session(engine, expire_on_commit=False)
    session.add(counter := Counter(count=0))

    def commit():
        counter.count += 1
        session.commit()

    return commit


if __name__ == "__main__":
    application = QApplication([])
    print(json.dumps(measure(*map(Path, sys.argv[1:]))))
