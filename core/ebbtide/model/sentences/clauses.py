"""Cutting a sentence into clauses, and reading each: the fields that it gives, or why it cannot be read."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from ebbtide import limits
from ebbtide.model.catalogue_entries import everything
from ebbtide.model.character import POOLS, RESOURCES, pools_of
from ebbtide.model.games import drained_in, games_on
from ebbtide.model.leaning import leaning_of
from ebbtide.model.library import damage_types, library_of
from ebbtide.model.names import exact, listed, one_named
from ebbtide.model.power import BORNE_AS, RANK_POOLS, Condition
from ebbtide.model.power_words import PERIOD
from ebbtide.model.quoting import QUOTED_NAME, QUOTED_TEXT, stands_bare, unquoted
from ebbtide.model.sentences.grammar import NUMBER_WORDS, Found, Stuck, parsed
from ebbtide.model.sentences.phrases import LISTS, NAME_KINDS, is_of_a_game_that_is_off
from ebbtide.model.state import GAME_KEYS, State

# The names that a campaign has, by their kind.
Names = Mapping[str, Sequence[str]]
_DRAINS = re.compile(r"\b(drain|lose)s?\b", re.IGNORECASE)
_RESOURCE = re.compile(rf"\b({'|'.join(one for one in RESOURCES if one not in RANK_POOLS)})\b", re.IGNORECASE)

_QUOTED = rf"(?P<text>{QUOTED_TEXT})|{QUOTED_NAME}"
_STOP = re.compile(rf"{_QUOTED}|(?P<cut>(?<!\bvs)\.|;|(?:\band\s+)?(?<![\w'’-])then(?![\w'’-]),?)", re.IGNORECASE)
_PAUSE = re.compile(rf"{_QUOTED}|(?P<cut>[,:\n](?:\s*and\b)?|\band\b)", re.IGNORECASE)
_RIDER = re.compile(r"\s*(?:(?:if|on|either)\b|\()", re.IGNORECASE)
_HOW_LONG = re.compile(r"\s(?:for(?!\s+\d*d\d)|until|while|if)\b", re.IGNORECASE)
_KINDS_IN_WORDS = {
    "number": "a number",
    "signed": "a bonus such as +2",
    "amount": "an amount such as 2d6",
    "modifier": "a modifier such as +2",
    "dice": "dice such as 1d8",
    "text": "words in quotes",
    "condition": "a condition",
    "power": "a power",
    "enemy": "an enemy",
    "clock": "a clock",
    "type": "a damage type",
    "guard": "a damage type",
    "tag": "a tag",
}
_SAY_HOW_LONG = "If it is a new condition, say how long it lasts."
# What only a condition can say, where it is typed in a power.
_OF_A_CONDITION = re.compile(
    r"\b(?:(?:dis)?advantage|save ends|resistan(?:t|ce) to)\b|[-+−]\w+ to (?:attack|hit|check|save|damage)",
    re.IGNORECASE,
)
_SMALL = ("a", "an", "the", "of", "in", "by", "to", "with", "from")
_SUGGESTIONS = 4
_LONGEST = 3 * limits.LINE


class Fault(NamedTuple):
    """What is wrong with the text from `start` to `end`."""

    start: int
    end: int
    message: str


class Clause(NamedTuple):
    fields: dict[str, Any]
    start: int
    end: int


def names_in(state: State) -> Names:
    """Return the names that a sentence may hold. The catalogue's conditions count, since naming one adds it."""
    known = list(library_of(state).conditions.values())
    taken = {one.name.casefold() for one in known}
    known += [one for one in everything().values() if isinstance(one, Condition) and one.name.casefold() not in taken]
    conditions = [one.name for one in known]
    stats = [*(("spirit", "focus") if pools_of(state.party.games) else ())]
    stats += (name for one in state.roster for name in one.stats)
    stats += (name for one in state.enemies.values() for name in one.stats)
    stats += (name for game in games_on(state) for one in state.roster for name in game.skills(one))
    types, held = damage_types(state), (item.name for one in state.roster for item in one.gear)
    return {
        "condition": conditions,
        "helpful": [one.name for one in known if leaning_of(state, one) > 0],
        "power": [one.name for one in state.powers.values()],
        "enemy": [one.name for one in state.enemies.values()],
        "clock": [one.name for one in state.clocks.values()],
        "type": types,
        "guard": [*types, *conditions],
        "stat": list(dict.fromkeys(stats)),
        "tag": list(dict.fromkeys(tag for one in state.enemies.values() for tag in one.tags)),
        "item": list(dict.fromkeys((*(one.name for one in state.items.values()), *held))),
    }


def stretches(text: str) -> Iterator[tuple[int, int, bool]]:
    """Yield the start and end of what stands between full stops and `then`, and whether a `then` came before it."""
    start, follows = 0, False
    for found in _STOP.finditer(text):
        if found["cut"] or (found["text"] and not _RIDER.match(text, found.end())):
            yield start, found.start() if found["cut"] else found.end(), follows
            start, follows = found.end(), "then" in (found["cut"] or "").lower()
    yield start, len(text), follows


def pauses(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Return where each comma, colon, line break or `and` starts and ends. Any of them may part two clauses."""
    return [found.span() for found in _PAUSE.finditer(text, start, end) if found["cut"]]


class ClauseReader:
    """`always` lets a bare name be a new condition, as it is in the sentence of a power that is always on."""

    def __init__(self, text: str, names: Names) -> None:
        self.text, self.names = text, names
        self.always = False

    games: Collection[str] = GAME_KEYS

    def first(self, start: int, end: int, starts: Sequence[str]) -> tuple[Clause | Fault | None, int]:
        """Return the longest clause that opens a stretch, if it is not empty, and where the rest of it starts."""
        stretch = self.text[start:end]
        start, last = end - len(re.sub(r"^[\s,]+", "", stretch)), start + len(re.sub(r"(?<![\s,])[\s,]+$", "", stretch))
        if start >= last:
            return None, end
        if last - start > _LONGEST:
            return Fault(start, last, f"This runs on for over {_LONGEST:,} characters. Part it with full stops."), end
        whole = self._read(start, last, starts)
        if isinstance(whole, Fault):
            for before, rest in reversed(pauses(self.text, start, last)[: limits.STEPS]):
                if isinstance(part := self._read(start, before, starts), Clause):
                    return part, rest
        return whole, end

    def _read(self, start: int, end: int, starts: Sequence[str]) -> Clause | Fault:
        clause, stuck, faults = self.text[start:end].rstrip(), {}, []
        for rule in starts:
            found = parsed(clause, rule)
            if isinstance(found, Stuck):
                stuck[rule] = found
                continue
            read = self._with_values(found, start, start + len(clause))
            if isinstance(read, Clause):
                needs_length = read.fields.pop("needs_length", rule == "named_step")
                if needs_length and not self._is_stray(read.fields) and (prose := self._prose_in(found, start)):
                    faults.append(prose)
                elif not (needs_length and self._is_stray(read.fields)):
                    return read
                elif rule != "named_step":
                    message = f"There is no condition called “{read.fields['condition'][:60]}”. {_SAY_HOW_LONG}"
                    faults.append(Fault(read.start, read.end, message))
            if isinstance(read, Fault) and (rule != "named_step" or stands_bare(clause.split()[0])):
                faults.append(read)
        # Any words at all open a named step, so it has a say only once it has got to how long the condition lasts.
        if not _HOW_LONG.search(clause) or not stands_bare(clause.split()[0]):
            stuck.pop("named_step", None)
        if "power_clause" in starts and (lasting := _OF_A_CONDITION.search(clause)):
            advice = "Apply one here, as in “Braced for 1 round”, and write in that condition what it does."
            return Fault(start + lasting.start(), start + len(clause), f"Only a condition can say this. {advice}")
        return faults[0] if faults else self._fault(clause, start, stuck)

    def _is_stray(self, fields: Mapping[str, Any]) -> bool:
        """Say whether words that were read as a condition are more likely a slip: nothing shows that they are one."""
        lasts = fields.keys() & {"rounds", "until", "tie"}
        return not (lasts or self.always or fields["condition"] in self.names["condition"])

    def _prose_in(self, found: Sequence[Found], offset: int) -> Fault | None:
        """Return a fault if a new condition's name is several words that are not written as a name: `Fog rolls in`."""
        name = next(one for one in found if one.field == "condition")
        words = name.value.split()
        is_a_name = all(not word[0].islower() or word in _SMALL for word in words) and not words[-1][0].islower()
        is_known = one_named(exact(name.value), self.names["condition"]) is not None
        if len(words) == 1 or is_a_name or is_known or name.value[0] in "‘'":
            return None
        advice = "Give a new condition's name capitals, or put words for the GM in double quotes."
        return Fault(
            offset + name.start, offset + name.end, f"There is no condition called “{name.value[:60]}”. {advice}"
        )

    def _fault(self, clause: str, start: int, stuck: Mapping[str, Stuck]) -> Fault:
        place = max((one.place for one in stuck.values()), default=0)
        furthest = [one for one in stuck.values() if one.place == place]
        may_end = any(
            not isinstance(parsed(clause[:place].rstrip(), rule), Stuck) for rule in stuck if rule != "named_step"
        )
        if not (may_end or any(one.words or one.kinds for one in furthest)):
            # It stuck inside a phrase that is never suggested, so the advice is on how to start again.
            place, furthest = 0, [one for rule in stuck if isinstance(one := parsed("\0", rule), Stuck)]
        # `When` may be a card's label, but before a slip it is more likely part of the phrase.
        place = 0 if clause[:place].strip().lower() == "when" else place
        rest = clause[place:]
        words = list(dict.fromkeys(word for one in furthest for word in one.words))
        stands_at_a_pool = "Class ranks" in words
        words = [word for word in words if not is_of_a_game_that_is_off(word, self.games)]
        words.sort(key=lambda word: -SequenceMatcher(None, word.lower(), rest[: len(word) + 2].lower()).ratio())
        kinds = dict.fromkeys(
            _KINDS_IN_WORDS[kind] for one in furthest for kind in one.kinds if kind in _KINDS_IN_WORDS
        )
        if PERIOD["scene"] in words and re.match(r"turn\b", rest, re.IGNORECASE):
            return Fault(start + place, start + len(clause), "Uses are not counted by the turn. Try “once a round”.")
        ways = [*(f"“{word}”" for word in words[:_SUGGESTIONS]), *(kinds if place else ())]
        fits = listed(["a full stop", *ways] if may_end or not ways else ways, "or")
        if not rest:
            return Fault(start, start + len(clause), f"“{clause[-60:]}” is unfinished. It goes on with {fits}.")
        advice = f" {_SAY_HOW_LONG}" if not place and stands_bare(clause) else ""
        if "item_clause" in stuck and " " not in clause[:place]:
            advice = " What it does goes after “Use:”, “While worn:” or “A weapon of”."
        if _DRAINS.search(clause) and (stands_at_a_pool or _RESOURCE.search(rest)):
            drained = drained_in(self.games)
            advice = f" Only {listed(drained, 'or')} can be drained. Put any other loss in double quotes, for the GM."
        quoted = rest if len(rest) <= 60 else f"{rest[:60].rsplit(' ', 1)[0]}…"
        return Fault(start + place, start + len(clause), f"Cannot read “{quoted}”. What fits here: {fits}.{advice}")

    def _with_values(self, found: Sequence[Found], start: int, end: int) -> Clause | Fault:
        fields: dict[str, Any] = {}
        for one in found:
            value = self._name(one, start) if one.kind in NAME_KINDS else _value(one)
            if isinstance(value, Fault):
                return value
            if one.field in LISTS:
                fields[one.field] = (*fields.get(one.field, ()), value)
            elif fields.setdefault(one.field, value) != value:
                return Fault(
                    start, end, f"This gives both “{fields[one.field]}” and “{value}”, where there is room for one."
                )
        if modified := fields.pop("modified", ()):
            # A modifier to checks counts for attacks already.
            once = (one for one in modified if one != "accuracy" or "checks" not in modified)
            fields.update(dict.fromkeys(once, fields.pop("shared")))
        return Clause(fields, start, end)

    def _name(self, found: Found, offset: int) -> str | Fault:
        is_quoted = found.value[0] in "‘'"
        name = unquoted(found.value) if is_quoted else exact(found.value)
        start, end, known = offset + found.start, offset + found.end, self.names[found.kind]
        if meant := one_named(name, known):
            return meant
        borne = {word.casefold(): condition for condition, word in BORNE_AS.items()}.get(name.casefold())
        if borne and borne in known and not is_quoted:
            return borne
        if found.kind in ("power", "enemy"):
            near = sorted(known, key=lambda one: -SequenceMatcher(None, one.lower(), name.lower()).quick_ratio())
            fits = f" What fits here: {listed(near[:_SUGGESTIONS], 'or')}." if near else ""
            return Fault(start, end, f"There is no {found.kind} called “{name[:60]}”.{fits}")
        if not is_quoted and ("\n" in found.value or not stands_bare(name)):
            return Fault(start, end, f"Cannot read “{name[:60]}”. If it is a name, put it in single quotes.")
        is_plain_word = found.kind in ("type", "guard", "tag") or (found.kind == "stat" and name.lower() in POOLS)
        return name.lower() if is_plain_word else name


def _value(found: Found) -> Any:
    text = found.value
    if found.kind in ("number", "signed"):
        word = text.casefold()
        return NUMBER_WORDS.index(word) + 1 if word in NUMBER_WORDS else int("".join(text.split()).replace("−", "-"))
    if found.kind == "dice":
        return unquoted(text) if text[-1] in "’'" else "".join(_amount(text).split())
    if found.kind == "text":
        return unquoted(text)
    return _amount(text) if found.kind else text


def _amount(text: str) -> str:
    """`Half the damage dealt+SPIRIT` is `dealt / 2 + spirit`."""
    if text[-1] in "’'":
        return unquoted(text.removeprefix("+"))
    text = " ".join(text.lower().replace("−", "-").split()).replace("df", "dF").replace("weapon damage", "weapon")
    text = re.sub(r"(half )?(?:of )?(?:the )?(?:damage )?dealt", lambda one: "dealt / 2" if one[1] else "dealt", text)
    return re.sub(r"(?<=[\w)!%]) ?([-+]) ?", r" \1 ", text)
