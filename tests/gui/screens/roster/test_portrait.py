import struct
import zlib

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage, QImageReader
from PySide6.QtWidgets import QApplication

from ebbtide import Refusal
from ebbtide.views.player_view import player_view
from ebbtide_gui.screens.fight.rows import order_rows
from ebbtide_gui.widgets.portrait_frame import read_picture, shrunk
from tests.gui.driving import click, find, pick
from tests.gui.fighting import start_ambush, who

MB = 1024 * 1024


def red_png(width, height):
    """One bit a pixel, so that even a huge one is quick to make and to read."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 3, 0, 0, 0))
        + chunk(b"PLTE", b"\xff\0\0\0\0\xff")
        + chunk(b"IDAT", zlib.compress(bytes((1 + (width + 7) // 8) * height), 1))
        + chunk(b"IEND", b"")
    )


@pytest.fixture
def picture(tmp_path):
    def write(data, name="face.png"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return write


@pytest.fixture
def no_decoding(monkeypatch):
    monkeypatch.setattr(QImageReader, "read", lambda reader: pytest.fail("The picture was decoded"))


def drop(widget, url):
    data = QMimeData()
    data.setUrls([url])
    for kind in (QDragEnterEvent, QDropEvent):
        how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(widget, kind(QPointF(9, 9), *how))


def test_a_picked_picture_is_scaled_down_shown_and_removable(roster, controller, choose_file, picture):
    choose_file(picture(red_png(2000, 1000)))
    click(roster, "Portrait")
    stored = QImage.fromData(controller.campaign.portrait(roster.chosen().portrait))
    assert stored.size().toTuple() == (512, 256)
    assert find(roster, "Portrait").grab().toImage().pixelColor(40, 20) == QColor("red")
    click(roster, "Portrait")
    pick(QApplication.activePopupWidget(), "Remove the portrait")
    assert roster.chosen().portrait == ""
    assert find(roster, "Portrait").grab().toImage().pixelColor(40, 20) != QColor("red")
    controller.undo()
    assert find(roster, "Portrait").grab().toImage().pixelColor(40, 20) == QColor("red")


def test_a_dropped_file_becomes_the_portrait(roster, controller, picture):
    drop(find(roster, "Portrait"), QUrl.fromLocalFile(picture(red_png(30, 40))))
    assert QImage.fromData(controller.campaign.portrait(roster.chosen().portrait)).size().toTuple() == (30, 40)


def test_a_dropped_folder_changes_nothing(roster, controller, tmp_path):
    drop(find(roster, "Portrait"), QUrl.fromLocalFile(tmp_path))
    assert controller.notices == [f"{tmp_path.name} is not a file."]
    assert roster.chosen().portrait == ""


def test_twenty_megabytes_is_allowed(picture):
    assert read_picture(picture(red_png(8, 8).ljust(20 * MB, b"\0"))).width() == 8


def test_one_byte_more_is_refused_unread(picture, no_decoding):
    with pytest.raises(Refusal, match="limited to 20 MB"):
        read_picture(picture(red_png(8, 8).ljust(20 * MB + 1, b"\0")))


def test_fifty_megapixels_is_allowed(picture):
    assert read_picture(picture(red_png(10_000, 5_000))).size().toTuple() == (10_000, 5_000)


def test_one_row_more_is_refused_unread(picture, no_decoding):
    with pytest.raises(Refusal, match=r"limited to 50 megapixels; face\.png is 10,000 × 5,001"):
        read_picture(picture(red_png(10_000, 5_001)))


@pytest.mark.parametrize(
    "data",
    [b"", b"Name,HP", b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', red_png(900, 900)[:80]],
    ids=["empty", "text", "svg", "cut short"],
)
def test_what_is_not_a_whole_picture_is_refused_by_name(picture, data):
    with pytest.raises(Refusal, match=r"^face\.png"):
        read_picture(picture(data))


def test_a_thin_picture_keeps_a_pixel(picture):
    assert QImage.fromData(shrunk(read_picture(picture(red_png(4_000, 1))))).size().toTuple() == (512, 1)


def test_an_enemys_portrait_shows_in_the_order_and_to_the_players(window, picture):
    crab = who(window, "Reef Crab")
    start_ambush(window, crabs=1)
    drop(find(window.go("Prep", crab), "Portrait"), QUrl.fromLocalFile(str(picture(red_png(8, 8)))))
    state = window.controller.state
    digest = state.enemies[crab.id].portrait
    assert QImage.fromData(window.controller.campaign.portrait(digest)).pixelColor(4, 4) == QColor("red")
    assert digest in [row.likeness.portrait for row in order_rows(state)]
    assert [turn.portrait for turn in player_view(state).order if turn.name == "Reef Crab"] == [digest]
