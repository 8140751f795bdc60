"""`ebbtide print FILE OUT.pdf`, with the choices that the print dialog has."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from ebbtide import Campaign, Refusal
from ebbtide.model.names import counted, listed
from ebbtide.model.state import Entity, State
from ebbtide.moves.filed_options import filed_options
from ebbtide.moves.questions import Option
from ebbtide.moves.words import Word, did_you_mean, matches
from ebbtide.views.sheets.evening import parts_of
from ebbtide_gui.printing.order import KINDS, LAYOUTS, PAPERS, SIZES, STORY_KINDS, Order
from ebbtide_gui.startup.qt_start import starting_qt

# The kinds of sheet that each option goes with.
_GOES_WITH = {
    "character": ("summaries", "party", "cards", "standees"),
    "encounter": ("encounter", "map", "standees"),
    "note": ("note", "evening"),
    "folder": ("note",),
    "players": ("note", "recap"),
    "codes": ("summaries", "evening"),
    "size": ("summaries", "evening"),
    "now": ("summaries", "party", "evening"),
    "sides": ("evening",),
    "without": ("evening",),
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("out", metavar="OUT.pdf")
    parser.add_argument("--what", choices=KINDS | STORY_KINDS, help="summaries, unless an encounter is named")
    parser.add_argument(
        "--character", metavar="NAME", action="append", default=[], help="may be repeated; else all but the retired"
    )
    parser.add_argument("--encounter", metavar="NAME", help="else every prepared encounter")
    parser.add_argument("--note", metavar="TITLE", help="a note or a picture of the story, or an evening's plan")
    parser.add_argument("--folder", metavar="PATH", help="every note in a folder of the story")
    parser.add_argument(
        "--without", metavar="PART", action="append", default=[], help="leave a part out of an evening; may be repeated"
    )
    parser.add_argument("--sides", choices=LAYOUTS, help="how an evening is put on paper; else single")
    parser.add_argument("--size", choices=SIZES, help="of a summary; else a page")
    parser.add_argument("--now", action="store_true", help="leave unfilled what the next game session will refill")
    parser.add_argument("--players", action="store_true", help="leave the secrets out of a note or the recap")
    parser.add_argument("--blank", action="store_true", help="leave the boxes empty, in place of current values")
    parser.add_argument("--codes", action="store_true", help="put each player's phone code on their summary")
    parser.add_argument("--paper", choices=PAPERS, type=str.lower, default="", help="else by your locale")
    parser.set_defaults(wrong_usage=parser.error)


def run(options: Namespace) -> None:
    is_story = options.note or options.folder
    what = options.what or ("note" if is_story else "summaries" if options.encounter is None else "encounter")
    for option, kinds in _GOES_WITH.items():
        if getattr(options, option) not in (None, False, []) and what not in kinds:
            options.wrong_usage(f"--{option} goes with --what {listed(kinds, 'or')}")
    if what == "evening" and not options.note:
        options.wrong_usage("--what evening needs its plan: --note PLAN")
    if what == "note" and bool(options.note) == bool(options.folder):
        options.wrong_usage("--what note needs either --note or --folder")
    with Campaign.open(options.file, read_only=True) as campaign:
        order = _order(campaign.state, what, options)
        _start_qt()
        from ebbtide_gui.printing.pages import Printout
        from ebbtide_gui.printing.pdf import save_pdf

        save_pdf(campaign, printout := Printout(campaign, order), Path(options.out))
    print(f"Wrote {counted(len(printout.sides()), 'page')} to {options.out}.")
    if warning := printout.warning():
        print(warning, file=sys.stderr)


def _order(state: State, what: str, options: Namespace) -> Order:
    characters = [_named(name, _options(state.characters), "character") for name in options.character]
    order = Order(
        what,
        tuple(characters) or None,
        None if options.encounter is None else _named(options.encounter, _options(state.encounters), "encounter"),
        options.blank,
        options.paper,
        players=options.players,
        codes=options.codes,
        size=options.size or "page",
        now=options.now,
        layout=options.sides or "single",
    )
    files = state.notes if what == "evening" else state.notes | state.attachments
    if options.note:
        order = replace(order, note=_named(options.note, filed_options(files.values()), "note"))
    if options.folder:
        paths = (one.folder.split("/") for one in files.values() if one.folder)
        folders = sorted({"/".join(path[: depth + 1]) for path in paths for depth in range(len(path))})
        order = replace(order, folder=_one_of(options.folder.strip("/"), folders, "folder"))
    if options.without:
        parts = parts_of(state, state.notes[order.note])
        names = list(dict.fromkeys(name for part in parts for name in (part.title, part.group)))
        left_out = {_one_of(name, names, "part of this evening") for name in options.without}
        order = replace(order, without=frozenset(part.key for part in parts if left_out & {part.title, part.group}))
    return order


def _one_of(name: str, names: Sequence[str], noun: str) -> str:
    return names[_named(name, [Option(at, one) for at, one in enumerate(names)], noun)]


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
