from fractions import Fraction

import pytest
from msgspec.structs import replace

from ebbtide import Refusal
from ebbtide.model.house_rules import house_rules_for, ruleset_with, tables_of
from ebbtide.moves.move import call
from ebbtide.rules.registry import chance_of_success
from ebbtide.views.rulebook import house
from ebbtide.views.rulebook.house_grids import grids_of


def setting(table, label):
    return next(one for grid in grids_of(table.state) for one in grid.settings if one.label == label)


def grid(table, title):
    return next(one for one in grids_of(table.state) if one.title == title)


def edit(table, label, value):
    table.do(house.edit(table.state, setting(table, label), value))


def add(table, title, name=""):
    table.do(house.add(table.state, grid(table, title), name))


def bands(rows):
    return [(row.low, row.high) for row in rows]


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        yield path, value
        return
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(inner, (*path, key))


def test_every_number_and_switch_of_the_rule_tables_can_be_edited(table):
    editable = {one.path for grid in grids_of(table.state) for one in grid.settings}
    fixed = {
        path
        for path, value in leaves(tables_of(table.state.rules))
        if value and path[-1] not in ("name", "tag", "effect")
        if not any(path[:length] in editable for length in range(len(path) + 1))
    }
    # The ends of a table that a die is rolled on.
    assert fixed == {
        ("tidal", "loot", 0, "low"),
        ("tidal", "loot", 3, "high"),
        ("tidal", "forge", "matrix", 0, "low"),
        ("tidal", "forge", "matrix", 3, "high"),
        ("tidal", "presets", 0, "low"),
    }


def test_every_setting_has_a_name_of_its_own_and_reads_back_what_it_shows(table):
    settings = [one for grid in grids_of(table.state) for one in grid.settings]
    assert len({one.label for one in settings}) == len(settings)
    for one in settings:
        if one.kind in ("goods", "refill", "dice", "text"):
            assert one.read(one.shown(one.value), ()) == one.value


def test_an_edit_reaches_play_and_is_said_in_words(table):
    assert house.changes_in_words(table.state) == []
    focus = table["Ana"].tidal.pools["focus"].now
    edit(table, "Aim Carefully: cost", 2)
    table.do("Ana aim")
    assert table["Ana"].tidal.pools["focus"].now == focus - 2
    assert table.state.party.house_rules == {"tidal.spends.aim.cost": 2}
    assert house.changes_in_words(table.state) == ["Aim Carefully: cost is 2 (normally 1)."]


def test_a_switch_reaches_the_odds(table):
    table.do("improvise", "add Reef Crab")
    attack = table.call("Cy attack Reef Crab")
    before = chance_of_success(table.state, attack)
    edit(table, "An attack that equals Evasion hits", True)
    assert chance_of_success(table.state, attack) - before == Fraction(1, 20)
    assert house.changes_in_words(table.state) == ["An attack that equals Evasion hits."]


@pytest.mark.parametrize(
    ("label", "changed", "default"),
    [
        ("Aim Carefully: cost", 4, 1),
        ("Iron Mango: Spirit", "half + 1", "nothing"),
        ("Short Rest: Focus", "", "50%"),
        ("The Jump Tax", "2 prism shells", "8 Common, 6 Prism"),
        ("The price of Tier 2", "1 St. Elmo's Pearl", "3 Prism"),
        ("Loot table, row 4: recovery", "2d6", "full"),
        ("Die sides: rank 5", 20, 12),
    ],
)
def test_a_value_set_back_is_no_house_rule(table, label, changed, default):
    edit(table, label, changed)
    assert setting(table, label).changed
    assert len(house.changes_in_words(table.state)) == 1
    edit(table, label, default)
    assert table.state.party.house_rules == {}


def test_the_next_row_follows_an_edge(table):
    edit(table, "Loot table, row 1: to", 3)
    edit(table, "Loot table, row 4: from", 18)
    assert bands(table.state.rules.tidal.loot) == [(1, 3), (4, 14), (15, 17), (18, 20)]
    assert house.changes_in_words(table.state) == [
        "Loot table: the rows are 1–3, 4–14, 15–17, 18–20 (normally 1–7, 8–14, 15–19, 20)."
    ]
    table.do("loot rolled 18")
    assert table.state.party.stash["Glimmer"] == 2


def test_an_edge_cannot_swallow_a_row(table):
    with pytest.raises(Refusal, match="runs backwards"):
        edit(table, "Failure Matrix, row 1: to", 80)
    assert table.state.party.house_rules == {}


def test_rows_are_added_and_removed_without_a_gap(table):
    add(table, "Failure Matrix")
    assert bands(table.state.rules.tidal.forge.matrix) == [(1, 20), (21, 40), (41, 80), (81, 95), (96, 100)]
    assert "Failure Matrix, 21–40: Unstable." in house.changes_in_words(table.state)
    for index in (4, 0, 1):
        matrix = grid(table, "Failure Matrix")
        table.do(house.remove(table.state, matrix, matrix.lines[index]))
    assert bands(table.state.rules.tidal.forge.matrix) == [(1, 80), (81, 100)]
    table.do(house.reset(table.state, grid(table, "Failure Matrix")))
    assert table.state.party.house_rules == {}


@pytest.mark.parametrize(
    ("rows", "cause"), [([(1, 40), (42, 100)], "no row covers 41"), ([(1, 41), (41, 100)], "41 is")]
)
def test_a_gap_or_an_overlap_is_refused(rows, cause):
    matrix = [{"low": low, "high": high, "result": "collapse"} for low, high in rows]
    with pytest.raises(Refusal, match=cause):
        ruleset_with({"tidal.forge.matrix": matrix})


def test_a_custom_spend_is_played(table):
    add(table, "Spends", "Tide Ward")
    edit(table, "Tide Ward: effect", "armor")
    edit(table, "Tide Ward: size", 4)
    assert house.changes_in_words(table.state) == [
        "Tide Ward is a custom spend: Spirit; cost 1; Armor until their next turn; size 4."
    ]
    hp = table["Ed"].hp
    table.do("Ed tide ward", "Ed damage 9")
    assert table["Ed"].hp == hp - (9 - table["Ed"].tidal.armor - 4)


def test_a_custom_spend_can_be_given_each_effect_in_one_step(table):
    add(table, "Spends", "Tide Ward")
    for effect, _ in setting(table, "Tide Ward: effect").choices:
        edit(table, "Tide Ward: effect", effect)
        assert table.state.rules.tidal.spends["tide ward"].effect == effect


def test_a_custom_fruit_and_condition_are_played(table):
    add(table, "Fruit", "Sea Plum")
    edit(table, "Sea Plum: Focus", "3")
    table.do("stash set Sea Plum 1", "Ana set focus 0", "Ana eat Sea Plum")
    assert table["Ana"].tidal.pools["focus"].now == 3
    add(table, "Conditions on offer", "Frozen")
    edit(table, "Frozen: losing the turn", True)
    table.do("Ana frozen", "improvise rolled 20 1 1 1 1")
    assert "loses their turn to Frozen" in table.log


@pytest.mark.parametrize(
    ("title", "name", "cause"),
    [
        ("Spends", " ", "cannot be empty"),
        ("Spends", "Aim", "already means Aim Carefully"),
        ("Spends", "aim carefully", "already a spend"),
        ("Spends", "Attack", "already a move"),
        ("Spends", "3", "start with a letter"),
        ("Fruit", "prism", "already a currency"),
        ("Conditions on offer", "Undo", "already a move"),
    ],
)
def test_a_name_that_would_clash_is_refused(table, title, name, cause):
    with pytest.raises(Refusal, match=cause):
        add(table, title, name)


@pytest.mark.parametrize(
    ("label", "typed", "cause"),
    [
        ("Short Rest: Spirit", "lots", "not a refill"),
        ("Short Rest: Spirit", "150%", "0 to 100"),
        ("The Jump Tax", "Prism", "a count and a name"),
        ("Second Wind: size", "d", "Second Wind"),
        ("Second Wind: size", "", "needs dice"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(table, label, typed, cause):
    with pytest.raises(Refusal, match=cause):
        edit(table, label, typed)


def test_a_game_that_is_off_hides_its_house_rules_and_keeps_them(table):
    edit(table, "Aim Carefully: cost", 2)
    edit(table, "The XP that a rank costs", 3)
    table.do("game tidal off")
    assert house.changes_in_words(table.state) == ["The XP that a rank costs is 3 (normally 1)."]
    assert {one.path[0] for grid in grids_of(table.state) for one in grid.settings} == {"common", "dwindle"}
    table.do(house.reset_all(table.state))
    assert table.state.party.house_rules == {"tidal.spends.aim.cost": 2}


def test_a_change_that_the_editor_has_no_field_for_is_listed_too(table):
    table.do(call("house rules", house_rules={"tidal.spends.aim.name": "Steady"}))
    assert house.changes_in_words(table.state) == ["Spends › aim › name is Steady."]


def test_the_fewest_house_rules_give_the_same_tables(table):
    rules = ruleset_with({"tidal.forge": tables_of(table.state.rules)["tidal"]["forge"] | {"target": 12}})
    assert house_rules_for(tables_of(rules)) == {"tidal.forge.target": 12}
    assert rules.tidal.forge == replace(table.state.rules.tidal.forge, target=12)
