"""How format 3 differs from format 2, a file for each topic. They apply in this order."""

from ebbtide.model.formats.differences import Difference
from ebbtide.model.formats.format_3 import (
    clocks,
    events,
    items,
    note_sources,
    power_words,
    tuning,
    vulnerabilities,
    zones,
)

DIFFERENCES: list[Difference] = [
    *events.DIFFERENCES,
    *note_sources.DIFFERENCES,
    *vulnerabilities.DIFFERENCES,
    *power_words.DIFFERENCES,
    *zones.DIFFERENCES,
    *tuning.DIFFERENCES,
    *clocks.DIFFERENCES,
    *items.DIFFERENCES,
]
