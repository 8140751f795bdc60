"""Letters that tell a map's tokens apart."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ebbtide.views.map.parts import Token


def told_apart(tokens: Sequence[Token]) -> list[Token]:
    """Return Mara and Milo as `Ma` and `Mi`, and Ghoul 2 as `2`, or as `G2` if another kind has the same face."""
    kinds: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    for token in tokens:
        kinds[_face(token)].add(_kind_and_number(token)[0])
    letters = {face: _letters(names) for face, names in kinds.items()}

    def lettered(token: Token) -> Token:
        (kind, number), alike = _kind_and_number(token), letters[_face(token)]
        if token.side == "party":
            return replace(token, initials=alike[kind])
        return replace(token, tag=alike[kind] + number if len(alike) > 1 else number)

    return [lettered(token) for token in tokens]


def _face(token: Token) -> tuple[str, str, str]:
    return token.side, token.role, token.portrait


def _kind_and_number(token: Token) -> tuple[str, str]:
    kind, _, number = token.name.rpartition(" ")
    return (kind, number) if token.side != "party" and kind and number.isdigit() else (token.name, "")


def _letters(names: Collection[str]) -> dict[str, str]:
    """Return each name's initial. Where that is shared, the first letter in which it differs from the rest follows."""
    bare = {name.removeprefix("The "): name for name in names}
    # `The Widow` is W, unless there is a `Widow` too.
    if len(bare) == len(names) and bare.keys() != set(names):
        return {bare[name]: letters for name, letters in _letters(bare).items()}
    initials = {name: name[:1].upper() for name in names}
    counts = Counter(initials.values())

    def second(name: str) -> str:
        rivals = [other for other in names if other != name and initials[other] == initials[name]]
        own = (at for at in range(1, len(name)) if all(other[at : at + 1] != name[at] for other in rivals))
        return next((name[at] for at in own if name[at].isalnum()), name[1:2])

    return {name: first if counts[first] == 1 else first + second(name) for name, first in initials.items()}
