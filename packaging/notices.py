"""NOTICES.txt: the licence of each library in the frozen app, gathered from the libraries as installed."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, packages_distributions, version
from pathlib import Path

from product import VERSION

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_QT = ("PySide6", "shiboken6")


def notices(modules: Iterable[str], system_libraries: Iterable[str]) -> str:
    """`modules` are the names of those that were frozen, and `system_libraries` the paths of those that were copied."""
    sections = [
        (f"Ebbtide {VERSION}", "Ebbtide comes with the software below, each under its own licence."),
        *_qt(),
        _icons(),
        (f"Python {sys.version.split()[0]}", _python_licence()),
        *((f"{library.name} {library.version}", licence_of(library)) for library in libraries_of(modules)),
        (f"PyInstaller {version('pyinstaller')}, for its launcher", licence_of(distribution("pyinstaller"))),
        (f"mypyc {version('mypy')}, for its run-time code in the engine", licence_of(distribution("mypy"))),
        *_from_system(system_libraries),
    ]
    return "\n\n\n".join(f"{title}\n{'=' * len(title)}\n\n{text.strip()}" for title, text in sections) + "\n"


def libraries_of(modules: Iterable[str]) -> list[Distribution]:
    owners = packages_distributions()
    packages = {module.partition(".")[0] for module in modules}.difference(_QT)
    names = {name for package in packages for name in owners.get(package, ())} - {"ebbtide"}
    return [distribution(name) for name in sorted(names, key=str.lower)]


def licence_of(library: Distribution) -> str:
    files = [
        file for file in library.files or () if file.parts[0].endswith(".dist-info") and _LICENCE_FILE.search(str(file))
    ]
    if not files:
        sys.exit(f"{library.name} would be bundled, but comes with no licence to put in the notices.")
    return "\n\n".join(_read(Path(file.locate())) for file in sorted(files, key=lambda file: len(file.parts)))


def _qt() -> Iterator[tuple[str, str]]:
    import spdx

    release = version("PySide6-Essentials")
    yield (
        f"Qt, PySide6 and Shiboken6 {release}",
        """
Copyright (C) The Qt Company Ltd. and other contributors.

Ebbtide uses these, unchanged, under the GNU Lesser General Public License, version 3. That licence follows, and so
does the GNU General Public License on which it builds. They are shared libraries, in the folders PySide6 and
shiboken6 of this program. You may replace them with your own builds, and may debug Ebbtide to that end.

Their source is at https://download.qt.io/official_releases/ (qt and QtForPython) and https://code.qt.io/.
Qt itself contains others' code, listed with its terms at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
ICU is copyright Unicode, Inc. and others; its current terms are at https://www.unicode.org/license.txt.
This software is based in part on the work of the Independent JPEG Group and of the FreeType Project.
""",
    )
    known = {record["id"]: spdx.License(record) for record in spdx.licenses()}
    for key in ("LGPL-3.0", "GPL-3.0", "ICU"):
        yield known[key].name, known[key].template


def _icons() -> tuple[str, str]:
    import spdx

    apache = next(spdx.License(record) for record in spdx.licenses() if record["id"] == "Apache-2.0")
    credit = f"By the Pictogrammers, unchanged, as packaged in QtAwesome {version('qtawesome')}."
    return "Material Design Icons", f"{credit}\n\n{apache.template}"


def _python_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (path := Path(folder, "LICENSE.txt")).exists():
            return _read(path)
    return "Copyright (c) Python Software Foundation. See https://docs.python.org/3/license.html."


def _from_system(paths: Iterable[str]) -> Iterator[tuple[str, str]]:
    for path in sorted(map(Path, paths)):
        if not path.name.startswith("libpython"):
            yield path.name, _debian_copyright(path) or "Copied unchanged from the system that made this build."


def _debian_copyright(library: Path) -> str:
    if not shutil.which("dpkg-query"):
        return ""
    owner = subprocess.run(["dpkg-query", "--search", f"*/{library.name}"], capture_output=True, text=True).stdout
    path = Path("/usr/share/doc", owner.partition(":")[0], "copyright")
    return _read(path) if path.exists() else ""


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
