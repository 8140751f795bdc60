import pytest

from ebbtide import Refusal
from ebbtide.rules.registry import attempt, barred

ATTACK = "Cy attack Reef Crab"


@pytest.fixture(autouse=True)
def crab(table):
    table.do("improvise level medium", "add Reef Crab")


def test_a_move_asks_one_thing_at_a_time_and_stores_nothing_until_it_is_done(table):
    (d20,) = table.asks(ATTACK)
    (damage,) = table.asks(ATTACK, {d20.key: (14,)})
    assert (str(d20.dice), str(damage.dice)) == ("1d20", "1d8+1")
    done = attempt(table.state, table.call(ATTACK), {d20.key: (14,), damage.key: (5,)})
    assert (done.questions, done.table.state.foes[0].hp, table["Reef Crab"].hp) == ([], 5, 10)


def test_a_called_outcome_tells_apart_all_that_matters(table):
    (d20,) = table.asks(ATTACK)
    following = {outcome: [one.label for one in table.asks(ATTACK, {d20.key: outcome})] for outcome in d20.chances()}
    assert following == {
        "miss": ["Willpower Surge"],
        "hit": ["Damage: Spine bow"],
        "natural 19": ["Critical Analysis"],
        "natural 20": ["Damage: Spine bow"],
    }


def test_a_face_is_read_again_after_a_move_in_between(table):
    answers = {table.asks(ATTACK)[0].key: (4,)}
    assert table.asks(ATTACK, answers)[0].word == "surge"
    table.do("Di assist Cy")
    assert table.asks(ATTACK, answers)[0].label == "Damage: Spine bow"


def test_an_answer_that_no_longer_fits_is_asked_again(table):
    answers = {table.asks(ATTACK)[0].key: (14,)}
    table.do("Cy aim")
    assert table.asks(ATTACK, answers)[0].dice.sides == (20, 20)


def test_a_batch_is_answered_in_any_order(table):
    questions = table.asks("Ana, Cy and Di damage 9")
    assert [question.who for question in questions] == [1, 1, 3, 4, 4]
    left = table.asks("Ana, Cy and Di damage 9", {questions[2].key: True, questions[4].key: 0})
    assert [question.who for question in left] == [1, 1, 4]


@pytest.mark.parametrize("answer", [(21,), (0,), (3, 3), 21, "fumble"])
def test_a_roll_refuses_what_the_dice_cannot_show(table, answer):
    with pytest.raises(Refusal):
        table.asks(ATTACK)[0].accept(answer)


def test_a_move_that_cannot_be_begun_says_why(table):
    assert barred(table.state, table.call("Bo shield")) == "Spiritual Shield costs 2 Spirit; Bo has 1."
    assert barred(table.state, table.call("Bo attack")) == ""
