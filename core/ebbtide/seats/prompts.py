"""A waiting move as one seat may see it. It is built afresh, since the session's own prompts are the GM's view.

Questions and options go by their position, as keys and ids would count the hidden too.
"""

from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.names import listed, signed
from ebbtide.model.state import State
from ebbtide.model.zone import Zone
from ebbtide.moves.ask import Ask, Unanswered
from ebbtide.moves.move import Call
from ebbtide.moves.odds import percent
from ebbtide.moves.params import Number
from ebbtide.moves.questions import Choice, Offer, Option, Question, Roll, Typed
from ebbtide.refusal import Refusal
from ebbtide.rules import registry
from ebbtide.rules.common.running import AUTO
from ebbtide.seats.allowed import may_answer
from ebbtide.seats.costs import cost_in_words, tried
from ebbtide.seats.moment import END_MY_TURN
from ebbtide.seats.runs import Run, is_resource_check, run_from
from ebbtide.seats.settings import SeatSetting, is_a_bare_die, settings_of
from ebbtide.session.prompts import Prompt
from ebbtide.session.waiting import Waiting
from ebbtide.views.player_sight import health_in_words, met, without_the_unseen
from ebbtide.views.player_state import HIGH, LOW, known_state

# The questions whose details are only about the character who is asked, whoever's move it is.
_OWN_NUMBERS = ("shrug", "block", "unbreakable", "trigger", "critical", "pool")
# What the GM's moves are called on a phone, where no enemy in sight makes them.
_OCCASIONS = {"loot": "Loot", "check": "The GM asks for a check", "saving throw": "The GM asks for a save"}
# What a roll is for, where its label does not say.
_PURPOSES = {
    "Recovery": "Points that come back to one of your pools",
    "Initiative": "Your place in the turn order",
    "Failure Matrix": "What the failed forging does to the shells and the weapon",
}
# The answers to an offer, no and then yes, where those words would mislead. Nothing stands for the offer's label.
_ANSWERS = {"walk": ("Buy it", "Walk away"), "debt": ("Go without it", ""), "pay": ("Pay nothing", "")}
# Their options are goods that change hands, which is no price.
_HANDING = ("give", "drop")


class Pickable(Struct, frozen=True):
    """`barred` is why picking it would be refused."""

    name: str
    note: str = ""
    price: str = ""
    barred: str = ""


class SeatQuestion(Struct, frozen=True, kw_only=True):
    """A roll is answered with its faces, an offer with true or false, and a choice with a list of positions.

    `sides` has the size of each die, where they are always the same ones, and `bonus` is what the player adds to them.
    A roll may be the first of a `run`. `no` and `yes` name an offer's answers. Text may have to be a number.
    """

    kind: Literal["roll", "offer", "choice", "text"]
    label: str
    detail: str = ""
    dice: str = ""
    sides: tuple[int, ...] = ()
    bonus: str = ""
    chance: str = ""
    run: Run | None = None
    no: str = ""
    yes: str = ""
    options: tuple[Pickable, ...] = ()
    least: int = 1
    most: int = 1
    default: str = ""
    is_number: bool = False


class SeatPrompt(Struct, frozen=True):
    """An answer quotes its `id`. With no `questions`, the seat's own move is waiting for someone else.

    `cost` is what their own move takes once its first die falls. `so_far` are the dice that they have given it.
    """

    id: str
    title: str
    questions: tuple[SeatQuestion, ...]
    settings: tuple[SeatSetting, ...] = ()
    can_cancel: bool = False
    cost: str = ""
    so_far: tuple[str, ...] = ()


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
        if question.open_label and not isinstance(question, Roll):
            # Nobody can decide about what they may not be told of.
            return False
        if isinstance(question, Choice) and not question.argument:
            # A choice of one would tell that there is another.
            return len(_in_sight(state, question)) >= min(2, len(question.options))
        return isinstance(question, Roll | Offer | Choice | Typed)

    return tuple(filter(is_theirs, waiting.attempt.questions))


def put_to(waiting: Waiting, prompt: Prompt, who: int) -> Put:
    state, own = waiting.attempt.table.state, waiting.owner == who
    questions = questions_for(waiting, who)
    known = known_state(waiting.state) if own and questions else None
    low, high = (_asked_on(known_state(waiting.state, guess), waiting) if known else {} for guess in (LOW, HIGH))
    veiled = without_the_unseen(waiting.state)
    in_the_open = {one.key: one for one in questions} if veiled is waiting.state else _asked_on(veiled, waiting)
    options = tuple(
        _as_known(state, _in_sight(state, one), low.get(one.key)) if isinstance(one, Choice) else ()
        for one in questions
    )
    shown = []
    for one, its in zip(questions, options, strict=True):
        question = _question(waiting, one, its, low.get(one.key), high.get(one.key))
        if isinstance(roll := in_the_open.get(one.key), Roll):
            question = replace(question, bonus=signed(roll.added) if roll.added else "")
        if known and one.argument and waiting.call.move not in _HANDING and not waiting.has_rolled:
            question = replace(question, options=_priced(known, waiting, one, its, question.options))
        shown.append(question)
    title = call_in_words(waiting.state, Call(waiting.call.move, waiting.args)) if own else _cause(waiting, questions)
    seen = SeatPrompt(
        "",
        title,
        tuple(shown),
        tuple(settings_of(known, waiting, prompt)) if known and isinstance(questions[0], Roll) else (),
        can_cancel=own and not waiting.has_rolled,
        cost=_cost(known, waiting) if known and not waiting.has_rolled else "",
        so_far=_so_far(waiting, who),
    )
    return Put(seen, waiting, questions, options)


def call_in_words(state: State, call: Call) -> str:
    """`Tidal Lance on Reef Crab`"""
    args, move = call.args, registry.registry_of(state)[call.move]
    if move.name == "next":
        return END_MY_TURN.capitalize()
    aimed = next((args[name] for name in ("target", "targets", "allies", "ally") if name in args), ())
    names = [name for who in (aimed if isinstance(aimed, tuple) else (aimed,)) if (name := _name(state, who))]
    title = str(args.get("power") or move.title)
    if move.name == "ability" and "index" in args:
        title = state.characters[args["who"]].dwindle.abilities[args["index"]].name
    if move.name == "forge" and "weapon" in args:
        title += f" {state.characters[args['who']].weapons[args['weapon']].name}"
    return f"{title} on {listed(names)}" if names else title


def _cost(known: State, waiting: Waiting) -> str:
    try:
        after = tried(known, waiting.owner, waiting.call, waiting.answers).table.state
    except Refusal:
        return ""
    return cost_in_words(known, after, waiting.owner)


def _priced(
    known: State, waiting: Waiting, choice: Question, options: tuple[Option, ...], shown: tuple[Pickable, ...]
) -> tuple[Pickable, ...]:
    """Where several are picked, one alone says nothing of the price."""

    def terms(option: Option) -> dict[str, str]:
        try:
            after = tried(known, waiting.owner, waiting.call, waiting.answers | {choice.key: option.value}).table.state
        except Refusal as refusal:
            return {"barred": str(refusal)}
        return {"price": cost_in_words(known, after, waiting.owner)}

    if not isinstance(choice, Choice) or choice.many:
        return shown
    return tuple(replace(one, **terms(option)) for option, one in zip(options, shown, strict=True))


def _so_far(waiting: Waiting, who: int) -> tuple[str, ...]:
    """`Attack 14`. Dice that are rolled one after another for the same thing are listed together."""
    throws = waiting.attempt.table.ask.throws
    runs = groupby((one for one in throws if one.who == who and one.faces), key=lambda one: one.open_label or one.label)
    faces = ((label, [str(face) for one in run for face in one.faces]) for label, run in runs)
    return tuple(f"{label}: {' '.join(shown)}" for label, shown in faces)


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
        if waiting.call.move == AUTO and (fight := waiting.state.fight) and fight.places[fight.turn].who != first.who:
            actor = _name(waiting.state, fight.places[fight.turn].who)
        return f"{actor} hits you for {first.about}" if actor else f"You are hit for {first.about}"
    if actor:
        return f"{actor}: {registry.registry_of(waiting.state)[waiting.call.move].title}"
    if is_resource_check(first) or waiting.call.move in _OCCASIONS:
        return _OCCASIONS.get(waiting.call.move, first.label)
    return "Your roll" if isinstance(first, Roll) else "Your choice"


def _asked_on(state: State, waiting: Waiting) -> dict[str, Question]:
    """What the move would be asking, by key, on a copy of the state with secrets left out."""
    try:
        registry.play(state, waiting.call, Ask(waiting.answers))
    except Unanswered as unanswered:
        return {question.key: question for question in unanswered.questions}
    except Refusal:
        pass
    return {}


def _in_sight(state: State, choice: Choice) -> tuple[Option, ...]:
    hidden = {(foe.id, foe.name) for foe in state.foes if foe.hidden}
    hidden |= {(key, zone.name) for zone in _zones(state) if zone.hidden for key in (zone.id, -zone.id)}
    options = (one for one in choice.options if not is_a_bare_die(choice.argument, one))
    return tuple(option for option in options if (option.value, option.name) not in hidden)


def _zones(state: State) -> tuple[Zone, ...]:
    return state.fight.encounter.zones if state.fight else ()


def _as_known(state: State, options: tuple[Option, ...], known: Question | None) -> tuple[Option, ...]:
    """Return a choice of zones as the players' own map has it, where no hidden way makes one nearer."""
    zones = {(zone.id, zone.name) for zone in _zones(state)}
    if isinstance(known, Choice) and all((one.value, one.name) in zones for one in options):
        return tuple(one for one in known.options if one.value in {real.value for real in options})
    return options


def _question(
    waiting: Waiting, real: Question, options: tuple[Option, ...], low: Question | None, high: Question | None
) -> SeatQuestion:
    state = waiting.attempt.table.state
    if is_resource_check(real):
        low = high = real
    parts = [part for part in low.detail.split(" · ") if part in high.detail.split(" · ")] if low and high else []
    is_open = real.word in _OWN_NUMBERS
    label, detail = real.open_label or real.label, real.detail if is_open else " · ".join(parts)
    if isinstance(real, Roll):
        is_known = isinstance(low, Roll) and isinstance(high, Roll) and low.good and low.chance() == high.chance()
        chance = f"{percent(low.chance())} {low.aim}".strip() if is_known and isinstance(low, Roll) else ""
        detail = detail or _PURPOSES.get(real.label, "")
        sides = real.dice.sides if real.dice.has_fixed_faces else ()
        dice, run = str(real.dice), run_from(waiting, real)
        return SeatQuestion(kind="roll", label=label, detail=detail, dice=dice, sides=sides, chance=chance, run=run)
    if isinstance(real, Offer):
        return _offer(state, real, label, detail)
    if isinstance(real, Choice):
        least, most = real.many or (1, 1)
        shown = tuple(_option(waiting.state, real, option, is_open) for option in options)
        most = min(most, len(shown))
        return SeatQuestion(kind="choice", label=label, detail=detail, options=shown, least=least, most=most)
    assert isinstance(real, Typed)
    params = registry.registry_of(state)[waiting.call.move].params
    is_number = any(isinstance(param, Number) and param.name == real.argument for param in params)
    # A number pad cannot type `hard`, so a number with a name is shown as the number.
    default = str(real.accept(real.default)) if is_number and real.default else real.default or ""
    return SeatQuestion(kind="text", label=label, detail=detail, default=default, is_number=is_number)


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
    elif offer.word in _ANSWERS:
        no, yes = (words or label for words in _ANSWERS[offer.word])
        label = ""
    elif offer.word in ("surge", "reroll"):
        detail = "That roll fails. Roll again?"
    return SeatQuestion(kind="offer", label=label, detail=detail, no=no, yes=yes)


def _option(state: State, choice: Choice, option: Option, is_open: bool) -> Pickable:
    one = state.find(option.value) if isinstance(option.value, int) else None
    if one and one.name == option.name and one.id not in state.characters:
        return Pickable(_name(state, one.id), health_in_words(one))
    hint = choice.hint(option.value) if is_open and choice.hint else ""
    return Pickable(option.name, " · ".join(filter(None, (option.note, hint))))
