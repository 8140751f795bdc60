"""The one PyInstaller spec, for all three systems: one folder, windowed. `python3 run.py build` runs it."""

import sys

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE

sys.path.insert(0, SPECPATH)  # noqa: F821

import contents
import icons
from compile_engine import compile_engine
from notices import notices
from product import APP, MAC_APP, PACKAGING, SUMMARY, VERSION, WORK

engine = contents.compiled_modules(compile_engine())
found = Analysis(
    [str(PACKAGING / "launch.py")],
    hiddenimports=contents.our_modules(),
    datas=contents.our_data(),
    excludes=list(contents.UNUSED_MODULES),
)
binaries, data = contents.trimmed(found.binaries), contents.trimmed(found.datas)
if sys.platform == "linux":
    binaries = contents.without_desktop_libraries(binaries)

# The sources were needed only to find what the engine imports.
found.pure[:] = [entry for entry in found.pure if entry[0] not in engine]
binaries += engine.values()

copied = [entry[1] for entry in binaries if contents.is_system_library(entry)]
(WORK / "NOTICES.txt").write_text(notices([entry[0] for entry in found.pure], copied), encoding="utf-8")
data.append(("NOTICES.txt", str(WORK / "NOTICES.txt"), "DATA"))
modules = PYZ(found.pure)


def program(name, **options):
    return EXE(modules, found.scripts, name=name, exclude_binaries=True, upx=False, **options)


def windows_version():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")[:3]), 0)
    fields = {"ProductName": "Ebbtide", "FileDescription": "Ebbtide", "ProductVersion": VERSION, "Comments": SUMMARY}
    strings = info.StringTable("040904B0", [info.StringStruct(*field) for field in fields.items()])
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [info.StringFileInfo([strings]), info.VarFileInfo([info.VarStruct("Translation", [0x0409, 1200])])],
    )


if sys.platform == "win32":
    (WORK / "icon.ico").write_bytes(icons.ico())
    details = {"icon": str(WORK / "icon.ico"), "version": windows_version()}
    # A Windows program either has a console or has none, so the commands and the window each get their own.
    programs = [program("ebbtide", console=True, **details), program("ebbtide-window", console=False, **details)]
else:
    programs = [program("ebbtide", console=False)]
folder = COLLECT(*programs, binaries, data, name=APP.name, upx=False)

if sys.platform == "darwin":
    (WORK / "icon.icns").write_bytes(icons.icns())
    campaign = "app.ebbtide.campaign"
    BUNDLE(
        folder,
        name=MAC_APP.name,
        icon=str(WORK / "icon.icns"),
        bundle_identifier="app.ebbtide.Ebbtide",
        version=VERSION,
        info_plist={
            "CFBundleVersion": VERSION,
            # That of NumPy's wheel, the highest of those in constraints.txt.
            "LSMinimumSystemVersion": "14.0",
            "NSLocalNetworkUsageDescription": "Players' phones connect to this computer, when you turn them on.",
            "NSHighResolutionCapable": True,
            "LSApplicationCategoryType": "public.app-category.role-playing-games",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Ebbtide campaign",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": "icon.icns",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [campaign],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": campaign,
                    "UTTypeDescription": "Ebbtide campaign",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["ebbtide"]},
                }
            ],
        },
    )
