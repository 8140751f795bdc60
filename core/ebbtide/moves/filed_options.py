"""Notes and pictures as things to choose by name."""

from collections import Counter
from collections.abc import Iterable

from ebbtide.model.names import caseless
from ebbtide.model.note import Filed
from ebbtide.moves.questions import Option


def filed_options(files: Iterable[Filed]) -> list[Option]:
    """A title that several have is offered as its path, and alone is refused as ambiguous. `/Bell` is at the top."""
    files = sorted(files, key=lambda one: one.id)
    titles = Counter(caseless(one.name) for one in files)
    return [
        Option(one.id, f"{one.folder}/{one.name}", aliases=(one.name,))
        if titles[caseless(one.name)] > 1
        else Option(one.id, one.name, one.folder, aliases=(one.path,) * bool(one.folder))
        for one in files
    ]
