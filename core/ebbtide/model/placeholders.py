"""The names that things have between the New button and the GM's naming them."""

import re

from ebbtide.model.state import Entity

_UNTITLED = "Untitled|Someone new|Somewhere new|A new quest"


def is_unnamed(entity: Entity | None) -> bool:
    """Say whether it is still called `New enemy`, `New enemy 2`, `Untitled` or the like."""
    pattern = rf"(?:New {type(entity).__name__.lower()}|{_UNTITLED})(?: \d+)?"
    return entity is not None and re.fullmatch(pattern, entity.name) is not None
