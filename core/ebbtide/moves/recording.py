"""Writing down how a move was called and answered, and answering it in the same way again."""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any

from ebbtide.dice.expression import Dice
from ebbtide.dice.notation import parse_dice
from ebbtide.model.entry import Decision, Entry, RecordedCall
from ebbtide.model.state import State
from ebbtide.moves.ask import Ask
from ebbtide.moves.move import Call, Move
from ebbtide.moves.params import Flag, Pick
from ebbtide.moves.parsing import GAP
from ebbtide.moves.questions import Choice, Offer, Question, Roll, Share

# So that area damage on two hundred does not name them all twice.
_MOST_NAMED = 8


def recorded(state: State, move: Move, call: Call, ask: Ask, seat: int = 0) -> RecordedCall:
    """`state` is what the move began with. An editor's values are left out, since the entry's changes hold them."""
    args = call.args | {question.argument: meaning for question, meaning in ask.asked if question.argument}
    decided = [(one, meaning) for one, meaning in ask.asked if not one.argument and not isinstance(one, Roll)]
    asked = {question.word for question, _ in decided}
    return RecordedCall(
        words=" ".join(filter(None, _words(state, move, args))) if move.typed else "",
        args={name: _stored(value) for name, value in args.items()} if move.typed else {},
        decisions=tuple(_decision(state, *pair) for pair in decided),
        ahead=tuple((word, who, _stored(value)) for (word, who), value in call.taken.items() if word not in asked),
        last_id=state.last_id,
        seat=seat,
    )


def call_of(entry: Entry) -> Call | None:
    """The call that would make the move again, unless it holds an editor's values or the entry does not say."""
    if entry.call is None or not entry.call.words:
        return None
    try:
        args = {name: _restored(value) for name, value in entry.call.args.items()}
    except KeyError:
        return None
    return Call(entry.move, args, {(word, who): _restored(value) for word, who, value in entry.call.ahead})


class AsBefore:
    """Answers with an entry's dice and decisions. A new offer is declined, and a new roll is left open."""

    def __init__(self, entry: Entry) -> None:
        self._left: dict[tuple[int, str], deque[Any]] = defaultdict(deque)
        for throw in entry.throws:
            total = throw.outcome.lstrip("-").isdecimal()
            self._left[throw.who, throw.label].append(throw.faces or (int(throw.outcome) if total else throw.outcome))
        for decision in entry.call.decisions if entry.call else ():
            self._left[decision.who, decision.word or decision.label].append(_restored(decision.answer))

    def __call__(self, question: Question) -> Any:
        answer = self.recalled(question)
        return question.unasked() if answer is None and not isinstance(question, Roll) else answer

    def recalled(self, question: Question) -> Any:
        """The next answer that the entry has for such a question, or None."""
        name = question.label if isinstance(question, Roll) else question.word or question.label
        left = self._left[question.who, name]
        return left.popleft() if left else None


def _decision(state: State, question: Question, meaning: Any) -> Decision:
    if isinstance(question, Offer):
        shown = ""
    elif isinstance(question, Choice):
        picked = meaning if question.many else (meaning,)
        shown = ", ".join(option.name for option in question.options if option.value in picked) or "None"
    elif isinstance(question, Share):
        shown = ", ".join(f"{state.characters[who].name} {points}" for who, points in meaning.items())
    else:
        shown = str(meaning)
    about = getattr(question, "about", None)
    return Decision(
        question.who, question.word, question.label, _stored(meaning), shown, about if isinstance(about, int) else None
    )


def _words(state: State, move: Move, args: dict[str, Any]) -> Iterator[str]:
    if move.actor:
        yield _named(state, move.actor, args)
    # In `encounter … zone`, the first argument stands in the gap.
    start, _, end = move.name.partition(f" {GAP} ")
    yield start
    for param in move.params:
        value = args.get(param.name)
        if value is not None and value is not False:
            yield param.keyword
            if not isinstance(param, Flag):
                yield _named(state, param, args) if isinstance(param, Pick) else str(value)[:100]
        if param is move.params[0]:
            yield end


def _named(state: State, pick: Pick, args: dict[str, Any]) -> str:
    values = args.get(pick.name, ()) if pick.many else (args.get(pick.name),)
    names = {option.value: option.name for option in pick.options(state, args)}
    more = f" and {len(values) - _MOST_NAMED} more" if len(values) > _MOST_NAMED else ""
    return ", ".join(names.get(value, "") for value in values[:_MOST_NAMED]) + more


def _stored(value: Any) -> Any:
    if isinstance(value, Dice):
        return {"dice": str(value)}
    if isinstance(value, dict):
        return {"pairs": _stored(tuple(value.items()))}
    return [_stored(inner) for inner in value] if isinstance(value, tuple | list) else value


def _restored(value: Any) -> Any:
    """Raises `KeyError` for a value of an editor's own kind."""
    if isinstance(value, dict):
        return parse_dice(value["dice"]) if "dice" in value else dict(_restored(value["pairs"]))
    return tuple(map(_restored, value)) if isinstance(value, list) else value
