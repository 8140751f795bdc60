"""Mending a note's source where Obsidian is more forgiving than CommonMark. Every line keeps its number."""

import re

from ebbtide.model.story.links import BLOCK_ID, CODE, WIKI

_COMMENT_OR_CODE = re.compile(
    rf"%%(?P<comment>(?s:.*?))(?:%%|\Z)|<!--(?P<html>(?s:.*?))(?:-->|\Z)|{CODE.pattern}", re.MULTILINE
)
_QUOTE_MARKS = re.compile(r"(?:[ \t]*+>)*+")
_OTHER_BLOCK = re.compile(r"\s*(?:#{1,6}|[-*+]|\d{1,9}[.)])\s")
_RULE_ROW = re.compile(r"[\s|]*+:?-++:?(?:\s*+\|\s*+:?-++:?)*+[\s|]*+")
_MOST_FILLED = 100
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
    """A row stays in the quote above it without its `>`, a link keeps its bar, and no cell is lost."""
    lines = text.split("\n")
    above, last_row, columns = "", "", 0
    for number, line in enumerate(lines):
        margin = found[0] if (found := _QUOTE_MARKS.match(line)) else ""
        row = line[len(margin) :]
        if "|" in row and "|" in WIKI.sub("", row) and not _OTHER_BLOCK.match(row):
            row = WIKI.sub(lambda link: _BAR.sub(r"\\|", link[0]), row)
            if last_row and not columns and _RULE_ROW.fullmatch(row):
                columns = max(len(_cells(last_row)), len(_cells(row)))
                lines[number - 1] = lines[number - 1].removesuffix(last_row) + _fitted(last_row, columns, "")
                row = _fitted(row, columns, "-")
            elif columns and not BLOCK_ID.search(row):
                row = _fitted(row, columns, "")
            if above.count(">") > margin.count(">"):
                margin = f"{above} "
            lines[number], last_row = margin + row, row
        else:
            last_row, columns = "", 0
        above = margin.rstrip()
    return "\n".join(lines)


def _cells(row: str) -> list[str]:
    return _BAR.split(re.sub(r"^\||(?<!\\)\|$", "", row.strip()))


def _fitted(row: str, columns: int, filler: str) -> str:
    """Return the row with this many cells. Those that it has too many join the last."""
    cells = _cells(row)
    if len(cells) == columns:
        return row
    cells += [filler] * (min(columns, _MOST_FILLED) - len(cells))
    if len(cells) > columns:
        cells[columns - 1 :] = ["\\|".join(filter(str.strip, cells[columns - 1 :]))]
    return f"{row[: len(row) - len(row.lstrip())]}|{'|'.join(cells)}|"
