"""How format 2 differs from format 1, a file for each topic. They apply in this order."""

from ebbtide.model.formats.differences import Difference
from ebbtide.model.formats.format_2 import calls, dwindle, off_script, powers, story

DIFFERENCES: list[Difference] = [
    *calls.DIFFERENCES,
    *powers.DIFFERENCES,
    *off_script.DIFFERENCES,
    *dwindle.DIFFERENCES,
    *story.DIFFERENCES,
]
