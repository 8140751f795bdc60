"""The history keeps what happened in each move as data. Older entries have only their lines."""

from ebbtide.model.formats.differences import Difference, NewField

DIFFERENCES: list[Difference] = [NewField("Entry", "events", [])]
