"""Finding a few among thousands of names by the start of a word, without looking at each."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, chain, islice

from ebbtide.model.names import fold
from ebbtide.model.state import Entity


class NameIndex:
    """The names are folded already. They are searched as one text, and known by their places in the order given."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(names)
        self._text = " " + "\n ".join(self.names) + "\n"
        self._starts = list(accumulate((len(name) + 2 for name in self.names), initial=0))

    def holding(self, phrase: str) -> Iterator[int]:
        """Those in which a word begins with the phrase."""
        return self._with(f" {phrase}")

    def ending(self, phrase: str) -> Iterator[int]:
        """Those whose last words are the phrase."""
        return self._with(f" {phrase}\n")

    def _with(self, piece: str) -> Iterator[int]:
        place = 0
        while self.names and (found := self._text.find(piece, self._starts[place])) >= 0:
            place = bisect_right(self._starts, found)
            yield place - 1


class Shelf:
    """One of a state's collections, oldest first."""

    def __init__(self, things: Mapping[int, Entity]) -> None:
        self._things = [things[key] for key in sorted(things)]
        self._index = NameIndex(fold(thing.name) for thing in self._things)

    def find(self, text: str, most: int) -> list[Entity]:
        """Those whose whole name it is, and the first so many in which each of its words begins a word."""
        index, phrase = self._index, fold(text)
        names, words = index.names, phrase.split()
        if not words or any(next(index.holding(word), None) is None for word in words):
            return []
        whole = (place for place in index.ending(phrase) if names[place] == phrase)
        some = index.holding(max(words, key=len))
        fitting = (place for place in some if all(f" {word}" in f" {names[place]}" for word in words))
        return [self._things[place] for place in sorted(set(chain(whole, islice(fitting, most))))]
