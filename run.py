#!/usr/bin/env python3
"""Set Ebbtide up in .venv, then run it. Needs only Python.

python3 run.py [ARGUMENTS]     open the window, or run any `ebbtide` command
python3 run.py test [...]      run the tests, on every core; the arguments go to pytest
python3 run.py lint            check style, types and the direction of imports
python3 run.py build           make the native app and its installers, in dist/
python3 run.py bench [...]     measure speed and memory
"""

import sys

# An old Python must be able to parse this whole file to reach this message: no `:=` or `match` below.
if not (3, 11) <= sys.version_info < (3, 16):
    sys.exit(
        f"Ebbtide needs Python 3.11 to 3.15, and this is Python {sys.version.split()[0]}. "
        "Install one from https://www.python.org/downloads/ and run this again with it."
    )

import hashlib
import json
import os
import runpy
import shlex
import shutil
import subprocess
import sysconfig
import time
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO, NoReturn

ROOT = Path(__file__).resolve().parent
sys.path.insert(0, str(ROOT / "gui"))

from ebbtide_gui.startup import system_packages  # noqa: E402

VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
SITE = "Lib/site-packages" if sys.platform == "win32" else "lib/*/site-packages"
RECORD = VENV / "ebbtide-setup.json"
CONSTRAINTS = "packaging/constraints.txt"
PATIENCE_SECONDS = 600

# The extras of pyproject.toml that each task needs, and what it hands to Python.
TASKS = {
    "test": ({"test"}, ["-m", "pytest", "--numprocesses=auto", "--dist=worksteal"]),
    "lint": ({"lint", "build"}, ["packaging/lint.py"]),
    "build": ({"build", "compile"}, ["packaging/native.py"]),
    "bench": ({"test"}, ["-m", "tests.benchmarks"]),
}
# Python that fails unless Qt has the system's libraries: to draw at all, and to draw on an X display.
QT_TRIALS = {
    "drawing": "import PySide6.QtWidgets",
    "x11": "from PySide6 import QtCore, QtWidgets; assert QtCore.QPluginLoader('platforms/libqxcb').load()",
}


def main(arguments: list[str]) -> NoReturn:
    task = TASKS.get(arguments[0]) if arguments else None
    with Path(__file__).open("rb") as lock:
        wait_for(lock)
        set_up(task[0] if task else set())
        if sys.platform == "linux":
            provide(qt_needed_for(arguments))
        if arguments[:1] != ["lint"]:
            compile_engine()
    if task:
        os.chdir(ROOT)
        os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", os.defpath)])
        become([*task[1], *arguments[1:]])
    if arguments in (["-h"], ["--help"]):
        print(__doc__, flush=True)
    # -P: a stray random.py in the caller's folder must not be imported.
    become(["-P", "-m", "ebbtide_gui", *arguments])


def wait_for(lock: BinaryIO) -> None:
    """Otherwise a second run would take our unfinished .venv for a broken one. Some disks have no locks."""
    if sys.platform != "win32":
        import fcntl

        for waited in range(PATIENCE_SECONDS * 5):
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return
            except BlockingIOError:
                if waited == 10:
                    say("Waiting for another run.py to finish setting up.")
                time.sleep(0.2)
            except OSError:
                return
        sys.exit("Another run.py is still setting up. Let it finish, or end it, and run this again.")


def set_up(extras: set[str]) -> None:
    """Bring .venv up to date. This starts no other program if it already is."""
    record = read_record()
    # A record with no `wanted` was left by a set-up that was cut short.
    whole = PYTHON.exists() and record.get("root") == str(ROOT) and "wanted" in record
    installed = set(record.get("extras", "").split()) if whole else set()
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + (ROOT / CONSTRAINTS).read_bytes()).hexdigest()
    if whole and record["wanted"] == wanted and extras <= installed:
        return
    made_by_hand = not RECORD.exists()
    if not ((whole or made_by_hand) and venv_works()):
        make_venv()
        record, installed = {}, set()
    write_record()
    if not install(extras | installed):
        # pip downloads everything before it changes anything, so what worked before still works.
        write_record(wanted=record.get("wanted", ""), extras=record.get("extras", ""))
        sys.exit("Ebbtide's libraries could not be installed; pip's reason is above. Setting up needs the internet.")
    make_paths_relative()
    write_record(wanted=wanted, extras=" ".join(sorted(extras | installed)))


def make_paths_relative() -> None:
    """pip writes our folders' paths as UTF-8, and Python on Windows may read them in the local code page."""
    for listing in VENV.glob(f"{SITE}/*ebbtide*.pth"):
        folders = (os.path.relpath(ROOT / folder, listing.parent) for folder in ("core", "gui", "resources"))
        listing.write_text("\n".join(folders) + "\n", encoding="ascii")


def read_record() -> dict[str, str]:
    try:
        return dict(json.loads(RECORD.read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return {}


def write_record(**fields: str) -> None:
    RECORD.write_text(json.dumps({"root": str(ROOT), **fields}), encoding="utf-8")


def venv_works() -> bool:
    probe = "import sys, pip.__main__; sys.exit(sys.version_info < (3, 11) or sys.prefix == sys.base_prefix)"
    try:
        return subprocess.run([PYTHON, "-I", "-c", probe], capture_output=True).returncode == 0
    except OSError:
        return False


def make_venv() -> None:
    if not find_spec("ensurepip"):
        package = f"python3.{sys.version_info.minor}-venv"
        if not apt_install([package]):
            sys.exit(f"This Python cannot make a .venv. On Debian or Ubuntu, run: sudo apt-get install {package}")
    say(f"Making {VENV}")
    # This may be running on the very .venv that is about to be cleared.
    python = getattr(sys, "_base_executable", sys.executable)
    if not succeeds([python, "-m", "venv", "--clear", str(VENV)]):
        sys.exit(f"{VENV} could not be made; the reason is above.")


def install(extras: set[str]) -> bool:
    say("Installing Ebbtide's libraries. This takes a minute or two, and is done once.")
    project = f".[{','.join(sorted(extras))}]" if extras else "."
    pip = [str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check", "--only-binary=:all:"]
    if succeeds([*pip, "-c", CONSTRAINTS, "-e", project]):
        return True
    say("The tested versions could not be installed. Trying others that suit this computer.")
    return succeeds([*pip, "-e", project])


def qt_needed_for(arguments: Sequence[str]) -> str:
    """One of `QT_TRIALS`, or nothing. Of the commands, only `print` uses Qt."""
    first = arguments[0] if arguments else ""
    if first == "build":
        return "x11"
    if first in ("test", "print"):
        return "drawing"
    if first in ("-h", "--help", "--version") or (first.isalpha() and first != "bench"):
        return ""
    chosen = os.environ.get("QT_QPA_PLATFORM") == "offscreen" or os.environ.get("WAYLAND_DISPLAY")
    if os.environ.get("DISPLAY") and not chosen:
        return "x11"
    return "drawing" if chosen or first in ("--self-test", "bench") else ""


def provide(need: str) -> None:
    """Try Qt in a child process, and install its libraries if it fails. A pass is remembered."""
    passed = VENV / f"ebbtide-qt-{need}"
    if not need or passed.exists():
        return
    if subprocess.run([PYTHON, "-I", "-c", QT_TRIALS[need]], capture_output=True).returncode == 0:
        passed.touch()
    elif not apt_install(system_packages.DEBIAN):
        sys.exit(f"Qt needs system libraries that are missing. {system_packages.HINT}")


def compile_engine() -> None:
    """Compile the engine if it has changed. If that fails it runs as Python, and is not tried at each start."""
    compiled = runpy.run_path(str(ROOT / "core/ebbtide/compiled.py"))
    sources = compiled["sources"]()
    folder = compiled["build_folder"](sources)
    if not sources or folder.is_dir():
        return
    lacking = compiler_packages_lacking()
    # A missing compiler is asked for once, and a compilation that failed is tried again after an edit.
    failed, obstacle = VENV / "ebbtide-not-compiled", " ".join(lacking) or folder.name
    if failed.exists() and failed.read_text(encoding="utf-8") == obstacle:
        return
    if not lacking or apt_install(lacking):
        with suppress(SystemExit):
            set_up({"compile"})
            say("Compiling Ebbtide's engine. This is done once, and again when its source changes.")
            if succeeds([str(PYTHON), "packaging/compile_engine.py"]):
                failed.unlink(missing_ok=True)
                return
    failed.write_text(obstacle, encoding="utf-8")
    say("The engine was not compiled, so forecasts will be slower. See 'The compiled engine' in docs/building.md.")


def compiler_packages_lacking() -> list[str]:
    """Return the Debian packages of a C compiler and of Python's headers, where Linux lacks them."""
    if sys.platform != "linux":
        return []
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC"))[0]
    lacking = [] if shutil.which(compiler) else ["gcc", "libc6-dev"]
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        lacking.append(f"python3.{sys.version_info.minor}-dev")
    return lacking


def apt_install(packages: Sequence[str]) -> bool:
    """Install system packages: at once as root, and otherwise through sudo, if the person at the keyboard agrees."""
    if sys.platform == "win32" or not shutil.which("apt-get"):
        return False
    command = ["apt-get", "install", "-y", "--no-install-recommends", *packages]
    sudo = ["sudo"] if os.geteuid() else []
    if sudo and not (shutil.which("sudo") and sys.stdin.isatty()):
        return False
    say(f"Ebbtide needs some system packages: {shlex.join(sudo + command)}")
    if sudo:
        print("Install them now? [y/N] ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            return False
    # A new system has no package lists. One dead source fails this, and the install may still work.
    succeeds([*sudo, "apt-get", "update", "-qq"])
    return succeeds(sudo + command)


def succeeds(command: Sequence[str]) -> bool:
    # Standard input and output belong to the command that follows, which may be writing JSON or CSV.
    return subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode == 0


def say(news: str) -> None:
    print(news, file=sys.stderr, flush=True)


def become(arguments: list[str]) -> NoReturn:
    """Hand over to the Python of .venv, with its signals and its exit status."""
    command = [str(PYTHON), *arguments]
    if sys.platform == "win32":
        sys.exit(subprocess.run(command).returncode)
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Ebbtide could not be set up in {VENV}: {error}")
