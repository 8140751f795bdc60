"""Reading a folder of notes. Nothing outside it is ever opened."""

import codecs
import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from ebbtide import limits
from ebbtide.exchange.decoding import decoded, first_difference, is_a_guess, likely_encodings
from ebbtide.exchange.disk import megabytes
from ebbtide.exchange.intake import storable
from ebbtide.exchange.notes.file_names import filed_in
from ebbtide.exchange.notes.media import left_behind
from ebbtide.model.invariants import check_entity
from ebbtide.model.names import some
from ebbtide.model.note import Attachment, Filed, Note
from ebbtide.model.state import State
from ebbtide.refusal import Refusal

_NEVER_READ = (".ebbtide", ".ebbtide-journal")
_TOO_LONG = f"a note is limited to {limits.NOTE_TEXT:,} characters"
_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")


class Folder(Struct, frozen=True):
    """`files`, which have no ids yet, and their `contents` are by path. `remarks` are for the GM."""

    root: Path
    place: str
    name: str
    files: dict[str, Filed]
    contents: dict[str, bytes]
    remarks: tuple[str, ...]


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def digests_of(data: bytes) -> set[str]:
    """The digests that a file may be known by. A byte order mark and Windows's line ends do not make it another."""
    bare = data.removeprefix(codecs.BOM_UTF8)
    return set(map(digest_of, {data, bare, bare.replace(b"\r\n", b"\n")}))


def place_of(root: Path) -> str:
    """Where a folder is, spelled the same however it was reached."""
    return os.fsencode(os.path.normcase(os.path.realpath(root))).decode(errors="backslashreplace")


def read_folder(root: Path, watch: Callable[[float], object] = lambda done: None, state: State | None = None) -> Folder:
    """Refuses, naming each note that cannot be read. Any other file that does not come in is named in a remark.

    `watch` is told the share that is done. The media that the `state` already has or shows come in too, and its names,
    with those of the files, help to tell an older encoding.
    """
    name = storable(Path(os.path.realpath(root)).name or str(root))
    if not root.is_dir():
        raise Refusal(f"{name} is not a folder." if root.exists() else f"There is no folder called {name}.")
    reading = _Reading(root)
    notes, others = reading.survey(name)
    collections = (state.characters, state.enemies, state.contacts, state.notes) if state else ()
    names = [one.name for collection in collections for one in collection.values()]
    names += (path.relative_to(root).as_posix() for path in (*notes, *others))
    for number, path in enumerate(notes):
        watch(number / (len(notes) + len(others)))
        reading.read_note(path, names)
    if faults := reading.faults:
        more = f" {len(faults) - 5:,} more cannot be read either." * (len(faults) > 5)
        raise Refusal(f"{' '.join(faults[:5])}{more} Nothing was imported.")
    if not reading.files:
        raise Refusal(
            " ".join((f"{name} holds no notes. A note is a file whose name ends in .md.", *reading.remarks()))
        )
    known = [*reading.files.values(), *(filed_in(state) if state else ())]
    left = left_behind(others, (one.text if isinstance(one, Note) else one.name for one in known))
    for number, path in enumerate(others, len(notes)):
        watch(number / (len(notes) + len(others)))
        if path in left:
            reading.leave(path, left[path])
        else:
            reading.read_attachment(path)
    return Folder(root, place_of(root), name, reading.files, reading.contents, reading.remarks())


def as_saved(note: Note) -> bytes:
    """The bytes that it was read from, if those were UTF-8."""
    return codecs.BOM_UTF8 * note.bom + (note.text.replace("\n", "\r\n") if note.crlf else note.text).encode()


class _Reading:
    """What has been read of a folder so far. `faults` are about the notes that could not be."""

    def __init__(self, root: Path) -> None:
        self.files: dict[str, Filed] = {}
        self.contents: dict[str, bytes] = {}
        self.faults: list[str] = []
        self._root = root
        self._notes: set[str] = set()
        self._guessed: list[str] = []
        self._left: dict[str, list[str]] = defaultdict(list)

    def survey(self, name: str) -> tuple[dict[Path, int], dict[Path, int]]:
        """Return the size of each note and of each other file. The limits are checked before any is opened."""
        notes, others, size, inside = dict[Path, int](), dict[Path, int](), 0, os.path.realpath(self._root)
        for path in _walk(self._root):
            is_note, real = path.suffix.lower() == ".md", Path(os.path.realpath(path))
            try:
                if not real.is_relative_to(inside):
                    self.leave(path, "they are links that lead outside the folder")
                elif real.suffix.lower() in _NEVER_READ or not path.is_file():
                    if is_note and not path.is_dir():
                        self.faults.append(f"{self._shown(path)} is not a file that can be read.")
                    self.leave(path, "they are neither notes nor attachments")
                elif not is_note:
                    others[path] = path.stat().st_size
                elif (own := path.stat().st_size) > limits.PORTRAIT_BYTES:
                    self.leave(path, _TOO_LONG)
                else:
                    notes[path], size = own, size + own
            except OSError as error:
                self._failed(path, error)
            if size > limits.FOLDER_BYTES or len(notes) > limits.STORY_NOTES:
                most = f"{limits.STORY_NOTES:,} notes, with {megabytes(limits.FOLDER_BYTES)} of text"
                raise Refusal(f"{name} is too large: the limit is {most}.")
        self._notes = {path.relative_to(self._root).as_posix() for path in notes}
        return notes, others

    def read_note(self, path: Path, names: list[str]) -> None:
        try:
            note, guess = _note(path.stem, self._folder_of(path), _bytes_of(path), names)
            if len(note.text) > limits.NOTE_TEXT:
                self.leave(path, _TOO_LONG)
                return
            check_entity(note)
        except (OSError, Refusal) as error:
            self._failed(path, error)
            return
        if guess:
            self._guessed.append(f"{self._shown(path)} ({guess})")
        # `Bell.MD` is written back as `Bell.md`, so it is known by that, unless both are there.
        at = path.relative_to(self._root).as_posix() if f"{note.path}.md" in self._notes else f"{note.path}.md"
        self.files[at], self.contents[at] = note, as_saved(note)

    def read_attachment(self, path: Path) -> None:
        try:
            data = _bytes_of(path)
            check_entity(attachment := Attachment(0, path.name, self._folder_of(path), digest_of(data)))
        except (OSError, Refusal) as error:
            self._failed(path, error)
            return
        self.files[attachment.path], self.contents[attachment.path] = attachment, data

    def leave(self, path: Path, why: str) -> None:
        self._left[why].append(self._shown(path))

    def remarks(self) -> tuple[str, ...]:
        remarks = [f"Left in the folder, because {why}: {some(names)}." for why, names in self._left.items()]
        if self._guessed:
            remarks.append(f"Not UTF-8, so check any accents: {some(self._guessed)}.")
        return tuple(remarks)

    def _failed(self, path: Path, error: OSError | Refusal) -> None:
        if path.suffix.lower() != ".md":
            cause = error.strerror if isinstance(error, OSError) else "their names cannot be kept"
            self.leave(path, f"they could not be read ({cause})")
        elif isinstance(error, OSError):
            self.faults.append(f"{self._shown(path)} could not be read: {error.strerror}.")
        else:
            self.faults.append(f"{self._shown(path)}: {str(error).removeprefix(f'{path.stem}: ')}")

    def _shown(self, path: Path) -> str:
        return storable(path.relative_to(self._root).as_posix())

    def _folder_of(self, path: Path) -> str:
        return "/".join(path.relative_to(self._root).parts[:-1])


def _bytes_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(limits.PORTRAIT_BYTES + 1)


def _walk(root: Path) -> Iterator[Path]:
    """What is hidden is the notes app's own: its settings, its trash, its version control."""

    def refuse(error: OSError) -> None:
        raise Refusal(f"{storable(str(error.filename))} could not be read: {error.strerror}. Nothing was imported.")

    def wanted(names: list[str]) -> list[str]:
        return sorted(name for name in names if not name.startswith(".") and name.lower() not in _CLUTTER)

    for folder, folders, names in os.walk(root, onerror=refuse):
        folders[:] = wanted(folders)
        yield from (Path(folder, name) for name in wanted(names))
        yield from (link for name in folders if (link := Path(folder, name)).is_symlink())


def _note(title: str, folder: str, data: bytes, names: list[str]) -> tuple[Note, str]:
    """Also returns the encoding, if it was guessed. A close call goes to the usual one, with both readings named."""
    if not (encodings := likely_encodings(data, names)):
        raise Refusal("it is not text.")
    *rivals, encoding = encodings
    text = decoded(data, encoding)
    guess = encoding * is_a_guess(text, encoding)
    for rival in rivals:
        guess += ": read as '{}', which may be '{}'".format(*first_difference(data, encoding, rival))
    crlf = 0 < text.count("\r\n") == text.count("\n") and "\r\r" not in text
    text = text.replace("\r\n", "\n") if crlf else text
    return Note(0, title, folder, text, crlf, data.startswith(codecs.BOM_UTF8)), guess
