"""Paused fights, dice as a squad's count, improvised enemies, and what has been played."""

from ebbtide.model.formats.differences import Difference, NewField

DIFFERENCES: list[Difference] = [
    NewField("Party", "paused", {}),
    NewField("Party", "played", {}),
    NewField("Party", "preparing", False),
    NewField("Effect", "fight", 0),
    NewField("Squad", "dice", ""),
    NewField("Place", "early", 0),
    NewField("Aftermath", "improvised", []),
]
