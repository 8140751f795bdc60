"""The notes' words, tags and links, kept in memory so that finding one does not read them all."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ebbtide.model.names import caseless
from ebbtide.model.note import Note
from ebbtide.model.story.directory import link_key
from ebbtide.model.story.front_matter import aliases, tags
from ebbtide.model.story.links import links_in

# Scripts that leave no space between words. Each of their letters is indexed as a word.
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")
_PLAIN = str.maketrans({"ø": "o", "Ø": "o", "ł": "l", "Ł": "l", "đ": "d", "Đ": "d", "ß": "ss", "æ": "ae", "Æ": "ae"})
_UNPLAIN = re.compile(f"[{''.join(map(chr, _PLAIN))}]")
_MOST_WORDS = 20


class NoteIndex:
    """`follow` is cheap, and leaves the reading to `catch_up`, which every question calls first."""

    def __init__(self) -> None:
        self._words = sqlite3.connect(":memory:", check_same_thread=False)
        for table in ("titles", "texts"):
            self._words.execute(
                f"CREATE VIRTUAL TABLE {table} USING fts5(words, content='', columnsize=0, prefix='1 2 3 4', "
                "tokenize='unicode61 remove_diacritics 2')"
            )
        self._notes: dict[int, Note] = {}
        self._read: dict[int, Note] = {}
        self._unread: set[int] = set()
        self._tagged: dict[str, set[int]] = defaultdict(set)
        self._linking: dict[str, set[int]] = defaultdict(set)

    def follow(self, notes: dict[int, Note]) -> None:
        if notes is not self._notes:
            was, self._notes = self._notes, notes
            self._unread |= {key for key, note in notes.items() if was.get(key) is not note} | (was.keys() - notes)

    def catch_up(self, most: int | None = None) -> bool:
        """Read so many of the notes that have changed, and say whether that was all."""
        for _ in range(min(len(self._unread), most or len(self._unread))):
            key = self._unread.pop()
            if old := self._read.pop(key, None):
                self._enter(old, adding=False)
            if new := self._notes.get(key):
                self._enter(new, adding=True)
                self._read[key] = new
        return not self._unread

    def find(self, text: str, most: int, titles_only: bool = False) -> list[Note]:
        """Those that hold the start of each word: by their titles first, then the newest. `#tag` finds a tag."""
        self.catch_up()
        if text.startswith("#") and " " not in text:
            wanted = caseless(text[1:])
            tagged = self._tagged.get(wanted) or ()
            others = (keys for tag, keys in self._tagged.items() if tag.startswith(wanted + "/" * bool(tagged)))
            return [self._notes[key] for key in sorted(set(tagged).union(*others), reverse=True)[:most]]
        words = [_spelled(word).replace('"', " ") for word in text.replace("\0", " ").split()[:_MOST_WORDS]]
        query, found = " ".join(f'"{word}"*' for word in words if any(map(str.isalnum, word))), list[int]()
        for table in ("titles", "texts")[: 2 - titles_only] if query else ():
            statement = f"SELECT rowid FROM {table} WHERE {table} MATCH ? ORDER BY rowid DESC LIMIT ?"
            found += [key for (key,) in self._words.execute(statement, (query, most))]
        return [self._notes[key] for key in dict.fromkeys(found)][:most]

    def tags(self) -> dict[str, int]:
        """Each tag, with how many notes have it."""
        self.catch_up()
        return {tag: len(keys) for tag, keys in sorted(self._tagged.items()) if keys}

    def naming(self, names: Iterable[str]) -> Iterator[Note]:
        """The notes with a link that may lead to one of these names."""
        self.catch_up()
        keys = set[int]().union(*(self._linking.get(link_key(name), ()) for name in names))
        return (self._notes[key] for key in sorted(keys))

    def _enter(self, note: Note, adding: bool) -> None:
        title = " ".join((note.name, *aliases(note)))
        for table, words in (("titles", title), ("texts", f"{note.path}\n{note.text}")):
            statement = f"INSERT INTO {table}({table}, rowid, words) VALUES (?, ?, ?)"
            self._words.execute(statement, (None if adding else "delete", note.id, _spelled(words)))
        links = {link_key(to) for link in links_in(note.text) for to in {link.target, link.to}}
        for holder, keys in ((self._tagged, map(caseless, tags(note))), (self._linking, links)):
            for key in keys:
                (holder[key].add if adding else holder[key].discard)(note.id)


def _spelled(text: str) -> str:
    if text.isascii():
        return text
    return _UNSPACED.sub(r" \g<0> ", _UNPLAIN.sub(lambda found: found[0].translate(_PLAIN), text))
