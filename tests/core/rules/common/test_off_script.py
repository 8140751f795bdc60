"""What players do that nobody prepared for, and the shorter ways to say what they did."""

import pytest

from ebbtide import Campaign
from ebbtide.model.character import POOLS, Points
from ebbtide.model.enemy import Enemy
from ebbtide.model.item import own_weapon
from ebbtide.model.power import Power, Step
from ebbtide.moves.move import call
from tests.party import party_state
from tests.playing import Playing, changing, writing


@pytest.fixture
def fight(table):
    table.do("encounter Reef Ambush add 2 Reef Crab", "start Reef Ambush level medium rolled 20 18 16 14 12 5")
    return table


def foes(table):
    return [foe.name for foe in table.state.foes]


def test_the_next_room_counts_its_rounds_from_now(fight):
    fight.do("encounter Night Raid add Brine Stalker", "encounter Night Raid add 1d4 Reef Crab round 2")
    fight.do(*["next"] * 7, "add encounter Night Raid rolled 1")
    assert (fight.state.fight.round, foes(fight)[2:]) == (2, ["Brine Stalker"])
    assert fight["Night Raid"].id in fight.state.party.played
    fight.do(*["next"] * 7, "next rolled 3 10")
    assert (fight.state.fight.round, len(foes(fight))) == (3, 6)


def test_an_encounter_counts_as_played_in_the_game_session_in_which_it_ends(fight):
    fight.do("pause", "new session", "resume Reef Ambush", "end")
    assert fight.state.party.played == {fight["Reef Ambush"].id: 2}


def test_someone_made_up_is_not_scaled_and_can_be_kept_afterwards(table):
    table.do("add new Eel hp 12 evasion 11 damage 1d6 level high")
    assert (table["Eel"].hp, table["Eel"].evasion) == (12, 11)
    assert "Eel" not in [enemy.name for enemy in table.state.enemies.values()]
    table.do("Eel damage 5", "end", "bestiary keep Eel")
    assert (table["Eel"].hp, table["Eel"].attacks[0].damage) == (12, "1d6")
    table.refuses("bestiary keep Eel")


def test_of_two_unprepared_enemies_with_one_name_the_later_is_kept(table):
    table.do("add new Eel hp 12 level high", "end", "add new Eel hp 20 level high", "bestiary keep Eel", "end")
    assert table["Eel"].hp == 20


def test_dice_stand_for_a_count(fight):
    fight.do("add 1d4+1 Reef Crab rolled 2")
    assert len(foes(fight)) == 2 + 3
    fight.do("Bo stun for 1d4 rounds rolled 3")
    assert "for 3 rounds" in fight.log
    assert "1d4-1 gives 0 to 3" in fight.refuses("add 1d4-1 Reef Crab").replace("−", "-")
    fight.do("end", "encounter Pool add 1d6 Reef Crab", "start Pool rolled 5")
    assert len(foes(fight)) == 5


def test_a_foe_is_renamed_but_not_to_a_name_in_use(fight):
    fight.do("Reef Crab 1 rename Pinchy")
    assert foes(fight) == ["Pinchy", "Reef Crab 2"]
    assert "already called Bo" in fight.refuses("Pinchy rename Bo")


def test_reinforcements_are_delayed_or_skipped(table):
    table.do("encounter Late add Reef Crab", "encounter Late add Brine Stalker round 2")
    table.do("start Late with Ana rolled 20 1", "next", "next reinforcements delay")
    assert "Delayed until round 3" in table.log
    table.do("reinforcements skip", *["next"] * 4)
    assert foes(table) == ["Reef Crab"]


@pytest.mark.parametrize(
    ("name", "line"),
    [("New Guard", "add New Guard"), ("Newt", "add new"), ("Encounter Bot", "add encounter bot"), ("D20", "add D20")],
)
def test_a_new_word_swallows_no_enemy(fight, name, line):
    fight.do(call("save", entity=Enemy(0, name)), line)
    assert foes(fight)[-1] == name


def test_a_new_word_swallows_no_target_or_encounter(table):
    table.do(call("save", entity=Enemy(0, "Extra Guard")), "encounter Dance with Bo add Extra Guard")
    table.do("start Dance with Bo", "Cy attack extra rolled 2")
    assert "misses Extra Guard" in table.log
    assert len(table.state.in_play) == 5


def test_a_house_rule_keeps_its_word(fight):
    fight.do(call("house rules", house_rules={"common.conditions.pause": {"name": "Pause"}}), "Bo pause")
    assert [effect.name for effect in fight["Bo"].effects] == ["Pause"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("party check 15 rolled 15 15 15 2 2", "The group succeeds. 3 of 5"),
        ("party check 15 rolled 15 15 14 2 2", "The group fails. 2 of 5"),
        ("Ana, Bo check 15 rolled 15 2", "The group succeeds. 1 of 2"),
        ("Ana check 15 advantage rolled 3 15", "passes"),
        ("Ana check 15 disadvantage rolled 3 15", "fails"),
        ("Ana check 15 advantage disadvantage rolled 20 3 14", "fails"),
        ("Ana check versus Bo rolled 9 10", "Bo wins against Ana Marín"),
        ("Ana check versus Reef Crab 1 bonus 1 rolled 9 10", "It is a tie"),
        ("Reef Crab 1 check 12 rolled 12", "Reef Crab 1 passes"),
        ("Reef Crab 1 save 12 bonus 2 rolled 9", "Reef Crab 1 fails the save"),
    ],
)
def test_checks(fight, line, said):
    fight.do(line)
    assert said in fight.log


def test_with_dwindle_alone_a_check_is_a_skill_check():
    table = Playing(party_state(("dwindle",)))
    table.do(writing(table["Ana"], ("dwindle", "skills"), {"Prowler": 2}), "Ana, Bo check Prowler 15 rolled 10 5 3")
    assert "The group succeeds. 1 of 2" in table.log
    table.do("Ana check Prowler versus Bo rolled 10 5 14", "add new Eel")
    assert "Enemies do not roll" in table.refuses("Eel check 10")


def test_a_smith_forges_anothers_weapon(table):
    table.do(writing(table["Ana"], ("weapons",), (own_weapon("Bow"),)), "stash set prism 6")
    table.do(writing(table["Bo"], ("weapons",), (own_weapon("Net", "1d6+1"), own_weapon("Club"))))
    spirit = table["Ana"].tidal.pools["spirit"].now
    assert [question.default for question in table.asks("Ana forge for Bo rolled 19")] == ["1d8+1"]
    table.do("Ana forge for Bo boost rolled 19", "Ana forge Club for Bo rolled 1 50")
    assert table["Bo"].weapons == (own_weapon("Net", "1d6+1", 2), own_weapon("Club", jammed=True))
    assert (table["Ana"].weapons, table["Ana"].tidal.pools["spirit"].now) == ((own_weapon("Bow"),), spirit - 2)


def test_a_weapon_changes_hands_as_it_is(table):
    glaive = own_weapon("Shell glaive", "1d10", 2, jammed=True)
    table.do(writing(table["Ana"], ("weapons",), (glaive,)))
    table.do("Ana give stash Shell glaive", "stash give Cy Shell glaive", "Cy give Bo Shell glaive")
    assert (table["Ana"].weapons, table["Bo"].weapons[-1]) == ((), glaive)


def test_levelling_up(table):
    table.do(call("save", entity=Power(0, "Spark", steps=(Step("damage", "1"),))), "new character Gil", "Gil damage 3")
    assert "Usually to 15" in [question.detail for question in table.asks("Gil level up")]
    table.do("Gil level up hp 16 spirit 11 learn Spark")
    gil = table["Gil"]
    assert (gil.tier, gil.hp, gil.max_hp, gil.powers[0].name) == (2, 13, 16, "Spark")
    assert [(points.now, points.most) for points in gil.tidal.pools.values()] == [(11, 11), (8, 8), (8, 8), (8, 8)]


def test_a_line_may_level_up_with_a_power_that_is_not_offered(table):
    table.do("new power Gnaw: 1d6 damage.", "teach Gnaw to Reef Crab", "Bo level up learn Gnaw")
    assert table["Bo"].powers[-1].name == "Gnaw"


def test_a_called_total_is_what_reaches_the_armor(fight):
    fight.do("Reef Crab 1 set max hp 50", "Reef Crab 1 set hp 50", "Reef Crab 1 set armor 2")
    fight.do("Cy attack Reef Crab 1 dealing 11 rolled 14", "Cy attack Reef Crab 1 dealing 11 rolled 20")
    assert fight["Reef Crab 1"].hp == 50 - 9 - 9
    fight.do(
        writing(fight["Cy"], ("weapons",), (own_weapon("Bow"),)), "Cy attack Reef Crab 1 extra 2d4 rolled 14 1 2 3"
    )
    assert fight["Reef Crab 1"].hp == 32 - (6 - 2)


@pytest.mark.parametrize(("word", "lost"), [("half", 4), ("double", 18)])
def test_half_and_double(table, word, lost):
    table.do("Bo set max hp 40", "Bo set hp 40", "Bo set armor 0", f"Bo damage 9 {word}")
    assert table["Bo"].hp == 40 - lost


def test_a_lone_opponent_is_not_asked_for_and_a_spell_asks_whom_first(fight):
    assert [question.argument for question in fight.asks("Di spell")] == ["at"]
    assert [question.argument for question in fight.asks("Cy attack")] == ["target"]
    fight.do("Reef Crab 1 damage 99")
    assert [question.label for question in fight.asks("Cy attack")] == ["Attack"]
    fight.do("Cy attack rolled 2")
    assert "misses Reef Crab 2" in fight.log


def test_a_hit_without_a_weapon_says_why_it_is_small(fight):
    fight.do(writing(fight["Cy"], ("weapons",), ()), "Cy attack Reef Crab 1 rolled 18")
    assert "Cy has no weapon, and so deals 1." in fight.log


def test_like_enemies_attack_together_and_are_then_passed_over(table):
    table.do("encounter Pool add 6 Reef Crab", "start Pool level medium rolled 1 1 1 1 1 20", "Reef Crab 6 stun")
    table.do("Ana set armor 0", "Bo set armor 0", "party heal 99")
    assert len(table.asks("Reef Crab 1 volley")) == 5
    table.do("Reef Crab 1 volley Ana, Bo rolled 18 18 18 1 1 2 3 4")
    bonus = int(table["Reef Crab"].attacks[0].damage.partition("+")[2] or 0)
    assert [table[name].max_hp - table[name].hp for name in ("Ana", "Bo")] == [2 + 4 + 2 * bonus, 3 + bonus]
    table.do("next")
    assert table.state.fight.current.who in table.state.characters
    table.do(*["next"] * 6)
    assert "Reef Crab 2 is up" in table.log


def test_a_new_character_is_whole_whichever_number_comes_first(table):
    table.do("new character Gil", "new character Hal", "new character Ivy")
    table.do(
        changing(table["Gil"], max_hp=28), changing(table["Hal"], hp=18), "Ivy set max hp 28", "Ivy set max focus 11"
    )
    assert [(table[name].hp, table[name].max_hp) for name in ("Gil", "Hal", "Ivy")] == [(28, 28), (18, 18), (28, 28)]
    assert table["Ivy"].tidal.pools["focus"].now == 11
    table.do("Gil damage 1", changing(table["Gil"], max_hp=30))
    assert (table["Gil"].hp, table["Gil"].max_hp) == (27, 30)


@pytest.mark.parametrize("pool", POOLS)
def test_a_new_characters_pool_takes_its_maximum_along(table, pool):
    table.do("new character Gil", "new character Hal")
    table.do(writing(table["Gil"], ("tidal", "pools", pool, "now"), 11), f"Hal set {pool} 11")
    assert table["Gil"].tidal.pools[pool] == table["Hal"].tidal.pools[pool] == Points(11, 11)
    assert "11" in table.refuses(f"Hal set {pool} 12")


@pytest.mark.parametrize("word", ["versus", "vs", "vs.", "against"])
def test_an_opposed_check_has_several_spellings_and_a_number_is_still_a_number(table, word):
    table.do(f"Ana check advantage {word} Bo rolled 3 12 11")
    assert "Ana Marín wins against Bo by 1." in table.log
    table.do("Ana check vs 15 advantage rolled 3 15")
    assert "passes" in table.log


def test_any_of_the_ten_skills_can_be_checked_as_a_group():
    table = Playing(party_state(("dwindle",)))
    table.do("Ana, Bo check Thief 15 rolled 15 3")
    assert "Ana Marín passes their Thief Check" in table.log


@pytest.mark.parametrize("first", ["new session", "improvise"])
def test_prep_is_not_a_game_session(tmp_path, first):
    with Campaign.create(tmp_path / "New.ebbtide") as campaign:
        for line in ("new character Gil", first, "new session"):
            campaign.do(line)
        assert [entry.session for entry in campaign.recent(3)] == [2, 1, 0]
