"""Judging a portrait by its size and its header, without decoding it."""

import io
from collections.abc import Container, Mapping
from hashlib import sha256

from ebbtide import limits
from ebbtide.exchange.disk import megabytes
from ebbtide.refusal import Refusal

# PNG, JPEG, GIF, WebP and BMP. imagesize measures others too, such as SVG, which a portrait may not be.
_STARTS = (b"\x89PNG", b"\xff\xd8", b"GIF8", b"RIFF", b"BM")


def check_portraits(portraits: Mapping[str, bytes], attached: Container[str] = ()) -> None:
    import imagesize

    for digest, image in portraits.items():
        if len(image) > limits.PORTRAIT_BYTES:
            raise Refusal(f"A portrait is limited to {megabytes(limits.PORTRAIT_BYTES)}.")
        if sha256(image).hexdigest() != digest:
            raise Refusal("A portrait does not match its digest.")
        if digest in attached:
            continue
        width, height = imagesize.get(io.BytesIO(image)) if image.startswith(_STARTS) else (-1, -1)
        if min(width, height) < 0:
            raise Refusal("A portrait is not a PNG, JPEG, GIF, WebP or BMP picture.")
        if width * height > limits.PORTRAIT_PIXELS:
            raise Refusal(f"A portrait is limited to {limits.PORTRAIT_PIXELS // 10**6} megapixels.")
