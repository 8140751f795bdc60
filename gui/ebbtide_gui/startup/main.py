"""The `ebbtide` program: the core's commands, and what needs Qt, which is `print`, the self-test and the window."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from ebbtide import __version__
from ebbtide.cli import commands
from ebbtide.cli import main as command_line
from ebbtide.compiled import is_compiled
from ebbtide_gui.services import garbage
from ebbtide_gui.startup.qt_start import starting_qt


def _print() -> commands.CommandModule:
    from ebbtide_gui.startup import print_command

    return print_command


COMMANDS = commands.COMMANDS | {"print": commands.Command("print to PDF", _print)}


def main(arguments: Sequence[str] | None = None) -> int:
    """Return the exit status: 1 for a refusal. Wrong usage exits with 2."""
    garbage.collect_seldom()
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if arguments and arguments[0] in COMMANDS:
        return command_line.main(arguments, COMMANDS)
    return command_line.exit_status(lambda: _window(arguments))


def _window(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="ebbtide",
        usage="ebbtide [FILE]\n       ebbtide COMMAND ...",
        description="A game master's screen for Tidal Blades and Dwindle. Without a command, it opens the window.",
        epilog="commands, which need no display (each has --help):\n"
        + "\n".join(f"  {name:<10} {command.does}" for name, command in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "file", metavar="FILE", nargs="?", type=Path, help="the campaign to open; the last one if left out"
    )
    engine = "compiled" if is_compiled() else "not compiled"
    parser.add_argument("--version", action="version", version=f"Ebbtide {__version__} (engine {engine})")
    parser.add_argument(
        "--self-test", action="store_true", help="play, undo, forecast and print the sample, in a temporary folder"
    )
    if arguments and arguments[0].isalpha() and not Path(arguments[0]).exists():
        parser.error(f"there is no command '{arguments[0]}'; the commands are {', '.join(COMMANDS)}")
    options = parser.parse_args(arguments)
    if options.self_test:
        from ebbtide_gui.startup.self_test import self_test

        return self_test()
    with starting_qt():
        with garbage.making_what_stays():
            from ebbtide_gui.startup.application import Application
        application = Application()
    return application.run(options.file)
