from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from ebbtide import Refusal
from ebbtide.dice.distribution import at_least, distribution, mean
from ebbtide.dice.notation import parse_dice


@pytest.mark.parametrize(
    ("text", "sides", "total"),
    [
        ("2d6+3", [6, 6], lambda a, b: a + b + 3),
        ("2d20kh1", [20, 20], max),
        ("4d6kh3", [6] * 4, lambda *faces: sum(faces) - min(faces)),
        ("3d10kl2-1", [10] * 3, lambda *faces: sum(faces) - max(faces) - 1),
        ("2*(3d6)-d4", [6, 6, 6, 4], lambda a, b, c, d: 2 * (a + b + c) - d),
        ("3d20km1", [20] * 3, lambda *faces: sum(faces) - max(faces) - min(faces)),
        ("4d6km2", [6] * 4, lambda *faces: sum(faces) - max(faces) - min(faces)),
        ("d6*0-d4", [6, 4], lambda a, b: -b),
        ("7", [], lambda: 7),
        ("4d6d1", [6] * 4, lambda *faces: sum(faces) - min(faces)),
        ("(2d6-5)/2-d4/3", [6, 6, 4], lambda a, b, c: (a + b - 5) // 2 - c // 3),
        ("2d6ro1", [6] * 4, lambda a, again_a, b, again_b: (again_a if a == 1 else a) + (again_b if b == 1 else b)),
        ("d6ro<=2", [6] * 2, lambda a, again: again if a <= 2 else a),
        ("3d6min2kl2", [6] * 3, lambda *faces: sum(sorted(max(2, face) for face in faces)[:2])),
        ("4dF", [3] * 4, lambda *faces: sum(faces) - 8),
        ("4d10>=8", [10] * 4, lambda *faces: sum(face >= 8 for face in faces)),
        ("4d6kh2<=3", [6] * 4, lambda *faces: sum(face <= 3 for face in sorted(faces)[2:])),
        ("d2!", [2] * 10, lambda *faces: 2 * faces.index(1) + 1 if 1 in faces else 20),
    ],
)
def test_odds_equal_a_count_of_every_roll(text, sides, total):
    totals = [total(*faces) for faces in product(*(range(1, size + 1) for size in sides))]
    dice, rolls = parse_dice(text), len(totals)
    assert distribution(dice) == {one: Fraction(ways, rolls) for one, ways in Counter(totals).items()}
    assert at_least(dice) == {one: Fraction(sum(other >= one for other in totals), rolls) for one in set(totals)}
    assert (mean(dice), dice.least, dice.most) == (Fraction(sum(totals), rolls), min(totals), max(totals))


def test_a_hundred_dice_are_within_the_limit():
    chances = distribution(parse_dice("100d6"))
    assert list(chances) == list(range(100, 601))
    assert chances[101] == Fraction(100, 6**100)


def test_a_thousand_dice_do_not_overflow_the_stack():
    assert distribution(parse_dice("998d1+2d2"))[1001] == Fraction(comb(2, 1), 4)
    assert distribution(parse_dice("999d1+d500"))[1000] == Fraction(1, 500)


@pytest.mark.parametrize(
    "text", ["1000d1000", "1000d6", "500d20kh250", "3d1000km1", "101d100km1", "d1000*1000+d1000", "100d20!"]
)
def test_what_would_take_long_is_refused(text):
    with pytest.raises(Refusal, match="limit for exact odds"):
        distribution(parse_dice(text))
