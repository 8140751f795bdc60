"""A character's share file or sheet goes out without the GM's secrets. Coming back, it must not take them away."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.character import Ability, Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.names import caseless
from ebbtide.model.state import Entity, State
from ebbtide.model.story.secrets import withheld
from ebbtide.views.player_copies import players_copy
from ebbtide.views.story.free_text import FREE_TEXT


def with_our_secrets(state: State, coming: Sequence[Entity], replacing: bool) -> list[Entity]:
    """Give each thing the secrets of its namesake here. A rewritten text gets them only if it replaces ours."""

    our_names, their_names = (
        {one.id: one.name for one in side if isinstance(one, Character)} for side in (state.roster, coming)
    )
    collections = (state.characters, state.contacts, state.powers, state.conditions, state.enemies, state.items)
    here = {_name(one, our_names): one for collection in collections for one in collection.values()}
    return [
        replace(_restored(mine, players_copy(state, mine), one, replacing), id=one.id)
        if (mine := here.get(_name(one, their_names)))
        else one
        for one in coming
    ]


def sheet_with_our_secrets(state: State, mine: Character, theirs: Character) -> Character:
    """Give a sheet that replaces ours the secrets in our free text."""
    if (theirs.notes, theirs.dwindle.abilities) == (mine.notes, mine.dwindle.abilities):
        return theirs
    sheet: Character = _restored(mine, players_copy(state, mine), theirs, replacing=True)
    return sheet


def _restored(mine: Any, sent: Any, theirs: Any, replacing: bool) -> Any:
    if theirs == sent:
        return mine
    if isinstance(theirs, str):
        return _with_secrets_of(mine, theirs) if replacing else theirs
    if isinstance(theirs, Enemy) and not any(one.is_table for one in theirs.treasure):
        theirs = replace(theirs, treasure=(*theirs.treasure, *(one for one in mine.treasure if one.is_table)))
    if isinstance(theirs, Struct) and mine is not None:
        fields = ("notes",) if isinstance(theirs, Enemy) else FREE_TEXT.get(type(theirs), ())
        return replace(
            theirs,
            **{
                name: _restored(getattr(mine, name), getattr(sent, name), getattr(theirs, name), replacing)
                for name in fields
            },
        )
    if isinstance(theirs, tuple):
        pairs = {_key(opened): (whole, opened) for whole, opened in zip(mine, sent, strict=True)}
        return tuple(_restored(*pairs[_key(one)], one, replacing) if _key(one) in pairs else one for one in theirs)
    return theirs


def _name(entity: Entity, owners: dict[int, str]) -> tuple[type, str, str]:
    """A contact is told from its namesakes by who knows it."""
    return type(entity), caseless(entity.name), caseless(owners.get(getattr(entity, "known_by", -1), ""))


def _key(record: object) -> object:
    return record.name if isinstance(record, Ability) else record


def _with_secrets_of(mine: str, theirs: str) -> str:
    """Their text, and under it what was secret in mine. One with secrets of its own came with the GM's, and stands."""
    secrets = "\n\n".join(mine[start:end] for start, end in withheld(mine))
    if not secrets or withheld(theirs):
        return theirs
    quoted = "".join(f"\n> {line}" for line in secrets.split("\n"))
    return f"{theirs}\n\n> [!secret]{quoted}".lstrip("\n")
