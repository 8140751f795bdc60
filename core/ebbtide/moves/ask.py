"""The only way that a move gets dice and decisions."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from msgspec.structs import replace

from ebbtide.dice.expression import Dice
from ebbtide.engine.host import Waiting
from ebbtide.model.entry import Throw
from ebbtide.moves.questions import Favour, Offer, Question, Roll, Rolled
from ebbtide.refusal import Refusal

Answers = Mapping[str, Any]
# Gives an answer, or None to leave the question open.
Answerer = Callable[[Question], Any]
# Offers taken ahead of time, by their word and who takes them (0 for whoever is asked). See also `numbered`.
Taken = Mapping[tuple[str, int], Any]

T = TypeVar("T")
R = TypeVar("R")
Link = TypeVar("Link", bound=Hashable)


def numbered(word: str, time: int) -> str:
    """The word of an answer that is for one time alone that its question comes up, as in `shrug #2 Bo`."""
    return f"{word} #{time}"


def favour_for(key: str) -> tuple[str, int]:
    """Return where a call's `taken` holds the favour for the d20 with this key, so that the history keeps it too."""
    return f"favour {key}", 0


class Unanswered(Waiting):
    """The move needs more. Add answers under these questions' keys, and run it again from the top."""

    def __init__(self, questions: list[Question]) -> None:
        super().__init__(", ".join(question.label for question in questions))
        self.questions = questions


class Ask:
    """The answers for one run of a move.

    A question's key says who is asked, what, and for which time, so an answer outlives other moves made in between. It
    is read afresh on each run, and asked again if it no longer fits.
    """

    def __init__(self, answers: Answers | None = None, answerer: Answerer | None = None) -> None:
        self.answers = answers or {}
        self.answerer = answerer
        self.taken: Taken = {}
        self.asked: list[tuple[Question, Any]] = []
        self.throws: list[Throw] = []
        self.verdict = ""
        # Whether the run stopped inside something that the move set off, such as a counterattack.
        self.in_consequence = False
        self._times: dict[str, int] = {}
        self._offered: dict[tuple[str, int], int] = {}
        # For each step that is being run for several at once: how many they are, and what they have left open.
        self._crowds: list[tuple[int, list[Question]]] = []
        self._concern = ""

    def __call__(self, question: Question) -> Any:
        question = replace(question, key=self._key(self._topic(question)))
        meaning = self._meaning(question)
        self.asked.append((question, meaning))
        return meaning

    def assume(self, question: Question, answer: Any) -> Any:
        """Take the only answer that a question could have, unless another was given."""
        self.answers = {self._next_key(question): answer, **self.answers}
        return self(question)

    def open_among(self, coming: Iterable[Question]) -> list[Question]:
        """Return those that will have no answer when they next come up, so that they can be put now."""
        keyed = (replace(one, key=self._next_key(one)) for one in coming if self.ahead(one.word, one.who) is None)
        return [one for one in keyed if one.key not in self.answers]

    def pass_over(self, word: str, who: int, times: int) -> None:
        """Count a question as having come up so often, so that an answer that was not needed lands on no later one."""
        topic = f"{self._concern}{who}:{word}"
        self._times[topic] = max(times, self._times.get(topic, 0))

    def roll(self, dice: Dice, label: str, who: int = 0, detail: str = "", open_label: str = "") -> int:
        """Return the total. Dice that are only a number ask nothing."""
        if not dice.terms:
            return dice.constant
        total = self.throw(Roll(dice=dice, label=label, who=who, detail=detail, open_label=open_label)).total
        assert total is not None
        return total

    def throw(self, roll: Roll) -> Rolled:
        rolled: Rolled = self(roll)
        outcome = rolled.outcome or ("" if rolled.faces else str(rolled.total))
        self.throws.append(Throw(roll.who, roll.label, str(roll.dice), rolled.faces, outcome, roll.open_label))
        return rolled

    def offer(self, offer: Offer, barred: str = "") -> bool:
        """Ask yes or no. What is `barred` is not offered."""
        if barred:
            self.bar(offer.word, offer.who, barred)
            return False
        return bool(self(offer))

    def ahead(self, word: str, who: int) -> Any:
        """Return what the line answered ahead of time for them, or None."""
        return self.taken.get((word, who), self.taken.get((word, 0)))

    def ahead_this_time(self, word: str, who: int) -> Any:
        """As `ahead`, counting one more time that the question has come up: for them, and for anyone."""
        answer = None
        for taker in dict.fromkeys((0, who)):
            self._offered[word, taker] = time = self._offered.get((word, taker), 0) + 1
            answer = self.taken.get((numbered(word, time), taker), answer)
        return self.ahead(word, who) if answer is None else answer

    def favour(self, roll: Question) -> Favour:
        """Return what the GM has given to a d20 that is about to be asked for."""
        return Favour(*self.taken.get(favour_for(self._next_key(roll)), ()))

    def bar(self, word: str, who: int, reason: str) -> None:
        """Refuse a line that takes what cannot be had, unless it spoke for a whole crowd."""
        if self.taken.get((word, who)) or (self.taken.get((word, 0)) and all(size < 2 for size, _ in self._crowds)):
            raise Refusal(reason)

    def each(self, items: Iterable[T], step: Callable[[T], R]) -> list[R]:
        """Run a step for each item, and ask all that they leave open at once, to be answered in any order."""
        items, results = list(items), []
        self.begin_together(len(items))
        for item in items:
            try:
                results.append(step(item))
            except Unanswered as unanswered:
                self.defer(unanswered)
        self.end_together()
        return results

    def begin_together(self, count: int) -> None:
        """Begin what `each` does, for a caller with a loop of its own."""
        self._crowds.append((count, []))

    def defer(self, unanswered: Unanswered) -> None:
        self._crowds[-1][1].extend(unanswered.questions)

    def end_together(self) -> None:
        if questions := self._crowds.pop()[1]:
            raise Unanswered(questions)

    def repeat(self, link: Link, step: Callable[[Link, "Ask"], Link], done: Callable[[Link], bool]) -> Link:
        """Step along a chain until it is done. `step` must change nothing: odds merge the paths that meet."""
        while not done(link):
            link = step(link, self)
        return link

    def concern(self, name: str) -> None:
        """Say what the rest of the move is about, where it chose that itself. No answer carries over to another."""
        self._concern = f"{name}:"

    @contextmanager
    def consequence(self) -> Iterator[None]:
        """Mark what the move only set off. The move's own options are not offered beside its questions."""
        try:
            yield
        except Unanswered:
            self.in_consequence = True
            raise

    def aside(self, step: Callable[[], R]) -> R:
        """Run a step whose dice come before the verdict and cannot change it, so that its odds need not count them."""
        return step()

    def conclude(self, verdict: str) -> None:
        """Say how the move turned out. Its odds are the odds of this, and look no further."""
        self.verdict = verdict

    def _topic(self, question: Question) -> str:
        return self._concern + (question.topic or f"{question.who}:{question.word or question.label}")

    def _next_key(self, question: Question) -> str:
        topic = self._topic(question)
        return f"{topic}:{self._times.get(topic, 0) + 1}"

    def _key(self, topic: str) -> str:
        self._times[topic] = time = self._times.get(topic, 0) + 1
        return f"{topic}:{time}"

    def _meaning(self, question: Question) -> Any:
        answer = self.ahead_this_time(question.word, question.who) if self.taken else None
        if question.key in self.answers:
            try:
                return question.accept(self.answers[question.key])
            except Refusal:
                raise Unanswered([question]) from None
        if answer is None and self.answerer:
            answer = self.answerer(question)
        if answer is None:
            raise Unanswered([question])
        return question.accept(answer)
