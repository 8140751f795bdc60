"""How names, amounts and a GM's own words stand in a sentence, so that it can be read back.

Most stand bare. One that could be taken for part of the sentence, such as ‘Marked for Death’, is put in quotes.
"""

import re
from functools import lru_cache

from ebbtide.model.power import AMOUNT_WORDS
from ebbtide.model.vocabulary import CONDITION_FIELDS, POWER_FIELDS, ROLLS, STEPS, TARGETS, WHENS

# The words that end a name.
_ENDERS = "and|or|then|for|until|while|if|on|at|as|either|damage|dmg|save|saving|self|not|tagged|that"
NAME_WORD = rf"(?<![\w'’-])(?!(?:{_ENDERS})(?![\w'’-]))\w[\w'’-]*"
# Words that show a run of them to be prose, such as `Stun one enemy`, and not the name of something new.
_PROSE = re.compile(
    r"\b(?:(?:one|an?|the|all|each|every|\d+) (?:enem(?:y|ies)|all(?:y|ies)|foes?|targets?|creatures?|attacker)"
    r"|is|are|be|has|have|gets?|gains?|must|can|cannot|it|them|they|you|(?:dis)?advantage)\b(?![-'’])",
    re.IGNORECASE,
)
# The bound keeps a quote that is never closed from being followed to the end of a long text.
QUOTED_NAME = r"(?<!\w)(?:‘(?:\\.|’(?=\w)|[^’\\]){0,400}’|'(?:'(?=\w)|[^']){0,400}')(?!\w)"
QUOTED_TEXT = r"“(?:\\.|“[^“”\\]*”|[^“”\\])*”|\x22[^\x22]*\x22"

_SIDES = r"d\s*(?:\d+|%|f(?![a-jl-z]))(?:!|(?:[<>]=|[≥≤]|ro<=|ro|min?)\d+|(?:k[hlm]?|d[hl]?)\d*(?![^\W\d]))*"
_NAMED = rf"(?:{'|'.join(AMOUNT_WORDS)}|weapon|(?:half\s+(?:of\s+)?)?(?:the\s+)?(?:damage\s+)?dealt)"
_TERM = rf"(?:[-+−]\s*)?(?:\(\s*[-−]?)*(?:(?:\d+\s*|{_NAMED}\s+)?{_SIDES}|\d+|{_NAMED}\b)(?:\s*\))*"
AMOUNT = rf"{_TERM}(?:\s*(?:[-+−*/×÷x]|plus\b)\s*{_TERM})*"

_OPENERS = {"the", "a", "an", "once", "twice", "half", "all", "up", "whoever", "counterattack", "weapon", "halve"} | {
    template.lower().split()[0].removesuffix("s")
    for table in (STEPS, WHENS, TARGETS, ROLLS, POWER_FIELDS, CONDITION_FIELDS)
    for word in table.values()
    for template in (word.sentence, *word.also)
    if template
}


@lru_cache(maxsize=4096)
def stands_bare(name: str) -> bool:
    """Say whether a name has only words that cannot end it, and neither opens nor goes on as a sentence does."""
    first = name.lower().partition(" ")[0]
    is_words = re.fullmatch(rf"{NAME_WORD}(?: {NAME_WORD})*", name, re.IGNORECASE)
    if not is_words or first[0].isdigit() or _PROSE.search(name):
        return False
    return _OPENERS.isdisjoint((first, first.removesuffix("s")))


def name_in_words(name: str) -> str:
    return name if not name or stands_bare(name) else quoted_name(name)


def quoted_name(name: str) -> str:
    return "‘" + re.sub(r"\\|’(?!\w)", r"\\\g<0>", name) + "’"


def quoted_text(text: str) -> str:
    is_plain = "\\" not in text and re.fullmatch(QUOTED_TEXT, f"“{text}”")
    return "“" + (text if is_plain else re.sub(r"[\\“”]", r"\\\g<0>", text)) + "”"


def unquoted(quoted: str) -> str:
    return re.sub(r"\\([\\’“”])", r"\1", quoted[1:-1]) if quoted[0] in "‘“" else quoted[1:-1]
