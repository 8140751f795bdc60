"""The wider dice notation, wherever dice are typed."""

import pytest

from ebbtide.model.library import library_of
from tests.inventing import damage, new_power
from tests.playing import writing


@pytest.mark.parametrize(
    ("typed", "lost"),
    [
        ("2 d6 rolled 3 4", 6),
        ("2W6 + 1 piercing rolled 3 4", 8),
        ("10 (2d6 + 3) rolled 1 1", 4),
        ("1d6 fire rolled 6", 2),
        ("6[fire]", 2),
        ("3 acid + 2 water", 4),
        ("4 fire + 3 lightning", 7),
        ("4 fire damage plus 3 lightning damage piercing", 8),
        ("4 fire + 3", 4),
        ("4 fire + 1d4 lightning rolled 3", 7),
        ("1d6[lightning] + 1d4 acid rolled 2 3", 6),
        ("7 (1d8 + 3) slashing damage plus 3 (1d6) fire damage rolled 1 6", 6),
        ("2d4! rolled 4 1 4 2", 10),
        ("4dF + 4 rolled + + 0 -", 4),
        ("5d10>=8 rolled 8 9 10 1 2", 2),
    ],
)
def test_in_a_line(begin, typed, lost):
    fight = begin()
    fight.do("Brine Stalker condition Soaked", f"Brine Stalker damage {typed}")
    assert fight["Brine Stalker"].hp == 35 - lost


def test_an_offer_and_a_slip_for_one_are_no_labels(table):
    table.do("Ed damage 1d6 shrug rolled 6")
    assert "shrugged off" in table.log
    assert "does not take 'shurg'" in table.refuses("Ed damage 1d6 shurg")
    assert "does not take 'shurg'" in table.refuses("Ed damage 3 fire + 2 water shurg")


def test_on_a_weapon(begin, table):
    table.do(writing(table["Cy"], ("weapons", 0, "damage"), "1d6 fire + 1d4 lightning"))
    fight = begin()
    fight.do("Brine Stalker condition Soaked", "Cy attack Brine Stalker rolled 15 5 3")
    assert fight["Brine Stalker"].hp == 35 - (2 + 6 - 1)


def test_in_a_power(table):
    table.do(new_power("Sear", damage("2d6ro1 + spirit fire")))
    [step] = library_of(table.state).power("Sear").steps
    assert (step.amount, step.type) == ("2d6ro1 + spirit", "fire")
    assert "a step of its own" in table.refuses(new_power("Both", damage("1d6 fire + 1d6 cold")))
