"""A campaign in which every move has something to work on, and the examples of docs/move-lines.md."""

import re
from pathlib import Path

from ebbtide.model.character import Ability
from ebbtide.model.encounter import Objective
from ebbtide.model.enemy import Drain
from ebbtide.model.item import own_weapon
from ebbtide.model.note import Note
from ebbtide.moves.move import call
from tests.inventing import with_library
from tests.party import party_state
from tests.playing import Playing, writing

PAGE = (Path(__file__).parents[1] / "docs" / "move-lines.md").read_text(encoding="utf-8")
# Each move's name, and its example.
EXAMPLES = {
    name: example
    for names, examples in re.findall(r"^\| (`.*?) \| (`.*?) \|.*\|$", PAGE, re.MULTILINE)
    for name, example in zip(re.findall("`(.*?)`", names), re.findall("`(.*?)`", examples), strict=True)
}


def staged(fighting=True):
    table = Playing(with_library(party_state()))
    table.do("new character Fen", "Fen absent", "encounter Reef Ambush add 2 Reef Crab raid")
    table.do("encounter Reef Ambush add Fold Leviathan")
    for name, path, value in [
        ("Fen", ("weapons",), (own_weapon("Knife", jammed=True), own_weapon("Net", shattered=True))),
        ("Ana", ("dwindle", "abilities"), (Ability("Wood Thumper", "damage", 2),)),
        ("Fold Leviathan", ("drains",), (Drain("Undertow", save=12),)),
        ("Reef Ambush", ("objectives",), (Objective("Hold the gate", points=1),)),
    ]:
        table.do(writing(table[name], path, value))
    table.do(*(f"stash set {good} 20" for good in ("common", "prism", "glimmer", "spice", "loot", "Golden Fig")))
    table.do(call("save", entity=Note(0, "The Bell", text="It rings at low tide.")))
    table.do("clock Tide 4", "challenge Climb 3 before 2")
    table.do("new item Sea Biscuit: Costs 2 Common. Used up. Use: Self. Heal 2.", "Ana gets Sea Biscuit")
    table.do("new shop Pell's Stall", "stock Sea Biscuit in Pell's Stall", "Bo gets Chart", "Bo stow Chart")
    table.do("treasure add Tide Pearl to Reef Ambush")
    if fighting:
        table.do("start Reef Ambush rolled 20 18 16 14 12 10 9 8 7 6", "Reef Crab 2 hide")
    table.do("teach Tidal Lance to Di", "Ed condition Winded")
    table.do("Di prone", "Ana gets Chart", "Cy prepare Rope", "Ana contact Old Pell", "Bo set armor rank 1")
    table.do("Di buy 5 to 2 from Old Pell debt rolled 1", "Ana xp 3", "team xp 20")
    return table
