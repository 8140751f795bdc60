"""A character's own sheet, from the state that the players know."""

from collections.abc import Iterator
from typing import Any

from ebbtide.loading.standing import visible_effects
from ebbtide.model.character import Character
from ebbtide.model.state import State
from ebbtide.model.visible import visible_goods
from ebbtide.seats.buttons import ability_in_words, move_buttons, power_buttons
from ebbtide.session.previews import Previews
from ebbtide.views.chips import chips_of
from ebbtide.views.player_view import players_character, players_copy
from ebbtide.views.registry import views_of

# A name, and what there is to say of it.
Rows = list[tuple[str, str]]


def own_sheet(state: State, known: State, who: int) -> dict[str, Any]:
    """`known` is `known_state(state)`. The keys that `show --json` has mean the same here."""
    me, games, previews = known.characters[who], views_of(known), Previews(known)
    sheet: dict[str, Any] = {"name": me.name, "hp": me.hp, "max_hp": me.max_hp}
    for game in games:
        sheet |= game.overview(me)
    stats = [game.stats(me) for game in games]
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
        "figures": [(figure.name, figure.text) for one in stats for figure in one.figures],
        "items": [(item.name, item.quantity) for item in me.items],
        "purse": visible_goods(known, me.purse),
        "notes": players_character(state, state.characters[who]).notes,
        "lists": {heading: rows for heading, rows in _lists(state, me).items() if rows},
        "powers": list(power_buttons(previews, me)),
        "moves": move_buttons(previews, me),
    }


def sheet_depends_on(state: State, known: State, who: int) -> tuple[object, ...]:
    """A sheet takes the odds of each power, so it is kept until one of these differs."""
    me, fight = known.characters[who], known.fight
    foes = (fight.id, fight.foes) if fight else None
    standing = [(one.id, one.hp > 0) for one in known.in_play]
    notes = players_character(state, state.characters[who]).notes, _contacts(state, me)
    return me, notes, visible_effects(known, me), known.party, known.powers, known.conditions, foes, standing


def _marks(known: State, me: Character) -> Iterator[dict[str, object]]:
    for effect, chip in zip(visible_effects(known, me), chips_of(known, me), strict=True):
        name = f"{effect.chip} from {effect.giver}" if effect.giver else effect.chip
        yield {"name": name, "harms": chip.harms, "motif": chip.motif, "does": chip.does}


def _lists(state: State, me: Character) -> dict[str, Rows]:
    """The rest of the sheet, by heading."""
    is_tidal, sheet, dice = "tidal" in state.party.games, me.dwindle, state.rules.dwindle
    weapons = []
    for one in me.tidal.weapons:
        if is_tidal:
            facts = [
                one.deals,
                f"Tier {one.tier}",
                "Jammed" if one.jammed else "",
                "Shattered" if one.shattered else "",
            ]
        else:
            facts = [one.damage, "broken" if one.broken else ""]
        weapons.append((one.name, " · ".join(filter(None, facts))))
    if "dwindle" not in state.party.games:
        return {"Weapons": weapons}
    return {
        "Weapons": weapons,
        "Abilities": [(f"{one.name}, rank {one.rank}", ability_in_words(one)) for one in sheet.abilities],
        "Skills": [(name, dice.die_name(rank)) for name, rank in sorted(sheet.skills.items()) if rank],
        "Backgrounds": [(name, "") for name in sheet.backgrounds],
        "XP": [(f"{sheet.xp} XP", f"A rank costs {dice.rank_xp}. The team has {state.party.team_xp}.")],
        "Debts": [(debt.creditor, f"You owe {debt.in_words}") for debt in sheet.debts if debt.owed],
        "Contacts": _contacts(state, me),
        "Possessions": [(name, "") for name in sheet.possessions],
    }


def _contacts(state: State, me: Character) -> Rows:
    """How a contact feels about them, and its notes, are the GM's."""
    theirs = (players_copy(state, one) for one in state.contacts.values() if one.known_by == me.id)
    return [(one.name, one.place) for one in theirs]
