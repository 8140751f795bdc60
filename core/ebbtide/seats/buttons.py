"""A character's buttons, from the state that the players know. Each is tried first, for its price or its refusal."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.loading.standing import powers_at_hand
from ebbtide.model.character import Character
from ebbtide.model.ruleset import Spend
from ebbtide.model.state import State
from ebbtide.moves.move import Call, Move
from ebbtide.moves.questions import Choice
from ebbtide.moves.words import quoted
from ebbtide.refusal import Refusal
from ebbtide.rules.tidal.pools import raid_bar
from ebbtide.seats.allowed import SPENDS
from ebbtide.seats.costs import cost_in_words, for_a_seat, tried
from ebbtide.seats.moment import Phase
from ebbtide.session.powers import powers_on_offer
from ebbtide.session.previews import Previews
from ebbtide.views.dwindle.summary import ability_in_words
from ebbtide.views.registry import views_of
from ebbtide.views.tidal.summary import spend_in_words

# The allowed moves that have a button, by the heading that they stand under.
_BUTTONS = {
    "Actions": ("attack", "heavy", "break", "stance", "help", "check", "spirit check", "focus check", "skill"),
    "Resources": ("ability", "use", "contact", "prepare"),
    "Goods": ("eat", "give", "drop"),
    "Between fights": ("buy", "count", "repay", "repair", "forge", "upgrade", "contribute"),
}
# What a move does or risks, where its title does not say.
_NOTES = {
    "buy": "Its price is in Wealth checks, and each may dwindle Wealth",
    "count": "Roll Wealth down to a rank, and then choose whether to pay",
}
_FITS: dict[str, tuple[Phase, ...]] = {
    **dict.fromkeys(("attack", "heavy", "break", "ability", "aim"), ("turn",)),
    **dict.fromkeys(("assist", "shield"), ("acted", "waiting")),
    **dict.fromkeys(("check", "skill", "use"), ("free",)),
}


class Button(Struct, frozen=True):
    """A tap sends its `line`. A power that happens by itself has none. `barred` is why it cannot be used now.

    The page leads with those that `fit` the moment.
    """

    title: str
    line: str
    note: str
    price: str = ""
    pool: str = ""
    barred: str = ""
    motif: str = ""
    words: str = ""
    fits: tuple[Phase, ...] = ()


def power_buttons(previews: Previews, me: Character) -> Iterator[Button]:
    """Only a spell's chance is the player's to know: an attack's or a save's rests on an enemy's numbers."""
    known = {power.name: power for power, _ in powers_at_hand(previews.state, me)}
    for power in powers_on_offer(previews, me.id):
        roll = known[power.name].roll
        chance = {"spell": power.chance, "attack": "attack", "save": f"save {roll.against}"}[roll.kind] if roll else ""
        yield Button(
            power.name,
            f"{quoted(me.name)} cast {quoted(power.name)}" if power.castable else "",
            " · ".join(filter(None, (power.gist[:1].upper() + power.gist[1:], chance, power.uses))),
            power.price,
            power.pool,
            for_a_seat(power.barred),
            power.motif,
            power.words,
            ("turn",) if known[power.name].when == "action" else ("turn", "acted", "waiting"),
        )


def move_buttons(previews: Previews, me: Character) -> dict[str, list[Button]]:
    """By the heading that they stand under."""
    spends = [name for name, move in previews.moves.items() if move.group == SPENDS]
    groups = {
        heading: [button for name in names for button in _buttons(previews, me, name)]
        for heading, names in {SPENDS: spends, **_BUTTONS}.items()
    }
    return {heading: buttons for heading, buttons in groups.items() if buttons}


def _buttons(previews: Previews, me: Character, name: str) -> Iterator[Button]:
    """Each ability has a button of its own, and so has each weapon at the Forge."""
    known, move = previews.state, previews.moves.get(name)
    if move is None or (move.cost and raid_bar(known, move.cost)):
        return
    pool = move.cost.pool if isinstance(move.cost, Spend) and move.group == SPENDS else ""
    line, note = f"{quoted(me.name)} {name}", _note(known, me, move)
    button = Button(move.title, line, note, previews.price(move), pool, motif=name, fits=_FITS.get(name, ()))
    args = {"who": (me.id,) if move.actor and move.actor.many else me.id}
    if name == "ability":
        for index, ability in enumerate(me.dwindle.abilities):
            own = replace(button, title=ability.name, line=f"{line} {quoted(ability.name)}", price="A Class check")
            yield _tried(known, me, replace(own, note=ability_in_words(ability)), Call(name, args | {"index": index}))
    elif name == "forge":
        for index, weapon in enumerate(me.weapons):
            own = replace(button, title=f"Forge {weapon.name}", line=f"{line} {quoted(weapon.name)}")
            yield _tried(
                known, me, replace(own, note=f"It is Tier {weapon.tier}"), Call(name, args | {"weapon": index})
            )
    else:
        yield _tried(known, me, button, Call(name, args))


def _note(known: State, me: Character, move: Move) -> str:
    if isinstance(move.cost, Spend) and move.group == SPENDS:
        return spend_in_words(move.name, move.cost, me.tier)
    if move.name == "attack":
        lines = (line for game in views_of(known) for line in game.stats(me).lines)
        weapons = {"Weapons", *(weapon.name for weapon in me.weapons)}
        return " · ".join(f"{name} {dice}".removeprefix("Weapons ") for name, dice in lines if name in weapons)
    if move.name == "break":
        return f"A hit breaks the weapon, for +{known.rules.dwindle.break_bonus} damage"
    if move.name in ("upgrade", "contribute"):
        return f"You have {me.dwindle.xp} XP"
    if move.name == "heavy":
        return f"{-known.rules.tidal.heavy_penalty:+} to hit"
    return _NOTES.get(move.name) or move.gives[:1].upper() + move.gives[1:]


def _tried(known: State, me: Character, button: Button, call: Call) -> Button:
    try:
        made = tried(known, me.id, call)
        first = next(iter(made.questions), None)
        # Every rank has the same price, which is paid once one is picked.
        if call.move == "upgrade" and isinstance(first, Choice):
            made = tried(known, me.id, call, {first.key: first.options[-1].value})
    except Refusal as refusal:
        return replace(button, barred=str(refusal))
    return replace(button, price=button.price or cost_in_words(known, made.table.state, me.id))
