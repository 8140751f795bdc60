"""Writing the story into a folder, and nowhere else. A folder is the GM's or the players', and never both."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from msgspec import Struct
from msgspec.structs import replace

from ebbtide import limits
from ebbtide.exchange.disk import DATABASE
from ebbtide.exchange.notes.all_or_nothing import change_files, clear_stage
from ebbtide.exchange.notes.file_names import as_files, filed_in, same_file
from ebbtide.exchange.notes.folder import as_saved, digest_of, place_of
from ebbtide.exchange.notes.recognition import Held, Known, imported_from, is_cut_from, recognised
from ebbtide.exchange.notes.records import Record, Records, Synced, is_for_players
from ebbtide.model.names import counted, some
from ebbtide.model.note import Note
from ebbtide.model.state import State
from ebbtide.refusal import Refusal, Unconfirmed
from ebbtide.views.player_copies import players_story
from ebbtide.views.story.drawings import for_players


class Export(Struct, frozen=True):
    """All that an export needs of its campaign. `files` and `synced` are by each file's path in the folder."""

    state: State
    records: Records
    players: bool
    files: dict[str, bytes]
    synced: dict[str, Synced]


def plan_export(state: State, records: Records, stored: Callable[[str], bytes | None], players: bool) -> Export:
    """`stored` reads an attachment's bytes by their digest."""
    story = state
    if players:
        shared = players_story(state)
        story = State(notes=shared.notes, attachments=shared.pictures)
    files, synced = {}, {}
    for path, one in as_files(story).items():
        data = as_saved(one) if isinstance(one, Note) else stored(one.digest)
        if data is None:
            raise Refusal(f"{one.path} can no longer be read from the campaign. Delete it, or import it again.")
        files[path] = data = for_players(data) if players and not isinstance(one, Note) else data
        text = one.text if isinstance(one, Note) else None
        synced[path] = Synced(one.id, digest_of(data if text is None else text.encode()), text)
    return Export(state, records, players, files, synced)


def write_folder(
    root: Path, export: Export, replacing: bool = False, watch: Callable[[float], object] = lambda done: None
) -> str:
    """Make the folder hold the story, and return what was done in words.

    Raises `Unconfirmed` where it would replace or remove a file that is not as the campaign last knew it.
    """
    name, files = root.name or str(root), export.files
    try:
        clear_stage(root)
        held = _held(root, export)
        known = recognised(export.state, export.records, root, held)
        taken_back = _taken_back(root, export, known, held)
        _check_audience(root, export, known, taken_back)
        stale, spared = _left_over(export, known, held)
        if not (stale or spared or taken_back or any(path.endswith(".md") for path in files)):
            shared = "No note is shared, so the players have none. Share one with `handout`."
            raise Refusal(shared if export.players and export.state.notes else "The story has no notes to export.")
        due = {path: data for path, data in files.items() if held.get(path) != data}
        for path in due:
            _check_writable(root, path)
        leaving = set(map(same_file, stale))
        there = [path for path in due if (root / path).exists() and same_file(path) not in leaving]
        theirs = [path for path in there if path not in held or not known.is_untouched(path, held[path])]
        if (theirs or taken_back) and not replacing:
            raise _question(name, theirs, taken_back)
        # Where letter case is ignored, the file that leaves may be the very one that is wanted under its new name.
        due |= {path: data for path, data in files.items() if same_file(path) in leaving}
        _write(root, export, known, due, stale + taken_back, spared, watch)
    except OSError as error:
        failed = Path(error.filename2 or error.filename or root)
        shown = name if failed.parent.name.startswith(".") or failed.name.startswith(".") else failed
        raise Refusal(f"{shown} could not be written: {error.strerror}. Nothing was written.") from None
    told = [f"{name} holds {counted(len(files), 'file')} of the story."]
    if stale or taken_back:
        told.append(f"Removed from an earlier export: {some(stale + taken_back, 5)}.")
    if spared:
        told.append(f"No longer exported, but edited in the folder and so left there: {some(spared, 5)}.")
    return " ".join(told)


def _question(name: str, theirs: list[str], taken_back: list[str]) -> Unconfirmed:
    causes = []
    if theirs:
        files = counted(len(theirs), "file")
        causes.append(f"{name} has {files} that the export did not make, or that changed since: {some(theirs, 5)}.")
    if taken_back:
        causes.append(f"{name} has copies of notes that are not shared, which would be removed: {some(taken_back, 5)}.")
    return Unconfirmed(f"{' '.join(causes)} Nothing was written.", "Choose another folder, or add --replace.")


def _check_audience(root: Path, export: Export, known: Known, taken_back: list[str]) -> None:
    name = root.name or root
    if export.players:
        if known.audience == "gm" or (known.audience == "unknown" and taken_back):
            raise Refusal(f"{name} holds the GM's notes. Choose another folder for the players. Nothing was written.")
        return
    real = Path(os.path.realpath(root))
    reached = {real, *real.parents, *(real / folder for path in export.files for folder in Path(path).parents)}
    if theirs := root if known.audience == "players" else next(filter(is_for_players, sorted(reached)), None):
        raise Refusal(
            f"{theirs.name or theirs} is the players' folder, and these are the GM's notes, secrets and all. "
            "Choose another folder. Nothing was written."
        )


def _taken_back(root: Path, export: Export, known: Known, held: Held) -> list[str]:
    """The files that read like the players' copies of unshared notes, but that no record accounts for."""
    if not export.players:
        return []
    their_own = {source.path for _, source in imported_from(export.state, place_of(root))}
    unknown = held.keys() - export.files.keys() - known.files.keys() - their_own
    titled = [(path.rpartition("/")[2], one) for path, one in as_files(export.state).items()] if unknown else []
    return sorted(
        {
            path
            for path, one in titled
            if path in unknown and isinstance(one, Note) and is_cut_from(held[path].decode(errors="replace"), one)
        }
    )


def _left_over(export: Export, known: Known, held: Held) -> tuple[list[str], list[str]]:
    """The files that are no longer wanted: those to remove, and those to spare because someone has edited them.

    A file that was only imported is the GM's own, and goes only if its note is written under another name.
    """
    written = {one.id for one in export.synced.values()}
    left = [
        path
        for path, one in known.files.items()
        if path in held and path not in export.files and (one.ours or one.id in written)
    ]
    edited = [path for path in left if not known.is_untouched(path, held[path])]
    return sorted(set(left) - set(edited)), edited


def _write(
    root: Path,
    export: Export,
    known: Known,
    due: dict[str, bytes],
    removing: list[str],
    spared: list[str],
    watch: Callable[[float], object],
) -> None:
    """The record is saved first, so that the next export knows these files even if this one is killed."""
    records, place = export.records, place_of(root)
    ours = due.keys() | {path for path, one in known.files.items() if one.ours}
    synced = {path: replace(one, ours=export.players or path in ours) for path, one in export.synced.items()}
    before = records.of(place)
    record = Record(place, export.players, token_hex(8), records.played, known.files, pending=synced)
    records.save(record)
    try:
        change_files(root, due, removing, watch)
    except Exception:
        if before:
            records.save(before)
        else:
            records.forget(place)
        raise
    # The first record is enough to go by, so the export stands even if it cannot be tidied.
    with suppress(Refusal, OSError):
        records.save(replace(record, files={path: known.files[path] for path in spared} | synced, pending={}))


def _held(root: Path, export: Export) -> dict[str, bytes]:
    """Read those of the folder's files that may have come from this campaign."""
    if not root.is_dir():
        return {}
    records = export.records
    paths = {*export.files, *as_files(export.state), *records.of_release_1_1(root)}
    paths |= {file.name for file in root.glob("*.md")}
    paths |= {path for record in records.all() for path in (*record.files, *record.pending)}
    paths |= {source.path for one in filed_in(export.state) for source in one.sources.values()}
    readable = (path for path in sorted(paths) if (root / path).is_file() and not _fault(root, path))
    return {
        path: (root / path).read_bytes() for path in readable if (root / path).stat().st_size <= limits.PORTRAIT_BYTES
    }


def _fault(root: Path, path: str) -> str:
    """Why no file of the story can be read or written at this path, if none can."""
    real = Path(os.path.realpath(root / path))
    if not real.is_relative_to(os.path.realpath(root)):
        return f"{path} would be written outside the folder, through a link."
    if real.suffix.lower() == ".ebbtide" or (real.exists() and not real.is_file()):
        return f"{path} is not a file that can be replaced."
    return ""


def _check_writable(root: Path, path: str) -> None:
    target = root / path
    if fault := _fault(root, path):
        raise Refusal(f"{fault} Nothing was written.")
    if blocked := next((above for above in target.parents if above.exists() and not above.is_dir()), None):
        raise Refusal(f"{blocked.name} is a file, where a folder is needed. Nothing was written.")
    if target.exists():
        with target.open("rb") as file:
            if file.read(len(DATABASE)) == DATABASE:
                raise Refusal(f"{path} is a campaign's file, and an export never replaces one. Nothing was written.")
        if not os.access(target, os.W_OK):
            raise Refusal(f"{path} is read-only. Nothing was written.")
