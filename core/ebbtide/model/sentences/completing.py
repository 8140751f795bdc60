"""What could be typed next in a sentence."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ebbtide.model.item import Item
from ebbtide.model.power import Condition, Power
from ebbtide.model.quoting import name_in_words, stands_bare
from ebbtide.model.sentences.clauses import Names, pauses, stretches
from ebbtide.model.sentences.grammar import after
from ebbtide.model.sentences.phrases import is_of_a_game_that_is_off
from ebbtide.model.state import GAME_KEYS

# No phrase has more words than this, and no clause that is worth completing has more letters.
_WORDS_BACK, _LONGEST = 10, 400


class Completion(NamedTuple):
    """`words` take the place of what was typed from `start` on."""

    start: int
    words: str


def completions(
    typed: str, entry: Power | Condition | Item, names: Names, games: Collection[str] = GAME_KEYS
) -> list[Completion]:
    """Return the ways to go on from the text before the cursor. They match as much of it as any does."""
    *_, (start, end, _) = stretches(typed)
    if end - start > _LONGEST:
        return []
    clause = "power_clause" if isinstance(entry, Power) else "condition_clause"
    rules = ("item_clause",) if isinstance(entry, Item) else (clause, "step", "named_step")
    openings = [start, *(rest for _, rest in pauses(typed, start, end)[-1:])]
    places = [start + word.start() for word in re.finditer(r"(?<!\S)\S|(?<!\S)$", typed[start:])][-_WORDS_BACK:]
    found: dict[str, Completion] = {}
    for place in places:
        begun = typed[place:].lower()
        if found:
            break
        for opening in (one for one in openings if one <= place):
            for words in _next_words(typed[opening:place].strip(), rules, names, games):
                if words.lower().removeprefix("‘").startswith(begun.lstrip("‘'")) and words.lower() != begun.strip():
                    found.setdefault(words.lower(), Completion(place, words))
    return list(found.values())


def _next_words(beginning: str, rules: tuple[str, ...], names: Names, games: Collection[str]) -> Iterator[str]:
    for rule in rules:
        if rule == "named_step" and beginning and not (beginning[0] in "‘'" or stands_bare(beginning.split()[0])):
            continue
        if stuck := after(beginning, rule):
            yield from (words for words in stuck.words if not is_of_a_game_that_is_off(words, games))
            yield from (name_in_words(name) for kind in stuck.kinds for name in names.get(kind, ()))
