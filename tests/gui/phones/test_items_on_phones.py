from tests.browsing import needs_chromium
from tests.gui.fighting import do, who
from tests.outfitting import carried

pytestmark = needs_chromium
ITEMS = (
    "new item Kelp Tonic: Costs 4 Common. Used up. Use: Self. Heal 1d6 + 2.",
    "new item Pearl Ring: Costs 2 Prism. While worn: +1 Evasion.",
    "new shop <b>Stall",
    "stock 2 Kelp Tonic in <b>Stall",
)


def test_a_player_buys_uses_stows_and_gives(window, join):
    do(window, *ITEMS, "stash set common 5", "Bo gets Pearl Ring", "open shop <b>Stall")
    (bo,) = join("Bo")
    bo.follow("<b>Stall is open")
    bo.tap("Buy Kelp Tonic")
    bo.sees("3 Common short")
    assert (carried(who(window, "Bo"))["Kelp Tonic"], window.controller.state.party.goods) == (1, {"Common": 1})
    bo.tap("Use on Di")
    bo.enter_dice(4)
    bo.unfold()
    bo.tap("Stow", ".belonging:has-text('Pearl Ring')")
    bo.sees("Pearl Ring (stowed)")
    assert who(window, "Di").hp == 15
    bo.unfold()
    bo.tap("Give to Cy", ".belonging:has-text('Pearl Ring')")
    assert (carried(who(window, "Bo")), carried(who(window, "Cy"))) == ({}, {"Pearl Ring": 1})


def test_the_television_shows_a_shop_and_its_stock(window, join):
    do(window, *ITEMS, "stash set common 5")
    (television,) = join("Television", size=(1280, 720))
    do(window, "open shop <b>Stall")
    television.sees("4 Common, 2 left")
    do(window, "Bo purchase Kelp Tonic")
    television.sees("4 Common, 1 left")
    assert "<b>Stall" in television.text()
    ware, price, does = television.evaluate("[...document.querySelectorAll('th')].map((cell) => cell.offsetWidth)")
    assert ware < price < does
