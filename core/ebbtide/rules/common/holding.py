"""What the stash, a character or a foe holds: counting it, adding to it, taking it and paying with it."""

from collections.abc import Iterable

from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.games import games_on
from ebbtide.model.holdings import Holdings, armed, joined, packed, parted
from ebbtide.model.item import Holding
from ebbtide.model.library import library_of
from ebbtide.model.names import caseless, counted, one_named
from ebbtide.model.purse import CURRENCIES, Purse, added, described
from ebbtide.model.state import State
from ebbtide.model.visible import hidden_goods, known_goods, visible_goods
from ebbtide.moves.context import MoveContext
from ebbtide.moves.params import Number
from ebbtide.moves.questions import Choice, Positional
from ebbtide.refusal import Refusal

STASH = 0
# Answers ahead of time which of several namesakes is meant: `Bo give Cy Spear which 2`.
WHICH = Number(
    name="which", keyword="which", label="Which of that name", only=("give", "stash give", "drop", "sell", "stash sell")
)


def held_by(state: State, holder: int) -> Holdings:
    """Return the things that the stash, a character or a foe holds."""
    one = state.find(holder) if holder else state.party
    return one.items if one else ()


def holder_name(state: State, holder: int) -> str:
    return one.name if (one := state.find(holder)) else "The stash"


def holdings(state: State, holder: int) -> Purse:
    """Count all that the stash, a character or a foe has, by name."""
    held, library = dict(_coins(state, holder)), library_of(state)
    known = {caseless(name): name for name in known_goods(state)}
    for one in held_by(state, holder):
        item = library.item(one.name)
        name = known.get(caseless(one.name), item.name if item else one.name)
        held[name] = held.get(name, 0) + one.quantity
    return visible_goods(state, held)


def _coins(state: State, holder: int) -> Purse:
    return state.characters[holder].purse if holder in state.characters else {} if holder else state.party.stash


def within_reach(state: State, who: int) -> Purse:
    """What a character can pay with: their own goods and the stash."""
    return added(holdings(state, who), holdings(state, STASH))


def good_named(state: State, name: str) -> str:
    """Return the rules' spelling of a currency or fruit, the library's of an item, and any other name as it is."""
    item = library_of(state).item(name)
    return one_named(name, known_goods(state)) or (item.name if item else name)


def cannot_pay_goods(state: State, who: int, price: Purse, what: str) -> str:
    """Return what the character and the stash are short of, or nothing."""
    reach = within_reach(state, who) if price else {}
    have = ", ".join(f"{reach.get(good, 0)} {good}" for good, count in price.items() if reach.get(good, 0) < count)
    return have and f"{what} costs {described(price)}; {holder_name(state, who)} and the stash have {have}."


def pay_goods(table: MoveContext, who: int, price: Purse, what: str) -> Purse:
    """Pay from the character's purse, then the stash. Returns the part that came from the stash."""
    if reason := cannot_pay_goods(table.state, who, price, what):
        raise Refusal(reason)
    own = holdings(table.state, who)
    from_stash = {good: max(0, count - own.get(good, 0)) for good, count in price.items()}
    for good, count in price.items():
        take(table, who, good, count - from_stash[good])
        take(table, STASH, good, from_stash[good])
    return from_stash


def receive(table: MoveContext, holder: int, name: str, count: int) -> None:
    """Give the stash, a character or a foe so many new ones of something."""
    hold(table, holder, [Holding(name, quantity=count)])


def hold(table: MoveContext, holder: int, things: Iterable[Holding]) -> None:
    """Put things in someone's hands as they are, but in use. Currencies and fruit go in a character's purse."""
    state, coins, coming = table.state, _coins(table.state, holder), []
    known, character = known_goods(state), state.characters.get(holder)
    for thing in things:
        name = thing.name if thing.damage else good_named(state, thing.name)
        if not thing.damage:
            check_not_hidden(state, name)
        if name in CURRENCIES and not thing.damage and (character or holder == STASH):
            coins = added(coins, {name: thing.quantity})
            continue
        in_purse = character is not None and name in known and not thing.damage
        thing = replace(thing, name=name, prepared=False, stowed=False, in_purse=in_purse)
        coming.append(armed(thing, library_of(state).item(name)))
    _keep(table, holder, coins, joined(held_by(state, holder), coming))
    if character:
        check_room(state, character, table.character(holder).slots_used - character.slots_used)


def check_room(state: State, character: Character, items: int) -> None:
    """Where no game counts slots, only the length of a list limits what is carried."""
    slots = min((game.slots(character) for game in games_on(state) if game.slots), default=1_000)
    if items > 0 and character.slots_used + items > slots:
        free = max(0, slots - character.slots_used)
        raise Refusal(f"{character.name} has {free} of {slots} item slots free, and that needs {items}.")


def take(table: MoveContext, holder: int, name: str, count: int) -> Holdings:
    """Take so many of something from the stash, a character or a foe, and return them as they are."""
    state = table.state
    if not count:
        return ()
    if (held := holdings(state, holder).get(name, 0)) < count:
        raise Refusal(f"{holder_name(state, holder)} has {f'only {held}' if held else 'no'} {name}.")
    coins = _coins(state, holder)
    in_coin = min(count, coins.get(name, 0))
    left, taken = parted(held_by(state, holder), name, count - in_coin)
    _keep(table, holder, added(coins, {name: in_coin}, -1), left)
    return (Holding(name, quantity=in_coin), *taken) if in_coin else taken


def take_chosen(table: MoveContext, holder: int, name: str, count: int) -> Holdings:
    """As `take`, but ask which, where they hold several of that name that differ in their dice, state or charges."""
    taken: list[Holding] = []
    while count:
        things = held_by(table.state, holder)
        kinds: dict[Holding, int] = {}
        for at, one in enumerate(things):
            if caseless(one.name) == caseless(name):
                kinds.setdefault(replace(one, name=name, quantity=1, stowed=False, prepared=False, in_purse=False), at)
        if len(kinds) < 2 or count >= holdings(table.state, holder).get(name, 0):
            return (*taken, *take(table, holder, name, count))
        options = tuple(Positional(number, _told_apart(one)) for number, one in enumerate(kinds, 1))
        label = f"Which {name}{' next' * bool(taken)}?"
        which = table.ask(Choice(label=label, who=holder, word=WHICH.keyword, options=options))
        at = list(kinds.values())[which - 1]
        some = min(count, things[at].quantity)
        rest = replace(things[at], quantity=things[at].quantity - some)
        set_held(table, holder, packed((*things[:at], rest, *things[at + 1 :])))
        taken.append(replace(things[at], quantity=some))
        count -= some
    return tuple(taken)


def _told_apart(one: Holding) -> str:
    """`Spear (Tier 2, 1d8, Jammed)` or `Flare (1 charge used)`."""
    facts = [f"Tier {one.tier}", f"{one.deals} {one.damage_type}".strip()] if one.damage else []
    facts += [f"range {one.range}"] if one.range else []
    facts += [state.title() for state in ("jammed", "shattered", "broken") if getattr(one, state)]
    facts += [f"{counted(one.spent, 'charge')} used"] if one.spent else []
    return f"{one.name} ({', '.join(facts) or 'unused'})"


def set_held(table: MoveContext, holder: int, things: Holdings) -> None:
    _keep(table, holder, _coins(table.state, holder), things)


def _keep(table: MoveContext, holder: int, coins: Purse, things: Holdings) -> None:
    if holder == STASH:
        table.edit_party(stash=coins, items=things)
    elif holder in table.state.characters:
        table.edit(holder, purse=coins, items=things)
    else:
        table.edit(holder, items=things)


def check_not_hidden(state: State, name: str) -> None:
    if one_named(name, hidden_goods(state)):
        raise Refusal(f"{name} belongs to a game that is turned off in this campaign.")


def tell_of(table: MoveContext, who: int, text: str, detail: str = "") -> None:
    """Log what someone does with their things. What a foe carries is the GM's to know."""
    (table.announce if who == STASH or who in table.state.characters else table.say)(who, text, detail)
