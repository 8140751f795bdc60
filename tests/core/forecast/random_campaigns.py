"""Hypothesis strategies for whole campaigns: parties, bestiaries, libraries, house rules and an encounter."""

from collections import Counter
from typing import get_args

from hypothesis import strategies as st
from msgspec.structs import replace

from ebbtide.dice.notation import parse_dice
from ebbtide.loading.tactics import Habit
from ebbtide.model.character import POOLS, Ability, Points, Rank
from ebbtide.model.encounter import Encounter, Hazard, Squad
from ebbtide.model.enemy import ROLES, Attack, Drain
from ebbtide.model.fight import LEVELS
from ebbtide.model.item import own_weapon
from ebbtide.model.ruleset import OPTIONAL_RULES, Deed
from ebbtide.model.state import GAME_KEYS
from ebbtide.model.zone import Zone
from ebbtide.rules.registry import check_playable, registry_of
from tests.core.forecast.cases import Case
from tests.party import party_state
from tests.random_libraries import TYPES, taught_states
from tests.random_play import RandomPlay

PLAIN = ("1d6+2", "1d8", "2d4", "5", "1d4-2", "6d6kh2")
FANCY = ("3d6!", "3d4ro1kh1", "2d6ro1min3", "4dF", "4dF+4", "6d6>=4", "2d6/2", "(1d4-3)/2", "9-1d6")
UNTYPED = st.sampled_from(PLAIN) | st.sampled_from(PLAIN + FANCY)
DICE = UNTYPED | st.sampled_from(("1d6 fire + 1d4 water", "1d4! fire + 2dF"))
MAYBE_TYPE = st.just("") | TYPES
GUARDS = {name: st.lists(TYPES, max_size=1).map(tuple) for name in ("resist", "vulnerable", "immune")}
ENEMY_GUARDS = {"resist": GUARDS["resist"], "vulnerabilities": GUARDS["vulnerable"], "immune": GUARDS["immune"]}
SPENDS = ("aim", "assist", "infusion", "precision", "second wind", "shield", "strike", "raid boost", "boost")
REACTIONS = ("surge", "critical", "shrug", "unbreakable")
MEDDLING = (
    *("next", "delay", "reorder", "initiative", "add", "join", "leave", "hide", "absent", "present", "reinforcements"),
    *("move", "place", "zone", "reveal zone", "hazard"),
    *("attack", "cast", "stance", "help", "damage", "heal", "condition", "stun", "prone", "converge", "forge", "push"),
    *(
        "pause",
        "resume",
        "improvise",
        "add encounter",
        "short rest",
        "teach",
        "forget",
        "volley",
        "unbreakable",
        *SPENDS,
    ),
)


def some(strategy, most, least=0):
    return st.lists(strategy, min_size=least, max_size=most).map(tuple)


@st.composite
def characters(draw, character):
    pools = {pool: Points(draw(st.integers(0, 9).map(lambda gone: 9 - gone)), 9) for pool in POOLS}
    weapon = st.builds(
        own_weapon, st.just("Oar"), DICE, jammed=st.integers(0, 5).map((5).__eq__), damage_type=MAYBE_TYPE
    )
    weapons = draw(st.just(character.weapons) | some(weapon, 2))
    ability = st.builds(Ability, st.just("Knack"), st.sampled_from(("damage", "restore", "text")), st.integers(1, 9))
    ranks = character.dwindle.ranks | {name: Rank(draw(st.integers(0, 3)), 3) for name in ("class", "armor")}
    return replace(
        character,
        hp=character.max_hp - draw(st.integers(0, character.max_hp)),
        initiative=draw(st.integers(-2, 25)),
        stats={"Wits": draw(st.integers(0, 4))},
        purse=draw(st.sampled_from(({}, {"Common": 7}))),
        tidal=replace(character.tidal, pools=pools),
        items=tuple(weapons),
        dwindle=replace(character.dwindle, ranks=ranks, abilities=draw(some(ability, 2))),
        **draw(st.fixed_dictionaries({}, optional=GUARDS)),
    )


def enemies(enemy):
    drain = st.builds(
        Drain,
        st.just("Sip"),
        st.sampled_from((*POOLS, "highest", "all")),
        st.just("1") | UNTYPED,
        st.sampled_from(("one", "chosen", "everyone")),
        st.sampled_from((0, 12)),
        st.sampled_from(("none", "spirit")),
        st.booleans(),
    )
    fields = {
        "role": st.sampled_from(ROLES),
        "armor": st.integers(0, 4),
        "evasion": st.integers(0, 25),
        "accuracy": st.integers(0, 25),
        "actions": st.integers(1, 3),
        "attacks": some(st.builds(Attack, st.just(""), DICE, MAYBE_TYPE), 2),
        "drains": some(drain, 2),
    }
    drawn = st.fixed_dictionaries({"hp": st.sampled_from((20, 8, 45, 1))}, optional=fields | ENEMY_GUARDS)
    return drawn.map(lambda changes: replace(enemy, **changes))


def house_rules():
    custom = st.fixed_dictionaries(
        {
            "name": st.just("Gift"),
            "pool": st.sampled_from(POOLS),
            "cost": st.integers(0, 2),
            "effect": st.sampled_from(get_args(Deed)),
            "amount": st.integers(1, 4),
            "dice": UNTYPED,
            "allies": st.integers(0, 2),
        }
    ).filter(lambda spend: spend["allies"] or spend["effect"] != "strike")
    rules = {
        "tidal.attack_meets_evasion": st.booleans(),
        "tidal.critical_multiplier": st.integers(1, 3),
        "tidal.heavy_penalty": st.integers(0, 2),
        "tidal.spends.gift": custom,
        "tidal.spends.token": custom.map(lambda spend: spend | {"name": "Token"}),
        "tidal.stance_armor": st.integers(0, 4),
        "tidal.spends.second wind.dice": UNTYPED,
        "tidal.spends.infusion.dice": UNTYPED,
        "tidal.enhancements.elemental.dice": UNTYPED,
        **dict.fromkeys(OPTIONAL_RULES.values(), st.just(True)),
        "dwindle.dwindles_on": st.integers(1, 3),
        "dwindle.block_per_rank": st.integers(1, 2),
        "forecast.styles.typical.heavy": st.just("always"),
        "forecast.styles.typical.stance_below": st.just(40),
    }
    words = st.sampled_from(SPENDS + REACTIONS)
    change = st.tuples(words, st.sampled_from((("raid_only", True), ("cost", 0), ("cost", 3), ("pool", "focus"))))
    spends = st.lists(change, max_size=3).map(lambda all: {f"tidal.spends.{w}.{key}": to for w, (key, to) in all})
    drawn = st.fixed_dictionaries({"forecast.round_cap": st.sampled_from((4, 2, 7, 1))}, optional=rules)
    return st.tuples(drawn, spends).map(lambda both: both[0] | both[1])


def encounters(key, bestiary):
    enemy, rounds = st.sampled_from(bestiary), st.sampled_from((1, 1, 2, 3))
    first = st.builds(Squad, enemy, st.integers(1, 3), rounds, st.booleans())
    others = some(st.builds(Squad, enemy, st.integers(1, 2), rounds, st.booleans(), st.booleans()), 2)
    hazard = st.builds(
        Hazard,
        st.just("Surf"),
        st.sampled_from(("hp", "focus", "highest", "all")),
        st.just("9") | UNTYPED,
        st.sampled_from(("one", "everyone")),
        rounds,
        st.booleans(),
    )
    first |= first.map(lambda squad: squad.numbering(parse_dice("1d3")))
    squads = st.tuples(first, others).map(lambda both: (both[0], *both[1]))
    return st.builds(Encounter, st.just(key), st.just("Test"), squads, st.booleans(), some(hazard, 2))


@st.composite
def mapped(draw, encounter, state):
    """The encounter in some zones, with terrain, traps and a hazard from the library."""
    ids = range(1, draw(st.integers(1, 4)) + 1)

    def named(entries):
        return (
            st.lists(st.sampled_from(sorted(one.name for one in entries)), unique=True, max_size=2)
            if entries
            else st.just([])
        )

    traps = [one for one in state.powers.values() if one.when in ("enters", "round start")]
    zones = []
    for key in ids:
        joins = tuple(draw(st.sets(st.integers(1, key - 1), min_size=key < 4, max_size=2))) if key > 1 else ()
        holds, powers = draw(named(state.conditions.values())), draw(named(traps))
        zones.append(
            Zone(key, f"Zone {'WXYZ'[key - 1]}", joins, draw(st.integers(0, 3)) == 0, tuple(holds), tuple(powers))
        )
    squads = tuple(replace(one, zone=draw(st.sampled_from((0, *ids)))) for one in encounter.squads)
    strikes = draw(named([one for one in state.powers.values() if one.when != "always"]))[:1]
    hazards = (*encounter.hazards, *(Hazard(name, every=2, from_library=True) for name in strikes))
    return replace(encounter, zones=tuple(zones), squads=squads, hazards=hazards)


@st.composite
def cases(draw, with_powers=True):
    games = (GAME_KEYS, ("tidal",), ("dwindle",))
    state = draw(taught_states(games=games)) if with_powers else party_state(draw(st.sampled_from(games)))
    party = {one.id: draw(characters(one)) for one in state.roster[: draw(st.sampled_from((3, 2, 4, 1)))]}
    bestiary = {key: draw(enemies(one)) for key, one in state.enemies.items()}
    key = state.last_id + 1
    encounter = draw(encounters(key, list(bestiary)))
    state = replace(
        state,
        party=replace(state.party, house_rules=draw(house_rules()), stash={"Common": 5}),
        characters=party,
        enemies=bestiary,
        encounters={key: draw(mapped(encounter, state)) if with_powers and draw(st.booleans()) else encounter},
        last_id=key,
    )
    check_playable(state)
    return Case(state, key, draw(st.sampled_from(("typical", "lavish", "thrifty"))), draw(st.sampled_from(LEVELS)))


def habits():
    words = st.sampled_from((*SPENDS, *REACTIONS, "block", "trigger", "elemental", "stance", "gift"))
    return st.dictionaries(st.tuples(st.integers(1, 4), words), st.builds(Habit, st.integers(0, 20), st.just(20)))


def meddled_with(state, seed):
    """After some of the moves that a GM may make in a fight and that the forecast never does."""
    play = RandomPlay(seed, Counter({name: 99 for name in registry_of(state).moves if name not in MEDDLING}))
    for _ in range(1 + seed % 16):
        state = play.choose(state)[2]
    return state
