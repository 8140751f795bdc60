from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ebbtide import Refusal
from ebbtide.moves.words import quoted
from ebbtide.rules.registry import attempt, read_line, registry_of
from tests.fuzzing import fuzzing
from tests.reading import pools
from tests.staging import EXAMPLES, staged


def test_the_released_lines_play_as_typed(campaign):
    lines = """Ana aim; Di assist Cy; Ed shield; Di second wind rolled 4; Bo heal 5; Ana set focus 0
        Ed damage 9 shrug block 3 rolled 2 5 1; short rest; long rest; new session; loot rolled 3
        encounter "Reef Ambush" add 6 "Reef Crab"; start "Reef Ambush"; next; Di help Cy; Di help Cy enhanced
        Cy attack Reef Crab 1 rolled 14 5; Cy heavy Reef Crab 1 elemental rolled 14 5 3; end; undo; redo
        stash set prism 9; stash set "Golden Fig" 1; Ana eat "Golden Fig"; Ana buy 7 debt rolled 4 1 3 2; undo
        Ana use wealth rolled 2; stash set common 8; stash set glimmer 1; Ana forge ultra boost allies rolled 3 45"""
    for line in lines.replace("\n", ";").split(";"):
        assert campaign.do(line.strip()), line
    assert campaign.state.party.stash == {"Prism": 3}


@pytest.mark.parametrize("name", ["Ana Marín", "ana marin", "ANA", "an", '"Ana Marín"', "“Ana Marin”", "Marin"])
def test_a_name_matches_by_any_unambiguous_start(table, name):
    assert table.call(f"{name} aim").args == {"who": table["Ana"].id}


def test_the_longest_match_wins_and_a_whole_name_beats_a_start(table):
    table.do("new character Bo Short", "new character Bobby", "improvise", "add 12 Reef Crab")
    assert table.call("Bo aim").args["who"] == table["Bo"].id
    assert table.call("Bo Short short rest").args["who"] == (table["Bo Short"].id,)
    assert table.call("Cy attack reef crab 1").args["target"] == table["Reef Crab 1"].id
    assert table.call("Reef Crab 12 damage 2").args["who"] == (table["Reef Crab 12"].id,)


@pytest.mark.parametrize("name", ["Next", "Aim", "rolled 3", 'Tom "Two" & Jo', "<img src=x>", "海の子", "7", "a, b"])
def test_any_name_can_be_typed_in_quotes(table, name):
    table.do(f"new character {quoted(name)}", f"{quoted(name)} aim", f"Di assist {quoted(name)}")
    assert (pools(table[name])[2], len(table[name].effects)) == (7, 2)


@pytest.mark.parametrize("name", ["Night Raid", "Hidden Cove", "Round 2", "The Ally"])
def test_an_encounter_may_be_named_with_the_words_of_its_move(table, name):
    table.do(f"encounter {name} add 2 Reef Crab", f"start {name}")
    assert (table.state.fight.name, table.state.fight.encounter.raid, len(table.state.foes)) == (name, False, 2)


def test_a_line_without_a_name_is_about_the_selected(table):
    assert read_line(table.state, "damage 3", selected=(2, 3)).args["who"] == (2, 3)
    assert read_line(table.state, "short rest", selected=(2, 3)).args == {}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("", "Type a move"),
        ("Ana", "What does Ana do?"),
        ("Ana atack Bo", "There is no move called 'atack'. Did you mean 'attack'?"),
        ("Ed shrug it off", "'shrug' is not a move of its own."),
        ("Anna aim", "There is nobody called 'Anna'. Did you mean 'Ana Marín'?"),
        ("Cy attack Reef", "'Reef' could be Reef Crab 1 or Reef Crab 2."),
        ("Ana use walth", "Did you mean 'Wealth'?"),
        ("Di assist Cy enhanced", "Assist Ally does not take 'enhanced'."),
        ("Bo damage 3 shrugg", "Did you mean 'shrug'?"),
        ("Bo damage -3", "How much damage? It cannot be below 0."),
        ("Bo damage", "How much damage?"),
        ("Ana and Bo aim", "one at a time"),
        ("Ana next", "takes no name"),
        ('start "Ambush', "never closed"),
        ("Bo heal d6 rolled", "needs the faces"),
        ("Bo heal d6 rolled six", "'six' is not a face"),
        ("Bo heal d6 rolled 7", "A d6 cannot show 7."),
        ("Bo heal d6 rolled 3 4", "1 face too many"),
    ],
)
def test_a_mistake_is_named(table, line, said):
    table.do("improvise", "add 2 Reef Crab")
    assert said in table.refuses(line)


def test_a_line_is_limited_to_2000_characters(table):
    table.do("note ".ljust(2000, "x"))
    assert "limited to 2,000" in table.refuses("note ".ljust(2001, "x"))


_STATES = [staged().state, staged(fighting=False).state]
_OFFERS = registry_of(_STATES[0]).grammar.offers
_ODD = ["0", "-1", "1000", "999999", "9" * 40, '""', '"', ",", "and", "of", "end", "rolled", "Fen", "\0", "\ud800", "²"]
_WORDS = st.sampled_from(sorted({*" ".join(EXAMPLES.values()).split(), *_OFFERS, *_ODD})) | st.text(max_size=4)


@st.composite
def _mangled(draw):
    """An example from the manual, with a few words put in, swapped or taken out."""
    words = draw(st.sampled_from(sorted(EXAMPLES.values()))).split()
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 1))] = draw(st.lists(_WORDS, max_size=2))
    return " ".join(words)


@fuzzing(500)
@given(st.sampled_from([0, 1]), st.one_of(_mangled(), _mangled(), st.lists(_WORDS).map(" ".join), st.text()))
def test_any_line_gives_a_result_or_a_refusal(scene, line):
    state = _STATES[scene]
    with suppress(Refusal):
        attempt(state, read_line(state, line))
    with suppress(Refusal):
        assert attempt(state, read_line(state, line), generator=Random(1)).questions == []


def test_a_word_that_is_given_twice_is_never_dropped_in_silence(table):
    table.do("encounter Keep zone Yard, Hall", "encounter Keep zone Well next to Yard next to Hall")
    assert table.log == "Well is next to Yard and Hall."
    assert "'bonus' is in the line twice" in table.refuses("Bo check 10 bonus 1 bonus 2")
