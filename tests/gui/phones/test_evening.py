"""A whole evening in each game, from an empty campaign: three phones and a television, with the window as host."""

import pytest

from ebbtide import Campaign
from ebbtide.model.item import own_weapon
from ebbtide.model.note import Note
from ebbtide.moves.move import call
from tests.browsing import needs_chromium
from tests.gui.driving import click, open_dialog, press, texts, type_text
from tests.gui.fighting import do, points, who
from tests.gui.hosting import until
from tests.playing import writing
from tests.storytelling import SHARED

pytestmark = needs_chromium

PARTY = ("Isla", "Oren", "Pim")
# The name of each secret begins with Zq.
PREP = (
    *(line for name in PARTY for line in (f"new character {name}", f"{name} set max hp 30", f"{name} heal 30")),
    "new power Zq Sting: When hit. The attacker. 1 damage.",
    "new condition Zq Veil: Grants Zq Sting.",
    "new power Zq Hum: Always. All enemies. Apply Zq Veil.",
    "improvise with Isla{level} rolled 1",
    "add new Gull hp 20 evasion 10 damage 1d6 initiative 3",
    "add new Zq Shade hp 20 evasion 10 damage 1d6 initiative 2 hidden",
    *("bestiary keep Gull", "bestiary keep Zq Shade", "end", "teach Zq Hum to Zq Shade"),
    *("encounter Jetty add Gull", "encounter Jetty add Zq Shade hidden", "new session"),
)


@pytest.fixture
def campaign(tmp_path, game):
    with Campaign.create(tmp_path / "Evening.ebbtide", rules=game, tier=3) as campaign:
        for line in PREP:
            campaign.do(line.format(level=" level medium" * (game == "tidal")))
        yield campaign


def keeps_the_secret(*pages):
    sent = "async () => await (await fetch('view')).text() + await (await fetch('story')).text()"
    return not any("Zq" in page.evaluate(sent) for page in pages)


def give_a_gift_and_read_a_letter(window, giver, taker, television):
    do(window, "Isla gets 3 Rope", "Isla gets Chart")
    giver.tap("Gear", "#tabs")
    giver.tap("Hand over")
    # There is only one, so nobody asks how many.
    giver.answer("Oren", "Chart")
    taker.sees("Isla gives Oren 1 Chart.", "#notice")
    for title, text in (("Tolls", f"{SHARED}Two shells a mast."), ("Letter", "See [[Tolls]].%%Zq%%")):
        window.controller.begin(call("save", entity=Note(0, title, text=text)))
    do(window, "handout Letter")
    television.sees("See Tolls.")
    taker.tap("Story", "#tabs")
    taker.follow("Tolls")
    taker.sees("Two shells a mast.")


@pytest.mark.parametrize("game", ["tidal"])
def test_an_evening_of_tidal_blades(window, join):
    window.controller.begin(writing(who(window, "Isla"), ("weapons",), (own_weapon("Harpoon"),)))
    isla, oren, pim, television = pages = join(*PARTY, "Television")
    window.controller.run_line("Pim save 12")
    pim.enter_dice(12)
    television.sees("Pim passes the save.")

    do(window, "start Jetty level medium rolled 20 15 10 5 1")
    isla.tap("Attack")
    oren.tap("Assist Ally")
    oren.answer("Isla")
    isla.sees("+2 from Oren", "#prompt")
    isla.enter_dice(12)
    isla.tap("Wrong face?", "#slip")
    until(lambda: "Isla asks: Take back 12" in texts(window))
    click(window, "Allow")
    isla.sees("The GM has taken back 12")
    # 9 beats Evasion 10 only with the assist.
    isla.enter_dice(9)
    isla.enter_dice(4)
    television.sees("Isla hits Gull for 4.")
    isla.tap("End my turn")
    oren.sees("Your turn", "#head")

    window.controller.run_line("Oren and Pim damage 5")
    oren.sees("You are hit for 5", "#prompt")
    pim.answer("Shrug: take 2")
    oren.answer("Take 5")
    assert [who(window, name).hp for name in PARTY] == [30, 25, 28]
    do(window, "Gull attack Isla rolled 18 2")
    television.sees("something unseen")
    assert keeps_the_secret(*pages)

    do(window, "Gull damage 99", "end")
    window.go("Play")
    press("Ctrl+L")
    dialog = open_dialog(window)
    type_text("15")
    click(dialog, "Ask the phones")
    # Isla has spent nothing, so she has nothing to recover.
    for page, pool in ((oren, "Synergy"), (pim, "Resilience")):
        page.enter_dice(1)
        page.answer(pool)
    television.sees("To the stash:")
    assert (points(window, "Oren", "synergy"), points(window, "Pim", "resilience")) == (8, 8)

    give_a_gift_and_read_a_letter(window, isla, oren, television)
    do(window, "stash set prism 3")
    isla.tap("Forge Harpoon")
    isla.sees("This costs 3 Prism (all there is).", "#prompt")
    isla.enter_dice(18)
    click(window, "Answer")
    open_dialog(window)
    press("Return")
    isla.sees("Tier 2", "#page")
    assert keeps_the_secret(*pages)


@pytest.mark.parametrize("game", ["dwindle"])
def test_an_evening_of_dwindle(window, join):
    do(window, "Isla set armor rank 3", "Oren set armor rank 1", "Isla set wealth rank 2")
    isla, oren, pim, television = pages = join(*PARTY, "Television")
    pim.tap("Skill check")
    pim.answer("Unskilled")
    pim.enter_dice(14)
    television.sees("Pim fails")

    do(window, "start Jetty rolled 20 15 10 5 1")
    isla.tap("Attack")
    isla.enter_dice(16)
    television.sees("Isla hits Gull")
    isla.tap("End my turn")
    window.controller.run_line("Isla and Oren damage 4")
    oren.sees("You are hit for 4", "#prompt")
    isla.answer("Block 3")
    oren.answer("None")
    # The 2 dwindles her d8 to a d6.
    isla.enter_dice(8, 2, 6)
    assert ([who(window, name).hp for name in PARTY], who(window, "Isla").rank("armor", 3)) == ([29, 26, 30], 2)
    do(window, "Gull attack Pim dealing 2")
    television.sees("something unseen")
    assert keeps_the_secret(*pages)

    do(window, "Gull damage 99", "end", "loot gain 0 xp 2")
    give_a_gift_and_read_a_letter(window, isla, oren, television)
    isla.unfold()
    assert "Buy a rank You have 2 XP 1 XP Give XP to the team You have 2 XP" in isla.text("#page")
    isla.tap("Buy a rank")
    isla.answer("Thief")
    isla.sees("Isla buys a rank of Thief.", "#notice")
    isla.tap("Large purchase")
    isla.answer("OK")
    isla.sees("it needs a number.", "#notice")
    isla.evaluate("document.querySelector('#prompt input').value = '2'")
    isla.answer("OK")
    isla.enter_dice(1, 4)
    isla.sees("Paying leaves Wealth at rank 1", "#prompt")
    isla.answer("Buy it")
    assert (who(window, "Isla").rank("wealth", 3), who(window, "Isla").dwindle.xp) == (1, 1)
    assert keeps_the_secret(*pages)
