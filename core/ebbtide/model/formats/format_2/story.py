"""Notes, the files that they embed, and which of them is on the player screen."""

from ebbtide.model.formats.differences import Difference, NewCollection, NewField

DIFFERENCES: list[Difference] = [
    NewCollection(
        "notes", {"name": str, "folder": str, "text": str, "crlf": bool, "bom": bool, "source": str, "imported": str}
    ),
    NewCollection("attachments", {"name": str, "folder": str, "digest": str}),
    NewField("Party", "showing", None),
]
