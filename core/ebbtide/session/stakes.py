"""The odds that a prompt shows beside a question. All come from running the move over its outcomes."""

from fractions import Fraction

from ebbtide.moves.ask import Answers
from ebbtide.moves.odds import percent
from ebbtide.moves.questions import Choice, Offer, Roll
from ebbtide.refusal import Refusal
from ebbtide.rules.common.checks import chance_together
from ebbtide.rules.common.waste import SAVE_FOR_LATER
from ebbtide.session.previews import Previews, change_in_chance
from ebbtide.session.waiting import Waiting

_MOST_IN_A_GROUP = 40


def stakes(previews: Previews, waiting: Waiting) -> str:
    return " · ".join(filter(None, (_of_the_move(previews, waiting), _of_its_challenge(previews, waiting))))


def _of_its_challenge(previews: Previews, waiting: Waiting) -> str:
    """The chance of winning the challenge that a check is for, if every check from here were this one."""
    challenge, questions = waiting.state.clocks.get(waiting.args.get("challenge", 0)), waiting.attempt.questions
    if challenge is None or waiting.has_rolled or any(question.argument for question in questions):
        return ""
    if not _is_several_rolls(waiting):
        each = _chance(previews, waiting, {})
    elif len(waiting.args["who"]) <= _MOST_IN_A_GROUP:
        each = chance_together(waiting.state, waiting.attempt.table.games, waiting.args, waiting.answers)
    else:
        return ""
    return "" if each is None else f"{percent(challenge.chance_to_win(each))} to win {challenge.name} with such checks"


def _of_the_move(previews: Previews, waiting: Waiting) -> str:
    """What an offer would buy, or the chance of the whole move where one roll is only a part of it."""
    questions, move = waiting.attempt.questions, previews.moves[waiting.call.move]
    if move.name == "check" and _is_several_rolls(waiting):
        return _together(waiting)
    if len(questions) != 1 or not move.tested or _is_several_rolls(waiting):
        return ""
    question = questions[0]
    if isinstance(question, Offer) and question.topic != SAVE_FOR_LATER:
        without, taken = (_chance(previews, waiting, {question.key: answer}) for answer in (False, True))
        # A chance that falls is that of an opponent's move, and would read as their own.
        aim = f" {move.aim}," if without is not None and taken is not None and taken < without else ""
        return f"{change}{aim} for {question.cost}" if (change := change_in_chance(without, taken)) else ""
    if isinstance(question, Roll) and (chance := _chance(previews, waiting, {})) is not None:
        concluded = chance in (0, 1) and bool(waiting.attempt.table.lines)
        if not concluded and not (question.good and question.chance() == chance):
            return f"{percent(chance)} {move.aim}"
    return ""


def option_hint(previews: Previews, waiting: Waiting, choice: Choice, value: object, is_ally: bool) -> str:
    """For a target, the chance of hitting it. For an ally, what a spend on them would do for their attack."""
    move, picked = previews.moves[waiting.call.move], {choice.key: (value,) if choice.many else value}
    if move.tested and not waiting.has_rolled and not _is_several_rolls(waiting):
        return "" if (chance := _chance(previews, waiting, picked)) is None else percent(chance)
    if not (move.cost and is_ally and isinstance(value, int) and choice.many in (None, (1, 1))):
        return ""
    try:
        after = Previews(waiting.answered(picked).attempt.table.state)
    except Refusal:
        return ""
    target = previews.likely_target(value)
    return change_in_chance(previews.chance_to_hit(value, target), after.chance_to_hit(value, target))


def _together(waiting: Waiting) -> str:
    """The odds of a group's check or an opposed one, from the dice that have fallen so far."""
    table, questions, args = waiting.attempt.table, waiting.attempt.questions, waiting.args
    if not questions or any(question.argument for question in questions) or len(args["who"]) > _MOST_IN_A_GROUP:
        return ""

    def chance(more: Answers) -> Fraction:
        return chance_together(waiting.state, table.games, args, {**waiting.settled, **waiting.answers, **more})

    aim = f"for {table[args['who'][0]].name} to win" if "versus" in args else "for the group to succeed"
    change = ""
    if len(questions) == 1 and isinstance(offer := questions[0], Offer):
        change = change_in_chance(chance({offer.key: False}), chance({offer.key: True}))
    return f"{change or percent(chance({}))} {aim}"


def _is_several_rolls(waiting: Waiting) -> bool:
    """Such a move has too many outcomes to walk while a prompt waits."""
    who = waiting.args.get("who")
    return "versus" in waiting.args or (isinstance(who, tuple) and len(who) > 1)


def _chance(previews: Previews, waiting: Waiting, more: Answers) -> Fraction | None:
    return previews.chance(waiting.call, {**waiting.settled, **waiting.answers, **more})
