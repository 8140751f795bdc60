"""From an empty start to paper, through clicks and keys."""

from ebbtide.loading.standing import is_won
from tests.gui.driving import click, find, open_dialog, pick, press, shown_window, type_text
from tests.gui.fighting import order_of, who, whose_turn
from tests.paper import pdf_pages
from tests.party import DATA


def play_turn(window):
    """Attack the likeliest target with the app's dice, declining every offer."""
    press("A", "Return")
    while window.controller.pending:
        press("R" if window.view.prompt.roll.isVisible() else "Return")


def test_a_gm_runs_a_fight_from_roster_to_loot_to_paper(qtbot, choose_file, tmp_path):
    window = shown_window(qtbot)
    window.start()
    click(window, "New campaign…")
    open_dialog(window)
    type_text("Reef Tales\n")
    for kind, table in (("Characters", "party.csv"), ("Enemies", "enemies.csv")):
        choose_file(DATA / table)
        pick(window.menuBar(), "File", "Import", f"{kind} from a spreadsheet…")
        open_dialog(window)
        press("Return")
    window.activateWindow()
    assert (len(window.controller.state.present), window.controller.state.party.tier) == (5, 3)

    click(window, "Prep")
    click(window, "Build one")
    type_text("Reef Ambush\n")
    find(window, "Add enemies").setFocus()
    type_text("six Reef Crabs\n")
    click(window, "Start the fight")
    press("Return")
    type_text("20\n18\n16\n14\n12\n5\n")
    assert order_of(window.go("Play"))[4:] == ["Ed", *(f"Reef Crab {number}" for number in range(1, 7))]

    press("F", "A", "Return")
    type_text("3 12\n6\n")
    assert who(window, "Reef Crab 1").hp == 10 - (6 + 2 - 1)
    press("Space", "Space")
    middle = window.controller.state
    window.close()

    window = shown_window(qtbot)
    window.start()
    assert (window.controller.state, whose_turn(window), window.view.current) == (middle, "Cy", "Play")
    window.controller.dice.seed(4)
    for _ in range(200):
        play_turn(window)
        if is_won(window.controller.state):
            break
        press("Space")
    assert all(foe.hp == 0 for foe in window.controller.state.foes)

    press("L")
    open_dialog(window)
    type_text("12")
    press("R", "Return")
    window.activateWindow()
    looted = window.controller.state
    assert looted.party.stash == {"Common": 10, "Prism": 3, "Spice": 1}
    press("Ctrl+Z")
    assert window.controller.state.party.stash == {}
    click(window, "Redo")
    assert window.controller.state == looted

    choose_file(tmp_path / "party.pdf")
    press("Ctrl+P")
    click(open_dialog(window), "Save PDF…")
    qtbot.waitUntil((tmp_path / "party.pdf").exists)
    pages = pdf_pages(tmp_path / "party.pdf")
    for page, character in zip(pages, looted.roster, strict=True):
        assert character.name in page
        assert character.weapons[0].name in page
    window.close()
