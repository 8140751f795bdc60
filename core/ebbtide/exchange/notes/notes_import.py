"""What a folder of notes would do to a campaign. It brings in what changed in the folder, and loses nothing."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import PurePosixPath
from unicodedata import normalize

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.exchange.intake import Intake
from ebbtide.exchange.notes.file_names import file_path, filed_in, same_file, with_filed
from ebbtide.exchange.notes.folder import Folder, as_saved, digest_of, digests_of
from ebbtide.exchange.notes.matching import Matching
from ebbtide.exchange.notes.players_copies import without_players_copies
from ebbtide.exchange.notes.recognition import Known, recognised
from ebbtide.exchange.notes.records import Records, Synced
from ebbtide.model.names import counted, listed, some
from ebbtide.model.note import Attachment, Filed, Note, Source
from ebbtide.model.state import State
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.front_matter import is_shared, with_shared
from ebbtide.model.story.links import Link, relinked
from ebbtide.model.story.renaming import redirected
from ebbtide.model.story.three_way import merged_text, only_adds
from ebbtide.views.player_copies import players_story

Stored = Callable[[str], bytes | None]
_KEPT = "Changed here and not in the folder, so kept"
_MERGED = "Changed both here and in the folder, and merged"
_BOTH = "Changed both here and in the folder, so yours is kept and the folder's is beside it"
_BESIDE = "New, beside another of the same name"


def plan_folder(state: State, folder: Folder, records: Records, stored: Stored) -> Intake:
    """`stored` reads back, by its digest, what `to_store` gave for an earlier import."""
    known = recognised(state, records, folder.root, folder.contents)
    folder, known = without_players_copies(state, folder, known)
    plan = _Plan(state, folder, known, stored)
    changed = [one for one in plan.filed.values() if one != state.entity(one.id)]
    news = [one for one in changed if not (old := state.entity(one.id)) or _is_news(old, one)]
    notes = sum(isinstance(one, Note) for one in news)
    counts = ((notes, "note"), (len(news) - notes, "attachment"))
    title = f"Import {listed(counted(*count) for count in counts if count[0]) or 'nothing'} from {folder.name}"
    remarks = [f"{fate}: {some(paths)}." for fate, paths in plan.fates.items()]
    return Intake(state, title, tuple(changed) if news else (), (*remarks, *folder.remarks))


def to_store(folder: Folder, intake: Intake) -> list[bytes]:
    """The attachments' bytes, and each note's text as its file has it, which a later import merges from."""
    paths = {
        source.path for one in intake.entities if isinstance(one, Filed) and (source := one.sources.get(folder.place))
    }
    return [_stored_form(folder, path) for path in folder.files if path in paths]


def _stored_form(folder: Folder, path: str) -> bytes:
    one = folder.files[path]
    return one.text.encode() if isinstance(one, Note) else folder.contents[path]


def _is_news(old: object, new: Filed) -> bool:
    return not isinstance(old, Filed) or replace(old, sources={}) != replace(new, sources={})


class _Plan:
    """`filed` is the story after the import, by id. `fates` lists the paths to which each thing happened."""

    def __init__(self, state: State, folder: Folder, known: Known, stored: Stored) -> None:
        self._state, self._folder, self._known, self._stored = state, folder, known, stored
        self._matching = Matching(state, folder, known, self._text_of)
        self.filed = {one.id: one for one in filed_in(state)}
        self.fates: dict[str, list[str]] = defaultdict(list)
        self._last_id = state.last_id
        self._taken = {self._key(one) for one in self.filed.values()}
        # Every name is settled first, since the links in each text must use them.
        pairs = self._matching.pairs
        coming = {path: replace(folder.files[path], id=self._place(path, old).id) for path, old in pairs.items()}
        new = {path: replace(one, id=self._add(path).id) for path, one in folder.files.items() if path not in pairs}
        theirs: list[Filed] = [*coming.values(), *new.values()]
        self._there = Directory(with_filed(state, theirs))
        self._here = Directory(with_filed(state, list(self.filed.values())))
        self._names_agree = len(theirs) == len(self.filed) and all(
            one.path == self.filed[one.id].path for one in theirs
        )
        for path, one in new.items():
            if isinstance(one, Note) and isinstance(added := self.filed[one.id], Note):
                added = replace(added, text=self._in_our_names(one, one.text))
                was_here = added.name != one.name or path in known.files or known.audience == "players"
                self.filed[one.id] = _unshared(added) if was_here else added
        for path, one in coming.items():
            self._update(path, one)

    def _place(self, path: str, old: Filed) -> Filed:
        """Renamed or moved in the folder, it follows. Renamed here, it keeps its new name."""
        one, coming = old, self._folder.files[path]
        was = self._matching.synced[old.id][0] if old.id in self._matching.synced else path
        (was_in, _, was_called), (now_in, _, now_called) = was.rpartition("/"), path.rpartition("/")
        if was_called != now_called:
            one = replace(one, name=coming.name)
        if was_in != now_in:
            one = replace(one, folder=coming.folder)
        if one.path != old.path:
            self._taken.discard(self._key(old))
            one = self._with_free_name(one)
            self.fates["Renamed or moved"].append(f"{old.path} to {one.path}")
        self.filed[old.id] = one
        return one

    def _add(self, path: str) -> Filed:
        coming = self._folder.files[path]
        one = self._new(replace(coming, sources={self._folder.place: self._source(path)}))
        self.fates["New" if one.name == coming.name else _BESIDE].append(one.path)
        return one

    def _update(self, path: str, coming: Filed) -> None:
        one, synced = self.filed[coming.id], self._matching.synced.get(coming.id, ("", None))[1]
        before = {synced.digest} if synced else {source.digest for source in one.sources.values()}
        if before & digests_of(self._folder.contents[path]):
            self._keep(one, coming)
        elif isinstance(one, Note) and isinstance(coming, Note):
            one = self._with_text(one, coming, synced)
        elif isinstance(one, Attachment) and isinstance(coming, Attachment) and one.digest != coming.digest:
            if one.digest in before and self._known.found != "copy":
                one = replace(one, digest=coming.digest)
                self.fates["Updated"].append(one.path)
            else:
                self.fates[_BOTH].append(self._new(replace(coming, name=one.name, folder=one.folder)).path)
        sources = dict(one.sources)
        if self._known.like == "":
            # The folder that release 1.1 did not name has turned out to be this one.
            sources.pop("", None)
        self.filed[one.id] = replace(one, sources=sources | {self._folder.place: self._source(path)})

    def _keep(self, one: Filed, coming: Filed) -> None:
        if not (isinstance(one, Note) and isinstance(coming, Note)) or one.text == coming.text:
            return
        if one.text != self._in_our_names(coming, coming.text):
            self.fates[_KEPT].append(one.path)

    def _with_text(self, note: Note, coming: Note, synced: Synced | None) -> Note:
        """Return the note with the folder's changes. If they cannot be merged, the folder's text becomes a new note."""
        if note.text in (coming.text, theirs := self._in_our_names(coming, coming.text)):
            return note
        mine = note.text
        original = self._text_of(synced) if synced else None
        if original is not None:
            text = merged_text(original := self._in_our_names(coming, original), mine, theirs)
        elif synced and synced.digest in digests_of(as_saved(note)):
            original, text = mine, theirs
        elif not synced and only_adds(theirs, mine):
            text = mine
        else:
            text = theirs if not synced and only_adds(mine, theirs) else None
        # A copy of a folder may be an old one, which lacks what was written since.
        if text is not None and self._known.found == "copy" and not only_adds(mine, text):
            text = None
        if text is None or len(text) > limits.NOTE_TEXT or self._reveals(text, mine, theirs):
            beside = self._new(_unshared(replace(coming, name=note.name, folder=note.folder, text=theirs)))
            self.fates[_BOTH].append(beside.path)
            return note
        updated = replace(note, text=text, crlf=coming.crlf, bom=coming.bom)
        is_sure = original is not None and self._known.found != "copy"
        if not is_shared(note) and not (is_sure and not is_shared(replace(note, text=original or ""))):
            updated = _unshared(updated)
        self.fates[_KEPT if updated.text == note.text else "Updated" if text == theirs else _MERGED].append(note.path)
        return updated

    def _reveals(self, text: str, mine: str, theirs: str) -> bool:
        """Whether merging would open to the players a word that is secret wherever it was written."""
        if text in (mine, theirs):
            return False
        merged, *sides = (set(players_story(self._state).prose(one).splitlines()) for one in (text, mine, theirs))
        return any(line.strip() for line in merged.difference(*sides))

    def _in_our_names(self, coming: Note, text: str) -> str:
        """A text from the folder, with each link leading in the campaign to what it leads to there."""
        if self._names_agree:
            return text

        def rewritten(link: Link) -> str | None:
            if not isinstance(self._there.follow(link, coming)[0], Filed):
                return None
            return redirected(self._there, self._here, coming, self._here.state.notes[coming.id], link)

        return relinked(text, rewritten)

    def _text_of(self, synced: Synced) -> str | None:
        if synced.text is None and (data := self._stored(synced.digest)) is not None:
            return data.decode(errors="replace")
        return synced.text

    def _source(self, path: str) -> Source:
        digest = digest_of(_stored_form(self._folder, path))
        return Source(path, digest, self._known.stamp, players=self._known.audience == "players")

    def _new(self, one: Filed) -> Filed:
        self._last_id += 1
        self.filed[self._last_id] = one = self._with_free_name(replace(one, id=self._last_id))
        return one

    def _with_free_name(self, one: Filed) -> Filed:
        """A name that is taken gets the folder's after it: `Overview (Saltmarsh)`."""
        ending = PurePosixPath(one.name).suffix[:20] if isinstance(one, Attachment) else ""
        stem, number = one.name.removesuffix(ending)[:120], 0
        label = "".join(letter for letter in self._folder.name if letter not in "[]|#^/\\:")[:40]
        while self._key(one) in self._taken:
            number += 1
            one = replace(one, name=f"{stem} ({label}{f' {number}' if number > 1 else ''}){ending}")
        self._taken.add(self._key(one))
        return one

    @staticmethod
    def _key(one: Filed) -> str:
        return same_file(normalize("NFC", file_path(one)))


def _unshared(note: Note) -> Note:
    return replace(note, text=with_shared(note, False)) if is_shared(note) else note
