"""Reading a reply, which may have come from anywhere, against the prompt that it answers."""

from random import Random
from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from ebbtide import limits
from ebbtide.moves.ask import favour_for
from ebbtide.moves.questions import Choice, Offer, Question, Roll, Share, held
from ebbtide.refusal import Refusal
from ebbtide.rules.common.d20_options import BONUS
from ebbtide.rules.registry import registry_of
from ebbtide.session.prompts import GM, Prompt, Reply, Scalar
from ebbtide.session.waiting import Waiting


def read_reply(text: str | bytes) -> Reply:
    try:
        return msgspec.json.decode(text, type=Reply)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(f"That is not a reply to a prompt: {str(error)[:200]}.") from None


def answers_in(reply: Reply, prompt: Prompt, waiting: Waiting, by: int, dice: Random) -> dict[str, Any]:
    """Return the answers as the move keeps them, or refuse them all."""
    theirs = {asked.key for asked in prompt.questions if by in (GM, asked.answerer)}
    if reply.answers.keys() - theirs or not (theirs or by in (GM, prompt.owner)):
        raise Refusal("That is for someone else to answer.")
    questions = [question for question in waiting.attempt.questions if question.key in theirs]
    answers = {one.key: _answer(one, reply.answers[one.key]) for one in questions if one.key in reply.answers}
    if reply.roll:
        unrolled = (one for one in questions if isinstance(one, Roll) and one.key not in answers)
        answers |= {roll.key: roll.dice.roll(dice) for roll in unrolled}
    if prompt.questions and not answers:
        raise Refusal("Nothing is answered.")
    return answers


def with_options(reply: Reply, prompt: Prompt, waiting: Waiting, by: int) -> Waiting:
    """Return the move with the reply's settings and favours."""
    if by not in (GM, waiting.owner):
        raise Refusal("Only whoever began a move can change its options.")
    if reply.answers or reply.roll:
        raise Refusal("Change the options first, and then answer.")
    taken = dict(waiting.call.taken)
    d20s = {one.key for one in waiting.attempt.questions if isinstance(one, Roll) and one.favour}
    for key, favour in reply.favours.items():
        if by != GM or key not in d20s:
            raise Refusal("Advantage, Disadvantage and a bonus are for the GM to give, to a d20 that is asked for.")
        BONUS.check(favour.bonus, waiting.state, {})
        taken[favour_for(key)] = astuple(favour)
    favoured = replace(waiting, call=replace(waiting.call, taken=taken))
    return favoured.with_args(_args_after(reply, prompt, waiting))


def _args_after(reply: Reply, prompt: Prompt, waiting: Waiting) -> dict[str, Any]:
    """Return the move's arguments with the reply's settings."""
    if waiting.has_rolled and reply.settings.keys() - {setting.name for setting in prompt.settings}:
        raise Refusal("The dice have fallen, so it is too late to change that. Go back first.")
    settings = {setting.name: setting for setting in prompt.settings}
    params = {param.name: param for param in registry_of(waiting.state)[waiting.call.move].params}
    args = {name: value for name, value in waiting.call.args.items() if name not in reply.settings}
    for name, value in reply.settings.items():
        if name not in settings:
            raise Refusal(f"This move has no option '{name[:40]}' to change.")
        setting = settings[name]
        if value is None or value is False or value == "":
            continue
        value = _as(value, {"flag": bool, "choice": Scalar, "text": str}[setting.kind], setting.label)
        args[name] = params[name].parse(value, waiting.state) if setting.kind == "text" else value
    return args


def _answer(question: Question, given: Any) -> Any:
    answer = _as(given, _shape(question), question.label)
    if isinstance(question, Choice) and question.counts:
        answer = _as(answer, int, question.label)
    if isinstance(question, Roll) and isinstance(answer, int):
        answer = question.less_added(answer)
    question.accept(answer)
    if not isinstance(question, Choice):
        return answer
    if question.many and len(set(answer)) < len(answer):
        raise Refusal(f"{question.label} Name each only once.")
    return held(answer, question.options)


def _shape(question: Question) -> Any:
    if isinstance(question, Roll):
        return Scalar | tuple[int, ...]
    if isinstance(question, Choice):
        return tuple[Scalar, ...] if question.many else Scalar
    return bool if isinstance(question, Offer) else dict[int, int] if isinstance(question, Share) else str


def _as(given: Any, shape: Any, label: str) -> Any:
    if isinstance(given, str) and len(given) > limits.NOTES:
        raise Refusal(f"An answer is limited to {limits.NOTES:,} characters.")
    try:
        return msgspec.convert(given, shape, str_keys=True)
    except msgspec.ValidationError:
        raise Refusal(f"That is not the kind of answer that '{label}' takes.") from None
