"""Compile this checkout's engine with mypyc, into `build/compiled/`. It does nothing if that is up to date."""

import os
import runpy
import shutil
import sys
from contextlib import chdir, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

# Read by its path: importing `ebbtide` needs libraries that the wheel's build does not have.
COMPILED = runpy.run_path(str(Path(__file__).resolve().parents[1] / "core/ebbtide/compiled.py"))


def compile_engine() -> Path:
    """Return the folder of compiled modules, laid out as in a wheel. Exits with the reason if they cannot be made."""
    if not (modules := COMPILED["modules_to_compile"]()):
        sys.exit(f"There is nothing to compile in {' or '.join(COMPILED['PACKAGES'])}.")
    sources = COMPILED["sources"]()
    folder: Path = COMPILED["build_folder"](sources)
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent.parent) as scratch:
            # Compiling a copy of the very text that was hashed keeps out an edit that is made meanwhile.
            _copy(sources, Path(scratch))
            with chdir(scratch), redirect_stdout(sys.stderr):
                _run_mypyc(modules)
            for older in set(folder.parent.iterdir()) - {folder}:
                shutil.rmtree(older, ignore_errors=True)
            if not folder.is_dir():
                Path(scratch, "built").rename(folder)
    return folder


def _copy(sources: dict[Path, str], folder: Path) -> None:
    for path, text in sources.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
        for package in path.parents[:-1]:
            (folder / package / "__init__.py").touch()


def _run_mypyc(modules: list[Path]) -> None:
    from mypyc.build import mypycify
    from setuptools import setup

    # Checking types is lint's job. Here the project's settings and most of its libraries may be missing.
    options = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    extensions = mypycify([*options, *map(str, modules)], opt_level="3", debug_level="0", group_name=COMPILED["GROUP"])
    command = ["--quiet", "build_ext", "--build-lib=built", "--build-temp=objects", f"--parallel={os.cpu_count() or 1}"]
    setup(name="ebbtide", packages=[], ext_modules=extensions, script_args=command)


if __name__ == "__main__":
    print(f"The compiled engine is in {compile_engine()}", file=sys.stderr)
