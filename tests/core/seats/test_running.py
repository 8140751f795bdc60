"""What a phone is asked and told when the GM has a turn or a fight run."""

import json
from contextlib import closing

import pytest

from ebbtide.model.encounter import Squad
from tests.core.forecast.cases import enemy, party, prepare
from tests.phoning import Served


@pytest.fixture
def served(tmp_path):
    table = party("Ed")
    prepare(table, Squad(enemy(table, "Ogre", "6", hp=9, initiative=50)))
    table.do("start Test")
    with closing(Served(tmp_path / "A.ebbtide", table.state)) as served:
        yield served


def test_a_player_reacts_to_an_enemys_turn_and_rolls_in_their_own(served):
    phone = served.phone("Ed")
    served.type("auto rolled 18")
    assert "Ogre hits you for" in json.dumps(phone.prompt)
    assert phone.answer(False, [0])[0] == 200
    assert served["Ed"].hp < served["Ed"].max_hp
    served.do("next")
    served.type("auto")
    assert [one["label"] for one in phone.prompt["questions"]] == ["Attack"]


def test_only_the_gm_resolves_a_fight_and_the_players_are_told_how_it_went(served):
    phone, before = served.phone("Ed"), served.session.state
    for line in ("auto", "resolve rolled 3"):
        assert phone.move(line)[0] != 200
    assert served.session.state is before
    served.type("resolve rolled 3")
    assert "The party wins after" in json.dumps(phone.view)
