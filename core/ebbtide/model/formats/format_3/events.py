"""The history keeps what happened in each move as data. Older entries have only their lines.

A condition that a hidden enemy gives is noted as such. Older ones are in the open.
"""

from ebbtide.model.formats.differences import Difference, NewField

DIFFERENCES: list[Difference] = [NewField("Entry", "events", []), NewField("Effect", "unseen_giver", 0)]
