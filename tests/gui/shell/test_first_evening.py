"""Each game's walk in docs/first-evening.md, step by step through the real window."""

import re
from pathlib import Path

import pytest

from tests.gui.driving import click, click_row, find, open_dialog, pick, press, shown_window, type_text
from tests.gui.fighting import click_on, notice, who, whose_turn
from tests.gui.reading_notes import click_words, reads

WALK = Path(__file__).parents[3] / "docs" / "first-evening.md"


class Reader:
    """Does what the manual says. Each action must be the next thing that it has in bold or as typed text."""

    def __init__(self, window, heading):
        section = WALK.read_text(encoding="utf-8").partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
        self.window, self.left = (
            window,
            [bold or typed for bold, typed in re.findall(r"\*\*(.*?)\*\*|`(.*?)`", section)],
        )

    @property
    def state(self):
        return self.window.controller.state

    @property
    def play(self):
        return self.window.view.workspaces["Play"]

    def told(self, words):
        assert self.left.pop(0) == words
        return words

    def clicks(self, name):
        click(self.window, self.told(name))

    def presses(self, *keys):
        press(*map(self.told, keys))

    def enters(self, text):
        type_text(f"{self.told(text)}\n")

    def commands(self, line):
        press("Ctrl+K")
        self.enters(line)

    def picks(self, heading, title):
        listed = find(self.play, heading)
        click_row(listed, [line.title for line in listed.lines.rows].index(self.told(title)))

    def clock(self, name):
        return next(one for one in self.state.clocks.values() if one.name == name)

    def begins(self, button):
        self.clicks(button)
        open_dialog(self.window)
        self.enters("Mara, Tom, Wren")
        self.window.activateWindow()
        self.window.controller.dice.seed(1)
        assert [one.name for one in self.state.present] == ["Mara", "Tom", "Wren"]
        assert reads(self.play.notes.page.reader).startswith("One evening")

    def opens_the_player_screen(self):
        self.clicks("Player screen")
        self.window.activateWindow()
        assert self.window.view.player_screen.isVisible()

    def reads_about(self, person, beginning, plan):
        self.picks("People", person)
        assert reads(self.play.notes.page.reader).startswith(beginning)
        self.clicks(plan)

    def hands_out(self, title):
        self.commands(f"handout {title}")
        self.presses("Enter")
        assert self.state.shown.name == title, notice(self.window)

    def attacks(self, enemy, check, damage):
        full = who(self.window, enemy).hp
        self.presses("1", "A")
        click_on(self.play, self.told(enemy))
        self.enters(check)
        self.enters(str(damage))
        assert who(self.window, enemy).hp == full - damage
        first = whose_turn(self.window)
        self.presses("U", "Space")
        assert (who(self.window, enemy).hp, whose_turn(self.window) != first) == (full, True)

    def wins_and_loots(self):
        press("Ctrl+K")
        type_text("enemies damage 99\n")
        self.clicks("End and loot")
        dialog = open_dialog(self.window)
        self.presses("R")
        click(dialog, self.told("Award"))
        self.window.activateWindow()
        assert (self.state.fight, self.window.controller.pending) == (None, None)

    def recap(self):
        pick(self.window.menuBar(), self.told("Campaign"), self.told("Recap…"))
        assert self.left == []
        return self.state.notes[self.state.last_id].text


@pytest.fixture
def launched(qtbot):
    window = shown_window(qtbot)
    window.start()
    yield window
    window.close()


def test_an_evening_of_tidal_blades(launched):
    gm = Reader(launched, "Tidal Blades")
    gm.begins("Tidal Blades adventure…")
    assert gm.state.party.games == ("tidal",)
    gm.reads_about("Ibby Quill", "The mayor", "The Town on the Turtle")
    gm.opens_the_player_screen()
    gm.presses("Ctrl+K")
    gm.enters("Mara check 10")
    gm.enters("14")
    click_words(gm.play.notes.page.reader, gm.told("☐"))
    gm.commands("tick Grandmother Dives")
    assert gm.clock("Grandmother Dives").filled == 1
    gm.picks("Encounters", "Aboard the Fair Share")
    gm.presses("Enter", "R")
    gm.attacks("Mudskip Poacher 1", "15", 4)
    gm.wins_and_loots()
    assert [one.name for one in gm.state.party.items] == ["Samphire Cordial"]
    gm.hands_out("The witch's receipt")
    gm.commands("Tom check 10 for Cross the Razors")
    gm.enters("12")
    assert gm.clock("Cross the Razors").filled == 1
    gm.commands("short rest heal")
    assert launched.controller.campaign.recent(1)[0].move == "short rest"
    gm.picks("Encounters", "The Shining Cave")
    gm.presses("Enter", "R")
    gm.wins_and_loots()
    recap = gm.recap()
    assert all(words in recap for words in ("The nest behind", "The Cave Witch", "Saint's Medal"))


def test_an_evening_of_dwindle(launched):
    gm = Reader(launched, "Dwindle")
    gm.begins("Dwindle adventure…")
    assert gm.state.party.games == ("dwindle",)
    gm.presses("Ctrl+K")
    gm.enters("party xp 3")
    gm.commands("Mara upgrade Skirmisher")
    gm.commands("Tom upgrade Contacts")
    assert who(launched, "Tom").dwindle.ranks["contacts"].now == 1
    gm.opens_the_player_screen()
    gm.hands_out("The notice on the door")
    gm.picks("Encounters", "Bailiffs at the Last Penny")
    gm.presses("R")
    gm.attacks("Tithe Bailiff 1", "14 3", 2)
    gm.wins_and_loots()
    assert gm.state.party.stash["Loot"] >= 2
    gm.reads_about("Maud Ketch", "Landlady", "The Ledger of Low Street")
    click_words(gm.play.notes.page.reader, gm.told("☐"))
    gm.commands("short rest heal")
    assert launched.controller.campaign.recent(1)[0].move == "short rest"
    gm.commands("Tom contact Sergeant Dunnock at the gate")
    gm.enters("2")
    assert who(launched, "Tom").dwindle.ranks["contacts"].now == 0
    gm.commands("tick Up the Tithe Tower")
    gm.commands("Wren skill Prowler for Up the Tithe Tower")
    gm.enters("6")
    gm.commands("tick The Tower Wakes")
    climb = gm.clock("Up the Tithe Tower")
    assert (climb.filled, climb.failures, gm.clock("The Tower Wakes").filled) == (1, 1, 1)
    gm.picks("Encounters", "The Lamp Room")
    gm.presses("R")
    gm.wins_and_loots()
    recap = gm.recap()
    assert all(words in recap for words in ("The ledger is at the top", "The Assessor", "What dwindled"))


@pytest.mark.parametrize("screen", ["Play", "Story"])
def test_an_empty_campaign_offers_either_adventure_as_one_undo(window, screen):
    before = window.controller.state
    click(window.go(screen), "Starter adventure…")
    dialog = open_dialog(window)
    click_row(find(dialog, "Starter adventures"), 1)
    click(dialog, "Add")
    assert window.view.workspaces["Play"].notes.page.subject.name == "The Ledger of Low Street"
    window.controller.undo()
    assert (window.controller.state.notes, window.controller.state.enemies) == ({}, before.enemies)
