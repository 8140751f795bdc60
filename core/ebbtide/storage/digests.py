"""Finding the stored pictures and files that a value refers to."""

import re

import msgspec

_SHA_256 = re.compile(rb'"([0-9a-f]{64})"')


def digests_in(value: object) -> set[str]:
    """Return every text in the value that could be a digest."""
    return {digest.decode() for digest in _SHA_256.findall(msgspec.json.encode(value))}
