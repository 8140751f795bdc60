"""Which note or attachment of the campaign each file of a folder is.

A file that is matched wrongly could replace another's text, and one that is not matched only comes in beside it. So in
doubt there is no match.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from unicodedata import normalize

from ebbtide.exchange.notes.file_names import as_files, filed_in
from ebbtide.exchange.notes.folder import Folder, digests_of
from ebbtide.exchange.notes.recognition import Known
from ebbtide.exchange.notes.records import Synced
from ebbtide.model.note import Attachment, Filed, Note
from ebbtide.model.state import State
from ebbtide.model.story.front_matter import split
from ebbtide.model.story.links import relinked
from ebbtide.model.story.three_way import only_adds

# Two notes with fewer letters than this may well say the same by chance.
_TELLING = 40
_SENTENCE_END = re.compile(r"\n|(?<=[.!?。])\s")


class Matching:
    """`pairs` has the campaign's note or attachment for each path in the folder that is one.

    `synced` has, by its id, the path that it last had in this folder and how it stood there.
    """

    def __init__(self, state: State, folder: Folder, known: Known, text_of: Callable[[Synced], str | None]) -> None:
        self.pairs: dict[str, Filed] = {}
        self.synced: dict[int, tuple[str, Synced]] = {}
        self._state, self._folder, self._known, self._text_of = state, folder, known, text_of
        self._free, self._left = {one.id: one for one in filed_in(state)}, dict(folder.files)
        self._spelled = {normalize("NFC", path): path for path in folder.files}
        self._by_known_path()
        for match in (self._by_renaming, self._by_own_path, self._by_same_words):
            if self._left and self._free and known.audience != "players":
                match()

    def _pair(self, path: str, one: Filed, synced: tuple[str, Synced] | None = None) -> None:
        if path in self._left and one.id in self._free and type(one) is type(self._left[path]):
            del self._left[path], self._free[one.id]
            self.pairs[path] = one
            if synced:
                self.synced[one.id] = synced

    def _here(self, path: str) -> str:
        """The path as the folder spells it. macOS writes an accent apart from its letter."""
        return path if path in self._folder.files else self._spelled.get(normalize("NFC", path), "")

    def _by_known_path(self) -> None:
        # A file that was left behind under a note's old name comes first in a record, and must not claim the note.
        for was, synced in reversed(self._known.files.items()):
            one, path = self._free.get(synced.id), self._here(was)
            if one is None or not (coming := self._left.get(path)):
                continue
            sure = self._known.found == "in place" or synced.digest in digests_of(self._folder.contents[path])
            if sure or not (isinstance(one, Note) and isinstance(coming, Note)) or self._is_alike(one, synced, coming):
                self._pair(path, one, (path, synced))

    def _is_alike(self, note: Note, synced: Synced, coming: Note) -> bool:
        """Whether the file has most of the words that it had."""
        before = self._text_of(synced)
        had, has = (set(_wording(text).split()) for text in (note.text if before is None else before, coming.text))
        return 2 * len(had & has) > len(had) or not had

    def _by_own_path(self) -> None:
        """Nothing says that these were ever the same, so one must hold all that the other does."""
        for own, written in as_files(self._state).items():
            one, coming = self._free.get(written.id), self._left.get(path := self._here(own))
            if one is None or coming is None:
                continue
            same = not digests_of(self._folder.contents[path]).isdisjoint(
                source.digest for source in one.sources.values()
            )
            if isinstance(written, Note) and isinstance(coming, Note):
                mine, theirs = split(written.text)[1], split(coming.text)[1]
                is_older = not one.sources and bool(theirs.strip()) and only_adds(theirs, mine)
                same = same or is_older or only_adds(mine, theirs)
            elif isinstance(one, Attachment) and isinstance(coming, Attachment):
                same = same or one.digest == coming.digest
            if same:
                self._pair(path, one)

    def _by_renaming(self) -> None:
        """A file that has left this folder is a new one that has its bytes, or most of what only it said."""
        gone = {one.id: (path, one) for path, one in self._known.files.items() if not self._here(path)}
        gone = {key: one for key, one in gone.items() if key in self._free}
        if not gone:
            return
        by_digest = defaultdict(list)
        for key, (_, synced) in gone.items():
            by_digest[synced.digest].append(key)
        for path, coming in list(self._left.items()):
            data = self._folder.contents[path]
            keys = [key for digest in digests_of(data) for key in by_digest.get(digest, ()) if key in self._free]
            named = [key for key in keys if self._free[key].name == coming.name]
            if named or (len(keys) == 1 and data.strip()):
                key = (named or keys)[0]
                self._pair(path, self._free[key], gone[key])
        notes = {key: one for key in gone if isinstance(one := self._free.get(key), Note)}
        if not notes:
            return
        said = {key: _sentences(self._text_of(gone[key][1]) or note.text) for key, note in notes.items()}
        others = (_sentences(note.text) for key, note in self._state.notes.items() if key not in notes)
        # What a template put into several notes tells nothing.
        uses = Counter(sentence for sentences in (*said.values(), *others) for sentence in sentences)
        owner = {sentence: key for key, sentences in said.items() for sentence in sentences if uses[sentence] == 1}
        whole = _letters(owner, owner)
        likeness = [
            (letters, path, key)
            for path, coming in self._left.items()
            if isinstance(coming, Note)
            for key, letters in _letters(_sentences(coming.text), owner).items()
            if 2 * letters > whole[key] and (letters == whole[key] or letters >= _TELLING)
        ]
        for _, path, key in sorted(likeness, reverse=True):
            self._pair(path, notes[key], gone[key])

    def _by_same_words(self) -> None:
        """An imported note is a file that says just the same but for its links, which follow a rename."""
        worded = {
            _wording(one.text): one
            for one in self._free.values()
            if isinstance(one, Note) and one.sources and one.sources.keys() != {self._folder.place}
        }
        for path, coming in list(self._left.items()) if worded else ():
            words = _wording(coming.text) if isinstance(coming, Note) else ""
            if len(words) >= _TELLING and (one := worded.get(words)):
                source = next(iter(one.sources.values()))
                self._pair(path, one, (source.path, Synced(one.id, source.digest)))


def _wording(text: str) -> str:
    """What a note says, without its front matter and its links."""
    return " ".join(relinked(split(text)[1], lambda link: link.shown or "").split())


def _sentences(text: str) -> set[str]:
    """Those that are not headings, without their links."""
    parts = _SENTENCE_END.split(relinked(split(text)[1], lambda link: link.shown or ""))
    return {part.strip() for part in parts if re.search(r"\w", part) and not part.startswith("#")}


def _letters(sentences: Iterable[str], owner: dict[str, int]) -> Counter[int]:
    """How many letters of each note's own sentences are among these."""
    letters = Counter[int]()
    for sentence in sentences:
        if sentence in owner:
            letters[owner[sentence]] += len(sentence)
    return letters
