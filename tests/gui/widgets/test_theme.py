from itertools import product

import pytest

from ebbtide_gui.widgets.theme import read_theme

AA = 4.5


def luminance(colour):
    """As WCAG 2 defines it."""
    channels = [int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5)]
    red, green, blue = (one / 12.92 if one <= 0.04045 else ((one + 0.055) / 1.055) ** 2.4 for one in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def test_black_on_white_is_21_to_1():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)


@pytest.mark.parametrize("name", ["dark", "light"])
def test_all_text_reaches_aa_contrast(name):
    theme = read_theme(name)
    roles = theme["grounds"] | theme["inks"] | theme["others"] | theme["tints"]
    pairs = [
        *product(theme["inks"], theme["grounds"]),
        *(("on_tint", tint) for tint in theme["tints"] if tint != "on_tint"),
        ("on_accent", "accent"),
        ("text", "chip"),
        ("text", "danger_chip"),
        ("text", "warning_chip"),
        ("text", "track"),
    ]
    assert [(ink, ground) for ink, ground in pairs if contrast(roles[ink], roles[ground]) < AA] == []


def test_both_themes_have_the_same_roles():
    dark, light = ({group: set(roles) for group, roles in read_theme(name).items()} for name in ("dark", "light"))
    assert dark == light
