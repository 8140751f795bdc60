"""Small words never complete to a name, and free text is text."""

import pytest

from ebbtide import Refusal
from ebbtide.moves.words import quoted
from ebbtide.rules.registry import read_line
from tests.inventing import damage, new_power
from tests.playing import Playing
from tests.staging import EXAMPLES, staged
from tests.storytelling import with_notes

LOOKALIKES = ("Theo", "Onyx", "Tom", "Andy", "Atlas", "Forrest", "Isla", "Abe", "Offa", "Fromm", "Turner", "Withy")


def reading(state, line):
    try:
        return read_line(state, line)
    except Refusal:
        return None


@pytest.fixture
def crowd(table):
    table.do(*(f"new character {name}" for name in (*LOOKALIKES, "Bo Andersen", "Pete the Ratcatcher")), "improvise")
    table.do(*(f'add new "{name}" hp 12' for name in ("Eel", "Rat", "The Eel King", "Triggerfish")))
    table.do(new_power("Arc", damage("3"), targets="enemies"), "teach Arc to Di")
    return table


@pytest.mark.parametrize(
    ("line", "argument", "names"),
    [
        ("Di cast Arc on the Eel and the Rat", "targets", ["Eel", "Rat"]),
        ("Di cast Arc at the Eel, the Rat", "targets", ["Eel", "Rat"]),
        ("Di cast Arc on an Eel and a Rat", "targets", ["Eel", "Rat"]),
        ("Di cast Arc on the Eel King and Theo", "targets", ["The Eel King", "Theo"]),
        ("Di cast Arc on Eel trigger", "targets", ["Eel"]),
        ("Di cast Arc on Eel and Trig", "targets", ["Eel", "Triggerfish"]),
        ("The Eel and the Rat damage 3", "who", ["Eel", "Rat"]),
        ("an Eel damage 3", "who", ["Eel"]),
        ("Bo and Cy damage 3", "who", ["Bo", "Cy"]),
        ('"The" and Ony damage 3', "who", ["The Eel King", "Onyx"]),
        ("Di strike Cy on Eel", "target", ["Eel"]),
        ("Di strike Cy on the Rat", "target", ["Rat"]),
        ("Bo stun until the end of the Eel's turn", "end", ["Eel"]),
        ("Ana check strength vs the Eel", "versus", ["Eel"]),
    ],
)
def test_only_those_who_are_named_are_meant(crowd, line, argument, names):
    meant = crowd.call(line).args[argument]
    assert list(meant if isinstance(meant, tuple) else [meant]) == [crowd[name].id for name in names]


@pytest.mark.parametrize("line", ["Cy is prone", "the damage 3", "Di cast Arc on Eel with Rat"])
def test_a_small_word_that_cannot_be_passed_over_is_refused(crowd, line):
    with pytest.raises(Refusal):
        crowd.call(line)


def test_the_manuals_lines_mean_the_same_beside_names_that_begin_like_small_words():
    plain = staged().state
    table = Playing(plain)
    table.do(*(f"new character {name}" for name in LOOKALIKES), *(f"{name} absent" for name in LOOKALIKES))
    for line in EXAMPLES.values():
        assert reading(table.state, line) == reading(plain, line), line


def test_a_small_word_may_be_a_whole_name(table):
    table.do("new character An", "new character To")
    an, to, bo = (table[name].id for name in ("An", "To", "Bo"))
    assert table.call("An Bo damage 3").args["who"] == (an, bo)
    assert table.call("an, bo and to damage 3").args["who"] == (an, bo, to)


def test_a_new_name_keeps_its_article(table):
    table.do("encounter Reef Ambush add Reef Crab", "encounter The Reef add Reef Crab")
    assert {"Reef Ambush", "The Reef"} <= {one.name for one in table.state.encounters.values()}


@pytest.mark.parametrize(
    "text",
    [
        "Anselm rolled up his sleeves",
        "Ana rolled 20",
        "The barrel rolled",
        '"Run," she said, and "now',
        "They owe 1,000 shells , or so",
        "attack at dawn",
    ],
)
def test_a_note_is_kept_as_typed(table, text):
    table.do("new character Noteworthy")
    for typed in (text, quoted(text)):
        table.do(f"note {typed}")
        assert table.log == text


def test_someone_called_note_keeps_their_lines(table):
    table.do("new character Note", "Note damage 3")
    assert table["Note"].max_hp - table["Note"].hp == 3


@pytest.mark.parametrize(
    ("line", "argument", "text", "faces"),
    [
        ("Ana gets rolled oats", "item", "rolled oats", ()),
        ("Ana buy 1 for a rolled map rolled 4", "what", "a rolled map", (4,)),
        ('Bo rename Bo "Two Knives" Reed', "name", 'Bo "Two Knives" Reed', ()),
        ("rename campaign The 1,000 Isles", "name", "The 1,000 Isles", ()),
    ],
)
def test_other_free_text_is_text_too(table, line, argument, text, faces):
    called = table.call(line)
    assert (called.args[argument], called.faces) == (text, faces)


@pytest.mark.parametrize("name", ["Round Shield", "round shield", "The Key to the City", "Turn Coat", "On Guard"])
def test_a_new_name_keeps_its_first_word_where_a_count_is_left_out(crowd, name):
    assert crowd.call(f"Bo gets {name}").args["item"] == name
    assert crowd.call(f"add new {name} hp 3").args["name"] == name


def test_a_plain_the_is_no_part_of_a_new_name(crowd):
    assert crowd.call("Bo gets the Chart").args["item"] == "Chart"


def test_an_enemy_is_added_by_its_whole_name_though_that_begins_with_a_small_word(crowd):
    crowd.do(
        'add new "Knight" hp 3', 'add new "Round Knight" hp 9', "bestiary keep Knight", "bestiary keep Round Knight"
    )
    assert crowd.state.enemies[crowd.call("add Round Knight").args["enemy"]].hp == 9


def test_free_text_may_end_in_rolled(table):
    table.do("rename campaign The Dice We Rolled")
    assert table.state.party.name == "The Dice We Rolled"
    assert table.refuses("Bo damage 1d4 rolled") == "'rolled' needs the faces after it."


def test_a_small_word_may_be_repeated_before_each_name_of_a_list(crowd):
    assert crowd.call("Di cast Arc on the Eel and on the Rat") == crowd.call("Di cast Arc on Eel and Rat")


def test_a_name_may_be_cut_short_after_its_number():
    table = Playing(with_notes({"Act 1: The Bell": "It rings.", "Act 12: The End": "It stops."}))
    assert table.call("handout Act 1") == table.call('handout "Act 1: The Bell"')
