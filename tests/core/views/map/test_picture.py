from io import BytesIO

import pytest
from PIL import Image, ImageChops

from ebbtide import Refusal
from ebbtide.model.encounter import Encounter
from ebbtide.model.zone import Box, Zone
from ebbtide.views.map.for_players import fog_of
from ebbtide.views.map.parts import Fog
from ebbtide.views.map.picture import fogged, kept_picture

WHOLE = Box(0, 0, 1000, 1000)


def saved(picture, kind="PNG", **options):
    written = BytesIO()
    picture.save(written, kind, **options)
    return written.getvalue()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_is_kept_upright_bounded_and_without_its_metadata(kind):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "The vault is north"
    picture = Image.new("RGB", (8192, 64), "blue")
    picture.paste("red", (0, 0, 4000, 64))
    data = kept_picture("a", saved(picture, kind, exif=exif))
    kept = Image.open(BytesIO(data))
    assert kept.size == (32, 4096) and kept.getpixel((16, 5))[0] > 200
    assert b"vault" not in data and not kept.getexif()


@pytest.mark.parametrize(
    "mode, ink, grey", [("RGBA", (0, 0, 0, 0), 255), ("I;16", 32768, 128), ("1", 0, 0), ("LA", (60, 255), 60)]
)
def test_any_kind_of_pixel_looks_as_it_did(mode, ink, grey):
    kept = Image.open(BytesIO(kept_picture("a", saved(Image.new(mode, (8, 8), ink)))))
    assert kept.getpixel((4, 4)) == pytest.approx((grey,) * 3, abs=2)


def test_a_damaged_or_huge_picture_is_refused_by_name():
    noise = Image.effect_noise((200, 200), 50)
    for data in (b"words", saved(noise, "GIF"), *(saved(noise, kind)[:900] for kind in ("PNG", "JPEG", "WEBP"))):
        with pytest.raises(Refusal, match=r"cove\.png .*damaged"):
            kept_picture("cove.png", data)
    with pytest.raises(Refusal, match=r"cove\.png .*100 megapixels"):
        kept_picture("cove.png", saved(Image.new("1", (10_001, 10_000))))


def test_the_players_picture_does_not_depend_on_what_a_hidden_zone_covers():
    def theirs(secret, hidden):
        picture = Image.new("RGB", (400, 200), "navy")
        picture.paste(secret, (200, 100, 300, 150))
        zones = Zone(1, "Hold", hidden=hidden, box=Box(500, 500, 250, 250)), Zone(2, "Deck", box=WHOLE)
        return fogged(saved(picture), fog_of(Encounter(1, "A", zones=zones, picture="x")), "black", 200)

    assert theirs("red", True) == theirs("yellow", True)
    assert theirs("red", False) != theirs("yellow", False)
    assert Image.open(BytesIO(theirs("red", True))).getpixel((125, 62)) == pytest.approx((0, 0, 128), abs=3)


def test_the_players_picture_does_not_say_where_a_hidden_zone_is_or_what_is_drawn_around_it():
    painted = saved(Image.effect_noise((400, 200), 60))

    def theirs(*secrets):
        zones = Zone(1, "Deck", box=Box(0, 0, 400, 1000)), *(Zone(2, "Hold", hidden=True, box=box) for box in secrets)
        return fogged(painted, fog_of(Encounter(1, "A", zones=zones, picture="x")), "black")

    assert theirs(Box(500, 100, 200, 300)) == theirs(Box(700, 500, 300, 500))
    foggy, clear = (Image.open(BytesIO(one)).convert("L") for one in (theirs(Box(500, 100, 200, 300)), theirs()))
    assert foggy.crop((176, 0, 400, 200)).getextrema() == (0, 0) != clear.crop((176, 0, 400, 200)).getextrema()
    assert ImageChops.difference(foggy, clear).crop((0, 0, 152, 200)).getbbox() is None


@pytest.mark.parametrize("box", [Box(400, 300, 300, 400), Box(700, 600, 300, 400)])
def test_a_grid_runs_on_across_a_hidden_zone_and_a_wall_does_not(box):
    bare = Image.new("RGB", (600, 400), "wheat")
    for at in range(7, 600, 25):
        bare.paste("sienna", (at, 0, at + 2, 400))
        bare.paste("sienna", (0, at, 600, at + 2))
    bare.paste("black", (470, 150, 476, 236))
    drawn = bare.copy()
    drawn.paste(
        "black", (box.left * 6 // 10 + 9, box.top * 4 // 10 + 9, box.left * 6 // 10 + 99, box.top * 4 // 10 + 99)
    )
    theirs = Image.open(BytesIO(fogged(saved(drawn), Fog((WHOLE,), (box,)), "black")))
    assert ImageChops.difference(theirs.convert("L"), bare.convert("L")).getextrema()[1] < 30
