"""Reading a note together with the notes and pictures that it embeds."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from ebbtide.model.note import Attachment, Note
from ebbtide.model.state import Entity
from ebbtide.model.story.links import Link
from ebbtide.views.story.blocks import Block, Blocks, Span, Spans, every_span, trimmed
from ebbtide.views.story.reading import read
from ebbtide.views.story.sections import section

# Past these an embed is drawn as a link, so that notes that embed each other cannot fill the memory.
_DEEPEST, _MOST = 3, 100

Follow = Callable[[Link, Entity], tuple[Entity | None, str]]
# The notes that are being read, outermost first, each with the heading or id of its part.
_Within = tuple[tuple[Entity, str], ...]


def read_with_embeds(origin: Entity, markdown: str, follow: Follow, text_of: Callable[[Note], str]) -> Blocks:
    """An embed that leads to nothing that can be shown stays a link."""
    return _Embedding(follow, text_of).blocks(read(markdown), ((origin, ""),))


class _Embedding:
    def __init__(self, follow: Follow, text_of: Callable[[Note], str]) -> None:
        self._follow, self._text_of, self._left = follow, text_of, _MOST

    def blocks(self, blocks: Blocks, within: _Within) -> Blocks:
        return tuple(filled for block in blocks for filled in self._filled(block, within))

    def _filled(self, block: Block, within: _Within) -> Iterator[Block]:
        if not any(span.embeds for span in every_span([block])):
            yield block
        elif block.kind == "paragraph":
            yield from (replace(one, ids=block.ids) for one in self._broken_up(block.spans, within))
        elif block.kind == "table":
            rows = (tuple(tuple(self._in_a_cell(one, within) for one in cell) for cell in row) for row in block.rows)
            yield replace(block, rows=tuple(rows))
        else:
            # What a title embeds goes under it.
            pieces = list(self._broken_up(block.spans, within))
            title = tuple(span for one in pieces if one.kind == "paragraph" for span in (Span(" "), *one.spans))[1:]
            under = tuple(one for one in pieces if one.kind != "paragraph")
            if block.kind == "heading":
                yield from (replace(block, spans=title), *under)
            else:
                yield replace(block, spans=title, blocks=(*under, *self.blocks(block.blocks, within)))

    def _broken_up(self, spans: Spans, within: _Within) -> Iterator[Block]:
        """What is embedded in a paragraph breaks it in two."""
        start = 0
        for at, span in enumerate(spans):
            if span.embeds and (embedded := self._embedded(span, within)):
                if before := trimmed(spans[start:at]):
                    yield Block("paragraph", before)
                yield embedded
                start = at + 1
        if rest := trimmed(spans[start:]):
            yield Block("paragraph", rest)

    def _in_a_cell(self, span: Span, within: _Within) -> Span:
        found = self._follow(Link(span.link), within[-1][0])[0] if span.embeds else None
        if isinstance(found, Attachment) and found.is_picture:
            return Span("", width=span.width, picture=found.digest)
        return span

    def _embedded(self, span: Span, within: _Within) -> Block | None:
        found, part = self._follow(Link(span.link), within[-1][0])
        if isinstance(found, Attachment) and found.is_picture:
            return Block("picture", (Span(found.name, link=found.path),), label=found.digest, level=span.width)
        if not isinstance(found, Note) or (found, part) in within or len(within) > _DEEPEST or not self._left:
            return None
        self._left -= 1
        whole = read(self._text_of(found))
        inner = self.blocks(section(whole, part) if part else whole, (*within, (found, part)))
        return Block("embed", (Span(found.name, link=span.link),), inner, label=span.link) if inner else None
