"""The icon at each size and in each format that a system asks for, all drawn from icon.svg."""

import struct

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImageReader, QImageWriter

from ebbtide_resources import resource

_ICO_SIZES = (16, 24, 32, 48, 64, 256)
_ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(size: int) -> bytes:
    reader = QImageReader(str(resource("icon.svg")))
    reader.setScaledSize(QSize(size, size))
    buffer = QBuffer()
    if not QImageWriter(buffer, b"png").write(reader.read()):
        raise OSError(f"The icon could not be drawn: {reader.errorString()}")
    return bytes(buffer.data().data())


# Both formats are a list of PNGs. Qt can write them, but with one size only.
def ico() -> bytes:
    images = [png(size) for size in _ICO_SIZES]
    header = struct.pack("<3H", 0, 1, len(images))
    offset = len(header) + 16 * len(images)
    for size, image in zip(_ICO_SIZES, images, strict=True):
        header += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(image), offset)
        offset += len(image)
    return header + b"".join(images)


def icns() -> bytes:
    return _chunk(b"icns", b"".join(_chunk(kind, png(size)) for kind, size in _ICNS_SIZES.items()))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return kind + struct.pack(">I", 8 + len(data)) + data
