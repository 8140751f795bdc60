"""A note or an attachment remembers its file in each folder that it was imported from.

Format 2 knew one file for a note, and not which folder that was in. Such a folder is called "".
"""

from typing import Any

from ebbtide.model.formats.differences import Difference, DroppedField, NewField, Rewrite


def _sources(path: str, digest: str) -> dict[str, Any]:
    return {"": {"path": path, "digest": digest, "export": "", "players": False}}


def _note_source(note: dict[str, Any]) -> None:
    if note.get("source"):
        note["sources"] = _sources(f"{note['source']}.md", note.get("imported", ""))


def _attachment_source(attachment: dict[str, Any]) -> None:
    path = f"{attachment.get('folder', '')}/{attachment.get('name', '')}".lstrip("/")
    attachment["sources"] = _sources(path, attachment.get("digest", ""))


DIFFERENCES: list[Difference] = [
    NewField("Note", "sources", {}),
    Rewrite("Note", _note_source),
    DroppedField("Note", "source"),
    DroppedField("Note", "imported"),
    NewField("Attachment", "sources", {}),
    Rewrite("Attachment", _attachment_source),
]
