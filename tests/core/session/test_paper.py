import pytest

from ebbtide import Campaign, Refusal
from ebbtide.exchange.sample import sample_state
from ebbtide.model.holdings import counts_of
from ebbtide.moves.paper import Mention, read_list
from ebbtide.session.paper import PaperGrid, draft_path
from ebbtide.session.recap import recap_of
from ebbtide.views.recap import as_markdown

POOLS = ["Spirit", "Synergy", "Focus", "Resilience"]
DWINDLE = ["Class", "Armor", "Contacts", "Preparation", "Wealth", "Trauma", "Healing", "XP"]


@pytest.fixture
def sample(tmp_path):
    """Ana has 20 HP, 9 of 11 Spirit, a d8 Class at Tier 3, 2 XP, Tide tables, 4 Common, and a debt of 2 checks."""
    with Campaign.create_from(tmp_path / "Sample.ebbtide", sample_state()) as campaign:
        yield campaign


def typed(campaign, **texts):
    """A grid with these of the first character's cells, or the party's, filled in."""
    grid = PaperGrid(campaign)
    for label, text in texts.items():
        grid.type(next(cell for cell in grid.cells.values() if cell.label == label), text)
    return grid


def ana_after(campaign, **texts):
    campaign.play(typed(campaign, **texts).move())
    return campaign.state.roster[0]


@pytest.mark.parametrize(
    ("games", "labels"),
    [
        (("tidal", "dwindle"), ["HP", *POOLS, *DWINDLE, "Items", "Purse", "Debts"]),
        (("tidal",), ["HP", *POOLS, "Items", "Purse"]),
        (("dwindle",), ["HP", *DWINDLE, "Items", "Purse", "Debts"]),
    ],
)
def test_each_game_has_its_own_cells_in_the_order_of_the_summary(tmp_path, games, labels):
    with Campaign.create_from(tmp_path / "One.ebbtide", sample_state(games)) as campaign:
        cells = PaperGrid(campaign).cells.values()
        assert [cell.label for cell in cells if cell.owner == campaign.state.roster[0].id] == labels
        assert any(cell.label == "Plot Points" for cell in cells) == ("dwindle" in games)


@pytest.mark.parametrize(
    ("text", "spirit"), [("4", 4), ("+2", 11), ("-3", 6), ("− 3", 6), (" 7/11 ", 7), ("0", 0), ("Full", 11)]
)
def test_a_number_is_outright_or_a_change(sample, text, spirit):
    assert ana_after(sample, Spirit=text).tidal.pools["spirit"].now == spirit


@pytest.mark.parametrize(
    ("text", "rank"), [("d6", 2), ("D4", 1), ("6", 2), ("4", 1), ("-1", 2), ("0", 0), ("spent", 0)]
)
def test_a_rank_is_typed_as_its_die(sample, text, rank):
    assert ana_after(sample, Class=text).rank("class", 3) == rank


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("+2 Kelp Tonic, -Rope", [("+", 2, "Kelp Tonic"), ("-", None, "Rope")]),
        ("+2 Kelp Tonic -Rope,", [("+", 2, "Kelp Tonic"), ("-", None, "Rope")]),
        ("Torch x3; Rope -1, 2x Net", [("", 3, "Torch"), ("-", 1, "Rope"), ("", 2, "Net")]),
        ("-Rope, 50 feet, +Key 7", [("-", None, "Rope, 50 feet"), ("+", None, "Key 7")]),
        ("+Half-moon charm", [("+", None, "Half-moon charm")]),
    ],
)
def test_a_list_is_read_as_a_gm_writes_it(text, mentions):
    assert list(read_list(text, ["Rope, 50 feet", "Key 7"])) == [Mention(*one) for one in mentions]


def test_items_purse_trauma_and_debts(sample):
    ana = ana_after(
        sample, Items="+2 Rope, -tide", Purse="-3 com, Prism 2", Trauma="1 4", Debts="-1 harb, Zed: a song, sung"
    )
    assert counts_of(ana.gear) == {"Rope": 2}
    assert ana.purse == {"Common": 1, "Prism": 2, "Loot": 1}
    assert ana.dwindle.trauma == (1, 4)
    assert [(one.creditor, one.in_words) for one in ana.dwindle.debts] == [
        ("the harbour master", "1 check"),
        ("Zed", "a song, sung"),
    ]
    ana = ana_after(sample, Trauma="-1 +2", Debts="-Zed, 0 harb")
    assert (ana.dwindle.trauma, [one.owed for one in ana.dwindle.debts]) == ((2, 4), [0, 0])


def test_a_number_that_is_both_a_die_and_a_rank_is_asked_about(sample):
    sample.do("tier 4")
    [reading] = typed(sample, Class="4").readings().values()
    assert "could be d4, or rank 4, which is d10" in reading.refusal


@pytest.mark.parametrize(("one", "many"), [("Torch", "torches"), ("Ruby", "Rubies"), ("Knife", "knives")])
def test_a_plural_adds_to_what_is_held_and_takes_from_it(sample, one, many):
    sample.do(f"Ana gets {one}")
    assert counts_of(ana_after(sample, Items=f"+4 {many}, -2 {many}").gear) == {"Tide tables": 1, one: 3}


def test_a_new_name_may_be_a_later_word_of_a_known_one_or_in_quotes(sample):
    assert counts_of(ana_after(sample, Items='+Pot, +2 "Pit"').gear) == {"Tide tables": 1, "Pot": 1, "Pit": 2}


def test_what_is_given_up_frees_its_slot_first(sample):
    assert ana_after(sample, Items="+Aa, +Bb, +Cc, +Dd, +Ee, -Tide tables").slots_used == 6


@pytest.mark.parametrize(
    ("label", "text", "cause"),
    [
        ("HP", "lots", "'lots' is not a number"),
        ("HP", "+1", "20 + 1 is 21. It must be from 0 to 20"),
        ("HP", "15/24", "Its maximum is 20, not 24"),
        ("Healing", "full", "'full' is not a number"),
        ("Items", "+Pitch", "Is 'Pitch' short for Pitch Pot?"),
        ("Class", "d12", "At Tier 3 it can be 0, d4, d6 or d8"),
        ("Trauma", "7", "The boxes are 1 to 6"),
        ("Trauma", "-2", "Box 2 is already empty"),
        ("Items", "-Rope", "Ana Marín has no Rope"),
        ("Items", "Tide tables", "Type +Tide tables"),
        ("Items", "+Aa, +Bb, +Cc, +Dd, +Ee", "0 of 6 item slots free"),
        ("Items", "+" + "x" * 300, "200"),
        ("Items", "+2 pit", "Is 'pit' short for Pitch Pot?"),
        ("Stash", "+3 com", "Is 'com' short for Common?"),
        ("Purse", "+3", "A name is missing"),
        ("Purse", "-5 Common", "has only 4 Common"),
        ("Purse", "+1 G", "could be Glimmer"),
        ("Debts", "-3 harbour", "only 2 checks"),
        ("Debts", "Zed", "How much is owed to Zed?"),
    ],
)
def test_a_bad_cell_names_its_cause_and_nothing_is_applied(sample, label, text, cause):
    before, grid = sample.state, typed(sample, XP="+1", **{label: text})
    [refusal] = [one.refusal for one in grid.readings().values() if one.refusal]
    assert cause in refusal
    with pytest.raises(Refusal):
        sample.play(grid.move())
    assert sample.state == before


def test_it_is_one_undo_and_reaches_the_recap(sample):
    sample.do("clock Alarm 4 shown")
    before = sample.state
    ana_after(
        sample,
        HP="0",
        Class="d4",
        Trauma="+3",
        XP="+2",
        Items="+Rope, -Tide",
        Debts="+3 Zed",
        Alarm="4",
        Stash="+5 Prism",
    )
    told = as_markdown(recap_of(sample, sample.state.party.session, players=False))
    for words in (
        "Ana Marín fell",
        "took a Trauma",
        "took Rope",
        "parted with Tide tables",
        "gained 2 XP",
        "Class went from a d8 to a d4",
        "debt to Zed, for 3 checks",
        "Alarm filled",
        "found 5 Prism",
    ):
        assert words in told
    sample.undo()
    assert sample.state == before


def test_a_kept_grid_says_what_has_changed_under_it(sample):
    typed(sample, HP="-2", XP="5").keep()
    assert PaperGrid(sample).changed_since() == ""
    sample.do("Ana set hp 11")
    assert PaperGrid(sample).changed_since().endswith(": Ana Marín's HP was 20/20 and is now 11/20.")
    sample.do("Ana delete")
    grid = PaperGrid(sample)
    assert "Ana Marín's XP is gone, so '5' is left out" in grid.changed_since()
    assert grid.typed == {}


def test_a_damaged_draft_gives_an_empty_grid(sample):
    typed(sample, HP="-2").keep()
    draft_path(sample).write_text('{"cells": 3')
    assert PaperGrid(sample).typed == {}
