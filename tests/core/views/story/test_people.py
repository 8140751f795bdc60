"""Someone new, and one person as one record."""

from random import Random

import pytest

from ebbtide import Refusal
from ebbtide.model.note import check_title
from ebbtide.model.story.secrets import without_secrets
from ebbtide.views.story.cards import thread_of, threads
from ebbtide.views.story.someone_new import TRAITS, rolled_trait
from tests.playing import Playing, changing
from tests.storytelling import note_at, with_notes


def test_our_tables_give_whole_people_who_differ():
    state, dice = with_notes({}), Random(1)
    rolled = {trait: {rolled_trait(state, trait, dice) for _ in range(20)} for trait in TRAITS}
    assert [len(words) > 12 for words in rolled.values()] == [True] * 3
    assert [one for words in rolled.values() for one in words if set(one) & set("[]`…")] == []
    for name in rolled["Name"]:
        check_title(name)


def test_the_gms_table_replaces_ours_and_a_name_is_not_given_twice():
    state = with_notes({"Tables for someone new": "## Name\n- Oda\n- Brin\n\n## Want\nNothing.", "People/Oda": ""})
    assert {rolled_trait(state, "Name", Random(seed)) for seed in range(8)} == {"Brin"}
    assert ", with " in rolled_trait(state, "Look", Random(1))
    with pytest.raises(Refusal, match="Want is not a table or a list"):
        rolled_trait(state, "Want", Random(1))


def test_a_want_is_a_secret_and_meeting_again_adds_nobody():
    table = Playing(with_notes({}))
    table.do("meet Oda Brack looks tall wants her boat back", "meet oda brack")
    (note,) = table.state.notes.values()
    assert (note.path, without_secrets(note.text)) == ("People/Oda Brack", "> [!read-aloud]\n> Tall.\n")
    assert "Her boat back." in note.text


@pytest.fixture
def table():
    table = Playing(with_notes({"People/Mara": "", "Plan": "Ask [[Mara]]."}))
    table.do("Ana contact Mara at the docks rolled 4", "Ana contact mara at the mint rolled 4", "Bo owes Mara 2")
    return table


def test_a_note_a_contact_and_a_creditor_are_one_person(table):
    assert [(one.name, one.place) for one in table.state.contacts.values()] == [("Mara", "the docks; the mint")]
    assert [one.name for one in threads(table.state)] == ["Mara"]
    assert len(thread_of(table.state, note_at(table.state, "People/Mara")).facts) == 2


@pytest.mark.parametrize("record", [lambda table: table["Mara"], lambda table: note_at(table.state, "People/Mara")])
def test_they_are_renamed_together(table, record):
    table.do(changing(record(table), name="Maren"))
    assert [one.name for one in table.state.contacts.values()] == [table["Bo"].dwindle.debts[0].creditor] == ["Maren"]
    assert note_at(table.state, "People/Maren") and note_at(table.state, "Plan").text == "Ask [[Maren]]."


def test_one_of_the_party_is_not_met_as_a_stranger(table):
    assert table.refuses("meet bo") == "Bo is one of the party. Give this person another name."


def test_a_second_debt_to_one_person_is_counted_with_the_first(table):
    table.do("Ana owes Oda 3", "Ana owes Oda 2")
    assert table.log == "Ana Marín owes Oda 2 checks. 5 checks in all"
    table.do("Ana repay Oda 3 rolled 4 4 4")
    assert table.log.startswith("Ana Marín repays Oda 3 checks: 2 still owed.")
