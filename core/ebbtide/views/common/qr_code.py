"""A QR code as strips to paint, for the screen and for paper."""

from functools import lru_cache
from itertools import groupby

# The clear margin that a reader needs, in modules.
QUIET = 4


@lru_cache(maxsize=32)
def dark_runs(text: str) -> tuple[int, tuple[tuple[int, int, int], ...]]:
    """Return the modules to a side, and the column, row and length of each dark run."""
    import segno

    matrix, runs = segno.make_qr(text, error="m").matrix, []
    for y, line in enumerate(matrix):
        x = 0
        for is_dark, run in groupby(line):
            length = len(list(run))
            if is_dark:
                runs.append((x, y, length))
            x += length
    return len(matrix), tuple(runs)
