"""Noting down the dice and choices of a few of the fights. It changes nothing in them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from operator import itemgetter
from typing import Any, Protocol

import numpy as np

from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.forecast.plan.lineup import Arrival


class Script(Protocol):
    """What is told about one fight. Fighters are given by number."""

    def line(self, who: int | None, move: str, pick: str) -> None: ...
    def words(self, text: str) -> None: ...
    def name(self, who: int, lead: str) -> None: ...
    def faces(self, faces: Sequence[int]) -> None: ...
    def offer(self, word: str, who: int, answer: int | None) -> None: ...
    def onto(self, whom: Sequence[int]) -> None: ...
    def arrive(self, squads: Sequence[tuple[Arrival, int]]) -> None: ...
    def summon(self, members: Sequence[int]) -> None: ...


class Diary:
    def __init__(self, count: int, scripts: Mapping[int, Script]) -> None:
        self._count, self._scripts = count, scripts
        self._watched = np.zeros(count, np.bool_)
        self._watched[list(scripts)] = True
        self._places: dict[int, int] = {}
        self._held: list[tuple[int, Callable[[], None]]] = []

    def watched(self, cell: Numbers) -> Iterator[tuple[int, int, Script]]:
        """The index and the fighter of each cell whose fight is noted, with that fight's script."""
        for index in self._watched.take(cell % self._count).nonzero()[0].tolist():
            who, at = divmod(int(cell[index]), self._count)
            yield index, who, self._scripts[at]

    def line(self, cell: Numbers, move: str, pick: str = "") -> None:
        for _, who, script in self.watched(cell):
            script.line(who, move, pick)

    def words(self, cell: Numbers, text: str) -> None:
        for _, _, script in self.watched(cell):
            script.words(text)

    def names(self, cell: Numbers, lead: str = "") -> None:
        for _, who, script in self.watched(cell):
            script.name(who, lead)

    def faces(self, cell: Numbers, faces_at: Callable[[int], Sequence[int]]) -> None:
        for index, _, script in self.watched(cell):
            self._note(int(cell[index]), script.faces, faces_at(index))

    def offers(self, cell: Numbers, word: str, asked: Flags, taken: Numbers, answers: Numbers | None = None) -> None:
        """`taken` indexes the cells. Where an offer is not `asked`, a line that took it outright would be refused."""
        said = np.zeros(len(cell), np.int32)
        said[taken] = 1 if answers is None else answers
        for index, who, script in self.watched(cell):
            self._note(int(cell[index]), script.offer, word, who, int(said[index]) if asked[index] else None)

    def hold(self, cell: Numbers, places: Numbers | None = None) -> None:
        """Keep back what is noted of these cells, to `release` it in the order of their places, or else of the cells.

        Arrays deal with a crowd stage by stage, and the moves target by target.
        """
        for index, _, _ in self.watched(cell):
            self._places[int(cell[index])] = index if places is None else int(places[index])

    def release(self) -> None:
        for _, note in sorted(self._held, key=itemgetter(0)):
            note()
        self._places, self._held = {}, []

    def _note(self, cell: int, note: Callable[..., None], *values: Any) -> None:
        if cell in self._places:
            self._held.append((self._places[cell], partial(note, *values)))
        else:
            note(*values)
