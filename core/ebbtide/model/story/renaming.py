"""Keeping each link on what it led to, when something is renamed or moved."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any
from unicodedata import normalize
from urllib.parse import unquote

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.item import Find
from ebbtide.model.note import Filed, Note
from ebbtide.model.state import COLLECTIONS, Entity, State
from ebbtide.model.story.directory import Directory, link_key
from ebbtide.model.story.links import Link, links_in, relinked

# The fields that hold the GM's own prose, in whatever value they stand.
_PROSE = ("text", "notes", "secrets", "way_round", "favour")


def with_links_kept(was: State, now: State) -> State:
    """Return `now`, with the links rewritten that a change of name or folder since `was` would lead astray."""
    if not (moved := _moved(was, now)):
        return now
    before, after = Directory(was), Directory(now)
    names = {link_key(one.name) for state in (was, now) for key in moved if (one := state.entity(key))}
    hints = _hints(before, after, moved)

    def in_note(note: Note) -> Note:
        old = was.notes.get(note.id)
        if old is None or not _mentions(note.text, hints):
            return note
        # A link that came with this very change already uses the new names.
        stood = None if old.text == note.text else {link.to for link in links_in(old.text)}

        def rewritten(link: Link) -> str | None:
            concerned = note.id in moved or link_key(link.target) in names or link_key(link.to) in names
            if not concerned or (stood is not None and link.to not in stood):
                return None
            return redirected(before, after, old, note, link)

        text = relinked(note.text, rewritten)
        return note if text == note.text else replace(note, text=text)

    def in_prose(text: str) -> str:
        return relinked(text, partial(redirected, before, after, None, None)) if _mentions(text, hints) else text

    notes = {key: in_note(note) for key, note in now.notes.items()}
    rest: State = _with_prose(replace(now, notes={}), in_prose)
    return replace(rest, notes=now.notes if notes == now.notes else notes)


def redirected(before: Directory, after: Directory, was_in: Note | None, now_in: Note | None, link: Link) -> str | None:
    """How to write a link so that it leads in `after` where it led in `before`. None means as it is."""
    (meant, heading), (found, _) = before.follow(link, was_in), after.follow(link, now_in)
    now = after.state.entity(meant.id) if meant else None
    if meant is None or now is None:
        return None
    respelled = meant.name != now.name and link.target == meant.name
    if found and found.id == now.id and not respelled:
        return None
    target = after.shortest(now, now_in.folder if now_in else "")
    ending = ".md" * (isinstance(now, Note) and not link.wiki)
    return str(link._replace(to=target + ending + (f"#{heading}" if heading else "")))


def _moved(was: State, now: State) -> set[int]:
    moved: set[int] = set()
    for collection in COLLECTIONS.values():
        before, after = getattr(was, collection), getattr(now, collection)
        if before is not after:
            changed = ((old, new) for key, new in after.items() if (old := before.get(key, new)) is not new)
            moved.update(new.id for old, new in changed if _path(old) != _path(new))
    return moved


def _path(entity: Entity) -> str:
    return entity.path if isinstance(entity, Filed) else entity.name


def _hints(before: Directory, after: Directory, moved: set[int]) -> list[list[re.Pattern[str]]]:
    """Return groups of patterns. A text with a link that may now lead astray matches all of some group."""
    names, has_changed_folder = set[str](), False
    for key in moved:
        old, new = before.state.entity(key), after.state.entity(key)
        assert old and new
        if old.name != new.name:
            names |= {old.name, new.name}
        has_changed_folder |= isinstance(old, Filed) and isinstance(new, Filed) and old.folder != new.folder
    if has_changed_folder:
        # A folder matters only to a link that names one, or whose name several files have.
        names |= before.namesakes() | after.namesakes()
    # However a link spells a name, each run of plain letters is in it, whole. The run comes first, to be found quickly.
    runs = (re.findall("[a-z0-9]+", link_key(name)) for name in names)
    hints = [[re.compile(f"{run}(?<![a-z0-9]{run})(?![a-z0-9])") for run in some] for some in runs]
    return hints + [[re.compile("/")]] * has_changed_folder


def _mentions(text: str, hints: list[list[re.Pattern[str]]]) -> bool:
    folded = normalize("NFKC", unquote(text)).lower()
    return any(all(pattern.search(folded) for pattern in group) for group in hints)


def _may_hold_links(value: Struct) -> bool:
    written = msgspec.json.encode(value)
    return b"[[" in written or b"](" in written or b'"is_table":true' in written


def _with_prose(value: Any, change: Callable[[str], str]) -> Any:
    """Pass all the prose inside a value through `change`. What does not change stays the same object."""
    new: Any = value
    if isinstance(value, Find):
        # The table that a treasure rolls on is a link without its brackets.
        new = replace(value, name=change(f"[[{value.name}]]")[2:-2]) if value.is_table else value
    elif isinstance(value, Struct) and _may_hold_links(value):
        fields = {
            name: change(inner) if name in _PROSE and isinstance(inner, str) else _with_prose(inner, change)
            for name, inner in msgspec.structs.asdict(value).items()
        }
        new = replace(value, **fields)
    elif isinstance(value, dict):
        new = {key: _with_prose(inner, change) for key, inner in value.items()}
    elif isinstance(value, tuple):
        new = tuple(_with_prose(inner, change) for inner in value)
    return value if new is value or new == value else new
