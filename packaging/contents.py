"""What goes into the frozen app, and what is left out."""

import re
import sys
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

# As PyInstaller lists a file: where it goes, where it is from, and its kind.
Entry = tuple[str, str, str]

OURS = ("ebbtide", "ebbtide_gui", "ebbtide_resources", "fontpkg_inter")

# Our libraries would use these if they were there, and never need them for us.
UNUSED_MODULES = (
    *("_pytest", "pytest", "hypothesis", "mypy", "pygments", "rich", "setuptools", "pkg_resources", "pypdfium2"),
    *("tkinter", "curses", "readline", "ssl", "_ssl", "_hashlib", "pydoc_data", "numpy.f2py", "numpy.distutils"),
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtUiTools", "pyqtgraph.opengl", "pyqtgraph.examples"),
    *("PIL._avif", "PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk", "PIL.ImageTk", "PIL.ImageQt"),
)
_UNUSED_FILES = re.compile(
    r"""
      PySide6/(Qt/)?translations/
    | /plugins/(egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations|wayland-graphics-[a-z-]+)/
    | /plugins/platforms/(lib)?q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|direct2d)
    | /plugins/.*(qpdf|virtualkeyboard|qt-shell|ivi-shell|fullscreen-shell)
    | Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|EglF[sS])
    | opengl32sw
    """,
    re.VERBOSE,
)
# Desktops often lack these few. Every other library that Qt takes from Linux must be the desktop's own.
_XCB_EXTRAS = re.compile(r"libxcb-(cursor|icccm|image|keysyms|render-util|util)\.so")
_ALWAYS_THE_SYSTEMS = re.compile(r"lib(stdc\+\+|gcc_s|z|zstd)\.so")


def our_modules() -> list[str]:
    """Every one, since Alembic finds the migrations by name and the self-test loads them all."""
    paths = (path.with_suffix("").parts for path, _ in _our_files() if path.suffix == ".py")
    return [".".join(parts).removesuffix(".__init__") for parts in paths if parts[-1] != "__main__"]


def our_data() -> list[tuple[str, str]]:
    """With the manual, and the one icon font that is used, but none of the code that the font comes with."""
    from ebbtide_gui.widgets.icons import icon_files
    from ebbtide_resources import manual_folder

    ours = [(str(source), str(path.parent)) for path, source in _our_files() if path.suffix not in (".py", ".typed")]
    manual = [
        (str(manual_folder() / "README.md"), "ebbtide_resources/manual"),
        (str(manual_folder() / "docs"), "ebbtide_resources/manual/docs"),
    ]
    return ours + manual + [(str(source), "qtawesome/fonts") for source in icon_files()]


def compiled_modules(folder: Path) -> dict[str, Entry]:
    """Return the files of the compiled engine, by module name."""
    paths = (source.relative_to(folder) for source in folder.rglob("*") if source.is_file())
    return {
        path.as_posix().partition(".")[0].replace("/", "."): (str(path), str(folder / path), "EXTENSION")
        for path in paths
    }


def trimmed(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if not _UNUSED_FILES.search(Path(entry[0]).as_posix())]


def without_desktop_libraries(binaries: Sequence[Entry]) -> list[Entry]:
    """On Linux, keep only the system libraries that Python itself needs, and the few that desktops lack."""
    from PyInstaller.depend.bindepend import get_imports

    for_python = {name for path, source, _ in binaries if "lib-dynload" in path for name, _ in get_imports(source)}

    def is_kept(name: str) -> bool:
        needed = name in for_python or name.startswith("libpython") or _XCB_EXTRAS.match(name)
        return bool(needed) and not _ALWAYS_THE_SYSTEMS.match(name)

    return [entry for entry in binaries if not is_system_library(entry) or is_kept(entry[0])]


def is_system_library(entry: Entry) -> bool:
    return sys.platform == "linux" and entry[2] == "BINARY" and "site-packages" not in Path(entry[1]).parts


def _our_files() -> Iterator[tuple[Path, Path]]:
    for package in OURS:
        spec = find_spec(package)
        assert spec and spec.origin, package
        folder = Path(spec.origin).parent
        for source in sorted(folder.rglob("*")):
            if source.is_file() and "__pycache__" not in source.parts:
                yield source.relative_to(folder.parent), source
