"""CPU seconds for `ebbtide import` of 20,000 characters and of 2,000, less those for one."""

import csv
import json
import resource
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from ebbtide import limits
from ebbtide.exchange.spreadsheets.delimited import delimited_bytes
from ebbtide.exchange.spreadsheets.workbook import workbook_bytes
from tests.party import DATA

RUNS = 3


def rows(count):
    with (DATA / "party.csv").open(encoding="utf-8", newline="") as file:
        headings, *party = csv.reader(file)
    dice = Random(1)
    body = [[int(cell) if cell.isdigit() else cell for cell in dice.choice(party)] for _ in range(count)]
    for number, row in enumerate(body):
        row[0] = f"Hero {number}"
        row[headings.index("HP")] = row[headings.index("Max HP")] = dice.randint(1, 200)
    return [headings, *body]


def seconds(sheet):
    def ebbtide(*arguments):
        command = [sys.executable, "-P", "-m", "ebbtide_gui", *arguments]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    with TemporaryDirectory() as folder:
        ebbtide("new", campaign := f"{folder}/import.ebbtide")
        # A recent backup, so that none follows the import: in the window, nobody waits for one.
        started = ebbtide("do", campaign, "note Begun")
        return ebbtide("import", campaign, "characters", sheet) - started


def measure(folder):
    for ending, written in (("csv", delimited_bytes), ("xlsx", lambda table: workbook_bytes("Party", table))):
        sheets = [folder / f"{count}.{ending}" for count in (limits.IMPORT_ROWS, limits.IMPORT_ROWS // 10, 1)]
        for sheet in sheets:
            sheet.write_bytes(written(rows(int(sheet.stem))))
        many, few, one = (min(seconds(sheet) for _ in range(RUNS)) for sheet in sheets)
        yield from ((f"many_{ending}", many - one), (f"few_{ending}", few - one))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        print(json.dumps(dict(measure(Path(scratch)))))
