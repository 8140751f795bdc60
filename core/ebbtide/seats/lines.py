"""Reading a seat's move line. It is read, and first tried, on the state that the players know."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.engine.targets import candidates
from ebbtide.loading.standing import as_loaded, powers_at_hand
from ebbtide.model.names import fold
from ebbtide.model.state import State
from ebbtide.moves.ask import Answers, Ask, Unanswered
from ebbtide.moves.move import Call
from ebbtide.moves.questions import Choice, Option, Question, Roll, held
from ebbtide.moves.words import Word, matches, split_words
from ebbtide.refusal import Refusal
from ebbtide.rules import registry
from ebbtide.rules.common.targets import TARGET
from ebbtide.rules.powers.cast import first_power
from ebbtide.rules.powers.usage import casting_named
from ebbtide.seats.allowed import ONLY_AS_ITSELF, NotYours, check_allowed, check_open, is_open, may_answer
from ebbtide.seats.belongings import in_the_open_shop
from ebbtide.seats.costs import for_a_seat, tried
from ebbtide.seats.moment import END_MY_TURN, has_the_turn
from ebbtide.views.player_state import known_state

NOT_NOW = "That cannot be done just now. Ask the GM."
_ON_HISTORY = ("undo", "redo", "correct")


class Withheld(Refusal):
    """The rules refused for a `reason` that is the GM's to read."""

    def __init__(self, reason: Refusal) -> None:
        super().__init__(NOT_NOW)
        self.reason = str(reason)


def read_seat_line(state: State, who: int, line: str) -> tuple[Call, Answers]:
    """Return the call, and its faces and offers as answers. Every refusal is safe for the seat to read."""
    known, moves = known_state(state), registry.registry_of(state)
    if fold(line) == END_MY_TURN:
        if not has_the_turn(state, who):
            raise Refusal("It is not your turn.")
        return Call("next"), {}
    _check_theirs(known, who, split_words(line[: limits.LINE]))
    call = _read(known, who, line)
    check_allowed(moves[call.move], call, who)
    bare = _aimed(known, who, in_the_open_shop(known, Call(call.move, call.args)))
    # The one enemy in sight is taken, as is the one zone. The real move would ask, if there were a hidden one too.
    asked = tried(known, who, bare).table.ask.asked
    taken = {one.argument: value for one, value in asked if one.label == TARGET.label or one.argument == "zone"}
    bare = replace(bare, args=bare.args | taken)
    return bare, _ahead(state, who, call, bare) if call.faces or call.taken else {}


def refusal_on(known: State, call: Call, answers: Answers) -> str:
    try:
        registry.play(known, call, Ask(answers))
    except Unanswered:
        pass
    except Refusal as refusal:
        return for_a_seat(refusal)
    return ""


def _check_theirs(known: State, who: int, words: Sequence[Word]) -> None:
    """Before its arguments are read, so that a move that is not theirs is told as that, whatever else is wrong."""
    readings = list(registry.registry_of(known).grammar.readings(words, known))
    me = [Option(who, known.characters[who].name)]
    theirs = [move for actor, move, _ in readings if not actor or len(actor) in [m.length for m in matches(actor, me)]]
    if not theirs and (word := next((one.plain for one in words if one.plain in _ON_HISTORY), "")):
        raise NotYours(f"'{word}' is for the GM.")
    if readings and not any(is_open(move) for _, move, _ in readings):
        check_open(readings[0][1])
    if readings and not theirs:
        raise NotYours(ONLY_AS_ITSELF)


def _read(known: State, who: int, line: str) -> Call:
    """The one Reef Crab in sight also answers to "Reef Crab 1", whether or not there is a second."""
    try:
        return registry.read_line(known, line, (who,))
    except Refusal as refusal:
        if fight := known.fight:
            lone = (foe for foe in fight.foes.values() if foe.name == fight.bestiary[foe.enemy].name)
            numbered = known.with_combatants(replace(foe, name=f"{foe.name} 1") for foe in lone)
            with suppress(Refusal):
                return registry.read_line(numbered, line, (who,))
        raise Refusal(for_a_seat(refusal)) from None


def _aimed(known: State, who: int, call: Call) -> Call:
    """Name a power's targets where being asked to choose, or to roll once more, would tell of someone hidden."""
    owner = known.characters[who]
    name = first_power(known, call.args.get("item", "")) if call.move == "use item" else call.args.get("power")
    power = next((one for one, _ in powers_at_hand(known, owner) if one.name == name), None)
    if power is None or not power.is_aimed or "targets" in call.args or power.targets in ("self", "allies"):
        return call
    loaded = as_loaded(known)
    reached = tuple(one.id for one in candidates(loaded.scene, casting_named(loaded[who], power.name)))
    if power.targets == "enemies":
        is_named = power.roll is not None and power.roll.kind == "attack"
    else:
        is_named = len(reached) == 1
    return replace(call, args=call.args | {"targets": reached}) if is_named and reached else call


def _ahead(state: State, who: int, call: Call, bare: Call) -> Answers:
    """Faces and offers count only for the seat's own questions.

    Once a die has fallen, what does not fit is passed over: a refusal would say whether it hit, and cost nothing.
    """
    move, faces = registry.registry_of(state)[call.move], list(call.faces)
    answers: dict[str, Any] = {}
    mistakes: list[Refusal] = []

    def answer(question: Question) -> Any:
        if not may_answer(question, move, who, who):
            return None
        if isinstance(question, Roll):
            given = question.dice.take(faces) if faces else None
        else:
            given = call.taken.get((question.word, who), call.taken.get((question.word, 0)))
            # As on the command line, a line that gives its dice declines the offers that it does not name.
            if given is None and faces and question.word:
                given = question.unasked()
        if given is None:
            return None
        try:
            question.accept(given)
        except Refusal as refusal:
            mistakes.append(refusal)
            return None
        answers[question.key] = held(given, question.options) if isinstance(question, Choice) else given
        return given

    ask = Ask(answerer=answer)
    try:
        registry.play(state, bare, ask)
    except Unanswered:
        pass
    except Refusal as refusal:
        raise Withheld(refusal) from None
    if mistakes and not ask.throws:
        raise mistakes[0]
    return answers
