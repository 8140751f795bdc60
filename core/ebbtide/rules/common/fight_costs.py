"""What a fight that was played out has cost the party, in lines to read aloud."""

from collections import Counter
from collections.abc import Iterator

from ebbtide.loading.rules import RANKS
from ebbtide.loading.standing import as_loaded
from ebbtide.model.event import Shift
from ebbtide.model.names import listed
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.narration.arithmetic import shift_in_words
from ebbtide.rules.common.holding import STASH, holdings


def announce_costs(table: MoveContext) -> None:
    """Add a line for each character in the fight, from how they stood as the move began, and one for the stash."""
    before, after = table.began, table.state
    fallen = {event.who.id for event in table.events if event.outcome == "fell" and event.who}
    for one in after.in_play:
        shifts = [shift for shift in _shifts(before, after, one.id) if shift.after != shift.before]
        clauses = [("fell, and got up again" if one.hp else "fell")] if one.id in fallen else []
        if losses := [f"{it.before - it.after} {_unit(it)}" for it in shifts if it.after < it.before]:
            clauses.append(f"lost {listed(losses)}")
        if used := _used(before, after, one.id):
            clauses.append(f"used {used}")
        text = "; ".join(clauses) or ("lost nothing" if one.hp else "is still down")
        table.announce(one.id, f"{text}.", " · ".join(map(shift_in_words, shifts)))
    if used := _used(before, after, STASH):
        table.announce(0, f"Used from the stash: {used}.")


def _shifts(before: State, after: State, who: int) -> Iterator[Shift]:
    was, now = as_loaded(before)[who], as_loaded(after)[who]
    yield Shift(who, "HP", was.hp, now.hp)
    for name, old, new in zip(as_loaded(after).scene.rules.pool_names, was.pools, now.pools, strict=False):
        yield Shift(who, name, old.now, new.now)
    for name, old, new in zip(RANKS, was.ranks, now.ranks, strict=False):
        yield Shift(who, name.title(), old.now, new.now)


def _unit(shift: Shift) -> str:
    if shift.what.lower() not in RANKS:
        return shift.what
    return f"{shift.what} rank" if shift.before - shift.after == 1 else f"{shift.what} ranks"


def _used(before: State, after: State, holder: int) -> str:
    gone = _stock(before, holder) - _stock(after, holder)
    return listed(name if count == 1 else f"{name} × {count}" for name, count in gone.items())


def _stock(state: State, holder: int) -> Counter[str]:
    """Return how many they have of each good, or of an item that runs out, how many uses."""
    stock = dict(holdings(state, holder))
    if holder != STASH:
        who = as_loaded(state)[holder]
        stock |= {supply.name: left.now for supply, left in zip(who.sheet.supplies, who.uses_left, strict=True)}
    return Counter(stock)
