import json

import pytest
from msgspec.structs import replace

from ebbtide import Refusal
from ebbtide.exchange.sharing.packing import packed, plan_share
from ebbtide.exchange.sharing.share_file import decoded, encoded
from ebbtide.model.library import library_of
from ebbtide.model.state import State
from tests.inventing import apply, damage, new_condition, new_power, with_library
from tests.party import DATA, party_state
from tests.playing import Playing, changing

EXAMPLE = json.loads((DATA / "powers.json").read_text(encoding="utf-8"))


def file_of(**parts):
    return decoded("powers.json", json.dumps({"format": "ebbtide", "version": 2, "kind": "powers"} | parts).encode())


def sent(state, what):
    return decoded("shared.json", encoded(packed(state, what, lambda digest: None)))


def brought(table, file, **options):
    """Bringing it in a second time must find nothing to do."""
    table.do(plan_share(table.state, file, **options).intake.move)
    assert not plan_share(table.state, file, **options).intake.changes_anything
    return table


def names(entities):
    return sorted(one.name for one in entities.values())


def power(table, name):
    return library_of(table.state).power(name)


def test_the_example_comes_back_as_it_was_written_with_the_crab_that_it_summons(table):
    written = json.loads(encoded(packed(brought(table, file_of(**EXAMPLE)).state, "powers", None)))
    assert [enemy["name"] for enemy in written["enemies"]] == ["Reef Crab"]
    assert written == EXAMPLE | {"version": 3, "enemies": written["enemies"]}
    fresh = brought(Playing(State()), file_of(**written))
    assert json.loads(encoded(packed(fresh.state, "powers", None))) == written


def test_a_sheet_brings_what_it_needs_and_no_more():
    table = Playing(with_library(party_state()))
    table.do("teach Frenzy to Brine Stalker", "teach Venom Bite to Reef Crab", "teach Frenzy to Di")
    table.do('encounter Den add 1 "Brine Stalker"', "Di condition Soaked")
    for what, borne in (("Brine Stalker", []), ("Den", []), ("Di", ["Soaked"])):
        other = brought(Playing(State()), sent(table.state, table[what])).state
        assert names(other.powers) == ["Frenzy", "Venom Bite"]
        assert names(other.conditions) == ["Enraged", "Poisoned", *borne]
        assert "Reef Crab" in names(other.enemies)


def test_a_renamed_condition_renames_all_that_names_it_even_in_a_circle():
    tables = [Playing(party_state()), Playing(party_state())]
    for bonus, table in enumerate(tables):
        table.do(new_condition("Enraged", modifies={"damage": bonus}))
        table.do(new_power("Brood", apply("Enraged"), {"do": "summon", "enemy": "Reef Crab", "amount": "1"}))
        table.do("teach Brood to Reef Crab")
    mine, file = tables[0], sent(tables[1].state, tables[1]["Reef Crab"])
    before = mine.state
    brought(mine, file)
    assert [known.name for known in mine["Reef Crab 2"].powers] == ["Brood 2"]
    assert [step.condition or step.enemy for step in power(mine, "Brood 2").steps] == ["Enraged 2", "Reef Crab 2"]
    assert power(mine, "Brood") == library_of(before).power("Brood")
    replaced = brought(Playing(before), file, replacing=True).state
    assert (replaced.powers, replaced.conditions) == (tables[1].state.powers, tables[1].state.conditions)


def test_a_new_name_does_not_take_one_that_the_file_uses(table):
    table.do(new_power("Arc", damage("1")))
    brought(table, file_of(powers=[{"name": "Arc", "steps": [damage("2")]}, {"name": "Arc 2", "steps": [damage("3")]}]))
    assert [power(table, name).steps[0].amount for name in ("Arc", "Arc 2", "Arc 3")] == ["1", "3", "2"]


def test_names_in_another_case_resolve(table):
    table.do(new_condition("Soaked"))
    steps = [apply("STUN"), apply("dazed"), apply("soaked"), {"do": "summon", "enemy": "reef crab", "amount": "1"}]
    brought(table, file_of(conditions=[{"name": "Dazed"}, {"name": "SOAKED"}], powers=[{"name": "X", "steps": steps}]))
    assert [step.condition or step.enemy for step in power(table, "X").steps] == [
        "Stun",
        "Dazed",
        "Soaked",
        "Reef Crab",
    ]
    assert names(table.state.conditions) == ["Dazed", "Soaked"]


def test_there_is_only_ever_one_stun(table):
    def stun(armor):
        return file_of(conditions=[{"name": "stun", "modifies": {"armor": armor}}])

    def stuns():
        return [(one.name, one.modifies.armor) for one in table.state.conditions.values() if one.id < 0]

    brought(table, stun(1))
    assert stuns() == [("Stun", 1)]
    plan = plan_share(table.state, stun(2))
    assert (plan.intake.changes_anything, plan.clashes, plan.arrivals[0].fate) == (False, True, "yours stays")
    brought(table, stun(2), replacing=True)
    assert (stuns(), len(table.state.conditions)) == ([("Stun", 2)], 1)
    table.do(changing(library_of(table.state).condition("Stun"), name="Dazed"))
    brought(table, file_of(powers=[{"name": "Slam", "steps": [apply("Stun")]}]))
    assert power(table, "Slam").steps[0].condition == "Dazed"


def test_a_replaced_character_keeps_the_uses_spent_here():
    table = Playing(with_library(party_state()))
    table.do("teach Mending Tide to Ana")
    file = sent(table.state, table["Ana"])
    table.do("Ana cast Mending Tide on Di rolled 3")
    file = replace(file, character=replace(file.character, player="Sam"))
    assert brought(table, file, replacing=True)["Ana"].used["Mending Tide"].times == 1


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"steps": [damage("1"), {"do": "explode"}]}, "Zap: step 2: do: there is no 'explode'"),
        ({"cost": {"mana": 1}}, "Zap: cost: .*`mana`"),
        ({"recharge": "5"}, "Zap: recharge: Expected `int`"),
        ({"steps": [damage("2d6 + luck")]}, "Zap: step 1: amount: "),
        ({"steps": [damage("1")] * 21}, "Zap: steps: the limit is 20"),
        ({"steps": [apply("Cursed")]}, "Zap: step 1: condition: .* 'Cursed'"),
        ({"needs": "Cursed"}, "Zap: needs: .* 'Cursed'"),
        ({"steps": [{"do": "summon", "enemy": "Kraken", "amount": "1"}]}, "Zap: step 1: enemy: .* 'Kraken'"),
        ({"name": ""}, "Power 2: name: it cannot be empty"),
        ({"name": 7}, "Power 2: name: "),
        ({"name": "Fine"}, "Fine: name: two of its powers"),
    ],
)
def test_a_faulty_power_is_refused_with_its_field(table, fields, message):
    with pytest.raises(Refusal, match=message):
        plan_share(table.state, file_of(powers=[{"name": "Fine"}, {"name": "Zap"} | fields]))


def test_the_words_of_a_power_written_by_hand_may_be_in_any_case():
    def written(spelled):
        steps = [{"do": spelled("drain"), "amount": "1", "pool": spelled("focus")}, {"do": "say", "text": "Brr"}]
        return file_of(powers=[{"name": "Chill", "when": spelled("turn end"), "steps": steps}])

    assert written(lambda word: f" {word.title()}") == written(str)
    assert written(str).powers[0].steps[1].text == "Brr"
