"""The story: notes in folders, and the pictures and other files that they embed."""

from ebbtide import limits
from ebbtide.model.bounds import check_text
from ebbtide.model.value import Value
from ebbtide.refusal import Refusal

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".svg")
_NOT_IN_A_LINK = "[]|#^"


class Source(Value, frozen=True):
    """The file that a note or attachment was imported from: its `path` in its folder, and the `digest` of what it held.

    `export` is the stamp of the last export to that folder before the import, and `players` says that it is theirs.
    """

    path: str
    digest: str
    export: str = ""
    players: bool = False


class Note(Value, frozen=True):
    """`text` is the whole Markdown file. Its tags, aliases and whether it is shared are read from there.

    `crlf` and `bom` are how its file was saved. `sources` are by the place of each folder that it came from.
    """

    id: int
    name: str
    folder: str = ""
    text: str = ""
    crlf: bool = False
    bom: bool = False
    sources: dict[str, Source] = {}

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.name}" if self.folder else self.name


class Attachment(Value, frozen=True):
    """A file among the notes. `name` has its ending, and its bytes are stored with the portraits, by `digest`."""

    id: int
    name: str
    folder: str = ""
    digest: str = ""
    sources: dict[str, Source] = {}

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.name}" if self.folder else self.name

    @property
    def is_picture(self) -> bool:
        return self.name.lower().endswith(PICTURE_ENDINGS)


class Showing(Value, frozen=True):
    """The note or picture that is on the player screen, until its scene ends."""

    key: int
    session: int
    scene: int


Filed = Note | Attachment


def check_title(name: str) -> None:
    """Refuse a title that no link could name. One that is imported is not checked, and is taken as it comes."""
    if bad := next((letter for letter in name if letter in _NOT_IN_A_LINK), ""):
        raise Refusal(f"A title cannot hold {bad}, because no link could name it.")
    if name.startswith("."):
        raise Refusal("A title cannot begin with a full stop, because its file would be hidden.")


def check_filed(filed: Filed) -> None:
    if "/" in filed.name:
        raise Refusal("A title cannot hold a /. Move it to a folder instead.")
    if filed.folder:
        check_text("A folder", filed.folder, limits.LINE)
        if any(part in ("", ".", "..") for part in filed.folder.split("/")):
            raise Refusal(f"'{filed.folder[:60]}' is not a folder. Write one as Places or Places/Coast.")
    if isinstance(filed, Note):
        check_text("A note", filed.text, limits.NOTE_TEXT)
