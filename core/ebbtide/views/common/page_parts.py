"""What several sheets have in common."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.names import signed
from ebbtide.model.sessions import session_title
from ebbtide.model.state import State
from ebbtide.views.common.blocks import (
    COLUMNS,
    PITCH,
    REST,
    Band,
    Bar,
    Block,
    Boxes,
    Grid,
    Lines,
    Portrait,
    Row,
    Stack,
    Style,
    Text,
)


def masthead(state: State, title: str, *facts: str) -> Stack:
    return Stack((title_of(title), Text(dotted(*facts, campaign_line(state)), "small")), gap=0)


def title_of(name: str, longest: int = 20) -> Text:
    """A long name is set smaller, so that it does not crowd out the page."""
    return Text(
        lead=name, style="title" if len(name) <= longest else "figure" if len(name) <= 2.8 * longest else "heading"
    )


def portrait_of(character: Character) -> Portrait:
    return Portrait(character.portrait, character.name[:1].upper(), character.tint)


def campaign_line(state: State) -> str:
    return dotted(state.party.name, session_title(state.party.session_played).lower())


def dotted(*facts: str) -> str:
    return " · ".join(fact for fact in facts if fact)


def d20(bonus: int) -> str:
    return f"d20{signed(bonus) if bonus else ''}"


def section(title: str, *blocks: Block, aside: str = "", motif: str | None = None) -> Stack:
    """Its icon is chosen by its title, unless a `motif` is given."""
    return Stack((Bar(title, aside, title.lower() if motif is None else motif), *blocks), gap=0)


def band(*columns: Block | tuple[Block, ...], spans: tuple[int, ...] = (), pitch: float = PITCH) -> Band:
    """Set sections side by side on the page's grid, in equal columns unless `spans` are given."""
    stacks = tuple(one if isinstance(one, tuple) else (one,) for one in columns)
    return Band(stacks, spans or (COLUMNS // len(stacks),) * len(stacks), pitch)


def in_rows(cells: Sequence[tuple[str | Block, ...]], across: int) -> list[tuple[str | Block, ...]]:
    """Lay groups of cells out so many to a row. The last row is filled with empty ones."""
    filled = [*cells, *[("",) * len(cells[0])] * (-len(cells) % across)] if cells else []
    return [sum(filled[first : first + across], ()) for first in range(0, len(filled), across)]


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


def notes(text: str | Block = "", title: str = "Notes") -> Stack:
    """The end of a sheet: whatever room is left is for the pencil."""
    bar = Bar(title, motif=title.lower())
    if isinstance(text, str) and not text.strip():
        return Stack((bar, Lines(fill=True, pitch=15)), gap=0, optional=True)
    written = Text(text.strip()) if isinstance(text, str) else text
    return Stack((bar, written, Lines(0, fill=True, pitch=15)), gap=3)
