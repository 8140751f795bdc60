"""Putting events together into lines: a hit with its damage, and all that one power does to one target."""

from collections.abc import Iterable

from msgspec.structs import replace

from ebbtide.model.entry import LogLine
from ebbtide.model.event import Event
from ebbtide.model.names import listed
from ebbtide.model.story.links import relinked
from ebbtide.narration.arithmetic import details, twists_in_words
from ebbtide.narration.audience import Players
from ebbtide.narration.phrases import fall_of, name_of, phrase

# What a power does to a target. Those that one target gets from one cause share a line.
_SUFFERED = (
    *("save", "hurt", "healed", "drained", "restored", "applied", "immune", "prevented", "shielded", "unhealed"),
    "shoved",
)
# These come in the middle of a power, and do not end it.
# What comes between a walk and the deed that it led up to.
THEN = ", then "
_ASIDES = (
    "second try",
    "made critical",
    "said",
    "spell",
    "ended",
    "summoned",
    "no room",
    "clock",
    "challenge",
    "covered",
    "cleared",
)


class _Line:
    def __init__(self, event: Event) -> None:
        self.event = event
        self.who = "" if event.kind == "said" else name_of(event.who)
        if event.who is None and event.kind in ("attack", "spell"):
            self.who = event.what
        # Where they went first, to do it.
        self.way: list[str] = []
        self.events = [event]
        self.clauses: list[str] = []
        self.ending = self.fall = ""
        self.has_hit = False
        self.details: list[str] = []

    def add(self, event: Event, clause: str) -> None:
        self.events.append(event)
        self.clauses.append(clause)
        if event.outcome == "fell":
            self.clauses.append(f"is {fall_of(event.who)}")
        self.details += details(event)
        if event.lasting and event.lasting.does:
            self.details.append(event.lasting.does)

    def finished(self) -> LogLine:
        if self.event.kind == "announced":
            text = self.event.what if self.event.who else relinked(self.event.what, lambda link: link.words)
            return LogLine(self.who, text, self.event.outcome)
        twists = twists_in_words(self.event.rolled) if self.event.kind == "attack" else ""
        text = "".join(way + THEN for way in self.way) + listed(self.clauses) + self.ending + twists + self.fall
        detail = " · ".join(self.details) or ("Nothing to regain" if self.event.kind == "rested" else "")
        return LogLine(self.who, text if self.event.kind == "said" else f"{text}.", detail)


class _Narrator:
    def __init__(self) -> None:
        self.lines: list[_Line | LogLine] = []
        # The line of what is being played, and of what each of its targets has suffered.
        self._cause: _Line | None = None
        self._suffered: dict[int, _Line] = {}
        self._tick = ""

    def tell(self, event: Event) -> None:
        if event.kind == "announced":
            self.lines.append(_Line(event))
            return
        if self._joins_its_cause(event):
            return
        if event.kind not in _SUFFERED and event.kind not in _ASIDES:
            self._cause, self._suffered, self._tick = None, {}, event.what if event.kind == "tick" else ""
        if event.kind == "tick":
            return
        line = self._suffered.get(event.who.id) if event.who and event.kind in _SUFFERED else None
        if line is None:
            self._begin(line := _Line(event))
        is_unnamed = self._tick and event.kind in ("healed", "drained", "restored") and event.outcome != "full"
        line.add(event, f"{phrase(event)} from {self._tick}" if is_unnamed else phrase(event))
        if event.who and event.kind in _SUFFERED:
            self._suffered[event.who.id] = line
        elif event.kind in ("used", "attack"):
            self._cause = line

    def _begin(self, line: _Line) -> None:
        """Add a line. It takes in the walk that has just led up to it."""
        last, event = self.lines[-1] if self.lines else None, line.event
        is_a_walk = isinstance(last, _Line) and last.event.outcome == "walked" and last.event.who == event.who
        if isinstance(last, _Line) and is_a_walk and event.kind in ("moved", "attack", "used"):
            self.lines.pop()
            line.events += last.events
            if event.kind != "moved":
                line.way = last.clauses
        self.lines.append(line)

    def _joins_its_cause(self, event: Event) -> bool:
        """Add an event to the line of the attack or the power that it belongs to, where one sentence can say both."""
        line = self._cause
        if line is None:
            return False
        cause = line.event
        if cause.kind == "attack" and event.kind == "hurt" and event.who and cause.other:
            if event.who.id != cause.other.id or line.has_hit:
                return False
            line.has_hit = True
            if event.amount or not event.is_vague:
                line.ending = f" for {event.amount}" if event.amount else ", but does no damage"
            if event.outcome == "fell":
                line.fall = f", and {event.who.name} is {fall_of(event.who)}"
            line.details[:0] = details(event)
            return True
        if cause.kind != "used":
            return False
        if (
            event.kind == "attack"
            and len(cause.targets) == 1
            and cause.outcome in ("power", "item")
            and line is self.lines[-1]
        ):
            line.event, line.clauses = event, [f"{phrase(event)} with {cause.what}"]
        elif event.kind == "winding" and cause.outcome in ("power", "item") and line is self.lines[-1]:
            line.clauses = [phrase(replace(event, targets=cause.targets, zone=cause.zone))]
        elif event.kind == "spell" and line is self.lines[-1]:
            line.ending = ", and it fails" if event.rolled and event.rolled.outcome == "failure" else ""
        elif event.kind in ("readied", "learned"):
            names = [name_of(one.who) for one in (*line.events, event) if one.kind == "readied"]
            line.ending = f": {listed(names)} each get {phrase(event)}" if len(names) > 1 else f": {phrase(event)}"
        else:
            return False
        line.events.append(event)
        line.details += details(event)
        return True


def narrate(told: Iterable[Event | LogLine]) -> list[LogLine]:
    """Word events as lines of the log. A line that is among them already stays as it is, in its place."""
    narrator = _Narrator()
    for one in told:
        if isinstance(one, LogLine):
            narrator.lines.append(one)
        else:
            narrator.tell(one)
    return [line.finished() if isinstance(line, _Line) else line for line in narrator.lines]


def narrate_for(players: Players, events: Iterable[Event]) -> list[tuple[LogLine, list[Event]]]:
    """Word what the players may know. Each line comes with their copies of the events that it tells."""
    narrator = _Narrator()
    for event in players.know(events):
        narrator.tell(event)
    return [(line.finished(), line.events) for line in narrator.lines if isinstance(line, _Line)]
