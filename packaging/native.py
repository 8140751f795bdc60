"""`python3 run.py build`: compile the engine, freeze the app, try it, and wrap it in this system's installers."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

import installers
from compile_engine import compile_engine
from product import APP, DIST, MAC_APP, PACKAGING, WORK

MOST_MEGABYTES = 220
# Only these are stripped: Qt's and NumPy's libraries were patched after linking, and strip can break such files.
_MOSTLY_SYMBOLS = (
    *("libpython*", "**/lib-dynload/*.so", "*__mypyc.*.so"),
    *(f"{name}/**/*.so" for name in ("aiohttp", "frozenlist", "multidict", "propcache", "yarl")),
    *(f"{name}/**/*.so" for name in ("chardet", "greenlet", "msgspec", "sqlalchemy", "yaml")),
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py build", description="Make the native app and its installers.")
    parser.add_argument("--app-only", action="store_true", help="make no installers")
    options = parser.parse_args()
    compile_engine()
    freeze()
    megabytes = installers.size_of(APP) / 1e6
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"{APP} is {megabytes:.0f} MB, over the limit of {MOST_MEGABYTES}. See packaging/contents.py.")
    # A build can succeed and still crash as it starts.
    if subprocess.run([program(), "--self-test"], env={**os.environ, "QT_QPA_PLATFORM": "offscreen"}).returncode:
        sys.exit(f"{program()} was built, but fails its self-test.")
    print(f"Made {program()} ({megabytes:.0f} MB with its folder)", flush=True)
    for path in () if options.app_only else installers.for_this_system():
        print(f"Made {path} ({path.stat().st_size / 1e6:.0f} MB)", flush=True)


def program() -> Path:
    return {"win32": APP / "ebbtide.exe", "darwin": MAC_APP / "Contents/MacOS/ebbtide"}.get(
        sys.platform, APP / "ebbtide"
    )


def freeze() -> None:
    if sys.platform == "linux" and not (shutil.which("objdump") and shutil.which("strip")):
        sys.exit("Building needs objdump and strip. Install your system's binutils package.")
    print("Freezing Ebbtide. This takes a minute or two.", flush=True)
    WORK.mkdir(exist_ok=True)
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={WORK}"]
    # Not from the checkout, whose packaging/ and build/ folders have the names of libraries.
    if subprocess.run([sys.executable, "-m", "PyInstaller", *options, PACKAGING / "ebbtide.spec"], cwd=WORK).returncode:
        sys.exit("PyInstaller failed; its reason is above.")
    shutil.copy(WORK / "NOTICES.txt", APP)
    if sys.platform == "linux":
        padded = [path for pattern in _MOSTLY_SYMBOLS for path in (APP / "_internal").glob(pattern)]
        subprocess.run(["strip", "--strip-debug", *padded], check=True)


if __name__ == "__main__":
    main()
