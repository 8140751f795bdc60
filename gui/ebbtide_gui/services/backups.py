"""Backing up the open campaign as play goes on."""

import logging
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer

from ebbtide import Refusal
from ebbtide.session.recovery import back_up, backups_of, is_due
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.tasks import Task, Work


class AutoBackup(QObject):
    """Call `finish` before the campaign closes."""

    # How long after opening or a change it looks whether a backup is due.
    LOOK_MS = 20_000
    # After several undos the next move would have to wait for a backup, unless one is made first.
    HURRY_MS = 600

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._controller, self._campaign = controller, controller.campaign
        self._opened_at = self._campaign.revision
        self._hurried = False
        self._trouble = ""
        self._task = Task(self)
        self._task.ended.connect(self._ended)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._look)
        self._active = not self._campaign.read_only
        controller.changed.connect(self._changed)
        if self._active:
            self._timer.start(self.LOOK_MS)

    def finish(self, waiting_for: Callable[[Work], object] = lambda work: work(lambda done: None)) -> None:
        """The last state of an evening is always kept, however recent the backup before it."""
        was_active, self._active = self._active, False
        self._timer.stop()
        campaign, task = self._campaign, self._task
        path, revision = campaign.path, campaign.revision
        is_wanted = was_active and revision != self._opened_at and not campaign.displaced

        def last(watch: object) -> None:
            task.wait()
            try:
                if is_wanted:
                    back_up(path, revision=revision)
            except Refusal as refusal:
                logging.getLogger("ebbtide").warning("%s", refusal)

        if is_wanted or task.running:
            waiting_for(last)

    def _changed(self) -> None:
        if not self._active:
            return
        with suppress(Refusal):
            self._hurried = self._campaign.several_undone()
        if self._hurried or not self._timer.isActive():
            self._timer.start(self.HURRY_MS if self._hurried else self.LOOK_MS)

    def _look(self) -> None:
        campaign = self._campaign
        newest = backups_of(campaign.path)[:1]
        if newest and newest[0].revision == campaign.revision:
            return
        if self._task.running or not (self._hurried or is_due(campaign.path)):
            self._timer.start(self.LOOK_MS)
        elif campaign.displaced:
            self._ended(Refusal(f"{campaign.path.name} was moved or replaced. Save a copy to keep what is on screen."))
        else:
            path, revision = campaign.path, campaign.revision
            self._task.start(lambda watch: back_up(path, revision=revision))

    def _ended(self, outcome: object) -> None:
        """Each trouble is told once, and the next change tries again."""
        trouble = str(outcome) if isinstance(outcome, Refusal) else ""
        if trouble and trouble != self._trouble:
            logging.getLogger("ebbtide").warning("%s", trouble)
            self._controller.tell(trouble, refusal=True)
        self._trouble = trouble
