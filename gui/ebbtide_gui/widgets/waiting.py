"""Work that the GM has to wait for. It runs on a thread, and shows its progress if it is not over at once."""

from collections.abc import Callable
from typing import TypeVar, cast

from PySide6.QtWidgets import QProgressBar, QWidget

from ebbtide import Campaign, Refusal
from ebbtide.forecast.progress import Watch
from ebbtide_gui.services.tasks import Task
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.theme import px

T = TypeVar("T")
_AT_ONCE_SECONDS = 0.04


class GaveUp(Refusal):
    """The GM chose Cancel."""


def wait_for(
    parent: QWidget | None, title: str, work: Callable[[Watch], T], can_cancel: bool = True, is_long: bool = False
) -> T:
    """Return what the work returns, or raise its refusal. Timers and phones go on meanwhile."""
    task, outcomes = Task(parent), list[object]()
    task.ended.connect(outcomes.append)
    task.start(work)
    task.wait(0 if is_long else _AT_ONCE_SECONDS)
    task.poll()
    if task.running:
        _Progress(parent, title, task, can_cancel).exec()
    task.cancel()
    task.deleteLater()
    if not outcomes:
        raise GaveUp("Cancelled. Nothing was changed.")
    if isinstance(outcomes[0], Refusal):
        raise outcomes[0]
    return cast(T, outcomes[0])


def wait_for_reading(
    parent: QWidget, title: str, campaign: Campaign, work: Callable[[Campaign, Watch], T], can_cancel: bool = True
) -> T:
    """As `wait_for`, for work that reads the campaign. A campaign keeps to its thread, so it is given a twin."""
    path = campaign.path

    def on_a_twin(watch: Watch) -> list[T]:
        try:
            twin = Campaign.open(path, read_only=True)
        except Refusal:
            return []
        with twin:
            return [work(twin, watch)]

    # Where the file no longer holds what is on screen, only the campaign itself will do.
    done = [] if campaign.read_only or campaign.displaced else wait_for(parent, title, on_a_twin, can_cancel)
    return done[0] if done else work(campaign, lambda done: None)


class _Progress(Dialog):
    def __init__(self, parent: QWidget | None, title: str, task: Task, can_cancel: bool) -> None:
        super().__init__(parent, title)
        self.can_cancel = can_cancel
        self.bar = QProgressBar(textVisible=False, maximum=0)
        self.bar.setAccessibleName("Progress")
        self.bar.setMinimumWidth(px(320))
        self.body.addWidget(self.bar)
        if can_cancel:
            self.add_buttons()
        task.progressed.connect(self._show)
        task.ended.connect(self.accept)

    def _show(self, done: float) -> None:
        # Until the work says how far it is, the bar only moves to and fro.
        self.bar.setMaximum(100 if done else 0)
        self.bar.setValue(round(100 * done))

    def reject(self) -> None:
        if self.can_cancel:
            super().reject()
