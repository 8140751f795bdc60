"""The picture that a map is drawn on: as it is kept, and as the players may have it."""

import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from math import ceil
from typing import TYPE_CHECKING

from ebbtide import limits
from ebbtide.model.state import State
from ebbtide.model.zone import MAP_SIDE, Box
from ebbtide.refusal import Refusal
from ebbtide.views.map.for_players import hidden_boxes

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMATS = ("PNG", "JPEG", "WEBP")
_SCREEN_PIXELS = 1_600


class PlayersPicture:
    """The running fight's picture for the players' screens. It is made again only when what is hidden changes."""

    def __init__(self, pictures: Callable[[str], bytes | None]) -> None:
        self._aspect = lru_cache(1)(lambda digest: picture_aspect(pictures(digest) or b""))
        self._jpeg = lru_cache(1)(lambda digest, boxes: without_boxes(pictures(digest) or b"", boxes, _SCREEN_PIXELS))

    def aspect(self, state: State) -> float:
        """Return its width over its height, or 0 if there is none that can be shown."""
        if state.fight and state.fight.encounter.picture:
            with suppress(Refusal):
                return self._aspect(state.fight.encounter.picture)
        return 0

    def jpeg(self, state: State) -> bytes:
        if state.fight and state.fight.encounter.picture:
            with suppress(Refusal):
                return self._jpeg(state.fight.encounter.picture, hidden_boxes(state.fight.encounter))
        return b""


def kept_picture(name: str, data: bytes) -> bytes:
    """Return a file's picture as a JPEG to store: upright, of a bounded size, and with nothing but its pixels."""
    from PIL import Image, ImageOps

    picture = _decoded(name, data, limits.MAP_SIDE_PIXELS)
    if picture.mode == "I;16":
        picture = picture.point(lambda grey: grey / 256)
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((limits.MAP_SIDE_PIXELS, limits.MAP_SIDE_PIXELS), Image.Resampling.BICUBIC)
    ImageOps.exif_transpose(picture, in_place=True)
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    return _jpeg(paper)


def picture_aspect(data: bytes) -> float:
    """Return a stored picture's width over its height, from its header."""
    width, height = _opened("The map's picture", data).size
    return width / height


def without_boxes(data: bytes, boxes: Sequence[Box], side: int = limits.MAP_SIDE_PIXELS) -> bytes:
    """Return a picture with these parts filled from the colours around them, which draws less notice than a hole."""
    from PIL import Image, ImageChops, ImageFilter, ImageStat

    picture = _decoded("The map's picture", data).convert("RGB")
    across, down = picture.width / MAP_SIDE, picture.height / MAP_SIDE
    gone = Image.new("L", picture.size)
    for box in boxes:
        right, bottom = ceil((box.left + box.width) * across), ceil((box.top + box.height) * down)
        corners = int(box.left * across), int(box.top * down), right, bottom
        # Before any scaling or blurring, which would smear them into their surroundings.
        picture.paste("grey", corners)
        gone.paste(255, corners)
    picture.thumbnail((side, side))
    if boxes:
        wash = picture.resize((64, 64), Image.Resampling.BOX)
        holes = gone.resize(wash.size, Image.Resampling.BOX).point(lambda part: 255 * (part > 0))
        rim = ImageChops.subtract(holes.filter(ImageFilter.MaxFilter(5)), holes)
        if rim.getbbox():
            wash.paste(tuple(ImageStat.Stat(wash, rim).median), mask=holes)
        for radius in (4, 4, 2, 2, 1, 1):
            wash.paste(wash.filter(ImageFilter.GaussianBlur(radius)), mask=holes)
        picture.paste(wash.resize(picture.size, Image.Resampling.BILINEAR), mask=gone.resize(picture.size))
    return _jpeg(picture)


def _opened(name: str, data: bytes) -> "Image":
    from PIL import Image

    too_large = Refusal(f"{name} is too large: a map's picture is limited to {limits.MAP_PIXELS // 10**6} megapixels.")
    try:
        # Pillow's own limit warns below ours.
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError):
        raise Refusal(f"{name} is not a PNG, JPEG or WebP picture, or it is damaged.") from None
    if picture.width * picture.height > limits.MAP_PIXELS:
        raise too_large
    return picture


def _decoded(name: str, data: bytes, side: int = 0) -> "Image":
    """A JPEG that is far larger than `side` is read at a fraction of its size."""
    picture = _opened(name, data)
    try:
        picture.draft(None, (side, side) if side else None)
        picture.load()
    except (OSError, ValueError, SyntaxError):
        raise Refusal(f"{name} is damaged, so it cannot be shown. Save or download it again.") from None
    return picture


def _jpeg(picture: "Image") -> bytes:
    written = BytesIO()
    picture.info.clear()
    picture.save(written, "JPEG", quality=88)
    return written.getvalue()
