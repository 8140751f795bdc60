"""Notes for the tests of the story."""

from hashlib import sha256
from io import BytesIO

from msgspec.structs import replace
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from ebbtide.model.note import Attachment, Note
from tests.exchanging import png
from tests.party import party_state

PICTURE = png()
DRAWING = b"""<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40"><!-- hush -->
<rect width="80" height="40" fill="#00ff00"/><g display="none"><text>hush</text></g></svg>"""
SHARED = "---\nshared: true\n---\n"


def with_notes(files, state=None):
    """`files` maps a path to a note's text, or to an attachment's bytes."""
    state = state or party_state()
    notes, attachments = dict(state.notes), dict(state.attachments)
    for key, (path, content) in enumerate(files.items(), state.last_id + 1):
        folder, _, name = path.rpartition("/")
        if isinstance(content, bytes):
            attachments[key] = Attachment(key, name, folder, sha256(content).hexdigest())
        else:
            notes[key] = Note(key, name, folder, content)
    return replace(state, notes=notes, attachments=attachments, last_id=state.last_id + len(files))


def note_at(state, path):
    return next(one for one in (*state.notes.values(), *state.attachments.values()) if one.path == path)


def make_folder(root, files):
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def files_in(root):
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def captioned(kind):
    """A blue picture that is stored on its side, with "hush" wherever its kind of file can keep words."""
    exif, text, file = Image.Exif(), PngInfo(), BytesIO()
    exif[0x0112], exif[0x010E] = 6, "hush"
    text.add_text("Title", "hush")
    Image.new("RGB", (16, 8), "blue").save(file, kind, exif=exif, pnginfo=text, comment="hush", xmp=b"hush")
    return file.getvalue()
