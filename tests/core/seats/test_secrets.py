"""Two tables that differ only in what the GM keeps secret must look the same from a seat."""

import json
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from ebbtide import Refusal
from ebbtide.cli.main import main
from ebbtide.seats.views import SeatViews
from tests.inventing import with_library
from tests.party import party_state
from tests.phoning import Served
from tests.storytelling import SHARED, with_notes

PROBES = (
    *(f"Di {move} {foe}" for move in ("attack", "insight", "cast Tidal Lance at") for foe in ("Fold", "Reef Crab 3")),
    *("Di attack Reef", "Di attack Fold Leviathen", "Di attack Reef Crab 2", "Di insight Reef Crab 1", "Di cast Zzz"),
    *("Fold Leviathan attack Di", "Fold Leviathan reveal", "Reef Crab 3 damage 1", "Di strike Bo at Fold", "Fold"),
)


def table(path, with_secrets):
    state = with_library(party_state())
    notes = {"Bell": f"{SHARED}It rings."}
    if with_secrets:
        notes = {"Bell": f"{SHARED}It rings.%%The Fold rings it.%%", "Plot": "The harbour master lies."}
        tougher = {
            key: replace(one, hp=one.hp + 7, evasion=one.evasion + 3, armor=one.armor + 1, notes="Soft below")
            for key, one in state.enemies.items()
        }
        spies = {key: replace(one, secrets="A spy") for key, one in state.characters.items()}
        state = replace(state, enemies=tougher, characters=spies)
    served = Served(path, with_notes(notes, state))
    served.do(*(f"teach {power.name} to Di" for power in state.powers.values()))
    served.do("encounter Ambush add 2 Reef Crab")
    if with_secrets:
        served.do("encounter Ambush add 1 Reef Crab hidden", "encounter Ambush add Fold Leviathan hidden")
    served.do("start Ambush level medium rolled 20 18 16 14 12 5" + " 1" * with_secrets)
    return served


@pytest.fixture
def tables(tmp_path):
    with closing(table(tmp_path / "A.ebbtide", False)) as plain, closing(table(tmp_path / "B.ebbtide", True)) as full:
        yield plain, full


def seen_after(served, line):
    """The refusal, or else the view. It is asked of the seating, past the limit on moves a second."""
    seating, who, last = served.hosting.seating, served["Di"].id, served.campaign.next_undo()
    try:
        seating.move(who, line)
    except Refusal as refusal:
        return type(refusal), str(refusal)
    view = json.loads(SeatViews(seating).view(who))
    seating.withdraw(who)
    if served.campaign.next_undo() != last:
        served.session.undo()
    return view | {"revision": 0, "prompt": view["prompt"] and view["prompt"] | {"id": ""}}


def test_no_view_refusal_choice_or_chance_depends_on_a_secret(tables):
    plain, full = tables
    me = plain.phone("Di").view["me"]
    buttons = [one["line"] for group in (me["powers"], *me["moves"].values()) for one in group if one["line"]]
    assert len(buttons) > 30
    assert any("%" in power["note"] for power in me["powers"])
    for line in (*buttons, *PROBES):
        assert full.gm(seen_after, full, line) == plain.gm(seen_after, plain, line), line
    assert full.phone("Di").request("story") == plain.phone("Di").request("story")


def test_what_the_gm_does_unseen_does_not_even_raise_the_revision(tables):
    _, full = tables
    phone = full.phone("Di")
    before = phone.view
    full.do("Fold Leviathan damage 9", "Reef Crab 3 prone", "note They are close")
    full.type("Fold Leviathan attack Di")
    assert phone.view == before
    full.gm(full.session.cancel)
    full.type("Fold Leviathan attack Di rolled 19 3 3")
    assert phone.prompt["title"].startswith("You are hit for")
    assert b"Fold" not in phone.request("view")[1]


def test_no_token_is_in_a_copy_an_export_or_anything_else_but_the_settings(served, tmp_path):
    phone = served.phone("Bo")
    phone.move("Bo aim")
    file, token = str(served.campaign.path), served.keys[served["Bo"].id].token
    for what in ("campaign", "bestiary", "characters"):
        main(["export", file, what, str(tmp_path / f"{what}.{'csv' if what == 'characters' else 'json'}")])
    with closing(sqlite3.connect(file)) as live, closing(sqlite3.connect(tmp_path / "copy")) as copy:
        live.backup(copy)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {"campaign.json", "bestiary.json", "characters.csv", "copy"} <= {path.name for path in files}
    assert [path for path in files if token.encode() in path.read_bytes()] == [served.keys.path]
    assert len(token) >= 32
