from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from ebbtide.model.value import write
from ebbtide.moves.editing import bringing_in, editing
from tests.fuzzing import fuzzing
from tests.party import party_state
from tests.playing import Playing

TRAUMA, HEALING = ("dwindle", "trauma"), ("dwindle", "healing")


def by_sheet(table, path, value):
    return editing(table["Bo"], write(table["Bo"], path, value))


def by_import(table, path, value):
    return bringing_in(table.state, [write(table["Bo"], path, value)], "Import")


def fighting(boxes=()):
    table = Playing(party_state())
    table.do("encounter Ambush add Reef Crab", "start Ambush", by_sheet(table, TRAUMA, tuple(sorted(boxes))))
    return table


def test_a_sixth_trauma_ticked_on_the_sheet_retires():
    table = fighting((1, 2, 3, 4, 5))
    table.do(by_sheet(table, TRAUMA, (1, 2, 3, 4, 5, 6)))
    assert table["Bo"].attendance == "retired"
    assert table["Bo"].id not in table.state.fight.fighters
    table.do("Bo present", "Bo set xp 1")
    assert table["Bo"].attendance == "present"


def test_hp_set_to_0_offers_a_trauma_as_damage_does(table):
    for move in ("Bo damage 99 piercing", "Bo set hp 0", by_sheet(table, ("hp",), 0)):
        table.do("Bo set resilience 0")
        assert [question.label for question in table.asks(move)] == ["Give a Trauma"]
    table.do("Bo set hp 0 trauma rolled 4")
    assert table["Bo"].dwindle.trauma == (4,)
    assert not table.asks("Bo set hp 0")


def test_a_vulnerability_that_is_taken_away_is_not_known_either(table, edit):
    edit("Reef Crab", "vulnerabilities", ("Fire", "Salt"))
    edit("Reef Crab", "revealed", ("Fire", "Salt"))
    edit("Reef Crab", "vulnerabilities", ("Salt",))
    assert table["Reef Crab"].revealed == ("Salt",)


@fuzzing(40)
@given(
    st.sets(st.integers(1, 6), max_size=5) | st.sets(st.integers(1, 6), min_size=5, max_size=5),
    st.sampled_from(["trauma", "healing", "absent", "retire"]),
    st.integers(1, 14),
    st.sampled_from([by_sheet, by_import]),
)
def test_every_path_leaves_what_the_move_leaves(boxes, move, points, by):
    moved = fighting(boxes)
    written = Playing(moved.state)
    box = min({1, 2, 3, 4, 5, 6} - boxes)
    line, path, value = {
        "trauma": (f"Bo trauma rolled {box}", TRAUMA, tuple(sorted({*boxes, box}))),
        "healing": (f"Bo healing {points}", HEALING, points),
        "absent": ("Bo absent", ("attendance",), "absent"),
        "retire": ("Bo retire", ("attendance",), "retired"),
    }[move]
    moved.do(line)
    written.do(by(written, path, value))
    assert written.state == moved.state


def test_healing_that_is_set_past_full_mends():
    table = fighting((1, 4, 6))
    table.do("Bo set healing 7")
    assert (table["Bo"].dwindle.trauma, table["Bo"].dwindle.healing) == ((1, 4), 1)


def test_a_stale_import_that_lowers_max_hp_caps_hp(table):
    table.do("Bo set hp 2")
    stale = bringing_in(table.state, [replace(table["Bo"], max_hp=5)], "Import")
    table.do("Bo heal 9", stale)
    assert table["Bo"].hp == 5
