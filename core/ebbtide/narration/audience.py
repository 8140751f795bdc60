"""What the players may know of an event. It is decided here, on the event, before there is any text.

Each field that they get is copied in by name, and a kind of event that has no ruling is not shown.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.event import Actor, Event, Hit, Kind, Lasting, Rolled

UNSEEN = "something unseen"
_NOBODY_KNOWN = Actor(0, UNSEEN, "enemy")

# The rulings. These are shown of anyone in sight, and of nobody.
_OF_ANYONE: tuple[Kind, ...] = (
    *("turn lost", "revealed", "reinforced", "summoned", "used", "tick", "hazard", "attack", "spell", "save"),
    *("save to end", "hurt", "healed", "applied", "readied", "immune", "prevented", "ended", "stance"),
    *("helped", "won", "gave", "announced", "unhealed", "intercepted", "winding", "released", "broken", "led to"),
    *("moved", "shoved", "zone revealed", "sprung", "covered", "cleared"),
)
# These are shown only of a character.
_OF_CHARACTERS: tuple[Kind, ...] = (
    *("rested", "check", "second try", "made critical", "charged", "recharge", "class check", "drained", "restored"),
    *("learned", "forged", "shielded"),
)
# These are not shown at all if a hidden enemy has a part in them, since they change no number.
_UNFELT: tuple[Kind, ...] = (
    *("used", "applied", "readied", "immune", "summoned", "learned", "helped", "won"),
    *("winding", "released", "led to", "sprung", "covered", "cleared"),
)
# The `what` of these is their subject's own, even in the middle of a hidden enemy's power.
_THEIR_OWN: tuple[Kind, ...] = (
    "attack",
    "second try",
    "made critical",
    "ended",
    "broken",
    "moved",
    "shoved",
    "zone revealed",
)


class Players(Struct, frozen=True):
    """The players as an audience: the ids of the `characters`, and of the foes that are `hidden` now.

    `names` are what they call the foes in sight. `prose` returns the open part of a text that the GM wrote.
    """

    characters: Collection[int]
    hidden: Collection[int] = ()
    names: Mapping[int, str] = {}
    prose: Callable[[str], str] = str
    hidden_clocks: Collection[int] = ()
    hidden_zones: Collection[str] = ()

    def know(self, events: Iterable[Event]) -> Iterator[Event]:
        """Yield their copy of each event that they may know."""
        is_unexplained = False
        for event in events:
            known = self._copy(event)
            if event.kind in ("used", "released", "tick", "hazard", "attack", "up"):
                is_unexplained = event.kind in ("used", "released") and known is None
            elif known and is_unexplained and self._is_unseen(event.other):
                is_unexplained = False
                yield Event("hazard", what=UNSEEN.capitalize())
            if known:
                yield known

    def _copy(self, event: Event) -> Event | None:
        if event.dial:
            # One that is hidden again takes its past with it.
            is_open = event.dial.shown and event.dial.id not in self.hidden_clocks
            moved = Event(event.kind, what=event.what, outcome=event.outcome, amount=event.amount, dial=event.dial)
            return moved if is_open else None
        is_unseen = bool(event.behind) or self._is_unseen(event.who) or self._is_unseen(event.other)
        if not self._is_shown(event, is_unseen):
            return None
        is_theirs, by_them = _is_character(event.who), _is_character(event.other)
        is_its_doing = bool(event.behind) or (is_unseen and not by_them)
        is_its = self._is_unseen(event.who) or (is_its_doing and event.kind not in _THEIR_OWN)
        known = Event(
            event.kind,
            self._actor(event.who),
            self._actor(event.other),
            UNSEEN if is_its or event.what in event.secrets else event.what,
            event.outcome,
            event.amount,
            tuple(filter(None, (self._actor(one) for one in event.targets if not self._is_unseen(one)))),
            event.rolled and self._rolled(event.rolled, event.secrets),
            event.hit and _hit(event.hit, event.secrets, by_them, is_theirs),
            event.lasting and self._lasting(event.lasting),
            tuple(shift for shift in event.shifts if shift.who in self.characters),
            event.dice if by_them or (is_theirs and event.kind in ("recharge", "used")) else (),
            event.paid if is_theirs else (),
            zone="" if event.zone in self.hidden_zones else event.zone,
        )
        if event.kind == "announced":
            detail = event.outcome if is_theirs or event.who is None else ""
            return replace(known, what=self.prose(event.what), outcome=self.prose(detail))
        if event.kind == "won" and not (is_theirs and by_them):
            return replace(known, amount=0)
        if is_theirs or event.who is None:
            return known
        # The rest are a foe's, whose numbers are the GM's.
        if event.kind == "used":
            return replace(known, outcome="power" if event.outcome == "power" else "", amount=0)
        if event.kind == "hurt" and by_them and known.hit:
            return replace(known, amount=_dealt(known.hit), is_vague=True)
        if event.kind in ("hurt", "healed"):
            return replace(known, amount=0, is_vague=True, outcome="" if event.outcome == "full" else event.outcome)
        return known

    def _is_shown(self, event: Event, is_unseen: bool) -> bool:
        if event.kind not in _OF_ANYONE and not (event.kind in _OF_CHARACTERS and _is_character(event.who)):
            return False
        # A zone that is hidden again takes its past with it.
        if event.kind in ("moved", "shoved", "zone revealed") and event.what in self.hidden_zones:
            return False
        if event.kind in ("sprung", "covered", "cleared") and event.outcome in self.hidden_zones:
            return False
        if self._is_unseen(event.who):
            return event.kind == "attack" and not self._is_unseen(event.other)
        if event.kind in ("reinforced", "summoned") and all(map(self._is_unseen, event.targets)):
            return False
        if event.kind == "sprung" and event.targets and all(map(self._is_unseen, event.targets)):
            return False
        if event.kind in ("applied", "ended") and event.what in event.secrets:
            return False
        # A character may have paid for a power that a hidden enemy's condition grants.
        if event.kind == "used" and _is_character(event.who) and event.what in event.secrets:
            return True
        return not (is_unseen and event.kind in _UNFELT)

    def _is_unseen(self, actor: Actor | None) -> bool:
        """One that hides again is unseen from the start: it may have shown only until the GM got to hiding it."""
        return actor is not None and (actor.hidden or actor.id in self.hidden)

    def _actor(self, actor: Actor | None) -> Actor | None:
        """A foe that has gone goes without its number, which might count hidden ones."""
        if actor is None or _is_character(actor):
            return actor
        if self._is_unseen(actor):
            return _NOBODY_KNOWN
        return Actor(actor.id, self.names.get(actor.id, actor.kind or actor.name), actor.side)

    def _rolled(self, rolled: Rolled, secrets: Collection[str]) -> Rolled:
        """They see their own dice and bonuses, but not the number to beat. Of a foe's roll they get the outcome."""
        if rolled.who not in self.characters:
            return Rolled(rolled.who, rolled.kind, rolled.outcome, is_behind_screen=True)
        return Rolled(
            rolled.who,
            rolled.kind,
            rolled.outcome,
            rolled.faces,
            rolled.sides,
            tuple(term for term in rolled.terms if term[0] not in secrets),
            rolled.total - sum(amount for name, amount in rolled.terms if name in secrets),
            None if rolled.against is None else 0,
            bonuses=rolled.bonuses,
            setbacks=rolled.setbacks,
        )

    def _lasting(self, lasting: Lasting) -> Lasting:
        anchor = None if self._is_unseen(lasting.anchor) else self._actor(lasting.anchor)
        return Lasting(
            lasting.kind, lasting.moment, lasting.rounds, anchor, lasting.stacks, lasting.amount, lasting.dice
        )


def _is_character(actor: Actor | None) -> bool:
    return actor is not None and actor.side == "character"


def _hit(hit: Hit, secrets: Collection[str], by_them: bool, on_them: bool) -> Hit:
    """They know the parts of what they deal, and what their own guards stop."""
    parts = tuple(part for part in hit.parts if part[0] not in secrets)
    if not by_them:
        parts = (("", sum(amount for _, amount in hit.parts)),)
    if on_them:
        return Hit(parts, hit.multiplier, hit.guards, hit.stopped, hit.is_tick)
    if not by_them:
        return Hit(is_tick=hit.is_tick)
    return Hit(parts, hit.multiplier, tuple(guard for guard in hit.guards if guard[0] == "halved"), (), hit.is_tick)


def _dealt(hit: Hit) -> int:
    """Return the damage as it was rolled, before a foe's Armor and resistances."""
    dealt = max(0, sum(amount for _, amount in hit.parts)) * hit.multiplier
    return dealt // 2 if hit.guards else dealt
