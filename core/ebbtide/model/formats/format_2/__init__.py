"""How format 2 differs from format 1, a file for each topic. They apply in this order.

It is released, so nothing here changes.
"""

from ebbtide.model.formats import format_1
from ebbtide.model.formats.differences import Difference
from ebbtide.model.formats.format_2 import calls, dwindle, off_script, powers, story

DIFFERENCES: list[Difference] = [
    *calls.DIFFERENCES,
    *powers.DIFFERENCES,
    *off_script.DIFFERENCES,
    *dwindle.DIFFERENCES,
    *story.DIFFERENCES,
]

LAYOUT = format_1.LAYOUT.changed_by(
    DIFFERENCES,
    holds={
        "State": {"powers": "*Power", "conditions": "*Condition", "notes": "*Note", "attachments": "*Attachment"},
        "Party": {"paused": "*Paused", "showing": "Showing"},
        "Paused": {"fight": "Fight", "used": "**Usage", "effects": "**Effect"},
        "Aftermath": {"improvised": "*Enemy"},
        "Character": {"powers": "*Known", "used": "*Usage"},
        "DwindleSheet": {"resources": "*OwnResource"},
        "Effect": {"own": "Condition"},
        "Enemy": {"powers": "*Known"},
        "Fight": {"powers": "*Power"},
        "Foe": {"used": "*Usage"},
        "Power": {"cost": "Price", "uses": "Uses", "roll": "PowerRoll", "steps": "*Step", "boost": "Boost"},
        "Condition": {"modifies": "Modifiers", "tick": "Tick", "save": "SaveToEnd"},
        "Tick": {"steps": "*Step"},
        "TidalRules": {"heritage": "HeritageRules", "convergence": "ConvergenceRules", "galley": "GalleyRules"},
        "HeritageRules": {"heritages": "*Heritage"},
    },
)
