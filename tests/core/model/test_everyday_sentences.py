"""Sentences as a GM first types them: what they are taken to mean, and which are refused."""

from fractions import Fraction

import pytest

from ebbtide.model.item import Item
from ebbtide.model.library import library_of
from ebbtide.model.power import Power, PowerRoll
from ebbtide.model.power_words import entry_in_words
from ebbtide.model.sentences.clauses import names_in
from ebbtide.model.sentences.completing import completions
from ebbtide.model.sentences.reading import entry_from
from ebbtide.rules.registry import chance_of_success
from tests.party import party_state
from tests.playing import Playing


@pytest.fixture
def table():
    return Playing(party_state())


def written(table, sentence):
    table.do(f"new power Trick: {sentence}")
    return library_of(table.state).power("Trick")


@pytest.mark.parametrize(
    "sentence, roll, reach",
    [
        ("Ranged attack", PowerRoll("attack"), 2),
        ("Range 4. Ranged attack at +1", PowerRoll("attack", 1), 4),
        ("Melee attack +2", PowerRoll("attack", 2), 0),
        ("Attack with advantage", PowerRoll("attack", edge="advantage"), None),
        ("Make a ranged attack against one enemy with disadvantage", PowerRoll("attack", edge="disadvantage"), 2),
    ],
)
def test_an_attack_is_read_with_its_range_and_edge(table, sentence, roll, reach):
    power = written(table, f"{sentence}. 1d6 damage.")
    assert (power.roll, power.range) == (roll, reach)
    assert entry_from(entry_in_words(power), Power(power.id, "Trick"), names_in(table.state), ("tidal",)) == power


def test_a_powers_own_advantage_is_the_better_of_two_d20s(table):
    table.do("encounter Cove 1 Brine Stalker", "start Cove")
    chances = []
    for name, edge in (("Plain", ""), ("Keen", "with advantage"), ("Wild", "with disadvantage")):
        table.do(f"new power {name}: Attack {edge}. 1 damage.", f"teach {name} to Cy")
        chances.append(chance_of_success(table.state, table.call(f"Cy cast {name} on Brine Stalker")))
    plain, keen, wild = map(Fraction, chances)
    assert 0 < plain < 1 and (keen, wild) == (1 - (1 - plain) ** 2, plain**2)


@pytest.mark.parametrize("whom, when", [("I", "struck"), ("an ally", "ally struck")])
def test_damage_that_would_be_taken_can_be_reduced(table, whom, when):
    power = written(table, f"When {whom} would take damage, reduce it by 3.")
    assert (power.when, [(step.do, step.amount) for step in power.steps]) == (when, [("reduce", "3")])


@pytest.mark.parametrize("prose", ["Fog rolls in for 2 rounds", "Smells of fish until the end of their next turn"])
def test_prose_with_a_length_is_no_new_condition(table, prose):
    assert "There is no condition called" in table.refuses(f"new power Trick: {prose}.")


@pytest.mark.parametrize("name", ["dazed", "Sea Legs", "Mark of the Deep", "'sea legs'", "held fast"])
def test_a_name_with_a_length_is_a_condition(table, name):
    assert written(table, f"{name} for 2 rounds.").steps[0].condition.lower() == name.strip("'").lower()


@pytest.mark.parametrize(
    "off, step",
    [("tidal", "Drain 2 Focus"), ("tidal", "Restore 2 to the lowest pool"), ("dwindle", "Drain 1 Class rank")],
)
def test_a_step_of_a_game_that_is_off_is_refused_unless_it_was_there(table, off, step):
    old = written(table, step)
    table.do(f"game {off} off")
    for line in (f"new power Sap: {step}.", f"new condition Sapped: At the start of their turn: {step}."):
        assert "which is off" in table.refuses(line)
    games = table.state.party.games
    assert entry_from(f"{entry_in_words(old, games)} Range 1.", old, names_in(table.state), games).steps == old.steps


@pytest.mark.parametrize("off, words", [("tidal", {"spirit", "focus", "common"}), ("dwindle", {"wealth", "loot"})])
def test_completion_has_no_word_of_a_game_that_is_off(table, off, words):
    def offered():
        starts = ("", Power(0, "A")), ("Costs 2 ", Item(0, "A"))
        ways = (one for start in starts for one in completions(*start, names_in(table.state), table.state.party.games))
        return {word for one in ways for word in one.words.lower().split()}

    assert words <= offered()
    table.do(f"game {off} off")
    assert not words & offered()


@pytest.mark.parametrize(
    "sentence, text, price",
    [("A key.", "A key.", 0), ("Opens the vault. Costs 2 Common. It is cold", "Opens the vault. It is cold", 2)],
)
def test_an_item_may_be_described(table, sentence, text, price):
    table.do(f"new item Brass Key: {sentence}")
    item = library_of(table.state).item("Brass Key")
    assert (item.text, item.price.common, item.powers, item.conditions) == (text, price, (), ())


@pytest.mark.parametrize("slip", ["Usd up.", "Heals a lot.", "A wepon of great size.", "Costs 2 Comon."])
def test_a_slip_is_not_taken_for_a_description(table, slip):
    assert table.refuses(f"new item Brass Key: {slip}").startswith("At ")


@pytest.mark.parametrize(
    "everyday, plain",
    [
        ("Bites one enemy for 1d4 cold damage", "One enemy. Attack. 1d4 cold damage"),
        ("Hits up to 2 enemies for 3 damage and knocks them prone", "Up to 2 enemies. Attack. 3 damage. Prone"),
        ("All enemies in her zone. 2d4 damage", "All enemies. In one zone. Range 0. 2d4 damage"),
        ("All enemies in one zone make a DC 12 save. 2 damage", "All enemies. In one zone. Save against 12. 2 damage"),
        (
            "All enemies in her zone make a Focus save DC 12 or take 2d4 cold damage and are Dazed for 1 round,"
            " half on a success",
            "All enemies. In one zone. Range 0. Focus save against 12, for half. 2d4 cold damage. Dazed for 1 round",
        ),
    ],
)
def test_an_enemys_power_may_be_one_sentence(table, everyday, plain):
    def read(sentence):
        return entry_from(sentence, Power(0, "Trick"), names_in(table.state), ("tidal",))

    assert read(everyday) == read(plain)


def test_a_fault_is_quoted_from_the_word_at_fault_and_in_whole_words(table):
    assert "Cannot read “Gnaws one" in table.refuses("new power Trick: Gnaws one enemy for 1d4 damage.")
    said = table.refuses(f"new power Trick: Range 1 {'wherever ' * 9}.")
    assert "wherever…”" in said
