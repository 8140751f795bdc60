"""The options of a seat's own move. Each offers only what the player can pay for, with its price."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from ebbtide.model.state import State
from ebbtide.moves.move import Call
from ebbtide.moves.questions import Option
from ebbtide.refusal import Refusal
from ebbtide.rules.registry import registry_of
from ebbtide.seats.allowed import open_arguments
from ebbtide.seats.costs import cost_in_words, tried
from ebbtide.session.prompts import Alternative, Prompt, Setting
from ebbtide.session.waiting import Waiting

# Other options are lists of combatants, or are too fiddly for a thumb.
_PICKED = ("weapon", "skill", "item", "aim", "boost", "breaks", "planted", "ultra", "blind", "challenge")
_COUNTED = ("plus", "spice", "backgrounds")
_MOST_COUNTED = 20


class SeatSetting(Struct, frozen=True):
    """A choice's `options` pair each value with its words, and the first leaves it out."""

    name: str
    label: str
    kind: Literal["flag", "choice"]
    value: Any
    options: tuple[tuple[Any, str], ...] = ()


def is_a_bare_die(argument: str, option: Option | Alternative) -> bool:
    """Rolling any die in place of a skill is a ruling, and so is not listed."""
    return argument == "skill" and isinstance(option.value, int) and option.value > 0


def settings_of(known: State, waiting: Waiting, prompt: Prompt) -> Iterator[SeatSetting]:
    """`known` is the players' copy of the state that their move waits on."""
    allowed = open_arguments(registry_of(known)[waiting.call.move])
    for setting in prompt.settings:
        if setting.name in allowed and (offered := _offered(known, waiting, setting)):
            yield offered


def _offered(known: State, waiting: Waiting, setting: Setting) -> SeatSetting | None:
    name, label, me = setting.name, setting.label, known.characters[waiting.owner]
    if name in _COUNTED:
        most = len(me.dwindle.backgrounds) if name == "backgrounds" else _MOST_COUNTED
        options: list[tuple[Any, str]] = [("", "None")]
        for number in range(1, most + 1):
            if (words := _priced(known, waiting, name, number, str(number))) is None:
                break
            options.append((str(number), words))
        if name == "backgrounds":
            label = f"Backgrounds that apply, at a Plot Point each for the GM ({', '.join(me.dwindle.backgrounds)})"
    elif name in _PICKED and setting.kind == "choice":
        options = [(None, "None" if name in ("item", "challenge") else "The usual")]
        for one in setting.options:
            words = f"{one.name} {one.note}".strip()
            if not is_a_bare_die(name, one) and _priced(known, waiting, name, one.value, words):
                options.append((one.value, words))
    elif name in _PICKED and setting.kind == "flag":
        label += f", for +{known.rules.dwindle.break_bonus} damage" if name == "breaks" else ""
        priced = _priced(known, waiting, name, True, label)
        return SeatSetting(name, priced or label, "flag", setting.value) if priced or setting.value else None
    else:
        return None
    return SeatSetting(name, label, "choice", setting.value, tuple(options)) if len(options) > 1 else None


def _priced(known: State, waiting: Waiting, name: str, value: object, words: str) -> str | None:
    """The words, with what this value adds to the move's cost. None if the move would be refused."""
    who, move = waiting.owner, waiting.call.move
    others = {key: one for key, one in waiting.call.args.items() if key != name}
    try:
        without = tried(known, who, Call(move, others), waiting.answers).table.state
        with_it = tried(known, who, Call(move, others | {name: value}), waiting.answers).table.state
    except Refusal:
        return None
    return " · ".join(filter(None, (words, cost_in_words(without, with_it, who))))
