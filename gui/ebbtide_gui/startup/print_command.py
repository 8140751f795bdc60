"""`ebbtide print FILE OUT.pdf`, with the choices that the print dialog has."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

from ebbtide import Campaign, Refusal
from ebbtide.model.names import counted
from ebbtide.model.state import Entity
from ebbtide.moves.filed_options import filed_options
from ebbtide.moves.questions import Option
from ebbtide.moves.words import Word, did_you_mean, matches
from ebbtide_gui.printing.order import KINDS, PAPERS, STORY_KINDS, Order
from ebbtide_gui.startup.qt_start import starting_qt


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("out", metavar="OUT.pdf")
    parser.add_argument("--what", choices=KINDS | STORY_KINDS, help="summaries, unless an encounter is named")
    parser.add_argument(
        "--character", metavar="NAME", action="append", default=[], help="may be repeated; else all but the retired"
    )
    parser.add_argument("--encounter", metavar="NAME", help="else every prepared encounter")
    parser.add_argument("--note", metavar="TITLE", help="a note or a picture of the story")
    parser.add_argument("--players", action="store_true", help="leave the secrets out of a note or the recap")
    parser.add_argument("--blank", action="store_true", help="leave the boxes empty, in place of current values")
    parser.add_argument("--codes", action="store_true", help="put each player's phone code on their summary")
    parser.add_argument("--paper", choices=PAPERS, type=str.lower, default="", help="else by your locale")
    parser.set_defaults(wrong_usage=parser.error)


def run(options: Namespace) -> None:
    what = options.what or ("note" if options.note else "summaries" if options.encounter is None else "encounter")
    if options.character and what not in ("summaries", "party", "cards"):
        options.wrong_usage("--character goes with --what summaries, party or cards")
    if options.encounter is not None and what != "encounter":
        options.wrong_usage("--encounter goes with --what encounter")
    if options.codes and what != "summaries":
        options.wrong_usage("--codes goes with --what summaries")
    if bool(options.note) != (what == "note"):
        options.wrong_usage("--note goes with --what note, which needs it")
    if options.players and what not in STORY_KINDS:
        options.wrong_usage("--players goes with --what note or recap")
    with Campaign.open(options.file, read_only=True) as campaign:
        state = campaign.state
        characters = [_named(name, _options(state.characters), "character") for name in options.character]
        encounters, files = _options(state.encounters), filed_options((state.notes | state.attachments).values())
        encounter = None if options.encounter is None else _named(options.encounter, encounters, "encounter")
        note = _named(options.note, files, "note") if options.note else 0
        _start_qt()
        from ebbtide_gui.printing.pages import Printout
        from ebbtide_gui.printing.pdf import save_pdf

        flags = {"codes": options.codes, "note": note, "players": options.players}
        order = Order(what, tuple(characters) or None, encounter, options.blank, options.paper, **flags)
        save_pdf(campaign, printout := Printout(campaign, order), Path(options.out))
    print(f"Wrote {counted(len(printout.pages), 'page')} to {options.out}.")
    if warning := printout.warning():
        print(warning, file=sys.stderr)


def _options(entities: Mapping[int, Entity]) -> list[Option]:
    return [Option(key, one.name) for key, one in entities.items()]


def _named(name: str, options: Sequence[Option], noun: str) -> int:
    """As in a move line: by any unambiguous start, whatever the case and accents."""
    words = [Word(name, quoted=True)]
    if not (found := matches(words, options)):
        hint = did_you_mean(name, (option.name for option in options))
        raise Refusal(f"There is no {noun} called '{name}'.{hint}")
    return int(found[0].only(words).value)


def _start_qt() -> None:
    """With no display, and with none of Qt's remarks on standard error."""
    with starting_qt():
        from PySide6.QtCore import qInstallMessageHandler
        from PySide6.QtGui import QGuiApplication

        if QGuiApplication.instance() is None:
            # Windows and macOS need no display, and only their own platforms know the system's fonts.
            QGuiApplication(["ebbtide", *["-platform", "offscreen"] * (sys.platform not in ("win32", "darwin"))])
    qInstallMessageHandler(lambda *remark: None)
