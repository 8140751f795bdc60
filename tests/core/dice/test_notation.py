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
    ],
)
def test_dice_are_read_as_people_type_them(text, faces, total):
    dice = parse_dice(text)
    dice.check(faces)
    assert dice.total(faces) == total


@pytest.mark.parametrize(
    ("text", "place"),
    [
        *[("", 0), ("2d", 2), ("2d6+", 4), ("2d6 3", 4), ("1d6!", 3), ("1.5", 1), ("(2d6", 4), ("0d6", 0)],
        *[("1d0", 2), ("2d6kh3", 3), ("2d6km1", 3), ("d6*d6", 3), ("d6/2", 2), ("٣d6", 0), ("fireball", 0)],
    ],
)
def test_anything_else_is_refused_with_the_place_marked(text, place):
    with pytest.raises(BadNotation) as refusal:
        parse_dice(text)
    assert refusal.value.place == place
    assert f"{text[:place]}▸{text[place:]}" in str(refusal.value)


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


_PIECES = st.sampled_from([*"0123456789dD%+-−*x() ", "d6", "2d20", "kh", "kl", "km", "dl", "1000", "+1"])


@fuzzing(300)
@given(st.lists(_PIECES, max_size=12).map("".join) | st.text(max_size=220))
def test_any_text_gives_dice_or_a_refusal(text):
    try:
        dice = parse_dice(text)
    except Refusal as refusal:
        assert len(str(refusal).splitlines()) == 1
    else:
        faces = dice.roll(Random(1))
        assert dice.least <= dice.total(faces) <= dice.most
        assert parse_dice(str(dice)).total(faces) == dice.total(faces)
