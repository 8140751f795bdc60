"""Faces and icons on paper. Each has an outline or a dark ink, so that it loses nothing when printed in grey."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainterPath

from ebbtide.model.character import POOLS
from ebbtide.views.common.blocks import Badge, Portrait
from ebbtide_gui.printing.figures import Figure
from ebbtide_gui.printing.lettering import Lettering
from ebbtide_gui.printing.look import Face
from ebbtide_gui.printing.marks import Mark, Picture, Shape
from ebbtide_gui.widgets.icons import ROLE_ICONS, icon_outline
from ebbtide_gui.widgets.motifs import motif_icon

# For the parts of a sheet. A power's or a condition's is the one that it has on screen.
_ICONS = {
    "tidal": "waves",
    "dwindle": "dice-multiple",
    "hp": "heart",
    "spirit": "creation",
    "synergy": "account-group",
    "focus": "crosshairs",
    "resilience": "anchor",
    "rolls and actions": "dice-d20",
    "weapons": "sword",
    "resources": "dice-multiple",
    "xp": "star",
    "checks": "dice-d20",
    "backgrounds": "book-open-variant",
    "contacts and debts": "account-multiple",
    "clocks": "clock-outline",
    "stats": "chart-bar",
    "skills": "school",
    "skill checks": "school",
    "abilities": "star-four-points",
    "trauma": "heart-broken",
    "powers": "creation",
    "items": "bag-personal",
    "purse": "sack",
    "contacts": "account-multiple",
    "debts": "scale-balance",
    "notes": "pencil",
    "stash": "treasure-chest",
    "loot": "treasure-chest",
    "difficulty": "gauge",
    "hazards": "alert",
    "objectives": "flag",
    "zones": "map",
    "initiative": "format-list-numbered",
    "recovery": "campfire",
    "spends": "lightning-bolt",
    "omni-forge": "anvil",
    "failure matrix": "alert-octagon",
    "optional rules": "tune",
    "house rules": "home",
    "will it last?": "timer-sand",
}
_INKS = {"hp": "danger", "trauma": "danger", "hazards": "danger"} | {pool: pool for pool in POOLS}


def icon(motif: str, x: float, y: float, side: float) -> Mark:
    """From its top left. A user's own damage type gets the icon for any damage."""
    name = _ICONS.get(motif) or motif_icon(motif, motif_icon("damage"))
    ink = _INKS.get(motif, "accent")
    return Shape(x, y, icon_outline(name, side), ink, 0, ink)


def portrait(block: Portrait, image: QImage | None, side: float, lettering: Lettering) -> Figure:
    ring = QPainterPath()
    ring.addEllipse(0, 0, side, side)
    if image:
        return [Picture(0, 0, image, side), Shape(0, 0, ring, "frame", 0.5)], side
    if not block.initial:
        return [Shape(0, 0, ring, "frame", 0.5)], side
    # An outline and not text, so that a search of the PDF finds the name whole.
    letter = lettering.outline(block.initial, Face(side * 0.52, 700))
    centre = letter.boundingRect().center()
    initial = Shape(side / 2 - centre.x(), side / 2 - centre.y(), letter, "black", 0, "black")
    return [Shape(0, 0, ring, "frame", 0.5, f"tint_{block.tint}"), initial], side


def badge(block: Badge, side: float) -> Figure:
    square = QPainterPath()
    square.addRoundedRect(QRectF(0, 0, side, side), side / 4, side / 4)
    role = Shape(side * 0.14, side * 0.14, icon_outline(ROLE_ICONS[block.role], side * 0.72), "black", 0, "black")
    return [Shape(0, 0, square, "frame", 0.5, "tint_ally" if block.ally else "tint_enemy"), role], side
