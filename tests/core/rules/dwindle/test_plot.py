import pytest

from ebbtide.model.item import Holding
from ebbtide.views.overview import overview


@pytest.mark.parametrize(("backgrounds", "sides"), [(1, 4), (2, 6), (5, 12)])
def test_backgrounds_add_one_die_that_grows_and_give_a_plot_point_each(table, backgrounds, sides):
    table.do(f"Ana skill d6 backgrounds {backgrounds} rolled 9 3 3", "new session")
    assert overview(table.state)["plot_points"] == backgrounds
    assert table.asks(f"Ana skill d6 backgrounds {backgrounds}")[0].dice.sides == (20, 6, sides)


def test_a_plot_point_is_spent_and_never_owed(table):
    table.do("Ana skill d6 backgrounds 2 rolled 9 3 3", "plot spend", "plot spend rival")
    assert "You have no Plot Point" in table.refuses("plot spend")


def test_bought_disadvantage_falls_on_one_check(table):
    table.do("plot set 1", "plot spend disadvantage on Bo", "Bo skill rolled 18 4")
    assert "fails" in table.log
    table.do("Bo skill rolled 18")
    assert "passes" in table.log


@pytest.mark.parametrize(
    ("words", "kept"),
    [("advantage rolled 4 16", 16), ("disadvantage rolled 4 16", 4), ("advantage disadvantage rolled 4 16 9", 9)],
)
def test_advantage_and_disadvantage_choose_among_d20s(table, words, kept):
    table.do(f"Ana skill {words}")
    assert f"d20 {kept}, to reach 15" in table.log


def test_a_setback_pays_the_roller_and_the_narrator_once(table):
    table.do("Ana skill d6 narrator Bo rolled 1 1", "Cy skill d6 rolled 12 1", "Di skill advantage rolled 1 9")
    assert [one.dwindle.xp for one in table.state.roster] == [1, 1, 1, 0, 0]


def test_a_sixth_background_is_refused(table):
    table.do(*(f"Ana background {name}" for name in ("Sailor", "Cook", "Spy", "Diver", "Heir")))
    assert "which is the most" in table.refuses("Ana background Monk")


def test_the_new_words_swallow_no_older_name(table, edit):
    edit("Ana", "dwindle.skills", {"Sneaking": 2, "Advantage play": 3})
    edit("Ana", "gear", (Holding("Painted backgrounds"),))
    assert table.call("Ana skill s").args["skill"] == "Sneaking"
    assert table.call("Ana skill advantage").args["skill"] == "Advantage play"
    assert table.call("Ana skill d6 with backgrounds").args["item"] == "Painted backgrounds"
    assert table.call("Ana upgrade p").args["resource"] == "preparation"


@pytest.mark.parametrize("word", ["resource", "owes", "downtime", "preset", "converge", "break", "mend"])
def test_a_house_rule_keeps_its_word(table, house, word):
    house(f"common.conditions.{word}", {"name": word.title()})
    table.do(*["game tidal off"] * (word in ("break", "mend")), f"Bo {word}")
    assert [effect.name for effect in table["Bo"].effects] == [word.title()]
