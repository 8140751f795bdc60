import pytest

from ebbtide import Refusal
from ebbtide.model.invariants import check_state
from ebbtide.model.value import write
from tests.playing import writing
from tests.staging import staged


@pytest.mark.parametrize("entity", ["Ana", "Brine Stalker", "Reef Ambush", "Old Pell"])
@pytest.mark.parametrize(("field", "limit"), [("name", 200), ("notes", 100_000)])
def test_names_and_notes_on_both_sides_of_their_limits(entity, field, limit):
    table = staged(fighting=False)
    original = table[entity]
    table.do(writing(original, (field,), "é" * limit))
    assert f"limited to {limit:,}" in table.refuses(writing(original, (field,), "é" * (limit + 1)))


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        (("name",), " ", "cannot be empty"),
        (("name",), "Two\nlines", "one line"),
        (("name",), " Bo ", "already called"),
        (("notes",), "\ud800", "cannot be stored"),
        (("hp",), -1, "HP must be from 0 to 20"),
        (("tidal", "pools", "focus", "now"), 7, "Focus must be from 0 to 6"),
        (("weapons", 0, "damage"), "sharp", "The damage of Shell glaive"),
        (("dwindle", "ranks", "wealth", "bought"), 1, "bought Wealth Rank"),
        (("dwindle", "trauma"), (2, 2), "filled twice"),
        (("purse",), {"Prism": -1}, "Prism in the purse"),
        (("id",), 2, "not its own"),
    ],
)
def test_a_broken_sheet_is_named(table, path, value, said):
    check_state(table.state)
    with pytest.raises(Refusal, match=said):
        check_state(write(table.state, ("characters", 1, *path), value))


@pytest.mark.parametrize(
    ("path", "value"),
    [(("fight", "turn"), 0), (("fight", "order"), ()), (("fight", "bestiary"), {}), (("enemies",), {})],
)
def test_a_dangling_reference_is_refused(path, value):
    with pytest.raises(Refusal):
        check_state(write(staged().state, path, value))
