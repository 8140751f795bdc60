"""Cutting what is the GM's alone out of Markdown. Where the text can be read two ways, it is cut for both."""

import re
from functools import lru_cache

from ebbtide.model.story.front_matter import split
from ebbtide.model.story.links import CODE

# Stands for a character that is cut, so that the readings can be laid over each other. No stored text holds one.
_CUT = "\0"
_OPENING = re.compile(rf"%%|<!--|{CODE.pattern}", re.MULTILINE)
_PAIR = re.compile(r"%%.*?%%", re.DOTALL)
_MARGIN = re.compile(r"(?:[\s>]|[-*+](?=\s)|\d{1,9}[.)](?=\s))*+")
_SECRET = re.compile(r"\[!\s*secrets?\b", re.IGNORECASE)
_HEADING = re.compile(r"#{1,6}\s")
_DEFINITION = re.compile(r"^ {0,3}(\[[^\[\]\n]+\]):.*\n?(?:\n*(?:    |\t).*\n?)*", re.MULTILINE)


@lru_cache(maxsize=1024)
def without_secrets(text: str) -> str:
    """Without front matter, `> [!secret]` blocks, `%%comments%%`, HTML comments, or footnotes that only they used."""
    text = split(re.sub(r"\r\n?", "\n", text))[1]
    comments, callouts = cut_comments(text), _cut_callouts(text)
    readings = {comments, callouts, _cut_callouts(comments), cut_comments(callouts)}
    if len(readings) > 1:
        text = "".join(map(min, *readings))
    # A line that is cut whole leaves no gap to show where it was.
    kept = re.sub(r"^[ \t>]*+\0[\0 \t]*+(?:\n|\Z)", "", text, flags=re.MULTILINE)
    kept = re.sub(r"(?<= )\0+ ?|\0+", "", kept)
    used = _DEFINITION.sub("", kept).lower()
    kept = _DEFINITION.sub(lambda found: found[0] if found[1].lower() in used or _is_prose(found) else "", kept)
    return tidied(kept)


def tidied(text: str) -> str:
    text = re.sub(r"\n(?:[ \t]*\n){2,}", "\n\n", text).strip("\n").rstrip()
    return f"{text}\n" if text else ""


def _is_prose(definition: re.Match[str]) -> bool:
    """`[Ana]: we sail at dawn` is neither a footnote nor an address."""
    rest = definition[0].partition("]:")[2].split()
    return not definition[1].startswith("[^") and len(rest) > 1 and rest[0][0] != "<" and rest[1][0] not in "\"'("


def comment_spans(text: str) -> list[tuple[int, int]]:
    """One that is never closed runs to the end. In code, only a whole pair counts."""
    spans, at = [], 0
    while found := _OPENING.search(text, at):
        if closing := {"%%": "%%", "<!--": "-->"}.get(found[0]):
            end = text.find(closing, found.end())
            at = len(text) if end < 0 else end + len(closing)
            spans.append((found.start(), at))
        else:
            at = found.end()
            spans += [pair.span() for pair in _PAIR.finditer(text, found.start(), at)]
    return spans


def cut_comments(text: str) -> str:
    pieces, at = [], 0
    for start, end in comment_spans(text):
        pieces += [text[at:start], _CUT * (end - start)]
        at = end
    return "".join(pieces) + text[at:]


def _cut_callouts(text: str) -> str:
    """A block goes on while its lines are quoted as deeply, and over any that runs on from it without a `>`."""
    lines, depth, runs_on, in_a_list = text.split("\n"), 0, False, False
    for index, whole in enumerate(lines):
        line = whole.replace(_CUT, "")
        margin = line[: found.end()] if (found := _MARGIN.match(line)) else ""
        quotes, rest, is_item = margin.count(">"), line[len(margin) :], bool(margin.partition(">")[0].strip())
        if depth and quotes < depth and (line or not whole):
            ends = not runs_on or not line.strip(" \t>") or _HEADING.match(rest) or (is_item and in_a_list)
            depth = 0 if ends else depth
        if not depth and _SECRET.match(rest):
            depth, in_a_list = max(quotes, 1), is_item or line[0].isspace()
        if depth:
            runs_on = bool(line.strip(" \t>")) or _CUT in whole
            lines[index] = _CUT * len(whole)
    return "\n".join(lines)
