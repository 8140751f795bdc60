"""How the forecast's party spends: by a style, or as the log shows that this table does."""

from collections.abc import Callable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from ebbtide.forecast.past_fights import ENOUGH, READ_BACK, Learned, PastFight, learned_from, past_fights, read_back
from ebbtide.forecast.progress import Watch, part_of, unwatched
from ebbtide_gui.services.controller import Controller


class TableLog:
    """The log as it stood when the last fight had ended. It is fetched here, and worked through on a task's thread."""

    def __init__(self, controller: Controller) -> None:
        self._state, self.aftermath = controller.state, controller.state.party.aftermath
        self._log = controller.campaign.unread(READ_BACK[-1] if self.aftermath else 0)
        self._fights: list[PastFight] | None = None
        self.is_enough = sum(entry.call is not None for entry in self._log.of_move("end")) >= ENOUGH

    def fights(self, watch: Watch = unwatched) -> list[PastFight]:
        if self._fights is None:
            self._fights = past_fights(self._state, read_back(self._log.recent), part_of(watch, 0, 0))
        return self._fights

    def learned(self, watch: Watch = unwatched) -> Learned:
        return learned_from(self.fights(watch))


_logs: WeakKeyDictionary[Controller, TableLog] = WeakKeyDictionary()


def table_log(controller: Controller) -> TableLog:
    if controller not in _logs or _logs[controller].aftermath != controller.state.party.aftermath:
        _logs[controller] = TableLog(controller)
    return _logs[controller]


class Spending(NamedTuple):
    """It has a `log` if the style is the one that is learned."""

    style: str
    log: TableLog | None = None

    def of(self, work: Callable[..., object], *args: Any, **choices: Any) -> Callable[..., object]:
        """The work for a `Runner`, with this style and its habits."""

        def run(watch: Watch, **more: Any) -> object:
            habits = self.log.learned(watch).habits if self.log else None
            return work(*args, style=self.style, habits=habits, watch=watch, **choices, **more)

        return run
