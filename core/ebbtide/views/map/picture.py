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
from ebbtide.views.map.for_players import fog_of
from ebbtide.views.map.parts import Fog

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMATS = ("PNG", "JPEG", "WEBP")
_SCREEN_PIXELS = 1_600
# How many pixels scaling spreads a colour by.
_SMEAR = 3
_NIGHT = "#1c2530"
# Fog is worked out at this size, and thins over about so many of its pixels around a known zone.
_FOG_PIXELS, _FOG_EDGE = 400, 5


class PlayersPicture:
    """The running fight's picture for the players' screens. It is made again only when what is hidden changes."""

    def __init__(self, pictures: Callable[[str], bytes | None]) -> None:
        self._aspect = lru_cache(1)(lambda digest: picture_aspect(pictures(digest) or b""))
        self._jpeg = lru_cache(1)(lambda digest, fog: fogged(pictures(digest) or b"", fog, _NIGHT, _SCREEN_PIXELS))

    def aspect(self, state: State) -> float:
        """Return its width over its height, or 0 if there is none that can be shown."""
        if state.fight and state.fight.encounter.picture:
            with suppress(Refusal):
                return self._aspect(state.fight.encounter.picture)
        return 0

    def jpeg(self, state: State) -> bytes:
        if state.fight and state.fight.encounter.picture:
            with suppress(Refusal):
                return self._jpeg(state.fight.encounter.picture, fog_of(state.fight.encounter))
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


def fogged(data: bytes, fog: Fog | None, colour: str, side: int = limits.MAP_SIDE_PIXELS) -> bytes:
    """Return the players' copy of a picture. Fog covers all that they do not know, so it outlines no hidden zone."""
    from PIL import Image

    picture = _decoded("The map's picture", data).convert("RGB")
    # Before any scaling or blurring, which would smear them into their surroundings.
    for box in fog.hidden if fog else ():
        picture.paste("grey", _corners(box, picture))
    picture.thumbnail((side, side), Image.Resampling.BICUBIC, reducing_gap=None)
    if fog:
        from ebbtide.views.map.filling_in import fill_in

        # A hidden zone within a known one, such as a trapdoor, would show as a hole.
        fill_in(picture, [_corners(box, picture, _SMEAR) for box in fog.hidden])
        picture.paste(colour, mask=_outside(fog.known, picture))
    return _jpeg(picture)


def _outside(boxes: Sequence[Box], picture: "Image") -> "Image":
    """Return a mask of all of a picture but these parts, with a soft edge."""
    from PIL import Image, ImageFilter

    mask = Image.new("L", picture.size, 255)
    mask.thumbnail((_FOG_PIXELS, _FOG_PIXELS), Image.Resampling.NEAREST)
    for box in boxes:
        mask.paste(0, _corners(box, mask, _FOG_EDGE // 2))
    return mask.filter(ImageFilter.BoxBlur(_FOG_EDGE // 2)).resize(picture.size, Image.Resampling.BILINEAR)


def _corners(box: Box, picture: "Image", margin: int = 0) -> tuple[int, int, int, int]:
    across, down = picture.width / MAP_SIDE, picture.height / MAP_SIDE
    return (
        max(0, int(box.left * across) - margin),
        max(0, int(box.top * down) - margin),
        min(picture.width, ceil((box.left + box.width) * across) + margin),
        min(picture.height, ceil((box.top + box.height) * down) + margin),
    )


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
