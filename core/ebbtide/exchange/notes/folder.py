"""Reading a folder of notes. Nothing outside it is ever opened."""

import codecs
import os
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from ebbtide import limits
from ebbtide.exchange.decoding import decoded, first_difference, is_a_guess, likely_encodings
from ebbtide.exchange.disk import megabytes
from ebbtide.exchange.intake import storable
from ebbtide.model.invariants import check_entity
from ebbtide.model.names import some
from ebbtide.model.note import Attachment, Filed, Note
from ebbtide.model.state import State
from ebbtide.refusal import Refusal

_NEVER_READ = (".ebbtide", ".ebbtide-journal")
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
    """Refuses, naming each file that cannot be read. `watch` is told the share that is done.

    The names in the `state`, and those of the files, help to tell an older encoding.
    """
    name = storable(Path(os.path.realpath(root)).name or str(root))
    if not root.is_dir():
        raise Refusal(f"{name} is not a folder." if root.exists() else f"There is no folder called {name}.")
    left_out: dict[str, list[str]] = {}
    files, contents, faults, guessed = dict[str, Filed](), {}, [], []
    paths = _surveyed(root, name, left_out)
    spelled = {path.relative_to(root).as_posix() for path in paths}
    known = (state.characters, state.enemies, state.contacts, state.notes) if state else ()
    names = [*(one.name for collection in known for one in collection.values()), *spelled]
    for number, path in enumerate(paths):
        watch(number / len(paths))
        within = path.relative_to(root)
        shown, folder = storable(within.as_posix()), "/".join(within.parts[:-1])
        try:
            with path.open("rb") as file:
                data = file.read(limits.PORTRAIT_BYTES + 1)
            if path.suffix.lower() == ".md":
                one, guess = _note(path.stem, folder, data, names)
                check_entity(one)
                if guess:
                    guessed.append(f"{shown} ({guess})")
                # `Bell.MD` is written back as `Bell.md`, so it is known by that, unless both are there.
                at = within.as_posix() if f"{one.path}.md" in spelled else f"{one.path}.md"
                files[at], contents[at] = one, as_saved(one)
            else:
                attachment = Attachment(0, path.name, folder, digest_of(data))
                check_entity(attachment)
                files[attachment.path], contents[attachment.path] = attachment, data
        except OSError as error:
            faults.append(f"{shown} could not be read: {error.strerror}.")
        except Refusal as refusal:
            faults.append(f"{shown}: {str(refusal).removeprefix(f'{path.stem}: ')}")
    if faults:
        more = f" {len(faults) - 5:,} more cannot be read either." * (len(faults) > 5)
        raise Refusal(f"{' '.join(faults[:5])}{more} Nothing was imported.")
    if not any(isinstance(one, Note) for one in files.values()):
        raise Refusal(f"{name} holds no notes. A note is a file whose name ends in .md.")
    remarks = [f"Left out, as {why}: {some(paths)}." for why, paths in left_out.items()]
    remarks += [f"Not UTF-8, so check any accents: {some(guessed)}."] * bool(guessed)
    return Folder(root, place_of(root), name, files, contents, tuple(remarks))


def as_saved(note: Note) -> bytes:
    """The bytes that it was read from, if those were UTF-8."""
    return codecs.BOM_UTF8 * note.bom + (note.text.replace("\n", "\r\n") if note.crlf else note.text).encode()


def _surveyed(root: Path, name: str, left_out: dict[str, list[str]]) -> list[Path]:
    """The limits are checked on names and sizes, before any file is opened."""
    paths, size, notes, inside = [], 0, 0, os.path.realpath(root)
    for path in _walk(root):
        shown, is_note = storable(path.relative_to(root).as_posix()), path.suffix.lower() == ".md"
        real, why = Path(os.path.realpath(path)), ""
        try:
            if not real.is_relative_to(inside):
                why = "links that lead outside the folder"
            elif real.suffix.lower() in _NEVER_READ or not path.is_file():
                if is_note and not path.is_dir():
                    raise Refusal(f"{shown} is not a file that can be read. Nothing was imported.")
                why = "neither notes nor attachments"
            elif (own := path.stat().st_size) > limits.PORTRAIT_BYTES:
                if is_note:
                    raise Refusal(
                        f"{shown}: a note is limited to {limits.NOTE_TEXT:,} characters. Nothing was imported."
                    )
                size, why = size + own, f"larger than {megabytes(limits.PORTRAIT_BYTES)}"
            else:
                size, notes = size + own, notes + is_note
        except OSError as error:
            raise Refusal(f"{shown} could not be read: {error.strerror}. Nothing was imported.") from None
        if why:
            left_out.setdefault(why, []).append(shown)
        else:
            paths.append(path)
        if size > limits.FOLDER_BYTES:
            raise Refusal(f"{name} is too large: a folder of notes is limited to {megabytes(limits.FOLDER_BYTES)}.")
        if max(notes, len(paths) - notes) > limits.STORY_NOTES:
            raise Refusal(f"{name} is too large: the limit is {limits.STORY_NOTES:,} notes, and as many other files.")
    return paths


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
