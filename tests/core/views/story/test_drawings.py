import pytest

from ebbtide.views.story.drawings import as_drawn
from tests.storytelling import PICTURE

SPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:e="urn:editor"'


@pytest.mark.parametrize(
    "inside",
    [
        "<!-- hush --><title>hush</title><desc>hush</desc><metadata>hush</metadata><e:view>hush</e:view>",
        '<script>hush()</script><foreignObject><p>hush</p></foreignObject><g onload="hush()"/>',
        '<g id="hush" e:label="hush" data-name="hush">hush</g>',
        '<g style="display:none"><text>hush</text></g><text visibility="hidden">hush</text>',
        '<style>.a, .b { display: none }</style><text class="c b">hush</text><text opacity="0">hush</text>',
        '<image href="/hush.png"/><use xlink:href="hush.svg#a"/><a href="https://example.com/hush"/>',
        '<style>@import "hush.css"; /* hush */ g { fill: url(hush.svg) }</style><g fill="url(hush.svg)"/>',
    ],
)
def test_a_drawing_keeps_only_what_it_draws(inside):
    drawn = '<path id="p" d="M0 0h9" /><use xlink:href="#p" /><text>Quay <tspan>side</tspan>s</text>'
    kept = as_drawn(f'<svg {SPACES} e:docname="hush.svg">{inside}{drawn}</svg>'.encode()).decode()
    assert (drawn in kept, "hush" in kept) == (True, False)


@pytest.mark.parametrize("data", [b"<svg><g></svg>", b"<html/>", b'<?xml version="1.0" encoding="none"?><svg/>'])
def test_an_unsound_drawing_is_nothing(data):
    assert as_drawn(data) == b""


def test_any_other_picture_is_untouched():
    assert as_drawn(PICTURE) == PICTURE
