"""What could be typed next in a move line."""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

from msgspec import Struct

from ebbtide.model.names import caseless, plain
from ebbtide.model.state import State
from ebbtide.moves.listing import Listing
from ebbtide.moves.move import Move
from ebbtide.moves.params import Name, Pick
from ebbtide.moves.parsing import GAP
from ebbtide.moves.questions import Option
from ebbtide.moves.words import Word, as_typed, matches, mentions, quoted, spelled, split_words
from ebbtide.refusal import Refusal
from ebbtide.rules.registry import registry_of

# Things that are named, or a word of the language with its note.
_Way = Listing | tuple[str, str]


class Completion(Struct, frozen=True):
    """`line` is the whole line with `word` filled in."""

    line: str
    word: str
    note: str = ""


def completions(state: State, line: str, selected: Sequence[int] = (), most: int = 8) -> list[Completion]:
    unclosed = line.count('"') % 2
    try:
        words = split_words(line + '"' * unclosed)
    except Refusal:
        return []
    # The last few words may be the start of one name, so try each place where it could have begun.
    starts = range(max(0, len(words) - 4), len(words) + (not words or line[-1].isspace()))
    found: dict[str, Completion] = {}
    vocabulary = registry_of(state).grammar.vocabulary
    for start in starts:
        if len(words) > start + 1 and any(word.quoted for word in words[start:]):
            continue
        head = f"{_written(words[:start])} " if start else ""
        begun = plain(spelled(words[start:])) + " " * (line[-1:].isspace() and start < len(words))
        # Those that begin so come first, and then those with a later word that does.
        for way in sorted(_fitting(_next_words(state, words[:start], selected), begun), key=itemgetter(0)):
            _, word, note, option = way
            typed = as_typed(option, vocabulary) if option else word
            # What is typed in full needs no completing, unless it lacks its quotes or accents.
            if unclosed or caseless(typed) != caseless(_written(words[start:]).rstrip(",")):
                shown = typed if typed.startswith('"') else word
                found.setdefault(typed, Completion(f"{head}{typed} ", shown, note))
            if len(found) == most:
                break
        if found:
            return list(found.values())
    return []


def _fitting(ways: Iterable[_Way], begun: str) -> Iterator[tuple[bool, str, str, Option | None]]:
    """Whether it is only a later word that is begun, then the words, their note, and what they name."""
    for way in ways:
        if not isinstance(way, Listing):
            if f" {begun}" in f" {(folded := plain(way[0]))}":
                yield not folded.startswith(begun), *way, None
            continue
        for folded, name, option in way.holding(begun):
            if name == option.name and f" {begun}" in f" {folded}":
                yield not folded.startswith(begun), name, option.note, option


def _written(words: Sequence[Word]) -> str:
    return " ".join(quoted(word.text) if word.quoted else word.text for word in words)


def _next_words(state: State, words: Sequence[Word], selected: Sequence[int]) -> Iterator[_Way]:
    registry = registry_of(state)
    everyone = Listing.of(registry.grammar.anyone.options(state, {}))
    for who, move, rest in registry.grammar.readings(words, state):
        named = mentions(who, everyone)
        actor = named[0].options[0].value if named else next(iter(selected), 0)
        yield from _arguments(state, move, actor, rest)
        if rest:
            second = registry.grammar.infixed.items()
            yield from ((word, one.title) for (first, word), one in second if first == move.name)
        if rest or not any(not param.optional for param in move.params):
            yield from ((word, offer.label) for word, offer in registry.grammar.offers_for(move).items())
            yield "rolled", "The faces of real dice"
        return
    moves = [move for move in registry.moves.values() if move.typed and GAP not in move.name]
    if not words:
        yield everyone
        yield from ((move.name, move.title) for move in moves if selected or not move.actor or move.actor.optional)
        yield from (("undo", "Undo"), ("redo", "Redo"))
    elif any(match.length == len(words) for match in mentions(words, everyone)):
        yield from ((move.name, move.title) for move in moves if move.actor)


def _arguments(state: State, move: Move, actor: object, rest: Sequence[Word]) -> Iterator[_Way]:
    args = {"who": (actor,) if move.actor and move.actor.many and not isinstance(actor, tuple) else actor}
    keyword = rest[-1].plain if rest else ""
    said = f" {plain(spelled(rest))} "
    for param in move.params:
        options = Listing()
        if isinstance(param, Pick):
            options = param.allowed(state, args)
        elif isinstance(param, Name) and param.suggestions:
            options = Listing.of(param.suggestions(state, args))
        given = any(matches(rest[start:], options) for start in range(len(rest)) if not rest[start].plain.isdigit())
        if param.keyword == keyword or not (param.keyword or given):
            yield options
    yield from (
        (param.keyword, param.label) for param in move.params if param.keyword and f" {param.keyword} " not in said
    )
