"""Putting a picture into a note that is being written."""

from hashlib import sha256
from pathlib import Path

from ebbtide import Refusal
from ebbtide.exchange.disk import read_bytes
from ebbtide.exchange.intake import storable
from ebbtide.model.names import unused_name
from ebbtide.model.note import Attachment
from ebbtide.model.story.directory import Directory
from ebbtide.moves.move import call
from ebbtide_gui.panels.story.editor import NoteEditor
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.prose import decoded

PICTURES = "Pictures"


def add_picture(controller: Controller, editor: NoteEditor, given: Path | bytes, folder: str) -> None:
    """Store the picture, and embed it at the cursor of a note in this folder."""
    try:
        picture = _attached(controller, given)
    except Refusal as refusal:
        controller.tell(str(refusal), refusal=True)
    else:
        editor.put_block(f"![[{Directory(controller.state).shortest(picture, folder)}]]")


def _attached(controller: Controller, given: Path | bytes) -> Attachment:
    """A picture that the story has already is not stored twice."""
    data = given if isinstance(given, bytes) else read_bytes(given)
    name = "Pasted picture.png" if isinstance(given, bytes) else storable(given.name)
    if decoded(data).isNull():
        raise Refusal(f"{name} is not a PNG, JPEG, GIF, WebP, BMP or SVG picture, or is too large to show.")
    pictures, digest = controller.state.attachments.values(), sha256(data).hexdigest()
    if known := next((one for one in pictures if one.digest == digest and one.is_picture), None):
        return known
    stem, _, ending = name.translate(str.maketrans("[]|#^", "     ")).rpartition(".")
    stem = unused_name(stem[:180].strip(". ") or "Picture", (one.name.rpartition(".")[0] for one in pictures))
    controller.campaign.add_attachments([data])
    controller.begin(call("save", entity=Attachment(0, f"{stem}.{ending}", PICTURES, digest)))
    return controller.state.attachments[controller.state.last_id]
