import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from ebbtide import Campaign
from ebbtide.exchange.sources import read_sheets
from ebbtide.exchange.spreadsheets.table_import import plan_sheets
from ebbtide.model.changes import Change
from ebbtide.model.enemy import Enemy
from ebbtide.model.value import read, write
from ebbtide.moves.editing import bringing_in, editing
from ebbtide.moves.move import call
from ebbtide.views.rulebook import house
from ebbtide.views.rulebook.house_grids import grids_of
from tests.fuzzing import fuzzing
from tests.party import party_state
from tests.playing import Playing, named


def test_a_stale_sheet_leaves_hp_alone(table):
    table.do("Bo set max hp 22", "Bo set hp 22")
    seen = table["Bo"]
    table.do("Bo damage 7 piercing", editing(seen, replace(seen, player="Sam")))
    assert (table["Bo"].hp, table["Bo"].player) == (15, "Sam")


def test_a_whole_entity_cannot_be_saved_over_another(table):
    assert "already in the campaign" in table.refuses(call("save", entity=table["Bo"]))


_LINES = ["Bo damage 3", "Bo aim", "Bo gets Rope", "Bo prone", "Bo xp 2", "Bo trauma", "Bo absent", "Bo set prism 4"]
_EDITS = {("player",): "Sam", ("tidal", "evasion"): 3, ("stats", "Luck"): 2, ("weapons", 0, "name"): "Oar"}


@fuzzing(40)
@given(st.lists(st.sampled_from(_LINES), unique=True, max_size=4), st.sampled_from(sorted(_EDITS)))
def test_a_stale_edit_changes_its_field_and_nothing_else(lines, path):
    table = Playing(party_state())
    seen = table["Bo"]
    table.do(*sorted(lines, key=_LINES.index))
    now = table["Bo"]
    table.do(editing(seen, write(seen, path, _EDITS[path])))
    assert table["Bo"] == write(now, path, _EDITS[path])


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (Change(("hp",), 1, "lots"), "does not fit"),
        (Change(("luck",), None, 1), "does not fit"),
        (Change(("hp", "now"), 1, 2), "There is no hp now"),
        (Change(("id",), 2, 1), "An id cannot be edited"),
    ],
)
def test_an_edit_that_does_not_fit_is_refused(table, change, said):
    assert said in table.refuses(call("edit", key=table["Bo"].id, changes=(change,)))


def test_an_edit_to_something_deleted_is_refused(table):
    seen = table["Bo"]
    table.do("Bo delete")
    assert "no longer in the campaign" in table.refuses(editing(seen, replace(seen, player="Sam")))


def test_a_stale_import_changes_only_its_columns(table, tmp_path):
    (tmp_path / "party.csv").write_text("Name,Player\nBo,Sam\n")
    intake = plan_sheets(table.state, read_sheets(tmp_path / "party.csv"), "characters").intake()
    table.do("Bo set hp 3", "stash set prism 9", intake.move)
    assert (table["Bo"].hp, table["Bo"].player, table.state.party.stash["Prism"]) == (3, "Sam", 9)


def test_a_stale_import_cannot_take_an_id_that_was_given_out_since(table):
    stale = bringing_in(table.state, [Enemy(table.state.last_id + 1, "Eel")], "Import")
    table.do(call("save", entity=Enemy(0, "Shark")))
    assert "since this was planned" in table.refuses(stale)


_SETTINGS = {
    setting.path: setting
    for grid in grids_of(party_state())
    for setting in grid.settings
    if setting.kind == "dice" or setting.path[-1] == "cost"
}


@fuzzing(20)
@given(st.lists(st.sampled_from(list(_SETTINGS)), min_size=2, max_size=2, unique=True))
def test_house_rules_edited_from_one_stale_page_all_hold(paths):
    table = Playing(party_state())
    typed = {path: "7d4" if _SETTINGS[path].kind == "dice" else 7 for path in paths}
    table.do(*[house.edit(table.state, _SETTINGS[path], value) for path, value in typed.items()])
    assert {path: read(table.state.rules, path) for path in paths} == typed


def test_two_stale_edits_within_one_table_both_hold(table):
    ceilings = list(table.state.rules.tidal.pool_ceilings)
    seen = {"tidal.pool_ceilings": ceilings}
    for wanted in ([ceilings[0] - 1, *ceilings[1:]], [*ceilings[:-1], 99]):
        table.do(call("house rules", house_rules={"tidal.pool_ceilings": wanted}, seen=seen))
    assert list(table.state.rules.tidal.pool_ceilings) == [ceilings[0] - 1, *ceilings[1:-1], 99]


def test_a_copy_of_an_enemy_leaves_the_names_in_a_fight_alone(table):
    table.do("encounter Ambush add 3 Reef Crab", "start Ambush")
    names = {foe.id: foe.name for foe in table.state.foes}
    crab = next(one for one in table.state.enemies.values() if one.name == "Reef Crab")
    table.do(call("copy", key=crab.id))
    twin = table.state.enemies[table.state.last_id]
    assert twin.name == "Reef Crab (copy)"
    table.do(editing(twin, replace(twin, name="Reef Crab 2")), call("add", enemy=twin.id))
    assert {key: table.state.find(key).name for key in names} == names
    assert len({foe.name for foe in table.state.foes}) == 4


def _type(campaign, text, typing):
    bo = named(campaign.state, "Bo")
    campaign.play(editing(bo, replace(bo, secrets=bo.secrets + text), typing))


def test_one_sitting_of_typing_is_one_undo_even_after_reopening(campaign):
    before = campaign.state
    for word in ("Owes ", "the ", "ferryman"):
        _type(campaign, word, "first")
    campaign.close()
    with Campaign.open(campaign.path) as again:
        assert (named(again.state, "Bo").secrets, len(again.recent(9))) == ("Owes the ferryman", 1)
        again.undo()
        assert again.state == before
        again.redo()
        assert named(again.state, "Bo").secrets == "Owes the ferryman"


@pytest.mark.parametrize("between", [["Ana aim"], ["Ana aim", "undo"], ["undo", "redo"]])
def test_typing_is_not_joined_across_anything_else(campaign, between):
    _type(campaign, "One", "first")
    for line in between:
        campaign.do(line)
    _type(campaign, " two", "first")
    campaign.undo()
    assert named(campaign.state, "Bo").secrets == "One"


def test_the_history_holds_only_what_was_typed_into_a_long_note(campaign):
    _type(campaign, "A line of the story so far.\n" * 2_000, "")
    for sitting in range(5):
        _type(campaign, "More.", str(sitting))
    assert max(len(repr(entry)) for entry in campaign.recent(5)) < 1_500
