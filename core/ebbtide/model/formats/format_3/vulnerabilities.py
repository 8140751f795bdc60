"""An enemy had two lists: `vulnerable`, which doubled damage, and `vulnerabilities`, which Insight revealed."""

from typing import Any

import msgspec

from ebbtide.model.formats.differences import Difference, DroppedField, Rewrite


def join_vulnerabilities(enemy: dict[str, Any]) -> None:
    """Move each word of `vulnerable` to `vulnerabilities`, unless it is there already, whatever its capitals."""
    for word in msgspec.convert(enemy.pop("vulnerable", []), list[str]):
        listed = msgspec.convert(enemy.get("vulnerabilities", []), list[str])
        if word.casefold() not in map(str.casefold, listed):
            enemy["vulnerabilities"] = [*listed, word]


DIFFERENCES: list[Difference] = [Rewrite("Enemy", join_vulnerabilities), DroppedField("Enemy", "vulnerable")]
