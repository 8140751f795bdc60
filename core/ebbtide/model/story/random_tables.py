"""Rolling on a random table, and on each table and die that its row calls for in turn."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ebbtide.dice.expression import Dice
from ebbtide.model.story.links import Link

# Each row is its least and most total, and what it says: words, links, and inner tables by their numbers.
Rows = tuple[tuple[int, int, tuple[str | Link | int, ...]], ...]
# A title, its dice and its rows. One without rows says its total.
Table = tuple[str, Dice, Rows]
# Tables may call each other without end.
_MOST_ROLLS = 40


class Result(NamedTuple):
    """What a table gave. `totals` are those of each roll that it took, the table's own first."""

    pieces: tuple[str | Link, ...]
    totals: tuple[tuple[Dice, int], ...]

    @property
    def words(self) -> str:
        """What it reads as. A picture is named only where there is nothing else."""
        return _words(piece for piece in self.pieces if isinstance(piece, str) or not piece.embeds) or _words(
            self.pieces
        )


def _words(pieces: Iterable[str | Link]) -> str:
    return "".join(piece if isinstance(piece, str) else piece.words for piece in pieces).strip()


def roll_on(table: Table, inner: Sequence[Table], roll: Callable[[Dice, str], int]) -> Result:
    """`roll` is given the dice and the table's title, and returns the total."""
    totals: list[tuple[Dice, int]] = []

    def pieces(title: str, dice: Dice, rows: Rows) -> Iterator[str | Link]:
        if len(totals) == _MOST_ROLLS:
            yield "…"
            return
        total = roll(dice, title) if dice.terms else dice.constant
        totals.append((dice, total))
        said = next((said for least, most, said in rows if least <= total <= most), ("no row has that number.",))
        for piece in said if rows else (str(total),):
            yield from pieces(*inner[piece]) if isinstance(piece, int) else (piece,)

    return Result(tuple(pieces(*table)), tuple(totals))
