"""Moving a clock or a challenge on, and what follows when one fills."""

from msgspec.structs import replace

from ebbtide.model.clock import Clock
from ebbtide.model.event import Dial, Event
from ebbtide.model.power import Power
from ebbtide.moves.context import MoveContext


def advance(table: MoveContext, key: int, by: int, failures: int = 0, who: int = 0) -> Power | None:
    """Fill so many segments, and count so many failures, as far as there is room. Return the power that this sets off.

    `who` made the check, if it was one.
    """
    before = table.state.clocks[key]
    filled = min(before.size, max(0, before.filled + by))
    after = replace(before, filled=filled, failures=min(before.lost_at, max(0, before.failures + failures)))
    if after == before:
        return None
    # A power may empty and fill the clock that cast it, so each goes off once in a move.
    earlier = table.events if after.is_full else ()
    has_gone_off = any(one.dial and one.dial.id == key and one.outcome in ("full", "won") for one in earlier)
    table.put(after)
    table.tell(_event(table, before, after, who))
    if before.is_full or not after.is_full or has_gone_off:
        return None
    if after.text:
        table.tell(Event("said", what=after.name, outcome=after.text))
    if encounter := table.state.encounters.get(after.encounter):
        table.say(0, f"{encounter.name} is ready to {'join the fight' if table.state.fight else 'start'}.")
    return table.state.powers.get(after.power)


def _event(table: MoveContext, before: Clock, after: Clock, who: int) -> Event:
    dial = Dial(after.id, after.filled, after.size, after.shown, after.failures, after.lost_at)
    moved = after.filled - before.filled
    if after.is_challenge:
        return Event("challenge", None, table.actor(who), after.name, after.outcome, moved, dial=dial)
    return Event("clock", what=after.name, outcome="full" if after.is_full else "", amount=moved, dial=dial)
