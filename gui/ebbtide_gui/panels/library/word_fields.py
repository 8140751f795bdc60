"""Fields for the words that powers, steps and conditions share: a test, a list of powers, some of a set of words."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ebbtide import limits
from ebbtide.model.power import StepTest, TargetTest
from ebbtide.model.vocabulary import Word
from ebbtide_gui.panels.library.clauses import Clause, NameField, choice, icon_button
from ebbtide_gui.panels.library.entry_binding import EntryBinding
from ebbtide_gui.widgets.fields import CheckField, NumberField

_FACES = [("even", "even"), ("odd", "odd"), *((face, f"{face} or more") for face in range(20, 0, -1))]
# Each part of a test: its name in a menu, and what it starts as.
TEST_PARTS: dict[str, tuple[str, Any]] = {
    "has": ("the target has a condition", "Prone"),
    "lacks": ("the target lacks a condition", "Stun"),
    "tag": ("the target has a tag", "boss"),
    "untagged": ("the target lacks a tag", "undead"),
    "hp": ("the target has few HP, or has fallen", 10),
    "below": ("the target is low on HP", 50),
    "face": ("the d20 is even, odd or high", "even"),
    "margin": ("the roll wins by a margin", 5),
}


def has_part(test: TargetTest | None, part: str) -> bool:
    return test is not None and getattr(test, part) != getattr(type(test)(), part)


def with_part(kind: type[TargetTest], test: TargetTest | None, part: str, value: Any) -> Any:
    """Return a test with one part set, or None if nothing is left of it."""
    changed = replace(test or kind(), **{part: value})
    return None if changed == kind() else changed


def say_test(clause: Clause, binding: EntryBinding, attribute: str, kind: type[TargetTest], of: str = "") -> None:
    """Add to a clause the parts of its record's test, each shown only while it is set."""
    parts: dict[str, tuple[str, QWidget, str]] = {
        "has": ("if the target is", NameField(f"Target has{of}", "", binding.names("condition")), ""),
        "lacks": ("if the target is not", NameField(f"Target lacks{of}", "", binding.names("condition")), ""),
        "tag": ("if the target is tagged", NameField(f"Target's tag{of}", "", binding.names("tag"), 90), ""),
        "untagged": (
            "if the target is not tagged",
            NameField(f"Tag that the target lacks{of}", "", binding.names("tag"), 90),
            "",
        ),
        "hp": ("if the target has", NumberField(f"Target's HP left{of}", 0, limits.NUMBER, 64), "HP or less"),
        "below": ("if the target is at", NumberField(f"Target's HP{of}", 1, 100, 54), "% HP or less"),
    }
    if kind is StepTest:
        parts["face"] = "if the d20 is", choice(f"Face{of}", _FACES), ""
        parts["margin"] = "if the roll wins by", NumberField(f"Margin{of}", 1, 1_000, 54), "or more"

    def value_of(part: str, record: Any) -> Any:
        return getattr(getattr(record, attribute), part, None)

    def is_set(part: str, record: Any) -> bool:
        return has_part(getattr(record, attribute), part)

    def written(part: str, record: Any, value: Any) -> Any:
        return replace(record, **{attribute: with_part(kind, getattr(record, attribute), part, value)})

    def remove(part: str) -> None:
        clause.committed.emit(written(part, clause.record, getattr(kind(), part)))

    for part, (before, field, after) in parts.items():
        clause.tie(field, partial(value_of, part), partial(written, part))
        cross = icon_button("close", f"Remove: {field.accessibleName()}", partial(remove, part))
        clause.say(before, field, *filter(None, [after]), cross, where=partial(is_set, part))


def some_of(words: Mapping[str, Word], lead: str) -> Clause:
    """Return a field whose value is the keys of the words that are ticked."""
    clause = Clause()

    def is_ticked(key: str, keys: tuple[str, ...]) -> bool:
        return key in keys

    def ticked(key: str, keys: tuple[str, ...], wanted: bool) -> tuple[str, ...]:
        return (*keys, key) if wanted else tuple(one for one in keys if one != key)

    for key, word in words.items():
        box = CheckField(word.sentence, f"{lead} {word.sentence}")
        clause.say(clause.tie(box, partial(is_ticked, key), partial(ticked, key)))
    return clause
