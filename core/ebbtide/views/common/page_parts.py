"""What several sheets have in common."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.names import signed
from ebbtide.model.sessions import session_title
from ebbtide.model.state import State
from ebbtide.views.common.blocks import REST, Block, Boxes, Grid, Heading, Lines, Portrait, Row, Stack, Style, Text


def masthead(state: State, title: str, *facts: str) -> Stack:
    return Stack((title_of(title), Text(dotted(*facts, campaign_line(state)), "small")), gap=0)


def title_of(name: str) -> Text:
    """A long name is set smaller, so that it does not crowd out the page."""
    return Text(lead=name, style="title" if len(name) <= 20 else "figure" if len(name) <= 56 else "heading")


def portrait_of(character: Character) -> Portrait:
    return Portrait(character.portrait, character.name[:1].upper(), character.tint)


def campaign_line(state: State) -> str:
    return dotted(state.party.name, session_title(state.party.session_played).lower())


def dotted(*facts: str) -> str:
    return " · ".join(fact for fact in facts if fact)


def d20(bonus: int) -> str:
    return f"d20{signed(bonus) if bonus else ''}"


def section(title: str, *blocks: Block, aside: str = "") -> Stack:
    return Stack((Heading(title, aside, motif=title.lower()), *blocks))


def grid(
    rows: Iterable[Sequence[str | Block]],
    widths: Sequence[float] = (REST,),
    titles: Sequence[str] = (),
    styles: Sequence[Style] = (),
    least: int = 0,
    padding: float = 1.2,
) -> Grid:
    """Plain cells take their column's style. Empty rows to write on bring it up to `least`."""
    plain: Style = "body"
    column_styles = [*styles, *[plain] * len(widths)]
    filled = [*rows]
    filled += [[""] * len(widths)] * (least - len(filled))
    cells = tuple(
        tuple(
            Text(cell, style) if isinstance(cell, str) else cell
            for cell, style in zip(row, column_styles, strict=False)
        )
        for row in filled
    )
    return Grid(cells, tuple(widths), tuple(titles), padding)


def tally(now: int, most: int, blank: bool, limit: int, size: float = 9) -> Block:
    """A box for each point, or a line to write on where there would be more than `limit`."""
    return Boxes(most, 0 if blank else most - now, size=size) if most <= limit else Lines()


def out_of(now: int, most: int, blank: bool) -> str:
    return f"max {most}" if blank else f"{now} / {most}"


def in_columns(table: Grid, gap: float = 12) -> Row:
    """A long, narrow grid as two side by side."""
    half = (len(table.rows) + 1) // 2
    return Row((replace(table, rows=table.rows[:half]), replace(table, rows=table.rows[half:])), gap=gap)


def notes(text: str = "", title: str = "Notes") -> Stack:
    """The end of a sheet: whatever room is left is for the pencil."""
    if text.strip():
        return section(title, Text(text.strip()), Lines(0, fill=True, pitch=15))
    return Stack((Heading(title, motif="notes"), Lines(fill=True, pitch=15)), optional=True)
