"""A character's own sheet and buttons, from the state that the players know."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ebbtide.model.character import Character
from ebbtide.model.library import powers_known
from ebbtide.model.ruleset import Spend
from ebbtide.model.state import State
from ebbtide.model.visible import visible_effects, visible_goods
from ebbtide.moves.ask import Ask
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Move
from ebbtide.moves.words import quoted
from ebbtide.refusal import Refusal
from ebbtide.rules.registry import registry_of
from ebbtide.rules.tidal.pools import raid_bar
from ebbtide.seats.allowed import SPENDS
from ebbtide.session.powers import powers_on_offer
from ebbtide.session.previews import Previews
from ebbtide.views.chips import chips_of
from ebbtide.views.player_view import players_character
from ebbtide.views.registry import views_of
from ebbtide.views.tidal.summary import spend_in_words

# The allowed moves that have a button, by the heading that they stand under.
_BUTTONS = {
    "Actions": ("attack", "heavy", "stance", "help", "check", "spirit check", "focus check", "skill"),
    "Resources": ("ability", "use", "contact", "prepare"),
    "Goods": ("eat", "give", "drop"),
    "Between fights": ("buy", "count", "repay", "repair", "forge", "upgrade", "contribute"),
}


class Button(Struct, frozen=True):
    """A tap sends its `line`. A power that happens by itself has none. `barred` is why it cannot be used now."""

    title: str
    line: str
    note: str
    price: str = ""
    pool: str = ""
    barred: str = ""
    motif: str = ""
    words: str = ""


def own_sheet(state: State, known: State, who: int) -> dict[str, Any]:
    """`known` is `known_state(state)`. The keys that `show --json` has mean the same here."""
    me, games, previews = known.characters[who], views_of(known), Previews(known)
    sheet: dict[str, Any] = {"name": me.name, "hp": me.hp, "max_hp": me.max_hp}
    for game in games:
        sheet |= game.overview(me)
    spends = [name for name, move in previews.moves.items() if move.group == SPENDS]
    stats = [game.stats(me) for game in games]
    lines = [line for one in stats for line in one.lines]
    arms = " · ".join(" ".join(line) for line in lines if any(line[0] == arm.name for arm in me.tidal.weapons))
    return sheet | {
        "player": me.player,
        "species": me.species,
        "tier": me.tier,
        "tint": me.tint,
        "portrait": me.portrait,
        "dice": [die for game in games for die in game.open_dice(me)],
        "effects": [effect.name for effect in visible_effects(known, me)],
        "marks": list(_marks(known, me)),
        "stats": me.stats,
        "figures": [*((figure.name, figure.text) for one in stats for figure in one.figures), *lines],
        "items": [(item.name, item.quantity) for item in me.items],
        "purse": visible_goods(known, me.purse),
        "notes": players_character(state, state.characters[who]).notes,
        "powers": list(_powers(previews, me)),
        "moves": {
            heading: buttons
            for heading, names in {SPENDS: spends, **_BUTTONS}.items()
            if (buttons := [_button(previews, me, move, arms) for name in names if (move := _on_offer(previews, name))])
        },
    }


def sheet_depends_on(state: State, known: State, who: int) -> tuple[object, ...]:
    """A sheet takes the odds of each power, so it is kept until one of these differs."""
    me, fight = known.characters[who], known.fight
    foes = (fight.id, fight.foes) if fight else None
    standing = [(one.id, one.hp > 0) for one in known.in_play]
    notes = players_character(state, state.characters[who]).notes
    return me, notes, visible_effects(known, me), known.party, known.powers, known.conditions, foes, standing


def _marks(known: State, me: Character) -> Iterator[dict[str, object]]:
    for effect, chip in zip(visible_effects(known, me), chips_of(known, me), strict=True):
        name = f"{effect.chip} from {effect.giver}" if effect.giver else effect.chip
        yield {"name": name, "harms": chip.harms, "motif": chip.motif, "does": chip.does}


def _powers(previews: Previews, me: Character) -> Iterator[Button]:
    """Only a spell's chance is the player's to know: an attack's or a save's rests on an enemy's numbers."""
    rolls = {power.name: power.roll for power, _ in powers_known(previews.state, me) if power.roll}
    for power in powers_on_offer(previews, me.id):
        roll = rolls.get(power.name)
        chance = {"spell": power.chance, "attack": "attack", "save": f"save {roll.against}"}[roll.kind] if roll else ""
        yield Button(
            power.name,
            f"{quoted(me.name)} cast {quoted(power.name)}" if power.castable else "",
            " · ".join(filter(None, (power.gist[:1].upper() + power.gist[1:], chance, power.uses))),
            power.price,
            power.pool,
            power.barred,
            power.motif,
            power.words,
        )


def _on_offer(previews: Previews, name: str) -> Move | None:
    move = previews.moves.get(name)
    return None if move is None or (move.cost and raid_bar(previews.state, move.cost)) else move


def _button(previews: Previews, me: Character, move: Move, arms: str) -> Button:
    barred = ""
    try:
        if move.ready:
            move.ready(MoveContext(previews.state, registry_of(previews.state).games, Ask()), me.id)
    except Refusal as refusal:
        barred = str(refusal)
    note, pool = arms if move.name == "attack" else move.gives[:1].upper() + move.gives[1:], ""
    if isinstance(move.cost, Spend) and move.group == SPENDS:
        note, pool = spend_in_words(move.name, move.cost, me.tier), move.cost.pool
    return Button(move.title, f"{quoted(me.name)} {move.name}", note, previews.price(move), pool, barred, move.name)
