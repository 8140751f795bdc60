"""Driving the story's lists, and clicking in a note."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.driving import click_row
from tests.gui.fighting import tip_at
from tests.storytelling import note_at


def titles(view):
    return [row.title for row in view.rows.rows]


def click_title(view, *names):
    for name in names:
        click_row(view, titles(view).index(name))


def opened(window, path):
    return window.go("Story", note_at(window.controller.state, path))


def text_of(window, path):
    return note_at(window.controller.state, path).text


def reads(reader):
    QApplication.processEvents()
    return " ".join(reader.view.toPlainText().split())


def spot_of(reader, words):
    QApplication.processEvents()
    at = reader.view.toPlainText().replace("\xa0", " ").index(words)
    cursor = reader.view.textCursor()
    cursor.setPosition(at)
    reader.view.setTextCursor(cursor)
    return reader.view.cursorRect(cursor).center() + QPoint(3, 0)


def click_words(reader, words):
    QTest.mouseClick(reader.view.viewport(), Qt.MouseButton.LeftButton, pos=spot_of(reader, words))
    QApplication.processEvents()


def hover_over(reader, words):
    return tip_at(reader.view, spot_of(reader, words))
