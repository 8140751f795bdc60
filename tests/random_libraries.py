"""Hypothesis strategies for libraries that use every word of the vocabulary, written as in a share file."""

from typing import get_args

from hypothesis import strategies as st
from msgspec.structs import replace

from ebbtide.model import vocabulary
from ebbtide.model.character import POOLS
from ebbtide.model.power import PERIODS, Known, Lasting, Modifiers, StepPool
from ebbtide.model.state import GAME_KEYS
from tests.inventing import with_library
from tests.party import party_state

KINDS, WHENS = tuple(vocabulary.offered_steps()), tuple(vocabulary.WHENS)
OWN_CONDITIONS = ("Alpha", "Beta", "Gamma")
CONDITIONS = st.sampled_from((*OWN_CONDITIONS, "Stun", "Prone"))
TYPES = st.sampled_from(("fire", "water"))
AMOUNTS = st.sampled_from(("1", "3", "1d4", "2d6 + spirit", "rank d4", "focus d6", "tier - 2", "1d4 - 3", "25"))
AMOUNTS |= AMOUNTS | st.sampled_from(("rank d4!", "2d6/2", "4dF + tier", "3d6ro1kh2"))
STATS = st.sampled_from(("", "spirit", "focus", "Wits"))
MOMENTS = st.sampled_from(("turn start", "turn end"))


def _of(literal):
    return st.sampled_from(get_args(literal))


def _fields(optional=None, **needed):
    return st.fixed_dictionaries(needed, optional=optional)


def steps(kinds=KINDS):
    to = {"to": st.just("self")}
    shapes = {
        "damage": _fields(to | {"type": TYPES, "piercing": st.just(True)}, amount=AMOUNTS),
        "heal": _fields(to, amount=AMOUNTS),
        "drain": _fields(to, amount=AMOUNTS, pool=_of(StepPool)),
        "restore": _fields(to, amount=AMOUNTS, pool=_of(StepPool)),
        "apply": _fields(to | {"rounds": st.integers(1, 3)}, condition=CONDITIONS)
        | _fields(to, condition=CONDITIONS, until=_of(Lasting)),
        "clear": _fields(to, condition=CONDITIONS),
        "summon": _fields(enemy=st.sampled_from(("Reef Crab", "Brine Stalker")), amount=st.sampled_from(("1", "1d2"))),
        "say": _fields(text=st.just("Boo")),
    }
    one = st.sampled_from(kinds).flatmap(lambda kind: shapes[kind].map(lambda step: {"do": kind} | step))
    return st.lists(one, min_size=1, max_size=3)


def conditions(name, kinds=KINDS):
    edges, words = st.sampled_from(("advantage", "disadvantage")), st.lists(TYPES, max_size=1)
    optional = {
        "modifies": st.dictionaries(st.sampled_from(Modifiers.__struct_fields__), st.integers(-3, 3), max_size=2),
        "attacks": edges,
        "attacked": edges,
        "skips_turn": st.booleans(),
        "tick": _fields(at=MOMENTS, steps=steps(kinds)),
        "save": _fields({"with": STATS}, against=st.integers(5, 18)),
        "resist": words,
        "vulnerable": words,
        "immune": st.lists(TYPES | CONDITIONS, max_size=1),
        "stacks": st.integers(1, 3),
    }
    return _fields(optional, name=st.just(name))


@st.composite
def powers(draw, name, kinds=KINDS, whens=WHENS):
    when = draw(st.sampled_from(whens))
    power = {"name": name, "when": when} | draw(st.just({}) | st.just({}) | _fields(needs=CONDITIONS))
    if when == "always":
        return power | draw(_fields(targets=st.sampled_from(("self", "allies", "enemies")), steps=steps(("apply",))))
    against = st.integers(5, 18)
    targets = [one for one in vocabulary.TARGETS if one != "other" or vocabulary.WHENS[when].other]
    power |= draw(_fields(targets=st.sampled_from(targets), steps=steps(kinds)))
    optional = {
        "cost": st.dictionaries(st.sampled_from((*POOLS, "hp", "class", "common")), st.integers(1, 6), max_size=2),
        "uses": _fields(count=st.integers(1, 2), per=st.sampled_from(PERIODS)),
        "recharge": st.integers(1, 6),
        "percent": st.integers(1, 100),
        "roll": _fields(kind=st.just("attack"), bonus=st.integers(-2, 4))
        | _fields(kind=st.just("spell"), against=against)
        | _fields({"with": STATS}, kind=st.just("save"), against=against, half=st.booleans()),
    }
    if any("amount" in step for step in power["steps"]):
        optional["boost"] = _fields(pool=st.sampled_from(POOLS), each=st.integers(1, 2), adds=AMOUNTS)
    return power | draw(_fields(optional))


def libraries(kinds=KINDS, whens=WHENS, size=6):
    return _fields(
        conditions=st.tuples(*(conditions(name, kinds) for name in OWN_CONDITIONS)),
        powers=st.tuples(*(powers(f"Power {letter}", kinds, whens) for letter in "ABCDEFGHIJ"[:size])),
    )


@st.composite
def taught_states(draw, library=None, games=(GAME_KEYS, ("tidal",), ("dwindle",))):
    """The party and bestiary of tests/data, each knowing some of a random library."""
    state = with_library(party_state(), draw(library or libraries()))
    names = st.sampled_from([power.name for power in state.powers.values()])
    known = st.lists(st.builds(Known, names, st.integers(1, 3)), min_size=1, max_size=4, unique_by=lambda one: one.name)
    taught = {
        collection: {key: replace(one, powers=tuple(draw(known))) for key, one in getattr(state, collection).items()}
        for collection in ("characters", "enemies")
    }
    return replace(state, party=replace(state.party, games=draw(st.sampled_from(games))), **taught)
