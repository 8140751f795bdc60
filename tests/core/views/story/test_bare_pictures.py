from base64 import b64decode, b64encode
from io import BytesIO

import pytest
from PIL import Image, ImageOps

from ebbtide.views.story.drawings import for_players
from tests.storytelling import captioned


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP"])
def test_a_picture_loses_its_metadata_and_looks_the_same(kind):
    data = captioned(kind)
    assert b"hush" in data and b"hush" not in for_players(data)
    before, after = (ImageOps.exif_transpose(Image.open(BytesIO(one))) for one in (data, for_players(data)))
    assert after.size == before.size
    assert after.convert("RGB").getpixel((2, 2)) == pytest.approx((0, 0, 255), abs=4)
    assert for_players(data[:40]) == b""


@pytest.mark.parametrize("kind", ["PNG", "GIF", "WEBP"])
def test_an_animation_keeps_its_frames(kind):
    first, second, file = Image.new("RGB", (8, 8), "red"), Image.new("RGB", (8, 8), "blue"), BytesIO()
    first.save(file, kind, save_all=True, append_images=[second], duration=[50, 200], comment="hush", xmp=b"hush")
    data = for_players(file.getvalue())
    assert b"hush" not in data
    (after := Image.open(BytesIO(data))).seek(1)
    assert after.convert("RGB").getpixel((4, 4))[2] > 240 and after.info["duration"] == 200


def test_a_picture_inside_a_drawing_loses_its_metadata_too():
    inner = b64encode(captioned("JPEG")).decode()
    data = for_players(f'<svg><image href="data:image/jpeg;base64,{inner[:40]}&#10;{inner[40:]}"/></svg>'.encode())
    inside = b64decode(data.partition(b"base64,")[2].partition(b'"')[0])
    assert b"hush" not in inside and Image.open(BytesIO(inside)).size == (16, 8)
