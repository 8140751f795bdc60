"""What a folder of notes would do to a campaign. It adds and updates, and never deletes."""

import unicodedata
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ebbtide.exchange.intake import Intake
from ebbtide.exchange.notes.folder import Folder, digest_of
from ebbtide.model.names import counted, listed, some
from ebbtide.model.note import Attachment, Filed, Note
from ebbtide.model.state import State

# Two notes shorter than this may well say the same by chance.
_TELLING = 200


def plan_folder(state: State, folder: Folder) -> Intake:
    here: list[Filed] = [*state.notes.values(), *state.attachments.values()]
    known, last_id = _matched(folder.files, here), state.last_id
    changed: list[Filed] = []
    fates: dict[str, list[str]] = {}
    for index, coming in enumerate(folder.files):
        if (old := known.get(index)) is None:
            last_id += 1
            new, fate = replace(coming, id=last_id), "New"
        else:
            new, fate = _updated(old, coming)
        if new != old:
            changed.append(new)
        if fate:
            fates.setdefault(fate, []).append(new.path)
    notes = sum(isinstance(one, Note) for one in changed)
    counts = ((notes, "note"), (len(changed) - notes, "attachment"))
    title = f"Import {listed(counted(*count) for count in counts if count[0]) or 'nothing'} from {folder.name}"
    remarks = [f"{fate}: {some(paths)}." for fate, paths in fates.items()]
    return Intake(state, title, tuple(changed), (*remarks, *folder.remarks))


def _updated(old: Filed, coming: Filed) -> tuple[Filed, str]:
    if isinstance(old, Attachment) or isinstance(coming, Attachment):
        return (new := replace(coming, id=old.id)), "Updated" * (new != old)
    # Renamed here, it keeps its new name. Moved in the folder, it follows.
    moved = coming.path not in (old.source, old.path)
    new = replace(coming, id=old.id) if moved else replace(coming, id=old.id, name=old.name, folder=old.folder)
    if old.text == coming.text:
        return (new, "Moved") if moved else (new if old.imported else old, "")
    if old.imported == coming.imported:
        return replace(new, text=old.text), "Changed here and not in the folder, so kept"
    edited_here = digest_of(old.text.encode()) != old.imported
    return (
        new,
        "Changed both here and in the folder, so replaced (Undo brings yours back)" if edited_here else "Updated",
    )


def _matched(coming: Sequence[Filed], here: Sequence[Filed]) -> dict[int, Filed]:
    """By its path; or by the path that it was imported from; or by its text, if its file has moved."""

    def composed(one: Filed) -> str:
        return unicodedata.normalize("NFC", one.path)

    ways: list[Callable[[Filed], str]] = [
        lambda one: one.path,
        composed,
        lambda one: one.source if isinstance(one, Note) else "",
        lambda one: f"{one.name}/{one.imported}" if isinstance(one, Note) else f"{one.name}/{one.digest}",
        lambda one: one.imported if isinstance(one, Note) and len(one.text) > _TELLING else "",
    ]
    known: dict[int, Filed] = {}
    for way in ways:
        taken = {one.id for one in known.values()}
        free = {(type(one), key): one for one in here if one.id not in taken and (key := way(one))}
        for index, one in enumerate(coming):
            if index not in known and (found := free.pop((type(one), way(one)), None)):
                known[index] = found
    return known
