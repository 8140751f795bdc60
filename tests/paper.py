"""Reading back what was printed."""

from msgspec import Struct
from msgspec.structs import astuple
from pypdfium2 import PdfDocument

from ebbtide.views.common.blocks import Bar, Grid, Heading, Text, Ticks, Tile


def pdf_pages(path):
    """The text of each page, with every run of white space as one space."""
    with PdfDocument(path) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def blocks_in(part, kind=Struct):
    """Every block of a kind in a sheet, in reading order."""
    if isinstance(part, kind):
        yield part
    for inner in astuple(part) if isinstance(part, Struct) else part if isinstance(part, tuple) else ():
        yield from blocks_in(inner, kind)


def said(sheet):
    """All the words of a sheet, before it is set as pages."""
    words = []
    for block in blocks_in(sheet):
        match block:
            case Text():
                words += [block.lead, block.text, block.aside]
            case Bar():
                words += [block.text, block.figure, block.aside]
            case Heading():
                words += [block.text, block.aside]
            case Tile():
                words += [block.label, block.value]
            case Ticks():
                words += [f"[{'x' if ticked else ' '}] {label}" for label, ticked in block.boxes]
            case Grid():
                words += block.titles
    return " ".join(" ".join([*words, sheet.credit]).split())
