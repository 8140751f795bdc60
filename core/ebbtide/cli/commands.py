"""Every command that needs no window. A new one is a module beside this, and one entry here.

Each imports its module only when it is run, so that `show` does not wait for what `forecast` needs.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import NamedTuple, Protocol


class CommandModule(Protocol):
    def configure(self, parser: ArgumentParser) -> None: ...

    def run(self, options: Namespace) -> int | None:
        """Return the exit status, or nothing for 0. Refuse by raising."""


Load = Callable[[], CommandModule]


class Command(NamedTuple):
    does: str
    load: Load
    # Otherwise what it prints is only a report, and losing that is no failure.
    prints_its_result: bool = False


COMMANDS: dict[str, Command] = {}


def _command(name: str, does: str, prints_its_result: bool = False) -> Callable[[Load], Command]:
    return lambda load: COMMANDS.setdefault(name, Command(does, load, prints_its_result))


@_command("new", "make a campaign")
def _new() -> CommandModule:
    from ebbtide.cli import new_command

    return new_command


@_command("import", "bring characters or enemies in from a spreadsheet")
def _import() -> CommandModule:
    from ebbtide.cli import import_command

    return import_command


@_command("export", "write characters or enemies to a spreadsheet", prints_its_result=True)
def _export() -> CommandModule:
    from ebbtide.cli import export_command

    return export_command


@_command("do", "play move lines")
def _do() -> CommandModule:
    from ebbtide.cli import do_command

    return do_command


@_command("show", "show the party, the stash and the fight", prints_its_result=True)
def _show() -> CommandModule:
    from ebbtide.cli import show_command

    return show_command


@_command("odds", "give the exact odds of some dice", prints_its_result=True)
def _odds() -> CommandModule:
    from ebbtide.cli import odds_command

    return odds_command


@_command("forecast", "play an encounter many times", prints_its_result=True)
def _forecast() -> CommandModule:
    from ebbtide.cli import forecast_command

    return forecast_command


@_command("tune", "change an encounter to feel as you ask", prints_its_result=True)
def _tune() -> CommandModule:
    from ebbtide.cli import tune_command

    return tune_command


@_command("check", "test a campaign file")
def _check() -> CommandModule:
    from ebbtide.cli import check_command

    return check_command


@_command("serve", "run the table for the players' phones, without a window")
def _serve() -> CommandModule:
    from ebbtide.cli import serve_command

    return serve_command
