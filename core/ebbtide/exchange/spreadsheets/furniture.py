"""The rows that are nobody: rules, section labels, subtotals, footnotes and the unused rows of a template."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from statistics import fmean, median, mode

from ebbtide.exchange.spreadsheets.cells import DASHES
from ebbtide.exchange.spreadsheets.grid import Row
from ebbtide.exchange.spreadsheets.layout import Layout
from ebbtide.exchange.spreadsheets.loose_cells import number_among_words

_RULE = "".join(DASHES) + ":=_"
_TOTALS = re.compile(
    r"(\S+ ){0,3}((sub|grand)?[- ]?totals?|sums?|summe|gesamt|suma|razem|averages?|avg\.?|mean|moyenne)\b.{0,30}"
    r"|(the |whole )?(party|group|team)|all|everyone",
    re.IGNORECASE,
)
_DECORATED = re.compile(r"([-–—=~#*>])\1*\s.*|[-–—=~#*>]{2}.*|.*:|\[.*\]|```.*")
_SECTION = re.compile(
    r"(\S+ )?(bosses|elites|minions|mooks|swarms|enemies|monsters|creatures|npcs|pcs|players|characters|heroes)"
    r"|(tier|level|act|chapter|room|floor|session|zone|wave) ([0-9]+|[ivx]+)\b.*|(last )?updated\b.*|notes?|comments?",
    re.IGNORECASE,
)
_NOBODY = re.compile(
    r"<.*>|(new |enter |your )?(character|monster|enemy|player|name)( name| here)? ?\d*", re.IGNORECASE
)
_ONLY_TOTALS = re.compile(
    r"(sub|grand|party|group|team)[- ]?totals?:?|(totals?|sum|count|average|min|max):"
    r"|(st(an)?d(ard)?\.? ?dev(iation)?|stdev|variance|minimum|maximum|median)[.:]?",
    re.IGNORECASE,
)
# Nearly always totals, but somebody could be called so.
LIKE_TOTALS = re.compile(r"totals?|sum|averages?", re.IGNORECASE)
# A row of one of these is worked out from everyone else. Someone may be called Max or Min, so the numbers must agree.
_STATISTICS: dict[str, Callable[[list[float]], float]] = {
    "min|minimum|lowest|least": min,
    "max|maximum|highest|most": max,
    "median": median,
    "mode": mode,
    "range": lambda numbers: max(numbers) - min(numbers),
    "count": len,
    "mean|average|avg": fmean,
    "total|sum": sum,
}
_STATISTIC = re.compile(rf"({'|'.join(_STATISTICS)})\.?( values?)?:?", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"[-+0-9.,/ ]*|false|#[a-z/0!?]+", re.IGNORECASE)
_NUMBER = re.compile(r"-?[0-9]{1,12}([.,][0-9]{1,20})?")
_SENTENCE_WORDS = 7


def furniture(layout: Layout, headings: Sequence[Row], body: Sequence[Row], known: Collection[str]) -> dict[int, str]:
    """What each such row was taken for, by its number. A `known` name is always somebody."""
    placed = {column.path: index for index, column in enumerate(layout.columns) if column}
    name, hp = placed.get(("name",), -1), placed.get(("max_hp",), placed.get(("hp",), -1))
    filled = [[index for index, cell in enumerate(row.cells) if cell] for row in body]
    labels = _labels(layout, body, filled, name)
    nameless = Counter(_read_cells(layout, row) for row in body if not row.cell(name))
    summaries = _summaries(body, name)
    taken: dict[int, str] = {}
    everyone: list[Row] = []
    section = 0
    for row, cells in zip(body, filled, strict=True):
        called = row.cell(name)
        is_spare = not called and nameless[_read_cells(layout, row)] > 1
        may_be_spare = not called or (len(body) > 1 and hp >= 0 and _NOBODY.fullmatch(called))
        if called in known:
            what = ""
        elif len(called) != 1 and not "".join(row.cells).strip(_RULE):
            what = "a rule"
        elif any(row.cells == heading.cells for heading in headings):
            what = "the headings again"
        elif row.number in labels or (not headings and row.cell(0).startswith(("# ", "//"))):
            what = "a label"
        elif (
            row.number in summaries
            or _is_totals(row, called, cells, placed.values(), everyone, section)
            or (everyone and LIKE_TOTALS.fullmatch(called) and hp >= 0 and not _number(row.cell(hp)))
        ):
            what = "totals"
        elif is_spare or (may_be_spare and _is_unused(row, hp, name)):
            what = "an unused row"
        else:
            what = ""
        if what:
            taken[row.number], section = what, len(everyone)
        else:
            everyone.append(row)
    return taken


def _summaries(body: Sequence[Row], name: int) -> set[int]:
    """Find the rows such as Min and Max, wherever they stand. One number that agrees may be chance, but not two."""
    called = {row.number: found[1].lower() for row in body if (found := _STATISTIC.fullmatch(row.cell(name)))}
    others = [row for row in body if row.number not in called and not _ONLY_TOTALS.fullmatch(row.cell(name))]
    agreeing: dict[int, int] = {}
    for row in [row for row in body if row.number in called][: 2 * len(_STATISTICS)] if len(others) > 1 else ():
        work_out = next(one for words, one in _STATISTICS.items() if called[row.number] in words.split("|"))
        agrees = [
            abs(work_out(numbers) - number) < 1
            for index, cell in enumerate(row.cells)
            if (number := _number(cell)) is not None
            and (numbers := [value for one in others if (value := _number(one.cell(index))) is not None])
        ]
        if agrees and all(agrees):
            agreeing[row.number] = len(agrees)
    return set(agreeing) if sum(agreeing.values()) > 1 else set()


def _read_cells(layout: Layout, row: Row) -> tuple[str, ...]:
    return tuple(row.cell(index) for index, column in enumerate(layout.columns) if column)


def _is_unused(row: Row, hp: int, name: int) -> bool:
    rest = (cell for index, cell in enumerate(row.cells) if index != name)
    return all(map(_PLACEHOLDER.fullmatch, rest)) and (hp < 0 or not row.cell(hp).strip("0.,/"))


def _labels(layout: Layout, body: Sequence[Row], filled: Sequence[list[int]], name: int) -> set[int]:
    """A row with one cell may also be someone who has only a name so far, so it takes a sign to be a label."""
    lone = {at: cells[0] for at, cells in enumerate(filled) if len(cells) == 1}
    full = [row for row, cells in zip(body, filled, strict=True) if len(cells) > 1]
    shouts = all(row.cell(name).isupper() for row in full)
    heads = [at for at, index in lone.items() if index == name and at + 1 < len(body) and at + 1 not in lone]
    in_sections = len(heads) > 1 and heads[0] == 0
    labels = set()
    for at, index in lone.items():
        text = body[at].cells[index]
        if index != name:
            is_label = (index < name or not layout.columns[index]) and not _PLACEHOLDER.fullmatch(text)
        else:
            is_marked = _DECORATED.fullmatch(text) or _SECTION.fullmatch(text) or len(text.split()) >= _SENTENCE_WORDS
            is_label = bool(full and is_marked) or (at in heads and (in_sections or (text.isupper() and not shouts)))
        if is_label or text.startswith("```"):
            labels.add(body[at].number)
    return labels


def _is_totals(
    row: Row, called: str, filled: Sequence[int], read: Collection[int], everyone: Sequence[Row], section: int
) -> bool:
    """It must say so. If that could be a name, a number in it must be the sum or the mean of those above."""
    if _ONLY_TOTALS.fullmatch(called):
        return True
    says_so = bool(filled and _TOTALS.fullmatch(called or row.cells[filled[0]]))
    if not (says_so and called):
        return says_so
    for rows in (everyone[section:], everyone):
        for index in read if len(rows) > 1 or len(rows) < len(everyone) or LIKE_TOTALS.fullmatch(called) else ():
            if total := _number(row.cell(index)):
                numbers = [number for one in rows if (number := _number(one.cell(index))) is not None]
                is_mean = numbers and abs(total - sum(numbers) / len(numbers)) < 1
                if total == sum(numbers) or (is_mean and re.search("av|mean|moy", called, re.IGNORECASE)):
                    return True
    return False


def _number(text: str) -> float | None:
    """Of `9/12` and of `9 hp`, it is 9."""
    text = text if _NUMBER.fullmatch(text) else number_among_words(text.partition("/")[0]) or ""
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None
