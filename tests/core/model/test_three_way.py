from random import Random

import pytest

from ebbtide.model.story.three_way import merged_text


@pytest.mark.parametrize(
    ("mine", "theirs", "merged"),
    [
        ("A b c", "a b C", "A b C"),
        ("A b c", "a B c", "A B c"),
        ("b c", "a b c d", "b c d"),
        ("a B c", "a B c d", "a B c d"),
        ("a b c x", "a b c y", "a b c x y"),
        ("a X c", "a Y c", None),
        ("a c", "a B c", None),
        ("x a b c", "y a b c", None),
        ("a b c x", "a b c x y", None),
    ],
)
def test_two_changes_are_merged_unless_they_meet(mine, theirs, merged):
    texts = (one.replace(" ", "\n") for one in ("a b c", mine, theirs))
    assert merged_text(*texts) == (merged and merged.replace(" ", "\n"))


def test_a_merge_has_every_new_line_and_none_that_either_took_out():
    random, original, merges = Random(1), [f"line {number}" for number in range(12)], 0

    def changed(who):
        lines = list(original)
        for number in range(2):
            at = random.randrange(len(lines) + 1)
            lines[at : at + random.randrange(3)] = [f"{who} {number}"] * random.randrange(2)
        return lines

    for _ in range(500):
        mine, theirs = changed("mine"), changed("theirs")
        if (merged := merged_text(*map("\n".join, (original, mine, theirs)))) is not None:
            merges += 1
            kept = (set(mine) & set(theirs)) | {*mine, *theirs}.difference(original)
            assert sorted(merged.split("\n")) == sorted(kept)
    assert merges > 200
