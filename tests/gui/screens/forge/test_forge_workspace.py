import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton

from tests.gui.driving import choose, click, click_row, fill, find, press, texts, type_text
from tests.gui.inspecting import finish_work
from tests.playing import named, writing
from tests.reading import pools, shells


@pytest.fixture
def forge(window):
    for line in ("stash set common 20", "stash set prism 9", "stash set glimmer 1"):
        window.controller.run_line(line)
    return window.go("Forge")


def chart(forge):
    return find(forge, "The chance of each outcome").accessibleDescription()


def ana(forge):
    return named(forge.controller.state, "Ana")


def test_the_chart_follows_the_ticks(forge):
    click(forge, "Ultra-Jump")
    assert chart(forge) == "Success 25%, Unstable 30%, Collapse 30%, Shattered 11%, Miracle 4%"
    assert "5.70 Common" in texts(forge)
    for option in ("Spirit Boost", "Allies at the Forge", "Focus reroll"):
        click(forge, option)
    assert chart(forge) == "Success 84%, Unstable 6%, Collapse 6%, Shattered 2%, Miracle 0.8%"


def test_spice_and_the_target_change_the_odds(forge):
    forge.controller.run_line("stash set spice 1")
    fill(forge, "Spice Fragments", 1)
    fill(forge, "Against", 20)
    assert chart(forge).startswith("Success 35%")


def test_picking_advice_ticks_its_options(forge, qtmodeltester):
    view = find(forge, "Advisor")
    qtmodeltester.check(view.model())
    click(forge, "Ultra-Jump")
    finish_work(forge)
    click_row(view, 0)
    assert find(forge, "Forge Recovery").isChecked()
    assert (chart(forge).startswith("Success 94%"), view.model().index(0, 0).data()) == (True, "94%")
    click(forge, "Every set")
    assert view.model().rowCount() == 32


def test_an_attempt_is_guided_to_the_team_save_and_undone_in_one_step(forge):
    before = forge.controller.state
    click(forge, "Ultra-Jump")
    click(forge, "Spirit Boost")
    click(forge, "Begin the Forge")
    assert find(forge, "The move in progress")
    type_text("3\nnn")
    assert chart(forge) == "Success 0%, Unstable 40%, Collapse 40%, Shattered 15%, Miracle 5%"
    type_text("85\nny\ny")
    state = forge.controller.state
    assert (shells(state.party.stash), ana(forge).weapons) == ((12, 3, 0), named(before, "Ana").weapons)
    assert (pools(ana(forge))[0], sum(pools(one)[1] for one in state.roster)) == (8 - 2 - 3, 30 - 5)
    assert "The team turns Shattered into Collapse." in find(forge, "The last move").accessibleDescription()
    press("Ctrl+Z")
    assert forge.controller.state == before


def test_cancel_costs_nothing(forge):
    before = forge.controller.state
    click(forge, "Spirit Boost")
    click(forge, "Begin the Forge")
    type_text("2\ny")
    press("Esc")
    assert (forge.controller.state, find(forge, "Begin the Forge").isEnabled()) == (before, True)


def test_an_attempt_typed_as_a_line_takes_over_the_plan(forge):
    forge.controller.run_line("Ed forge allies")
    assert ("Tide hammer: Tier 2 → 3" in texts(forge), chart(forge)[:11]) == (True, "Success 65%")
    forge.controller.run_line("Ed delete")
    assert "Shell glaive" in texts(forge)


def test_what_cannot_be_had_is_greyed_with_its_reason_and_the_odds_still_show(forge):
    forge.controller.run_line("stash set glimmer 0")
    choose(forge, "Smith", "Bo")
    for name, reason in [("Spirit Boost", "Bo has 1"), ("Ultra-Jump", "from Tier 1"), ("Begin the Forge", "0 Glimmer")]:
        button = find(forge, name, QAbstractButton)
        assert (button.isEnabled(), reason in button.toolTip()) == (False, True)
    assert ("1 Glimmer · 1 short" in texts(forge), chart(forge)[:11]) == (True, "Success 40%")


@pytest.mark.parametrize(("d100", "deed"), [(50, "Clear the Jam"), (90, "Mission done")])
def test_a_broken_weapon_is_mended_here(forge, d100, deed):
    whole = ana(forge).weapons
    forge.controller.apply(lambda campaign: campaign.do(f"Ana forge rolled 1 {d100}"))
    click(forge, f"{deed}: Ana Marín's Shell glaive")
    assert ana(forge).weapons == whole


def test_a_weapon_at_the_top_and_a_party_without_weapons_say_what_to_do(forge):
    top = (replace(ana(forge).weapons[0], tier=3),)
    forge.controller.play(writing(ana(forge), ("weapons",), top))
    assert "already Tier 3" in texts(forge)
    forge.controller.run_line("party retire")
    assert "Give a character a weapon" in texts(forge)


def test_a_smith_forges_for_another_with_their_own_heritages_odds(forge):
    forge.controller.run_line("preset heritage on")
    choose(forge, "Whose weapon", "Bo")
    # At +4, Coral Atoll Kin fail only on a natural 1, and Overclock from a 12.
    assert "Anchor maul: Tier 2 → 3\n95%" in texts(forge)
    assert "to succeed\n45% to Overclock" in texts(forge)
    click(forge, "Begin the Forge")
    type_text("12\n\n")
    bo = named(forge.controller.state, "Bo")
    assert (bo.weapons[0].tier, [effect.name for effect in bo.effects]) == (3, ["Overclock: +1 move"])


def test_heritage_bands_are_switched_on_here_and_the_advisor_follows(forge):
    view = find(forge, "Advisor")
    finish_work(forge)
    assert view.isColumnHidden(1)
    click(forge, "Heritage bands (optional rule)")
    finish_work(forge)
    assert "Coral Atoll Kin: fails on 4 or less. From 16, +1 speed for the scene." in texts(forge)
    assert (view.isColumnHidden(1), view.model().headerData(1, Qt.Orientation.Horizontal)) == (False, "Overclock")
    assert find(forge, "Begin the Forge").text().endswith("95%")


def test_a_success_proposes_larger_dice(forge):
    click(forge, "Begin the Forge")
    type_text("19\n\n")
    assert ana(forge).weapons[0].damage == "1d10+2"


def test_the_plan_stands_beside_the_odds_or_behind_a_tab(forge, window):
    plan, chart = find(forge, "Smith"), find(forge, "The chance of each outcome")
    assert plan.mapTo(forge, plan.rect().topRight()).x() < chart.mapTo(forge, chart.rect().topLeft()).x()
    window.resize(1000, 600)
    assert find(forge, "Plan or Odds and advisor").isVisible()
    assert (plan.isVisible(), chart.isVisible()) == (True, False)
