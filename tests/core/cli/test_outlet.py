"""The commands with output that goes nowhere, and without the window's package."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ebbtide import Campaign
from ebbtide.cli.commands import COMMANDS
from ebbtide.cli.main import main
from ebbtide.cli.outlet import Outlet
from tests.party import DATA

needs_full = pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
PROGRAM = """
import sys
sys.modules["ebbtide_gui"] = sys.modules["PySide6"] = None
from ebbtide.cli.main import main
sys.exit(main(sys.argv[1:]))
"""
# His Armor of 2 leaves 1, 2 and 3.
LINES = ["Bo damage 3", "Bo damage 4", "Bo damage 5"]


@pytest.fixture
def path(campaign):
    campaign.do('encounter Crabs add 1 "Reef Crab"')
    campaign.close()
    return campaign.path


def run(redirect, *arguments, **streams):
    """Unbuffered, so that the very first write fails."""
    shell = ["sh", "-c", f'exec "$@" {redirect}', "sh"] if redirect else []
    command = [*shell, sys.executable, "-u", "-c", PROGRAM, *arguments]
    return subprocess.run(command, text=True, **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams)


def hp(path):
    with Campaign.open(path, read_only=True) as campaign:
        return next(one["hp"] for one in campaign.show()["characters"] if one["name"] == "Bo")


@needs_full
def test_every_line_is_played_whatever_becomes_of_the_output(path):
    before = hp(path)
    lost = "Standard output could not be written: {}. The command was carried out all the same.\n"
    for redirect, said in (
        (">/dev/full", lost.format("No space left on device")),
        (">&-", lost.format("it is closed")),
        (">/dev/full 2>&1", ""),
    ):
        ran = run(redirect, "do", path, *LINES[:2])
        assert (ran.returncode, ran.stderr) == (0, said)
    assert hp(path) == before - 9


def test_a_reader_that_has_left_stops_nothing(path):
    before, (reading, writing) = hp(path), os.pipe()
    os.close(reading)
    ran = run("", "do", path, *LINES, stdout=writing)
    os.close(writing)
    assert (ran.returncode, ran.stderr, hp(path)) == (0, "", before - 6)


@needs_full
@pytest.mark.parametrize("redirect", ["2>/dev/full", "2>&-"])
def test_a_refusal_that_cannot_be_told_is_still_status_1_and_stays_off_standard_output(path, redirect):
    ran = run(redirect, "do", path, "Nobody damage 1")
    assert (ran.returncode, ran.stdout) == (1, "")


USES = {
    "new": (["{}.new.ebbtide"], 0),
    "import": (["{}", "enemies", str(DATA / "enemies.csv")], 0),
    "do": (["{}", *LINES], 0),
    "check": (["{}"], 0),
    "export": (["{}", "characters"], 1),
    "show": (["{}"], 1),
    "odds": (["d6"], 1),
    "forecast": (["{}", "Crabs", "--fights", "10"], 1),
    "tune": (["{}", "Crabs", "--aim", "easy"], 1),
    "serve": (["{}", "--port", "0"], 0),
}


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("full", [pytest.param(True, marks=needs_full), False], ids=["full", "closed"])
def test_lost_output_fails_only_a_command_whose_result_it_was(path, capsys, monkeypatch, name, full):
    arguments, status = USES[name]
    with Path("/dev/full" if full else os.devnull).open("w") as device, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", device if full else None)
        assert main([name, *(argument.replace("{}", str(path)) for argument in arguments)]) == status
    assert capsys.readouterr().err.startswith("Standard output could not be written: ")


def test_redirected_output_is_utf8_whatever_the_code_page(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    stream = io.TextIOWrapper(written := io.BytesIO(), encoding="cp1252")
    print("Żółć 10 → 8", end="", file=Outlet(stream), flush=True)
    assert written.getvalue() == "Żółć 10 → 8".encode()
