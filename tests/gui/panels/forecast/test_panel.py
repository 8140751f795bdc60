from itertools import pairwise

import pytest
from PySide6.QtWidgets import QApplication, QScrollArea

from ebbtide.forecast.results import FIGHTS
from ebbtide.forecast.run import forecast_encounter
from ebbtide.moves.odds import percent
from ebbtide_gui.panels.forecast.panel import ForecastPanel
from ebbtide_gui.panels.forecast.runner import SEED
from tests.gui.driving import choose, click, fill, find, open_dialog, texts
from tests.inventing import new_power
from tests.playing import writing


@pytest.fixture
def panel(controller, crabs, shown, settled):
    panel = shown(ForecastPanel(controller))
    panel.show_encounter(crabs)
    return settled(panel)


def test_it_shows_the_forecast_and_says_that_it_is_a_model(controller, crabs, panel):
    forecast = forecast_encounter(controller.state, crabs, seed=SEED)
    assert find(panel, "Drain").accessibleDescription().startswith(percent(forecast.mean_drain))
    assert "Easy: the party wins 100%, and " in texts(panel)
    assert not any(folded in texts(panel) for folded in ("±", "10,000"))
    click(panel, "How sure is this?")
    assert "19 times in 20: win ±" in texts(panel)
    assert "Below the target of 20–35%" in texts(panel)
    assert "This is a model" in texts(panel)
    assert f"Down {percent(forecast.fates[3].down_rate)}. Ed:" in panel.view.fates.accessibleDescription()


def test_the_choices_and_the_level_reach_the_forecast(controller, crabs, panel, settled):
    before = controller.state
    choose(panel, "Party", "Rested")
    choose(panel, "Spending", "Lavish")
    click(panel, "How sure is this?")
    choose(panel, "Fights", f"{FIGHTS // 10:,}")
    panel.show_encounter(crabs, "low")
    choices = {"fights": FIGHTS // 10, "seed": SEED, "style": "lavish", "rested": True, "level": "low"}
    assert settled(panel).view.forecast == forecast_encounter(before, crabs, **choices)
    assert controller.state is before


def test_it_follows_edits_that_matter_and_no_others(controller, panel, settled):
    rounds = panel.view.forecast.mean_rounds
    controller.run_line("stash set prism 3")
    assert not panel.runner.busy
    controller.run_line('encounter "<b>Crabs</b>" add 4 "Reef Crab"')
    assert settled(panel).view.forecast.mean_rounds > rounds + 1


def test_it_follows_the_map(controller, crabs, panel, settled):
    rounds = panel.view.forecast.mean_rounds
    controller.run_line('encounter "<b>Crabs</b>" zone Quay, Pier, Deck, Mast, Top')
    far = settled(panel).view.forecast.mean_rounds
    # Both sides close one zone a turn, so nobody is in reach in the first round.
    assert far > rounds + 0.5
    controller.play(writing(controller.state.encounters[crabs], ("notes",), "Fog"))
    assert not panel.runner.busy
    controller.run_line('encounter "<b>Crabs</b>" place party in Top')
    assert settled(panel).view.forecast.mean_rounds == pytest.approx(rounds, abs=0.1)


def test_it_follows_what_an_item_does(controller, panel, settled):
    for name in ("Ana", "Bo", "Cy"):
        controller.run_line(f"{name} gets Millstone")
    rounds = settled(panel).view.forecast.mean_rounds
    controller.run_line("new item Millstone: While worn: -8 to attacks.")
    (millstone,) = controller.state.items.values()
    slowed = settled(panel).view.forecast.mean_rounds
    assert slowed > rounds + 0.2
    controller.play(writing(millstone, ("conditions",), ()))
    assert settled(panel).view.forecast.mean_rounds == pytest.approx(rounds, abs=0.1)


def test_it_names_a_new_clock_that_it_leaves_out(controller, panel, settled):
    controller.run_line('clock Tide 4 each round starts "<b>Crabs</b>"')
    assert "the clock Tide, which brings <b>Crabs</b>" in texts(settled(panel))


def test_with_nothing_to_forecast_it_says_what_to_do(controller, panel, settled):
    controller.run_line('encounter "<b>Crabs</b>" remove 4 "Reef Crab"')
    assert "<b>Crabs</b> has no enemies yet" in texts(settled(panel))
    assert not find(panel, "Auto-tune").isEnabled()
    panel.show_encounter(None)
    assert "Choose or make an encounter" in texts(panel)
    assert "Win" not in texts(panel)


def test_a_long_run_is_stopped_and_run_again(qtbot, controller, panel):
    click(panel, "How sure is this?")
    controller.run_line('encounter "<b>Crabs</b>" add 40 "Reef Crab"')
    with qtbot.waitSignal(panel.runner.slow):
        choose(panel, "Fights", f"{FIGHTS * 100:,}")
    click(panel, "Stop")
    assert "Stopped." in texts(panel)
    click(panel, "Run again")
    assert panel.runner.busy


def test_the_focus_goes_to_no_button_when_the_results_make_way(panel):
    click(panel, "How sure is this?")
    find(panel, "Fights").setFocus()
    panel.runner.slow.emit()
    assert QApplication.focusWidget() is panel.notice.parentWidget()


def test_auto_tune_is_applied_with_a_click_and_undone_in_one_step(controller, panel, settled):
    before = controller.state
    fill(panel, "Most chance of defeat", "2")
    click(panel, "Auto-tune")
    dialog = settled(open_dialog(panel))
    assert "aim Level (the drain is in the level's band of 20–35%, with defeat at 2% or less)" in texts(dialog)
    click(dialog, "Apply proposal 1")
    assert "Within the target" in texts(settled(panel))
    controller.undo()
    assert (controller.state.encounters, controller.state.enemies) == (before.encounters, before.enemies)


def test_dwindle_alone_gets_the_forecast_in_ranks_and_keeps_the_exact_odds(controller, panel, settled):
    controller.run_line("game tidal off")
    assert "RANKS SPENT" in texts(settled(panel))
    assert "Medium" not in texts(panel)
    assert find(panel, "Auto-tune").isEnabled()
    click(panel, "Exact odds for each resource")
    fill(panel, "Class uses", "2")
    # Di's d4 has two even chances to run out.
    assert "Di: Class 75%" in find(settled(panel.outlook), "Chance that it runs out").accessibleDescription()


def test_the_aim_reaches_auto_tune(controller, panel, settled):
    choose(panel, "Aim", "Easy")
    assert "Defeat under" not in texts(panel)
    click(panel, "Auto-tune")
    assert "Nothing needs changing: <b>Crabs</b> already meets the aim Easy" in texts(settled(open_dialog(panel)))


def test_a_lock_keeps_auto_tune_off_something_and_is_remembered(panel, settled):
    click(panel, "Auto-tune")
    dialog = settled(open_dialog(panel))
    assert "Reef Crab: count 4 →" in texts(dialog)
    click(dialog, "Lock How many Reef Crab")
    assert "Reef Crab: count 4 →" not in texts(settled(dialog))
    assert "meets the aim Level" in texts(dialog)
    click(dialog, "Close")
    click(panel, "Auto-tune")
    assert find(settled(open_dialog(panel)), "Lock How many Reef Crab").isChecked()


def test_it_says_why_and_names_what_it_leaves_out(controller, panel, settled):
    controller.play(new_power("Rage", {"do": "say", "text": "<i>Boo</i>"}, when="below", percent=100))
    controller.run_line("teach Rage to Reef Crab")
    said = texts(settled(panel))
    assert "Left out of this one: what Rage leaves to you (“<i>Boo</i>”)." in said
    assert "Reef Crab reaches Rage in 100% of fights, around round 1." in said
    assert "Di is most at risk" in said
    assert "Reef Crab's attacks: HP lost " in panel.view.why.causes.accessibleDescription()


def test_a_bad_fight_is_told_round_by_round_and_its_lines_can_be_played(controller, panel, settled):
    click(panel, "Show me a bad one")
    dialog = settled(open_dialog(panel))
    first = dialog.story.replay
    assert all(f"ROUND {number}" in texts(dialog) for number in range(1, first.rounds + 1))
    click(dialog, "Another")
    assert settled(dialog).story.replay != first
    click(dialog, "Copy as move lines")
    controller.apply(lambda campaign: [campaign.do(line) for line in QApplication.clipboard().text().splitlines()])
    assert {one.name: one.hp for one in controller.state.in_play} == dialog.story.replay.hp


def test_the_table_s_own_habits_take_over_after_three_fights_unless_a_style_is_picked(
    controller, panel, settled, fought
):
    fought(2)
    assert find(settled(panel), "Spending").currentText() == "Typical"
    fought(1)
    assert find(settled(panel), "Spending").currentText() == "Table"
    assert "Learned from 3 fights" in texts(panel)
    assert "Always takes Aim Carefully" in texts(panel)
    choose(panel, "Spending", "Typical")
    fought(1)
    assert "Learned from" not in texts(settled(panel))


def test_with_eight_players_nothing_overprints_or_scrolls_sideways(controller, panel, settled):
    for name in ("Fen", "Gil", "Hana"):
        controller.run_line(f"new character {name}")
    panel.resize(360, 480)
    view = settled(panel).view
    QApplication.processEvents()
    parts = [view.headline, view.verdict, view.chart, view.why, view.fates]
    assert all(upper.geometry().bottom() < lower.geometry().top() for upper, lower in pairwise(parts))
    assert panel.findChild(QScrollArea).horizontalScrollBar().maximum() == 0


def test_the_level_is_labelled_so_that_it_is_not_taken_for_the_verdict(crabs, panel, settled):
    panel.show_encounter(crabs, "high")
    settled(panel)
    assert "Difficulty level: High" in texts(panel)
