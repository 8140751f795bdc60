"""The parts of a stat block that a game supplies."""

from msgspec import Struct

from ebbtide.dice.expression import Dice
from ebbtide.dice.notation import parse_dice
from ebbtide.loading.standing import Modified, modifiers
from ebbtide.model.names import signed
from ebbtide.model.state import Combatant, State


class Figure(Struct, frozen=True):
    """A number as it stands now. Conditions have moved it by `shift`, and `why` names them."""

    name: str
    text: str
    shift: int = 0
    why: str = ""


class Stats(Struct, frozen=True):
    """Each of the `lines` is a name and what it comes to: `("Claw", "1d6+2")`."""

    figures: tuple[Figure, ...] = ()
    lines: tuple[tuple[str, str], ...] = ()


def figure(state: State, combatant: Combatant, name: str, text: str, *numbers: Modified) -> Figure:
    added = modifiers(state, combatant, *numbers)
    why = ", ".join(f"{signed(amount)} {cause}" for cause, amount in added)
    return Figure(name, text, sum(amount for _, amount in added), why)


def with_added(damage: str, added: int) -> str:
    """`1d6+1` with 2 more is `1d6+3`."""
    return str(parse_dice(damage).plus(Dice((), added))) if added else damage
