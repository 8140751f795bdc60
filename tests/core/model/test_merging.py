import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from ebbtide import Refusal
from ebbtide.model.changes import applied, changes_between, differences, plain
from ebbtide.model.contact import Contact
from ebbtide.model.item import own_weapon
from ebbtide.model.merging import edited, merged
from ebbtide.model.state import State
from tests.fuzzing import fuzzing

PIKE, SLING, NET = (plain(own_weapon(name)) for name in ("Pike", "Sling", "Net"))
LONG = "".join(f"Line {number} of what happened at the harbour.\n" for number in range(300))


@pytest.mark.parametrize(
    ("wanted", "now", "expected"),
    [
        ([PIKE, SLING | {"tier": 2}], [SLING], [SLING | {"tier": 2}]),
        ([PIKE, SLING | {"tier": 2}], [PIKE, SLING | {"name": "Bow"}], [PIKE, SLING | {"name": "Bow", "tier": 2}]),
        ([SLING], [PIKE | {"jammed": True}, SLING, NET], [SLING, NET]),
        ([SLING], [SLING], [SLING]),
        ([PIKE, SLING, NET], [PIKE | {"jammed": True}], [PIKE | {"jammed": True}, NET]),
        ([SLING, PIKE], [PIKE | {"tier": 3}, SLING, NET], [SLING, PIKE | {"tier": 3}, NET]),
    ],
)
def test_an_edit_to_a_list_follows_its_record(wanted, now, expected):
    assert merged([PIKE, SLING], wanted, now) == expected


def test_an_edit_to_a_record_that_has_gone_is_refused():
    with pytest.raises(Refusal, match="Pike is no longer in the list"):
        merged([PIKE, SLING], [PIKE | {"tier": 2}, SLING], [SLING])


def test_namesakes_that_cannot_be_told_apart_are_not_guessed_at():
    twin = PIKE | {"damage": "1d8"}
    with pytest.raises(Refusal):
        merged([PIKE, twin], [PIKE | {"tier": 2}, twin], [twin | {"jammed": True}])


def test_boxes_ticked_by_two_hands_are_all_ticked_once():
    assert merged([1, 2], [1, 3, 4], [1, 2, 4, 5]) == [1, 4, 5, 3]


_DEEDS = st.lists(st.sampled_from(["keep", "keep", "change", "remove"]), min_size=5, max_size=5)


@fuzzing(150)
@given(_DEEDS, _DEEDS, st.permutations(range(5)), st.booleans(), st.booleans())
def test_two_edits_to_a_list_both_hold(mine, theirs, order, i_add, they_add):
    """I set tiers, and they set jams and shuffle. Each weapon's dice differ, so none passes for another renamed."""
    seen = [plain(own_weapon(f"W{n}", f"{n + 1}d6")) for n in range(5)]
    ours, other = plain(own_weapon("Ours", "1d4")), plain(own_weapon("Other", "1d8"))
    wanted = [seen[n] | {"tier": 1 + (mine[n] == "change")} for n in range(5) if mine[n] != "remove"] + [ours] * i_add
    now = [seen[n] | {"jammed": theirs[n] == "change"} for n in order if theirs[n] != "remove"] + [other] * they_add
    if ("change", "remove") in zip(mine, theirs, strict=True):
        with pytest.raises(Refusal):
            merged(seen, wanted, now)
        return
    left = [
        seen[n] | {"tier": 1 + (mine[n] == "change"), "jammed": theirs[n] == "change"}
        for n in order
        if "remove" not in (mine[n], theirs[n])
    ]
    assert merged(seen, wanted, now) == left + [other] * they_add + [ours] * i_add


@fuzzing(100)
@given(st.lists(st.tuples(st.integers(0, len(LONG)), st.integers(0, 60), st.text("ab \né", max_size=20)), max_size=4))
def test_a_long_text_is_stored_by_the_pieces_that_changed(strokes):
    text = LONG
    for at, cut, typed in strokes:
        text = text[:at] + typed + text[at + cut :]
    before, after = (State(contacts={1: Contact(1, "Pell", notes=notes)}) for notes in (LONG, text))
    changes = changes_between(before, after)
    assert applied(before, changes) == after
    assert applied(after, [change.flipped() for change in reversed(changes)]) == before
    assert sum(len(change.before) + len(change.after) for change in changes) <= 400 * len(strokes)


def test_a_piece_finds_its_place_in_a_text_that_has_moved_or_is_refused():
    seen = Contact(1, "Pell", notes=LONG)
    changes = list(differences(seen, replace(seen, notes=LONG.replace("Line 200 ", "Row 200 "))))
    assert edited(replace(seen, notes=f"Title\n{LONG}"), changes).notes == f"Title\n{LONG}".replace(
        "Line 200 ", "Row 200 "
    )
    with pytest.raises(Refusal, match="changed while it was being edited"):
        edited(replace(seen, notes=LONG.replace("Line 200 ", "")), changes)
