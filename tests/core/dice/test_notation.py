from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ebbtide import Refusal
from ebbtide.dice.expression import read_face
from ebbtide.dice.notation import BadNotation, parse_dice
from tests.fuzzing import fuzzing


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("1D20", [7], 7),
        ("d%", [100], 100),
        ("2d20kh1 + 3", [4, 17], 20),
        ("2d20kl1", [4, 17], 4),
        ("3d20km1", [17, 4, 9], 9),
        ("4d6dl1", [1, 6, 2, 3], 11),
        ("4d6dh", [1, 6, 2, 3], 6),
        ("1d20+-1", [7], 6),
        ("1d20 − 2", [7], 5),
        ("-1d4+10", [3], 7),
        ("(1d6+2)*2", [3], 10),
        ("3 × (d4 - d6)", [4, 1], 9),
        ("12", [], 12),
        ("2 d6", [3, 4], 7),
        ("2 D 6 + 1", [3, 4], 8),
        ("2W6", [3, 4], 7),
        ("1T20+2", [3], 5),
        ("2k6", [3, 4], 7),
        ("2д6", [3, 4], 7),
        ("２ｄ６＋１", [3, 4], 8),
        ("10 (2d6 + 3)", [3, 4], 10),
        ("7(2d6)", [1, 1], 2),
        ("2d6 (7)", [1, 1], 2),
        ("4d6d1", [1, 6, 2, 3], 11),
        ("4d6 k3", [1, 6, 2, 3], 11),
        ("2d6/2", [3, 4], 3),
        ("(d4-3)/2*3 + d6", [2, 5], 2),
        ("7/2", [], 3),
        ("d6x2", [3], 6),
        ("3d6!", [6, 2, 6, 6, 1, 3], 24),
        ("d2!", [2] * 10, 20),
        ("2d6ro1", [1, 4, 1], 5),
        ("2d6ro<=2+d4", [2, 1, 5, 6, 3], 14),
        ("2d6min2", [1, 4], 6),
        ("4dF+1", [1, -1, 0, -1], 0),
        ("5d10>=8", [8, 7, 10, 1, 9], 3),
        ("3d6≤2", [1, 2, 3], 2),
    ],
)
def test_dice_are_read_as_people_type_them(text, faces, total):
    dice = parse_dice(text)
    dice.check(faces)
    assert dice.total(faces) == total


@pytest.mark.parametrize(
    ("text", "place"),
    [
        *[("", 0), ("2d", 2), ("2d6+", 4), ("2d6 3", 4), ("1.5", 1), ("(2d6", 4), ("0d6", 0)],
        *[("1d0", 2), ("2d6kh3", 3), ("2d6km1", 3), ("d6*d6", 3), ("d6/0", 3), ("٣d6", 0), ("fireball", 0)],
        # What other rollers read in different ways, or what a label would swallow.
        *[("5d10>8", 4), ("4d6!kh3", 4), ("d6!5", 2), ("d1!", 2), ("2(1d4)", 0), ("3 (2d6)", 0), ("d6ro7", 2)],
        *[("d20 advantage", 4), ("4d6 drop lowest", 4), ("d6 per level", 3), ("d6/d4", 3), ("d6d", 2)],
    ],
)
def test_anything_else_is_refused_with_the_place_marked(text, place):
    with pytest.raises(BadNotation) as refusal:
        parse_dice(text)
    assert refusal.value.place == place
    assert f"{text[:place]}▸{text[place:]}" in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("1d6 fire", [("1d6", "fire")]),
        ("1d6[fire]", [("1d6", "fire")]),
        ("1d6 + 2 (Toxic)", [("1d6+2", "Toxic")]),
        ("2d6 damage", [("2d6", "")]),
        ("1d8 [cold] + 1d4 - 1", [("1d8", "cold"), ("1d4-1", "")]),
        ("7 (1d8 + 3) piercing damage plus 3 (1d6) fire damage", [("1d8+3", "piercing"), ("1d6", "fire")]),
        ("1d4 kinetic", [("1d4", "kinetic")]),
        ("3 thunder", [("3", "thunder")]),
    ],
)
def test_a_label_belongs_to_what_stands_before_it(text, parts):
    assert [(str(dice), label) for dice, label in parse_dice(text).parts()] == parts


@pytest.mark.parametrize(
    ("text", "faces", "cause"),
    [
        ("2d6!", [6, 1], "3 faces, counting"),
        ("d6ro1", [2, 3], "1 face"),
        ("dF", [2], "Fate die"),
        ("d6", [-1], "show -1"),
    ],
)
def test_the_faces_must_fit_what_is_thrown_again(text, faces, cause):
    with pytest.raises(Refusal, match=cause):
        parse_dice(text).check(faces)


@pytest.mark.parametrize(
    ("most", "too_much", "limit"),
    [
        ("d6".ljust(200), "d6".ljust(201), "200 characters"),
        ("1000d6", "1001d6", "1,000 dice"),
        ("500d6+500d4", "500d6+501d4", "1,000 dice"),
        ("d1000", "d1001", "1,000 sides"),
        ("(" * 10 + "d6" + ")" * 10, "(" * 11 + "d6" + ")" * 11, "10 deep"),
        ("d6*1000*1000", "d6*1000*1001", "1,000,000"),
    ],
)
def test_each_limit_is_named_just_past_it(most, too_much, limit):
    assert parse_dice(most).terms
    with pytest.raises(Refusal, match=limit):
        parse_dice(too_much)


@pytest.mark.parametrize(("faces", "cause"), [([7, 1], "d6 cannot show 7"), ([1, 0], "show 0"), ([1], "2 faces")])
def test_impossible_faces_are_refused(faces, cause):
    with pytest.raises(Refusal, match=cause):
        parse_dice("2d6").check(faces)


def test_percentile_dice_show_100_as_00():
    assert [read_face(text) for text in ("00", "07", "100")] == [100, 7, 100]


def test_every_face_comes_up():
    generator = Random(1)
    assert {parse_dice("d6").roll(generator) for _ in range(200)} == {(face,) for face in range(1, 7)}


_NEWER = ["!", "ro1", "ro<=2", "min2", "dF", ">=3", "<=2", "/2", "/", "W6", "d1", " fire", "[ice]", "7 (2d6)", " plus "]
_PIECES = st.sampled_from([*"0123456789dD%+-−*x() ", "d6", "2d20", "kh", "kl", "km", "dl", "1000", "+1", *_NEWER])


@fuzzing(600)
@given(st.lists(_PIECES, max_size=12).map("".join) | st.text(max_size=220))
def test_any_text_gives_dice_or_a_refusal(text):
    try:
        dice = parse_dice(text)
    except Refusal as refusal:
        assert len(str(refusal).splitlines()) == 1
    else:
        faces = dice.roll(Random(1))
        assert dice.least <= dice.total(faces) <= dice.most
        dice.check(faces)
        assert parse_dice(str(dice)).total(faces) == dice.total(faces)
