"""Every word that is declared is played, and nothing else is."""

from typing import get_args

import pytest

from ebbtide.engine import power, steps, words
from ebbtide.engine.condition import Condition
from ebbtide.model import power as model
from ebbtide.model import vocabulary


@pytest.mark.parametrize(
    ("declared", "played"),
    [
        (vocabulary.STEPS, words.STEPS),
        (vocabulary.WHENS, power.WHENS),
        (vocabulary.TARGETS, power.TARGETS),
        (vocabulary.ROLLS, power.ROLLS),
        (get_args(model.Outcome), power.OUTCOMES),
        (get_args(model.Reaction), power.REACTIONS),
        (model.PERIODS, power.PERIODS),
        (("", *get_args(model.Lasting)), steps.UNTILS),
    ],
)
def test_each_declared_word_is_played(declared, played):
    assert set(declared) == set(played)


def test_each_step_does_something_of_its_own():
    assert [word for word, step in words.STEPS.items() if not {"take", "pick"} & vars(step).keys()] == []


def test_each_modifier_is_a_number_of_the_engine_s():
    assert [name for name in vocabulary.MODIFIERS if not hasattr(Condition("", 0, None), name)] == []
