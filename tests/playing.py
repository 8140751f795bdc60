"""Playing move lines on a state in memory, so that a test reads like play."""

from random import Random

import pytest
from msgspec.structs import replace

from ebbtide import Refusal
from ebbtide.model.value import write
from ebbtide.moves.editing import editing
from ebbtide.moves.move import Call
from ebbtide.rules.registry import attempt, read_line


def named(state, name):
    """The combatant, enemy, encounter or contact with this name, or whose first name it is."""
    entities = [
        *state.roster,
        *state.foes,
        *state.enemies.values(),
        *state.encounters.values(),
        *state.contacts.values(),
    ]
    exact = [entity for entity in entities if entity.name == name]
    return (exact or [entity for entity in entities if entity.name.startswith(f"{name} ")])[0]


def changing(entity, **fields):
    return editing(entity, replace(entity, **fields))


def writing(entity, path, value):
    return editing(entity, write(entity, path, value))


class Playing:
    def __init__(self, state, seed=1):
        self.state = state
        self.dice = Random(seed)
        self.log = ""

    def __getitem__(self, name):
        return named(self.state, name)

    def do(self, *moves):
        """Play lines or calls, rolling missing dice and declining offers. `log` is what the last one said."""
        for move in moves:
            table = attempt(self.state, self.call(move), generator=self.dice).table
            self.state, self.log = table.state, "\n".join(map(str, table.lines))

    def call(self, move):
        return move if isinstance(move, Call) else read_line(self.state, move)

    def asks(self, move, answers=None):
        """The questions that the window would show next."""
        return attempt(self.state, self.call(move), answers).questions

    def refuses(self, move):
        with pytest.raises(Refusal) as refusal:
            self.do(move)
        return str(refusal.value)
