"""Notes and pictures as things to choose by name."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter

from ebbtide.model.names import caseless
from ebbtide.model.note import Filed, Note
from ebbtide.moves.listing import Listing
from ebbtide.moves.questions import Option


def filed_options(files: Iterable[Filed]) -> Listing:
    """A title that several have is offered as its path, and alone is refused as ambiguous. `/Bell` is at the top."""
    files = list(files)
    return _listed(*(tuple(map(attrgetter(field), files)) for field in ("id", "name", "folder")))


@lru_cache(maxsize=4)
def _listed(keys: tuple[int, ...], names: tuple[str, ...], folders: tuple[str, ...]) -> Listing:
    """It is made from each one's id, title and folder alone, so that it outlasts a change of text."""
    files = [Note(key, name, folder) for key, name, folder in sorted(zip(keys, names, folders, strict=True))]
    titles = Counter(caseless(one.name) for one in files)
    return Listing(
        Option(one.id, f"{one.folder}/{one.name}", aliases=(one.name,))
        if titles[caseless(one.name)] > 1
        else Option(one.id, one.name, one.folder, aliases=(one.path,) * bool(one.folder))
        for one in files
    )
