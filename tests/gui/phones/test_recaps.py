"""The recap on a phone, in a real browser."""

from ebbtide.model.note import Note
from ebbtide.moves.move import call
from tests.browsing import needs_chromium
from tests.gui.fighting import do

pytestmark = needs_chromium


def test_a_phone_shows_the_recap_as_it_was_written_and_lists_earlier_ones(window, join):
    for session, words in ((1, "We *sank*."), (2, "We swam.")):
        text = f"---\nrecap: {session}\nshared: true\n---\n{words} %%hush%%"
        window.controller.begin(call("save", entity=Note(0, f"Night {session}", text=text)))
    do(window, "new session", "tell The tide turns.")
    (bo,) = join("Bo")
    bo.tap("Story", "#tabs")
    bo.sees("We swam.")
    assert "hush" not in bo.text()
    bo.follow("Night 1")
    bo.sees("We sank.")
