"""Footnotes' labels and blocks' ids in the players' notes. Neither is drawn, so neither is known to be open."""

import re
from hashlib import sha256

from ebbtide.model.names import caseless
from ebbtide.model.story.links import BLOCK_ID, CODE

_LABEL_OR_CODE = re.compile(rf"\[\^(?P<label>[^\[\]\s]+)\]|{BLOCK_ID.pattern}|{CODE.pattern}", re.MULTILINE)


def neutral_id(name: str) -> str:
    """Return an id that tells nothing, and is the same in every note that links to it."""
    return f"^{sha256(name.lower().encode()).hexdigest()[:8]}"


def with_neutral_labels(text: str) -> str:
    numbers: dict[str, int] = {}

    def neutral(found: re.Match[str]) -> str:
        if found["label"]:
            return f"[^{numbers.setdefault(caseless(found['label']), len(numbers) + 1)}]"
        if found["id"]:
            return found[0].replace(f"^{found['id']}", neutral_id(found["id"]))
        opening, _, inside = found[0].partition("\n")
        # An admonition holds Markdown.
        return f"{opening}\n{_LABEL_OR_CODE.sub(in_an_admonition, inside)}" if inside and "ad-" in opening else found[0]

    def in_an_admonition(found: re.Match[str]) -> str:
        return neutral(found) if found["label"] or found["id"] else found[0]

    return _LABEL_OR_CODE.sub(neutral, text) if "^" in text else text
