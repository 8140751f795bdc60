"""Judging a portrait by its size and its header, without decoding it."""

import struct
from collections.abc import Mapping
from hashlib import sha256

from ebbtide import limits
from ebbtide.exchange.disk import megabytes
from ebbtide.refusal import Refusal

_JPEG_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_SEGMENTS = 1_000


def check_portraits(portraits: Mapping[str, bytes]) -> None:
    for digest, image in portraits.items():
        if len(image) > limits.PORTRAIT_BYTES:
            raise Refusal(f"A portrait is limited to {megabytes(limits.PORTRAIT_BYTES)}.")
        if sha256(image).hexdigest() != digest:
            raise Refusal("A portrait does not match its digest.")
        try:
            width, height = _size(image)
        except (struct.error, ValueError):
            raise Refusal("A portrait is not a PNG, JPEG, GIF, WebP or BMP picture.") from None
        if abs(width * height) > limits.PORTRAIT_PIXELS:
            raise Refusal(f"A portrait is limited to {limits.PORTRAIT_PIXELS // 10**6} megapixels.")


def _size(image: bytes) -> tuple[int, ...]:
    if image.startswith(b"\x89PNG\r\n\x1a\n"):
        return struct.unpack_from(">II", image, 16)
    if image.startswith(b"GIF8"):
        return struct.unpack_from("<HH", image, 6)
    if image.startswith(b"BM"):
        return struct.unpack_from("<ii", image, 18)
    if image.startswith(b"\xff\xd8"):
        return _jpeg_size(image)
    if image.startswith(b"RIFF") and image[8:15] == b"WEBPVP8":
        return _webp_size(image)
    raise ValueError("an unknown format")


def _jpeg_size(image: bytes) -> tuple[int, ...]:
    place = 2
    for _ in range(_JPEG_SEGMENTS):
        start, marker, length = struct.unpack_from(">BBH", image, place)
        if start != 0xFF:
            break
        if marker in _JPEG_FRAMES:
            return struct.unpack_from(">HH", image, place + 5)
        place += 1 if marker == 0xFF else 2 + length
    raise ValueError("no frame")


def _webp_size(image: bytes) -> tuple[int, ...]:
    if image[15:16] == b"X":
        return tuple(int.from_bytes(side, "little") + 1 for side in struct.unpack_from("3s3s", image, 24))
    if image[15:16] == b"L":
        (bits,) = struct.unpack_from("<I", image, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", image, 26))
