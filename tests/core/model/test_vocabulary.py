import json
import sqlite3
from contextlib import closing

import pytest

from ebbtide import Refusal
from ebbtide.campaign import Campaign
from ebbtide.exchange.sharing.schema import share_schema
from ebbtide.exchange.sharing.share_file import VERSION, decoded
from ebbtide.model.power import Condition, Modifiers, PowerRoll, Step
from ebbtide.model.power_words import power_in_words
from ebbtide.model.vocabulary import (
    CONDITION_FIELDS,
    MODIFIERS,
    ROLLS,
    STEPS,
    TARGETS,
    WHENS,
    StepWord,
    TargetWord,
    WhenWord,
    offered_steps,
)
from tests.inventing import damage, new_power

SAP = {"do": "sap", "amount": "1d4", "pool": "highest"}


def read(kind="powers", **fields):
    file = {"format": "ebbtide", "version": VERSION, "kind": "powers", kind: [{"name": "Zap", **fields}]}
    return getattr(decoded("zap.json", json.dumps(file).encode()), kind)[0]


def in_schema(definition, field):
    return share_schema()["$defs"][definition]["properties"][field]["enum"]


@pytest.fixture
def sap(monkeypatch):
    monkeypatch.setitem(STEPS, "sap", StepWord("sap {amount} {pool:from} {rounds?}"))


def test_a_step_that_is_only_declared_is_read_worded_and_in_the_schema(sap):
    assert power_in_words(read(steps=[SAP])) == "One enemy. Sap 1d4 from the highest pool."
    lasting = SAP | {"rounds": 2, "to": "self"}
    assert power_in_words(read(steps=[lasting])) == "Sap 1d4 from the highest pool for 2 rounds (self)."
    assert "sap" in in_schema("Step", "do")


@pytest.mark.parametrize(
    ("fields", "fault"),
    [({"pool": ""}, "pool: a step that does 'sap' needs one"), ({"text": "Hm"}, "text: a step .* has none")],
)
def test_a_step_takes_just_the_fields_in_its_sentence(sap, fields, fault):
    with pytest.raises(Refusal, match=f"Zap: step 1: {fault}"):
        read(steps=[SAP | fields])


def test_a_declared_trigger_and_target_are_read_worded_and_in_the_schema(monkeypatch):
    monkeypatch.setitem(WHENS, "sneeze", WhenWord("When they sneeze", other="Whoever is nearest"))
    monkeypatch.setitem(TARGETS, "tallest", TargetWord("The tallest"))
    for targets, whom in (("other", "Whoever is nearest"), ("tallest", "The tallest")):
        power = read(when="sneeze", targets=targets, steps=[damage("1")])
        assert power_in_words(power) == f"When they sneeze. {whom}. 1 damage."
    for definition in ("Power", "SharedPower"):
        assert "sneeze" in in_schema(definition, "when")
        assert "tallest" in in_schema(definition, "targets")


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"steps": [SAP]}, "step 1: do: there is no 'sap'"),
        ({"when": "sneeze"}, "when: there is no 'sneeze'"),
        ({"targets": "tallest"}, "targets: there is no 'tallest'"),
        ({"roll": {"kind": "dare"}}, "roll: kind: there is no 'dare'"),
        ({"kind": "conditions", "tick": {"steps": [SAP]}}, "tick: step 1: do: there is no 'sap'"),
    ],
)
def test_an_unknown_word_is_refused_by_name_and_field(fields, fault):
    with pytest.raises(Refusal, match=f"Zap: {fault}"):
        read(**fields)


def test_a_campaign_that_holds_an_unknown_word_is_refused_by_name_and_field(campaign):
    campaign.play(new_power("Zap", damage("1")))
    campaign.close()
    with closing(sqlite3.connect(campaign.path)) as file, file:
        file.execute("UPDATE powers SET steps = ?", [json.dumps([SAP])])
    with pytest.raises(Refusal, match="Zap: step 1: do: there is no 'sap'"):
        Campaign.open(campaign.path)


@pytest.mark.parametrize("step", [{"do": "feed"}, {"do": "progress", "amount": "1"}, {"do": "reveal"}])
def test_the_games_own_steps_are_never_stored(table, step):
    with pytest.raises(Refusal, match=f"Zap: step 1: do: there is no '{step['do']}'"):
        table.do(new_power("Zap", step))
    assert step["do"] in STEPS.keys() - in_schema("Step", "do")


def test_braces_and_spaces_in_a_gms_text_are_not_a_template():
    assert power_in_words(read(steps=[{"do": "say", "text": "{amount}  {0"}])) == "“{amount}  {0”"


def test_the_declarations_fit_what_is_stored():
    for words, stored in ((STEPS, Step), (ROLLS, PowerRoll)):
        assert {field for word in words.values() for field in word.fields} <= set(stored.__struct_fields__)
    assert tuple(MODIFIERS) == Modifiers.__struct_fields__
    assert set(Condition.__struct_fields__) - CONDITION_FIELDS.keys() == {"id", "name", "text", "tags"}
    assert [do for do, word in STEPS.items() if ("amount" in word.fields) != bool(word.rolled_for)] == []


def test_each_step_has_its_own_key_in_the_editors_menu():
    keys = [word.menu.partition("&")[2][0].lower() for word in offered_steps().values()]
    assert len(set(keys)) == len(keys)
