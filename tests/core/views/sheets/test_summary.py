import pytest
from msgspec.structs import replace

from ebbtide.exchange.sample import sample_state
from ebbtide.model.character import POOLS
from ebbtide.model.value import write
from ebbtide.views.common.blocks import Boxes, Ladder
from ebbtide.views.sheets.summary import blank_summary, character_summary
from tests.paper import blocks_in, said
from tests.party import party_state
from tests.playing import named


def summary(state, name, blank=False):
    return character_summary(state, named(state, name), blank)


def with_rules(state, rules):
    return write(state, ("party", "house_rules"), rules)


def test_rolls_are_worked_out_with_their_own_numbers():
    cy = said(summary(sample_state(), "Cy"))
    # Accuracy 5 and 1 for species; Spirit 1; Focus 3; Agility 3; Sneaking at rank 3; Tier 3.
    for roll in ("Attack d20+6", "Heavy Attack d20+4", "Spirit Check d20+1", "Focus Check d20+4", "Agility d20+3"):
        assert roll in cy
    assert "Sneaking d20+d8" in cy
    assert "Second Wind Heal 1d6+3 HP" in cy
    assert "Forge d20+4" in said(summary(sample_state(), "Ana"))


def test_every_spend_is_listed_with_its_cost(table):
    words = said(summary(table.state, "Bo"))
    spends = table.state.rules.tidal.spends.values()
    assert len(spends) == 17
    for spend in spends:
        assert f"{spend.cost} {'pt' if spend.cost == 1 else 'pts'} {spend.name}" in words


def test_house_rules_reach_the_summary(table):
    howl = {"name": "Storm Howl", "pool": "spirit", "cost": 4, "effect": "damage", "dice": "2d8"}
    rules = {"tidal.spends.aim.cost": 2, "tidal.spends.howl": howl, "dwindle.dwindles_on": 1}
    words = said(summary(with_rules(table.state, rules), "Bo"))
    assert "2 pts Aim Carefully" in words
    assert "4 pts Storm Howl +2d8 on your next attack" in words
    assert "on 1, cross that die off" in words


@pytest.mark.parametrize("half_up", [False, True])
def test_the_short_rest_on_paper_is_what_play_gives(table, half_up):
    table.state = with_rules(table.state, {"tidal.round_half_up": half_up})
    words = said(summary(table.state, "Bo"))
    table.do("short rest")
    # Bo had 1 in each pool.
    gains = [f"{pool.title()} +{table['Bo'].tidal.pools[pool].now - 1}" for pool in POOLS[:3]]
    assert f"Short Rest: {', '.join(gains)}, Resilience full" in words


def test_boxes_show_what_is_spent_unless_they_are_blank(table):
    def boxes(blank):
        return [(one.count, one.crossed) for one in blocks_in(summary(table.state, "Bo", blank), Boxes)]

    assert boxes(blank=False) == [(26, 4), (8, 7), (6, 5), (7, 6), (8, 7)]
    assert boxes(blank=True) == [(26, 0), (8, 0), (6, 0), (7, 0), (8, 0)]


def test_ladders_show_the_rank_left_and_respect_the_tier(table):
    def ladders():
        return [(one.owned, one.rank) for one in blocks_in(summary(table.state, "Ana"), Ladder)]

    table.do("Ana use wealth rolled 2")
    assert ladders() == [(3, 3), (1, 1), (3, 3), (1, 1), (2, 1)]
    table.state = write(table.state, ("party", "tier"), 2)
    assert ladders() == [(2, 2), (1, 1), (2, 2), (1, 1), (2, 1)]


def test_the_once_a_scene_box_follows_the_surge(table):
    assert "[ ] once a scene" in said(summary(table.state, "Cy"))
    table.do("Cy check 20 surge rolled 2 3")
    assert "[x] once a scene" in said(summary(table.state, "Cy"))
    assert "[ ] once a scene" in said(summary(table.state, "Cy", blank=True))


def test_belongings_and_ties_are_there_but_secrets_are_not():
    state = sample_state()
    ana, bo = said(summary(state, "Ana")), said(summary(state, "Bo"))
    for words in ("Tide tables", "2 of 6 slots", "Common 4", "the harbour master 2 checks", "Pell the lamplighter"):
        assert words in ana
    assert "Riptide Cut 8 damage" in ana
    assert "Pearl Witch" in named(state, "Ana").secrets
    for secret in ("Pearl Witch", "pickled limes", "Sister Oakum"):
        assert secret not in ana
    assert "Net gun weapon Tier 1, range 1 1d4 [x] Jammed" in bo
    assert "[ ] 1 [x] 2 [ ] 3" in bo


def test_a_full_trauma_tier_raises_the_printed_target(table):
    hurt = write(table["Bo"], ("dwindle", "trauma"), (4, 5))
    assert "Reach 17 (Trauma)" in said(character_summary(table.state, hurt))


@pytest.mark.parametrize(
    ("game", "others"),
    [
        ("tidal", ["Dwindle", "Trauma", "Wealth", "Loot", "slots", "teawagon"]),
        ("dwindle", ["Tidal", "Spirit", "Evasion", "Common", "Jammed", "dehleez"]),
    ],
)
def test_a_game_that_is_off_shows_nowhere(game, others):
    both = sample_state()
    alone = replace(both, party=replace(both.party, games=(game,)))
    assert all(word in said(summary(both, "Ana")) for word in others)
    for sheet in (summary(alone, "Ana"), blank_summary(alone)):
        assert [word for word in others if word in said(sheet)] == []


def test_the_blank_sheet_has_formulas_and_nobody_in_it():
    words = said(blank_summary(party_state()))
    assert "Attack d20 + Accuracy" in words
    assert "1d6 + Tier HP" in words
    assert "Marín" not in words
    assert "8 / 8" not in words


def test_a_printed_number_is_the_one_that_is_rolled_and_each_tier_says_whose_it_is():
    # Cy has Accuracy 5, and 1 more for their species.
    cy = said(summary(sample_state(), "Cy"))
    assert all(
        words in cy for words in ("Accuracy +6", "Attack d20+6", "character Tier", "Group Tier 3 caps every rank")
    )


def test_what_dwindle_keeps_is_on_paper(table):
    table.do("game tidal off", "Ana gets 3 Torch", "Ana resource Arrows 2", "Ana background Sailor")
    table.do('Ana owes Odo "safe passage"', "Ana buy 1 for Skiff rolled 5")
    page = said(character_summary(table.state, table["Ana"]))
    wanted = ("Torch ×3", "Arrows d6", "Backgrounds: Sailor", "Odo safe passage", "Owns: Skiff", "Shell glaive 1d8+2")
    assert [words for words in wanted if words not in page] == []
