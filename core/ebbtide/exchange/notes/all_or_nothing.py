"""Changing many files in a folder, so that either all are changed or none is."""

import os
import shutil
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from ebbtide.flushing import flush_to_disk

# Hidden, so that no notes app and no import reads it.
_STAGE = ".ebbtide-export"


def clear_stage(root: Path) -> None:
    """Remove what a killed export set aside. Call it before `change_files`."""
    shutil.rmtree(root / _STAGE, ignore_errors=True)


def change_files(
    root: Path, writing: Mapping[str, bytes], removing: Collection[str], watch: Callable[[float], object]
) -> None:
    """Write every file aside, and then move them all into place. Any error puts the folder back as it was."""
    stage = root / _STAGE
    with ExitStack() as undo:

        def make(folder: Path) -> None:
            if not folder.is_dir():
                make(folder.parent)
                folder.mkdir()
                undo.callback(folder.rmdir)

        def move(file: Path, to: Path) -> None:
            file.rename(to)
            undo.callback(to.rename, file)

        make(stage)
        for number, data in enumerate(writing.values()):
            watch(number / len(writing))
            draft = stage / f"new {number}"
            undo.callback(draft.unlink, missing_ok=True)
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                flush_to_disk(file.fileno())
        for number, path in enumerate(removing):
            move(root / path, stage / f"removed {number}")
        for number, path in enumerate(writing):
            draft, target = stage / f"new {number}", Path(os.path.realpath(root / path))
            make(target.parent)
            if target.exists():
                with suppress(OSError):
                    shutil.copymode(target, draft)
                move(target, stage / f"old {number}")
            move(draft, target)
        undo.pop_all()
    clear_stage(root)
    for path in removing:
        for emptied in Path(path).parents[:-1]:
            with suppress(OSError):
                (root / emptied).rmdir()
