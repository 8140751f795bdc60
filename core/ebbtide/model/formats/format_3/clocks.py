"""Clocks and challenges, the step of a power that ticks one, and a scene's name."""

from ebbtide.model.formats.differences import Difference, NewCollection, NewField

DIFFERENCES: list[Difference] = [
    NewCollection(
        "clocks",
        {"name": str, "size": int, "filled": int, "shown": bool, "each": str, "text": str}
        | dict.fromkeys(("power", "encounter", "lost_at", "failures", "against"), int),
    ),
    NewField("Step", "clock", ""),
    NewField("Party", "scene_name", ""),
]
