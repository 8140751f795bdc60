"""Hypothesis strategies for libraries that use every word of the vocabulary, written as in a share file."""

import operator
from typing import get_args

from hypothesis import strategies as st
from msgspec.structs import replace

from ebbtide.model import vocabulary
from ebbtide.model.character import POOLS
from ebbtide.model.power import PERIODS, Ending, Known, Lasting, Modifiers, Outcome, Scope, StepPool, Stopped, Tie
from ebbtide.model.state import GAME_KEYS
from tests.inventing import with_library
from tests.party import party_state

KINDS, WHENS = tuple(vocabulary.offered_steps()), tuple(vocabulary.WHENS)
OWN_CONDITIONS = ("Alpha", "Beta", "Gamma")
CONDITIONS = st.sampled_from((*OWN_CONDITIONS, "Stun", "Prone"))
TYPES = st.sampled_from(("fire", "water"))
AMOUNTS = st.sampled_from(("1", "3", "1d4", "2d6 + spirit", "rank d4", "focus d6", "tier - 2", "1d4 - 3", "25"))
AMOUNTS |= AMOUNTS | st.sampled_from(("rank d4!", "2d6/2", "4dF + tier", "3d6ro1kh2"))
PLAY_AMOUNTS = st.sampled_from(("weapon", "weapon + 1d6", "dealt", "dealt / 2", "2 * weapon", "1 + dealt / 3"))
STATS = st.sampled_from(("", "spirit", "focus", "Wits"))
MOMENTS = st.sampled_from(("turn start", "turn end"))


def _of(literal):
    return st.sampled_from(get_args(literal))


def _fields(optional=None, **needed):
    return st.fixed_dictionaries(needed, optional=optional)


def _tests(**more):
    parts = {"has": CONDITIONS, "lacks": CONDITIONS, "tag": st.just("undead"), "below": st.integers(1, 100), **more}
    parts |= {"untagged": st.just("boss"), "hp": st.sampled_from((0, 12))}
    return _fields(parts).filter(lambda test: test and test.get("has", 0) != test.get("lacks", 1))


def _some(literal):
    return st.lists(_of(literal), unique=True, max_size=3)


def steps(kinds=KINDS, usable=(), during_hit=False, rolled=False):
    """`usable` are the names of the powers that they may use."""
    to = {"to": st.just("self")}
    tie, amounts = {"tie": _of(Tie)}, AMOUNTS | PLAY_AMOUNTS
    of_the_roll = {"face": st.sampled_from(("even", "odd", 2, 18)), "margin": st.integers(1, 6)} if rolled else {}
    shared = {"if": _tests(**of_the_roll)} | ({"on": _of(Outcome)} if rolled else {})
    used = st.sampled_from(("attack", *usable))
    shapes = {
        "damage": _fields(to | {"type": TYPES, "piercing": st.just(True)}, amount=amounts),
        "heal": _fields(to, amount=amounts),
        "drain": _fields(to, amount=amounts, pool=_of(StepPool)),
        "restore": _fields(to, amount=amounts, pool=_of(StepPool)),
        "apply": _fields(to | tie | {"rounds": st.integers(1, 3)}, condition=CONDITIONS)
        | _fields(to | tie, condition=CONDITIONS, until=_of(Lasting)),
        "stack": _fields(to | tie | {"rounds": st.integers(1, 3)}, condition=CONDITIONS, amount=amounts),
        "choose": _fields(to, powers=st.lists(used, min_size=1, max_size=3)),
        "clear": _fields(to, condition=CONDITIONS),
        "summon": _fields(enemy=st.sampled_from(("Reef Crab", "Brine Stalker")), amount=st.sampled_from(("1", "1d2"))),
        "say": _fields(text=st.just("Boo")),
        "temp hp": _fields(to, amount=amounts),
        "use": _fields(to, power=used),
        "one of": _fields(to, powers=st.lists(used, min_size=1, max_size=3)),
        "reduce": _fields(amount=amounts) | _fields(half=st.just(True)),
        "intercept": _fields(),
        "push": _fields(to, amount=st.sampled_from(("1", "1d2"))),
        "tick": _fields(clock=st.just("Alarm"), amount=st.just("1")),
        "pull": _fields(amount=st.just("2")),
    }
    if rolled:
        shapes["apply"] |= _fields({"rounds": st.integers(1, 2)} | tie, condition=CONDITIONS, to=st.just("zone"))
    kinds = [kind for kind in kinds if during_hit or not vocabulary.STEPS[kind].during_hit]
    one = st.sampled_from(kinds).flatmap(lambda kind: shapes[kind].map(lambda step: {"do": kind} | step))
    one = st.builds(operator.or_, one, st.just({}) | _fields(shared))
    return st.lists(one, min_size=1, max_size=3)


def conditions(name, kinds=KINDS, usable=()):
    edges, words = st.sampled_from(("advantage", "disadvantage")), st.lists(TYPES, max_size=1)
    numbers = st.sampled_from([one for one in Modifiers.__struct_fields__ if one != "max_hp"])
    optional = {
        "modifies": st.dictionaries(numbers, st.integers(-3, 3), max_size=2),
        "attacks": edges,
        "attacked": edges,
        "skips_turn": st.booleans(),
        "tick": _fields(at=MOMENTS, steps=steps(kinds, usable)),
        "save": _fields({"with": STATS}, against=st.integers(5, 18)),
        "resist": words,
        "vulnerable": words,
        "immune": st.lists(TYPES | CONDITIONS | st.just("all"), max_size=1),
        "stacks": st.integers(1, 3),
    }
    rolled = st.sampled_from(("accuracy", "damage", "checks", "saves", "taken"))
    dice = st.dictionaries(rolled, st.sampled_from(("1d4", "-1d4", "2d6 + 1")), max_size=2)
    optional |= {
        "modifies": st.builds(operator.or_, optional["modifies"], dice | _fields(max_hp=st.integers(-30, -1))),
        "checking": edges,
        "only_for": STATS,
        "ticks_on_entry": st.booleans(),
        "scope": _of(Scope),
        "saving": edges,
        "stops": _some(Stopped),
        "ends_on": _some(Ending),
        "expiry": steps(kinds, usable),
        "resist": st.lists(TYPES | st.just("all"), unique=True, max_size=3),
        "preventable": st.booleans(),
    }
    if usable:
        optional["powers"] = st.lists(st.sampled_from(usable), unique=True, max_size=2)
    return _fields(optional, name=st.just(name))


@st.composite
def powers(draw, name, kinds=KINDS, whens=WHENS, usable=()):
    when = draw(st.sampled_from(whens))
    power = {"name": name, "when": when} | draw(st.just({}) | st.just({}) | _fields(needs=CONDITIONS))
    unless = CONDITIONS.filter(lambda one: one != power.get("needs"))
    power |= draw(st.just({}) | _fields({"unless": unless, "only": _tests()}))
    if when == "always":
        reach = st.sampled_from(("self", "allies", "enemies", "everyone"))
        return power | draw(_fields(targets=reach, steps=steps(("apply",))))
    against, word = st.integers(5, 18), vocabulary.WHENS[when]
    targets = [one for one in vocabulary.TARGETS if one != "other" or word.other]
    power |= draw(_fields(targets=st.sampled_from(targets), steps=steps(kinds, usable, word.during_hit, True)))
    optional = {
        "cost": st.dictionaries(st.sampled_from((*POOLS, "hp", "class", "common")), st.integers(1, 6), max_size=2),
        "uses": _fields(count=st.integers(1, 2), per=st.sampled_from(PERIODS)),
        "recharge": st.integers(1, 6),
        "percent": st.integers(1, 100),
        "range": st.integers(0, 2),
        "roll": _fields(kind=st.just("attack"), bonus=st.integers(-2, 4))
        | _fields(kind=st.just("spell"), against=against)
        | _fields({"with": STATS}, kind=st.just("save"), against=against, half=st.booleans()),
    }
    if any("amount" in step for step in power["steps"]):
        optional["boost"] = _fields(pool=st.sampled_from(POOLS), each=st.integers(1, 2), adds=AMOUNTS)
    if vocabulary.TARGETS[power["targets"]].up_to:
        optional |= {"most": st.integers(1, 3), "area": st.just("zone")}
    if not word.during_hit:
        power |= draw(st.just({}) | _fields({"broken_by": st.integers(1, 12)}, windup=st.integers(1, 2)))
    return power | draw(_fields(optional))


def libraries(kinds=KINDS, whens=WHENS, size=6):
    """A power uses only the few before it, so that none loops."""
    names = [f"Power {letter}" for letter in "ABCDEFGHIJ"[:size]]
    return _fields(
        conditions=st.tuples(*(conditions(name, kinds, names) for name in OWN_CONDITIONS)),
        powers=st.tuples(*(powers(name, kinds, whens, names[: min(at, 4)]) for at, name in enumerate(names))),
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
