import pytest
from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from ebbtide_gui.shell.screen_registry import ICONS
from ebbtide_gui.widgets.icons import ROLE_ICONS, icon_outline
from ebbtide_gui.widgets.portraits import Likeness, paint_likeness
from ebbtide_gui.widgets.theme import colour


@pytest.mark.parametrize("name", [*ICONS.values(), *ROLE_ICONS.values()])
def test_an_icon_fills_most_of_its_square_and_stays_inside(name):
    bounds = icon_outline(name, 24).boundingRect()
    assert QRectF(-0.1, -0.1, 24.2, 24.2).contains(bounds)
    assert max(bounds.width(), bounds.height()) > 15


def test_a_portrait_is_shown_in_a_circle_and_a_spoilt_one_gives_way_to_the_initial():
    red, buffer = QImage(30, 60, QImage.Format.Format_RGB32), QBuffer()
    red.fill(QColor("red"))
    red.save(buffer, "png")
    pictures = {"red": bytes(buffer.data().data()), "spoilt": b"nonsense"}
    for digest, expected in (("red", QColor("red")), ("spoilt", colour("tint_1"))):
        page = QImage(40, 40, QImage.Format.Format_RGB32)
        page.fill(QColor("white"))
        with QPainter(page) as painter:
            paint_likeness(painter, QRectF(page.rect()), Likeness("tint_1", "A", portrait=digest), pictures.get)
        assert (page.pixelColor(20, 3), page.pixelColor(1, 1)) == (expected, QColor("white"))
