"""A game session told in a few lines, and how that is put as Markdown and as blocks. `recapping` does the telling."""

from msgspec import Struct

from ebbtide.model.sessions import session_title
from ebbtide.views.story.blocks import Block, Blocks, Span
from ebbtide.views.transcript import escaped

OPEN_THREADS, GMS_NOTES = "Open threads", "The GM's notes"
_NOTHING = "Nothing has happened yet."


class Part(Struct, frozen=True):
    heading: str
    lines: tuple[str, ...]


class Recap(Struct, frozen=True):
    """One that the GM wrote has its open `text` and its `blocks`, and its `parts` are their plain words."""

    campaign: str
    session: int
    parts: tuple[Part, ...]
    text: str = ""
    blocks: Blocks = ()

    @property
    def title(self) -> str:
        return f"{self.campaign}: {session_title(self.session).lower()}"


def as_markdown(told: Recap) -> str:
    blocks = [f"# {escaped(told.title)}"]
    if told.text:
        return f"{blocks[0]}\n\n{told.text}"
    for part in told.parts:
        blocks += [f"## {escaped(part.heading)}", "\n".join(f"- {escaped(line)}" for line in part.lines)]
    return "\n\n".join(blocks if told.parts else [*blocks, _NOTHING]) + "\n"


def as_blocks(told: Recap) -> tuple[Block, ...]:
    """For the window and paper."""
    blocks = [Block("heading", (Span(told.title),), level=1)]
    if told.text:
        return (*blocks, *told.blocks)
    for part in told.parts:
        blocks.append(Block("heading", (Span(part.heading),), level=2))
        blocks += (Block("item", blocks=(Block("paragraph", (Span(line),)),), label="•") for line in part.lines)
    return tuple(blocks if told.parts else [*blocks, Block("paragraph", (Span(_NOTHING),))])
