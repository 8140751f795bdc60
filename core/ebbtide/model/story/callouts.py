"""Which callouts are the GM's, and how far each reaches. A callout is open only if its type is known to be."""

import re
from collections.abc import Iterator

Range = tuple[int, int]

# Those that are written for the players, and then Obsidian's own.
_OPEN_TYPES = (
    "read[- ]?aloud|handout|letter|"
    "note|abstract|summary|tldr|info|todo|tip|hint|important|success|check|done|question|help|faq|"
    "warning|caution|attention|failure|fail|missing|danger|error|bug|example|quote|cite"
)
GM_WORD = r"(?:secrets?|spoilers?|gm|dm|hidden|private)(?![^\W_])"
# What may stand before a line's own words: quote marks, bullets, numbers and boxes to tick.
MARGIN = r"(?:[^\S\n]|[>\0]|[-*+](?=\s)|\d{1,9}[.)](?=\s)|\[[^\]\n]\](?=\s))*+"

_MARGIN = re.compile(MARGIN)
_COMMENT = re.compile(r"%%.*?%%|<!--(?:(?!<!--).)*?-->")
_TAG = re.compile(r"</?[a-z][^<>]*+>", re.IGNORECASE)
_UNKNOWN_TYPE = re.compile(rf"[\W_]*?\[!(?!\s*+(?:{_OPEN_TYPES})\s*+[|\]])\s*+\w", re.IGNORECASE)
_GMS_TITLE = r"(?:.{0,80}?\b[gd]m\b|[^\w\n]*(?:spoilers?\b|secrets?[^\S\n]*+(?:[^\w\s]|$)))"
# `[!secret]` anywhere in a line, `[!note|gm]`, `[!note] For the GM` and `[!note] Spoilers`.
_SAID_TO_BE_THE_GMS = re.compile(
    rf"\[\s*+!\s*+(?:[^\[\]|]*\|[^\[\]]*?\b)?{GM_WORD}"
    rf"|\[![^\[\]]+\]{_GMS_TITLE}",
    re.IGNORECASE,
)
_HEADING = re.compile(r"#{1,6}\s")
# Obsidian's Admonition plug-in writes a callout as a block of code: ```ad-secret
_FENCED = re.compile(
    rf"^{MARGIN}(?P<fence>`{{3,}}+|~{{3,}}+)[ \t]*(?:ad-(?!(?:{_OPEN_TYPES})[ \t]*$)|{GM_WORD}"
    rf"|ad-.*+(?:\n[ \t>]*+\w+:.*){{0,4}}?\n[ \t>]*+title:{_GMS_TITLE})",
    re.IGNORECASE | re.MULTILINE,
)


def is_open_type(callout_type: str) -> bool:
    return bool(re.fullmatch(_OPEN_TYPES, callout_type, re.IGNORECASE))


def gm_callouts(text: str) -> list[Range]:
    """Return where the GM's callouts are, each as whole lines."""
    return sorted((*_quoted(text), *_fenced(text)))


def _fenced(text: str) -> Iterator[Range]:
    """Only a fence that stands just where the first did closes it. Any other may belong to code inside.

    One that seems to begin inside another is followed too, since the other may have ended with its quote or item.
    """
    reached: dict[tuple[str, str], int] = {}
    for found in _FENCED.finditer(text):
        margin = re.sub(r"[^>\t]", " ", text[found.start() : found.start("fence")])
        fence = found["fence"]
        if found.start() < reached.get((margin, fence), 0):
            continue
        closing = re.compile(rf"^{margin}{fence}{fence[0]}*[ \t]*$", re.MULTILINE).search(text, found.end())
        reached[margin, fence] = closing.end() if closing else len(text)
        yield found.start(), reached[margin, fence]
        if not closing:
            return


def _quoted(text: str) -> Iterator[Range]:
    first, start, at = "", 0, 0
    for line in text.split("\n"):
        if first and _ends(line, first):
            yield start, at - 1
            first = ""
        if "!" in line and _begins(line):
            if not first:
                first, start = line, at
            elif _margin(line).count(">") < _margin(first).count(">"):
                # Another, further out, may reach past the first.
                first = line
        at += len(line) + 1
    if first:
        yield start, len(text)


def _margin(line: str) -> str:
    found = _MARGIN.match(line)
    return found[0] if found else ""


def _begins(line: str) -> bool:
    bare = _COMMENT.sub("", line)
    untagged = _TAG.sub("", bare)
    is_said = _SAID_TO_BE_THE_GMS.search(bare) or _SAID_TO_BE_THE_GMS.search(untagged)
    return bool(is_said or _UNKNOWN_TYPE.match(untagged, len(_margin(untagged))))


def _ends(line: str, first: str) -> bool:
    """Whether a line is clearly past the callout that `first` began. One that only lacks its `>` is not."""
    margin, opening = _margin(line), _margin(first)
    is_blank = not line.strip(" \t>")
    if margin.count(">") >= max(opening.count(">"), 1):
        return False
    if is_blank or (_HEADING.match(line, len(margin)) and not line[0].isspace()):
        return True
    # The next item of the list that the callout is in.
    return _is_item(margin) and _indent(margin) < _indent(opening) + _is_item(opening)


def _is_item(margin: str) -> bool:
    return bool(margin.partition(">")[0].strip())


def _indent(margin: str) -> int:
    return len(margin.expandtabs(4)) - len(margin.expandtabs(4).lstrip())
