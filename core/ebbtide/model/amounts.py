"""A power's amounts: dice text that may name its owner's numbers, as in `2d6 + spirit`."""

import re

from ebbtide.dice.expression import Dice
from ebbtide.dice.notation import parse_dice
from ebbtide.model.character import Character
from ebbtide.model.power import AMOUNT_WORDS, PLAY_WORD
from ebbtide.model.state import Combatant

_WORD = re.compile(rf"\b({'|'.join(AMOUNT_WORDS)})\b *(?=(d[0-9%])?)", re.IGNORECASE)


def numbers_of(owner: Combatant | None, rank: int = 1) -> dict[str, int]:
    """An enemy is Tier 1, and has no ratings."""
    if isinstance(owner, Character):
        sheet = owner.tidal
        return {"tier": owner.tier, "spirit": sheet.spirit_rating, "focus": sheet.focus_rating, "rank": rank}
    return {"tier": 1, "spirit": 0, "focus": 0, "rank": rank}


def amount_dice(text: str, numbers: dict[str, int], weapon: str = "0", dealt: int = 0) -> Dice:
    """Return an amount's dice, for an owner with these numbers and this weapon, whose power has `dealt` so much."""
    in_play = {"weapon": f"({weapon})", "dealt": f"({dealt})"}
    return parse_dice(_with_numbers(PLAY_WORD.sub(lambda word: in_play[word[0].lower()], text), numbers))


def worked_out(text: str, numbers: dict[str, int]) -> str:
    """Return an amount with its owner's numbers in it. What is known only in play stays a word."""
    return _with_numbers(text, numbers) if PLAY_WORD.search(text) else str(amount_dice(text, numbers))


def _with_numbers(text: str, numbers: dict[str, int]) -> str:
    """A word may also count dice: at rank 3, `rank d6` is 3d6."""

    def number(word: re.Match[str]) -> str:
        value = numbers[word[1].lower()]
        if word[2]:
            return str(value) if value > 0 else "0*1"
        return f"{value} " if value >= 0 else f"({value})"

    return _WORD.sub(number, text).rstrip()


def named_numbers(text: str, numbers: dict[str, int]) -> list[str]:
    """`["Spirit 4"]`, for showing where a sum came from."""
    return [f"{word.title()} {numbers[word]}" for word in dict.fromkeys(one[1].lower() for one in _WORD.finditer(text))]
