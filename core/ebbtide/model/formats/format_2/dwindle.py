"""Dwindle as a whole game, and Convergence."""

from ebbtide.model.formats.differences import Difference, NewField

DIFFERENCES: list[Difference] = [
    NewField("Party", "plot_points", 0),
    *(NewField("DwindleSheet", name, []) for name in ("backgrounds", "resources", "possessions")),
    NewField("Debt", "favour", ""),
    NewField("Item", "quantity", 1),
    NewField("Weapon", "broken", False),
    NewField("TidalSheet", "converged", False),
]
