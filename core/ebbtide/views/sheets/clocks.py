"""Clocks and challenges on paper, to fill in with a pencil."""

from collections.abc import Sequence

from msgspec.structs import replace

from ebbtide.model.clock import Clock
from ebbtide.model.state import State
from ebbtide.views.common.blocks import REST, Bar, Block, Card, Dial, Lines, Row, Sheet, Stack, Text, Ticks
from ebbtide.views.common.page_parts import dotted
from ebbtide.views.sheets.credit import sheet

_ACROSS = 2
_FACE = 44
# The segments of a clock that is there to be named at the table.
_SPARE_SIZE = 6


def clocks_sheet(state: State, clocks: Sequence[Clock]) -> Sheet:
    cards: list[Block] = [clock_card(state, clock) for clock in clocks]
    spare = Row((Dial(_SPARE_SIZE), Lines(2, pitch=16)), (_FACE, REST), gap=8, middle=True)
    cards += [Card((spare,))] * (-len(cards) % _ACROSS)
    rows = (Row(tuple(cards[first : first + _ACROSS]), gap=6) for first in range(0, len(cards), _ACROSS))
    return replace(sheet(state, "Clocks", (Bar("Clocks", motif="clocks"), *rows), 1), runs_on=True)


def clock_card(state: State, clock: Clock) -> Card:
    about = dotted(
        f"{clock.size} before {clock.lost_at}" if clock.is_challenge else f"{clock.size} segments",
        f"ticks each {clock.each}" if clock.each else "",
        "shown to the players" if clock.shown else "",
    )
    lines: list[Block] = [Text(lead=clock.name, style="heading"), Text(about, "small")]
    if clock.is_challenge:
        tracks = ("Successes", clock.filled, clock.size), ("Failures", clock.failures, clock.lost_at)
        for name, filled, size in tracks:
            boxes = Ticks(tuple(("", box < filled) for box in range(size)), size=10)
            lines.append(Row((Text(name), boxes), (48, REST), gap=2, middle=True))
    power, encounter = state.powers.get(clock.power), state.encounters.get(clock.encounter)
    then = dotted(clock.text, f"Cast {power.name}" if power else "", f"Start {encounter.name}" if encounter else "")
    if then:
        lines.append(Text(then, lead="When won:" if clock.is_challenge else "When full:"))
    if clock.is_challenge:
        return Card(tuple(lines))
    return Card((Row((Dial(clock.size, clock.filled), Stack(tuple(lines), gap=1)), (_FACE, REST), gap=8, middle=True),))
