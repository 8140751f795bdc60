from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from ebbtide.model.changes import changes_between
from ebbtide.model.encounter import Encounter, Hazard, Objective, Squad
from ebbtide.model.enemy import Attack, Drain, Enemy
from ebbtide.model.entry import Entry
from ebbtide.model.fight import Foe
from ebbtide.model.state import State
from ebbtide.rules.registry import attempt, read_line
from ebbtide.views.player_sight import health_in_words
from ebbtide.views.player_view import player_view
from tests.party import party_state

CRAB, LURKER, AMBUSH = 50, 51, 52
# The players' initiative, above and below the crab's 12. Whatever is hidden has 1, and so has not come up.
START = "start 'The secret title' level medium rolled 20 19 3 3 3 12".replace("'", '"')


def watched(state, *lines):
    """Play the lines, and return the view after each."""
    entries, views = [], []
    for line in lines:
        call = read_line(state, line)
        table = attempt(state, call, generator=Random(1)).table
        fight = table.state.fight or state.fight
        where = table.state.party.session, fight.id if fight else 0, fight.name if fight else ""
        story = tuple(table.lines), tuple(table.ask.throws), changes_between(state, table.state)
        entries.insert(0, Entry(len(entries) + 1, 0, call.move, table.label, *where, *story, events=table.events))
        state = table.state
        views.append(player_view(state, entries))
    return views


def prepared(secret="secret", hp=20, armor=0, evasion=5, accuracy=0, sides=6, lurkers=0, hidden_crabs=0, late=0):
    state = party_state()
    crab = Enemy(CRAB, "Crab", hp=hp, armor=armor, evasion=evasion, accuracy=accuracy, notes=secret, tags=(secret,))
    crab = replace(
        crab,
        attacks=(Attack(secret, f"1d{sides}"),),
        vulnerabilities=("fire", f"{secret} weakness"),
        drains=(Drain(secret),),
    )
    squads = (
        Squad(CRAB),
        *[Squad(LURKER, lurkers, hidden=True)] * bool(lurkers),
        *[Squad(CRAB, hidden_crabs, hidden=True)] * bool(hidden_crabs),
        *[Squad(LURKER, late, round=3)] * bool(late),
    )
    plans = {"hazards": (Hazard(secret, round=2),), "objectives": (Objective(secret),), "notes": secret}
    ambush = Encounter(AMBUSH, "The secret title", squads, way_round=secret, **plans)
    characters = {key: replace(one, secrets=secret, notes=secret) for key, one in state.characters.items()}
    enemies = {CRAB: crab, LURKER: Enemy(LURKER, f"Lurking {secret}", hp=hp)}
    return State(state.party, characters, enemies, {AMBUSH: ambush}, last_id=AMBUSH)


def fought(secret="secret", hp=20, armor=0, sides=6, lurkers=0, hidden_crabs=0, **numbers):
    """The same fight as the players see it: Cy hits, the crab loses three fifths of its HP, and Ed is hit for 4."""
    state = prepared(secret, hp, armor, sides=sides, lurkers=lurkers, hidden_crabs=hidden_crabs, **numbers)
    crab = '"Crab 1"' if hidden_crabs else '"Crab"'
    return watched(
        state,
        START + " 1" * (bool(lurkers) + bool(hidden_crabs)),
        f"Ana insight {crab}",
        f"{crab} damage {hp * 3 // 5} piercing",
        "Cy aim",
        f"Cy attack {crab} rolled 3 18 1",
        "next",
        "next",
        f"{crab} attack Ed rolled 18 4",
        f"note {secret}",
        f"roll 1d{sides}",
        f"{crab} set armor {armor + 1}",
    )


@settings(max_examples=40)
@given(
    secret=st.text("abcdefgh", min_size=1, max_size=8),
    hp=st.integers(100, 900),
    armor=st.integers(0, 9),
    evasion=st.integers(5, 15),
    accuracy=st.integers(0, 9),
    sides=st.integers(4, 20),
    lurkers=st.integers(0, 3),
    hidden_crabs=st.integers(0, 3),
    late=st.integers(0, 3),
)
def test_fights_that_differ_only_in_secrets_look_the_same_after_every_move(**secrets):
    assert fought(**secrets) == fought(hp=100)


def test_no_secret_word_is_anywhere_in_a_view():
    views = fought(hp=100, lurkers=2, late=1)
    assert b"secret" not in msgspec.json.encode(views).lower()
    assert views[-1].order[2].weaknesses == ("fire",)


def test_what_is_public_is_shown():
    start, _, hurt, aimed, attacked, *_, last = fought(hp=100)
    assert [turn.name for turn in start.order] == ["Ana Marín", "Bo", "Crab", "Cy", "Di", "Ed"]
    assert (start.order[2].health, start.order[2].weaknesses, hurt.order[2].health) == ("Unhurt", (), "Badly hurt")
    assert [mark.name for mark in aimed.party[2].marks] == ["Aim"]
    [hit] = attacked.latest
    assert (hit.text[:16], hit.dice, hit.roll, hit.about) == ("Cy hits Crab for", ((20, 18),), "good", ("Cy",))
    assert start.results == ()
    assert [one.text for one in last.results[-2:]] == [hit.text, "Crab hits Ed for 3."]
    assert [turn.name for turn in last.order if turn.up] == ["Crab"]
    assert last.party[4].hp.now == start.party[4].hp.now - (4 - 1)


def test_a_hidden_enemy_appears_when_its_turn_comes():
    *before, after = watched(prepared(lurkers=1), START + " 1", *["next"] * 6)
    assert all(len(view.order) == 6 for view in before)
    assert (after.order[-1].name, after.order[-1].up) == ("Lurking secret", True)


def test_nobody_is_up_while_the_turn_is_a_hidden_enemys():
    view = watched(prepared(), START, "next", "next", "Crab hide")[-1]
    assert [turn.up for turn in view.order] == [False] * 5


@pytest.mark.parametrize(
    ("hp", "words"),
    [
        (20, "Unhurt"),
        (19, "Hurt"),
        (11, "Hurt"),
        (10, "Badly hurt"),
        (6, "Badly hurt"),
        (5, "Near defeat"),
        (0, "Defeated"),
    ],
)
def test_health_in_words(hp, words):
    assert health_in_words(Foe(1, "Crab", 1, hp, 20)) == words


@pytest.mark.parametrize("line", ["loot rolled 9", "loot split rolled 9"])
def test_loot_shows_until_the_next_scene(line):
    found, later = watched(party_state(), line, "new scene")
    assert found.loot == (("Common", 10), ("Prism", 3), ("Spice", 1))
    assert found.results[0].text == "The roll for loot is 9."
    assert sum("Spice" in one.text for one in found.results) == 1
    assert later.loot == ()


def test_a_game_that_is_off_is_not_shown():
    tidal, _, dwindle = watched(party_state(), "game dwindle off", "game dwindle on", "game tidal off")
    assert (len(tidal.party[0].pools), tidal.party[0].dice) == (4, ())
    assert (dwindle.party[0].pools, dwindle.party[0].dice[0][0]) == ((), "Class")


def test_the_players_see_trauma_while_dwindle_is_on(table):
    table.do("Bo trauma rolled 2")
    assert [hero.trauma for hero in player_view(table.state).party[:2]] == [(), (2,)]
    table.do("game dwindle off")
    assert player_view(table.state).party[1].trauma is None
