"""Running a command, and turning however it ends into an exit status and at most a line or two."""

import sys
import traceback
from argparse import ArgumentParser
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, redirect_stderr, redirect_stdout

from ebbtide.cli.commands import COMMANDS, Command
from ebbtide.cli.outlet import Outlet, reader_left, reserve_standard_descriptors
from ebbtide.error_log import log_path, write_log
from ebbtide.refusal import Refusal


def main(arguments: Sequence[str], commands: Mapping[str, Command] = COMMANDS) -> int:
    """The first argument is one of `commands`. Return 1 for a refusal; wrong usage exits with 2."""
    name, *rest = arguments
    command = commands[name]

    def run() -> int:
        module = command.load()
        parser = ArgumentParser(prog=f"ebbtide {name}", description=f"{command.does.capitalize()}.")
        module.configure(parser)
        return module.run(parser.parse_intermixed_args(rest)) or 0

    return exit_status(run, command.prints_its_result)


def exit_status(work: Callable[[], int], prints_its_result: bool = False) -> int:
    """Output that is lost fails the work only if it was the result. A reader that leaves early has seen enough."""
    reserve_standard_descriptors()
    with (
        closing(Outlet(sys.stderr)) as errors,
        closing(Outlet(sys.stdout)) as output,
        redirect_stderr(errors),
        redirect_stdout(output),
    ):
        status, complaint = _outcome(work)
        output.flush()
        if output.failure and not reader_left(output.failure):
            lost = f"Standard output could not be written: {output.failure.strerror}."
            if prints_its_result:
                status, complaint = status or 1, complaint or lost
            elif not status:
                complaint = f"{lost} The command was carried out all the same."
        if complaint:
            print(complaint, file=errors)
    return status


def _outcome(work: Callable[[], int]) -> tuple[int, str]:
    try:
        return work(), ""
    except Refusal as refusal:
        return 1, " ".join(str(refusal).splitlines())
    except KeyboardInterrupt:
        return 130, ""
    except Exception:
        where = f" The details are in {log_path()}." if write_log(traceback.format_exc()) else ""
        return 1, f"Ebbtide met an unexpected error, and stopped.{where}"
