"""The small checks that validation is made of. Each refuses in words that name the field."""

import re
from functools import lru_cache

from ebbtide import limits
from ebbtide.dice.notation import parse_dice
from ebbtide.model.names import fold
from ebbtide.refusal import Refusal

_SURROGATE = re.compile("[\ud800-\udfff]")


def check_number(what: str, number: int, least: int = 0, most: int = limits.NUMBER) -> None:
    if not least <= number <= most:
        raise Refusal(f"{what} must be from {least:,} to {most:,}, not {number:,}.")


def check_bonus(what: str, number: int) -> None:
    if abs(number) > limits.NUMBER:
        check_number(what, number, -limits.NUMBER)


def check_text(what: str, text: str, most: int = limits.NAME) -> None:
    if len(text) > most:
        raise Refusal(f"{what} is limited to {most:,} characters; this has {len(text):,}.")
    if "\0" in text or (not text.isascii() and _SURROGATE.search(text)):
        raise Refusal(f"{what} holds a character that cannot be stored.")


def check_name(what: str, name: str) -> None:
    if len(name) <= limits.NAME and name.isprintable() and name[:1].isalnum() and name[0].isascii():
        return  # As nearly all are, and a campaign opens by checking thousands.
    check_text(what, name)
    if not fold(name):
        raise Refusal(f"{what} cannot be empty.")
    if len(f"{name}.".splitlines()) > 1:
        raise Refusal(f"{what} must be on one line.")


@lru_cache(maxsize=4096)
def check_dice(what: str, text: str) -> None:
    try:
        reach = _reach(text)
    except Refusal as refusal:
        raise Refusal(f"{what}: {refusal}") from None
    if reach > limits.NUMBER:
        raise Refusal(f"{what} is limited to {limits.NUMBER:,}.")


@lru_cache(maxsize=1024)
def _reach(text: str) -> int:
    dice = parse_dice(text)
    return max(dice.most, -dice.least)


def check_counts(what: str, counts: dict[str, int], least: int = 0, most: int = limits.NUMBER) -> None:
    for name, count in counts.items():
        check_name(f"A name in {what}", name)
        check_number(f"{name} in {what}", count, least, most)
