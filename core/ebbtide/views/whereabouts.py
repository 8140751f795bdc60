"""Where a combatant is on the fight's map, how far they may go, and how far their weapon reaches."""

from ebbtide.engine.reach import movement_left, range_of_arm
from ebbtide.engine.walking import can_close_in
from ebbtide.loading.standing import as_loaded
from ebbtide.model.state import State


def zone_name(state: State, who: int) -> str | None:
    """Return None for someone who is not on a map."""
    fight = state.fight
    if fight is None or who not in fight.positions or who not in fight.fighters:
        return None
    return next((zone.name for zone in fight.encounter.zones if zone.id == fight.positions[who].zone), None)


def whereabouts(state: State, who: int) -> str:
    """Return `In Rigging · may move 1`, or nothing."""
    if (zone := zone_name(state, who)) is None:
        return ""
    fighter = as_loaded(state)[who]
    left = movement_left(fighter) if fighter.hp else 0
    return f"In {zone} · {f'may move {left}' if left else 'has moved' if fighter.moved else 'cannot move'}"


def weapon_range(state: State, who: int) -> int | None:
    """Return that of their usual attack, or None where range does not count."""
    if zone_name(state, who) is None:
        return None
    fighter = as_loaded(state)[who]
    return range_of_arm(fighter, fighter.sheet.arms[0]) if fighter.sheet.arms else 0


def nearest(state: State, who: int, targets: list[int]) -> int:
    """Return the first of those who are the fewest zones away, or 0 if there is nobody."""
    if zone_name(state, who) is None:
        return next(iter(targets), 0)
    loaded = as_loaded(state)
    return min(targets, key=lambda one: loaded[who].zone.distance_to(loaded[one].zone), default=0)


def within_reach(state: State, who: int, targets: list[int]) -> list[int]:
    """Return those whom their usual attack reaches, if they close in."""
    if (reach := weapon_range(state, who)) is None:
        return targets
    loaded = as_loaded(state)
    return [one for one in targets if can_close_in(loaded.scene, loaded[who], [loaded[one].zone], reach)]
