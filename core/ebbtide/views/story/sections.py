"""The part of a note that a link names after its `#`: a heading, headings within each other, or a block's `^id`."""

import unicodedata
from collections.abc import Sequence

from msgspec.structs import replace

from ebbtide.model.names import caseless
from ebbtide.views.story.blocks import Block, Blocks, every_span, plain


def section(blocks: Sequence[Block], named: str) -> Blocks:
    """Return that part, with the footnotes that it cites. Nothing, if the note has no such part."""
    body = tuple(block for block in blocks if block.kind != "footnotes")
    last = named.rpartition("#")[2].strip()
    if last.startswith("^"):
        found = _with_id(body, last[1:].lower())
    else:
        # A heading may hold a # of its own.
        found = _under(body, [one for one in named.split("#") if one.strip()]) or _under(body, [named])
    cited = {f"{span.text.strip('[]')}." for span in every_span(found) if "cites" in span.marks}
    footnotes = (
        replace(block, blocks=tuple(one for one in block.blocks if one.label in cited))
        for block in blocks
        if cited and block.kind == "footnotes"
    )
    return (*found, *footnotes)


def _with_id(blocks: Blocks, wanted: str) -> Blocks:
    """An id in an item's own text names the item, and one in a quote the whole quote."""
    if own := tuple(block for block in blocks if wanted in block.ids):
        return own
    for block in blocks:
        if block.kind != "embed" and (inner := _with_id(block.blocks, wanted)):
            return inner if block.kind == "item" and inner[0].kind != "paragraph" else (block,)
    return ()


def _under(blocks: Blocks, headings: list[str]) -> Blocks:
    """From the first of the headings to the next of its rank, and then the same within that."""
    if not headings:
        return ()
    starts = [at for at, block in enumerate(blocks) if block.kind == "heading" and not block.label]
    wanted, bare = caseless(headings[0]), _bare(headings[0])
    exact = [at for at in starts if caseless(_spellings(blocks[at])[0]) == wanted]
    for start in exact or [at for at in starts if bare and bare in map(_bare, _spellings(blocks[at]))]:
        end = next((at for at in starts if at > start and blocks[at].level <= blocks[start].level), len(blocks))
        if found := _under(blocks[start + 1 : end], headings[1:]) if headings[1:] else blocks[start:end]:
            return found
    return ()


def _spellings(heading: Block) -> tuple[str, str]:
    """Return a heading as it reads, and as Obsidian spells it, with both halves of each `[[link|words]]`."""
    spans = [span for span in heading.spans if not {"comment", "cites"} & set(span.marks)]
    return plain(spans), "".join(span.text if span.link == span.text else span.link + span.text for span in spans)


def _bare(heading: str) -> str:
    """Return only its words. Obsidian leaves the punctuation out of a link to a heading."""
    kept = (
        " " if unicodedata.category(letter)[0] == "P" or (letter.isascii() and not letter.isalnum()) else letter
        for letter in caseless(heading)
    )
    # Apart from between two numbers, spaces tell nothing: `Bo's inn` may be linked as `Bos inn` or `Bo s inn`.
    return "".join(f"{word} " if word[-1].isdigit() else word for word in "".join(kept).split())
