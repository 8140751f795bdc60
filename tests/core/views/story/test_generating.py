"""Tables that roll each column, and what is kept of a result."""

import pytest

from ebbtide.model.item import Item
from ebbtide.model.story.directory import Directory
from ebbtide.moves.move import call
from ebbtide.views.story.reading import read
from ebbtide.views.story.rolls import random_table
from ebbtide.views.story.table_rolls import gifts_of, results_of, rolling_on
from ebbtide.views.story.templates import new_note, note_of_result, shipped
from tests.playing import Playing
from tests.storytelling import note_at, with_notes

EACH = "| d2 each | Name | Want |\n|-|-|-|\n| 1 | Oda | [[Bell]] |\n| 2 | Brin | 2d6 shells |"


def rolled(text, *totals):
    state, left = with_notes({"Tables": text, "Things/Bell": ""}), list(totals)
    rolling = rolling_on(Directory(state), note_at(state, "Tables"), random_table(read(text)[0]))
    results = results_of(rolling, lambda dice: left.pop(0))
    assert left == []
    return state, results


@pytest.mark.parametrize(
    ("text", "totals", "words"),
    [
        (EACH, (1, 2, 7), "Name: Oda · Want: 7 (2d6) shells"),
        ("| d2 Look | d3 Want |\n|-|-|\n| tall | rest |\n| wet | gold |\n| | fame |", (2, 3), "Look: wet · Want: fame"),
        (
            "| d2 | Look | d4 | Want |\n|-|-|-|-|\n| 1 | tall | 1-3 | rest |\n| 2 | wet | 4 | gold |",
            (2, 3),
            "Look: wet · Want: rest",
        ),
        ("| d4 | Find | d4 | Find |\n|-|-|-|-|\n| 1 | a | 3 | c |\n| 2 | b | 4 | d |", (3,), "c"),
        ("| d2 | Find | Worth |\n|-|-|-|\n| 1 | Dagger (1d4) | 2 |\n| 2 | Rope | 1 |", (1,), "Dagger (1d4) · 2"),
    ],
)
def test_each_column_with_a_die_is_rolled_by_itself(text, totals, words):
    assert rolled(text, *totals)[1][0].words == words


def test_a_result_is_kept_with_its_links():
    state, results = rolled(EACH, 2, 1)
    note = note_of_result(state, "Folk", note_at(state, "Tables"), results)
    assert (note.path, note.text) == (
        "Rolled/Brin",
        "- Name: Brin\n- Want: [[Bell]]\n\n%%Rolled on Folk, in [[Tables]].%%\n",
    )


def test_plans_are_numbered_from_the_game_session_in_hand():
    assert new_note(with_notes({}), shipped()[0]).name == "Game session 1"
    assert new_note(with_notes({"Game sessions/Game session 1": ""}), shipped()[0]).name == "Game session 2"


def test_what_a_row_links_to_or_counts_can_be_given():
    table = Playing(with_notes({"Finds": "| d1 | Find |\n|-|-|\n| 1 | A box of 1d4 [[Tonic]] and 5 Prism |"}))
    table.do(call("save", entity=Item(0, "Tonic")))
    note = note_at(table.state, "Finds")
    rolling = rolling_on(Directory(table.state), note, random_table(read(note.text)[0]))
    gifts = dict(gifts_of(table.state, results_of(rolling, lambda dice: min(3, dice.most))))
    assert list(gifts) == ["Give 3 Tonic…", "Give 5 Prism…"]
    table.do(call("gets", who=table["Bo"].id, **gifts["Give 3 Tonic…"].args))
    assert "Tonic" in [one.name for one in table["Bo"].items]
