"""A combatant's powers as they stand now: what each costs, whether it is ready, and its chance."""

from msgspec import Struct

from ebbtide.engine import costs
from ebbtide.loading.standing import fighter_of, modifier, powers_at_hand
from ebbtide.model.amounts import numbers_of, worked_out
from ebbtide.model.character import Character, pools_of
from ebbtide.model.power import Power, Step
from ebbtide.model.power_words import amount_in_words, fields_in_words, or_more, power_in_words, price_in_words
from ebbtide.model.state import Combatant, on_party_side
from ebbtide.model.vocabulary import STEPS, TARGETS, WHENS, filled
from ebbtide.moves.move import Call, call
from ebbtide.moves.odds import percent
from ebbtide.rules.powers.usage import casting_named, unready
from ebbtide.session.previews import Previews
from ebbtide.views.chips import power_motif
from ebbtide.views.common.stats import with_added


class PowerOnOffer(Struct, frozen=True):
    """One that is not `castable` happens by itself, and its `gist` says when.

    `barred` is why it cannot be used now, and `briefly` the same in a few words. `chance` is that of working on
    the likeliest target. `pool` is the one that it is paid from, if any. `motif` is as a chip's.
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

    @property
    def note(self) -> str:
        return " · ".join(filter(None, (self.chance, self.uses, self.gist)))


def casting(who: int, power: str) -> Call:
    return call("cast", who=who, power=power)


def powers_on_offer(previews: Previews, who: int) -> list[PowerOnOffer]:
    """Those that are cast come first, in the order that they were learnt."""
    owner = previews.state.find(who)
    known = powers_at_hand(previews.state, owner) if owner else []
    known.sort(key=lambda pair: not WHENS[pair[0].when].cast)
    return [_on_offer(previews, owner, power, rank) for power, rank in known if owner]


def _on_offer(previews: Previews, owner: Combatant, power: Power, rank: int) -> PowerOnOffer:
    state, castable = previews.state, WHENS[power.when].cast
    pays = isinstance(owner, Character)
    price = price_in_words(power.cost, state.party.games) if pays else f"{power.cost.hp} HP" * bool(power.cost.hp)
    pool = next((pool for pool in pools_of(state.party.games) if pays and getattr(power.cost, pool)), "")
    held = casting_named(fighter_of(state, owner), power.name)
    barred = previews.barred(casting(owner.id, power.name)) if castable else unready(held)
    gist = next(filter(None, (_gist(previews, owner, step, rank) for step in power.steps)), "")
    uses = f"{max(0, power.uses.count - held.usage.times)} of {power.uses.count} left" if power.uses else ""
    return PowerOnOffer(
        name=power.name,
        castable=castable,
        gist=gist if castable else _when(power),
        chance=_chance(previews, owner, power) if castable and not barred else "",
        uses=uses or f"recharge {or_more(power.recharge)}" * bool(power.recharge),
        price=price,
        pool=pool,
        barred=barred,
        briefly=barred and (_briefly(previews, owner, power, costs.unready(held)) or barred),
        motif=power_motif(power),
        words=power_in_words(power, state.party.games),
        text=power.text,
    )


def _chance(previews: Previews, owner: Combatant, power: Power) -> str:
    if power.roll is None:
        return ""
    target = owner.id if TARGETS[power.targets].friendly else previews.likely_target(owner.id)
    aimed = {"targets": (target,)} if target and power.is_aimed else {}
    chance = previews.chance(call("cast", who=owner.id, power=power.name, **aimed))
    return "" if chance is None else percent(chance)


def _gist(previews: Previews, owner: Combatant, step: Step, rank: int) -> str:
    amount = amount_in_words(worked_out(step.amount, numbers_of(owner, rank))) if step.amount else ""
    if step.do == "damage" and step.to != "self":
        amount = with_added(amount, modifier(previews.state, owner, "damage"))
    return filled(STEPS[step.do].gist, fields_in_words(step) | {"amount": amount})


def _when(power: Power) -> str:
    word = WHENS[power.when]
    return filled(word.gist or word.sentence[0].lower() + word.sentence[1:], {"percent": str(power.percent)})


def _briefly(previews: Previews, owner: Combatant, power: Power, obstacle: int) -> str:
    if not owner.hp:
        return "down" if on_party_side(owner) else "defeated"
    if obstacle == costs.NEEDS_CONDITION:
        return f"only while {power.needs}"
    if obstacle == costs.USED_UP and power.uses:
        return f"0 of {power.uses.count} left"
    if obstacle:
        return "has happened" if obstacle == costs.HAS_HAPPENED else f"recharging, on {or_more(power.recharge)}"
    if isinstance(owner, Character):
        points = {pool: owner.tidal.pools[pool].now for pool in pools_of(previews.state.party.games)}
        return next(
            (f"has {points[one]} {one.title()}" for one in points if points[one] < getattr(power.cost, one)), ""
        )
    return ""
