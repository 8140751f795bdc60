"""Putting a waiting move as a prompt."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from ebbtide.model.entry import LogLine
from ebbtide.model.names import listed
from ebbtide.model.state import State, on_party_side
from ebbtide.moves.move import call
from ebbtide.moves.odds import percent
from ebbtide.moves.params import Flag, Pick, Text
from ebbtide.moves.questions import Choice, Offer, Option, Question, Roll, Share, Typed
from ebbtide.rules.common.distances import with_walk
from ebbtide.rules.common.targets import TARGET
from ebbtide.session import prompts
from ebbtide.session.aims import reach_of_each
from ebbtide.session.foreseeing import rolls_to_come
from ebbtide.session.previews import Previews
from ebbtide.session.prompts import GM, Alternative, AnyAsked, AskedRoll, Prompt, Setting
from ebbtide.session.stakes import option_hint, stakes
from ebbtide.session.waiting import Waiting

# A longer list is searched and not read through, and each hint takes the odds of a whole move.
MOST_HINTS = 24
# The arguments by which a power and an improvised spell name their targets.
_AIMED = ("targets", "at")


def prompt_for(previews: Previews, waiting: Waiting, revision: int) -> Prompt:
    table, questions = waiting.attempt.table, waiting.attempt.questions
    title, shared = title_of(previews, waiting), _shared_label(questions)
    target = waiting.args.get(TARGET.name) or next((one for name in _AIMED for one in waiting.args.get(name, ())), 0)
    return Prompt(
        move=waiting.id,
        owner=waiting.owner,
        revision=revision,
        title=title,
        so_far=tuple(_so_far(table.lines[:2] if len(questions) > 1 else table.lines[-3:], title)),
        heading=_heading(table.state, questions[0], title)
        if len(questions) == 1
        else shared or _whose(table.state, questions),
        questions=tuple(_asked(previews, waiting, question, shared) for question in questions),
        odds=stakes(previews, waiting),
        settings=tuple(_settings(previews, waiting)),
        target=target if isinstance(target, int) else 0,
        can_go_back=bool(waiting.steps),
        to_come=tuple(_to_come(previews, waiting)),
    )


def title_of(previews: Previews, waiting: Waiting) -> str:
    table, who, title = waiting.attempt.table, waiting.args.get("who", ()), previews.moves[waiting.call.move].title
    actors = listed(one.name for key in (who if isinstance(who, tuple) else (who,)) if (one := waiting.state.find(key)))
    return table.title or (f"{actors}: {title}" if actors else title)


def _to_come(previews: Previews, waiting: Waiting) -> Iterator[AskedRoll]:
    for later, roll in rolls_to_come(waiting):
        asked = _asked(previews, later, roll, "")
        assert isinstance(asked, AskedRoll)
        roller = later.attempt.table.state.find(roll.who)
        is_anothers = roller and roll.who != waiting.attempt.questions[0].who
        yield replace(asked, caption=f"{roller.name} · {roll.label}" if roller and is_anothers else roll.label)


def _so_far(lines: Sequence[LogLine], title: str) -> Iterator[str]:
    """Of a line that only repeats the title, just its detail."""
    said = (line.detail if f"{line.who} {line.text}" == f"{title}." else str(line) for line in lines)
    return filter(None, said)


def _heading(state: State, question: Question, title: str) -> str:
    """Who is asked and what, leaving out what the title says already."""
    who = state.find(question.who)
    name = who.name if who and not title.startswith(who.name) else ""
    said = isinstance(question, Roll) and not name and question.label.lower() in title.lower()
    return "" if said else (" · " if ":" in question.label else ": ").join(filter(None, (name, question.label)))


def _whose(state: State, questions: Sequence[Question]) -> str:
    """Whom several questions are all for, since their rows then do not say."""
    who = state.find(questions[0].who) if len({question.who for question in questions}) == 1 else None
    return f"For {who.name}" if who else ""


def _shared_label(questions: Sequence[Question]) -> str:
    """What all the labels begin with, such as `Initiative`, or nothing."""
    if not questions:
        return "Nothing is left to ask."
    starts = {re.split(r" \(|[,:]", question.label)[0] for question in questions}
    return starts.pop() if len(starts) == 1 else ""


def _caption(waiting: Waiting, question: Question, shared: str) -> str:
    own = question.label.removeprefix(shared).strip(" ,:?")
    several = any(other.who != question.who for other in waiting.attempt.questions)
    who = waiting.attempt.table.state.find(question.who) if several else None
    # A label in brackets, "(6 × Reef Crab)", names a group in place of its first member.
    return re.sub(r"[()]", "", own) if own.startswith("(") or not who else " · ".join(filter(None, (who.name, own)))


def _asked(previews: Previews, waiting: Waiting, question: Question, shared: str) -> AnyAsked:
    state, earlier = waiting.attempt.table.state, waiting.answers.get(question.key)
    common: dict[str, Any] = {
        "key": question.key,
        "label": question.label,
        "who": question.who,
        "answerer": question.who if question.who in state.characters else GM if question.who else waiting.owner,
        "detail": question.detail,
        "caption": _caption(waiting, question, shared),
        "gist": re.split(r"[.;,] | · ", question.detail)[0],
    }
    if isinstance(question, Roll):
        chance = percent(question.chance()) if question.good else ""
        common["gist"] = " · ".join(filter(None, (chance, question.detail)))
        return prompts.AskedRoll(
            **common,
            earlier=list(earlier) if isinstance(earlier, tuple) else None,
            dice=question.dice,
            notation=str(question.dice),
            # As a fight starts, players call out totals. For a latecomer it is a die like any other.
            as_total=question.called_as_total and waiting.state.fight is None,
            outcomes=tuple(question.chances()) if question.read and question.shows_outcomes else (),
            chance=chance,
            aim=question.aim,
            favour=question.favour,
        )
    if isinstance(question, Offer):
        return prompts.AskedOffer(**common, cost=question.cost)
    if isinstance(question, Share):
        givers = (
            prompts.Giver(who, state.characters[who].name, most, question.default.get(who, 0))
            for who, most in question.caps.items()
        )
        return prompts.AskedShare(**common, total=question.total, givers=tuple(givers))
    if isinstance(question, Typed):
        default = question.default or ""
        return prompts.AskedText(
            **common,
            earlier=earlier,
            default=default,
            suggestions=question.suggestions,
            is_a_person=question.is_a_person,
        )
    assert isinstance(question, Choice)
    aims = question.argument in (TARGET.name, *_AIMED)
    reaches = reach_of_each(waiting, question)
    far = {who: one.too_far for who, one in reaches.items() if one.too_far}
    walks = {who: one.walk for who, one in reaches.items()}
    near = {option.value for option in question.options} - far.keys()
    likely = previews.likely_target(waiting.args.get("who"), near) if aims else None
    return prompts.AskedChoice(
        **common,
        options=tuple(
            Alternative(one.value, one.name, one.note, side=_side(state, one), barred=far[one.value])
            if one.value in far
            else _alternative(previews, waiting, question, one, walks.get(one.value, 0))
            for one in question.options
        ),
        many=question.many,
        default=question.default,
        likely=likely if likely in near else None,
        counts=question.counts,
        beyond=tuple(Alternative(one.value, one.name, barred=one.barred) for one in question.beyond),
    )


def _alternative(previews: Previews, waiting: Waiting, choice: Choice, option: Option, walk: int) -> Alternative:
    side, hint = _side(waiting.attempt.table.state, option), ""
    if len(choice.options) <= MOST_HINTS:
        if choice.hint:
            hint = choice.hint(option.value)
        elif len(waiting.attempt.questions) == 1:
            hint = option_hint(previews, waiting, choice, option.value, side == "party")
    return Alternative(option.value, option.name, with_walk(option.note, walk), hint, side)


def _side(state: State, option: Option) -> Literal["", "party", "enemy"]:
    combatant = state.find(option.value) if isinstance(option.value, int) else None
    if combatant is None or combatant.name != option.name:
        return ""
    return "party" if on_party_side(combatant) else "enemy"


def _settings(previews: Previews, waiting: Waiting) -> Iterator[Setting]:
    if waiting.attempt.table.ask.in_consequence:
        return
    args = waiting.call.args
    for param in previews.moves[waiting.call.move].params:
        if not param.optional or (param.applies and not param.applies(previews.state, args)):
            continue
        value = args.get(param.name)
        # Once dice have fallen, it is too late to change what they were rolled for, and time for what follows a hit.
        is_due = param.late and waiting.attempt.table.ask.verdict == "success"
        if not (is_due if waiting.has_rolled else not param.late or value is not None):
            continue
        if isinstance(param, Flag):
            # Aim and Boost are spends of their own too, and no option while that spend cannot be made.
            is_spend = (spend := previews.moves.get(param.name)) and spend.cost and "who" in args
            if value or not (is_spend and previews.barred(call(param.name, who=args["who"]))):
                label = param.wording(previews.state, args) if param.wording else param.label
                yield Setting(param.name, label, "flag", bool(value))
        elif not isinstance(param, Pick):
            text = "" if value is None else str(value)
            yield Setting(param.name, param.label, "text", text, wordy=isinstance(param, Text))
        elif not param.many and len(allowed := param.allowed(previews.state, args)) > param.assumed:
            options = tuple(Alternative(option.value, option.name, option.note) for option in allowed)
            yield Setting(param.name, param.label, "choice", value, options)
