"""Which modules mypyc compiles, and finding a checkout's compiled ones.

A wheel and the frozen app hold them in place. A checkout keeps them in `build/compiled/`, in a folder that is named by
a hash of their sources, so that after an edit the source runs until it is compiled again. `run.py` and the wheel's
build read this file before anything is installed, so it imports only the standard library.
"""

import hashlib
import re
import sys
from functools import cached_property
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import find_spec, resolve_name, spec_from_file_location
from pathlib import Path

PACKAGES = ("ebbtide.engine", "ebbtide.policy")
# All the code is in one library, so that calls between modules are direct. Each module's own file only loads it.
GROUP = "ebbtide.compiled"
LIBRARY = f"{GROUP}__mypyc"
CORE = Path(__file__).resolve().parents[1]
BUILDS = CORE.parent / "build" / "compiled"
_IMPORT = re.compile(r"^[ \t]*(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)


def is_compiled() -> bool:
    """Whether the engine runs as machine code, and not as Python."""
    return find_spec(LIBRARY) is not None


def modules_to_compile() -> list[Path]:
    """Return their paths from `CORE`. A package's `__init__.py` stays Python."""
    paths = (path for package in PACKAGES for path in CORE.joinpath(*package.split(".")).glob("*.py"))
    return sorted(path.relative_to(CORE) for path in paths if path.stem.isidentifier() and path.stem != "__init__")


def sources() -> dict[Path, str]:
    """Return the text of those modules and of all ours that they import, whose constants and types mypyc builds in."""
    texts: dict[Path, str] = {}
    waiting, seen = modules_to_compile(), set[str]()
    while waiting:
        if (path := waiting.pop()) not in texts and (CORE / path).is_file():
            texts[path] = (CORE / path).read_text(encoding="utf-8")
            for name in set(_imported(texts[path], ".".join(path.parent.parts))) - seen:
                seen.add(name)
                place = name.replace(".", "/")
                waiting += [Path(f"{place}.py"), Path(place, "__init__.py")]
    return texts


def _imported(text: str, package: str) -> list[str]:
    """Return every name in this source's imports that could be a module of ours, below the top package."""
    names = []
    for origin, members, whole in _IMPORT.findall(text):
        module = resolve_name(origin or whole, package)
        names += [module, *(f"{module}.{member}" for member in re.findall(r"\b[a-z_]\w*", members))]
    return [name for name in names if name.startswith("ebbtide.")]


def build_folder(texts: dict[Path, str]) -> Path:
    """Return where a checkout keeps what this Python compiles from these `sources`."""
    listed = sorted((path.as_posix(), text) for path, text in texts.items())
    return BUILDS / hashlib.sha256(repr((EXTENSION_SUFFIXES[0], listed)).encode()).hexdigest()[:16]


class _CheckoutFinder:
    """Imports the engine from the build that matches its source, or else from that source."""

    @cached_property
    def _folder(self) -> Path:
        return build_folder(sources()) if BUILDS.is_dir() else BUILDS

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name != LIBRARY and name.rpartition(".")[0] not in PACKAGES:
            return None
        stem = name.replace(".", "/")
        # Naming the source keeps Python from preferring a file that someone compiled beside it by hand.
        files = self._folder / f"{stem}{EXTENSION_SUFFIXES[0]}", CORE / f"{stem}.py"
        return next((spec_from_file_location(name, file) for file in files if file.is_file()), None)


def use_checkout_build() -> None:
    """In a checkout, have imports find its compiled modules. Call it before the engine is first imported."""
    if CORE.name == "core" and (CORE.parent / "pyproject.toml").is_file():
        sys.meta_path.insert(0, _CheckoutFinder())
