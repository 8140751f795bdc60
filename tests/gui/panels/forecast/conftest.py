import pytest

from ebbtide_gui.services.tasks import stop_all


@pytest.fixture
def shown(qtbot):
    """`shown(widget, width, height)` puts it on screen. No thread outlives the test."""
    kept = []

    def show(widget, width=400, height=640):
        kept.append(widget)
        qtbot.addWidget(widget)
        widget.resize(width, height)
        with qtbot.waitActive(widget):
            widget.show()
            widget.activateWindow()
        return widget

    yield show
    stop_all()


@pytest.fixture
def settled(qtbot):
    """`settled(widget)` waits for its forecast."""

    def settle(widget):
        qtbot.waitUntil(lambda: not widget.runner.busy, timeout=30_000)
        return widget

    return settle


@pytest.fixture
def crabs(controller):
    """The id of an encounter with four Reef Crabs."""
    controller.run_line('encounter "<b>Crabs</b>" add 4 "Reef Crab"')
    return max(controller.state.encounters)
