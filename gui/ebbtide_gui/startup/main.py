"""The command line. Each command is a module in `commands/`, imported only when it is run."""

import argparse
import io
import os
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path

from ebbtide import Refusal, __version__
from ebbtide.cli import commands
from ebbtide.error_log import log_path, write_log


def _print() -> commands.CommandModule:
    from ebbtide_gui.startup import print_command

    return print_command


COMMANDS = commands.COMMANDS | {"print": commands.Command("print to PDF", _print)}


def main(arguments: Sequence[str] | None = None) -> int:
    """Return the exit status: 1 for a refusal. Wrong usage exits with 2."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        status = _command(arguments[0], arguments[1:]) if arguments and arguments[0] in COMMANDS else _window(arguments)
        if sys.stdout:
            sys.stdout.flush()
    except Refusal as refusal:
        print(" ".join(str(refusal).splitlines()), file=sys.stderr)
        return 1
    except BrokenPipeError:
        # Whoever was reading has seen enough. Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except Exception:
        where = f" The details are in {log_path()}." if write_log(traceback.format_exc()) else ""
        print(f"Ebbtide met an unexpected error, and stopped.{where}", file=sys.stderr)
        return 1
    return status


def _command(name: str, arguments: list[str]) -> int:
    command = COMMANDS[name].load()
    parser = argparse.ArgumentParser(prog=f"ebbtide {name}", description=f"{COMMANDS[name].does.capitalize()}.")
    command.configure(parser)
    return int(command.run(parser.parse_intermixed_args(arguments)) or 0)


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
    parser.add_argument("--version", action="version", version=f"Ebbtide {__version__}")
    parser.add_argument(
        "--self-test", action="store_true", help="play, undo, forecast and print the sample, in a temporary folder"
    )
    if arguments and arguments[0].isalpha() and not Path(arguments[0]).exists():
        parser.error(f"there is no command '{arguments[0]}'; the commands are {', '.join(COMMANDS)}")
    options = parser.parse_args(arguments)
    if options.self_test:
        from ebbtide_gui.startup.self_test import self_test

        return self_test()
    from ebbtide_gui.startup.launch import open_window

    return open_window(options.file)
