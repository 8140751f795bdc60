"""Asking before something is spent on those who have no need of it."""

from ebbtide.moves.context import MoveContext
from ebbtide.moves.questions import Offer


def keeps_instead(table: MoveContext, who: int, what: str, why: str) -> bool:
    """Offer to spend nothing, and say whether that was taken. With nobody to ask, it is spent."""
    is_kept = table.ask.offer(Offer(label=f"Save {what} for later", who=who, topic="save for later", detail=why))
    if is_kept:
        table.title = f"{table[who].name} saves {what} for later"
        # A foe's powers are not the players' to know.
        tell = table.announce if who in table.state.characters else table.say
        tell(who, f"saves {what} for later.")
    return is_kept
