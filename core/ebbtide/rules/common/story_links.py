"""Keeping each link in the story on what it led to, when something is renamed or moved."""

import re
from collections.abc import Iterable
from functools import partial
from unicodedata import normalize
from urllib.parse import unquote

from msgspec.structs import replace

from ebbtide.model.note import Filed, Note
from ebbtide.model.power import Condition, Power
from ebbtide.model.state import Entity, State
from ebbtide.model.story.directory import Directory, link_key
from ebbtide.model.story.links import Link, relinked
from ebbtide.moves.context import MoveContext
from ebbtide.refusal import Refusal

_NOT_IN_A_LINK = "[]|#^"


def check_title(name: str) -> None:
    """For a title that is given here. One that is imported is taken as it comes."""
    if bad := next((letter for letter in name if letter in _NOT_IN_A_LINK), ""):
        raise Refusal(f"A title cannot hold {bad}, because no link could name it.")
    if name.startswith("."):
        raise Refusal("A title cannot begin with a full stop, because its file would be hidden.")


def has_moved(before: Entity, after: Entity) -> bool:
    return _path(before) != _path(after)


def _path(entity: Entity) -> str:
    return entity.path if isinstance(entity, Filed) else entity.name


def keep_links(table: MoveContext, was: State, moved: Iterable[int]) -> None:
    """Call once the entities with these ids have their new names. A link that they would capture is made longer."""
    before, after, keys = Directory(was), Directory(table.state), set(moved)
    names = {link_key(one.name) for state in (was, table.state) for key in keys if (one := state.entity(key))}

    def rewritten(origin: Entity, link: Link) -> str | None:
        if origin.id not in keys and link_key(link.target) not in names and link_key(link.to) not in names:
            return None
        (meant, heading), (found, _) = before.follow(link, was.entity(origin.id)), after.follow(link, origin)
        now = table.state.entity(meant.id) if meant else None
        if meant is None or now is None:
            return None
        respelled = meant.name != now.name and link.target == meant.name
        if found and found.id == now.id and not respelled:
            return None
        target = after.shortest(now, origin.folder if isinstance(origin, Note) else "")
        ending = ".md" * (isinstance(now, Note) and not link.wiki)
        return str(link._replace(to=target + ending + (f"#{heading}" if heading else "")))

    # However a link spells a name, its longest run of plain letters is in it.
    hints = {max(re.split("[^a-z0-9]", name), key=len) for name in names}
    changed: list[Entity] = []
    for one in (*table.state.notes.values(), *after.others()):
        field = "text" if isinstance(one, Note | Power | Condition) else "notes"
        if one.id not in keys and not _mentions(getattr(one, field), hints):
            continue
        if (text := relinked(getattr(one, field), partial(rewritten, one))) != getattr(one, field):
            changed.append(replace(one, **{field: text}))
    table.put(*changed)


def _mentions(text: str, hints: set[str]) -> bool:
    folded = normalize("NFKC", unquote(text)).lower()
    return any(hint in folded for hint in hints)
