"""`ebbtide check FILE`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ebbtide import Refusal
from ebbtide.storage.backups import newest_good
from ebbtide.storage.faults import Damaged, Foreign, Missing
from ebbtide.storage.inspection import check_file


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)


def run(options: Namespace) -> None:
    try:
        summary = check_file(options.file)
    except (Damaged, Foreign, Missing) as refusal:
        backup = newest_good(options.file, whole_log=True)
        if backup is None:
            raise
        raise Refusal(f"{refusal} The newest good backup, of {backup.at:%Y-%m-%d %H:%M}, is {backup.path}") from refusal
    print(f"{options.file.name} is sound: {summary}.")
