"""Laying an edit over a value that may have changed since its editor saw it.

Values are in JSON's terms. What the edit does not name stays as it is; what it does name, it has the last word on.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import msgspec

from ebbtide.model.changes import Change, plain
from ebbtide.refusal import Refusal

T = TypeVar("T")


def edited(value: T, changes: Iterable[Change]) -> T:
    """`edited(bo, differences(seen, wanted))` is Bo as he is, but for what `wanted` changed."""
    whole = plain(value)
    for change in changes:
        *steps, last = change.path
        holder = whole
        for step in (*steps, last):
            if not isinstance(holder, dict):
                raise Refusal(f"There is no {' '.join(change.path)[:80]} to edit.")
            inner, holder = holder, holder.get(step)
        now = holder
        new = _spliced(change, now) if change.is_piece else merged(change.before, change.after, now)
        if new is None:
            inner.pop(last, None)
        else:
            inner[last] = new
    try:
        return msgspec.convert(whole, type(value), str_keys=True)
    except msgspec.ValidationError as error:
        raise Refusal(f"That edit does not fit: {error}.") from None


def merged(seen: Any, wanted: Any, now: Any, tables: bool = False) -> Any:
    """What `now` becomes, for an editor that changed `seen` to `wanted`. None means that it is not there.

    With `tables`, a list that keeps its length is a rule table, whose rows are known by their places.
    """
    if wanted == seen:
        return now
    if now == seen:
        return wanted
    if all(isinstance(one, dict) for one in (seen, wanted, now)):
        fields = {key: merged(seen.get(key), wanted.get(key), now.get(key), tables) for key in now | wanted}
        return {key: value for key, value in fields.items() if value is not None}
    if all(isinstance(one, list) for one in (seen, wanted, now)):
        if tables and len(seen) == len(wanted) == len(now):
            return [merged(seen[row], wanted[row], now[row], tables) for row in range(len(now))]
        return _merged_list(seen, wanted, now)
    return wanted


def same_records(old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
    """Where each record of `old` stands in `new`, if it is still there.

    Records have no ids. One is known by being unchanged, or else by its name, or else by all but its name.
    """
    places: dict[int, int] = {}
    if len(old) == len(new):
        places = {index: index for index in range(len(old)) if old[index] == new[index]}
    for alike in (_equal, _same_name, _renamed):
        taken = set(places.values())
        free = [index for index in range(len(new)) if index not in taken]
        left = [index for index in range(len(old)) if index not in places]
        for index in left:
            found = [other for other in free if alike(old[index], new[other])]
            # Equal records can stand for each other. Among those that are only alike, a guess could be wrong.
            if found and (alike is _equal or len(found) == sum(alike(old[one], new[found[0]]) for one in left) == 1):
                places[index] = found[0]
                free.remove(found[0])
    return places


def _merged_list(seen: list[Any], wanted: list[Any], now: list[Any]) -> list[Any]:
    mine, theirs = same_records(seen, wanted), same_records(seen, now)
    records = dict(enumerate(now))
    for index, record in enumerate(seen):
        if index in theirs and index in mine:
            records[theirs[index]] = merged(record, wanted[mine[index]], now[theirs[index]])
        elif index in theirs:
            del records[theirs[index]]
        elif index in mine and wanted[mine[index]] != record:
            name = _name(record)
            raise Refusal(f"{name if name and isinstance(name, str) else 'That row'} is no longer in the list.")
    shared = [index for index in sorted(mine) if index in theirs]
    if (reordered := sorted(shared, key=mine.__getitem__)) != shared:
        slots = sorted(theirs[index] for index in shared)
        records |= dict(zip(slots, [records[theirs[index]] for index in reordered], strict=True))
    added = [record for index, record in enumerate(wanted) if index not in mine.values()]
    # A word or a box that both have added is there once.
    return [*records.values(), *(one for one in added if isinstance(one, dict) or one not in records.values())]


def _name(record: dict[str, Any]) -> Any:
    """A record without a name is known by its first field, as a squad is by its enemy."""
    return record.get("name", next(iter(record.values()), None))


def _equal(one: Any, other: Any) -> bool:
    return bool(one == other)


def _same_name(one: Any, other: Any) -> bool:
    return isinstance(one, dict) and isinstance(other, dict) and _name(one) == _name(other)


def _renamed(one: Any, other: Any) -> bool:
    return (
        isinstance(one, dict)
        and isinstance(other, dict)
        and "name" in one
        and one | {"name": other.get("name")} == other
    )


def _spliced(change: Change, text: Any) -> str:
    """The piece is looked for where it was, and then anywhere, as long as it stands only once."""
    if isinstance(text, str):
        if text.startswith(change.before, change.at):
            return change.written_into(text)
        if text.count(change.before) == 1:
            return text.replace(change.before, change.after)
    raise Refusal("That part of the text was changed while it was being edited.")
