"""The form has a control for stacks, modes, a test of HP, and what a condition does to one stat."""

import pytest

from ebbtide.moves.move import call
from ebbtide_gui.screens.library.workspace import LibraryWorkspace
from tests.gui.driving import choose, fill, shown, texts
from tests.gui.screens.library.test_library_workspace import add_word, from_menu, new, sentence


@pytest.fixture
def library(qtbot, controller):
    return shown(qtbot, LibraryWorkspace(controller))


def test_a_step_of_stacks_for_a_target_who_has_fallen(library):
    new(library, "power", "Reap")
    from_menu(library, "+ Add a step", "Pile up stacks of a condition")
    fill(library, "Amount of step 2", "1d4")
    from_menu(library, "More words for step 2", "If the target has few HP, or has fallen")
    fill(library, "Target's HP left of step 2", "0")
    assert sentence(library).endswith("add 1d4 stacks of Stun for the scene if the target has 0 HP or less.")


def test_an_edge_on_the_checks_of_one_stat(library):
    library.tabs.setCurrentIndex(1)
    new(library, "condition", "Feeble")
    add_word(library, "Advantage or Disadvantage on checks")
    choose(library, "Checks", "with Disadvantage")
    add_word(library, "Only for one stat's checks and saves")
    assert sentence(library) == "Checks with Disadvantage. For Strength saves and checks alone."


@pytest.mark.parametrize("off", ["tidal", "dwindle"])
def test_with_dwindle_alone_an_attacks_bonus_is_said_to_be_for_characters(library, off):
    library.controller.play(call("game", game=off, switch="off"))
    new(library, "power", "Bite")
    choose(library, "Roll", "Attack")
    assert ("An enemy always hits" in texts(library)) == (off == "tidal")
