"""Where a text's comments may be: `%%Obsidian's%%`, `<!-- HTML's -->`, and elements that HTML would not show."""

import re
from collections.abc import Iterator, Sequence

from ebbtide.model.story.links import CODE
from ebbtide.views.story.callouts import GM_WORD, Range

_MARK = re.compile(r"%{2,}")
_MARK_OR_CODE = re.compile(rf"(?P<mark>{_MARK.pattern})|<!--(?s:.*?)(?:-->|\Z)|{CODE.pattern}", re.MULTILINE)
# A mark that is only spoken of, as in: type `%%` to begin a comment.
_QUOTED_MARK = re.compile(r"(?<![\w`])`(?:%%|<!--)`(?![\w`])")
_HTML = re.compile(
    rf"""<!--|<(?P<tag>[a-z][a-z0-9]*+)(?:(?<=<details)|(?<=<script)|(?<=<style)|(?<=<template)"""
    rf"""|(?=\s)[^<>]{{0,500}}?(?:\shidden[\s=/>]|display:\s*none|\sclass=[^<>=]{{0,200}}?\b{GM_WORD}))"""
    r"|(?P<names_a_file><[a-z]++\s[^<>]{0,500}?\b(?:src|href)\s*=[^<>]*+>)",
    re.IGNORECASE,
)


def possible_comments(text: str, callouts: Sequence[Range]) -> list[Range]:
    """Return all that some reading takes for a comment. `callouts` are the GM's, and may hold a stray mark."""
    text = _QUOTED_MARK.sub(lambda found: " " * len(found[0]), text)
    return [*_between_marks(text, callouts), *_in_html(text)]


def _between_marks(text: str, callouts: Sequence[Range]) -> list[Range]:
    """`%%` both opens and closes, so one stray mark turns the rest inside out, and any of them could be the stray.

    Unless all the marks pair up, nothing from the first of them on is known to be open.
    """
    if not (first := _MARK.search(text)):
        return []
    in_doubt, pairs, at = [(first.start(), len(text))], [], 0
    while found := _MARK_OR_CODE.search(text, at):
        if found["mark"]:
            closing = _MARK.search(text, found.end())
            marks, at = ([found, closing], closing.end()) if closing else ([found], len(text))
        else:
            marks, at = list(_MARK.finditer(text, *found.span())), found.end()
        # Four in a row are one mark or two.
        if len(marks) % 2 == 0 and all(len(mark[0]) < 4 for mark in marks):
            pairs += [(one.start(), other.end()) for one, other in zip(marks[::2], marks[1::2], strict=True)]
        elif found["fence"] == "```" and found[0].endswith("\n```") and len(marks) == len(_MARK.findall(text)):
            # All the marks are in one block of code, as a diagram's are, so the doubt ends with it.
            return [(first.start(), at - len("\n```"))]
        else:
            return in_doubt
    return in_doubt if any(text.count("%%", *callout) % 2 for callout in callouts) else pairs


def _in_html(text: str) -> Iterator[Range]:
    """Each reaches to the end that matches it, or else to the end of the text. Code is no shelter."""
    at = 0
    while found := _HTML.search(text, at):
        if found["names_a_file"]:
            at = found.end()
        elif tag := found["tag"]:
            at = _matching_end(text, found.start(), rf"(<{tag}\b)|</{tag}\s*>")
        else:
            at = _matching_end(text, found.start(), r"(<!--)|-->")
        yield found.start(), at


def _matching_end(text: str, start: int, opening_or_closing: str) -> int:
    depth = 0
    for found in re.compile(opening_or_closing, re.IGNORECASE).finditer(text, start):
        depth += 1 if found[1] else -1
        if not depth:
            return found.end()
    return len(text)
