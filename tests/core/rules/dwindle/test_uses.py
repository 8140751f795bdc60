import pytest

from ebbtide.model.character import Ability
from ebbtide.model.item import Holding
from ebbtide.rules.registry import attempt
from tests.reading import rank

ABILITIES = (
    Ability("Wood Thumper", "damage", 4),
    Ability("Restoring Vines", "healing", 2),
    Ability("Second Sap", "restore", 5),
    Ability("Speak with Gulls"),
)


@pytest.fixture(autouse=True)
def abilities(edit):
    edit("Ana", "dwindle.abilities", ABILITIES)


def test_class_dwindles_until_abilities_are_refused(table):
    ranks = []
    for face in (2, 3, 1, 1):
        table.do(f"Ana ability Speak rolled {face}")
        ranks.append(rank(table, "Ana", "class"))
    assert ranks == [2, 2, 1, 0]
    assert "Class is spent" in table.refuses("Ana ability Speak")
    assert table["Ana"].dwindle.abilities == ABILITIES


def test_each_kind_of_ability_works_at_its_own_rank(fight):
    fight.do("Ana ability Wood Thumper on Reef Crab 1 rolled 1", "Ana ability vines Bo", "Ana ability Second Sap Di")
    assert (fight["Reef Crab 1"].hp, fight["Bo"].dwindle.healing, rank(fight, "Di", "class")) == (10 - (4 - 1), 2, 3)


@pytest.mark.parametrize("line", ["short rest", "long rest", "new session"])
def test_class_alone_comes_back_by_itself(table, line):
    table.do("Di set wealth 0", line)
    assert (rank(table, "Di", "class"), rank(table, "Di", "wealth")) == (3, 0)


def test_a_house_rule_refreshes_what_was_bought_each_game_session(table, house):
    house("dwindle.refresh_each_session", True)
    table.do("Di set contacts 0", "long rest")
    assert rank(table, "Di", "contacts") == 0
    table.do("new session")
    assert rank(table, "Di", "contacts") == 2


def test_a_contact_is_made_neutral_and_kept_even_by_the_last_check(table):
    table.do("Cy contact Old Pell at the customs house rolled 1")
    contact = table["Old Pell"]
    assert (contact.place, contact.attitude, contact.known_by) == ("the customs house", "neutral", table["Cy"].id)
    assert "Contacts is spent" in table.refuses("Cy contact Another")
    table.do("attitude Pell friendly", "Cy delete")
    assert (table["Old Pell"].attitude, table["Old Pell"].known_by) == ("friendly", 0)


def test_a_prepared_item_goes_at_scene_end_unless_it_is_kept(table):
    table.do("Cy prepare Rope rolled 5", "Cy use preparation Flare planted rolled 5", "Cy keep Rope", "new scene")
    assert table["Cy"].gear == (Holding("Rope"),)


def test_keeping_takes_a_free_slot(table):
    table.do("Cy set slots 1", "Cy prepare Rope rolled 5", "Cy prepare Flare rolled 5")
    (question,) = table.asks("new scene")
    assert table.asks("new scene", {question.key: (1, 2)})
    table.state = attempt(table.state, table.call("new scene"), {question.key: (2,)}).table.state
    assert table["Cy"].gear == (Holding("Flare"),)
    table.do("Cy prepare Chalk")
    assert "0 of 1 item slots" in table.refuses("Cy keep Chalk")


def test_a_spent_resource_is_refused_by_name(table):
    table.do("Bo set wealth 0")
    assert table.refuses("Bo use wealth").startswith("Bo's Wealth is spent")


def test_abilities_are_offered_with_what_they_do(table):
    (choice,) = table.asks("Ana ability")
    assert [option.note for option in choice.options] == ["damage 4", "healing 2", "restore 5", ""]


def test_an_ability_s_title_names_whom_it_is_used_on(fight):
    table = attempt(fight.state, fight.call("Ana ability Wood Thumper on Reef Crab 1 rolled 3")).table
    assert table.title == "Ana Marín uses Wood Thumper on Reef Crab 1"


def test_an_ability_with_no_target_named_asks_for_one(fight):
    assert [question.label for question in fight.asks("Ana ability Wood Thumper")] == ["Which target?"]


def test_a_contact_s_attitude_is_logged_as_theirs(table):
    table.do("Ana contact Mara", "attitude Mara friendly")
    assert table.log == "Mara is friendly."


@pytest.mark.parametrize(("slots", "why"), [(6, ""), (0, " No slot is free")])
def test_the_log_says_why_a_prepared_item_is_left_behind(table, slots, why):
    table.do(f"Cy set slots {slots}", "Cy prepare Flare", "new scene")
    assert table.log.splitlines()[0] == f"Cy leaves Flare behind.{why}"
