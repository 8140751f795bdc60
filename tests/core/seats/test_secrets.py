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
    *(f"Di {move} {foe}" for move in ("attack", "insight", "cast Tidal Lance at") for foe in ("Fold", "Reef Crab 4")),
    *("Di attack Reef", "Di attack Fold Leviathen", "Di attack Reef Crab 2", "Di insight Reef Crab 1", "Di cast Zzz"),
    *("Fold Leviathan attack Di", "Fold Leviathan reveal", "Reef Crab 4 damage 1", "Di strike Bo at Fold", "Fold"),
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
    full.do("Fold Leviathan damage 9", "Reef Crab 4 prone", "note They are close")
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


@pytest.mark.parametrize("crabs", [0, 1])
def test_an_attack_neither_asks_for_a_target_nor_takes_one_because_of_a_hidden_enemy(tables, crabs):
    for served in tables:
        served.do(
            *(f'"{foe.name}" damage 99' for foe in [one for one in served.session.state.foes if not one.hidden][crabs:])
        )
    plain, full = (served.gm(seen_after, served, "Di attack") for served in tables)
    assert full == plain
    assert plain["prompt"]["questions"][0]["kind"] == "roll" if crabs else plain[1] == "There is no enemy in sight."


def test_the_players_and_the_gm_call_an_enemy_by_the_same_name_with_no_gap_for_the_hidden(served):
    def names():
        seen = [turn["name"] for turn in served.phone("Bo").view["fight"]["order"] if turn["side"] == "enemy"]
        assert sorted(seen) == sorted(foe.name for foe in served.session.state.foes if not foe.hidden)
        return sorted(name.removeprefix("Reef Crab ") for name in seen)

    served.ambush()
    served.do("add 2 Reef Crab hidden rolled 1")
    last = served["Reef Crab 4"].id
    served.do("Reef Crab 4 reveal")
    assert (names(), served["Reef Crab 3"].id) == (["1", "2", "3"], last)
    served.do("add Reef Crab rolled 1")
    assert names() == ["1", "2", "3", "4"]
    served.do("Reef Crab 1 remove", "Reef Crab 3 hide")
    assert names() == ["2", "4"]


def test_a_handout_is_fetched_by_its_title_without_its_secrets_and_no_other_note_is(tables):
    plain, full = (served.phone("Di") for served in tables)
    assert full.request("handout/Bell") == plain.request("handout/Bell")
    assert (b"It rings." in full.request("handout/Bell")[1], full.request("handout/Plot")[0]) == (True, 404)
