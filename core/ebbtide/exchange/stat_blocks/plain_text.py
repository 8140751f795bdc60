"""Stat blocks as books and websites print them, copied as plain text or written in Markdown."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import unescape

from msgspec import Struct

from ebbtide.exchange.spreadsheets.attack_words import outside_brackets, strikes_in
from ebbtide.exchange.spreadsheets.cells import Number
from ebbtide.exchange.stat_blocks.block import Block, column_for, fits

_LONGEST_LINE, _HEADER_LINES = 10_000, 40
_MARGIN = re.compile(r"^(?:[>\s]|[-•*+] )*+")
_MARKUP = re.compile(
    r"\*+|`(?:pf2:\w+`)?|(?<!\w)_+|_++(?!\w)|</?[a-zA-Z][^<>]{0,200}>|\[\[(?:[^\[\]|]{0,200}\|)?|\]\]| ::(?= )"
)
_LINK = re.compile(r"\[([^\[\]]{0,200})\]\([^()]{0,500}\)")
_RULE = re.compile(r"[-_=:|\s]*|\{\{.*|\}\}")
# What was in brackets is underscores by the time that a line is split.
_BETWEEN = re.compile(
    r"[;·•|\t]|,(?!\d{3}\b)|\. (?=[A-Z])|(?<=_) (?=\d+ HP\b)|(?<=\d HP) (?=\d+ [A-Z])"
    r"|(?<=[\d)]) (?!HP \d+ Armor$)(?=[A-Z][A-Za-z ]{1,15}:? [+\-−]?\d)"
)
_LABELLED = [re.compile(rf"((?:[^\W\d_]+[ _]){{{words}}}[^\W\d_]+)(?: ?[:=] ?| )(.+)") for words in (2, 1, 0)]
_NUMBER_FIRST = re.compile(r"(\d+) ?([^\W\d_]+(?: [^\W\d_]+)?)(?: a round)?")
_ABILITY = re.compile(r"([^\W\d_][\w'’/-]*(?: [\w'’/-]+){0,5}(?: \([^()]{1,60}\))?)[.:!] (.+)")
_GOES_ON = re.compile(r"(Hit|Miss|Hit or Miss|Failure|Success|Failure or Success|Trigger|Response):")
_SECTION = re.compile(r"(\w+ )?(traits|actions|reactions|abilities|defen[cs]e|offen[cs]e|statistics):?", re.IGNORECASE)
_SIZE = re.compile(r"\b(tiny|small|medium|large|huge|gargantuan|colossal|diminutive)\b.", re.IGNORECASE)
_RATING = re.compile(r"[ ,(–—-]+\(?((?:CR|Creature|Level|Challenge):? [-–]?[\d/]+)\)?$", re.IGNORECASE)
_AFTER_A_NAME = re.compile(r"([^\W\d_][^\d:(—–.]{0,50}?)(?:[:.] | ?[—–] ?| - | \(| (?=\d|AC\b|HP\b))(.+)")
_BESIDE_A_NAME = re.compile(r"([^\d\t:.]{1,50}?)(?:\t| {3})\s*+([^\d\t:.]{1,80})")
_ROLE_IN_A_NAME = re.compile(r"(?:\(|[,–—-] )(swarm|elite|boss)\)?$", re.IGNORECASE)
_GUARDS = ("Resist", "Immune", "Vulnerable", "Vulnerabilities")
_ROLE = re.compile(r"swarm|elite|boss|standard", re.IGNORECASE)


class _Line(Struct):
    """A `heading` is marked as one, or stood before the figures on their line."""

    text: str
    heading: bool = False
    after_a_gap: bool = False


def blocks_in(text: str) -> list[Block]:
    """Read each stat block of a text. A new one has begun where HP or Armor Class is given again."""
    lines = _lines(text)
    names: list[int] = []
    seen, last = set[str](), -1
    for at, line in enumerate(lines):
        if given := _titles(line.text) & {"HP", "Evasion"}:
            if not names or given & seen:
                name = _name_line(lines, max(last + 1, at - _HEADER_LINES), at)
                if name is not None or not names:
                    names.append(-1 if name is None else name)
                    seen = set()
            seen, last = seen | given, at
    blocks = []
    for name, end in zip(names, [*names[1:], len(lines)], strict=False):
        blocks.append(block := _named(lines[name].text if name >= 0 else ""))
        _add_lines(block, lines[name + 1 : end])
    return [block for block in blocks if block.can_fight]


def add_text(block: Block, text: str) -> None:
    """Read a text that is all about one block."""
    _add_lines(block, _lines(text))


def is_field(line: str) -> bool:
    return bool(_fields(line))


def without_markup(text: str) -> str:
    return unescape(_MARKUP.sub("", _LINK.sub(r"\1", re.sub(r"<br ?/?>", " ", text))))


def _lines(text: str) -> list[_Line]:
    """Take the markup off, and join what a narrow column or a web page has broken."""
    lines: list[_Line] = []
    gap = False
    for raw in text.splitlines():
        marked = _MARGIN.sub("", raw)
        words = without_markup(marked.lstrip("# ")) if len(marked) < _LONGEST_LINE else marked
        apart = _BESIDE_A_NAME.fullmatch(words.strip())
        words = re.sub(r"[^\S\t]+", " ", words).strip(" |\t")
        if _RULE.fullmatch(words):
            gap = True
            continue
        if lines and not marked.startswith("#") and _goes_on(lines[-1].text, words, gap):
            lines[-1].text += f" {words}"
        elif apart and "," in apart[2] and not _fields(words):
            lines += [_Line(apart[1].strip(), True, gap), _Line(apart[2])]
        elif not _fields(words) and (found := _AFTER_A_NAME.fullmatch(words)) and len(_titles(found[2])) > 1:
            rest = found[2].removesuffix(")") if found[2].count(")") > found[2].count("(") else found[2]
            lines += [_Line(found[1], True, gap), _Line(rest)]
        else:
            lines.append(_Line(words, marked.startswith("#"), gap))
        gap = False
    return lines


def _goes_on(before: str, line: str, gap: bool) -> bool:
    if len(before) > _LONGEST_LINE:
        return False
    if len(before) < 30 and re.match(r"[+\-−]?\d", line) and not _fields(line) and not _SECTION.fullmatch(before):
        return bool(column_for(before.rstrip(":")) or re.fullmatch("[A-Z]{3}", before))
    if _GOES_ON.match(line):
        return bool(_ABILITY.match(before))
    if gap or _fields(line) or _SECTION.fullmatch(line):
        return False
    if _is_titled(before.rstrip(":"), *_GUARDS):
        return not (_ABILITY.match(line) or line.endswith(".") or column_for(line.rstrip(":")))
    if fields := _fields(before):
        is_list = _is_titled(fields[-1][0], *_GUARDS)
        is_more = is_list and line[0].islower() and not (before.endswith(".") or _is_short_attack(line))
        return is_more or before.endswith((",", ";", " and", " or", " from"))
    is_open = not before.endswith((".", "!")) and not (_ABILITY.match(line) and line.split()[0].istitle())
    return bool(_ABILITY.match(before)) and (is_open or not line[0].isupper())


def _field(clause: str) -> tuple[str, str] | None:
    """Read `Armor Class 12`, `Resist: cold` or `6 HP` as a label and its value."""
    clause = clause.removesuffix(".")
    if _is_titled(clause.rstrip(":"), *_GUARDS):
        return None  # `Damage Immunities` alone, with its list on the next line.
    ways = [(found[1], found[2]) for pattern in _LABELLED if (found := pattern.fullmatch(clause))]
    if (found := _NUMBER_FIRST.fullmatch(clause)) and (one := column_for(found[2])) and isinstance(one.form, Number):
        ways.append((found[2], found[1]))
    if _ROLE.fullmatch(clause):
        ways.append(("Role", clause))
    for label, value in ways:
        is_sentence = _is_figure(label) and len(value.partition("(")[0].split()) > 3
        if (column := column_for(label)) and fits(column, value) and not is_sentence:
            # `Monster Hunter` is a name, and `Note the tail` a sentence.
            needs_colon = column.title in ("Name", "Tags") or label.lower() in ("note", "weapon", "description")
            if not needs_colon or clause[len(label) :].lstrip().startswith(":"):
                return label, value
    return None


@lru_cache(maxsize=4096)
def _fields(line: str) -> tuple[tuple[str, str], ...]:
    """Split a line that starts with a field. A clause that is none has no label; a list takes those that follow it."""
    clauses = [*filter(None, outside_brackets(_BETWEEN, line))] if len(line) < _LONGEST_LINE else []
    found = [*map(_field, clauses)]
    first = found[0] if found else None
    is_sentence = _ABILITY.fullmatch(line) and not first
    figures = sum(bool(one and _is_figure(one[0])) for one in found)
    # After a figure of another game's, as in `HD 2, AC 12, HP 9`, or an attack, as in `Bite (d6) 9 HP`.
    is_led_in = figures and re.fullmatch(r"[A-Za-z0]{2,5}:? [+\-]?\d.{0,12}|[^\d(]+\(\w*d\d+\b[^()]*\)", clauses[0])
    if is_sentence or not (first or is_led_in):
        return ()
    if first and _is_titled(first[0], "Notes", "Name"):
        return ((first[0], line[len(first[0]) :].lstrip(" :=")),)
    if first and _is_titled(first[0], "Attack") and re.match(r"[^\d:]+[.:] ", line[len(first[0]) + 1 :]):
        return ()  # An ability such as `Melee Claw. +4 to hit`.
    fields: list[tuple[str, str]] = []
    end = start = 0
    for clause, one in zip(clauses, found, strict=True):
        at = line.index(clause, end)
        between, end = line[end:at], at + len(clause)
        label = fields[-1][0] if fields else ""
        is_damage = one and _is_titled(one[0], "Damage") and _is_titled(label, "Attack") and "+" in fields[-1][1]
        is_other = re.fullmatch(r"[A-Z][A-Z0]+:? \S.*|Fort .*", clause) or "." in between
        if label and not _is_figure(label) and not _is_titled(label, "Role") and (is_damage or not (one or is_other)):
            fields[-1] = label, line[start:end].replace(" ·", ";").removesuffix(".")
        else:
            fields.append(one or ("", clause))
            start = at + clause.rfind(one[1]) if one else at
    return tuple(fields)


def _is_figure(label: str) -> bool:
    column = column_for(label)
    return column is not None and isinstance(column.form, Number)


def _is_titled(label: str, *titles: str) -> bool:
    column = column_for(label)
    return column is not None and column.title in titles


def _titles(line: str) -> set[str]:
    return {column.title for label, _ in _fields(line) if (column := column_for(label))}


def _name_line(lines: Sequence[_Line], start: int, figures: int) -> int | None:
    """Find the name: a `Name:`, a heading, a line with a rating, or the top of the nearest short lines."""
    above = range(figures - 1, start - 1, -1)
    for at in above:
        text = lines[at].text
        if "Name" in _titles(text) or (_may_be_a_name(text) and (lines[at].heading or _RATING.search(text))):
            return at
    found = None
    for at in above:
        text = lines[at].text
        is_about = _SIZE.search(text) and at > start and _may_be_a_name(lines[at - 1].text)
        if _may_be_a_name(text):
            found = at
            if lines[at].after_a_gap and not is_about:
                break
        elif found is not None:
            break
    return found


def _may_be_a_name(text: str) -> bool:
    name = _RATING.sub("", text[:200])
    is_prose = len(name) > 60 or name.endswith((".", "!")) or re.search(r"[:;+]|\d\b.|^XP\b", name)
    return name[:1].isalpha() and not (is_prose or _SECTION.fullmatch(name) or _titles(name) - {"Role"})


def _named(line: str) -> Block:
    block = Block()
    if "Name" in _titles(line):
        block.add_field(*_fields(line)[0])
        return block
    if rating := _RATING.search(line):
        block.notes.append(rating[1])
    if role := _ROLE_IN_A_NAME.search(line):
        block.cells["Role"] = role[1].title()
    block.cells["Name"] = line[: rating.start()] if rating else line
    return block


def _add_lines(block: Block, lines: Sequence[_Line]) -> None:
    for text in (line.text for line in lines):
        if fields := _fields(text):
            if rest := ", ".join(_add_fields(block, fields)):
                block.notes.append(rest)
        elif found := _ABILITY.fullmatch(text):
            had = len(block.strikes)
            if _is_short_attack(text) and not found[2].endswith("."):
                block.add_field("Attack", text)
                block.notes.append(text)
            if len(block.strikes) == had:
                _add_named(block, found[1], found[2], text)
        else:
            if _is_short_attack(text):
                block.add_field("Attack", text)
            block.notes.append(text)


def _add_named(block: Block, name: str, words: str, line: str) -> None:
    """`Speed: 30 ft.` is a fact, and not something that it does."""
    if line[len(name)] == ":" and len(words.split()) < 7 and "hit" not in words:
        block.notes.append(line)
    else:
        block.add_ability(name, words)


def _add_fields(block: Block, fields: Sequence[tuple[str, str]]) -> Iterator[str]:
    """Yield the words that are to be kept."""
    for label, value in fields:
        if not label and _is_short_attack(value):
            block.add_field("Attack", value)
        if not (label and block.add_field(label, value)):
            yield f"{label} {value}".strip()


def _is_short_attack(text: str) -> bool:
    """`bite (d8)` or `Claw +3, 1d6 slashing`, but not `Hit Dice 2d8` or a sentence."""
    is_short = len(text.split()) < 8 and "to hit" not in text
    is_other = re.match(r"(hd|hit dic?e|no\b|na\b|number|treasure|loot|recharge)", text, re.IGNORECASE)
    return is_short and not is_other and any(one.attack.name for one in strikes_in(text) if "d" in text)
