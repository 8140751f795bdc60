"""Mending a note's source where Obsidian is more forgiving than CommonMark. Every line keeps its number."""

import re

from ebbtide.model.story.links import CODE, WIKI

_COMMENT_OR_CODE = re.compile(
    rf"%%(?P<comment>(?s:.*?))(?:%%|\Z)|<!--(?P<html>(?s:.*?))(?:-->|\Z)|{CODE.pattern}", re.MULTILINE
)
_QUOTE_MARKS = re.compile(r"(?:[ \t]*+>)*+")
_OTHER_BLOCK = re.compile(r"\s*(?:#{1,6}|[-*+]|\d{1,9}[.)])\s(?!\s*\|)")
_RULE_ROW = re.compile(r"[\s|]*+:?-++:?(?:\s*+\|\s*+:?-++:?)*+[\s|]*+")
_BAR = re.compile(r"(?<!\\)\|")


def mended(markdown: str) -> str:
    text = _COMMENT_OR_CODE.sub(_comment_by_line, re.sub(r"\r\n?", "\n", markdown))
    if "|" not in text:
        return text
    pieces, at = [], 0
    for code in CODE.finditer(text):
        if code["fence"]:
            pieces += [_with_sound_tables(text[at : code.start()]), code[0]]
            at = code.end()
    return "".join((*pieces, _with_sound_tables(text[at:])))


def _comment_by_line(found: re.Match[str]) -> str:
    """Markdown's blocks would part a long comment from its marks, so each of its lines gets a pair of its own."""
    comment = found["comment"] if found["html"] is None else found["html"].replace("%%", "% %")
    if comment is None:
        return found[0]
    return "\n".join(f"%%{line}%%" if line.strip() else "" for line in comment.split("\n"))


def _with_sound_tables(text: str) -> str:
    """A row stays in the quote above it without its `>`, and a link keeps its bar."""
    lines = text.split("\n")
    above, headings = "", ""
    for number, line in enumerate(lines):
        margin = found[0] if (found := _QUOTE_MARKS.match(line)) else ""
        row = line[len(margin) :]
        if "|" in row and "|" in WIKI.sub("", row) and not _OTHER_BLOCK.match(row):
            row = WIKI.sub(lambda link: _BAR.sub(r"\\|", link[0]), row)
            if _RULE_ROW.fullmatch(row) and headings:
                lines[number - 1], row = _as_wide_as_each_other(lines[number - 1], headings, row)
            if above.count(">") > margin.count(">"):
                margin = f"{above} "
            lines[number], headings = margin + row, row
        else:
            headings = ""
        above = margin.rstrip()
    return "\n".join(lines)


def _as_wide_as_each_other(line: str, headings: str, rule: str) -> tuple[str, str]:
    """Return the line that ends in a table's headings, and the rule under it, with the same number of cells."""
    cells, dashes = (_BAR.split(re.sub(r"^\||(?<!\\)\|$", "", row.strip())) for row in (headings, rule))
    if len(cells) == len(dashes):
        return line, rule
    cells += [""] * (len(dashes) - len(cells))
    indent = rule[: len(rule) - len(rule.lstrip())]
    return f"{line.removesuffix(headings)}{indent}|{'|'.join(cells)}|", f"{indent}|{'-|' * len(cells)}"
