"""What holds in a campaign of either game or of both."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ebbtide import Campaign, Refusal
from ebbtide.rules.registry import registry_of
from tests.party import party_state
from tests.playing import Playing, named
from tests.reading import pools, shells

KINDS = {"tidal": ("tidal",), "dwindle": ("dwindle",), "both": ("tidal", "dwindle")}
START = ("encounter Ambush add 2 Reef Crab", "start Ambush rolled 20 18 16 14 12 10")
OWN_LINES = {
    "tidal": ["Ana aim", "Ed damage 5 shrug", "Cy heavy Bo", "stash set prism 1", "Ana set focus 0"],
    "dwindle": ["Ana use wealth", "Ed damage 5 block 1", "Cy skill", "stash set loot 1", "Ana set xp 1"],
}
OWN_WORDS = {
    "tidal": ["Spirit", "Synergy", "Focus", "Resilience", "Common", "Prism", "Medium", "High"],
    "dwindle": ["rank", "Class", "XP", "Trauma"],
}


@pytest.fixture(params=KINDS)
def campaign(request, tmp_path):
    with Campaign.create_from(tmp_path / "Test.ebbtide", party_state(KINDS[request.param])) as campaign:
        yield campaign


def play(campaign, *lines):
    return "\n".join(said for line in lines for said in campaign.do(line))


def test_an_evening_is_played_in_the_words_of_its_own_games_and_undone(campaign):
    first = campaign.state
    award = "loot gain 3 xp 1" if first.plays("dwindle") else "loot"
    lines = (*START, "Bo stun for 1", "next", "enemies damage 99", "Di heal 3", "end", award, "long rest")
    log = play(campaign, *lines)
    assert (campaign.state.party.aftermath.won, named(campaign.state, "Di").hp) == (True, 12)
    for game, words in OWN_WORDS.items():
        assert any(word in log for word in words) == first.plays(game)
    play(campaign, *["undo"] * len(lines))
    assert (campaign.state.party, campaign.state.characters) == (first.party, first.characters)


def test_damage_and_rests_go_through_the_games_that_are_on(campaign):
    tidal, dwindle = campaign.state.plays("tidal"), campaign.state.plays("dwindle")
    play(campaign, f"Ed damage 9 {'shrug' * tidal} {'block 2' * dwindle}", "short rest")
    assert named(campaign.state, "Ed").hp == 24 - 9 + (1 + 3) * tidal + 2 * dwindle
    bo = named(campaign.state, "Bo")
    assert (pools(bo)[0], bo.rank("class", 3)) == (5 if tidal else 1, 3 if dwindle else 2)


@pytest.mark.parametrize("game", OWN_LINES)
def test_a_game_has_its_moves_only_while_it_is_on(campaign, game):
    for line in OWN_LINES[game]:
        if campaign.state.plays(game):
            assert campaign.do(line)
        else:
            with pytest.raises(Refusal):
                campaign.do(line)


@pytest.mark.parametrize(
    "line",
    [
        *["Bo second wind rolled 4", "Ed damage 9 shrug block 4", "Di assist Di", "Bo heal 1d6 rolled 7"],
        *["Bo heal 1d6 rolled 3 3", "Ana set hp 21", "start Ambush", "new character Bo", "Ana forge boost"],
    ],
)
def test_a_refusal_changes_nothing(campaign, line):
    play(campaign, *START)
    before, last = msgspec.json.encode(campaign.state), campaign.next_undo()
    with pytest.raises(Refusal):
        campaign.do(line)
    assert (msgspec.json.encode(campaign.state), campaign.next_undo()) == (before, last)


@pytest.mark.parametrize("game", OWN_LINES)
def test_turning_a_game_off_and_on_again_loses_nothing(table, game):
    table.do(*START, *OWN_LINES["tidal"], *OWN_LINES["dwindle"], "Di assist Cy", "Ana contact Pell", "Cy prepare Rope")
    expected, before = Playing(table.state), table.state
    table.do(f"game {game} off")
    # Dwindle has these only while it is played alone.
    assert registry_of(table.state).moves.keys() - {"break", "mend"} < registry_of(before).moves.keys()
    for one in (table, expected):
        one.do("next", "Di heal 2", "Cy prone")
    table.do(f"game {game} on")
    assert table.state == expected.state


def test_the_last_game_cannot_be_turned_off(table):
    table.do("game tidal off")
    assert "Tidal Blades, Dwindle or both" in table.refuses("game dwindle off")


_SPENDING = [
    *["aim", "shield", "infusion", "precision", "second wind", "unbreakable", "push", "assist Cy", "stance enhanced"],
    *["heavy Ed elemental surge critical shrug", "spell spend 3", "spend focus 2", "regain spirit 9", "short rest"],
    *["set max focus 2", "give stash 2 prism", "give Cy 1 common", "eat fig"],
]
_LINES = st.builds("{} {}".format, st.sampled_from(["Ana", "Bo", "Di"]), st.sampled_from(_SPENDING)) | st.sampled_from(
    ["next", "stash give Bo 3 prism", "stash give Ana 2 common", "party stun unbreakable"]
)


@settings(max_examples=30)
@given(st.lists(_LINES, min_size=15, max_size=40))
def test_pools_stay_in_bounds_and_handing_over_makes_no_shells(lines):
    table = Playing(party_state())
    table.do(*START, "stash set common 20", "stash set prism 9", "stash set Golden Fig 2")
    for line in lines:
        try:
            table.do(line)
        except Refusal as refusal:
            # The last check of every move would also stop a pool at its bounds, but no rule may lean on that.
            assert "must be from" not in str(refusal)
        roster = table.state.roster
        assert all(0 <= points.now <= points.most for one in roster for points in one.tidal.pools.values())
        purses = [table.state.party.goods, *(one.goods for one in roster)]
        assert tuple(map(sum, zip(*map(shells, purses), strict=True))) == (20, 9, 0)
