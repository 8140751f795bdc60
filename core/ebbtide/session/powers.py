"""A combatant's powers as they stand now: what each costs, whether it is ready, and its chance."""

from msgspec import Struct

from ebbtide.engine import costs
from ebbtide.loading.standing import fighter_of, powers_at_hand
from ebbtide.model.character import Character, pools_of
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Foe
from ebbtide.model.power import Power
from ebbtide.model.power_words import or_more, power_in_words, price_in_words
from ebbtide.model.state import Combatant, State, on_party_side
from ebbtide.model.visible import visible_powers
from ebbtide.model.vocabulary import TARGETS, WHENS
from ebbtide.moves.move import Call, call
from ebbtide.moves.odds import percent
from ebbtide.rules.powers.usage import casting_named, unready
from ebbtide.session.items import cast_by_items
from ebbtide.session.previews import Previews
from ebbtide.views.chips import power_motif
from ebbtide.views.gist import gist_of


class PowerOnOffer(Struct, frozen=True):
    """One that is not `castable` happens by itself, and its `gist` starts with when.

    `barred` is why it cannot be used now, and `briefly` the same in a few words. `chance` is that of working on
    the likeliest target. `pool` is the one that it is paid from, if any. `motif` is as a chip's.
    `reaction` is how one that is offered has been set: `ask`, `always` or `never`.
    """

    name: str
    castable: bool
    gist: str
    chance: str
    uses: str
    price: str
    pool: str
    barred: str
    briefly: str
    motif: str
    words: str
    text: str
    reaction: str = ""

    @property
    def note(self) -> str:
        return " · ".join(filter(None, (self.chance, self.gist, self.uses)))


def casting(who: int, power: str) -> Call:
    return call("cast", who=who, power=power)


def reacting(state: State, who: int, power: str, reaction: str) -> Call:
    """Return the move that sets a reaction of a character, of an enemy, or of a foe and all of its kind."""
    foe = state.find(who)
    return call("set reaction", power=power, learner=foe.enemy if isinstance(foe, Foe) else who, reaction=reaction)


def reaction_of(state: State, owner: Character | Enemy, power: Power) -> str:
    """Return how they have set a trigger. One that costs them nothing is never asked about, so it has no `ask`."""
    reaction = next((known.reaction for known in owner.powers if known.name == power.name), "")
    is_unasked = reaction == "ask" and not _price(state, owner, power)
    return "" if WHENS[power.when].cast or is_unasked else reaction


def _price(state: State, owner: Combatant | Enemy, power: Power) -> str:
    """Return what they are charged: an enemy pays only HP."""
    if isinstance(owner, Character):
        return price_in_words(power.cost, state.party.games)
    return f"{power.cost.hp} HP" * bool(power.cost.hp)


def powers_on_offer(previews: Previews, who: int) -> list[PowerOnOffer]:
    """Those that are cast come first, in the order that they were learnt. One that is an item's use is left out."""
    owner = previews.state.find(who)
    known = visible_powers(previews.state, powers_at_hand(previews.state, owner)) if owner else []
    by_items = cast_by_items(previews.state, who)
    known = [pair for pair in known if pair[0].name not in by_items]
    known.sort(key=lambda pair: not WHENS[pair[0].when].cast)
    return [_on_offer(previews, owner, power, rank) for power, rank in known if owner]


def _on_offer(previews: Previews, owner: Combatant, power: Power, rank: int) -> PowerOnOffer:
    state, castable = previews.state, WHENS[power.when].cast
    pays = isinstance(owner, Character)
    pool = next((pool for pool in pools_of(state.party.games) if pays and getattr(power.cost, pool)), "")
    held = casting_named(fighter_of(state, owner), power.name)
    barred = previews.barred(casting(owner.id, power.name)) if castable else unready(held)
    gist = gist_of(state, owner, power, rank)
    uses = f"{max(0, power.uses.count - held.usage.times)} of {power.uses.count} left" if power.uses else ""
    return PowerOnOffer(
        name=power.name,
        castable=castable,
        gist=gist,
        chance=_chance(previews, owner, power) if castable and not barred else "",
        uses=uses or f"recharge {or_more(power.recharge)}" * bool(power.recharge),
        price=_price(state, owner, power),
        pool=pool,
        barred=barred,
        briefly=barred and (_briefly(previews, owner, power, costs.unready(held)) or barred),
        motif=power_motif(power),
        words=power_in_words(power, state.party.games),
        text=power.text,
        reaction=reaction_of(state, _sheet(state, owner), power),
    )


def _sheet(state: State, owner: Combatant) -> Character | Enemy:
    if isinstance(owner, Character):
        return owner
    assert state.fight
    return state.fight.bestiary[owner.enemy]


def _chance(previews: Previews, owner: Combatant, power: Power) -> str:
    if power.roll is None:
        return ""
    target = owner.id if TARGETS[power.targets].friendly else previews.likely_target(owner.id)
    aimed = {"targets": (target,)} if target and power.is_aimed else {}
    chance = previews.chance(call("cast", who=owner.id, power=power.name, **aimed))
    return "" if chance is None else percent(chance)


def _briefly(previews: Previews, owner: Combatant, power: Power, obstacle: int) -> str:
    if not owner.hp:
        return "down" if on_party_side(owner) else "defeated"
    if obstacle == costs.NEEDS_CONDITION:
        return f"only while {power.needs}"
    if obstacle == costs.USED_UP and power.uses:
        return f"0 of {power.uses.count} left"
    if obstacle == costs.WINDING_UP:
        return "winding up"
    if obstacle == costs.HAS_CONDITION:
        return f"not while {power.unless}"
    if obstacle == costs.IS_STOPPED:
        return "cannot use powers" if WHENS[power.when].cast else "cannot react"
    if obstacle:
        return "has happened" if obstacle == costs.HAS_HAPPENED else f"recharging, on {or_more(power.recharge)}"
    if isinstance(owner, Character):
        points = {pool: owner.tidal.pools[pool].now for pool in pools_of(previews.state.party.games)}
        return next(
            (f"has {points[one]} {one.title()}" for one in points if points[one] < getattr(power.cost, one)), ""
        )
    return ""
