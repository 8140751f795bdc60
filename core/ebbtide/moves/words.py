"""The words of a move line, and finding names among them."""

import re
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.names import adds_accents, likeness, listed, plain
from ebbtide.moves.listing import Listing, by_length
from ebbtide.moves.questions import Option
from ebbtide.refusal import Refusal

_WORD = re.compile(
    r"""(?:"(?P<straight>(?:[^"]|"")*)"|“(?P<curly>[^”]*)”)(?:['’]s\b)?|(?P<open>["“])|(?P<bare>[^\s,]+,?)"""
)
EXACT, WHOLE_WORDS, START, INSIDE = range(4)
# Words that make a line read well, and are passed over.
FILLERS = frozenset(
    {"against", "also", "and", "at", "for", "from", "of", "on", "round", "rounds", "the", "to", "turn", "until", "vs"}
)
# None of these is the start of a name: `the` is not Theo, and `Bo is prone` is not about Isla.
_SMALL = FILLERS | {"all", "are", "as", "by", "has", "her", "his", "in", "into", "is", "it", "or", "then", "with"}
_ARTICLES = ("a", "an", "the")
_MATCHES_KEPT = 64
_NEAR = 0.65


class Word(Struct, frozen=True):
    """`source` is the word as the line has it, with its quotes and the gap before it."""

    text: str
    quoted: bool = False
    source: str = ""

    @property
    def plain(self) -> str:
        """The word as a keyword. Quotes stop it from being one."""
        return "" if self.quoted else plain(self.text)


class Reserved(Option, frozen=True):
    """An option that is a word of the language, such as `party`. Quotes prefer anyone who has it as a name."""


class Match(Struct, frozen=True):
    """The options that the first `length` words name equally well."""

    length: int
    closeness: int
    options: list[Option]

    def only(self, words: Sequence[Word]) -> Option:
        if len(self.options) > 1:
            names = [option.name for option in self.options]
            shown = names if len(names) <= 6 else [*names[:5], f"{len(names) - 5} others"]
            raise Refusal(f"'{spelled(words[: self.length])}' could be {listed(shown, 'or')}.")
        return self.options[0]


def ordinal(words: Sequence[Word]) -> int:
    """The number in a leading `#2`, or 0."""
    found = re.fullmatch(r"#([0-9]{1,4})", words[0].text) if words and not words[0].quoted else None
    return int(found[1]) if found else 0


def split_words(line: str) -> list[Word]:
    words, end = [], 0
    for found in _WORD.finditer(line):
        if found["open"]:
            raise Refusal(f"The quote at character {found.start() + 1} is never closed.")
        text = found["bare"] or (found["straight"] or found["curly"] or "").replace('""', '"')
        words.append(Word(text, quoted=not found["bare"], source=line[end : found.end()]))
        end = found.end()
    return words


def one_word(text: str) -> Word:
    """All that was typed in a box for one name, which may be in quotes there too."""
    found = _WORD.fullmatch(text.strip())
    return split_words(text)[0] if found and not found["open"] and not found["bare"] else Word(text)


def spelled(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words)


def as_written(words: Sequence[Word]) -> str:
    """Return the words as free text, with their own commas and quotes."""
    return " ".join("".join([words[0].text, *(word.source for word in words[1:])]).split())


def quoted(name: str) -> str:
    """Return a name as it can always be typed in a line."""
    return '"{}"'.format(name.replace('"', '""'))


def as_typed(option: Option, vocabulary: Collection[str]) -> str:
    """Return an option as a line should spell it: in quotes, if it could be read as anything but a name."""
    if isinstance(option, Reserved):
        return option.name.lower()
    words = plain(option.name).split()
    misread = re.search(r'[",“]|^\s*[-+−*)\d]', option.name) or any(word in vocabulary for word in words)
    return quoted(option.name) if misread else option.name


def matches(words: Sequence[Word], options: Iterable[Option]) -> list[Match]:
    """Return each way that the words begin with a name, the longest first. Of equals, the truest spelling wins."""
    listing, key = Listing.of(options), tuple(words)
    if (found := listing.matched.get(key)) is None:
        if len(listing.matched) > _MATCHES_KEPT:
            listing.matched.clear()
        found = listing.matched[key] = _matches(words, listing)
    return list(found)


def mentions(words: Sequence[Word], options: Iterable[Option]) -> list[Match]:
    """As `matches`, but the name may follow an article: `the Eel` is Eel, unless a name fits as well with its `the`."""
    listing = Listing.of(options)
    found = matches(words, listing)
    if len(words) < 2 or words[0].quoted or words[0].text.lower() not in _ARTICLES:
        return found
    bare = [replace(match, length=match.length + 1) for match in matches(words[1:], listing)]
    if not (found and bare):
        return found or bare
    # Somebody may be called An.
    is_a_name = found[0].closeness == EXACT and not words[0].text.islower()
    fits_better = (bare[0].length, -bare[0].closeness) > (found[0].length, -found[0].closeness)
    return bare if fits_better and not is_a_name else found


def _matches(words: Sequence[Word], options: Listing) -> list[Match]:
    found: list[Match] = []
    for length, word in enumerate(words, 1):
        typed = spelled(words[:length])
        phrase = plain(typed)
        if not phrase or (length > 1 and (word.quoted or words[0].quoted)):
            break
        if not (names := options.holding(phrase)):
            break
        ranks = [_closeness(phrase, folded, option) for folded, _, option in names]
        closeness = min((rank for rank in ranks if rank is not None), default=None)
        if closeness == EXACT or (closeness is not None and not _is_small(word, is_last=length == len(words))):
            whole = Word(typed, word.quoted)
            nearest = [named for named, rank in zip(names, ranks, strict=True) if rank == closeness]
            scores = [_preference(whole, name, option, closeness) for _, name, option in nearest]
            best = min(scores)
            closest = {id(named[2]): named[2] for named, score in zip(nearest, scores, strict=True) if score == best}
            found.append(Match(length, closeness, list(closest.values())))
    return found[::-1]


def did_you_mean(typed: str, names: Iterable[str] | Listing) -> str:
    """Return ` Did you mean …?`, or nothing if no name is near."""
    typed = plain(typed)[:60]
    letters = set(typed)
    alike: dict[str, str] = {}
    for length, known in (names.by_length if isinstance(names, Listing) else by_length(names)).items():
        # To be near, so many letters must match. Most of a long list can be passed over for that alone.
        needed = _NEAR * (len(typed) + length) / 2 - 0.001
        if needed <= min(length, len(typed)):
            alike |= {one: known[one] for one in known if len(typed) - len(letters.difference(one)) >= needed}
    near = get_close_matches(typed, alike, n=1, cutoff=_NEAR)
    return f" Did you mean '{alike[near[0]]}'?" if near else ""


def _is_small(word: Word, is_last: bool) -> bool:
    """With nothing after it, `an` is no article, and may be short for Ana."""
    return word.plain in _SMALL or (word.plain in _ARTICLES and not is_last and not word.text.endswith(","))


def _closeness(phrase: str, name: str, option: Option) -> int | None:
    if phrase == name:
        return EXACT
    # A group such as "everyone" has to be said in full, and "Crab 1" is not the start of "Crab 12".
    if isinstance(option.value, tuple) or (phrase[-1].isdigit() and not _has_as_words(name, phrase)):
        return None
    if name.startswith(f"{phrase} "):
        return WHOLE_WORDS
    return START if name.startswith(phrase) else INSIDE


def _has_as_words(name: str, phrase: str) -> bool:
    """Whether the phrase is whole words of the name, as `act 1` is of `act 1: the bell`."""
    return any(f" {phrase}{mark} " in f" {name} " for mark in ("", ":", ".", ";", ","))


def _preference(typed: Word, name: str, option: Option, closeness: int) -> tuple[int, ...]:
    """Rank the names that fold alike, the lowest first."""
    text = typed.text if typed.quoted else typed.text.rstrip(",")
    if closeness != EXACT:
        # `René` picks René Roy over Rene Day, but `rene` could be either.
        return (adds_accents(text, name),)
    reserved = isinstance(option, Reserved)
    spelling, alias = likeness(text, name.lower() if reserved else name), name != option.name
    return (reserved, spelling, alias) if typed.quoted else (spelling, not reserved, alias)
