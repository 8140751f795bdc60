"""Working a thing out once from values that never change, where hashing them would cost as much as the work."""

from collections.abc import Callable
from functools import wraps
from operator import is_
from typing import Any, TypeVar, TypeVarTuple

Sources = TypeVarTuple("Sources")
T = TypeVar("T")


def recalled(work: Callable[[*Sources], T], most: int = 4) -> Callable[[*Sources], T]:
    """Return the same result while the arguments are the very same objects. Any thread may call it."""
    latest: list[tuple[tuple[Any, ...], T]] = []

    @wraps(work)
    def recall(*sources: *Sources) -> T:
        for known, result in (seen := latest[:]):
            if all(map(is_, known, sources)):
                if known is not seen[0][0]:
                    latest[:] = [(known, result), *(pair for pair in seen if pair[0] is not known)]
                return result
        result = work(*sources)
        latest[:] = [(sources, result), *latest[: most - 1]]
        return result

    return recall
