"""These invent differences, and try them on a history that the first release wrote."""

import json
from copy import deepcopy

import pytest

from ebbtide.model.changes import Change
from ebbtide.model.formats import format_1
from ebbtide.model.formats.differences import DroppedField, NewCollection, NewField, Rewrite
from ebbtide.model.formats.upgrade import Upgrade
from tests.formats.shapes import folder_of

EXPORT = json.loads((folder_of("1-house-rules") / "campaign.json").read_text(encoding="utf-8"))


def wounds(foe_or_character):
    foe_or_character["wounds"] = foe_or_character["max_hp"] - foe_or_character["hp"]


def steps(spend):
    spend["steps"] = [[spend["effect"], spend["amount"], spend["cost"]]]


def standing(state):
    state["party"]["hurt"] = sum(one["hp"] < one["max_hp"] for one in state["characters"].values())


INVENTED = {
    "new fields": [NewField("Until", "turns", 0), NewField("Enemy", "powers", []), NewCollection("notes", {})],
    "one field from two": [Rewrite("Character", wounds), Rewrite("Foe", wounds), DroppedField("Character", "hp")],
    "house rules": [Rewrite("Spend", steps), NewField("Condition", "icon", ""), NewField("Refill", "dice", "")],
    "across rows": [Rewrite("State", standing)],
}


def written(state, changes):
    state = deepcopy(state)
    for change in changes:
        holder = state
        for step in change.path[:-1]:
            holder = holder[step]
        assert holder.get(change.path[-1]) == change.before
        holder[change.path[-1]] = deepcopy(change.after)
        if change.after is None and change.path != ("fight",):
            del holder[change.path[-1]]
    return state


@pytest.mark.parametrize("undone", [False, True])
@pytest.mark.parametrize("invented", INVENTED)
def test_upgraded_changes_lead_from_each_upgraded_state_to_the_next(invented, undone):
    upgrade, old = Upgrade(format_1.LAYOUT, INVENTED[invented]), EXPORT["campaign"]
    entries = [[Change(tuple(path), *rest) for path, *rest in one["changes"]] for one in EXPORT["history"]]
    entries = entries[-2:] if undone else entries[-3::-1]
    new = upgrade.value("State", old)
    assert new != old
    for pair in zip(entries, list(upgrade.history(old, entries, undone)), strict=True):
        theirs, ours = (one if undone else [change.flipped() for change in reversed(one)] for one in pair)
        old, new = written(old, theirs), written(new, ours)
        assert new == upgrade.value("State", old)


def test_a_house_rule_is_upgraded_whether_it_is_one_value_one_row_or_a_whole_table():
    rules = {"tidal.spends.aim.cost": 2, "tidal.spends.brace": {"cost": 1}, "tidal.loot": [{"low": 1}]}
    upgrade = Upgrade(format_1.LAYOUT, [NewField("Spend", "range", 5), NewField("LootRow", "rare", False)])
    assert upgrade.value("HouseRules", rules) == {
        "tidal.spends.aim.cost": 2,
        "tidal.spends.brace": {"cost": 1, "range": 5},
        "tidal.loot": [{"low": 1, "rare": False}],
    }
