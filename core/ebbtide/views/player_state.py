"""The campaign as the players know it, for running the rules on their behalf.

A refusal, a chance or a sentence that is worked out on this state cannot give a secret away, since none is in it. As in
`player_view`, each field is copied in by name.
"""

from functools import lru_cache

from msgspec.structs import replace

from ebbtide.loading.standing import effects_on
from ebbtide.model.character import Character
from ebbtide.model.clock import Clock
from ebbtide.model.effect import Effect
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Fight, Foe
from ebbtide.model.item import Item
from ebbtide.model.library import library_of
from ebbtide.model.state import Party, State
from ebbtide.model.zone import Terrain, Zone
from ebbtide.views.player_copies import players_copy, with_players_library
from ebbtide.views.player_sight import met, without_the_unseen

# Two values for each number that the players do not know. What comes out the same under both does not depend on it.
LOW, HIGH = -100, 100


def known_state(state: State, guess: int = LOW) -> State:
    """Hidden enemies are not in it. Those in sight have 1 HP or none, no powers, and `guess` for their Evasion."""
    state, party, library = without_the_unseen(state), state.party, with_players_library(state)
    return State(
        party=Party(
            name=party.name,
            games=party.games,
            tier=party.tier,
            team_xp=party.team_xp,
            session=party.session,
            scene=party.scene,
            stash=party.stash,
            items=party.items,
            shop=party.shop,
            house_rules=party.house_rules,
        ),
        characters={who: _character(state, one) for who, one in state.characters.items()},
        fight=state.fight and _fight(state, state.fight, guess),
        last_id=state.last_id,
        clocks={key: _challenge(one) for key, one in state.clocks.items() if one.shown and one.is_challenge},
        # The rules read only those that someone knows.
        powers=library.powers,
        conditions=library.conditions,
        items=_known_items(state),
        shops={key: players_copy(state, shop) for key, shop in state.shops.items() if key == party.shop},
    )


def _known_items(state: State) -> dict[int, Item]:
    """Return the players' copy of each item that the party holds or the open shop lists."""
    shop, library = state.shops.get(state.party.shop), library_of(state)
    held = [*state.party.items, *(one for holder in state.roster for one in holder.items)]
    names = {one.name for one in held} | {ware.name for ware in (shop.wares if shop else ())}
    items = {item.id: players_copy(state, item) for item in filter(None, map(library.item, names))}
    return _as_before(tuple(sorted(items.items())))


@lru_cache(maxsize=4)
def _as_before(items: tuple[tuple[int, Item], ...]) -> dict[int, Item]:
    """The same items give the very same table, so that the library is not made again for each move."""
    return dict(items)


def _challenge(one: Clock) -> Clock:
    return Clock(one.id, one.name, one.size, one.filled, shown=True, lost_at=one.lost_at, failures=one.failures)


def _effects(state: State, bearer: Character | Foe) -> tuple[Effect, ...]:
    """The enemies' powers are left out, so what they hold on others is written in."""
    held = effects_on(state, bearer)[len(bearer.effects) :] if state.fight and bearer.id in state.fight.fighters else ()
    hidden = {foe.id for foe in state.foes if foe.hidden}
    own = (one for one in bearer.effects if one.target not in hidden)
    # What a zone holds comes with the zone, whose anchor is below 0.
    foes = (one for one in held if one.until.anchor >= 0 and one.until.anchor not in state.characters)
    return (*own, *(replace(one, giver="") for one in foes))


def _character(state: State, character: Character) -> Character:
    return players_copy(state, replace(character, notes="", effects=_effects(state, character)))


def _fight(state: State, fight: Fight, guess: int) -> Fight:
    foes, bestiary = {}, {}
    for who, seen in met(state).items():
        foe, hp = fight.foes[who], int(not seen.defeated)
        foes[who] = Foe(who, seen.name, who, hp, 1, evasion=guess, ally=seen.ally, effects=_effects(state, foe))
        bestiary[who] = _enemy(who, seen.kind, fight.bestiary[foe.enemy])
    places = {key: one for key, one in fight.places.items() if one.who in foes or one.who in state.characters}
    zones = _known_zones(fight.encounter)
    ids, seen_ids = {zone.id for zone in zones}, {place.who for place in places.values()}
    return Fight(
        fight.id,
        Encounter(0, "", raid=fight.encounter.raid, zones=zones),
        positions={who: one for who, one in fight.positions.items() if who in seen_ids and one.zone in ids},
        terrain={key: Terrain(one.effects) for key, one in fight.terrain.items() if key in ids and one.effects},
        bestiary=bestiary,
        foes=foes,
        places=places,
        order=tuple(key for key in fight.order if key in places),
        round=fight.round,
        turn=fight.turn if fight.turn in places else next(iter(places), 0),
    )


def _known_zones(encounter: Encounter) -> tuple[Zone, ...]:
    """Return the zones that are not hidden, without their traps."""
    known = {zone.id: zone for zone in encounter.zones if not zone.hidden}
    return tuple(
        Zone(one.id, one.name, tuple(to for to in one.joins if to in known), holds=one.holds) for one in known.values()
    )


def _enemy(key: int, kind: str, enemy: Enemy) -> Enemy:
    """Tactical Insight is refused where nothing is left to learn, so that much is known."""
    known = tuple(weakness for weakness in enemy.revealed if weakness in enemy.vulnerabilities)
    return Enemy(key, kind, vulnerabilities=(*known, *["?"] * bool(enemy.unrevealed)), revealed=known)
