"""Telling whose a folder is, and how each of its files stood when it was last imported or exported."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from msgspec import Struct

from ebbtide.exchange.notes.file_names import as_files, filed_in
from ebbtide.exchange.notes.folder import digests_of, place_of
from ebbtide.exchange.notes.records import Record, Records, Synced, is_for_players
from ebbtide.model.note import Note, Source
from ebbtide.model.state import State
from ebbtide.model.story.front_matter import split

Audience = Literal["gm", "players", "unknown"]
# Some or all of a folder's files, by their paths in it.
Held = Mapping[str, bytes]
# What no release has ever left in the players' copy of a note, besides front matter.
_SECRET = re.compile(r"\[!secret\]|%%.+%%", re.IGNORECASE | re.DOTALL)


class Known(Struct, frozen=True):
    """What is known of a folder. `stamp` is that of the last export to its place.

    `found` says whether it is known by its place, or by being `like` a folder that has moved or that it is a copy of.
    """

    audience: Audience
    files: dict[str, Synced]
    found: Literal["in place", "moved", "copy"] = "in place"
    stamp: str = ""
    like: str | None = None

    def is_untouched(self, path: str, data: bytes) -> bool:
        return path in self.files and self.files[path].digest in digests_of(data)


def recognised(state: State, records: Records, root: Path, held: Held) -> Known:
    place, imported = place_of(root), _imported(state)
    record = records.of(place)
    stamp = record.stamp if record else ""
    own = _synced(records, record, imported.get(place, {}), held)
    if (record and record.players and root.is_dir()) or own.keys() & held.keys():
        return Known(_audience(record), own, stamp=stamp)
    if not record and (older := records.of_release_1_1(root)).keys() & held.keys():
        ids = {path: one.id for path, one in as_files(state).items()}
        files = {path: Synced(ids.get(path, 0), digest, ours=True) for path, digest in older.items()}
        written = {path: data for path, data in held.items() if older.get(path) in digests_of(data)}
        return Known(_by_content(state, written or held, exported=True), files)
    others = {one.place: one for one in records.all()} if held else {}
    candidates = []
    for other in sorted((others.keys() | imported.keys()) - {place}):
        files = _synced(records, others.get(other), imported.get(other, {}), held)
        is_gone = not (other and Path(other).exists())
        known = Known(_audience(others.get(other)), files, "moved" if is_gone else "copy", stamp, other)
        notes = [path for path in files if path.endswith(".md")]
        present = [path for path in notes if path in held]
        untouched = sum(known.is_untouched(path, held[path]) for path in present)
        is_namesake = is_gone and 2 * len(present) > len(notes) and Path(other).name in ("", Path(place).name)
        if 2 * untouched > len(notes) or (is_namesake and (untouched or _by_content(state, held) != "players")):
            candidates.append((untouched, known))
    if candidates:
        return max(candidates, key=lambda candidate: (candidate[0], candidate[1].audience == "players"))[1]
    is_theirs = is_for_players(root) or any(source.players for _, source in imported_from(state, place))
    return Known("players" if is_theirs and root.is_dir() else _by_content(state, held), own, stamp=stamp)


def imported_from(state: State, place: str) -> list[tuple[int, Source]]:
    """The id of each note and attachment that came from this folder, with its file there."""
    return [(one.id, one.sources[place]) for one in filed_in(state) if place in one.sources]


def is_cut_from(text: str, note: Note) -> bool:
    """Whether a text could be the players' copy of the note: it has nothing of the GM's, and hardly a new word."""
    words = _words(text)
    return not _is_the_gms(text) and bool(words) and len(words - _words(note.text)) <= len(words) / 4


def has_new_words(text: str, note: Note) -> bool:
    return not _words(text) <= _words(note.text)


def _audience(record: Record | None) -> Audience:
    return "players" if record and record.players else "gm"


def _imported(state: State) -> dict[str, dict[str, tuple[Synced, str]]]:
    """By folder and then by path: each file imported from the GM, with the stamp of the export before its import."""
    folders: dict[str, dict[str, tuple[Synced, str]]] = defaultdict(dict)
    for one in filed_in(state):
        for place, source in one.sources.items():
            if not source.players:
                folders[place][source.path] = Synced(one.id, source.digest), source.export
    return folders


def _synced(
    records: Records, record: Record | None, imported: dict[str, tuple[Synced, str]], held: Held
) -> dict[str, Synced]:
    """Each file of a folder, as of its last export or its last import, whichever came later."""
    if record is None:
        return {path: synced for path, (synced, _) in imported.items()}
    written = {
        path: one for path, one in record.pending.items() if path in held and one.digest in digests_of(held[path])
    }
    exported = record.files | written
    if record.players:
        return exported
    if record.played > records.played:
        # The campaign is a backup from before that export, so the folder is ahead of it.
        return {path: synced for path, (synced, _) in imported.items()}
    later = {path: synced for path, (synced, stamp) in imported.items() if stamp == record.stamp}
    ids = {synced.id for synced in later.values()}
    return {path: one for path, one in exported.items() if one.id not in ids} | later


def _by_content(state: State, held: Held, exported: bool = False) -> Audience:
    """Whose a folder looks to be. `exported` says that its files are known to have come from this campaign."""
    texts = {path: data.decode(errors="replace") for path, data in held.items() if path.endswith(".md")}
    if not texts:
        return "unknown"
    notes = {path: one for path, one in as_files(state).items() if isinstance(one, Note)}
    ours = {
        path: text
        for path, text in texts.items()
        if exported or (path in notes and 2 * len(_words(text) & _words(notes[path].text)) > len(_words(text)))
    }
    if any("/" in path or _is_the_gms(text) for path, text in ours.items()):
        return "gm"
    for path, note in notes.items():
        text = texts.get(path.rpartition("/")[2])
        if text is not None and (note.folder or _is_the_gms(note.text)) and (exported or is_cut_from(text, note)):
            return "players"
    return "unknown"


def _is_the_gms(text: str) -> bool:
    return split(text.removeprefix("\ufeff"))[1] != text.removeprefix("\ufeff") or bool(_SECRET.search(text))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
