"""What is said before a handout is shown."""

from ebbtide.rules.registry import attempt
from ebbtide.views.player_copies import players_story
from tests.playing import Playing
from tests.storytelling import SHARED, note_at, with_notes

LETTER = (
    "---\ntags: [clue]\n---\nMeet [[Bo]] at [[Dock]].\n\n![[Plot]]\n\n"
    "> [!secret]\n> It is forged.\n\nSigned, [[The Keeper]]\n"
)


def table_with(letter):
    return Playing(with_notes({"Letter": letter, "Dock": SHARED, "Plot": "hush", "People/The Keeper": ""}))


def test_the_gm_is_told_what_will_be_cut():
    (question,) = table_with(LETTER).asks("handout Letter")
    assert question.detail.splitlines() == [
        "The Keeper will read as “…”.",
        "Not shared, so left out: Plot.",
        "1 secret part left out: “It is forged”.",
    ]


def test_the_names_can_be_let_through():
    table = table_with(LETTER + "\n| Seal |\n|-|\n| [[The Keeper]] |\n")
    (question,) = table.asks("handout Letter")
    state = attempt(table.state, table.call("handout Letter"), {question.key: "named"}).table.state
    text = players_story(state).notes[note_at(state, "Letter").id].text
    assert text == "Meet Bo at [[Dock]].\n\nSigned, The Keeper\n\n| Seal |\n|-|\n| The Keeper |\n"


def test_a_note_that_loses_nothing_is_shown_at_once():
    assert table_with("---\ntags: [clue]\n---\nMeet [[Bo]] and [[The Keeper|a friend]].").asks("handout Letter") == []


def test_a_line_with_nobody_to_ask_logs_the_cuts():
    table = table_with("Signed, [[The Keeper]]")
    table.do("handout Letter")
    assert table.log == "Handout: Letter. The Keeper will read as “…”."


def test_a_secret_is_quoted_without_its_markup():
    (question,) = table_with('> [!secret]\n> - "Them" is [[The Keeper]].').asks("handout Letter")
    assert question.detail == "1 secret part left out: “Them is The Keeper”."


def test_a_told_line_is_not_cut_without_a_word():
    table, line = table_with(""), "tell It is signed by [[The Keeper]]"
    (question,) = table.asks(line)
    assert question.detail == "The Keeper will read as “…”."
    (told,) = attempt(table.state, table.call(line), {question.key: "named"}).table.events
    assert players_story(table.state).prose(told.what).strip() == "It is signed by The Keeper"
