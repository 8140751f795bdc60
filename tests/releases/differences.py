"""Playing a move of release 1.1 through this checkout, and finding what differs."""

import re
import traceback
from collections import defaultdict, deque
from itertools import zip_longest
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ebbtide.model.formats.chain import UPGRADES
from ebbtide.model.state import State
from tests.random_play import RandomPlay
from tests.releases.packing import unpacked_call
from tests.releases.playing import Outcome, asked, play

FORMAT_OF_1_1 = 2


class Difference(NamedTuple):
    """`path` leads into the state, or is one of `refused`, `questions` and `crashed`."""

    path: tuple[str, ...]
    old: Any
    new: Any

    @property
    def place(self):
        """The path without what tells one combatant, effect or power from another."""
        return re.sub(r"\b\d+\b|(?<=effects\.)[^.]+|(?<=used\.)[^.]+", "*", ".".join(self.path))


class Replay(NamedTuple):
    """One move as this checkout played it. `state` is where the next move starts: 1.1's, if they differ."""

    state: State
    outcome: Outcome
    differences: list[Difference]
    left: State


def upgraded(kind, value):
    for number in range(FORMAT_OF_1_1, max(UPGRADES) + 1):
        value = UPGRADES[number].value(kind, value)
    return value


def state_from(stored):
    """Return today's state for the JSON of one of release 1.1."""
    return msgspec.json.decode(msgspec.json.encode(upgraded("State", msgspec.json.decode(stored))), type=State)


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def replay(state, record):
    old = record.outcome
    try:
        left, new = play(state, _as_called_now(state, unpacked_call(record.call, upgraded)), _answering_as(state, old))
    except Exception:
        crash = Difference(("crashed",), old.refusal or "played", traceback.format_exc(limit=-4))
        return Replay(state_from(record.after), Outcome("crashed", [], [], b"", []), [crash], state)
    # Upgrading a whole state is slow, and is not needed where both made the very same changes.
    if (old.questions, old.changes) == (new.questions, new.changes):
        return Replay(left, new, [], left)
    expected = state_from(record.after)
    if bool(old.refusal) != bool(new.refusal):
        found = [Difference(("refused",), old.refusal or "played", new.refusal or "played")]
    elif old.questions != new.questions:
        # From here on the dice are not the same, so the states say nothing more.
        pair = next(pair for pair in zip_longest(old.questions, new.questions) if pair[0] != pair[1])
        found = [
            Difference(("questions", *(f"{one.kind} {one.word}".strip() if one else "none" for one in pair)), *pair)
        ]
    else:
        found = [] if expected == left else list(_between(plain(expected), plain(left), ()))
    return Replay(expected, new, found, left)


def _as_called_now(state, call):
    """Return a call whose arguments mean what they did. No line shows them, so they are free to change."""
    args = dict(call.args)
    if call.move == "set" and "who" in args:
        args["who"] = (args["who"],)
    if call.move == "set" and "field" in args:
        args["field"] = args["field"].replace("purse.", "goods.")
    if call.move == "keep" and "index" in args:
        args["index"] = _past_weapons(state, args["who"], args["index"])
    if call.move == "give" and isinstance(args.get("good"), int):
        args["good"] = state.characters[args["who"]].weapons[args["good"]].name
    if call.move == "clear" and args.get("key") == "overclock removed":
        keys = {effect.key for who in args.get("who", ()) for effect in state.find(who).effects}
        args["key"] += " far" * (args["key"] not in keys)
    return replace(call, args=args)


def _past_weapons(state, who, index):
    return index + len(state.characters[who].weapons)


def _answering_as(state, outcome):
    """Return an answerer that gives each question the answer that the same question had, or else any."""
    answers = defaultdict(deque)
    for question, answer in zip(outcome.questions, outcome.answers, strict=False):
        answers[question].append(answer)

    def answer(question):
        left = answers[asked(question)]
        if left and question.label == "Keep which prepared items?":
            return tuple(_past_weapons(state, question.who, index) for index in left.popleft())
        # Once the questions part ways, an answer may be that of another choice, of one and not of several.
        if left and getattr(question, "many", None) and not isinstance(left[0], tuple | list):
            left.clear()
        return left.popleft() if left else RandomPlay(len(answers))._answer(question)

    return answer


def _between(old, new, path):
    if old == new:
        return
    if path[-1:] == ("effects",) and isinstance(old, list) and isinstance(new, list):
        old, new = _by_key(old), _by_key(new)
        orders = [key for key in old if key in new], [key for key in new if key in old]
        if orders[0] != orders[1]:
            yield Difference((*path[:-1], "order of effects"), *orders)
    if path[-1:] == ("items",) and isinstance(old, list) and isinstance(new, list):
        # A purse had no order. That of weapons counts, since the first is the one that is used.
        old, new = (sorted(held, key=lambda one: "" if one["damage"] else one["name"]) for held in (old, new))
        if old == new:
            return
    if isinstance(old, dict) and isinstance(new, dict) and path[-1:] not in (("until",), ("own",)):
        for key in old | new:
            yield from _between(old.get(key), new.get(key), (*path, key))
    else:
        yield Difference(path, old, new)


def _by_key(effects):
    return {f"{one['key']} on {one['target']}" if one["target"] else one["key"]: one for one in effects}
