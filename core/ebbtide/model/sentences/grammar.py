"""The phrases as a grammar for Lark, which reads one clause at a time. Lark is imported when the first is read."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ebbtide.model.quoting import AMOUNT, NAME_WORD, QUOTED_NAME, QUOTED_TEXT
from ebbtide.model.sentences.phrases import NAME_KINDS, VALUES, Phrase, phrases
from ebbtide.model.vocabulary import SLOT

STARTS = ("power_clause", "condition_clause", "item_clause", "step", "named_step")
NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_VALUE_PATTERNS = {
    "number": rf"[0-9]{{1,9}}(?![0-9]|d[0-9%])|\b(?:{'|'.join(NUMBER_WORDS)})\b",
    "signed": r"[-+−]\s*[0-9]{1,9}",
    "amount": rf"{AMOUNT}|{QUOTED_NAME}",
    "modifier": rf"(?=[-+−]){AMOUNT}|\+{QUOTED_NAME}",
    "weapon_sum": rf"weapon\s+damage\s*(?=[-+−]){AMOUNT}",
    "text": QUOTED_TEXT,
    "dice": rf"{AMOUNT}|{QUOTED_NAME}",
}
# A stat opens its clause. If any words could be one, a slip anywhere would be blamed on a missing `save`.
_BARE_STAT = rf"(?!(?:an?|make)\b){NAME_WORD}(?: +{NAME_WORD}){{0,5}}(?=\s+sav)|(?:spirit|focus)\b"
_BARE = dict.fromkeys(NAME_KINDS, " | NAME_WORD+") | {"stat": " | BARE_STAT"}
_ARTICLES = ("the", "a", "an")
# What else may be typed for a word, in any phrase.
_ALIKE = {
    "their": "their|its|your|his|her|my",
    "its": "its|their|the",
    "they": "they|you|it|i",
    "them": "them|you|it|me",
    "owner's": "(?:owner|caster|user)['’]?s|your|my",
    "are": "are|am|is",
    "against": r"(?:against|vs\.?|versus)(?:\s*dc)?|dc",
    "armor": "armou?r",
    "damage": "damage|dmg",
    "temporary": "temp(?:orary)?",
    "hp": r"hp|hit\s*points?",
    "save": r"save|saving\s*throw",
    "enemies": "enemies|enemy|foes?",
    "allies": "allies|ally",
    "further": "further|extra|additional",
    "less": "less|below|lower",
    "more": "more|higher|above",
}
_LETTER = r"[^\W\d_]"


class Found(NamedTuple):
    """A field that a clause gives. A value that was typed has a `kind`, and is still text, from `start` to `end`."""

    field: str
    value: Any
    kind: str = ""
    start: int = 0
    end: int = 0


class Stuck(NamedTuple):
    """The place at which a clause stops making sense, with the `words` and the `kinds` of value that fit there."""

    place: int
    words: tuple[str, ...]
    kinds: tuple[str, ...]


@lru_cache(maxsize=8192)
def parsed(clause: str, start: str) -> tuple[Found, ...] | Stuck:
    """Read a clause as one of `STARTS`. While a sentence is typed, only the clause that changes is read again."""
    return _grammar().parse(clause, start)


def after(beginning: str, start: str) -> Stuck | None:
    """Return what may follow the beginning of a clause, or None if it is already wrong."""
    stuck = parsed(f"{beginning} \0", start)
    return stuck if isinstance(stuck, Stuck) and stuck.place > len(beginning) else None


class _Grammar:
    def __init__(self) -> None:
        from lark import Lark

        self.phrases: dict[str, Phrase] = {}
        self.values: dict[str, tuple[str, str]] = {}
        self.terminals: dict[str, str] = {}
        self.usual: dict[str, str] = {}
        lines = [f"{name}: {' | '.join(map(self._alternative, ways))}" for name, ways in phrases().items()]
        for rule, (_, kind) in self.values.items():
            lines.append(f"{rule}: {kind.upper()}" + _BARE.get(kind, ""))
        patterns = {
            kind.upper(): one for kind, one in (_VALUE_PATTERNS | dict.fromkeys(NAME_KINDS, QUOTED_NAME)).items()
        }
        patterns |= {name: pattern for pattern, name in self.terminals.items()}
        # Of two readings, the one that takes fewer words for a name wins.
        patterns |= {"NAME_WORD.-1": NAME_WORD, "BARE_STAT.-1": _BARE_STAT, "SPACE": r"\s+"}
        lines += [f"{name}: /" + re.sub(r"\\?/", r"\/", pattern) + "/i" for name, pattern in patterns.items()]
        self.lark = Lark("\n".join([*lines, "%ignore SPACE"]), start=list(STARTS))

    def parse(self, clause: str, start: str) -> tuple[Found, ...] | Stuck:
        from lark import UnexpectedCharacters, UnexpectedEOF

        try:
            return tuple(self._found(self.lark.parse(clause, start), clause))
        except UnexpectedCharacters as error:
            return self._stuck(error.pos_in_stream or 0, set(error.allowed or ()))
        except UnexpectedEOF as error:
            return self._stuck(len(clause), set(map(str, error.expected)))

    def _stuck(self, place: int, expected: set[str]) -> Stuck:
        words = tuple(words for name, words in self.usual.items() if name in expected)
        return Stuck(place, words, tuple(kind for kind in (*_VALUE_PATTERNS, *NAME_KINDS) if kind.upper() in expected))

    def _found(self, tree: Any, clause: str) -> Iterator[Found]:
        if tree.data in self.values:
            field, kind = self.values[tree.data]
            start, end = tree.children[0].start_pos, tree.children[-1].start_pos + len(tree.children[-1])
            yield Found(field, clause[start:end], kind, start, end)
            return
        yield from (Found(field, value) for field, value in self.phrases[tree.data].sets.items())
        for child in tree.children:
            if not isinstance(child, str):
                yield from self._found(child, clause)

    def _alternative(self, phrase: Phrase) -> str:
        symbols, end = [], 0
        for slot in SLOT.finditer(phrase.template):
            symbols += [self._literal(phrase.template[end : slot.start()], phrase.usual), self._slot(*slot.groups(""))]
            end = slot.end()
        symbols.append(self._literal(phrase.template[end:], phrase.usual))
        self.phrases[alias := f"phrase_{len(self.phrases)}"] = phrase
        return f"{' '.join(symbols)} -> {alias}"

    def _slot(self, field: str, optional: str, kind: str) -> str:
        kind = kind if kind in (*_VALUE_PATTERNS, *NAME_KINDS) else VALUES.get(field, "")
        if kind:
            self.values[f"{field}_as_{kind}"] = field, kind
        return (f"{field}_as_{kind}" if kind else field) + optional

    def _literal(self, text: str, usual: bool) -> str:
        if not (words := re.findall(r"\w[\w']*|\S", text.lower())):
            return ""
        name = self.terminals.setdefault(_forgiving(words), f"WORDS_{len(self.terminals)}")
        if usual:
            self.usual.setdefault(name, text.strip())
        return name + "?" * (words[0] in _ARTICLES and len(words) == 1)


@cache
def _grammar() -> _Grammar:
    return _Grammar()


def _forgiving(words: list[str]) -> str:
    """Return a pattern for these words, in which articles, commas, hyphens and a final s are free."""
    parts = []
    for word in words:
        is_slight = len(words) > 1 and word in (*_ARTICLES, ",", "-")
        if word in _ARTICLES:
            pattern = r"(?:the|an?)\b"
        elif word in _ALIKE:
            pattern = f"(?:{_ALIKE[word]})"
        elif word.isalpha() and len(word) > 2:
            pattern = f"{word.removesuffix('s')}s?"
        else:
            pattern = re.escape(word).replace("'", "['’]?")
        parts.append(rf"(?:{pattern}\s*)?" if is_slight else rf"{pattern}\s*")
    opening, closing = (rf"(?<!{_LETTER})" * words[0][0].isalpha(), rf"(?!{_LETTER}):?" * words[-1][-1].isalpha())
    return opening + "".join(parts).removesuffix(r"\s*") + (r"\b" if words[-1].isdigit() else closing)
