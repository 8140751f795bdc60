from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ebbtide.model.item import own_weapon
from ebbtide.rules.registry import odds
from tests.party import party_state
from tests.playing import Playing
from tests.reading import ODDS, pools, shells

STASH = ("stash set common 20", "stash set prism 9", "stash set glimmer 1")
GLAIVE = ("Shell glaive", "1d8+2")


@pytest.fixture(autouse=True)
def stocked(table):
    table.do(*STASH)


@pytest.mark.parametrize(
    ("words", "left", "weapon", "points"),
    [
        ("rolled 16", (12, 3, 0), own_weapon(*GLAIVE, tier=3), (4, 7, 6, 8)),
        ("rolled 15 40", (12, 3, 1), own_weapon(*GLAIVE), (4, 7, 6, 8)),
        ("save rolled 3 1", (16, 6, 1), own_weapon(*GLAIVE), (4, 7, 6, 7)),
        ("rolled 3 41", (12, 3, 0), own_weapon(*GLAIVE, jammed=True), (4, 7, 6, 8)),
        ("save rolled 3 80", (12, 3, 0), own_weapon(*GLAIVE), (1, 7, 6, 8)),
        ("rolled 3 81", (12, 3, 0), own_weapon(*GLAIVE, shattered=True), (4, 7, 6, 8)),
        ("save share Ana 5 rolled 3 95", (12, 3, 0), own_weapon(*GLAIVE), (1, 2, 6, 8)),
        ("rolled 3 96", (20, 9, 1), own_weapon(*GLAIVE), (6, 7, 6, 8)),
        ("recover rolled 3 00", (20, 9, 1), own_weapon(*GLAIVE), (6, 7, 6, 8)),
    ],
)
def test_each_outcome_of_an_ultra_jump(table, words, left, weapon, points):
    table.do("Ana set spirit 4", f"Ana forge ultra {words}")
    assert shells(table.state.party.stash) == left
    assert table["Ana"].weapons == (weapon,)
    assert pools(table["Ana"]) == points


def test_each_step_has_its_price_and_may_bring_new_dice(table):
    table.do("Ana forge rolled 11")
    assert shells(table.state.party.stash) == (20, 6, 1)
    assert "starts from Tier 1" in table.refuses("Ana forge ultra")
    table.do("Ana forge dice 2d8 + 2 rolled 11")
    assert (shells(table.state.party.stash), table["Ana"].weapons[0].deals) == ((20, 6, 0), "2d8+2")
    assert "already Tier 3" in table.refuses("Ana forge")


def test_without_a_name_it_takes_the_first_weapon_that_can_rise(table, edit):
    edit("Ana", "weapons", (own_weapon("Glaive", tier=3), own_weapon("Knife")))
    table.do("Ana forge rolled 20")
    assert [weapon.tier for weapon in table["Ana"].weapons] == [3, 2]


def test_shells_come_from_the_purse_and_then_the_stash(table):
    table.do("Ana set prism 2", "Ana forge rolled 1 96")
    assert (shells(table["Ana"].purse), shells(table.state.party.stash)) == ((0, 2, 0), (20, 9, 1))
    table.do("Ana forge rolled 20")
    assert (shells(table["Ana"].purse), shells(table.state.party.stash)) == ((0, 0, 0), (20, 8, 1))


def test_too_few_shells_are_named(table):
    table.do("stash set prism 5")
    assert table.refuses("Ana forge ultra").endswith("Ana Marín and the stash have 5 Prism.")


def test_there_is_no_unstable_save_where_there_was_no_tax(table):
    table.do("Ana forge save rolled 1 40")
    assert (shells(table.state.party.stash), pools(table["Ana"])) == ((20, 9, 1), (8, 7, 6, 8))


def test_the_questions_come_in_the_order_of_the_rules(table):
    answers, asked = {}, []
    for answer in ((2,), True, (3,), True, (4,), (50,), True, (90,), True, {1: 2, 3: 3}, False):
        (question,) = table.asks("Ana forge", answers)
        asked.append(question.word or question.label)
        answers[question.key] = answer
    matrix, split = "Failure Matrix", "Who gives the 5 Synergy?"
    assert asked == ["Forge", "reroll", "Forge", "surge", "Forge", matrix, "recover", matrix, "save", split, "save"]
    assert table.asks("Ana forge", answers) == []


def test_the_team_splits_five_synergy_freely(table):
    assert "add up to 5" in table.refuses("Ana forge save share Cy 4 rolled 1 90")
    assert "has 1" in table.refuses("Ana forge save share Bo 5 rolled 1 90")
    table.do("Ana forge save share Bo 1 share Cy 4 rolled 1 90")
    assert [pools(one)[1] for one in table.state.roster] == [7, 0, 2, 8, 8]


def test_a_team_with_too_little_synergy_cannot_save(table):
    table.do("Cy, Di and Ed absent", "Ana set synergy 3", "Ana forge save rolled 1 90")
    assert table["Ana"].weapons[0].shattered


@pytest.mark.parametrize(("better", "shattered"), [(False, True), (True, False)])
def test_the_second_d100_stands_or_by_house_rule_the_better(table, house, better, shattered):
    house("tidal.forge.keep_better_save", better)
    table.do("Ana forge recover rolled 1 50 90")
    assert table["Ana"].weapons[0] == own_weapon(*GLAIVE, jammed=not shattered, shattered=shattered)


def test_the_gm_clears_a_jam_and_a_recovery_mission(table):
    table.do("Ana forge rolled 1 50", "Ana unjam", "Ana forge rolled 1 90", "new session")
    assert "Recovery Mission for Shell glaive" in table.log
    table.do("Ana mission")
    assert table["Ana"].weapons == (own_weapon(*GLAIVE),)


@pytest.mark.parametrize(
    ("case", "words", "recovers"),
    [
        ("no options", "", ()),
        ("2 Spirit and 4 allies", "boost allies", ()),
        ("and the Focus reroll", "boost allies reroll", ()),
        ("and Forge Recovery on Collapse or Shattered", "boost allies reroll", ("collapse", "shattered")),
        ("and Willpower Surge", "boost allies reroll surge", ("collapse", "shattered")),
    ],
)
def test_the_exact_odds_of_an_ultra_jump(table, case, words, recovers):
    expected = ODDS["ultra_jump_against_15_with_spirit_3_and_forge_trait_1"][case]
    found = odds(
        table.state,
        table.call(f"Ana forge ultra {words}"),
        decide=lambda offer: offer.word == "recover" and offer.about in recovers,
    )
    assert found == {outcome.lower(): Fraction(chance) for outcome, chance in expected.items()}


@settings(max_examples=60)
@given(st.integers(0, 9), st.booleans(), st.booleans(), st.integers(1, 100))
def test_shells_are_never_created_or_lost_outside_the_rules(in_purse, ultra, save, d100):
    table = Playing(party_state())
    table.do(*STASH, f"Ana set prism {in_purse}", f"Ana forge {'ultra' * ultra} {'save' * save} rolled 1 {d100}")
    tax = ((4, 3, 0) if save else (8, 6, 0)) if ultra else (0, 0, 0)
    lost = tax if d100 <= 40 else (0, 0, 0) if d100 > 95 else (8, 6, 1) if ultra else (0, 3, 0)
    held = map(sum, zip(shells(table["Ana"].purse), shells(table.state.party.stash), lost, strict=True))
    assert tuple(held) == (20, 9 + in_purse, 1)
    assert shells(table["Ana"].purse)[1] == max(0, in_purse - lost[1])


def test_an_ultra_jump_takes_the_first_weapon_of_tier_1(table, edit):
    edit("Ana", "weapons", (own_weapon("Glaive", tier=2), own_weapon("Knife")))
    table.do("Ana forge ultra rolled 20")
    assert [weapon.tier for weapon in table["Ana"].weapons] == [2, 3]


def test_each_ally_adds_what_the_house_says(table, house):
    house("tidal.enhancements.allies.amount", 2)
    # 7, Spirit 3 and Forge Trait 1 make 11, and four allies add 8.
    table.do("Ana forge allies against 19 rolled 7")
    assert table["Ana"].weapons[0].tier == 2


def test_half_of_an_odd_tax_comes_back_rounded_down(table, house):
    house("tidal.forge.jump_tax", {"Common": 99})
    table.do("stash set common 99", "Ana forge ultra save rolled 3 1")
    assert table.state.party.stash["Common"] == 49


def test_a_save_that_cannot_be_paid_is_explained(table):
    table.do("Ana set spirit 0", "Ana forge save rolled 1 41")
    assert any(line.endswith("Ana Marín has 0.") and not line.startswith("Ana") for line in table.log.splitlines())


def test_only_the_first_jammed_weapon_is_cleared(table, edit):
    edit("Ana", "weapons", (own_weapon("Glaive"), own_weapon("Knife", jammed=True), own_weapon("Net", jammed=True)))
    assert table.refuses("Ana unjam Glaive") == "Ana Marín has no such Jammed weapon."
    table.do("Ana unjam")
    assert table["Ana"].weapons == (own_weapon("Glaive"), own_weapon("Knife"), own_weapon("Net", jammed=True))
