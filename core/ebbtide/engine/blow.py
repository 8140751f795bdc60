"""The damage of one hit, as its parts are gathered."""

from typing import Final

from mypy_extensions import i64


class Hit:
    """What reactions have made of an attack that has hit, before its damage lands.

    `victim` is the id of whoever takes it, `amount` what was rolled for it, and `taken` what it cost them in the end.
    Its `parts` join the damage: each has a name, a type and an amount. The conditions' parts may be among them.
    """

    def __init__(self, victim: i64, amount: i64) -> None:
        self.victim = victim
        self.amount = amount
        self.parts: list[tuple[str, str, int]] = []
        self.has_conditions = False
        self.pierces = False
        self.halvings: i64 = 0
        self.reduction: i64 = 0
        self.taken: i64 = 0


NO_HIT: Final = Hit(0, 0)


class Blow:
    """The damage that a fighter is about to deal. Each fighter keeps one and begins it afresh.

    `amount` is the damage of the first part's `type`, and `others` that of any further types. It is `named` for its
    weapon or power, and `cause` numbers that for a tally. The lists of what went into it are filled only where it
    `explains` itself.
    """

    def __init__(self, explains: bool) -> None:
        self.explains = explains
        self.named = ""
        self.cause: i64 = 0
        self.multiplier: i64 = 1
        self.pierces = False
        self.is_tick = False
        # A total that a player gave has everything in it already.
        self.is_total = False
        self.is_empty = True
        self.is_mixed = False
        self.type = ""
        self.amount: i64 = 0
        self.others: dict[str, int] = {}
        # Each part's name, type and amount; each guard that it met, with its type; and what came off it.
        self.parts: list[tuple[str, str, int]] = []
        self.guards: list[tuple[str, str]] = []
        self.stopped: list[tuple[str, int]] = []

    def begin(self, named: str, cause: i64, multiplier: i64, pierces: bool) -> None:
        self.cause = cause
        self.multiplier = multiplier
        self.pierces = pierces
        self.is_tick = False
        self.is_total = False
        self.is_empty = True
        self.amount = 0
        if self.is_mixed:
            self.is_mixed = False
            self.others.clear()
        if self.explains:
            self.named = named
            self.parts = []

    def add(self, name: str, type: str, amount: i64) -> None:
        if self.is_empty:
            self.is_empty = False
            self.type = type
            self.amount = amount
        elif type == self.type:
            self.amount += amount
        else:
            self.is_mixed = True
            self.others[type] = self.others.get(type, 0) + amount
        if self.explains:
            self.parts.append((name, type, amount))

    def copy(self) -> "Blow":
        made = Blow(self.explains)
        made.begin(self.named, self.cause, self.multiplier, self.pierces)
        made.is_empty, made.is_mixed, made.type, made.amount = self.is_empty, self.is_mixed, self.type, self.amount
        made.others.update(self.others)
        made.parts.extend(self.parts)
        return made
