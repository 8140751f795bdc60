"""The upgrade out of each released format, by that format's number. A share file's version is the same number."""

from ebbtide.model.formats import format_1, format_2, format_3
from ebbtide.model.formats.upgrade import Upgrade

UPGRADES = {
    1: Upgrade(format_1.LAYOUT, format_2.DIFFERENCES),
    2: Upgrade(format_2.LAYOUT, format_3.DIFFERENCES),
}
