"""Keeping the players' copies of notes out of an import. They lack the secrets, so they must never stand for a note."""

from pathlib import PurePosixPath

from msgspec.structs import replace

from ebbtide.exchange.notes.file_names import as_files
from ebbtide.exchange.notes.folder import Folder
from ebbtide.exchange.notes.recognition import Known, has_new_words, imported_from
from ebbtide.exchange.notes.records import Synced, is_for_players
from ebbtide.model.names import some
from ebbtide.model.note import Attachment, Note
from ebbtide.model.state import State
from ebbtide.views.story.handouts import neutral_name


def without_players_copies(state: State, folder: Folder, known: Known) -> tuple[Folder, Known]:
    """Leave of the players' folder only what they wrote or edited, and of any other all but a players' folder in it."""
    if known.audience == "players":
        titled = {path.rpartition("/")[2]: one for path, one in as_files(state).items() if isinstance(one, Note)}
        pictures = {one.digest for one in state.attachments.values()}
        # Their copy of a picture has no metadata, so it is known by the name that it was given.
        named = {neutral_name(one) for one in state.attachments.values()}
        theirs = {source.path: Synced(key, source.digest) for key, source in imported_from(state, folder.place)}

        def is_a_copy(path: str) -> bool:
            one = folder.files[path]
            if path in known.files:
                return known.is_untouched(path, folder.contents[path])
            if isinstance(one, Attachment):
                return one.digest in pictures or one.name in named
            return path in titled and path not in theirs and not has_new_words(one.text, titled[path])

        copies = [path for path in folder.files if is_a_copy(path)]
        known = Known("players", theirs, stamp=known.stamp)
    else:
        within = {path: PurePosixPath(path).parts[:-1] for path in folder.files}
        inner = {parts for parts in set(within.values()) if parts and is_for_players(folder.root.joinpath(*parts))}
        copies = [path for path, parts in within.items() if parts in inner]
    if not copies:
        return folder, known
    left_out = set(copies)
    files = {path: one for path, one in folder.files.items() if path not in left_out}
    remark = f"Left out, as the players' copies of what is here: {some(copies)}."
    return replace(folder, files=files, remarks=(remark, *folder.remarks)), known
