"""Stat blocks as data: JSON from the open SRD services, and the YAML of a `statblock` block or of front matter."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from ebbtide.exchange.spreadsheets.attack_words import strike_in, strikes_in
from ebbtide.exchange.stat_blocks.block import Block, column_for
from ebbtide.exchange.stat_blocks.plain_text import add_text, is_field, without_markup
from ebbtide.model.story.front_matter import split
from ebbtide.refusal import Refusal

Record = dict[str, Any]

_DEEPEST = 12
_FENCE = re.compile(
    r"^([ \t>]*+)(`{3,}+|~{3,}+)[ \t]*+statblock[ \t]*\n(.*?)(?:^[ \t>]*+\2|\Z)",
    re.MULTILINE | re.DOTALL | re.IGNORECASE,
)
# What a service or a plug-in keeps for itself, or gives twice.
_NOT_FOR_PEOPLE = re.compile(
    r"(.*_)?(url|slug|index|key|id|display|all)|document.*|im(g|age).*|illustration|layout|statblock.*|.*columns?.*"
    r"|crossreferences|creaturesets|updated_at|modifiers|cssclass.*|obsidian.*",
    re.IGNORECASE,
)
_BARE_DAMAGE = re.compile(r"[\dd+ -]+(?:[^\W\d_]+ )?damage\.")
_ATTACK_LISTS = ("attack", "attacks", "weapons")
_TEXTS = ("desc", "description", "text")


def blocks_in_json(source: str, text: str) -> list[Block]:
    """Read one monster, a list of them, or a page of results."""
    try:
        tree = msgspec.json.decode(text)
    except (ValueError, RecursionError) as error:
        cause, _, byte = str(error).removeprefix("JSON is malformed: ").partition(" (byte ")
        line = text.encode()[: int(byte.rstrip(")"))].count(b"\n") + 1 if byte else 0
        place = f", in line {line}" if line else ""
        raise Refusal(f"{source} is JSON, but it is not sound ({cause[:100]}{place}).") from None
    if isinstance(tree, dict) and tree.get("format") == "ebbtide":
        raise Refusal(f"{source} is JSON that Ebbtide shared, not a spreadsheet. Bring it in as a shared file.")
    if blocks := [*map(_block, _monsters(tree))]:
        return blocks
    raise Refusal(
        f"{source} is JSON, but it is not a file that Ebbtide shared, "
        "and it holds no stat block: nothing in it has a name and hit points."
    )


def blocks_in_note(source: str, text: str) -> list[Block]:
    """Read each `statblock` block of a note, or else its front matter with the text under it."""
    matter, body = split(text)
    title = re.sub(r"\.\w{1,8}$", "", source) if "." in source else ""
    records = []
    for found in _FENCE.finditer(text):
        lines = (line.removeprefix(found[1]) if line.strip("> ") else "" for line in found[3].split("\n"))
        records.append(_yaml(source, "\n".join(lines), text.count("\n", 0, found.start(3))))
    if blocks := [_block(record, title) for record in records if _has_figures(record)]:
        return blocks
    if matter and _has_figures(record := _yaml(source, matter, 1)):
        block = _block(record, title)
        add_text(block, _FENCE.sub("", body))
        return [block]
    if records:
        raise Refusal(
            f"{source} has a statblock block that gives no hit points or Armor Class. "
            "If it only names a creature in the plug-in's bestiary, paste that creature's text instead."
        )
    return []


def _has_figures(record: Any) -> bool:
    columns = (column_for(key) for key, value in record.items() if value) if isinstance(record, dict) else ()
    return any(column and column.title in ("HP", "Evasion") for column in columns)


def _monsters(tree: Any, depth: int = 0) -> Iterator[Record]:
    if _has_figures(tree) and sum(map(bool, map(column_for, tree))) > 1:
        yield tree
    elif isinstance(tree, list | dict) and depth < _DEEPEST:
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from _monsters(branch, depth + 1)


def _block(record: Record, title: str = "") -> Block:
    block = Block()
    facts = [*_add_fields(block, record)]
    block.cells["Name"] = block.cells["Name"] or title
    block.notes[:0] = [" · ".join(facts)] if facts else []
    for key, value in record.items():
        if abilities := _abilities(value):
            block.notes.append(_label(key))
            for name, sentence in abilities:
                _add_entry(block, name, sentence, key.lower() in _ATTACK_LISTS)
    return block


def _add_entry(block: Block, name: str, words: str, is_attack: bool) -> None:
    """Some layouts list fields and skills as they do abilities: `Melee` with its attack, or `Stealth` with `+4`."""
    label = name.split()[0]
    if column_for(label) and is_field(line := f"{label} {words}") and not strike_in(name, words):
        add_text(block, line)
    elif re.match(r"[+-]?\d+(;|$)", words):
        block.notes.append(f"{name} {words}")
    elif is_attack and _BARE_DAMAGE.fullmatch(words) and (strikes := strikes_in(f"{name} {words}")):
        # In a game with no roll to hit, an attack has only its damage.
        block.strikes += strikes
        block.notes.append(f"{name}. {words}")
    else:
        block.add_ability(name, words)


def _add_fields(block: Block, record: Record, is_inner: bool = False) -> Iterator[str]:
    """Yield the facts that have no column, such as `Speed 30 ft.`"""
    for key, value in record.items():
        if _NOT_FOR_PEOPLE.fullmatch(key) or _abilities(value):
            continue
        column = column_for(key)
        if not (column or is_inner) and isinstance(value, dict) and sum(map(bool, map(column_for, value))) > 1:
            yield from _add_fields(block, value, True)
            continue
        # Of several Armor Classes, the first is the usual one.
        is_first = column and column.title in ("HP", "Evasion") and isinstance(value, list)
        if (words := _words(value[:1] if is_first else value)) and not block.add_field(_label(key), words):
            yield f"{_label(key)}: {words}"


def _abilities(value: Any) -> list[tuple[str, str]]:
    """Read a list of things that each have a name and a sentence, or the figures of an attack."""
    found = []
    for one in value if isinstance(value, list) else ():
        if isinstance(one, list) and len(one) == 2 and len(_words(one[1])) > 20:
            one = {"name": one[0], "desc": one[1]}
        if isinstance(one, dict) and (name := _words(one.get("name")).rstrip(".: ").strip()):
            sentence = next(filter(None, (_words(one.get(key)) for key in _TEXTS)), "") or _attack_in_words(one)
            if sentence:
                found.append((name + _usage(one.get("usage")), sentence))
    return found


def _attack_in_words(action: Record) -> str:
    parts = action["damage"] if isinstance(action.get("damage"), list) else [action]
    harms = [
        f"{dice}{_signed(one.get('damage_bonus'))} {_figure(one, 'Damage Type', 'type')}".strip()
        for one in parts
        if isinstance(one, dict) and (dice := _figure(one, "Damage", "dice"))
    ]
    bonus = _signed(_figure(action, "Accuracy", "bonus", "attack", "hit"))
    return f"{bonus} to hit, " * bool(bonus) + f"{' plus '.join(harms)} damage." if harms else ""


def _figure(action: Record, title: str, *keys: str) -> str:
    """Return what an attack gives under any heading for this column, or else under one of these keys."""
    headed = [key for key in action if (column := column_for(key)) and column.title == title]
    return next(filter(None, (_words(action.get(key)) for key in (*headed, *keys))), "")


def _signed(value: Any) -> str:
    return f"{int(words):+}" if re.fullmatch(r"[+-]?[0-9]{1,4}", words := _words(value)) else ""


def _usage(usage: Any) -> str:
    if not isinstance(usage, dict):
        return ""
    if least := _words(usage.get("min_value")):
        return f" (Recharge {least}{'–6' * (least != '6')})"
    return f" ({' '.join(filter(None, (_words(usage.get(key)) for key in ('times', 'type', 'rest_types'))))})"


def _label(key: str) -> str:
    words = key.replace("_", " ").strip()
    return words.upper() if len(words) < 3 else words.title()


def _words(value: Any, depth: int = 0) -> str:
    """Return any value as a reader would want it. A thing with a name or a value stands for that."""
    if value is None or value is False or depth > _DEEPEST:
        return ""
    if isinstance(value, list):
        each = [*filter(None, (_words(one, depth + 1) for one in value))]
        return ("; " if any("," in one for one in each) else ", ").join(each)
    if not isinstance(value, dict):
        return "yes" if value is True else without_markup(str(value).removesuffix(".0")).strip()
    parts = {key: words for key, one in value.items() if (words := _words(one, depth + 1))}
    parts = {key: words for key, words in parts.items() if not _NOT_FOR_PEOPLE.fullmatch(key)}
    if "proficiency" in parts:
        return f"{parts['proficiency']} {parts.get('value', '')}".strip()
    main = next((parts[key] for key in ("as_string", "value", "average", "name") if key in parts), "")
    return main or ", ".join(f"{key.replace('_', ' ')} {words}" for key, words in parts.items())


def _yaml(source: str, text: str, lines_before: int) -> Any:
    """Build lists, mappings and text from events, so that no anchor is expanded, whatever the file asks for."""
    import yaml

    open_ones: list[list[Any]] = [[]]
    try:
        for event in yaml.parse(text.replace("\t", "  "), yaml.CBaseLoader):
            if isinstance(event, yaml.CollectionStartEvent):
                open_ones.append([])
                if len(open_ones) > _DEEPEST:
                    raise Refusal(f"{source} has YAML that is nested more than {_DEEPEST} deep.")
            elif isinstance(event, yaml.CollectionEndEvent):
                done: Any = open_ones.pop()
                if isinstance(event, yaml.MappingEndEvent):
                    done = dict(zip(map(_words, done[::2]), done[1::2], strict=True))
                open_ones[-1].append(done)
            elif isinstance(event, yaml.NodeEvent):
                open_ones[-1].append(getattr(event, "value", ""))
    except (yaml.YAMLError, UnicodeError) as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", "it holds a control character")
        place = f", line {lines_before + mark.line + 1}" if mark else ""
        raise Refusal(f"{source}{place}: this is not sound YAML ({cause}). Text with a colon needs quotes.") from None
    return next(iter(open_ones[0]), None)
