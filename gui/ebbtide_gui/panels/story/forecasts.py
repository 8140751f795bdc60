"""A line of forecast for each encounter that a note links to."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ebbtide import Refusal
from ebbtide.forecast.progress import Watch
from ebbtide.model.state import State
from ebbtide.moves.odds import percent
from ebbtide_gui.panels.forecast.choices import encounter_question, party_question
from ebbtide_gui.panels.forecast.runner import SEED, Runner

_FIGHTS, _MOST = 1_000, 12


class Forecasts(QObject):
    """`lines` are by the encounter's id, and are empty until they are worked out."""

    ready = Signal()

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self.lines: dict[int, str] = {}
        self.runner = Runner(owner)
        self.runner.finished.connect(self._finished)
        self.runner.came.connect(self._finished)

    def ask(self, state: State, encounters: Sequence[int]) -> None:
        keys = list(dict.fromkeys(encounters))[:_MOST]
        if keys:
            question = party_question(state), [encounter_question(state, key) for key in keys]
            self.runner.ask(question, partial(_worked_out, state, keys), in_parts=True)
        else:
            self.runner.drop()

    def _finished(self, lines: dict[int, str]) -> None:
        self.lines = lines
        self.ready.emit()


def _worked_out(state: State, keys: Sequence[int], watch: Watch, found: Callable[[object], None]) -> dict[int, str]:
    from ebbtide.forecast.run import forecast_encounter

    lines: dict[int, str] = {}
    for key in keys:
        try:
            told = forecast_encounter(
                state, key, fights=_FIGHTS, seed=SEED, watch=lambda done: watch((len(lines) + done) / len(keys))
            )
        except Refusal as refusal:
            lines[key] = str(refusal)
        else:
            falls = f"someone falls in {percent(told.down_rate)}"
            lines[key] = f"{percent(told.win_rate)} to win · {told.mean_rounds:.1f} rounds · {falls}"
        found(dict(lines))
    return lines
