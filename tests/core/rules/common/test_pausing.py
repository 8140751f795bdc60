from random import Random

import pytest
from msgspec.structs import replace

from ebbtide import Campaign
from ebbtide.model.power import Known, Power, Step, Uses
from ebbtide.moves.move import call
from ebbtide.views.overview import overview
from tests.party import party_state
from tests.playing import Playing, changing

AMBUSH = "start Reef Ambush with Ana, Bo level medium rolled 20 15 5"


def prepared(table):
    table.do("encounter Reef Ambush add 2 Reef Crab", "encounter Night Raid add Brine Stalker")
    return table


@pytest.fixture(autouse=True)
def encounters(table):
    prepared(table)


def effects(table, name):
    return [effect.name for effect in table[name].effects]


def shown(table):
    return overview(table.state)


def test_a_split_party_fights_two_fights_by_turns(table):
    table.do(AMBUSH, "next", "pause", "start Night Raid with Cy, Di rolled 20 15 5", "pause")
    assert (shown(table)["fight"], shown(table)["paused"]) == (None, ["Reef Ambush", "Night Raid"])
    table.do("resume Reef Ambush")
    fight = shown(table)["fight"]
    assert [one["name"] for one in fight["combatants"]] == ["Ana Marín", "Bo", "Reef Crab 1", "Reef Crab 2"]
    assert fight["turn"] == "Bo"
    table.do("resume Night Raid")
    assert (shown(table)["fight"]["turn"], shown(table)["paused"]) == ("Cy", ["Reef Ambush"])


def test_difficulty_reads_only_those_who_fight(table):
    table.do("long rest", "Cy set focus 0", "start Reef Ambush with Ana, Bo")
    assert shown(table)["fight"]["level"] == "High"


def test_a_timer_waits_while_its_bearer_fights_elsewhere(table):
    table.do(AMBUSH, "Bo stun for 1 round", "pause")
    assert effects(table, "Bo") == ["Stun"]
    table.do("start Night Raid with Bo rolled 20 5")
    assert (effects(table, "Bo"), shown(table)["fight"]["turn"]) == ([], "Bo")
    table.do(*["next"] * 5, "end", "long rest", "new session", "resume Reef Ambush", "next")
    assert "Bo loses their turn to Stun" in table.log
    table.do("next", "next")
    assert effects(table, "Bo") == []


def test_what_is_cured_while_paused_stays_cured(table):
    table.do(AMBUSH, "Bo stun for 3 rounds", "pause", "Bo clear stun", "resume")
    assert effects(table, "Bo") == []


def test_a_scenes_uses_are_kept_until_a_rest(table):
    table.do(call("save", entity=Power(0, "Spark", uses=Uses(1, "scene"), steps=(Step("damage", "1"),))))
    table.do(changing(table["Ana"], powers=(Known("Spark"),)), AMBUSH)
    table.do("Ana cast Spark on Reef Crab 1", "Ana check 30 surge rolled 2 2", "pause", "new scene", "resume")
    assert "no use of Spark left" in table.refuses("Ana cast Spark on Reef Crab 1")
    table.do("pause", "short rest", "new scene", "resume", "Ana cast Spark on Reef Crab 1")
    assert "has used Willpower Surge" in table.refuses("Ana check 30 surge rolled 2 2")


def test_whoever_is_away_or_deleted_has_left(table):
    table.do(AMBUSH, "Ana stun for 2 rounds", "pause", "Ana delete", "Bo absent", "resume", "next")
    assert [one["name"] for one in shown(table)["fight"]["combatants"]] == ["Reef Crab 1", "Reef Crab 2"]
    table.do("Bo join")
    assert shown(table)["fight"]["combatants"][0]["name"] == "Bo"


def test_one_encounter_can_be_paused_twice(table):
    table.do(AMBUSH, "pause", AMBUSH, "pause")
    assert shown(table)["paused"] == ["Reef Ambush", "Reef Ambush 2"]


def test_a_new_game_session_names_the_fights_that_are_open(table):
    table.do(AMBUSH, "pause", "start Night Raid", "new session")
    assert "Still open: Night Raid is in round 1." in table.log
    assert "Still open: Reef Ambush is paused in round 1." in table.log


def test_it_is_stored_and_undone(campaign):
    for line in ("encounter Reef Ambush add 2 Reef Crab", AMBUSH, "Bo stun for 2 rounds"):
        campaign.do(line)
    before = campaign.state
    for line in ("pause", "improvise"):
        campaign.do(line)
    after = campaign.state
    campaign.close()
    with Campaign.open(campaign.path) as opened:
        assert opened.state == after
        opened.do("undo")
        opened.do("undo")
        assert replace(opened.state, last_id=0) == replace(before, last_id=0)


TIMERS = (
    "{} stun for 2 rounds",
    "{} prone for 1 round",
    "{} condition Dazed until the end of Bo's turn",
    "{} condition Marked until the start of Ana's turn",
)
ELSEWHERE = (
    ("new scene",),
    ("new session",),
    ("start Night Raid", "Ana stun for 1 round", "Bo prone until the end of Ana's turn", *["next"] * 9, "end"),
    ("start Night Raid with Cy, Di", *["next"] * 7, "end"),
    ("start Night Raid with Bo, Cy", "Bo stun for 3 rounds", "next", "pause"),
)


@pytest.mark.parametrize("seed", range(8))
def test_a_fight_goes_the_same_whatever_happens_while_it_is_paused(seed):
    random = Random(seed)
    straight, broken = (prepared(Playing(party_state())) for _ in range(2))
    for table in (straight, broken):
        table.do("long rest", AMBUSH, "Ana spend focus 2", "Ana aim")
    for _ in range(30):
        timer = random.choice(TIMERS).format(random.choice(["Ana", "Bo", "Reef Crab 1"]))
        line = random.choice([timer, "next", "next"])
        straight.do(line)
        if random.random() < 0.3:
            broken.do("pause", *random.choice(ELSEWHERE), "resume Reef Ambush")
        broken.do(line)
        assert broken.log == straight.log
        assert broken.state.fight == straight.state.fight
        assert [set(one.effects) for one in broken.state.in_play] == [
            set(one.effects) for one in straight.state.in_play
        ]
