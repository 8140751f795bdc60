"""A picture as the players get it: what it shows, without the captions, places and names that its file keeps."""

import warnings
from functools import lru_cache
from io import BytesIO
from typing import Any

# What says only how the pixels are to be drawn.
_DRAWING = {"transparency", "icc_profile", "dpi", "duration", "loop", "background"}
_HARMLESS = _DRAWING | {"gamma", "srgb", "chromaticity", "aspect", "interlace", "version", "timestamp"}
_STARTS = (b"\x89PNG", b"\xff\xd8", b"GIF8")
_ORIENTATION = 0x0112


@lru_cache(maxsize=4)
def without_metadata(data: bytes) -> bytes:
    """Return a PNG, JPEG, GIF or WebP with no metadata, or nothing if it is damaged. Other files stay as they are."""
    if not data.startswith(_STARTS) and data[8:12] != b"WEBP":
        return data
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):
            return _rewritten(data)
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError):
        return b""


def _rewritten(data: bytes) -> bytes:
    from PIL import Image, ImageSequence

    picture = Image.open(BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
    # A PNG's text may come after its pixels.
    picture.load()
    is_animated = picture.format != "MPO" and getattr(picture, "is_animated", False)
    is_bare = picture.info.keys() <= _HARMLESS and not getattr(picture, "private_chunks", ())
    if picture.format == "PNG" and is_bare and not is_animated:
        return data
    upright = Image.Exif()
    if turn := picture.getexif().get(_ORIENTATION):
        upright[_ORIENTATION] = turn
    options: dict[str, Any] = {key: picture.info[key] for key in _DRAWING & picture.info.keys()}
    options |= {"exif": upright.tobytes() if turn else b"", "comment": b"", "xmp": b""}
    options["quality"] = "keep" if picture.format == "JPEG" else 90
    if is_animated:
        frames = ImageSequence.Iterator(picture)
        options |= {"save_all": True, "duration": [frame.copy().info.get("duration", 0) for frame in frames]}
        picture.seek(0)
    written = BytesIO()
    picture.save(written, "JPEG" if picture.format == "MPO" else picture.format, compress_level=3, **options)
    return written.getvalue()
