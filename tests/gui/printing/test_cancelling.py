"""A forecast on a page is stopped part-way. Its fights are played by a stand-in that acts as the GM would meanwhile."""

import time

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from ebbtide import Campaign
from ebbtide.exchange.sample import sample_state
from ebbtide.forecast import run
from ebbtide_gui.printing import dialog as printing
from ebbtide_gui.printing.order import Order
from ebbtide_gui.printing.pages import Cancelled, Printout
from ebbtide_gui.services.controller import Controller
from tests.gui.driving import choose, click, shown, texts


@pytest.fixture
def sample(tmp_path):
    with Campaign.create_from(tmp_path / "Sample.ebbtide", sample_state()) as campaign:
        yield campaign


@pytest.fixture
def slices(monkeypatch):
    """How many slices each forecast played, of 200."""
    played, really = [], run.play_run

    def play_run(scenario, total, seed, watch):
        played.append(0)
        for done in range(200):
            watch(done / 200)
            played[-1] += 1
        return really(scenario, 1, seed, watch)

    monkeypatch.setattr(run, "play_run", play_run)
    return played


def test_a_job_is_cancelled_within_a_forecast_and_can_be_taken_up_again(sample, slices):
    printout = Printout(sample, Order("encounter", encounter=min(sample.state.encounters)))

    def progress(done, total):
        if slices == [5]:
            raise Cancelled

    with pytest.raises(Cancelled):
        printout.print_on(None, progress)
    assert (slices, printout.done) == ([5], 0)
    printout.set_next()
    assert (slices, printout.done) == ([5, 200], 1)


@pytest.mark.parametrize("closing", [True, False])
def test_the_preview_answers_within_a_forecast_and_drops_it(qtbot, sample, slices, monkeypatch, closing):
    # The real window would run forecasts of its own.
    window = shown(qtbot, QWidget())
    dialog = printing.show_order(Controller(sample, window), window, Order("blank"))
    really, ended = run.play_run, []

    def interrupted(*arguments):
        # The first try gives way to the window at once. The second is waited for, and is the one to interrupt.
        monkeypatch.setattr(printing, "_BURST", 0)
        time.sleep(0.002)
        if slices:
            QTimer.singleShot(0, interrupt)
        try:
            return really(*arguments)
        finally:
            monkeypatch.setattr(printing, "_BURST", 30)
            ended.append(True)

    def interrupt():
        click(dialog, "Close") if closing else choose(dialog, "What", "Table reference")

    monkeypatch.setattr(run, "play_run", interrupted)
    # However busy the machine, the first try gets as far as the forecast.
    monkeypatch.setattr(printing, "_BURST", 60_000)
    choose(dialog, "What", "Encounter sheet")
    qtbot.waitUntil(lambda: len(ended) == 2)
    assert slices == [0, 0]
    if not closing:
        qtbot.waitUntil(lambda: " page" in texts(dialog))
        assert dialog.choices.order().what == "reference"
        click(dialog, "Close")
