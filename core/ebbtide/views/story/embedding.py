"""Reading a note together with the notes and pictures that it embeds."""

from collections.abc import Callable

from ebbtide.model.note import Attachment, Note
from ebbtide.model.state import Entity
from ebbtide.model.story.links import Link
from ebbtide.views.story.reading import Block, Span, read, section

# Past these an embed is drawn as a link, so that notes that embed each other cannot fill the memory.
_DEEPEST, _MOST = 3, 40

Follow = Callable[[Link, Entity], tuple[Entity | None, str]]


def read_with_embeds(
    origin: Entity, markdown: str, follow: Follow, text_of: Callable[[Note], str]
) -> tuple[Block, ...]:
    left = _MOST

    def blocks(text: str, within: tuple[Entity, ...]) -> tuple[Block, ...]:
        def embed(link: Link) -> Block | None:
            nonlocal left
            found, heading = follow(link, within[-1])
            if isinstance(found, Attachment) and found.is_picture:
                width = (link.shown or "").rpartition("|")[2].partition("x")[0]
                asked = int(width) if width.isdecimal() and len(width) < 5 else 0
                return Block("picture", (Span(found.name, link=found.path),), label=found.digest, level=asked)
            if not isinstance(found, Note) or found in within or len(within) > _DEEPEST or not left:
                return None
            left -= 1
            inner = blocks(text_of(found), (*within, found))
            inner = section(inner, heading) if heading else inner
            return Block("embed", (Span(found.name, link=link.to),), inner, label=link.to) if inner else None

        return read(text, embed)

    return blocks(markdown, (origin,))
