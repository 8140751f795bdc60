import pytest

from ebbtide import Campaign, Refusal
from ebbtide.model.story.directory import Directory
from ebbtide.views.story.blocks import plain
from ebbtide.views.story.reading import read
from ebbtide.views.story.rolls import random_table, table_call, with_dice
from ebbtide.views.story.table_rolls import called_in_words, rolling_as_called
from tests.playing import Playing, changing
from tests.storytelling import note_at, with_notes


def table_of(die, cells):
    (table,) = read(f"| {die} | What |\n|-|-|\n" + "".join(f"| {cell} | x |\n" for cell in cells))
    return random_table(table)


@pytest.mark.parametrize(
    ("die", "cells", "rows"),
    [
        *(
            ("d6", (f"1{dash}3", f"4 {dash} 5", "6"), "111223")
            for dash in ("-", "‐", "‑", "‒", "–", "—", "―", "−", "--", "－", "～", "to")
        ),
        ("2dF", ("-2", "−1", "0", "+1", "**+2**"), "12345"),
        ("4dF", ("-4 to -2", "−1–+1", "2+"), "111222333"),
        ("4dF", ("-4--3", "-2 – -1", "0 or more"), "112233333"),
        ("d6-3", ("-1 or less", "0, 1", ">1"), "112233"),
        ("2d3+1", ("≤4", "5 or 6", "7+"), "11223"),
        ("d10", ("1-8", "9-0"), "1111111122"),
        ("d%", ("01–50", "51–99", "00"), "1" * 50 + "2" * 49 + "3"),
        ("d100", ("0-96", "97-0"), "1" * 96 + "2" * 4),
        ("Roll 2d2", ("Fog", "Rain", "Sun"), "123"),
        ("`dice: 1d3`", ("1.", "2)", "３"), "123"),
    ],
)
def test_every_total_has_its_row_however_they_are_numbered(die, cells, rows):
    table = table_of(die, cells)
    assert "".join(str(table.row_for(total)) for total in range(table.dice.least, table.dice.most + 1)) == rows


def test_a_d66_is_two_dice_read_as_tens_and_units():
    dice = table_of("d66", ("11–36", "41–66")).dice
    assert (dice.total((3, 6)), dice.least, dice.most) == (36, 11, 66)


def test_only_dice_are_taken_for_dice():
    pieces = with_dice("Add6 2d6 + 3 at 3rd, map-d20.png, 0d0 or d20. A pdf, df or 4dF.")
    assert [text for text, dice in pieces if dice] == ["2d6 + 3", "d20", "4dF"]


LOOT = {
    "Finds": "| d2 | Find |\n|-|-|\n| 1 | A `dice: [[Gems#^gem]]` ring, `dice: 1d4` coins |\n"
    "| 2 | `dice: [[#^find]]` |\n^find",
    "Gems": "| d2 | Gem |\n|-|-|\n| 1 | jade |\n| 2 | coral |\n\n^gem\n\n- Oda\n- Brin\n\n^name",
    "Folk": "| Job | Mood |\n|-|-|\n| cook | sour |\n| mate | `dice: 2[[Gems#^name]]` |\n^folk",
}


class Faces:
    """Stands for the campaign's generator."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def randint(self, least, most):
        return self.faces.pop(0)


def rolled(campaign, formula, *faces):
    state = campaign.state
    move = rolling_as_called(Directory(state), note_at(state, "Finds"), table_call(formula))
    return [line.text for line in campaign.play(move, generator=Faces(*faces)).lines]


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create_from(tmp_path / "Loot.ebbtide", with_notes(LOOT)) as campaign:
        yield campaign


@pytest.mark.parametrize(
    ("formula", "faces", "said"),
    [
        ("[[#^find]]", (1, 2, 3), ["Find: A coral ring, 3 coins"]),
        ("[](Finds.md#^find)|nodice", (2, 1, 1, 4), ["Find: A jade ring, 4 coins"]),
        ("2d[[Gems#^gem]]", (2, 1), ["Gem: coral", "Gem: jade"]),
        ("[[Folk#^folk]]", (1,), ["Job · Mood: cook · sour"]),
        ("[[Folk#^folk]]|mood", (2, 2, 1), ["Mood: Brin, Oda"]),
        ("[[#^find]]", (2,) * 40, ["Find: …"]),
    ],
)
def test_a_table_is_rolled_inside_another(campaign, formula, faces, said):
    assert rolled(campaign, formula, *faces) == said


def test_a_roll_on_what_is_not_a_table_says_so(campaign):
    with pytest.raises(Refusal, match=r"Gems#\^lost is not a table"):
        rolled(campaign, "[[Gems#^lost]]")


def test_a_roll_follows_a_rename():
    table = Playing(with_notes(LOOT))
    table.do(changing(note_at(table.state, "Gems"), name="Stones"))
    assert plain(read(note_at(table.state, "Finds").text)[0].rows[1][1]) == "A [roll on Stones › gem] ring, 1d4 coins"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("# All\n|d1|Inn|\n|-|-|\n|1|x|\n^a\n\n|d1|Dock|\n|-|-|\n|1|y|\n^b", ["Inn", "Dock"]),
        ("# Inn\n|d1|Talk|\n|-|-|\n|1|x|\n^a\n\n# Dock\n|d2|Talk|\n|-|-|\n|1|y|\n^b", ["Inn", "Dock"]),
        ("# Inn\n- x\n- z\n\n^a\n\n# Dock\nThey say:\n\n- y\n\n^b", ["Inn", "Dock"]),
        ("# All\n|d1|Talk|\n|-|-|\n|1|x|\n^a\n\n|d1|Talk|\n|-|-|\n|1|y|\n^b", ["Rumours › a", "Rumours › b"]),
    ],
)
def test_two_tables_in_one_note_are_named_apart(text, names):
    state = with_notes({"Rumours": text})
    calls = [table_call(f"[[Rumours#^{one}]]") for one in "ab"]
    said = [called_in_words(Directory(state), note_at(state, "Rumours"), one) for one in calls]
    assert said == [f"roll on {name}" for name in names]
