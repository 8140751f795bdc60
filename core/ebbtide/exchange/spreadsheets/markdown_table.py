"""A table in a Markdown note. It is split by hand, since a Markdown parser drops surplus cells in silence."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_RULE = re.compile(r"^[ >]*+\|?+ *+:?-++:? *+(?:\| *+:?-++:? *+)++\|?+[ \r]*+$", re.MULTILINE)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{1,200})\]\]")
_BETWEEN = re.compile(r"(?<!\\)\|")
_MARKUP = re.compile(r"[*_`\[\\&~]")
_LONGEST_MARKUP = 2_000


def is_markdown(text: str) -> bool:
    return bool(_RULE.search(text))


def markdown_records(text: str) -> Iterator[list[str]]:
    """A record for each line, so that rows keep their numbers. Prose and the rule under the headings are empty."""
    for line in re.split("\r\n?|\n", text):
        line = _WIKI_LINK.sub(lambda link: link[1].rstrip("\\"), line.strip(" >\t"))
        if _RULE.fullmatch(line) or not _BETWEEN.search(line):
            yield []
        else:
            cells = _BETWEEN.split(line.removeprefix("|"))
            yield [_plain(cell.strip()) for cell in (cells if cells[-1] else cells[:-1])]


def _plain(cell: str) -> str:
    cell = re.sub(r"<br ?/?>", "\n", cell.replace("\\|", "|"))
    if len(cell) > _LONGEST_MARKUP or not _MARKUP.search(cell):
        return cell
    tokens = _parser().parseInline(cell)[0].children or ()
    return "".join("\n" if token.type.endswith("break") else token.content for token in tokens)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False})
