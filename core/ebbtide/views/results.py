"""What a move did, in short."""

from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile

from msgspec import Struct

from ebbtide.model.entry import Entry, LogLine
from ebbtide.model.event import Event
from ebbtide.model.names import listed, some
from ebbtide.narration.clocks import ENDS
from ebbtide.narration.narrator import THEN, narrate
from ebbtide.rules.common.running import RESOLVE
from ebbtide.views.fight import without_turns

_LONGEST_NAMES = 60


class Result(Struct, frozen=True):
    """`toll` is the change in HP, such as `−9 HP`, where just one combatant's changed."""

    entry: int
    headline: str
    toll: str
    lines: tuple[LogLine, ...]
    # It is to be read out, and so shown whole.
    is_summary: bool = False


def result_of(entry: Entry) -> Result:
    filled = [line for event in entry.events if _fills_a_clock(event) for line in narrate([event])]
    if entry.move == RESOLVE:
        # Its outcome and its costs are announced last. The blows are in the Log.
        summary = list(takewhile(lambda event: event.what != f"{entry.label}.", reversed(entry.events)))
        return Result(entry.id, entry.label, "", _ending_with(filled, narrate(reversed(summary))), is_summary=True)
    lines, tolls = without_turns(entry.lines) or list(entry.lines), list(_changes_in_hp(entry))
    lines[:1] = map(_deed_first, lines[:1])
    headline, first = entry.label.removesuffix("."), f"{lines[0].who} {lines[0].text}".strip(" .") if lines else ""
    # That the turn passed is no news, and a lone line says more than its move's name.
    if first and (first == headline or len(lines) == 1 or entry.move == "next"):
        headline, lines[:1] = first, [LogLine("", "", lines[0].detail)] * bool(lines[0].detail)
    toll = f"{tolls[0]:+} HP".replace("-", "−") if len(tolls) == 1 and entry.move != "next" else ""
    filled = [line for line in filled if line in lines]
    return Result(entry.id, headline, toll, _ending_with(filled, gathered(lines)))


def _fills_a_clock(event: Event) -> bool:
    return event.dial is not None and event.outcome in ENDS


def _ending_with(news: list[LogLine], lines: Iterable[LogLine]) -> tuple[LogLine, ...]:
    """Return the lines with these last, since a card that is short of room keeps its end."""
    return (*(line for line in lines if line not in news), *news)


def _deed_first(line: LogLine) -> LogLine:
    """Return the line with the walk that led up to it among its details."""
    walk, _, deed = line.text.partition(THEN)
    if not (deed and walk.startswith("moves to ")):
        return line
    return LogLine(line.who, deed, " · ".join(filter(None, (f"M{walk[1:]} first", line.detail))))


def gathered(lines: Iterable[LogLine]) -> Iterator[LogLine]:
    """The same news of three or more is one line, or a party of eight would push its cause out of sight."""
    for (text, detail), run in groupby(lines, lambda line: (line.text, line.detail)):
        names = [line.who for line in run]
        if all(names) and len(set(names)) == len(names) > 2:
            whole = listed(names)
            names = [f"Each of {whole if len(whole) <= _LONGEST_NAMES else some(names, 2, 'others')}"]
        yield from (LogLine(who, text, detail) for who in names)


def _changes_in_hp(entry: Entry) -> Iterator[int]:
    for change in entry.changes:
        if change.path[-1] == "hp" and change.path[-3:-2] in (("characters",), ("foes",)):
            yield change.after - change.before
