"""A campaign at a glance, in JSON's terms. Programs read this: keys may be added, and never changed or dropped."""

from typing import Any

from ebbtide.loading.standing import visible_effects
from ebbtide.model.character import Character
from ebbtide.model.holdings import counts_of
from ebbtide.model.item_words import item_in_words
from ebbtide.model.library import library_of
from ebbtide.model.power_words import entry_in_words
from ebbtide.model.purse import CURRENCIES, Purse
from ebbtide.model.state import Combatant, State
from ebbtide.model.visible import visible_goods
from ebbtide.views.registry import views_of
from ebbtide.views.whereabouts import zone_name


def overview(state: State) -> dict[str, Any]:
    party, clocks = state.party, [clock for _, clock in sorted(state.clocks.items())]
    return {
        "name": party.name,
        "games": list(party.games),
        "tier": party.tier,
        "plot_points": party.plot_points,
        "session": party.session,
        "preparing": party.preparing,
        "scene": party.scene,
        "stash": _purse(state, party.goods),
        "characters": [_character(state, character) for character in state.roster],
        "enemies": [enemy.name for _, enemy in sorted(state.enemies.items())],
        "encounters": [encounter.name for _, encounter in sorted(state.encounters.items())],
        "powers": [power.name for _, power in sorted(state.powers.items())],
        "conditions": [condition.name for condition in library_of(state).conditions.values()],
        "items": [item.name for _, item in sorted(state.items.items())],
        "shops": [shop.name for _, shop in sorted(state.shops.items())],
        "sentences": _sentences(state),
        "notes": [note.name for _, note in sorted(state.notes.items())],
        "scene_name": party.scene_name,
        "clocks": [
            {"name": one.name, "filled": one.filled, "size": one.size} for one in clocks if not one.is_challenge
        ],
        "challenges": [
            {"name": one.name, "successes": one.filled, "failures": one.failures, "outcome": one.outcome}
            for one in clocks
            if one.is_challenge
        ],
        "fight": _fight(state),
        "paused": [paused.fight.name for _, paused in sorted(party.paused.items())],
    }


def _sentences(state: State) -> dict[str, dict[str, str]]:
    """What `new power`, `new condition` and `new item` would read back as each entry of the library."""
    games = state.party.games
    return {
        "powers": {one.name: entry_in_words(one, games) for _, one in sorted(state.powers.items())},
        "conditions": {one.name: entry_in_words(one, games) for one in library_of(state).conditions.values()},
        "items": {one.name: item_in_words(one, games) for _, one in sorted(state.items.items())},
    }


def _purse(state: State, purse: Purse) -> dict[str, Any]:
    """The five currencies are always there, as 0 where their game is off."""
    goods, currencies = visible_goods(state, purse), CURRENCIES
    items = {name: count for name, count in goods.items() if name not in currencies}
    return {**{name.lower(): goods.get(name, 0) for name in currencies}, "items": items}


def _combatant(state: State, combatant: Combatant) -> dict[str, Any]:
    effects = [effect.name for effect in visible_effects(state, combatant)]
    health = {"hp": combatant.hp, "max_hp": combatant.max_hp, "temp_hp": combatant.temp_hp}
    return {"name": combatant.name, **health, "effects": effects}


def _character(state: State, character: Character) -> dict[str, Any]:
    shown = _combatant(state, character) | {"attendance": character.attendance, "purse": _purse(state, character.goods)}
    shown["carries"] = visible_goods(state, counts_of(character.items))
    for game in views_of(state):
        shown |= game.overview(character)
    return shown


def _fight(state: State) -> dict[str, Any] | None:
    fight = state.fight
    if fight is None:
        return None
    current = fight.places[fight.turn]
    fighters = {who: fighter for who in fight.fighters if (fighter := state.find(who))}
    return {
        "name": fight.name,
        "level": next(filter(None, (game.level(fight) for game in views_of(state))), None),
        "round": fight.round,
        "turn": None if current.gone else fighters[current.who].name,
        "combatants": [_combatant(state, one) | {"zone": zone_name(state, one.id)} for one in fighters.values()],
    }
