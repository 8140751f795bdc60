import configparser
import os
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageReader

import contents
import icons
import installers
import notices
from ebbtide import __version__
from ebbtide.cli.commands import COMMANDS
from ebbtide_resources import resource
from product import PACKAGING, PROJECT


@pytest.fixture
def app(tmp_path):
    """As small a frozen app as can be, made by someone who keeps their files private."""
    folder = tmp_path / "app"
    folder.mkdir(mode=0o700)
    (folder / "ebbtide").touch(mode=0o700)
    (folder / "NOTICES.txt").write_text("Notices")
    return folder


@pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="needs dpkg-deb")
def test_the_deb_has_a_command_that_anyone_can_run_and_opens_campaigns(qapp, app, tmp_path):
    package, root = installers.deb(app, tmp_path), tmp_path / "root"
    subprocess.run(["dpkg-deb", "--raw-extract", package, root], check=True)
    control = (root / "DEBIAN/control").read_text()
    assert f"Version: {__version__}\n" in control
    depends = re.search("Depends: (.*)", control)[1]
    assert {"libegl1", "libxcb-icccm4", "libxcb-keysyms1"} <= set(depends.split(", "))
    assert "python" not in depends
    assert (root / "usr/bin/ebbtide").stat().st_mode & 0o777 == 0o755
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(root / "usr/share/applications/ebbtide.desktop")
    file_type = entry["Desktop Entry"]["MimeType"].rstrip(";")
    assert f'type="{file_type}"' in (root / "usr/share/mime/packages/ebbtide.xml").read_text()
    assert list(root.glob(f"usr/share/icons/*/48x48/apps/{entry['Desktop Entry']['Icon']}.png"))


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
def test_the_tarball_unpacks_to_one_folder(app, tmp_path):
    with tarfile.open(installers.tarball(app, tmp_path)) as archive:
        assert archive.getnames() == ["ebbtide", "ebbtide/NOTICES.txt", "ebbtide/ebbtide"]
        assert archive.getmember("ebbtide/ebbtide").mode & 0o100


@pytest.mark.parametrize(
    ("kind", "sizes"), [("ico", {16, 24, 32, 48, 64, 256}), ("icns", {32, 64, 128, 256, 512, 1024})]
)
def test_another_reader_finds_each_size_of_the_icon(qapp, kind, sizes):
    buffer = QBuffer()
    buffer.setData(getattr(icons, kind)())
    reader = QImageReader(buffer, kind.encode())
    assert {reader.jumpToImage(index) and reader.read().width() for index in range(reader.imageCount())} == sizes


def test_the_png_icon_is_the_svg_drawn(qapp):
    shipped, drawn = QImage(str(resource("icon.png"))), QImage.fromData(icons.png(256))
    assert shipped.size() == drawn.size()
    points = [(x, y) for x in range(0, 256, 8) for y in range(0, 256, 8)]
    assert max(abs(shipped.pixelColor(*at).green() - drawn.pixelColor(*at).green()) for at in points) < 32


def test_what_is_found_by_name_is_bundled():
    assert {f"ebbtide.cli.{name}_command" for name in COMMANDS} <= set(contents.our_modules())
    data = {Path(source).name for source, _ in contents.our_data()}
    assert {"tidal.toml", "icon.png", "Inter[opsz,wght].ttf"} <= data
    assert [name[:20] for name in data if name.endswith(".ttf") and "Inter" not in name] == ["materialdesignicons6"]


def test_trimming_keeps_the_plugins_for_windows_printing_and_typing():
    needed = ["platforms/libqxcb.so", "platforms/libqwayland.so", "platforms/qoffscreen.dll", "imageformats/libqsvg.so"]
    needed += ["printsupport/libcupsprintersupport.so", "platforminputcontexts/libibusplatforminputcontextplugin.so"]
    unused = ["platforms/libqvnc.so", "tls/libqopensslbackend.so", "imageformats/libqpdf.so"]
    entries = [(f"PySide6/Qt/plugins/{name}", name, "BINARY") for name in needed + unused]
    assert [source for _, source, _ in contents.trimmed(entries)] == needed


def test_the_notices_give_the_licence_of_each_frozen_module():
    libraries = notices.libraries_of(["sqlalchemy.orm", "fontpkg_inter", "json", "ebbtide.campaign"])
    font, database = map(notices.licence_of, libraries)
    assert "SIL OPEN FONT LICENSE" in font.upper()
    assert "SQLAlchemy authors" in database


def test_everything_that_ebbtide_needs_is_pinned_and_no_pin_is_a_url():
    pins = [line for line in (PACKAGING / "constraints.txt").read_text().splitlines() if not line.startswith("#")]
    assert all(re.fullmatch(r'[\w.-]+==[\w.]+(; sys_platform [=!]= "darwin")?', pin) for pin in pins)
    wanted = PROJECT["dependencies"] + [name for extra in PROJECT["optional-dependencies"].values() for name in extra]
    assert set(map(name_in, wanted)) <= set(map(name_in, pins))


def name_in(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


@pytest.mark.parametrize("platform", ["darwin", "linux", "win32"])
def test_each_system_has_one_pin_for_a_library_and_the_project_allows_it(platform):
    def that_apply(lines):
        system = {"sys_platform": platform, "python_version": "3.13"}
        return [one for one in map(Requirement, lines) if not one.marker or one.marker.evaluate(system)]

    pins = that_apply((PACKAGING / "constraints.txt").read_text().splitlines()[1:])
    versions = {name_in(pin.name): str(pin.specifier).removeprefix("==") for pin in pins}
    assert len(versions) == len(pins)
    assert versions["pyside6-essentials"] == versions["shiboken6"]
    assert all(versions[name_in(one.name)] in one.specifier for one in that_apply(PROJECT["dependencies"]))


@pytest.mark.skipif(os.name == "nt", reason="Making a link needs a privilege")
def test_a_busy_disk_image_is_tried_again_but_not_for_ever(app, monkeypatch):
    def run(command, **options):
        return subprocess.CompletedProcess(command, statuses.pop(0) if command[0] == "hdiutil" else 0)

    monkeypatch.setattr(installers, "WORK", app)
    monkeypatch.setattr(installers.subprocess, "run", run)
    monkeypatch.setattr(installers.time, "sleep", lambda seconds: None)
    statuses = [1, 1, 0]
    assert (installers.dmg().suffix, statuses) == (".dmg", [])
    statuses = [1] * 20
    with pytest.raises(SystemExit, match="could not make the disk image"):
        installers.dmg()


def test_the_newest_inno_setup_is_used_and_none_fails_the_build(tmp_path, monkeypatch):
    for name in ("ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA", "PATH"):
        monkeypatch.setenv(name, str(tmp_path / name))
    with pytest.raises(SystemExit, match="needs Inno Setup"):
        installers.inno_compiler()
    for folder in ("ProgramFiles(x86)/Inno Setup 6", "ProgramFiles/Inno Setup 7"):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "ISCC.exe").touch()
    assert Path(installers.inno_compiler()).parent.name == "Inno Setup 7"
