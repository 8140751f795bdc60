"""The dice and sums behind an event, in words."""

from collections.abc import Iterable, Iterator

from ebbtide.model.character import RESOURCES
from ebbtide.model.event import Event, Hit, Rolled, Shift
from ebbtide.model.names import counted, signed

RANKS = tuple(resource.title() for resource in RESOURCES)
_STOPPED = {"armor": "Armor", "shrug": "shrugged off", "block": "blocked", "reduce": "turned aside"}
_GUARDS = {"halved": "halved", "resist": "resists {}", "vulnerable": "vulnerable to {}", "immune": "immune to {}"}
_MOST_FACES = 12


def details(event: Event) -> list[str]:
    """Return what changed, and then how it came about."""
    # A hit changes HP last, and that is what the reader wants first.
    shifts = sorted(event.shifts, key=lambda shift: shift.what != "HP") if event.kind == "hurt" else event.shifts
    parts = [
        *map(shift_in_words, shifts),
        *(f"{count} {good}" for good, count in event.paid),
        *(f"{dice}: {' '.join(map(str, faces))}" for dice, faces in event.dice if len(faces) <= _MOST_FACES),
        hit_in_words(event.hit) if event.hit else "",
        roll_in_words(event.rolled) if event.rolled else "",
    ]
    return [part for part in parts if part]


def shift_in_words(shift: Shift) -> str:
    """`Focus 8 → 7`, `HP stays 24` or `Armor rank 3 → 2 (d8 2, d6 5)`."""
    if shift.what in ("Uses", "Charges"):
        return f"{counted(shift.after, shift.what.lower().removesuffix('s'))} left"
    if shift.what == "Stock":
        return f"{shift.after} left" if shift.after else "That was the last"
    if shift.what in RANKS:
        held = f"{shift.what} holds" if shift.checks else f"{shift.what} rank stays {shift.before}"
        change = f"{shift.what} rank {shift.before} → {shift.after}" if shift.after != shift.before else held
        return f"{change} ({checks_in_words(shift.checks)})" if shift.checks else change
    if shift.what == "HP" and shift.after == shift.before:
        return f"HP stays {shift.before}"
    return f"{shift.what} {shift.before} → {shift.after}"


def checks_in_words(checks: Iterable[tuple[int, int]]) -> str:
    """`d8 2, d6 5`."""
    shown = [f"d{sides} {face or 'called'}" for sides, face in checks]
    most = _MOST_FACES
    return ", ".join(shown if len(shown) <= most else [*shown[: most - 1], f"and {len(shown) - most + 1} more"])


def hit_in_words(hit: Hit) -> str:
    """`9 − 3 Armor − 3 shrugged off`, or nothing where the damage was just what was rolled."""
    if not hit.parts or (len(hit.parts) < 2 and hit.multiplier == 1 and not hit.guards and not hit.stopped):
        return ""
    named = " ".join(f"{signed(amount)} {name}".strip() for name, amount in hit.parts).lstrip("+")
    steps = [named if len(hit.parts) > 1 else str(hit.parts[0][1])]
    if hit.multiplier > 1:
        steps[0] = f"{f'({named})' if len(hit.parts) > 1 else steps[0]} × {hit.multiplier} critical"
    steps += (_GUARDS[how].format(kind) for how, kind in hit.guards)
    less = " ".join(f"− {amount} {_STOPPED[how]}" for how, amount in hit.stopped)
    return f"{', '.join(steps)}{',' if len(steps) > 1 and less else ''} {less}".strip()


def roll_in_words(rolled: Rolled) -> str:
    """`15 +4 Accuracy = 19, to beat 11`."""
    if rolled.is_behind_screen:
        return ""
    if not rolled.faces:
        return f"Called as a {outcome_word(rolled.kind == 'attack' and not rolled.sides, rolled.outcome != 'failure')}"
    terms = list(terms_in_words(rolled.terms))
    if rolled.sides:
        dice = " + ".join(f"d{sides} {face}" for sides, face in zip(rolled.sides, rolled.faces, strict=False))
    elif not rolled.against:
        dice = f"d20 {rolled.faces[0]}"
    else:
        dice = f"Natural {rolled.faces[0]}" if rolled.faces[0] in (1, 20) else str(rolled.faces[0])
    working = " ".join([dice, *terms]) + (f" = {rolled.total}" if terms or len(rolled.faces) > 1 else "")
    return f"{working}, to {goal_in_words(rolled)}" if rolled.against else working


def goal_in_words(rolled: Rolled) -> str:
    """`beat 11`."""
    if rolled.is_sure:
        return "beat a natural 1, being Overclocked"
    goal = f"{'beat' if rolled.exceeds else 'reach'} {rolled.against}"
    return f"{goal}, or {rolled.excels_from} to Overclock" if rolled.excels_from else goal


def outcome_word(is_attack: bool, succeeds: bool) -> str:
    if is_attack:
        return "hit" if succeeds else "miss"
    return "success" if succeeds else "failure"


def terms_in_words(terms: Iterable[tuple[str, int]]) -> Iterator[str]:
    return (f"{signed(amount)} {name}" for name, amount in terms)


def twists_in_words(rolled: Rolled | None) -> str:
    """`, with 1 Bonus and 2 Setbacks`, or nothing."""
    counts = ((rolled.bonuses, "Bonus", "Bonuses"), (rolled.setbacks, "Setback", "")) if rolled else ()
    twists = " and ".join(counted(*count) for count in counts if count[0])
    return f", with {twists}" if twists else ""
