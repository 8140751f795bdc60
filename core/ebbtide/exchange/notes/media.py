"""Which of a folder's other files come in with its notes. The rest stay where they are."""

import re
from collections.abc import Iterable, Mapping
from html import unescape
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

from ebbtide import limits
from ebbtide.exchange.disk import megabytes
from ebbtide.model.note import PICTURE_ENDINGS

MEDIA_ENDINGS = (
    *PICTURE_ENDINGS,
    *(".avif", ".pdf", ".flac", ".m4a", ".mp3", ".ogg", ".wav", ".3gp", ".mkv", ".mov", ".mp4", ".ogv", ".webm"),
)
_ENDING = re.compile("|".join(map(re.escape, MEDIA_ENDINGS)))


def left_behind(sizes: Mapping[Path, int], texts: Iterable[str]) -> dict[Path, str]:
    """Return the files that do not come in, each with the reason. `texts` are all that may show one."""
    media = {path: _spelled(path.name) for path in sizes if path.suffix.lower() in MEDIA_ENDINGS}
    shown = _named_in(texts, set(media.values())) if media else set()
    left = {path: "no note shows them" for path, name in media.items() if name not in shown}
    room, places = limits.FOLDER_BYTES, limits.STORY_NOTES
    # Pictures have first call on the room, since only they can be shown here.
    for path in sorted(
        sizes.keys() - left, key=lambda one: (one.suffix.lower() not in PICTURE_ENDINGS, sizes[one], one)
    ):
        if sizes[path] > limits.PORTRAIT_BYTES:
            left[path] = f"they are larger than {megabytes(limits.PORTRAIT_BYTES)}"
        elif sizes[path] > room or not places:
            left[path] = f"an import keeps at most {megabytes(limits.FOLDER_BYTES)} in {limits.STORY_NOTES:,} files"
        else:
            room, places = room - sizes[path], places - 1
    return left


def _spelled(text: str) -> str:
    return " ".join(normalize("NFC", text).lower().split())


def _named_in(texts: Iterable[str], names: set[str]) -> set[str]:
    """A name counts wherever it stands, since front matter and plug-ins show files in ways of their own."""
    lengths, found = {len(name) for name in names}, set()
    for text in texts:
        if not _ENDING.search(text := text.lower()):
            continue
        for spelled in {_spelled(one) for one in (text, unquote(text), unescape(text))}:
            for end in (ending.end() for ending in _ENDING.finditer(spelled)):
                starts = (end - length for length in lengths if length <= end)
                whole = (spelled[start:end] for start in starts if not spelled[start - 1 : start].isalnum())
                found.update(names.intersection(whole))
    return found
