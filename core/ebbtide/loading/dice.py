"""Dice notation as the engine's dice."""

from msgspec import Struct

from ebbtide.dice.expression import Dice
from ebbtide.dice.notation import parse_dice
from ebbtide.dice.terms import Term
from ebbtide.engine import dice as engine
from ebbtide.model.library import damage_type


class Rolling(Struct, frozen=True):
    """The source of the engine's dice: their notation, and the label and detail of the question that asks for them."""

    dice: Dice
    label: str
    detail: str = ""


def dice_for(dice: Dice, label: str, name: str = "", type: str = "", detail: str = "") -> engine.Dice:
    source = Rolling(dice, label, detail)
    terms = [term for term in dice.terms if isinstance(term, Term) and _is_simple(term)]
    if len(terms) < len(dice.terms):
        return engine.Dice(0, 0, 0, False, name, type, source)
    if not terms:
        return engine.Dice(0, 0, dice.constant, True, name, type, source)
    first = engine.Dice(terms[0].count, terms[0].sides, dice.constant, True, name, type, source)
    last = first
    for term in terms[1:]:
        last.more = engine.Dice(term.count, term.sides, 0, True, name, type, source)
        last = last.more
    return first


def arm_for(name: str, damage: str, type: str = "", cause: int = 0, range: int = 0) -> engine.Arm:
    """Return damage as a weapon. Dice with labels are rolled part by part, and a label is its part's type."""
    parts = [
        dice_for(dice, f"Damage: {name}", name, damage_type(kind)) for dice, kind in parse_dice(damage).parts(type)
    ]
    arm = engine.Arm(name, type, parts, cause)
    arm.range = range
    return arm


def _is_simple(term: Term) -> bool:
    return term.is_plain and term.keep == term.count and term.factor == 1
