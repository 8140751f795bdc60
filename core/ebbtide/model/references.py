"""Every place where an entry of the library names a power, a condition or an enemy."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from ebbtide.model.item import Item
from ebbtide.model.names import caseless
from ebbtide.model.power import OWN_ATTACK, Condition, Power, Step, TargetTest

Kind = Literal["power", "condition", "enemy"]
Entry = TypeVar("Entry", Power, Condition, Item)


class Reference(NamedTuple):
    """`place` is the field that holds the name, as a refusal says it: `step 2: if: has`."""

    kind: Kind
    name: str
    place: str


def renamed(entry: Entry, rename: Callable[[Reference], str]) -> Entry:
    """Pass each name that an entry cannot do without through `rename`."""

    def named(kind: Kind, name: str, place: str) -> str:
        return name and rename(Reference(kind, name, place))

    def used(name: str, place: str) -> str:
        return name if name == OWN_ATTACK else named("power", name, place)

    def tested(test: TargetTest | None, place: str) -> Any:
        return test and replace(
            test,
            has=named("condition", test.has, f"{place}: has"),
            lacks=named("condition", test.lacks, f"{place}: lacks"),
        )

    def step(old: Step, place: str) -> Step:
        return replace(
            old,
            condition=named("condition", old.condition, f"{place}: condition"),
            enemy=named("enemy", old.enemy, f"{place}: enemy"),
            power=used(old.power, f"{place}: power"),
            powers=tuple(used(name, f"{place}: powers") for name in old.powers),
            test=tested(old.test, f"{place}: if"),
        )

    def steps(old: Sequence[Step], place: str = "") -> tuple[Step, ...]:
        return tuple(step(one, f"{place}step {number}") for number, one in enumerate(old, 1))

    if isinstance(entry, Item):
        conditions = tuple(named("condition", name, "conditions") for name in entry.conditions)
        return replace(
            entry, conditions=conditions, powers=tuple(named("power", one, "powers") for one in entry.powers)
        )
    if isinstance(entry, Power):
        needs, unless = named("condition", entry.needs, "needs"), named("condition", entry.unless, "unless")
        return replace(entry, needs=needs, unless=unless, only=tested(entry.only, "only"), steps=steps(entry.steps))
    return replace(
        entry,
        tick=entry.tick and replace(entry.tick, steps=steps(entry.steps, "tick: ")),
        expiry=steps(entry.expiry, "expiry: "),
        powers=tuple(named("power", name, "powers") for name in entry.powers),
    )


def with_clock_renamed(entry: Entry, old: str, new: str) -> Entry:
    """A clock is no `Reference`: a power outlasts the clocks that it ticks, and is shared without them."""

    def steps(before: Sequence[Step]) -> tuple[Step, ...]:
        return tuple(replace(step, clock=new) if caseless(step.clock) == caseless(old) else step for step in before)

    if isinstance(entry, Item):
        return entry
    if isinstance(entry, Power):
        return replace(entry, steps=steps(entry.steps))
    return replace(entry, tick=entry.tick and replace(entry.tick, steps=steps(entry.steps)), expiry=steps(entry.expiry))


@lru_cache(maxsize=16_384)
def references(entry: Power | Condition | Item) -> tuple[Reference, ...]:
    """Return the names that an entry holds. The whole library is asked whenever any of it changes."""
    found: list[Reference] = []

    def note(reference: Reference) -> str:
        found.append(reference)
        return reference.name

    renamed(entry, note)  # type: ignore[type-var]
    return tuple(found)


def kind_of(named: object) -> Kind:
    return "power" if isinstance(named, Power) else "condition" if isinstance(named, Condition) else "enemy"
