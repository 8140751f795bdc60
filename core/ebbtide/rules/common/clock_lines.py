"""Where a clock's name and its text end in a typed line, since either may hold a number or one of the line's words."""

from collections.abc import Collection, Sequence
from typing import Any

from ebbtide.model.state import State
from ebbtide.moves.params import Args, Count, Name, Number, Text
from ebbtide.moves.questions import Option
from ebbtide.moves.words import Word, matches

_FLAGS = ("shown", "hidden", "remove")
_KEYWORDS = (*_FLAGS, "each", "every", "says", "casts", "starts", "before")
_UNITS = ("segments", "success", "successes", "failure", "failures")


class ClockName(Name, frozen=True, kw_only=True):
    """It runs up to the size, which is the first number that has a setting or nothing after it: `Room 101 6`."""

    def span(self, words: Sequence[Word]) -> int:
        for at, word in enumerate(words):
            if word.quoted or word.text == "rename" or (not word.text.istitle() and _begins_settings(words[at:])):
                break
            if at and word.plain.isdigit() and all(one.plain in _KEYWORDS for one in words[at + 1 : at + 2]):
                return at
        return 0


class ClockText(Text, frozen=True, kw_only=True):
    """It runs up to the next setting: `says The roof starts to fall shown`."""

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        ends = (at for at in range(1, len(words)) if words[at].plain != "says" and _begins_settings(words[at:], state))
        return super().read(words[: next(ends, len(words))], state, args, ())


class ClockSize(Number, frozen=True, kw_only=True):
    """What it counts may follow: `3 successes before 2 failures`."""

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        value, length = super().read(words, state, args, keywords)
        return value, length + any(word.plain in _UNITS for word in words[1:2])


class Segments(Count, frozen=True, kw_only=True):
    """It may be worded as in a power: `tick Alarm by 2`."""

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        passed = int(words[0].plain == "by" and len(words) > 1)
        value, length = super().read(words[passed:], state, args, keywords)
        return value, passed + length


def _begins_settings(words: Sequence[Word], state: State | None = None) -> bool:
    """Say whether the first word is a keyword with what that keyword takes. Without a state, any name will do."""
    keyword, rest = words[0].plain, words[1:]
    if not rest:
        return keyword in _FLAGS
    if keyword in _FLAGS:
        return rest[0].plain in _KEYWORDS or (rest[0].plain.isdigit() and state is None)
    if keyword in ("each", "every"):
        return rest[0].plain in ("round", "scene", "rest", "never")
    if keyword == "before":
        return rest[0].plain.isdigit()
    if keyword in ("casts", "starts") and state:
        # A capital marks a name, so that a mistyped one is refused and not taken for text.
        known = state.powers if keyword == "casts" else state.encounters
        names = [Option(0, "Nothing"), *(Option(key, one.name) for key, one in known.items())]
        fits = (one for one in matches(rest, names) if all(w.plain in _KEYWORDS for w in rest[one.length :][:1]))
        return rest[0].quoted or rest[0].text[0].isupper() or any(fits)
    return keyword in _KEYWORDS and (keyword == "says" or not rest[0].plain.isdigit())
