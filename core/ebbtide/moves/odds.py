"""Exact odds, from running a move over every outcome of its dice."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any

from ebbtide.moves.ask import Answerer, Answers, Ask, Link, R, Unanswered
from ebbtide.moves.questions import Question, Roll
from ebbtide.refusal import Refusal

MOST_RUNS = 20_000


def declining(question: Question) -> Any:
    return question.unasked()


def chances(
    play: Callable[[Ask], Hashable], answers: Answers | None = None, decide: Answerer = declining, whole: bool = False
) -> dict[Any, Fraction]:
    """Return the chance of each verdict that `play` concludes, or else of each value that it returns.

    `answers` are those already given, and `decide` answers every other question that is not a roll. With `whole`,
    `play` runs on past its verdict.

        chances(lambda ask: ask.roll(die(2), "Coin")) == {1: Fraction(1, 2), 2: Fraction(1, 2)}
    """
    found: dict[Any, Fraction] = defaultdict(Fraction)
    paths = [(dict(answers or {}), Fraction(1))]
    for _ in range(MOST_RUNS):
        given, weight = paths.pop()
        try:
            found[play(_Explorer(given, decide, whole))] += weight
        except _Concluded as concluded:
            found[concluded.verdict] += weight
        except Unanswered as unanswered:
            question = unanswered.questions[0]
            branches = question.chances().items() if isinstance(question, Roll | _Chain) else [(decide(question), 1)]
            paths += [({**given, question.key: answer}, weight * chance) for answer, chance in branches]
        if not paths:
            return dict(found)
    raise Refusal(f"That has more than {MOST_RUNS:,} outcomes, which is the limit for exact odds.")


def percent(chance: Fraction | float) -> str:
    """`88%`. What is neither certain nor impossible never reads as 100% or 0%."""
    hundredths = chance * 100
    if chance in (0, 1) or 1 <= hundredths <= 99:
        return f"{int(hundredths + Fraction(1, 2))}%"
    if hundredths < 0.1:
        return "<0.1%"
    return ">99.9%" if hundredths > 99.9 else f"{float(hundredths):.1f}%"


class _Concluded(Exception):
    def __init__(self, verdict: str) -> None:
        self.verdict = verdict


class _Chain(Question, frozen=True, kw_only=True):
    """The whole rest of a `repeat`, as one question whose outcomes are the links it can end on."""

    start: Any
    step: Callable[[Any, Ask], Any]
    done: Callable[[Any], bool]
    decide: Answerer

    def chances(self) -> dict[Any, Fraction]:
        ends: dict[Any, Fraction] = defaultdict(Fraction)
        links = {self.start: Fraction(1)}
        while links:
            following: dict[Any, Fraction] = defaultdict(Fraction)
            for link, weight in links.items():
                for after, chance in self._steps_from(link).items():
                    (ends if self.done(after) else following)[after] += weight * chance
            links = following
        return ends

    def _steps_from(self, link: Any) -> dict[Any, Fraction]:
        return chances(lambda ask: self.step(link, ask), decide=self.decide)


class _Explorer(Ask):
    def __init__(self, answers: Answers, decide: Answerer, whole: bool) -> None:
        super().__init__(answers, lambda question: None if isinstance(question, Roll | _Chain) else decide(question))
        self.decide, self.whole = decide, whole

    def aside(self, step: Callable[[], R]) -> R:
        usual = self.answerer
        if not self.whole:
            self.answerer = lambda question: question.dice.least if isinstance(question, Roll) else None
        result = step()
        self.answerer = usual
        return result

    def conclude(self, verdict: str) -> None:
        if not self.whole:
            raise _Concluded(verdict)
        super().conclude(verdict)

    def repeat(self, link: Link, step: Callable[[Link, Ask], Link], done: Callable[[Link], bool]) -> Link:
        while not done(link):
            try:
                link = step(link, self)
            except Unanswered:
                link = self(_Chain(label="Chain", start=link, step=step, done=done, decide=self.decide))
        return link
