import pytest
from PySide6.QtWidgets import QApplication, QWidget

from ebbtide.model.character import Ability, Points, Rank
from ebbtide.model.item import Holding, own_weapon
from ebbtide.model.value import read
from tests.gui.driving import choose, click, click_row, fill, find, pick, press, texts, type_text
from tests.playing import named


@pytest.mark.parametrize(
    "edits",
    [
        {"Player": ("player", "Sam"), "Species or class": ("species", "Eel"), "Tier": ("tier", 2)},
        {"HP": ("hp", 7), "Max HP": ("max_hp", 30), "Initiative modifier": ("initiative", -2)},
        {"Notes": ("notes", "Seasick"), "GM secrets": ("secrets", "A spy"), "Prism": ("purse.Prism", 3)},
        {"Focus": ("tidal.pools.focus.now", 2), "Max Spirit": ("tidal.pools.spirit.most", 12)},
        {"Accuracy": ("tidal.accuracy", -1), "Evasion": ("tidal.evasion", 9), "Flat Armor": ("tidal.armor", 4)},
        {"Spirit rating": ("tidal.spirit_rating", 5), "Focus rating": ("tidal.focus_rating", 6)},
        {
            "Species bonus": ("tidal.species_bonus", 2),
            "Species Accuracy": ("tidal.species_accuracy", 3),
            "Forge trait": ("tidal.forge_trait", 4),
        },
        {"XP": ("dwindle.xp", 4), "Item slots": ("dwindle.slots", 8), "Wealth rank": ("dwindle.ranks.wealth.now", 1)},
    ],
    ids=lambda edits: next(iter(edits)),
)
def test_each_field_is_stored_as_one_move(roster, controller, edits):
    for name, (path, value) in edits.items():
        fill(roster, name, value)
        assert read(roster.chosen(), tuple(path.split("."))) == value
    assert len(controller.campaign.recent(10)) == len(edits)


def test_a_refused_edit_is_explained_and_its_text_is_kept(roster, controller):
    before = controller.state
    for name, typed in (("HP", 21), ("Name", "Bo"), ("Damage of weapon 1", "lots"), ("Wealth rank", 4)):
        was = find(roster, name).text()
        fill(roster, name, typed)
        # A number goes back, so that no meter shows what is not so.
        assert find(roster, name).text() == (typed if isinstance(typed, str) else was)
    assert controller.state == before
    causes = ("HP must be from 0 to 20", "already called", "damage of Shell glaive", "group's Tier")
    assert all(cause in notice for cause, notice in zip(causes, controller.notices, strict=True))


def test_half_typed_text_goes_to_the_character_that_it_was_typed_for(roster, controller):
    find(roster, "Player").setFocus()
    type_text("Sam")
    roster.reveal(named(controller.state, "Bo"))
    assert [one.player for one in controller.state.roster[:2]] == ["Sam", ""]
    assert find(roster, "Player").text() == ""


def test_pools_step_and_follow_a_lowered_maximum(roster):
    click(roster, "Spirit down")
    assert roster.chosen().tidal.pools["spirit"] == Points(7, 8)
    assert not find(roster, "Focus up").isEnabled()
    fill(roster, "Max Spirit", 5)
    assert find(roster, "Spirit").value() == 5


def test_the_usual_ceiling_is_a_hint_and_not_a_limit(roster):
    fill(roster, "Tier", 1)
    assert "Pools usually stop at 11 at Tier 1" in texts(roster)
    fill(roster, "Max Focus", 12)
    assert roster.chosen().tidal.pools["focus"].most == 12
    assert find(roster, "Focus: above 11")
    fill(roster, "Tier", 4)
    assert "usually" not in texts(roster)


@pytest.mark.parametrize(("fault", "move"), [("jammed", "unjam"), ("shattered", "mission")])
def test_a_weapons_fault_is_cleared_by_its_move(roster, controller, fault, move):
    click(roster, "+ Add weapon")
    type_text("Net gun\n")
    click(roster, f"{fault.title()} of weapon 1")
    click(roster, f"{fault.title()} of weapon 2")
    assert roster.chosen().weapons[1] == own_weapon("Net gun", **{fault: True})
    click(roster, f"{fault.title()} of weapon 2")
    assert [getattr(weapon, fault) for weapon in roster.chosen().weapons] == [True, False]
    assert controller.campaign.next_undo().move == move


def test_stats_skills_and_abilities_are_added_in_place(roster):
    click(roster, "+ Add stat")
    type_text("Wits\t-1\t")
    click(roster, "+ Add skill")
    pick(QApplication.activePopupWidget(), "Another…")
    roster.activateWindow()
    type_text("Sailing\t3\t")
    click(roster, "+ Add ability")
    type_text("Vines\n")
    fill(roster, "Rank of ability 1", 2)
    choose(roster, "Kind of ability 1", "Healing")
    ana = roster.chosen()
    assert (ana.stats, ana.dwindle.skills) == ({"Wits": -1}, {"Sailing": 3})
    assert ana.dwindle.abilities == (Ability("Vines", "healing", 2),)


def test_items_fill_slots_only_with_dwindle(roster, controller):
    fill(roster, "Item slots", 2)
    click(roster, "+ Add item")
    type_text("Rope\n")
    assert "2 of 2 slots used, one by Armor" in texts(roster)
    click(roster, "+ Add item")
    assert roster.chosen().gear == (Holding("Rope"),)
    assert "0 of 2 item slots free" in controller.notices[-1]
    controller.run_line("game dwindle off")
    click(roster, "+ Add item")
    assert len(roster.chosen().gear) == 2


def test_a_bought_rank_is_kept_apart_from_the_current_one(roster):
    fill(roster, "Bought Armor rank", 3)
    assert roster.chosen().dwindle.ranks["armor"] == Rank(1, 3)


@pytest.mark.parametrize(
    ("game", "words"),
    [("tidal", ("Spirit", "Prism", "Forge", "Jam", "Golden Fig")), ("dwindle", ("Wealth", "Loot", "slots", "XP"))],
)
def test_a_game_that_is_off_shows_nowhere(roster, controller, game, words):
    def seen():
        names = (one.accessibleName() for one in roster.findChildren(QWidget) if one.isVisible())
        return texts(roster) + " ".join(names)

    controller.run_line(f"game {game} off")
    assert [word for word in words if word in seen()] == []
    controller.undo()
    assert [word for word in words if word not in seen()] == []


def test_the_whole_sheet_fits_without_scrolling(roster):
    click_row(roster.list.view, 1)
    assert roster.size().toTuple() == (1280, 640)
    assert roster.page.verticalScrollBar().maximum() == roster.page.horizontalScrollBar().maximum() == 0


def test_tab_reads_down_the_sheet_and_everything_has_a_name(roster):
    find(roster, "Name").setFocus()
    names = []
    while (focus := QApplication.focusWidget()) is not roster.list.search:
        assert len(names) < 100, f"Tab never leaves {names[-5:]}"
        names.append(focus.accessibleName() or focus.text())
        press("Tab")
    order = ["Name", "Player", "HP", "Spirit", "Accuracy", "Weapon of weapon 1", "Class rank", "Notes", "+ Add item"]
    assert [name for name in names if name in order] == order
    assert names[names.index("Hand over…") + 1 :][:2] == ["Common", "Prism"]
    assert all(names)
