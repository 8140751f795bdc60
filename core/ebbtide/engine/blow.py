"""The damage of one hit, as its parts are gathered."""

from mypy_extensions import i64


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
