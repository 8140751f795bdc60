"""Makes the fixture of the current format: `python -m tests.formats.make_fixture`. Run it once for each format.

Its history is random play and then a script. Somewhere in it, every stored field has a value other than its default.
Beside it goes a share file of each kind.
"""

import json
import os
import re
import shutil
import struct
import sys
import tempfile
import zlib
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, fields, replace

from ebbtide import Campaign, Refusal
from ebbtide.cli.main import main
from ebbtide.exchange.sample import sample_state
from ebbtide.model.encounter import Encounter, Hazard, Objective, Squad
from ebbtide.model.enemy import Attack, Drain, Enemy
from ebbtide.model.item import Holding, own_weapon
from ebbtide.model.note import Attachment, Note, Source
from ebbtide.model.power import Known
from ebbtide.model.state import State
from ebbtide.moves.editing import bringing_in
from ebbtide.moves.move import call
from tests.formats.rare_words import marsh_lines, rare_words
from tests.formats.shapes import folder_of, plain, shapes
from tests.inventing import with_library
from tests.random_play import HOUSE_RULES, RandomPlay


def one_pixel():
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(b"\0\x2d\xd4\xbf"),
        b"IEND",
    )
    packed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(packed)


def rare_things(campaign):
    """What the sample and random play are unlikely to reach."""
    state = campaign.state
    hero = state.roster[0]
    harpoon = own_weapon("Harpoon", "2d6", 3, damage_type="cold")
    tidal = replace(hero.tidal, species_bonus=1, species_accuracy=1)
    guards = {"resist": ("cold",), "vulnerable": ("fire",), "immune": ("poison",)}
    powers, dwindle = (Known("Spout", 2),), replace(hero.dwindle, possessions=("A skiff",), slots=20)
    hero = replace(
        hero,
        items=(
            harpoon,
            own_weapon("Oar", broken=True),
            Holding("Torch", quantity=3),
        ),
        powers=powers,
        dwindle=dwindle,
        **guards,
    )
    hero = replace(
        hero, player="Zoë", secrets="Owes the Fold", portrait=campaign.add_portrait(one_pixel()), tidal=tidal
    )
    drain = Drain("Undertow", "focus", "1d6", "everyone", 12, "spirit", heals=True)
    eel = Enemy(state.last_id + 1, "Eel 海", "boss", 90, 2, 12, 3, 1, 2, (Attack("Bite", "2d4"),), ("fire",), ("fire",))
    pit = Encounter(
        eel.id + 1,
        "The Eel's Pit",
        (
            Squad(eel.id),
            Squad(eel.id, round=9, dice="1d4"),
            Squad(eel.id, 2, round=3, hidden=True),
            Squad(eel.id, ally=True),
        ),
        raid=True,
        hazards=(Hazard("Surge", "spirit", "2", "one", 2, repeats=False),),
        objectives=(Objective("Free the diver", "all", 1, {"Prism": 2}),),
    )
    eel = replace(eel, drains=(drain,), attacks=(Attack("Bite", "2d4", "acid"),), powers=(Known("Spout"),))
    shells = dict.fromkeys(("hp", "common", "prism", "glimmer", "spice", "class"), 1)
    soak = {"do": "apply", "condition": "Sodden"}
    library = {
        "conditions": [
            {"name": "Sodden", "attacks": "disadvantage", "stacks": 3, "save": {"against": 99, "with": "focus"}},
            {"name": "Leaking", "tick": {"at": "turn end", "steps": [{"do": "drain", "amount": "1", "pool": "all"}]}},
        ],
        "powers": [
            {"name": "Spout", "when": "free", "recharge": 6, "uses": {"count": 2}, "steps": [soak, soak]},
            {"name": "Last Gasp", "when": "below", "percent": 10, "forecast": False, "steps": [soak]},
            {
                "name": "Dear Trick",
                "cost": shells | {"item": "Torch"},
                "roll": {"kind": "save", "against": 12, "with": "spirit"},
                "steps": [soak],
            },
        ],
    }
    made = with_library(State(last_id=pit.id), library)
    note = Note(made.last_id + 1, "Pit", "Places", "![[map.png]]", True, True, _source("Places/Pit.md"))
    picture = Attachment(note.id + 1, "map.png", "Places", hero.portrait, _source("Places/map.png"))
    library = (*made.conditions.values(), *made.powers.values())
    return hero, eel, pit, *library, note, picture, *rare_words(picture.id, hero.portrait)


def _source(path):
    return {"Vault": Source(path, "0" * 64, "1" * 16, players=True)}


def story(campaign):
    """Yield after each move."""
    play = RandomPlay(1)
    for _ in range(200):
        yield campaign.play(*play.choose(campaign.state)[:2])
    if campaign.state.fight:
        yield campaign.do("end", dice=play.random)
    for line in ("game tidal on", "game dwindle on"):
        yield campaign.do(line)
    yield campaign.play(call("house rules", house_rules=HOUSE_RULES))
    yield campaign.do("preset convergence on")
    yield campaign.play(bringing_in(campaign.state, rare_things(campaign), "Import"))
    first, second = (f'"{character.name}"' for character in campaign.state.roster[:2])
    lines = f"""{first} present; {second} present; {first} set max hp 60; {second} set max hp 60
        {marsh_lines(first, second)}
        long rest heal; start The Eel's Pit; award Free; {first} damage 1
        {first} initiative 99; {first} attack Eel 海 1 with Harpoon; plot set 2
        {first} focus check 30 surge rolled 2 3
        {first} cast Spout on Eel 海 1; Eel 海 1 cast Spout on {first}; pause; resume The Eel's Pit
        {first} converge Prism Supernova with {second}; add new Ray hp 3
        {"next;" * 30} end; long rest heal; start The Eel's Pit level high; {first} assist {second}; {first} infusion
        {first} strike {second} on Eel 海 1; {second} stun for 2; {first} aim; note Undone; {second} damage 2"""
    for line in re.split("[;\n]", lines):
        try:
            yield campaign.do(line.strip(), dice=play.random)
        except Refusal as refusal:
            sys.exit(f"{line.strip()}: {refusal}")


def fields_in_use(value):
    if isinstance(value, Struct):
        for field in fields(value):
            inner = getattr(value, field.name)
            if inner != (field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()):
                yield type(value).__name__, field.encode_name
            yield from fields_in_use(inner)
    elif isinstance(value, dict | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from fields_in_use(inner)


def make(scratch):
    _, stored = msgspec.json.schema_components([State])
    unused = {(name, field) for name, shape in stored.items() for field in shape["properties"]}
    first = sample_state()
    first = replace(first, party=replace(first.party, preparing=True))
    unused -= set(fields_in_use(first))
    with Campaign.create_from(scratch / "campaign.ebbtide", first) as campaign:
        before = first
        for _ in story(campaign):
            for part, was in zip(astuple(campaign.state), astuple(before), strict=True):
                unused -= set() if part is was else set(fields_in_use(part))
            before = campaign.state
        unused -= set(fields_in_use(campaign.state))
        last, log = campaign.state, [[entry.label, *map(str, entry.lines)] for entry in campaign.recent(100_000)]
        campaign.undo()
        campaign.undo()
        states = {"first": replace(first, last_id=last.last_id), "present": campaign.state, "last": last}
    if unused:
        sys.exit(f"These never leave their defaults; give them a value in rare_things or story: {sorted(unused)}")
    folder = folder_of()
    folder.mkdir(parents=True)
    shutil.copyfile(campaign.path, folder / campaign.path.name)
    holds = json.dumps({**plain(states), "log": log, "portrait": one_pixel().hex()}, separators=(",", ":"))
    (folder / "holds.json").write_text(f"{holds}\n", encoding="utf-8")
    (folder / "shapes.json").write_text(f"{json.dumps(shapes(campaign.path), indent=1)}\n", encoding="utf-8")
    shared = {
        "character": last.roster[0].name,
        "enemy": "Marsh Wisp",
        "encounter": "The Marsh",
        "item": "Glow Rod",
        "shop": "Reed Stall",
    }
    for what in (*shared, "bestiary", "powers", "house-rules", "campaign"):
        named = ["--name", shared[what]] if what in shared else []
        if main(["export", str(campaign.path), what, str(folder / f"{what}.json"), *named]):
            sys.exit(1)


if __name__ == "__main__":
    if folder_of().exists():
        sys.exit(f"{folder_of()} exists, and a released format never changes. Add a step to storage.upgrades first.")
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["EBBTIDE_HOME"] = temporary
        make(Path(temporary))
