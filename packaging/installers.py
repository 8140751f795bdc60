"""Wrap the frozen app: a .tar.gz and a .deb on Linux, a setup program on Windows, a .dmg on macOS."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import icons
from ebbtide_gui.startup.system_packages import DEBIAN
from ebbtide_resources import resource
from product import APP, DIST, MAC_APP, PACKAGING, SUMMARY, VERSION, WORK


def for_this_system() -> Iterator[Path]:
    if sys.platform == "win32":
        yield windows_setup(inno_compiler())
    elif sys.platform == "darwin":
        yield dmg()
    else:
        yield tarball(APP, DIST)
        if shutil.which("dpkg-deb"):
            yield deb(APP, DIST)
        else:
            print("No .deb was made: this is not a system that uses them.")


def inno_compiler() -> str:
    """The newest Inno Setup, wherever its installer put it."""
    homes = (os.environ.get(name) for name in ("ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"))
    places = (Path(home, inner) for home in homes if home for inner in ("", "Programs"))
    found = (path for place in places for path in place.glob("Inno Setup */ISCC.exe"))
    newest = max(found, key=lambda path: (len(path.parent.name), path.parent.name), default=None)
    return str(
        newest or shutil.which("ISCC") or sys.exit("The installer needs Inno Setup. Install it, or use --app-only.")
    )


def size_of(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir())


def tarball(app: Path, out: Path) -> Path:
    def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = 0
        member.uname = member.gname = ""
        return member

    path = out / f"ebbtide-{VERSION}-linux-{platform.machine()}.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(app, "ebbtide", filter=anonymous)
    return path


def deb(app: Path, out: Path) -> Path:
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    path = out / f"ebbtide_{VERSION}_{architecture}.deb"
    with TemporaryDirectory() as scratch:
        root = Path(scratch)
        shutil.copytree(app, root / "usr/lib/ebbtide", symlinks=True)
        (root / "usr/bin").mkdir()
        (root / "usr/bin/ebbtide").symlink_to("../lib/ebbtide/ebbtide")
        # The desktop's own dpkg triggers notice the menu entry, the file type and the icons.
        files = {
            "usr/share/applications/ebbtide.desktop": (PACKAGING / "linux/ebbtide.desktop").read_bytes(),
            "usr/share/mime/packages/ebbtide.xml": (PACKAGING / "linux/ebbtide.xml").read_bytes(),
            "usr/share/icons/hicolor/scalable/apps/ebbtide.svg": resource("icon.svg").read_bytes(),
            **{f"usr/share/icons/hicolor/{size}x{size}/apps/ebbtide.png": icons.png(size) for size in (32, 48, 256)},
            "usr/share/doc/ebbtide/copyright": (app / "NOTICES.txt").read_bytes(),
            "DEBIAN/control": _control(architecture, size_of(root)).encode(),
        }
        for name, data in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(data)
        # Everyone must be able to run it, whatever the builder's umask.
        subprocess.run(["chmod", "-R", "u=rwX,go=rX", root], check=True)
        subprocess.run(
            ["dpkg-deb", "--root-owner-group", "-Zxz", "-z2", "--build", root, path],
            check=True,
            stdout=subprocess.DEVNULL,
        )
    return path


def _control(architecture: str, size: int) -> str:
    # Python and the bundled libraries were linked against this system's C library, so no older one will do.
    depends = [f"libc6 (>= {platform.libc_ver()[1]})", "libgcc-s1", "libstdc++6", "libzstd1", "zlib1g", *DEBIAN]
    return f"""\
Package: ebbtide
Version: {VERSION}
Architecture: {architecture}
Maintainer: Ebbtide maintainers
Installed-Size: {size // 1024}
Depends: {", ".join(depends)}
Recommends: libcups2, shared-mime-info, fonts-noto-color-emoji
Suggests: fonts-noto-cjk
Section: games
Priority: optional
Description: {SUMMARY}
 Keeps the party, prepares and runs encounters, awards loot and prints
 character summaries. It needs no Python and no network.
"""


def windows_setup(compiler: str) -> Path:
    name = f"ebbtide-{VERSION}-windows-setup"
    values = {"Version": VERSION, "App": APP, "Icon": WORK / "icon.ico"}
    defines = [f"/D{key}={value}" for key, value in values.items()]
    subprocess.run([compiler, "/Q", f"/O{DIST}", f"/F{name}", *defines, PACKAGING / "windows/ebbtide.iss"], check=True)
    return DIST / f"{name}.exe"


def dmg() -> Path:
    path = DIST / f"ebbtide-{VERSION}-macos-{platform.machine()}.dmg"
    with TemporaryDirectory() as scratch:
        # ditto keeps the links and attributes that the app's signature covers.
        subprocess.run(["ditto", MAC_APP, Path(scratch, MAC_APP.name)], check=True)
        shutil.copy(WORK / "NOTICES.txt", scratch)
        Path(scratch, "Applications").symlink_to("/Applications")
        options = ["-volname", "Ebbtide", "-srcfolder", scratch, "-format", "UDZO", "-ov"]
        # It fails with "Resource busy" if macOS is scanning the new image, as it often is on a hosted runner.
        for pause in (0, 5, 15, 30, 60):
            time.sleep(pause)
            if subprocess.run(["hdiutil", "create", *options, path]).returncode == 0:
                return path
    sys.exit("hdiutil could not make the disk image; its reason is above.")
