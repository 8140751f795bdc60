"""What each fighter attacks with."""

from itertools import zip_longest

from ebbtide.dice.expression import Dice
from ebbtide.dice.notation import parse_dice
from ebbtide.forecast.plan.arrays import Cup, Flags, Numbers, cup_of, flags
from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.library import damage_type
from ebbtide.rules.tidal.attacks import UNARMED


class Arms:
    """What everyone attacks with in one round, part by part: the dice, and who deals each type that matters.

    A type matters if anyone meets it differently, or if a part may be below 0, since each type stops at 0 by itself.
    """

    def __init__(
        self, arms: list[tuple[Dice, str]], guarded: set[str], may_be_negative: bool, enemies: Numbers
    ) -> None:
        self.dice = [dice for dice, _ in arms]
        self.parts: list[tuple[Cup, dict[str, Flags]]] = []
        # The same, but quicker to roll where the enemies all have the same dice.
        self.of_enemies: list[tuple[Cup, dict[str, Flags]]] = []
        each = [dice.parts(kind) for dice, kind in arms]
        may_be_negative |= any(dice.least < 0 for parts in each for dice, _ in parts)
        for parts in zip_longest(*each, fillvalue=(Dice(), "")):
            kinds = [damage_type(kind) for _, kind in parts]
            matter = [kind for kind in dict.fromkeys(kinds) if kind and (kind in guarded or may_be_negative)]
            types = {kind: flags(other == kind for other in kinds) for kind in matter}
            cup = cup_of(*(dice for dice, _ in parts))
            theirs = {cup.dice[who] for who in enemies}
            self.parts.append((cup, types))
            self.of_enemies.append((cup_of(*theirs) if len(theirs) == 1 else cup, types))


def arm_of(sheet: Character | Enemy, turn: int) -> tuple[Dice, str] | None:
    """A character's is the first that is not Jammed, as in play."""
    if isinstance(sheet, Enemy):
        usable = [(one.damage, one.damage_type) for one in sheet.attacks[turn:]] or [(UNARMED.note, "")]
    elif sheet.tidal.weapons:
        usable = [(one.deals, one.damage_type) for one in sheet.tidal.weapons if not one.jammed]
    else:
        usable = [(UNARMED.note, "")]
    return (parse_dice(usable[0][0]), usable[0][1]) if usable else None
