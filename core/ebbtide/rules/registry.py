"""The moves that a campaign has, given its games and house rules, and the ways to run one on a state."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import count
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from ebbtide.model.carrying import with_weapons_kept
from ebbtide.model.house_rules import ruleset_with
from ebbtide.model.invariants import check_state
from ebbtide.model.names import caseless
from ebbtide.model.numbering import names_on_coming_into_sight
from ebbtide.model.state import GAME_KEYS, GameKey, State
from ebbtide.model.story.people import with_people_renamed
from ebbtide.model.story.renaming import with_links_kept
from ebbtide.moves.answerers import Faces
from ebbtide.moves.ask import Answerer, Answers, Ask, Unanswered
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Game
from ebbtide.moves.move import Call, Move, run
from ebbtide.moves.odds import chances, declining
from ebbtide.moves.parsing import Grammar
from ebbtide.moves.questions import Question
from ebbtide.refusal import Refusal
from ebbtide.rules.common import (
    attendance,
    checks,
    clocks,
    conditions,
    damage,
    edits,
    fights,
    goods,
    inventing,
    loot,
    mapping,
    movement,
    newcomers,
    overrides,
    paper,
    pausing,
    people,
    rounds,
    running,
    scenes,
    settings,
    story,
    trade,
    treasure,
    turns,
)
from ebbtide.rules.common.holding import WHICH
from ebbtide.rules.common.targets import COMBATANTS
from ebbtide.rules.common.unseen import note_unseen_givers
from ebbtide.rules.dwindle.game import Dwindle
from ebbtide.rules.powers import levelling
from ebbtide.rules.powers.game import Powers
from ebbtide.rules.tidal.game import TidalBlades

GAMES: dict[GameKey, Game] = {"tidal": TidalBlades(), "dwindle": Dwindle()}
_COMMON = (
    damage,
    conditions,
    turns,
    fights,
    pausing,
    attendance,
    newcomers,
    rounds,
    running,
    movement,
    mapping,
    scenes,
    clocks,
    loot,
    goods,
    trade,
    treasure,
    edits,
    inventing,
    levelling,
    overrides,
    paper,
    settings,
    story,
    people,
)
# A house rule of the first release may have taken one of these words, and keeps it.
_GIVE_WAY = frozenset(("cast", "teach", "forget", "library keep"))
# The groups of moves that get a campaign ready, as `rename` does. Any other begins its first game session.
_PREP = ("By hand", "Campaign", "Clocks", "Goods", "Library", "Prep", "Roster", "Story", "XP")


class Registry:
    """Buttons, shortcuts, completions and the rule book are all drawn from this."""

    def __init__(self, keys: Sequence[GameKey], house_rules: dict[str, Any]) -> None:
        rules = ruleset_with(house_rules)
        self.games = [*(GAMES[key] for key in GAME_KEYS if key in keys), Powers()]
        self.moves: dict[str, Move] = {}
        moves = (
            *(move for game in self.games for move in game.moves(rules)),
            *checks.check_moves(self.games[0]),
            *(self.games[0].moves_alone() if len(keys) == 1 else ()),
            *(move for topic in _COMMON for move in topic.MOVES),
            overrides.set_move(self.games),
            *(basic := list(conditions.condition_moves(rules))),
        )
        house = [move for move in moves if move.cost or move in basic]
        taken = {caseless(word) for move in house for word in (move.name, *move.aliases)}
        for move in moves:
            if move.yields and move.name in taken:
                continue
            if move.name in self.moves and move.name in _GIVE_WAY:
                continue
            if move.name in self.moves or move.name in ("undo", "redo"):
                raise Refusal(f"There is already a move called '{move.name}'. Give the house rule another name.")
            self.moves[move.name] = move
        offers = [
            rounds.HAZARD,
            rounds.REINFORCEMENTS,
            *levelling.OFFERS,
            WHICH,
            *(offer for game in self.games for offer in game.offers),
        ]
        self.grammar = Grammar(self.moves.values(), offers, COMBATANTS)

    def __getitem__(self, name: str) -> Move:
        if name not in self.moves:
            raise Refusal(f"This campaign has no move called '{name}'.")
        return self.moves[name]


class Attempt(Struct, frozen=True):
    """How far a move got. With no `questions` left it is complete, and `table.state` is what it would leave.

    `faces_left` are those typed with the call that it has not come to yet.
    """

    table: MoveContext
    questions: list[Question]
    faces_left: tuple[int, ...] = ()


def registry_of(state: State) -> Registry:
    return _registry(state.party.games, msgspec.json.encode(state.party.house_rules))


@lru_cache(maxsize=16)
def _registry(games: tuple[GameKey, ...], house_rules: bytes) -> Registry:
    return Registry(games, msgspec.json.decode(house_rules))


def read_line(state: State, line: str, selected: Sequence[int] = ()) -> Call:
    return registry_of(state).grammar.read(line, state, selected)


def play(state: State, call: Call, ask: Ask) -> MoveContext:
    """Run a move with this `Ask` and nothing else: no faces from the call, and no check of the result."""
    registry = registry_of(state)
    with MoveContext(state, registry.games, ask) as table:
        _run(table, registry, call)
    _keep_the_hidden_secret(table, state)
    return table


def attempt(state: State, call: Call, answers: Answers | None = None, generator: Random | None = None) -> Attempt:
    """Run a move as far as its answers go, storing nothing. With a generator, nothing is left open."""
    registry, faces = registry_of(state), Faces(call.faces, generator)
    table = MoveContext(state, registry.games, Ask(answers, faces))
    try:
        with table:
            _run(table, registry, call)
    except Unanswered as unanswered:
        return Attempt(table, unanswered.questions, tuple(faces.left))
    faces.check_all_used()
    table.state = with_links_kept(state, with_people_renamed(state, table.state))
    table.state = with_weapons_kept(state, table.state)
    _keep_the_hidden_secret(table, state)
    if table.party.preparing and registry[call.move].group not in _PREP and call.move != "rename":
        table.edit_party(preparing=False)
    check_playable(table.state, since=state)
    return Attempt(table, [])


def _run(table: MoveContext, registry: Registry, call: Call) -> None:
    run(table, registry[call.move], call)
    if call.then:
        _run(table, registry, call.then)


def _keep_the_hidden_secret(table: MoveContext, before: State) -> None:
    """Mark the conditions that hidden foes gave, and renumber those who came into sight."""
    note_unseen_givers(table)
    for who, name in names_on_coming_into_sight(before, table.state).items():
        table.say(who, f"is now called {name}.", "So that the players' numbers have no gap")
        table.edit(who, name=name)


def check_playable(state: State, since: State | None = None) -> None:
    """Refuse a state that breaks an invariant, or whose house rules clash with a move of either game."""
    check_state(state, since)
    if state.party.house_rules and (since is None or state.party.house_rules is not since.party.house_rules):
        _registry(GAME_KEYS, msgspec.json.encode(state.party.house_rules))


def barred(state: State, call: Call) -> str:
    """Return why a move cannot be begun, or nothing if it can."""
    try:
        play(state, call, Ask())
    except Unanswered:
        pass
    except Refusal as refusal:
        return str(refusal)
    return ""


def odds(state: State, call: Call, answers: Answers | None = None, decide: Answerer = declining) -> dict[str, Fraction]:
    """The exact chance of each verdict of a `tested` move. Offers are declined unless taken in the call or decided."""
    registry, runs = registry_of(state), count()

    def once(ask: Ask) -> str:
        # Arguments are checked before any die is rolled, so the first run speaks for them all.
        with MoveContext(state, registry.games, ask) as table:
            run(table, registry[call.move], call, checked=next(runs) > 0)
        return ""

    return chances(once, answers, decide)


def chance_of_success(state: State, call: Call, answers: Answers | None = None) -> Fraction:
    return odds(state, call, answers).get("success", Fraction())


def open_threads(state: State) -> list[str]:
    return list(scenes.open_threads(state, registry_of(state).games))
