"""A character's own sheet, from the state that the players know."""

from collections.abc import Iterator
from typing import Any

from ebbtide.engine.reach import range_of
from ebbtide.engine.zone import NO_LIMIT
from ebbtide.loading.powers import use_of
from ebbtide.loading.standing import as_loaded, visible_effects
from ebbtide.model.character import Character
from ebbtide.model.fight import Fight
from ebbtide.model.state import State
from ebbtide.model.tiers import tier_of
from ebbtide.model.visible import visible_goods
from ebbtide.seats.belongings import belongings, item_buttons, open_shop
from ebbtide.seats.buttons import move_buttons, power_buttons
from ebbtide.session.previews import Previews
from ebbtide.views.chips import effect_chips, passing_chips
from ebbtide.views.common.game import Rows
from ebbtide.views.lowered_hp import with_lowered_hp
from ebbtide.views.player_copies import players_character, players_copy
from ebbtide.views.registry import views_of


def own_sheet(state: State, known: State, who: int) -> dict[str, Any]:
    """`known` is `known_state(state)`. The keys that `show --json` has mean the same here."""
    me, games, previews = known.characters[who], views_of(known), Previews(known)
    sheet: dict[str, Any] = {"name": me.name, "hp": me.hp, "max_hp": with_lowered_hp(known, me).max_hp}
    for game in games:
        sheet |= game.overview(me)
    stats = [game.stats(me) for game in games]
    lists = (pair for game in views_of(state) for pair in game.own_lists(me, _contacts(state, me)).items())
    return sheet | {
        "player": me.player,
        "species": me.species,
        "tier": tier_of(state.party, me),
        "tint": me.tint,
        "portrait": me.portrait,
        "dice": [die for game in games for die in game.open_dice(me)],
        "effects": [effect.name for effect in visible_effects(known, me)],
        "marks": list(_marks(known, me)),
        "stats": me.stats,
        "figures": [(figure.name, figure.text) for one in stats for figure in one.figures],
        "items": [(item.name, item.quantity) for item in me.gear],
        "purse": visible_goods(known, me.goods),
        "notes": players_character(state, state.characters[who]).notes,
        "lists": {heading: rows for heading, rows in lists if rows},
        "powers": list(power_buttons(previews, me)),
        "moves": ({"Items": usable} if (usable := item_buttons(known, me)) else {}) | move_buttons(previews, me),
        "belongings": belongings(known, me),
        "shop": open_shop(known, me),
    }


def sheet_depends_on(state: State, known: State, who: int) -> tuple[object, ...]:
    """A sheet takes the odds of each power, so it is kept until one of these differs."""
    me, fight = known.characters[who], known.fight
    foes = (fight.id, fight.foes, _whereabouts(known, fight, who)) if fight else None
    standing = [(one.id, one.hp > 0) for one in known.in_play]
    notes = players_character(state, state.characters[who]).notes, _contacts(state, me)
    library = known.powers, known.conditions, known.items, known.shops
    return me, notes, visible_effects(known, me), known.party, library, foes, standing


def _whereabouts(known: State, fight: Fight, who: int) -> tuple[object, ...]:
    """Return what their ranges rest on. Other characters count only if a power with a range may fall on them."""
    if who not in fight.positions:
        return ()
    me = as_loaded(known)[who]
    ranged = (one.power for one in me.castings if range_of(me, one.power) < NO_LIMIT or one.power.aims_at_zone)
    minds_the_party = any(use_of(power).power.targets not in ("enemy", "enemies") for power in ranged)
    zones = {key: one.zone for key, one in fight.positions.items() if minds_the_party or key in fight.foes}
    return fight.encounter.zones, fight.positions[who], zones


def _marks(known: State, me: Character) -> Iterator[dict[str, object]]:
    for chip in passing_chips(known, me):
        yield {"name": chip.name, "harms": False, "motif": chip.motif, "does": f"{chip.does} Lasts {chip.ends}."}
    for effect, chip in zip(visible_effects(known, me), effect_chips(known, me), strict=True):
        giver = effect.giver or chip.source
        name = f"{effect.chip} from {giver}" if giver else effect.chip
        yield {"name": name, "harms": chip.harms, "motif": chip.motif, "does": chip.does}


def _contacts(state: State, me: Character) -> Rows:
    """How a contact feels about them, and its notes, are the GM's."""
    theirs = (players_copy(state, one) for one in state.contacts.values() if one.known_by == me.id)
    return [(one.name, one.place) for one in theirs]
