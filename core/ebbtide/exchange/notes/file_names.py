"""Which file each note and attachment is written to, and its text there."""

import sys
from pathlib import PurePosixPath

from msgspec.structs import replace

from ebbtide.folders import file_name
from ebbtide.model.names import caseless
from ebbtide.model.note import Attachment, Filed, Note
from ebbtide.model.state import State
from ebbtide.model.story.renaming import with_links_kept

_NAME_BYTES = 255


def filed_in(state: State) -> list[Filed]:
    return [*state.notes.values(), *state.attachments.values()]


def with_filed(state: State, filed: list[Filed]) -> State:
    """The campaign with these notes and attachments, and no others."""
    notes = {one.id: one for one in filed if isinstance(one, Note)}
    return replace(state, notes=notes, attachments={one.id: one for one in filed if isinstance(one, Attachment)})


def file_path(one: Filed) -> str:
    return f"{one.path}.md" if isinstance(one, Note) else one.path


def as_files(state: State) -> dict[str, Filed]:
    """The story by the paths of its files. Where a file needs another name, the links to it use that name."""
    return {file_path(one): one for one in filed_in(with_links_kept(state, with_filed(state, _renamed(state))))}


def same_file(path: str) -> str:
    """What two paths have in common if this system's disks take them for one file."""
    return path if sys.platform == "linux" else caseless(path)


def _renamed(state: State) -> list[Filed]:
    renamed, taken = list[Filed](), set[str]()
    # Those whose names need no change choose first.
    for one in sorted(filed_in(state), key=lambda one: (_allowed(one.name) != one.name, one.id)):
        ending = ".md" if isinstance(one, Note) else PurePosixPath(one.name).suffix[:20]
        stem = one.name if isinstance(one, Note) else one.name.removesuffix(ending)
        folder, number = "/".join(_allowed(part) for part in one.folder.split("/") if part), 1
        name = _allowed(stem, ending)
        while same_file(f"{folder}/{name}") in taken:
            number += 1
            name = _allowed(stem, f" {number}{ending}")
        taken.add(same_file(f"{folder}/{name}"))
        renamed.append(replace(one, folder=folder, name=name.removesuffix(".md") if isinstance(one, Note) else name))
    return renamed


def _allowed(stem: str, ending: str = "") -> str:
    """A name is changed only where this system's disks could not hold it, so that it comes back as it went."""
    if sys.platform == "win32":
        return file_name(stem + ending) or f"_{ending}"
    stem = f"_{stem}" if stem.startswith(".") else stem
    return stem.encode()[: _NAME_BYTES - len(ending.encode())].decode(errors="ignore") + ending
