"""What the engine tells its host: things that happened, as data."""

from mypy_extensions import i64

from ebbtide.engine.blow import Blow
from ebbtide.engine.condition import Effect
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.power import Power
from ebbtide.engine.trial import Trial
from ebbtide.engine.zone import NOWHERE, Zone


class Event:
    """Something of this `kind` happened to `who`, or was done by them. `ebbtide.model.event` lists the kinds.

    It points at objects that the engine will use again, so a host copies what it keeps.
    """

    def __init__(
        self,
        kind: str,
        who: Fighter,
        other: Fighter | None = None,
        what: str = "",
        outcome: str = "",
        amount: i64 = 0,
        targets: list[Fighter] | None = None,
        power: Power | None = None,
        trial: Trial | None = None,
        blow: Blow | None = None,
        effect: Effect | None = None,
        zone: Zone = NOWHERE,
    ) -> None:
        self.kind = kind
        self.who = who
        self.other = other
        self.what = what
        self.outcome = outcome
        self.amount = amount
        self.targets = targets
        self.power = power
        self.trial = trial
        self.blow = blow
        self.effect = effect
        self.zone = zone
