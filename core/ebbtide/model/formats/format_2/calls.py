"""The history keeps what was asked for, and what was decided. Older entries do not say."""

from ebbtide.model.formats.differences import Difference, NewField

DIFFERENCES: list[Difference] = [NewField("Entry", "call", None)]
