"""The campaign as the players know it, for running the rules on their behalf.

A refusal, a chance or a sentence that is worked out on this state cannot give a secret away, since none is in it. As in
`player_view`, each field is copied in by name.
"""

from collections import Counter

from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.effect import Effect
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Fight, Foe
from ebbtide.model.in_force import effects_on
from ebbtide.model.state import Party, State

# Two values for each number that the players do not know. What comes out the same under both does not depend on it.
LOW, HIGH = -100, 100


def foes_in_sight(fight: Fight | None) -> dict[int, str]:
    """What the players call each. A lone "Reef Crab 1" would tell of a second."""
    if fight is None:
        return {}
    seen = [foe for foe in fight.foes.values() if not foe.hidden]
    kinds = Counter(foe.enemy for foe in seen)
    return {foe.id: foe.name if kinds[foe.enemy] > 1 else fight.bestiary[foe.enemy].name for foe in seen}


def without_hidden_auras(state: State) -> State:
    """A condition that a hidden enemy holds on others would give it away, and the fallen hold none."""
    fight = state.fight
    if not fight or not (hidden := {key: replace(foe, hp=0) for key, foe in fight.foes.items() if foe.hidden}):
        return state
    return replace(state, fight=replace(fight, foes=fight.foes | hidden))


def known_state(state: State, guess: int = LOW) -> State:
    """Hidden enemies are not in it. Those in sight have 1 HP or none, no powers, and `guess` for their Evasion."""
    state, party = without_hidden_auras(state), state.party
    return State(
        party=Party(
            name=party.name,
            games=party.games,
            tier=party.tier,
            team_xp=party.team_xp,
            session=party.session,
            scene=party.scene,
            stash=party.stash,
            house_rules=party.house_rules,
        ),
        characters={who: _character(state, one) for who, one in state.characters.items()},
        fight=state.fight and _fight(state, state.fight, guess),
        last_id=state.last_id,
        # The rules read only those that someone knows.
        powers=state.powers,
        conditions=state.conditions,
    )


def _effects(state: State, bearer: Character | Foe) -> tuple[Effect, ...]:
    """The enemies' powers are left out, so what they hold on others is written in."""
    held = effects_on(state, bearer)[len(bearer.effects) :]
    return (*bearer.effects, *(one for one in held if one.until.anchor not in state.characters))


def _character(state: State, character: Character) -> Character:
    return replace(character, secrets="", effects=_effects(state, character))


def _fight(state: State, fight: Fight, guess: int) -> Fight:
    foes = {}
    for who, name in foes_in_sight(fight).items():
        foe = fight.foes[who]
        foes[who] = Foe(who, name, foe.enemy, min(foe.hp, 1), 1, evasion=guess, ally=foe.ally)
        foes[who] = replace(foes[who], effects=_effects(state, foe))
    places = {key: one for key, one in fight.places.items() if one.who in foes or one.who in state.characters}
    return Fight(
        fight.id,
        Encounter(0, "", raid=fight.encounter.raid),
        bestiary={kind: _enemy(fight.bestiary[kind]) for kind in {foe.enemy for foe in foes.values()}},
        foes=foes,
        places=places,
        order=tuple(key for key in fight.order if key in places),
        round=fight.round,
        turn=fight.turn if fight.turn in places else next(iter(places), 0),
    )


def _enemy(enemy: Enemy) -> Enemy:
    """Tactical Insight is refused where nothing is left to learn, so that much is known."""
    known = tuple(weakness for weakness in enemy.revealed if weakness in enemy.vulnerabilities)
    return Enemy(enemy.id, enemy.name, vulnerabilities=(*known, *["?"] * bool(enemy.unrevealed)), revealed=known)
