import pytest

from ebbtide.session.session import Session


@pytest.fixture(autouse=True)
def skills(edit):
    edit("Ana", "dwindle.skills", {"Sailing": 2, "Haggling": 5})


@pytest.mark.parametrize(
    ("faces", "said"),
    [
        ("11 4", "passes their Sailing check."),
        ("10 4", "fails their Sailing check."),
        ("2 6", "fails their Sailing check, with 1 Bonus."),
        ("14 1", "passes their Sailing check, with 1 Setback."),
        ("20 1", "passes their Sailing check, with 1 Bonus and 1 Setback."),
    ],
)
def test_a_d20_and_the_skill_die_against_15(table, faces, said):
    table.do(f"Ana skill sailing rolled {faces}")
    assert table.log.startswith(f"Ana Marín {said}")


@pytest.mark.parametrize(("skill", "sides"), [("unskilled", 4), ("sailing", 8), ("haggling", 12)])
def test_an_item_raises_the_die_to_a_d12_at_most(table, skill, sides):
    table.do("Ana prepare Chart")
    assert table.asks(f"Ana skill {skill} with Chart")[0].dice.sides == (20, sides)


@pytest.mark.parametrize(
    ("boxes", "target"), [((1, 2, 4), 15), ((1, 2, 3), 16), ((4, 5), 17), ((6,), 18), ((1, 2, 3, 4, 5), 17)]
)
def test_the_highest_full_tier_of_trauma_adds_to_the_target(table, edit, boxes, target):
    edit("Ana", "dwindle.trauma", boxes)
    table.do(f"Ana skill rolled {target}")
    assert "passes" in table.log
    table.do(f"Ana skill rolled {target - 1}")
    assert "fails" in table.log


def test_a_skill_is_offered_with_its_die_and_logged_with_its_working(table, edit):
    edit("Bo", "dwindle.skills", {"Haggle": 2})
    (choice,) = table.asks("Bo skill")
    assert (choice.options[0].name, choice.options[0].note) == ("Haggle", "d6")
    assert [roll.label for roll in table.asks("Bo skill Haggle")] == ["Haggle check"]
    table.do("Bo skill Haggle rolled 12 3")
    assert table.log == "Bo passes their Haggle check. d20 12 + d6 3 = 15, to reach 15"


def test_each_die_is_offered_with_its_chance_and_the_roll_needs_its_faces(campaign):
    session = Session(campaign)
    session.play_line("Bo skill")
    # A bare d20 reaches 15 on six faces.
    assert session.prompt().questions[0].options[0].hint == "30%"
    session.cancel()
    session.play_line("Bo skill d6")
    # Bonuses and Setbacks are read from the faces, so "success" is no answer.
    assert session.prompt().questions[0].outcomes == ()


def test_a_skill_check_takes_a_bonus(table):
    table.do("Bo skill Unskilled against 15 rolled 13")
    assert "fail" in table.log.lower()
    table.do("Bo skill Unskilled against 15 bonus 2 rolled 13")
    assert "fail" not in table.log.lower()
