import pytest

from ebbtide_gui.services.tasks import stop_all


@pytest.fixture
def fewer_fights():
    """Here the panel plays as many as it does for the GM."""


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
        qtbot.waitUntil(lambda: not widget.runner.busy)
        return widget

    return settle


@pytest.fixture
def crabs(controller):
    """The id of an encounter with four Reef Crabs."""
    controller.run_line('encounter "<b>Crabs</b>" add 4 "Reef Crab"')
    return max(controller.state.encounters)


@pytest.fixture
def fought(controller, crabs):
    """`fought(n)` plays so many short fights, in each of which Cy Aims once."""
    lines = ('start "<b>Crabs</b>" rolled 1 1 20 1 1 1', "Cy attack Reef Crab 1 aim rolled 2 2", "end", "long rest")

    def fight(times):
        controller.apply(lambda campaign: [campaign.do(line) for line in lines * times])

    return fight
