"""A library that uses the newer words is checked, renamed, pruned and shared as a whole."""

import json

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from ebbtide import Refusal
from ebbtide.exchange.sharing.packing import packed, plan_share
from ebbtide.exchange.sharing.share_file import decoded, encoded
from ebbtide.model.library import copies_of, library_of
from ebbtide.model.power import Step, WindUp
from ebbtide.moves.editing import editing
from ebbtide.moves.move import call
from tests import random_libraries
from tests.inventing import apply, damage, new_condition, new_power
from tests.party import DATA, party_state
from tests.playing import Playing


def use(name):
    return {"do": "use", "power": name}


def file_of(**parts):
    return decoded("a.json", json.dumps({"format": "ebbtide", "version": 3, "kind": "powers", **parts}).encode())


@pytest.fixture
def table():
    table = Playing(party_state())
    table.do(plan_share(table.state, decoded("a.json", (DATA / "inventions.json").read_bytes())).intake.move)
    return table


def entry(table, name):
    return library_of(table.state).power(name) or library_of(table.state).condition(name)


def test_the_examples_go_out_as_they_came_in(table):
    written = json.loads(encoded(packed(table.state, "powers", lambda digest: None)))
    assert written == json.loads((DATA / "inventions.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"most": 2}, "most: there is a most only"),
        ({"broken_by": 5}, "broken_by: only a power with a wind-up"),
        ({"when": "struck", "windup": 1}, "windup: a power that comes during a hit"),
        ({"when": "always", "windup": 1}, "windup: a power that is always on"),
        ({"needs": "Stun", "unless": "Stun"}, "unless: it also needs Stun"),
        ({"only": {"below": 101}}, "only: below must be"),
        ({"only": {"face": 3}}, "only: .*unknown field `face`"),
        ({"only": {"has": "Stun", "lacks": "Stun"}}, "only: lacks: nobody both"),
        ({"steps": [{"do": "intercept"}]}, "step 1: do: 'intercept' works only during a hit"),
        ({"when": "struck", "steps": [{"do": "reduce"}]}, "step 1: amount: .* an amount or half"),
        ({"steps": [damage("1", tie="source")]}, "step 1: tie: a step that does 'damage' has none"),
        ({"steps": [damage("1", on="luck")]}, "step 1: on: there is no 'luck'"),
        ({"steps": [damage("1") | {"if": {"face": 21}}]}, "step 1: if: face must be"),
        ({"steps": [damage("weapon * 1d6")]}, "step 1: amount: .*only be multiplied by a number"),
        ({"steps": [{"do": "one of"}]}, "step 1: powers: .* needs one"),
        ({"steps": [damage("1"), use("Zap")]}, "step 2: power: it leads back to itself: Zap → Zap"),
    ],
)
def test_a_malformed_power_is_refused_by_name_and_field(fields, fault):
    with pytest.raises(Refusal, match=f"Zap: {fault}"):
        file_of(powers=[{"name": "Zap", **fields}])


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"modifies": {"armor": "1d4"}}, "modifies: armor: Expected `int`"),
        ({"modifies": {"taken": "lots"}}, "modifies: taken: Cannot read"),
        ({"modifies": {"damage": "1d4 fire"}}, "modifies: damage: it has a label"),
        ({"stops": ["moving", "moving"]}, "stops: it has the same word twice"),
        ({"expiry": [damage("1", on="failure")]}, "expiry: step 1: on: a condition makes no roll"),
        ({"expiry": [{"do": "damage", "amount": 6}]}, "expiry: step 1: amount: Expected `str`"),
    ],
)
def test_a_malformed_condition_is_refused_by_name_and_field(fields, fault):
    with pytest.raises(Refusal, match=f"Zap: {fault}"):
        file_of(conditions=[{"name": "Zap", **fields}])


@pytest.mark.parametrize("order", [1, -1])
def test_powers_use_each_other_eight_deep_and_no_deeper(order):
    chain = [{"name": f"P{number}", "steps": [use(f"P{number + 1}")]} for number in range(9)] + [{"name": "P9"}]
    assert len(file_of(powers=chain[1:][::order]).powers) == 9
    with pytest.raises(Refusal, match="P0: step 1: power: powers may use each other 8 deep"):
        file_of(powers=chain[::order])


def test_an_edit_that_closes_a_loop_is_refused(table):
    leech = entry(table, "Leech")
    with pytest.raises(Refusal, match="Leech: step 1: power: it leads back to itself: Leech → Wild Tide → Leech"):
        table.do(editing(leech, replace(leech, steps=(Step("use", power="Wild Tide"),))))


def test_a_rename_reaches_every_new_place_and_a_deletion_is_refused(table):
    table.do(new_condition("Armed", powers=["Leech"], expiry=[apply("Grappled"), use("Leech")]))
    table.do(new_power("Slip", damage("1") | {"if": {"lacks": "Grappled"}}, unless="Grappled"))
    table.do(editing(table["Bo"], replace(table["Bo"], windups=(WindUp("Leech", 2),))))
    for old, new in (("Leech", "Siphon"), ("Grappled", "Held")):
        table.do(editing(entry(table, old), replace(entry(table, old), name=new)))
        assert old not in repr((table.state.powers, table.state.conditions, table["Bo"]))
    with pytest.raises(Refusal, match="Siphon is needed by Wild Tide and Armed"):
        table.do(call("discard", key=entry(table, "Siphon").id))
    with pytest.raises(Refusal, match="'attack' would mean a weapon"):
        table.do(editing(entry(table, "Siphon"), replace(entry(table, "Siphon"), name="attack")))


def test_a_share_file_and_a_fight_take_what_a_power_uses(table):
    wild = entry(table, "Wild Tide")
    file = packed(table.state, wild, lambda digest: None)
    assert (
        {one.name for one in file.powers}
        == copies_of(table.state, [wild]).keys()
        == {"Wild Tide", "Leech", "Grab", "Shove"}
    )
    assert [one.name for one in file.conditions] == ["Grappled"]


def test_an_enemys_portrait_travels_with_it_if_it_can_be_read(table):
    crab = next(iter(table.state.enemies.values()))
    table.do(editing(crab, replace(crab, portrait="abc", stats={"Might": 2})))
    whole, bare = (packed(table.state, crab, pictures.get) for pictures in ({"abc": b"image"}, {}))
    assert (whole.portraits, whole.enemies[0].portrait, whole.enemies[0].stats) == (
        {"abc": b"image"},
        "abc",
        {"Might": 2},
    )
    assert (bare.portraits, bare.enemies[0].portrait) == ({}, "")


@settings(max_examples=25, derandomize=True, deadline=None)
@given(random_libraries.libraries(random_libraries.KINDS, random_libraries.WHENS))
def test_a_random_library_with_every_word_comes_in_and_goes_out_whole(library):
    table = Playing(party_state())
    table.do(plan_share(table.state, file_of(**library)).intake.move)
    again = decoded("b.json", encoded(packed(table.state, "powers", lambda digest: None)))
    assert (again.powers, again.conditions) == (file_of(**library).powers, file_of(**library).conditions)
