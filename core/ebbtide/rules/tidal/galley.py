"""The optional galley: Star Berries, and Spice on a group check."""

from ebbtide.dice.notation import parse_dice
from ebbtide.engine.damage import most_hp
from ebbtide.loading.standing import as_loaded
from ebbtide.model.names import listed
from ebbtide.model.purse import SPICE
from ebbtide.model.ruleset import STAR_BERRY, Cost
from ebbtide.moves.context import MoveContext
from ebbtide.moves.questions import Offer
from ebbtide.rules.common.damage import heal_each
from ebbtide.rules.common.holding import pay_goods, within_reach
from ebbtide.rules.common.waste import keeps_instead
from ebbtide.rules.tidal.pools import pay


def eat_berry(table: MoveContext, who: int, friend: int = 0) -> None:
    """One roll heals both."""
    rules = table.rules.tidal.galley
    eaters = [as_loaded(table.state)[one] for one in (who, friend) if one]
    if within_reach(table.state, who).get(STAR_BERRY) and all(one.hp >= most_hp(one) for one in eaters):
        whom = listed(table[one.id].name for one in eaters)
        if keeps_instead(table, who, f"the {STAR_BERRY}", f"It would be wasted on {whom}, at full HP"):
            return
    pay_goods(table, who, {STAR_BERRY: 1}, "Eating")
    if friend:
        paid = pay(table, who, Cost(f"Sharing a {STAR_BERRY}", "synergy", rules.sharing))
        table.announce(who, f"shares the {STAR_BERRY} with {table[friend].name}.", paid)
    else:
        table.announce(who, f"eats the {STAR_BERRY}.")
    heal_each(table, filter(None, (who, friend)), table.ask.roll(parse_dice(rules.berry_heals), STAR_BERRY, who))


def burn_spice(table: MoveContext, group: list[int]) -> int:
    """Offer it, and return what each roll gains. The fragment is that of the first of them who can reach one."""
    rules = table.rules.tidal.galley
    cook = next(
        (who for who in group if who in table.state.characters and within_reach(table.state, who).get(SPICE)), 0
    )
    barred = "" if cook else "None of them has a Spice Fragment, and nor has the stash."
    if not rules.on:
        barred = "Spice on a group check is an optional rule. Turn it on with 'preset galley on'."
    offer = Offer(
        label="Burn a Spice Fragment", word="spice", cost=f"1 {SPICE}", detail=f"+{rules.spice_bonus} to every roll"
    )
    if not table.ask.offer(offer, barred):
        return 0
    pay_goods(table, cook, {SPICE: 1}, "That check")
    table.announce(cook, f"burns a Spice Fragment: +{rules.spice_bonus} to every roll.")
    return rules.spice_bonus
