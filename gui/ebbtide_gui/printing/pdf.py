"""Saving pages as a PDF, whole or not at all."""

import re
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QPdfWriter

from ebbtide import Campaign, Refusal, __version__
from ebbtide.campaign import SUFFIX
from ebbtide.exchange.disk import write_bytes
from ebbtide_gui.printing.order import Order
from ebbtide_gui.printing.pages import Printout, Progress

_SQLITE = b"SQLite format 3\0"
_RADICALS = "".join(map(chr, range(0x2E80, 0x2FD6)))
_UNICODE_MAP = re.compile(rb"beginbfrange\n.*?endbfrange", re.DOTALL)
# A glyph's own entry: alone after a range of one, or inside a list.
_MAPPED = re.compile(rb"(?m)^(<(\w{4})> <\2> )<(2[EF]\w\w)>$|(?<=\[)[^\]]*")


def write_pdf(
    campaign: Campaign,
    path: str | PathLike[str],
    what: str = "summaries",
    characters: Sequence[int] = (),
    encounter: int | None = None,
    blank: bool = False,
    paper: str = "",
    codes: bool = False,
) -> Printout:
    """Needs a QGuiApplication. The printout that it returns has the pages, and any warning."""
    printout = Printout(campaign, Order(what, tuple(characters) or None, encounter, blank, paper, codes=codes))
    save_pdf(campaign, printout, Path(path))
    return printout


def save_pdf(campaign: Campaign, printout: Printout, path: Path, progress: Progress | None = None) -> None:
    """A refusal, or `Cancelled` from `progress`, leaves whatever was at the path as it was."""
    _check_replaceable(campaign, path)
    write_bytes(path, _pdf(printout, f"{campaign.state.party.name}: {printout.order.kind}", progress))


def _check_replaceable(campaign: Campaign, path: Path) -> None:
    # Qt would write under some other name.
    if any("\ud800" <= letter <= "\udfff" for letter in str(path.absolute())):
        raise Refusal(f"{path} could not be written: its name is not valid Unicode. Choose another.")
    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is {'a folder' if path.is_dir() else 'not a file'}. Name a PDF file to write.")
        if path.suffix.lower() == SUFFIX or (path.exists() and _is_database(campaign, path)):
            raise Refusal(f"A PDF cannot take the place of a campaign, so {path.name} was not written. Use .pdf.")
    except OSError as error:
        raise Refusal(f"{path} could not be written: {error.strerror}. Choose another place.") from None


def _is_database(campaign: Campaign, path: Path) -> bool:
    # Opening our own file, even to read it, would drop SQLite's locks.
    if campaign.path.exists() and path.samefile(campaign.path):
        return True
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


def _pdf(printout: Printout, title: str, progress: Progress | None) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator(f"Ebbtide {__version__}")
    writer.setPageSize(printout.size)
    writer.setPageMargins(QMarginsF())
    printout.print_on(writer, progress, turns=True)
    return _searchable(bytes(buffer.data().data()), printout.lettering.twins(_RADICALS))


def _searchable(pdf: bytes, twins: dict[str, str]) -> bytes:
    """Qt labels a glyph with its lowest code point, so 山 would be copied as the radical ⼭ and never found.

    Its tables of labels are not compressed, and each label is swapped for one as long, so no offset moves.
    """
    labels = {b"<%04X>" % ord(twin): b"<%04X>" % ord(letter) for twin, letter in twins.items() if letter <= "\uffff"}

    def relabel(entry: re.Match[bytes]) -> bytes:
        start = entry[1] or b""
        return start + re.sub(rb"<\w{4}>", lambda label: labels.get(label[0], label[0]), entry[0][len(start) :])

    return _UNICODE_MAP.sub(lambda table: _MAPPED.sub(relabel, table[0]), pdf) if labels else pdf
