"""Storing an import. A large one is stored on another thread, so that it does not hold the window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ebbtide.exchange.intake import Intake
from ebbtide.exchange.sharing.share_file import Shared
from ebbtide.session.transfer import take_in
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.garbage import making_what_stays
from ebbtide_gui.widgets.waiting import wait_for

_STORED_AT_ONCE = 500


def store(controller: Controller, parent: QWidget, intake: Intake, file: Shared | None = None) -> None:
    aside = partial(_aside, parent) if len(intake.entities) > _STORED_AT_ONCE else None
    controller.apply(lambda campaign: take_in(campaign, intake, file, aside))


def _aside(parent: QWidget, work: Callable[[object], object]) -> None:
    with making_what_stays():
        wait_for(parent, "Storing the import", work, can_cancel=False, is_long=True)
