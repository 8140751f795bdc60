from fractions import Fraction

import pytest
from msgspec.structs import replace

from ebbtide import Refusal
from ebbtide.exchange import item_catalogue
from ebbtide.exchange.sample import sample_state
from ebbtide.model.item_words import item_in_words
from ebbtide.model.prices import price_of
from ebbtide.model.purse import added
from ebbtide.rules.registry import check_playable
from ebbtide.views.items import carried_by, item_card
from tests.party import party_state
from tests.playing import Playing

GAMES = [("tidal", "dwindle"), ("tidal",), ("dwindle",)]


def with_everything(games):
    table = Playing(party_state(games))
    table.do(item_catalogue.adding(table.state, *item_catalogue.items(table.state), *item_catalogue.shops(table.state)))
    return table


@pytest.mark.parametrize("games", GAMES)
def test_every_item_has_a_price_and_can_be_put_to_use(games):
    table = with_everything(games)
    table.do("encounter Pool add 3 Reef Crab", "start Pool", "Di set hp 3")
    fighting, di, ours = table.state, table["Di"].id, item_catalogue.as_a_library(table.state)
    assert len(fighting.items) >= 48
    for item in fighting.items.values():
        assert price_of(fighting, item.name), item.name
        table.state = fighting
        table.do(f'Di gets "{item.name}"')
        held = next(one for one in carried_by(table.state, di) if one.card.name == item.name)
        assert held.card == replace(item_card(ours, item.name), key=item.id)
        if held.can_use:
            power = next((one for one in fighting.powers.values() if one.name == item.name), None)
            aim = {"enemy": " on Reef Crab 1", "ally": " on Di"}.get(power and power.targets, "")
            table.do(f'Di use "{item.name}"' + (" on Reef Crab 1" if power and power.most else aim))
            assert held not in carried_by(table.state, di), item.name


def test_prices_fit_what_an_evening_of_three_fights_brings():
    state, evening = with_everything(("tidal",)).state, {}
    for row in state.rules.tidal.loot:
        evening = added(evening, row.goods, 3 * Fraction(row.high - row.low + 1, 20))
    assert {name: float(count) for name, count in evening.items()} == {
        "Common": 30.3,
        "Prism": 9.15,
        "Spice": 2.55,
        "Glimmer": 0.3,
    }
    for item in state.items.values():
        evenings = max(count / evening[name] for name, count in item.price.coins.items())
        assert evenings <= (4 if item.price.glimmer else 0.4 if item.used_up else 0.6), item.name


def test_a_shop_brings_its_wares_but_leaves_the_campaign_its_own():
    table = Playing(party_state())
    table.do("new item spyglass: Costs 1 Loot.", "new power Pitch Pot: One enemy. 1 damage.")
    shop = item_catalogue.shops(table.state)[0]
    table.do(item_catalogue.adding(table.state, shop))
    sentences = {item.name: item_in_words(item) for item in table.state.items.values()}
    assert (len(sentences), sentences["spyglass"]) == (len(shop.wares), "Costs 1 Loot.")
    assert sentences["Pitch Pot"] == "Costs 5 Common. Casts Pitch Pot 2. Used up."
    with pytest.raises(Refusal, match="already has"):
        item_catalogue.adding(table.state, shop)


@pytest.mark.parametrize("games", GAMES)
def test_the_sample_has_two_shops_whose_wares_all_have_prices(games):
    state = sample_state(games)
    check_playable(state)
    assert [len(shop.wares) for shop in state.shops.values()] == [6, 6]
    assert all(price_of(state, ware.name, shop) for shop in state.shops.values() for ware in shop.wares)
