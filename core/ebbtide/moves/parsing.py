"""Reading a move line: `[WHO] MOVE [ARGUMENTS] [OFFERS TAKEN] [rolled FACE...]`."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from ebbtide import limits
from ebbtide.dice.expression import read_face
from ebbtide.model.names import caseless, exact, plain
from ebbtide.model.state import State
from ebbtide.moves.ask import numbered
from ebbtide.moves.listing import Listing
from ebbtide.moves.move import Call, Move
from ebbtide.moves.params import (
    Amount,
    Args,
    Count,
    Flag,
    Name,
    Names,
    Number,
    Param,
    Pick,
    Text,
    Unrecognised,
    kept_while,
)
from ebbtide.moves.questions import Option
from ebbtide.moves.words import (
    EXACT,
    FILLERS,
    WHOLE_WORDS,
    Word,
    did_you_mean,
    matches,
    mentions,
    one_word,
    ordinal,
    spelled,
    split_words,
)
from ebbtide.refusal import Refusal

# How a face begins, even a mistyped one. Any other word after `rolled` may be free text: `rolled oats`.
_LIKE_A_FACE = re.compile(r"[\d+\-−]")
# In a move's name, where its first argument stands.
GAP = "…"
_TWO_WORDS = (("start", "of"), ("end", "of"), ("next", "to"), ("rename", "to"))
_RESERVED = ("and", "enemies", "everyone", "party", "redo", "rolled", "stash", "undo")


class Grammar:
    """The lines that a set of moves and offers allows. A move is named in full, so a new one breaks no old line."""

    def __init__(self, moves: Iterable[Move], offers: Iterable[Param], anyone: Pick) -> None:
        typed = [move for move in moves if move.typed]
        self.infixed = {tuple(move.name.split(f" {GAP} ")): move for move in typed if GAP in move.name}
        # A move that shares another's name leaves it the aliases too, and is reached through it.
        by_claim = sorted(typed, key=lambda move: not move.shares)
        spellings = {caseless(alias): move for move in by_claim for alias in move.aliases}
        spellings |= {caseless(move.name): move for move in typed if GAP not in move.name}
        # House rules may name two moves that fold alike.
        self.moves: dict[str, dict[str, Move]] = {}
        for spelling, move in spellings.items():
            self.moves.setdefault(plain(spelling), {})[spelling] = move
        self.longest = max(name.count(" ") + 1 for name in self.moves)
        self.offers = {offer.keyword: offer for offer in offers}
        self.sharing = {move.shares: move for move in typed if move.shares}
        self.for_several = {move.several_of: move for move in typed if move.several_of}
        self.anyone = anyone
        # The words that a name is quoted for holding.
        self.vocabulary = {*self.moves, *self.offers, *_RESERVED} | {
            param.keyword for move in typed for param in move.params
        }

    def offers_for(self, move: Move) -> dict[str, Param]:
        """The offers that can come up in a move, by their words."""
        return {
            word: offer
            for word, offer in self.offers.items()
            if not offer.only or move.name in offer.only or move.group in offer.only
        }

    def read(self, line: str, state: State, selected: Sequence[int] = ()) -> Call:
        """A line that needs a WHO and names none is about the `selected` combatants."""
        if len(line) > limits.LINE:
            raise Refusal(f"A move line is limited to {limits.LINE:,} characters.")
        if call := self._verbatim(line, state):
            return call
        words = split_words(line)
        at = next((at for at in reversed(range(1, len(words))) if words[at].plain == "rolled"), len(words))
        if at < len(words) and not _LIKE_A_FACE.match(spelled(words[at + 1 :])):
            with suppress(Refusal):
                return self._call(words, (), state, selected)
        return self._call(words[:at], _faces(words[at:]), state, selected)

    def _verbatim(self, line: str, state: State) -> Call | None:
        """Read a move such as `note`, whose text may hold any word or mark. Someone called Note keeps their lines."""
        cuts = (line.split(maxsplit=length) for length in (2, 1))
        moves = ((self._move([Word(word) for word in parts[:-1]]), parts) for parts in cuts if len(parts) > 1)
        move, parts = next(((move, parts) for move, parts in moves if move), (None, []))
        if move is None:
            return None
        text = next((param for param in move.params if isinstance(param, Text) and param.verbatim), None)
        named = matches([Word(parts[0])], self.anyone.options(state, {})) if text else []
        if text is None or (named and named[0].closeness <= WHOLE_WORDS):
            return None
        return Call(move.name, {text.name: text.parse(one_word(parts[-1]).text, state)})

    def _call(self, words: Sequence[Word], faces: tuple[int, ...], state: State, selected: Sequence[int]) -> Call:
        if not words:
            raise Refusal("Type a move, such as 'Bo damage 9'.")
        readings = list(self.readings(words, state))
        refusals: list[Refusal] = []
        for yielding in (False, True):
            refusals.clear()
            for who, named, rest in readings:
                if named.yields and not yielding:
                    continue
                try:
                    actors = self._who(who, state) if who else ()
                    move = self.for_several.get(named.name, named) if len(actors or selected) > 1 else named
                    args = _actor_args(move, actors, selected)
                    taken = _Arguments(self, move, state, args, yielding).read(rest)
                except Refusal as refusal:
                    refusals.append(refusal)
                else:
                    return Call(move.name, args, taken, faces)
        raise refusals[0] if refusals else self._puzzled(words, state)

    def readings(self, words: Sequence[Word], state: State) -> Iterator[tuple[Sequence[Word], Move, Sequence[Word]]]:
        """Yield each way to cut the words into who, a move and the rest, the longest names first."""
        if infixed := self._infixed(words, state):
            yield (), *infixed
            return
        ends = self._name_ends(words, state)
        cuts = [
            (start, move, end)
            for start in sorted(ends, reverse=True)
            for end in range(min(len(words), start + self.longest), start, -1)
            if not (words[start].quoted and start + 1 in ends) and (move := self._move(words[start:end]))
        ]
        # `stash give` is the stash's move even beside Stasha, or Stash; `Stash give` is hers.
        if len(cuts) > 1 and not self._spells_a_name(words[0], state):
            cuts.sort(key=lambda cut: not (cut[0] == 0 and cut[2] > 1 and cut[1].actor is None))
        for start, move, end in cuts:
            sharer = self.sharing.get(move.name)
            yield (
                words[:start],
                sharer if sharer and sharer.fit and sharer.fit(state, words[end:]) else move,
                words[end:],
            )

    def _infixed(self, words: Sequence[Word], state: State) -> tuple[Move, Sequence[Word]] | None:
        """Read a move whose name has its first argument in the middle: `encounter Wreck zone Deck`.

        `zone` is part of the name where there is such a name, or where it has a capital and follows a new one.
        """
        for at in range(2, len(words) - 1):
            move = self.infixed.get((words[0].plain, words[at].plain))
            if move is None or words[at].quoted or not isinstance(name := move.params[0], Name):
                continue
            known = matches(words[1:], name.suggestions(state, {}) if name.suggestions else ())
            lengths = {match.length for match in known if match.closeness == EXACT}
            is_a_name = any(length >= at for length in lengths) or any(word.plain == "add" for word in words[at:])
            if not is_a_name and (at - 1 in lengths or words[at].text == words[at].plain):
                return move, [Word(spelled(words[1:at]), quoted=True), *words[at + 1 :]]
        return None

    def _move(self, words: Sequence[Word]) -> Move | None:
        if len(words) > 1 and any(word.quoted for word in words):
            return None
        typed = spelled(words)
        alike = self.moves.get(plain(typed), {})
        fitting = {move.name: move for move in alike.values()}
        return fitting.popitem()[1] if len(fitting) == 1 else alike.get(caseless(typed))

    def _spells_a_name(self, word: Word, state: State) -> bool:
        names = (exact(option.name).partition(" ")[0] for option in self.anyone.options(state, {}))
        return word.quoted or (word.text != word.plain and word.text in names)

    def _name_ends(self, words: Sequence[Word], state: State) -> set[int]:
        options = self.anyone.options(state, {})
        ends, start = {0}, 0
        while True:
            # Read alone, the `an` of `an aim` is a name.
            found = mentions(words[start:], options)
            ends |= {start + match.length for match in (*found, *matches(words[start : start + 1], options))}
            if not found:
                return ends
            start += found[0].length
            start += start < len(words) and words[start].plain == "and"

    def _who(self, words: Sequence[Word], state: State) -> tuple[int, ...]:
        who: tuple[int, ...] = self.anyone.read(words, state, {}, ())[0]
        if not who:
            raise Refusal(f"'{spelled(words)}' is nobody at the moment.")
        return who

    def _puzzled(self, words: Sequence[Word], state: State) -> Refusal:
        start = max(self._name_ends(words, state))
        if start == len(words):
            return Refusal(f"What does {spelled(words)} do? Add a move, such as 'damage 5'.")
        if (word := words[start].plain) in self.offers:
            return Refusal(f"'{word}' is not a move of its own. Add it to the line of the move that offers it.")
        later = [end for end in range(start + 1, len(words)) if words[end].plain in self.moves]
        near_move = did_you_mean(words[start].text, self.moves)
        if near_move or not later:
            near_move = did_you_mean(spelled(words[start : start + 2]), self.moves) or near_move
        names = Listing.of(self.anyone.options(state, {}))
        near_name = did_you_mean(spelled(words[: later[0] if later else 1]), names)
        if later and (near_name or not near_move):
            return Refusal(f"There is nobody called '{spelled(words[: later[0]])[:60]}'.{near_name}")
        return Refusal(
            f"There is no move called '{words[start].text[:60]}'.{near_move or ('' if start else near_name)}"
        )


class _Arguments:
    """Reads what follows the move's name into `args`, and returns the offers taken."""

    def __init__(self, grammar: Grammar, move: Move, state: State, args: dict[str, Any], yielding: bool) -> None:
        self.grammar, self.move, self.state, self.args = grammar, move, state, args
        self.waiting = [param for param in move.params if not param.keyword]
        if move.actor and move.actor.optional and "who" not in args:
            self.waiting.append(move.actor)
        self.own = {param.keyword: param for param in move.params if param.keyword and (yielding or not param.yields)}
        if move.yields:
            # It has no first reading in which a name may hold the word: `add new Man in Black`.
            self.own = {word: one for word, one in self.own.items() if not (isinstance(one, Pick) and one.claims)}
        self.keywords = grammar.offers_for(move) | self.own
        # Free text runs on through the words of offers, which a name may well hold ("Tide Pool").
        self.stops = {*self.own, *(["until"] if "end" in self.own else [])}
        self.taken: dict[tuple[str, int], Any] = {}
        self.said: dict[str, Any] = {}

    def read(self, words: Sequence[Word]) -> dict[tuple[str, int], Any]:
        for param in self.move.params:
            if isinstance(param, Pick) and param.claims and self._is_named(param, words):
                self.own[param.keyword] = self.keywords[param.keyword] = param
                self.stops.add(param.keyword)
        for param in self.move.params:
            if isinstance(param, Pick) and param.first:
                words = self._read_first(param, words)
        while words:
            if words[0].plain in self.keywords and not self._begins_a_name(words):
                words = words[1 + self._keyword(words[0].plain, words[1:]) :]
            elif keyword := self._stands_for(words):
                words = words[1 + self._keyword(keyword, words[1:]) :]
            elif words[0].plain in FILLERS and not self._begins_a_name(words):
                words = words[1:]
            else:
                words = words[self._positional(words) :]
        return self.taken

    def _is_named(self, param: Pick, words: Sequence[Word]) -> bool:
        """Say whether its keyword comes before one of its options, as in `from Ed` but not in `from view`."""
        rests = (words[at + 1 :] for at, word in enumerate(words[:-1]) if word.plain == param.keyword)
        return any(matches(rest, param.options(self.state, self.args)) for rest in rests)

    def _stands_for(self, words: Sequence[Word]) -> str:
        picks = (one for one in self.own.values() if isinstance(one, Pick) and words[0].plain in one.also)
        named = (one for one in picks if mentions(words[1:], one.options(self.state, self.args)))
        return next((one.keyword for one in named if not words[1].plain.isdigit()), "")

    def _read_first(self, param: Pick, words: Sequence[Word]) -> Sequence[Word]:
        """Take out `for Bo`, wherever it stands, unless it is part of another name or as good a one follows."""
        others = [one for pick in self.waiting if isinstance(pick, Pick) for one in pick.options(self.state, self.args)]
        for at in (at for at, word in enumerate(words) if word.plain == param.keyword):
            found = mentions(words[at + 1 :], param.options(self.state, self.args))
            rivals = mentions(words[at + 1 :], others)
            inside = any(
                start + one.length > at + 1 for start in range(at + 1) for one in matches(words[start:], others)
            )
            if not found or inside:
                continue
            name = found[0]
            if not rivals or (name.length >= rivals[0].length and name.closeness <= WHOLE_WORDS < rivals[0].closeness):
                self.args[param.name] = name.only(words[at + 1 :]).value
                return [*words[:at], *words[at + 1 + name.length :]]
        return words

    def _begins_a_name(self, words: Sequence[Word]) -> bool:
        if not self.waiting:
            return False
        param = self.waiting[0]
        # The count may be left out: `gets Round Shield`, `add The Eel`.
        if past_the_count := isinstance(param, Count) and len(self.waiting) > 1 and words[0].text != "the":
            param = self.waiting[1]
        if isinstance(param, Text) and param.span(words):
            return True
        if not isinstance(param, Pick):
            # Required free text may start with any word but the move's own keywords.
            required = not param.optional and param.default is None
            # Any may start with `the`, or with a small word that has a capital: `new scene On the Quay`.
            opens = words[0].plain == "the" or (words[0].plain in FILLERS and words[0].text.istitle())
            return (required and words[0].plain not in self.own) or (isinstance(param, Text) and opens)
        options = param.options(self.state, self.args)
        if not (found := mentions(words, options)):
            return False
        # `to Bo` means Bo, even at a table with Tô.
        leads_in = words[0].text in FILLERS and mentions(words[1:], options)
        is_keyword = past_the_count and words[0].plain in self.own
        return found[0].length > 1 or (found[0].closeness == EXACT and not leads_in and not is_keyword)

    def _keyword(self, keyword: str, words: Sequence[Word]) -> int:
        param = self.keywords[keyword]
        time = 0 if keyword in self.own else ordinal(words)
        words = words[bool(time) :]
        who, skip = (0, 0) if keyword in self.own or isinstance(param, Names) else self._taker(words)
        if len(words) > 1 and (keyword, words[0].plain) in _TWO_WORDS:
            skip += 1
        if len(words) == skip and not isinstance(param, Flag):
            raise Refusal(f"'{keyword}' needs more after it: {param.label}")
        value, used = param.read(words[skip:], self.state, self.args, self._ends(param, self.keywords))
        if keyword in self.own:
            self.args[param.name] = self.said[keyword] = self._with_earlier(keyword, value)
        else:
            self.taken[numbered(keyword, time) if time else keyword, who] = value
        return bool(time) + skip + used

    def _with_earlier(self, keyword: str, value: Any) -> Any:
        """Return the value of a keyword that may have come before. Lists add up, and anything else must agree."""
        earlier, param = self.said.get(keyword, value), self.own[keyword]
        if earlier == value:
            return value
        if isinstance(param, Pick) and param.many:
            return tuple(dict.fromkeys((*earlier, *value)))
        raise Refusal(f"'{keyword}' is in the line twice. Keep the one that you mean.")

    def _ends(self, param: Param, usual: Collection[str]) -> Collection[str]:
        """The words that end an argument. No word of the language is a label on dice."""
        if isinstance(param, Amount):
            return {*self.keywords, *FILLERS, "rolled"}
        return self.keywords if isinstance(param, Pick) else usual

    def _taker(self, words: Sequence[Word]) -> tuple[int, int]:
        """An offer may say who takes it: `shrug Bo`, `block Ed 2`."""
        if not words or words[0].plain in self.keywords or words[0].plain.isdigit():
            return 0, 0
        found = mentions(words, _takers(self.state, {}))
        return (found[0].only(words).value, found[0].length) if found else (0, 0)

    def _positional(self, words: Sequence[Word]) -> int:
        """Read the next argument that fits. One that is required may come late: `give 2 Prism to Cy`."""
        passed_over = missed = None
        still_needed: list[Param] = []
        for index, param in enumerate(self.waiting):
            if missed and isinstance(param, Text):
                break
            if self._belongs_later(words, param, self.waiting[index + 1 :]):
                if not param.optional and param.default is None:
                    still_needed.append(param)
                continue
            try:
                self.args[param.name], used = param.read(words, self.state, self.args, self._ends(param, self.stops))
            except Unrecognised as refusal:
                passed_over = passed_over or refusal
                if not param.optional and param.default is None:
                    missed = missed or refusal
                    still_needed.append(param)
            else:
                self.waiting = [*still_needed, *self.waiting[index + 1 :]]
                return used
        near = did_you_mean(words[0].text, self.keywords)
        if missed:
            raise missed
        if passed_over and not near:
            raise passed_over
        raise Refusal(f"{self.move.title} does not take '{words[0].text[:60]}'.{near}")

    def _belongs_later(self, words: Sequence[Word], param: Param, later: Sequence[Param]) -> bool:
        """Tell a count from a name: `give 2 Prism to "2"`, `add "2"`."""
        could_be_dice = isinstance(param, Count) and not words[0].plain.isdigit()
        if isinstance(param, (Number, Amount)) and (words[0].quoted or could_be_dice):
            picks = (other for other in later if isinstance(other, Pick))
            return any(matches(words, pick.options(self.state, self.args)) for pick in picks)
        if isinstance(param, Pick) and words[0].plain.isdigit() and later and isinstance(later[0], Number):
            options = param.options(self.state, self.args)
            if (found := matches(words, options)) and found[0].length == 1:
                named_later = (at for at in range(1, len(words)) if words[at - 1].plain in ("to", "from"))
                return found[0].closeness != EXACT or any(matches(words[at:], options) for at in named_later)
        return False


@kept_while("characters")
def _takers(state: State, args: Args) -> list[Option]:
    return [Option(character.id, character.name) for character in state.roster]


def _actor_args(move: Move, who: Sequence[int], selected: Sequence[int]) -> dict[str, Any]:
    if move.actor is None:
        if who:
            raise Refusal(f"'{move.name}' takes no name before it.")
        return {}
    who = who or (() if move.actor.optional else selected)
    if not who:
        return {}
    if not move.actor.many and len(who) > 1:
        raise Refusal(f"{move.title} is for one at a time.")
    return {"who": tuple(who) if move.actor.many else who[0]}


def _faces(words: Sequence[Word]) -> tuple[int, ...]:
    """Read `rolled 3 4`, or nothing."""
    if len(words) == 1:
        raise Refusal("'rolled' needs the faces after it.")
    return tuple(read_face(word.text.rstrip(",")) for word in words[1:])
