"""A waiting move as one seat may see it. It is built afresh, since the session's own prompts are the GM's view.

Questions and options go by their position, as keys and ids would count the hidden too.
"""

from typing import Any, Literal

from msgspec import Struct

from ebbtide.model.library import powers_known
from ebbtide.model.names import listed
from ebbtide.model.state import State
from ebbtide.moves.ask import Ask, Unanswered
from ebbtide.moves.move import Call
from ebbtide.moves.odds import percent
from ebbtide.moves.questions import Choice, Offer, Option, Question, Roll, Typed
from ebbtide.refusal import Refusal
from ebbtide.rules import registry
from ebbtide.seats.allowed import may_answer, open_arguments
from ebbtide.session.prompts import Prompt, Setting
from ebbtide.session.waiting import Waiting
from ebbtide.views.player_state import HIGH, LOW, known_state
from ebbtide.views.player_view import health_in_words, met

# The questions whose details are only about the character who is asked, whoever's move it is.
_OWN_NUMBERS = ("shrug", "block", "unbreakable", "trigger", "critical", "pool")
# Other options are lists of combatants, or are too fiddly for a thumb.
_SETTINGS = ("weapon", "aim", "boost", "plus", "spice", "item", "planted", "ultra", "blind")


class Pickable(Struct, frozen=True):
    name: str
    note: str = ""


class SeatQuestion(Struct, frozen=True, kw_only=True):
    """A roll is answered with its faces, an offer with true or false, and a choice with a list of positions.

    `sides` has the size of each die, where they are always the same ones. `no` and `yes` name an offer's answers.
    """

    kind: Literal["roll", "offer", "choice", "text"]
    label: str
    detail: str = ""
    dice: str = ""
    sides: tuple[int, ...] = ()
    chance: str = ""
    no: str = ""
    yes: str = ""
    options: tuple[Pickable, ...] = ()
    least: int = 1
    most: int = 1
    default: str = ""


class SeatSetting(Struct, frozen=True):
    name: str
    label: str
    kind: str
    value: Any
    options: tuple[tuple[Any, str], ...]


class SeatPrompt(Struct, frozen=True):
    """An answer quotes its `id`. With no `questions`, the seat's own move is waiting for someone else."""

    id: str
    title: str
    questions: tuple[SeatQuestion, ...]
    settings: tuple[SeatSetting, ...] = ()
    can_cancel: bool = False


class Put(Struct, frozen=True):
    """A prompt as it is `shown`, and the real questions and options behind it."""

    shown: SeatPrompt
    waiting: Waiting
    questions: tuple[Question, ...]
    options: tuple[tuple[Option, ...], ...]


def questions_for(waiting: Waiting, who: int) -> tuple[Question, ...]:
    state = waiting.attempt.table.state
    move = registry.registry_of(state)[waiting.call.move]

    def is_theirs(question: Question) -> bool:
        if not may_answer(question, move, waiting.owner, who):
            return False
        if isinstance(question, Choice) and not question.argument:
            # A choice of one would tell that there is another.
            return len(_in_sight(state, question)) >= min(2, len(question.options))
        return isinstance(question, Roll | Offer | Choice | Typed)

    return tuple(filter(is_theirs, waiting.attempt.questions))


def put_to(waiting: Waiting, prompt: Prompt, who: int) -> Put:
    state, own = waiting.attempt.table.state, waiting.owner == who
    questions = questions_for(waiting, who)
    low, high = (_as_known(waiting, guess) if own and questions else {} for guess in (LOW, HIGH))
    options = tuple(_in_sight(state, one) if isinstance(one, Choice) else () for one in questions)
    shown = tuple(
        _question(state, one, its, low.get(one.key), high.get(one.key))
        for one, its in zip(questions, options, strict=True)
    )
    allowed = open_arguments(registry.registry_of(state)[waiting.call.move]) if own and questions else ()
    settings = tuple(_setting(one) for one in prompt.settings if one.name in allowed and one.name in _SETTINGS)
    title = call_in_words(waiting.state, Call(waiting.call.move, waiting.args)) if own else _cause(waiting, questions)
    return Put(SeatPrompt("", title, shown, settings, own and not waiting.has_rolled), waiting, questions, options)


def call_in_words(state: State, call: Call) -> str:
    """`Tidal Lance on Reef Crab`"""
    args = call.args
    aimed = next((args[name] for name in ("target", "targets", "allies", "ally") if name in args), ())
    names = [name for who in (aimed if isinstance(aimed, tuple) else (aimed,)) if (name := _name(state, who))]
    return str(args.get("power") or registry.registry_of(state)[call.move].title) + f" on {listed(names)}" * bool(names)


def _name(state: State, who: object) -> str:
    """Nothing for one who is hidden."""
    if not isinstance(who, int):
        return ""
    one = state.characters.get(who) or met(state).get(who)
    return one.name if one else ""


def _cause(waiting: Waiting, questions: tuple[Question, ...]) -> str:
    first = questions[0]
    actor = _name(waiting.state, waiting.args.get("who")) if waiting.args.get("who") != first.who else ""
    if isinstance(first, Offer | Choice) and first.word in ("shrug", "block"):
        return f"{actor} hits you for {first.about}" if actor else f"You are hit for {first.about}"
    return "Your roll" if isinstance(first, Roll) else "Your choice"


def _as_known(waiting: Waiting, guess: int) -> dict[str, Question]:
    """What the move would be asking, by key, if the enemies were as the players guess."""
    try:
        registry.play(known_state(waiting.state, guess), waiting.call, Ask(waiting.answers))
    except Unanswered as unanswered:
        return {question.key: question for question in unanswered.questions}
    except Refusal:
        pass
    return {}


def _in_sight(state: State, choice: Choice) -> tuple[Option, ...]:
    hidden = {(foe.id, foe.name) for foe in state.foes if foe.hidden}
    return tuple(option for option in choice.options if (option.value, option.name) not in hidden)


def _question(
    state: State, real: Question, options: tuple[Option, ...], low: Question | None, high: Question | None
) -> SeatQuestion:
    parts = [part for part in low.detail.split(" · ") if part in high.detail.split(" · ")] if low and high else []
    is_open = real.word in _OWN_NUMBERS
    label, detail = _without_hidden(state, real.label), real.detail if is_open else " · ".join(parts)
    if isinstance(real, Roll):
        is_known = isinstance(low, Roll) and isinstance(high, Roll) and low.good and low.chance() == high.chance()
        chance = f"{percent(low.chance())} {low.aim}".strip() if is_known and isinstance(low, Roll) else ""
        sides = real.dice.sides if real.dice.has_fixed_faces else ()
        return SeatQuestion(kind="roll", label=label, detail=detail, dice=str(real.dice), sides=sides, chance=chance)
    if isinstance(real, Offer):
        return _offer(state, real, label, detail)
    if isinstance(real, Choice):
        least, most = real.many or (1, 1)
        shown = tuple(_option(state, real, option, is_open) for option in options)
        most = min(most, len(shown))
        return SeatQuestion(kind="choice", label=label, detail=detail, options=shown, least=least, most=most)
    assert isinstance(real, Typed)
    return SeatQuestion(kind="text", label=label, detail=detail, default=real.default or "")


def _offer(state: State, offer: Offer, label: str, detail: str) -> SeatQuestion:
    no, yes = "No", f"Pay {offer.cost}" if offer.cost else "Yes"
    if offer.word == "shrug":
        left = max(0, offer.about - state.rules.tidal.spends["shrug"].amount)
        detail, no, yes = (
            f"takes {offer.about - left} away, for {offer.cost}.",
            f"Take {offer.about}",
            f"Shrug: take {left}",
        )
        label, detail = f"{label} {detail}", ""
    elif offer.word in ("surge", "reroll"):
        detail = "That roll fails. Roll again?"
    return SeatQuestion(kind="offer", label=label, detail=detail, no=no, yes=yes)


def _option(state: State, choice: Choice, option: Option, is_open: bool) -> Pickable:
    one = state.find(option.value) if isinstance(option.value, int) else None
    if one and one.name == option.name and one.id not in state.characters:
        return Pickable(_name(state, one.id), health_in_words(one))
    hint = choice.hint(option.value) if is_open and choice.hint else ""
    return Pickable(option.name, " · ".join(filter(None, (option.note, hint))))


def _without_hidden(state: State, label: str) -> str:
    """A save is labelled with what it is against, which may be a hidden enemy's."""
    secret: set[str] = set()
    seen: set[str] = set()
    known = met(state)
    for foe in state.foes:
        assert state.fight
        enemy = state.fight.bestiary[foe.enemy]
        names = [*(one.name for one in enemy.drains), *(one.name for one, _ in powers_known(state, foe))]
        secret.update([foe.name, enemy.name, *names])
        if foe.id in known:
            seen.update([foe.name, known[foe.id].kind, *names])
    for name in sorted(secret - seen - {""}, key=len, reverse=True):
        label = label.replace(name, "something unseen")
    return label


def _setting(setting: Setting) -> SeatSetting:
    options = tuple((option.value, option.name) for option in setting.options)
    return SeatSetting(setting.name, setting.label, setting.kind, setting.value, options)
