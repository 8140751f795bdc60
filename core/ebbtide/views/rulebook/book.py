"""The rule book: every rule of the games that are on, with its standing and the campaign's own numbers."""

import re
from collections.abc import Iterator
from functools import lru_cache

import msgspec
from msgspec import Struct

from ebbtide.model.house_rules import ruleset_with
from ebbtide.model.names import caseless, fold
from ebbtide.model.ruleset import OPTIONAL_RULES, Ruleset
from ebbtide.model.state import GAME_KEYS, GameKey, State
from ebbtide.views.common.game import Cells
from ebbtide.views.registry import VIEWS
from ebbtide.views.rulebook.book_text import Draft, Reading, drafts

WRITTEN, AUTHOR, RULING, HOUSE = STANDINGS = ("As written", "The author's other pages", "Our ruling", "House rule")
_SOURCES = {"written": WRITTEN, "author": AUTHOR, "ruling": RULING}
_TABLES = {name: (key, rows) for key, game in VIEWS.items() for name, rows in game.book_tables.items()}


class Rule(Struct, frozen=True):
    """`parts` pairs each standing with the sentences that have it. `normally` is what house rules have replaced.

    The first row of `table` is its headings; `changed_rows` are the indexes of those that a house rule has changed.
    """

    key: str
    title: str
    game: str
    chapter: str
    moves: tuple[str, ...]
    parts: tuple[tuple[str, tuple[str, ...]], ...]
    table: tuple[Cells, ...] = ()
    changed_rows: tuple[int, ...] = ()
    normally: tuple[str, ...] = ()

    @property
    def standings(self) -> list[str]:
        standings = [standing for standing, _ in self.parts]
        return [*standings, HOUSE] if (self.changed_rows or self.normally) and HOUSE not in standings else standings

    @property
    def standing(self) -> str:
        """`House rule` if any of it is one, or else such words as `As written, with our ruling`."""
        first, *others = self.standings
        if HOUSE in self.standings:
            return HOUSE
        return f"{first}, with {' and '.join(other.lower() for other in others)}" if others else first

    @property
    def text(self) -> str:
        prose = " ".join(sentence for _, sentences in self.parts for sentence in sentences)
        return "\n".join([prose, *(" · ".join(row) for row in self.table)])


def find_rules(state: State, text: str) -> list[Rule]:
    """Return the rules in which each word typed starts a word: by title first, else in the order of the book."""
    words, phrase = _words(text).split(), _words(text)
    found = []
    for rule, title, named, everything in _index(*_edition(state)):
        if all(f" {word}" in everything for word in words):
            in_title = all(f" {word}" in named for word in words)
            found.append(
                ((title != phrase, not title.startswith(phrase), not in_title, phrase not in everything), rule)
            )
    return [rule for _, rule in sorted(found, key=lambda pair: pair[0])]


def rule_for_move(state: State, move_name: str) -> Rule | None:
    return next((rule for rule in _book(*_edition(state)) if move_name in rule.moves), None)


def _edition(state: State) -> tuple[tuple[GameKey, ...], bytes]:
    return state.party.games, msgspec.json.encode(state.party.house_rules)


def _words(text: str) -> str:
    return "".join(f" {word}" for word in re.findall(r"[^\W_]+|★", fold(text)))


@lru_cache(maxsize=4)
def _index(games: tuple[GameKey, ...], house_rules: bytes) -> list[tuple[Rule, str, str, str]]:
    index = []
    for rule in _book(games, house_rules):
        named = _words(" ".join((rule.title, *rule.moves)))
        index.append((rule, _words(rule.title), named, named + _words(f"{rule.text} {rule.chapter} {rule.game}")))
    return index


@lru_cache(maxsize=4)
def _book(games: tuple[GameKey, ...], house_rules: bytes) -> tuple[Rule, ...]:
    rules = ruleset_with(msgspec.json.decode(house_rules))
    parts = {"common": ""} | {key: VIEWS[key].name for key in GAME_KEYS if key in games}
    return tuple(
        rule for part, name in parts.items() for draft in drafts(part) for rule in _rules(draft, name, rules, games)
    )


def _rules(draft: Draft, game: str, rules: Ruleset, games: tuple[GameKey, ...]) -> Iterator[Rule]:
    # An optional rule that is on keeps its standing. Only a change to its numbers is a house rule.
    ours = Reading(rules, games)
    shipped = Reading(ruleset_with({path: True for path in OPTIONAL_RULES.values() if ours.value(path)}), games)
    if draft.unless and ours.holds(draft.unless):
        return
    if not draft.each:
        yield _rule(draft, game, ours, shipped)
        return
    kind, usual = draft.each.rpartition(".")[2].removesuffix("s"), shipped.value(draft.each)
    for key, it in ours.value(draft.each).items():
        moves = {"spend": (key,), "condition": (caseless(it.name),)}.get(kind, draft.moves)
        named = msgspec.structs.replace(draft, key=f"{kind} {key}", title=it.name, moves=moves)
        normal = Reading(shipped.rules, games, key, usual[key]) if key in usual else None
        yield _rule(named, game, Reading(rules, games, key, it), normal)


def _rule(draft: Draft, game: str, ours: Reading, shipped: Reading | None) -> Rule:
    """Whatever reads differently from the shipped book is a house rule, and all of it is if the campaign added it."""
    said, usual = list(ours.sentences(draft)), list(shipped.sentences(draft)) if shipped else []
    parts: dict[str, list[str]] = {}
    for source, sentence in said:
        parts.setdefault(_SOURCES[source] if (source, sentence) in usual else HOUSE, []).append(sentence)
    table, usual_table = _table(draft, ours), _table(draft, shipped) if shipped else ()
    return Rule(
        draft.key,
        draft.title,
        game,
        draft.chapter,
        draft.moves,
        tuple((standing, tuple(sentences)) for standing, sentences in parts.items()),
        table,
        tuple(index for index, row in enumerate(table) if row not in usual_table),
        (*(one[1] for one in usual if one not in said), *(" · ".join(row) for row in usual_table if row not in table)),
    )


def _table(draft: Draft, reading: Reading) -> tuple[Cells, ...]:
    if not draft.table:
        return ()
    game, rows = _TABLES[draft.table]
    return tuple(rows(reading.rules)) if reading.holds(game) else ()
