"""The fields for a speed and a range, which are counted in zones."""

from ebbtide import limits
from ebbtide_gui.widgets.fields import NumberField
from ebbtide_gui.widgets.records import Column


def zones_field(name: str) -> NumberField:
    field = NumberField(name, 0, limits.ZONES, 48)
    field.setToolTip("In zones. It counts only in a fight that has a map")
    return field


RANGE = Column("range", "Range", zones_field)
