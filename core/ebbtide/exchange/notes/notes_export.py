"""Writing the story into a folder, and nowhere else.

What each export wrote is remembered beside the settings, so that the next may replace those files, and no others.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePosixPath

import msgspec

from ebbtide.exchange.disk import write_bytes
from ebbtide.exchange.notes.folder import as_saved, digest_of
from ebbtide.folders import data_folder, file_name
from ebbtide.model.names import caseless, counted, some
from ebbtide.model.note import Filed, Note
from ebbtide.model.state import State
from ebbtide.refusal import Refusal, Unconfirmed
from ebbtide.views.player_view import players_story

Files = dict[str, bytes]
_NAME_BYTES = 255


def story_files(state: State, stored: Callable[[str], bytes | None], players: bool) -> Files:
    """Each file's bytes, by its path in the folder."""
    notes, attachments = state.notes, state.attachments
    if players:
        story = players_story(state)
        notes, attachments = story.notes, story.pictures
    if not notes:
        shared = "No note is shared, so the players have none. Share one with `handout`."
        raise Refusal(shared if players and state.notes else "The story has no notes to export.")
    filed: list[Filed] = [*notes.values(), *attachments.values()]
    files, taken = Files(), set[str]()
    # Those whose names need no change choose first.
    for one in sorted(filed, key=lambda one: (_allowed(one.name) != one.name, one.id)):
        data = as_saved(one) if isinstance(one, Note) else stored(one.digest)
        if data is None:
            raise Refusal(f"{one.path} can no longer be read from the campaign. Delete it, or import it again.")
        ending = ".md" if isinstance(one, Note) else PurePosixPath(one.name).suffix[:20]
        stem = one.name if isinstance(one, Note) else one.name.removesuffix(ending)
        folder, number = "".join(f"{_allowed(part)}/" for part in one.folder.split("/") if part), 1
        while _identity(path := folder + _allowed(stem, f" {number}" * (number > 1) + ending)) in taken:
            number += 1
        taken.add(_identity(path))
        files[path] = data
    return files


def write_folder(
    root: Path,
    files: Files,
    campaign: Path,
    replacing: bool = False,
    watch: Callable[[float], object] = lambda done: None,
) -> str:
    """Returns what was done, in words. Raises `Unconfirmed` where it would replace a file that is not its own."""
    try:
        record = data_folder() / "exports" / digest_of(os.fsencode(f"{campaign.resolve()}\n{root.resolve()}"))[:32]
        ours = _remembered(record)
        found = {path: _digest_at(root, path) for path in files}
        wanted = {path: digest_of(data) for path, data in files.items()}
        theirs = [path for path in files if found[path] not in (None, wanted[path], ours.get(path))]
        if theirs and not replacing:
            raise Unconfirmed(
                f"{root.name or root} has {counted(len(theirs), 'file')} that the export did not make, or that changed "
                f"since: {some(theirs, 5)}. Nothing was written.",
                "Choose another folder, or add --replace.",
            )
        record.parent.mkdir(parents=True, exist_ok=True)
        try:
            for number, path in enumerate(due := [path for path in files if found[path] != wanted[path]]):
                watch(number / len(due))
                (root / path).parent.mkdir(parents=True, exist_ok=True)
                write_bytes(root / path, files[path])
                ours[path] = wanted[path]
            # A note that is no longer shared must not stay in the players' folder.
            stale = [path for path in ours if path not in files and _is_as_written(root, path, ours[path])]
            for path in stale:
                (root / path).unlink()
                del ours[path]
        finally:
            write_bytes(record, msgspec.json.encode(ours))
    except OSError as error:
        raise Refusal(f"{error.filename or root} could not be written: {error.strerror}.") from None
    removed = f" Removed from an earlier export: {some(stale, 5)}." * bool(stale)
    return f"{root.name or root} holds {counted(len(files), 'file')} of the story.{removed}"


def _allowed(stem: str, ending: str = "") -> str:
    """A name is changed only where this system's disks could not hold it, so that it comes back as it went."""
    if sys.platform == "win32":
        return file_name(stem + ending) or f"_{ending}"
    stem = f"_{stem}" if stem.startswith(".") else stem
    return stem.encode()[: _NAME_BYTES - len(ending.encode())].decode(errors="ignore") + ending


def _identity(path: str) -> str:
    return path if sys.platform == "linux" else caseless(path)


def _remembered(record: Path) -> dict[str, str]:
    with suppress(FileNotFoundError, msgspec.MsgspecError):
        return msgspec.json.decode(record.read_bytes(), type=dict[str, str])
    return {}


def _digest_at(root: Path, path: str) -> str | None:
    """Of the file that is there, if one is. Refuses a place that cannot take a file of ours."""
    target = root / path
    real = Path(os.path.realpath(target))
    if not real.is_relative_to(os.path.realpath(root)):
        raise Refusal(f"{path} would be written outside the folder, through a link. Nothing was written.")
    if blocked := next((above for above in target.parents if above.exists() and not above.is_dir()), None):
        raise Refusal(f"{blocked.name} is a file, where a folder is needed. Nothing was written.")
    if not target.exists():
        return None
    if not target.is_file() or real.suffix.lower() == ".ebbtide":
        raise Refusal(f"{path} is not a file that can be replaced. Nothing was written.")
    return digest_of(target.read_bytes())


def _is_as_written(root: Path, path: str, digest: str) -> bool:
    with suppress(Refusal):
        return _digest_at(root, path) == digest
    return False
