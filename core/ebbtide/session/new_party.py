"""A whole party from its names."""

import re

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.model.item import own_weapon
from ebbtide.model.names import counted
from ebbtide.model.state import State
from ebbtide.moves.editing import bringing_in
from ebbtide.moves.move import Call
from ebbtide.refusal import Refusal
from ebbtide.rules.common.edits import blank_character

MOST_NAMES = 20
# Bare hands deal 1, which would make for a long first fight.
FIRST_WEAPON = own_weapon("Weapon")


def adding_party(state: State, typed: str) -> Call:
    """`typed` is names with commas, `and` or new lines between them. Each gets a starting sheet and a plain weapon."""
    names = [
        name for part in re.split(r"[,;，、\t\r\n]|(?<![^\s,])and(?= )", typed) if (name := " ".join(part.split()))
    ]
    if not names:
        raise Refusal("Type at least one name.")
    if len(names) > MOST_NAMES or max(map(len, names)) > limits.NAME:
        raise Refusal(f"Type up to {MOST_NAMES} names of up to {limits.NAME} letters, with commas between them.")
    blanks = (replace(blank_character(state, name), id=key) for key, name in enumerate(names, state.last_id + 1))
    party = [replace(one, items=(FIRST_WEAPON,)) for one in blanks]
    return bringing_in(state, party, f"Add {counted(len(party), 'character')}")
