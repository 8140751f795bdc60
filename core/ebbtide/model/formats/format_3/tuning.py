"""An encounter keeps its own changes to its enemies' numbers, and a campaign may have several day plans."""

from ebbtide.model.formats.differences import Difference, NewField

DIFFERENCES: list[Difference] = [
    NewField("Encounter", "tweaks", []),
    NewField("Party", "day_name", "The day"),
    NewField("Party", "other_days", {}),
]
