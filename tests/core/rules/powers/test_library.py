from fractions import Fraction

import pytest

from ebbtide.model.library import library_of
from ebbtide.model.power import Modifiers
from ebbtide.model.power_words import condition_in_words, power_in_words
from ebbtide.moves.move import call
from ebbtide.rules.registry import attempt, chance_of_success, read_line
from tests.inventing import apply, damage, new_condition, new_power
from tests.party import party_state
from tests.playing import changing, writing
from tests.reading import effects, turn


def power(table, name):
    return library_of(table.state).power(name)


def condition(table, name):
    return library_of(table.state).condition(name)


def test_a_new_library_holds_only_stun_and_prone():
    library = library_of(party_state())
    assert (library.powers, [one.name for one in library.conditions.values()]) == ({}, ["Stun", "Prone"])


def test_stun_can_be_edited_renamed_and_put_back(begin):
    fight = begin()
    fight.do(changing(condition(fight, "Stun"), name="Dazed", skips_turn=False), "Bo stun", "next")
    assert (turn(fight), effects(fight["Bo"])) == ((1, "Bo"), ["Dazed"])
    fight.do(call("discard", key=condition(fight, "Dazed").id))
    assert (effects(fight["Bo"]), condition(fight, "Stun").skips_turn) == (["Stun"], True)
    assert "not deleted" in fight.refuses(call("discard", key=condition(fight, "Stun").id))


def test_modifiers_count_once_a_stack_and_show_in_the_sum(begin):
    fight = begin(new_condition("Keen", modifies={"accuracy": 1, "damage": 2, "evasion": -1}, stacks=3))
    plain = chance_of_success(fight.state, fight.call("Cy attack Brine Stalker"))
    fight.do("Cy condition keen", "Cy and Brine Stalker condition Keen")
    assert chance_of_success(fight.state, fight.call("Cy attack Brine Stalker")) == plain + Fraction(3, 20)
    fight.do("Cy attack Brine Stalker rolled 15 4")
    assert (fight["Brine Stalker"].hp, "+2 Keen" in fight.log, "+4 Keen" in fight.log) == (27, True, True)


def test_checks_and_saves_have_their_own_modifiers(begin):
    fight = begin(new_condition("Sure", modifies={"checks": 2, "saves": 5}))
    fight.do("Ana condition Sure", "Ana condition Poisoned", "Ana check 15 rolled 13")
    assert "passes" in fight.log
    fight.do("next rolled 6")
    assert effects(fight["Ana"]) == ["Sure", "Poisoned"]


@pytest.mark.parametrize(
    ("blinded", "faces", "hits"),
    [("Cy", "18 2", False), ("Brine Stalker", "2 18 1", True), ("Cy and Brine Stalker", "20 2 3", False)],
)
def test_disadvantage_is_the_lower_of_two_and_with_advantage_the_middle_of_three(begin, blinded, faces, hits):
    fight = begin()
    fight.do(f"{blinded} condition Blinded", f"Cy attack Brine Stalker rolled {faces}")
    assert ("Cy hits" in fight.log) == hits


def test_an_edit_reaches_characters_but_not_the_enemies_of_a_running_fight(begin):
    fight = begin(new_power("Zap", damage("2", piercing=True)), "teach Zap to Di", "teach Zap to Reef Crab")
    fight.do(writing(power(fight, "Zap"), ("steps", 0, "amount"), "5"))
    fight.do("Di cast Zap on Reef Crab 1", "Reef Crab 1 cast Zap on Cy")
    assert (fight["Reef Crab 1"].hp, fight["Cy"].hp) == (5, 16)


def test_a_rename_reaches_all_that_names_it(begin):
    fight = begin("teach Mending Tide to Ana", "teach Frenzy to Brine Stalker", "teach Gulp to Brine Stalker")
    fight.do("Ana cast Mending Tide on Di", "Ana cast Mending Tide on Di", "Bo condition Enraged")
    fight.do(changing(power(fight, "Mending Tide"), name="Balm"), changing(condition(fight, "Enraged"), name="Livid"))
    fight.do(changing(fight.state.enemies[fight["Reef Crab 1"].enemy], name="Rock Crab"), "Brine Stalker damage 19")
    assert "no use of Balm left" in fight.refuses("Ana cast Balm on Di")
    assert (effects(fight["Bo"]), effects(fight["Brine Stalker"]), len(fight.state.foes)) == (["Livid"], ["Livid"], 4)
    assert (power(fight, "Gulp").needs, power(fight, "Frenzy").steps[1].enemy) == ("Livid", "Rock Crab")


def test_deleting_says_who_forgets_and_keeps_what_a_power_needs(table):
    table.do("teach Arc to Di", "teach Arc to Reef Crab", call("discard", key=power(table, "Arc").id))
    assert ("Di forgets Arc." in table.log, table["Reef Crab"].powers) == (True, ())
    assert "needed by Frenzy and Gulp" in table.refuses(call("discard", key=condition(table, "Enraged").id))
    assert "needed by Frenzy" in table.refuses(call("discard", key=table["Reef Crab"].id))


def test_teaching_and_forgetting(table):
    table.do("teach Arc to Di", "teach Arc to Di rank 3")
    assert [(known.name, known.rank) for known in table["Di"].powers] == [("Arc", 3)]
    assert "already knows" in table.refuses("teach Arc to Di")
    table.do("forget Arc from Di")
    assert "does not know" in table.refuses("forget Arc from Di")


def test_an_improvised_condition_ticks_and_saves_and_can_be_kept(begin):
    fight = begin()
    fight.do("Bo condition Burning each-turn 1d6 fire save-ends 10 for 3", "Bo condition Soaked", "next rolled 5")
    assert fight["Bo"].hp == 20
    fight.do("library keep Burning", "next rolled 10", "Di condition Burning", "next rolled 4")
    assert (effects(fight["Bo"]), fight["Di"].hp) == (["Soaked"], 5)


@pytest.mark.parametrize(
    ("move", "field"),
    [
        (new_power("X", damage("2d")), "X: step 1: amount:"),
        (new_power("X", damage("1"), {"do": "heal"}), "X: step 2: amount:"),
        (new_power("X", {"do": "heal", "amount": "1", "type": "fire"}), "X: step 1: type:"),
        (new_power("X", apply("Cursed")), "X: step 1: condition: the library has no condition called 'Cursed'"),
        (new_power("X", apply("Stun", rounds=1, until="scene")), "X: step 1: until:"),
        (new_power("X", {"do": "summon", "enemy": "Eel", "amount": "1"}), "X: step 1: enemy:"),
        (new_power("X", *[damage("1")] * 21), "X: steps: the limit is 20"),
        (new_power("X", needs="Cursed"), "X: needs:"),
        (new_power("X", recharge=7), "X: recharge"),
        (new_power("X", cost={"spirit": -1}), "X: cost: spirit"),
        (new_power("X", damage("1"), targets="other"), "X: targets:"),
        (new_power("X", roll={"kind": "spell"}), "X: roll: against"),
        (new_power("X", apply("Stun"), boost={"pool": "focus"}), "X: boost:"),
        (new_power("X", damage("1"), when="always", targets="self"), "X: steps:"),
        (new_condition("X", stacks=0), "X: stacks"),
        (new_condition("X", tick={"steps": [apply("Cursed")]}), "X: tick: step 1: condition:"),
        (new_power("Arc"), "already called Arc"),
    ],
)
def test_what_is_malformed_is_refused_with_its_field(table, move, field):
    assert field in table.refuses(move)


def test_each_reads_as_a_sentence(table):
    assert power_in_words(power(table, "Tidal Lance")) == (
        "Costs 2 Spirit. One enemy. Spell against 12. 2d6 + Spirit water damage. +1d6 for each further 1 Spirit."
    )
    assert power_in_words(power(table, "Ink Cloud")) == (
        "Recharges on 5+. All enemies. Focus save against 12. Blinded for 1 round, then drain 1 Focus."
    )
    assert condition_in_words(condition(table, "Poisoned")) == (
        "At the start of their turn: 1d4 poison damage. A save against 12 ends it."
    )
    table.do(changing(condition(table, "Bleeding"), modifies=Modifiers(evasion=-1)))
    assert condition_in_words(condition(table, "Bleeding"), 2).startswith("−2 Evasion. At the start of their turn: 2")


def test_a_condition_that_a_save_ends_does_not_ask_how_long(fight):
    def asked(line):
        return [question.label for question in attempt(fight.state, read_line(fight.state, line)).questions]

    assert asked("Bo condition Burning each-turn 1d4") == ["How long?"]
    assert asked("Bo condition Burning each-turn 1d4 save-ends 12") == []
