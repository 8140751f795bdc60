"""What a seat may do with its own items and in the open shop, from the state that the players know."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.library import library_of
from ebbtide.model.state import State
from ebbtide.moves.move import Call
from ebbtide.moves.words import quoted
from ebbtide.refusal import Refusal
from ebbtide.rules.powers.cast import first_power
from ebbtide.seats.allowed import NotYours
from ebbtide.seats.buttons import Button
from ebbtide.seats.costs import tried
from ebbtide.session.items import buying, items_at_hand, means_of, using
from ebbtide.views.items import Carried, OnSale, carried_by, on_sale


class Belonging(Struct, frozen=True):
    """`key` is the same while its count and charges change."""

    key: str
    title: str
    does: str
    buttons: tuple[Button, ...]


class OpenShop(Struct, frozen=True):
    """`means` is what the seat's character can pay with, beside the stash."""

    name: str
    text: str
    means: str
    wares: tuple[Button, ...]


def in_the_open_shop(known: State, call: Call) -> Call:
    """Return a seat's purchase as one from the open shop, since any other would be at the library's price."""
    if call.move != "purchase":
        return call
    if not known.party.shop:
        raise NotYours("No shop is open. Ask the GM.")
    return replace(call, args=call.args | {"shop": known.party.shop})


def item_buttons(known: State, me: Character) -> list[Button]:
    """Return a button for each item of the library's that can be used."""
    usable = (one for one in items_at_hand(known, me.id) if one.carried.can_use and one.carried.card.key)
    return [
        replace(_use(known, me, one.carried), title=str(one.carried), note=one.gist[:1].upper() + one.gist[1:])
        for one in usable
    ]


def belongings(known: State, me: Character) -> list[Belonging]:
    return [
        Belonging(
            one.card.name, str(one), " ".join((*one.card.does, one.card.text)).strip(), tuple(_buttons(known, me, one))
        )
        for one in carried_by(known, me.id)
    ]


def open_shop(known: State, me: Character) -> OpenShop | None:
    if (shop := known.shops.get(known.party.shop)) is None:
        return None
    wares = tuple(_ware(known, me, one) for one in on_sale(known, shop))
    return OpenShop(shop.name, shop.text, means_of(known, me.id), wares)


def _ware(known: State, me: Character, one: OnSale) -> Button:
    name, does = one.card.name, one.card.in_a_line
    barred = _refusal(known, me, buying(me.id, name, shop=known.party.shop)) if one.price else "Ask the GM its price."
    note = " ".join(filter(None, (does, f"{one.stock} left." if one.stock else "")))
    line = f"{quoted(me.name)} purchase {quoted(name)}"
    return Button(name, line, note, one.price_in_words, barred=barred, motif=one.card.motif, words=does)


def _buttons(known: State, me: Character, one: Carried) -> Iterator[Button]:
    who, name = quoted(me.name), quoted(one.card.name)
    others = [other for other in known.in_play if other.id != me.id]
    if one.can_use:
        yield (use := _use(known, me, one))
        # Any other power asks whom it is for.
        power = library_of(known).power(first_power(known, one.card.name))
        is_for_self = power is not None and power.targets == "self"
        in_need = (to for to in others if is_for_self and not _refusal(known, me, using(me.id, one, to.id)))
        yield from (Button(f"Use on {to.name}", f"{use.line} on {quoted(to.name)}", "") for to in in_need)
    if one.can_stow:
        verb = "equip" if one.holding.stowed else "stow"
        yield Button(verb.title(), f"{who} {verb} {name}", "")
    yield from (Button(f"Give to {to.name}", f"{who} give {quoted(to.name)} 1 {name}", "") for to in others)
    yield Button("Put in the stash", f"{who} give stash 1 {name}", "")


def _use(known: State, me: Character, one: Carried) -> Button:
    line, barred = f"{quoted(me.name)} use item {quoted(one.card.name)}", _refusal(known, me, using(me.id, one))
    return Button("Use", line, "", barred=barred, motif=one.card.motif, fits=("turn",))


def _refusal(known: State, me: Character, call: Call) -> str:
    try:
        tried(known, me.id, call)
    except Refusal as refusal:
        return str(refusal)
    return ""
