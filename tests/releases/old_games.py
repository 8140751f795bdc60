"""Generate games, play them, and write each move's `Record` to standard output.

This runs on release 1.1, so what it imports from `ebbtide` and from the generators in `tests` is that release's.
"""

import pickle
import sys
from contextlib import suppress
from functools import cache, partial
from random import Random

import msgspec
from hypothesis.control import BuildContext
from hypothesis.errors import StopTest, UnsatisfiedAssumption
from hypothesis.internal.conjecture.data import ConjectureData
from msgspec.structs import replace

from ebbtide import Refusal
from ebbtide.exchange.sample import sample_state
from ebbtide.model.power import Known
from ebbtide.model.state import GAME_KEYS
from ebbtide.moves.ask import Ask
from ebbtide.moves.move import Call
from ebbtide.moves.params import Pick
from ebbtide.moves.recording import recorded
from ebbtide.rules.common import conditions
from ebbtide.rules.common.targets import opponents
from ebbtide.rules.registry import check_playable, registry_of
from tests.core.forecast.random_campaigns import cases
from tests.inventing import with_library
from tests.random_libraries import powers
from tests.random_play import RandomPlay, _supplied
from tests.releases.packing import packed
from tests.releases.playing import Record, play

MOVES_IN_A_GAME = 60
# Summons that summon can fill a fight, and then a single move takes seconds. The game ends there.
MOST_FOES = 24
# How often a move is tried, by its name or else its group. Any other has the weight RARE.
RARE = 0.06
IN_A_FIGHT = {
    **{"next": 30, "attack": 16, "cast": 30, "heavy": 3, "volley": 5, "drain": 6, "damage": 4, "condition": 3},
    **{"forge": 3, "ability": 2, "delay": 2, "pause": 0.5, "end": 0.3, "bring in": 0.3, "short rest": 0.3},
    **{"Actions": 1, "Spends": 1, "Health": 1, "Conditions": 1, "Turns": 0.7, "Comings and goings": 0.4},
    **{"Forge": 0.4, "Pools": 0.4, "Recovery": 0.4, "Resources": 0.3},
}
ONCE_DECIDED = IN_A_FIGHT | {"end": 50, "add": 10, "add encounter": 10}
BETWEEN_FIGHTS = {
    **{"start": 25, "resume": 25, "forge": 8, "short rest": 4, "long rest": 5, "cast": 2, "loot": 2, "bring in": 2},
    **{"condition": 1, "Spends": 0.2, "Time": 1, "Fights": 1, "Forge": 1, "Recovery": 1, "Resources": 0.3},
}

campaigns = cache(cases)
actions = cache(partial(powers, whens=("action",)))
sample = cache(sample_state)


def drawn(strategy, random):
    """Draw one value from a strategy. `@given` would begin every seed with the same, simplest, values."""
    while True:
        data = ConjectureData(random=Random(random.random()))
        with suppress(StopTest, UnsatisfiedAssumption), BuildContext(data, wrapped_test=drawn):
            return data.draw(strategy)


def _with_actions(state, random):
    """Teach everyone two more powers that can be cast, since most of a random library is triggers."""
    names = ("Deed A", "Deed B")
    state = with_library(state, {"powers": [drawn(actions(name), random) for name in names]})
    known = tuple(Known(name, random.randint(1, 3)) for name in names)
    taught = {
        collection: {key: replace(one, powers=one.powers + known) for key, one in getattr(state, collection).items()}
        for collection in ("characters", "enemies")
    }
    return replace(state, **taught)


def opening_state(random):
    games = random.choice((GAME_KEYS, GAME_KEYS, ("tidal",), ("dwindle",)))
    if random.random() < 0.25:
        return sample(games)
    with_powers = random.random() < 0.8
    state = drawn(campaigns(with_powers), random).state
    if with_powers:
        state = _with_actions(state, random)
    state = replace(state, party=replace(state.party, games=games))
    if random.random() < 0.6:
        state = replace(state, characters={one.id: replace(one, hp=one.max_hp) for one in state.roster})
    if random.random() < 0.4:
        state = replace(state, characters={one.id: _supplied(state, one) for one in state.roster})
    check_playable(state)
    return state


class FightPlay(RandomPlay):
    """Random play that mostly fights: whoever is up acts, against the other side."""

    def calls(self, state):
        """Yield calls to try on this state, without end."""
        moves, weights = list(registry_of(state).moves.values()), _weights(state)
        chances = [weights.get(move.name, weights.get(move.group, RARE)) for move in moves]
        while True:
            move = self.random.choices(moves, chances)[0]
            with suppress(Refusal):
                args = self._arguments(state, move)
                if move.name == "cast" and self.random.random() < 0.7:
                    # Few powers can take any one of the options.
                    args = {name: args[name] for name in ("who", "power")}
                yield Call(move.name, args)

    def _value(self, param, state, args):
        if isinstance(param, Pick) and state.fight and self.random.random() < 0.7:
            up = state.fight.current
            likely = {"who": [up.who] if up else [], "target": opponents(state, args)}.get(param.name, [])
            if likely and (options := [one for one in param.allowed(state, args) if one.value in likely]):
                return self._picked(options, param.many)
        return super()._value(param, state, args)

    def with_an_offer_taken(self, call, outcome):
        """Return the call, now and then with one of its offers answered ahead of time, as a move line can."""
        offers = [one for one in outcome.questions if one.kind == "Offer" and one.word]
        if not offers or self.random.random() > 0.15:
            return call
        offer = self.random.choice(offers)
        return replace(call, taken={(offer.word, self.random.choice((0, offer.who))): self.random.random() < 0.8})


def _weights(state):
    if state.fight is None:
        return BETWEEN_FIGHTS
    if not any(one.hp for one in state.in_play):
        return ONCE_DECIDED | {"heal": 100}
    more_to_come = any(squad.round > state.fight.round for squad in state.fight.encounter.squads)
    return IN_A_FIGHT if more_to_come or any(foe.hp and not foe.ally for foe in state.foes) else ONCE_DECIDED


def watch_conditions():
    """Return a list that grows by each condition that is applied to someone who has it."""
    replaced, place = [], conditions.place_effect

    def place_and_note(table, who, effect):
        had = (one for one in table[who].effects if one.key == effect.key)
        replaced.extend((who, *msgspec.json.decode(msgspec.json.encode((one, effect)))) for one in had)
        place(table, who, effect)

    conditions.place_effect = place_and_note
    return replaced


def line_of(state, call):
    words = recorded(state, registry_of(state)[call.move], call, Ask()).words or call.move
    return words + "".join(f" ({word} for {who or 'all'}: {answer})" for (word, who), answer in call.taken.items())


def game(seed, replaced):
    player = FightPlay(seed)
    state = opening_state(player.random)
    for number in range(1, MOVES_IN_A_GAME + 1):
        for call in player.calls(state):
            replaced.clear()
            after, outcome = play(state, call, player._answer)
            if (ahead := player.with_an_offer_taken(call, outcome)) is not call:
                replaced.clear()
                call, (after, outcome) = ahead, play(state, ahead, player._answer)
            if not outcome.refusal or player.random.random() < 0.3:
                break
        states = msgspec.json.encode(state), msgspec.json.encode(after)
        yield Record(seed, number, call.move, line_of(state, call), packed(call), *states, outcome, replaced)
        if after.fight and len(after.fight.foes) > MOST_FOES:
            return
        state = after


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    watched = watch_conditions()
    for game_seed in range(first, first + count):
        for record in game(game_seed, watched):
            pickle.dump(record, sys.stdout.buffer)
