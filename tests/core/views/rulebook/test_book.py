import re

import pytest

from ebbtide.model.state import GAME_KEYS
from ebbtide.moves.move import call
from ebbtide.rules.registry import registry_of
from ebbtide.views.rulebook import house
from ebbtide.views.rulebook.book import HOUSE, find_rules, rule_for_move
from ebbtide.views.rulebook.house_grids import SWITCHES, grids_of
from tests.party import party_state
from tests.playing import Playing

EACH_CAMPAIGN = pytest.mark.parametrize("games", [GAME_KEYS, ("tidal",), ("dwindle",)])


def rules_of(state):
    return find_rules(state, "")


def titled(state, title):
    return next(rule for rule in rules_of(state) if rule.title == title)


@EACH_CAMPAIGN
def test_every_move_has_a_rule(games):
    state = party_state(games)
    assert [name for name in registry_of(state).moves if rule_for_move(state, name) is None] == []


def test_a_rule_names_only_moves_that_exist(table):
    reactions = {"surge", "critical", "shrug", "recover"}
    assert {move for rule in rules_of(table.state) for move in rule.moves} - {
        *registry_of(table.state).moves
    } == reactions


@EACH_CAMPAIGN
def test_the_shipped_book_is_filled_in_and_has_no_house_rule(games):
    rules = rules_of(party_state(games))
    assert len({rule.key for rule in rules}) == len(rules)
    for rule in rules:
        assert rule.parts and "{" not in rule.text and rule.standing != HOUSE, rule.title


@pytest.mark.parametrize(
    ("games", "words"),
    [
        (("dwindle",), "Tidal|Spirit|Synergy|Focus|Resilience|Forge|shell|Shrug|Evasion|pool|Unbreakable"),
        (("tidal",), "Dwindle|Class |Wealth|Trauma|XP|Armor rank"),
    ],
)
def test_a_game_that_is_off_is_not_in_the_book(games, words):
    assert [rule.title for rule in rules_of(party_state(games)) if re.search(words, rule.text)] == []


def test_standings(table):
    assert titled(table.state, "Focus Check").standing == "As written"
    assert titled(table.state, "Enemies by party size").standing == "The author's other pages"
    assert titled(table.state, "Swarms").standing == "Our ruling"
    assert titled(table.state, "Heavy Attack").standing == "As written, with our ruling"


def test_each_switch_has_its_star(table):
    assert sum(rule.text.count("★ ") for rule in rules_of(table.state) if rule.key != "house rules") == len(SWITCHES)


def test_a_changed_number_is_shown_as_a_house_rule_beside_the_usual_one(table):
    table.do(call("house rules", house_rules={"tidal.spends.aim.cost": 2}))
    aim = rule_for_move(table.state, "aim")
    assert (aim.standing, aim.parts[0], aim.normally) == (HOUSE, (HOUSE, ("Costs 2 Focus.",)), ("Costs 1 Focus.",))
    assert [rule.title for rule in rules_of(table.state) if rule.standing == HOUSE] == [
        "Aim Carefully",
        "Standard Attack",
    ]


def other_value(setting):
    match setting.kind:
        case "switch":
            return not setting.value
        case "number":
            return {100: 99, 101: 50}.get(setting.value, setting.value + 1)
        case "choice":
            return next(value for value, _ in setting.choices if value != setting.value)
    return {"dice": "3d12", "text": "Run.", "goods": "99 Prism", "refill": "7"}[setting.kind]


def test_whatever_can_be_edited_shows_in_the_book(table):
    # These two would leave the last row of the loot table with no face.
    no_room = ("Loot table, row 3: to", "Loot table, row 4: from")
    for setting in (one for grid in grids_of(table.state) for one in grid.settings if one.label not in no_room):
        playing = Playing(table.state)
        playing.do(house.edit(table.state, setting, other_value(setting)))
        if setting.path[-1] == "on":
            # An optional rule keeps the author's standing, and says that it is on.
            assert any("This rule is on." in rule.text for rule in rules_of(playing.state)), setting.label
            continue
        if setting.path[-1] in ("attack_skill", "break_bonus"):
            playing.do("game tidal off")
        assert any(rule.standing == HOUSE for rule in rules_of(playing.state)), setting.label


def test_custom_spends_fruits_and_conditions_have_rules(table):
    custom = {
        "tidal.spends.rally": {"name": "Rally {it}", "pool": "spirit", "cost": 4, "effect": "heal", "dice": "2d4"},
        "tidal.spends.rally.allies": 2,
        "tidal.fruits.plum": {"name": "Sea Plum", "refills": {"focus": {"points": 3}}},
        "common.conditions.frozen": {"name": "Frozen", "loses_turn": True},
    }
    table.do(call("house rules", house_rules=custom))
    rally = rule_for_move(table.state, "rally")
    assert (rally.title, rally.standing) == ("Rally {it}", HOUSE)
    assert rally.text.startswith("Costs 4 Spirit. Restores HP to 2 allies: 2d4 plus the spender's Tier.")
    assert "Focus by 3" in titled(table.state, "Sea Plum").text
    assert rule_for_move(table.state, "frozen").text == "Whoever is marked Frozen has their turn skipped."


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("shrug", "Shrug It Off"),
        ("JUMP tax", "Ultra-Jump and Jump Tax"),
        ("bare hands", "Standard Attack"),
        ("forge enhancement", "Spirit Boost"),
        ("miracle", "Forge Recovery"),
        ("unjam", "Jams and Recovery Missions"),
        ("loot", "Loot"),
    ],
)
def test_a_search_puts_the_best_rule_first(table, typed, title):
    assert find_rules(table.state, typed)[0].title == title


def test_a_search_for_nothing_finds_everything_and_for_nonsense_nothing(table):
    assert find_rules(table.state, " ") == rules_of(table.state) != []
    assert find_rules(table.state, "zzz (") == []
