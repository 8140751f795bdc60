"""Help → Manual: the contents or what a search finds at the left, and a page at the right."""

import re
from html import escape

from PySide6.QtCore import QEvent, QObject, QRegularExpression, QSize, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QShortcut, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QLineEdit, QTextBrowser, QTextEdit, QWidget

from ebbtide.views import manual
from ebbtide.views.manual import FRONT_PAGE, Place
from ebbtide.views.story.blocks import Block, Span
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.layout import column, frame
from ebbtide_gui.widgets.outline import Item, Outline
from ebbtide_gui.widgets.prose import Prose, ProseDocument, ink
from ebbtide_gui.widgets.reflow import beside
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import colour, px

# One letter is in nearly every word.
_SHORTEST_MARKED = 2


def show_manual(parent: QWidget) -> "ManualDialog":
    """It blocks nothing, so that the GM can follow a page in the window."""
    dialog = next((one for one in parent.findChildren(ManualDialog) if one.isVisible()), None) or ManualDialog(parent)
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()
    return dialog


class ManualDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Manual", "book-open-variant")
        self.search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the manual")
        self.contents = Outline("Contents")
        self.nothing = Label("Nothing has all of those words. Try fewer.", wrap=True)
        self.page = ManualPage()
        # Where each link was followed from, and how far down.
        self._trail: list[tuple[Place, int]] = []
        self.back = Button("Back", self._go_back, icon="arrow-left", tip="To where you followed a link from")
        self.back.setEnabled(False)
        self.footer.insertWidget(0, self.back)
        # No button is the default, since Enter belongs to the search.
        self.footer.addWidget(Button("Close", self.reject))
        side = frame(column(self.search, self.nothing, (self.contents, 1)))
        self.body.addLayout(beside(side, 250, self.page, 14), 1)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self.contents.setFocus)
        self.contents.installEventFilter(self)
        self.contents.picked.connect(self._turn)
        self.page.followed.connect(self._follow)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)
        QShortcut(QKeySequence.StandardKey.Back, self).activated.connect(self.back.click)
        self.resize(px(1120), px(760))
        self._search()
        self.search.setFocus()
        self._unread = [entry.page for entry in manual.contents()]
        self._reading = QTimer(self, interval=10)
        self._reading.timeout.connect(self._read_ahead)
        self._reading.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Send what is typed in the list on to the search."""
        # Before the shortcuts have their turn, since on some systems Backspace is also Back.
        if isinstance(event, QKeyEvent) and event.type() in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            erases = event.key() == Qt.Key.Key_Backspace and self.search.text()
            if erases or (event.text() and event.text().isprintable()):
                self.search.setFocus()
                return self.search.event(event)
        return False

    def _read_ahead(self) -> None:
        """A page at a time, so that the first search does not wait for all of them."""
        manual.sections_of(self._unread.pop())
        if not self._unread:
            self._reading.stop()

    def _search(self) -> None:
        if typed := self.search.text().strip():
            titles = {entry.page: entry.title for entry in manual.contents()}
            found = [(one.place, one.title, titles[one.place.page]) for one in manual.search(typed)]
        else:
            found = [(Place(entry.page), entry.title, entry.group) for entry in manual.contents()]
        items = [
            Item(place, title, "" if at and found[at - 1][2] == group else group)
            for at, (place, title, group) in enumerate(found)
        ]
        self.nothing.setVisible(not items)
        self.contents.show_items(items, items[0].id if typed and items else Place(self.page.place.page))
        self.page.show_place(self.contents.current if typed and items else self.page.place, typed.split())
        if items:
            self.page.show_first_mark()

    def _turn(self) -> None:
        self.page.show_place(self.contents.current, self.search.text().split())
        self.page.show_first_mark()

    def _follow(self, place: Place) -> None:
        self._trail.append((self.page.place, self.page.verticalScrollBar().value()))
        self._go(place)

    def _go_back(self) -> None:
        place, scrolled = self._trail.pop()
        self._go(place)
        self.page.verticalScrollBar().setValue(scrolled)

    def _go(self, place: Place) -> None:
        self.page.show_place(place, self.search.text().split())
        self.contents.show_items(self.contents.items.rows, Place(place.page))
        self.back.setEnabled(bool(self._trail))


class ManualPage(QTextBrowser):
    followed = Signal(object)

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("The page")
        self.place = Place(FRONT_PAGE)
        self._document = ProseDocument(manual.picture_at, self, self.devicePixelRatioF())
        self._document.setDocumentMargin(px(8))
        self.setDocument(self._document)
        self._drawn, self._drawn_width = "", 0
        self._words: list[str] = []
        self._changed = QTimer(self, singleShot=True, interval=60)
        self._changed.timeout.connect(self._redraw)
        self.anchorClicked.connect(self._clicked)

    def show_place(self, place: Place, words: list[str]) -> None:
        """Scroll to the place, and mark these words wherever they are on its page."""
        self.place, self._words = place, words
        if place.page != self._drawn:
            self._draw()
        self._mark()
        self.verticalScrollBar().setValue(0)
        self.scrollToAnchor(place.anchor)

    def show_first_mark(self) -> None:
        """Scroll down to the first marked word, if it is below what can be seen."""
        marks, height = (self.cursorRect(one.cursor) for one in self.extraSelections()), self.viewport().height()
        bottom = min((one.bottom() for one in marks if one.top() >= 0), default=0)
        if bottom > height:
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + bottom - height // 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # The event has the viewport's size, which drawing itself changes as the scroll bar goes and comes back.
        if self.width() != self._drawn_width:
            self._changed.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and hasattr(self, "_changed"):
            self._changed.start()

    def _draw(self) -> None:
        self._drawn, self._drawn_width = self.place.page, self.width()
        room = QSize(self.width() - px(44), px(520))
        _Page(self._document, px(15), room, self._drawn).draw()
        self.moveCursor(QTextCursor.MoveOperation.Start)
        # The bar has its range only once all of the text is laid out.
        self._document.size()

    def _redraw(self) -> None:
        bar = self.verticalScrollBar()
        share = bar.value() / self._document.size().height()
        self._draw()
        self._mark()
        bar.setValue(round(share * self._document.size().height()))

    def _mark(self) -> None:
        look, marks = QTextCharFormat(), []
        look.setBackground(colour("chip"))
        look.setFontUnderline(True)
        for word in (word for word in self._words if len(word) >= _SHORTEST_MARKED):
            start = QRegularExpression(manual.word_start(word))
            found = self._document.find(start)
            while not found.isNull():
                marks.append(mark := QTextEdit.ExtraSelection())
                mark.cursor, mark.format = found, look
                found = self._document.find(start, found)
        self.setExtraSelections(marks)

    def _clicked(self, url: QUrl) -> None:
        place = manual.place_of(url.toString(), self.place.page)
        # After the click has been dealt with, since the text is set afresh.
        QTimer.singleShot(0, self, lambda: self.followed.emit(place))


class _Page(Prose):
    """Only a page of the manual is a link. Any other address is written out, to be copied."""

    def __init__(self, document: ProseDocument, size: int, room: QSize, page: str) -> None:
        super().__init__(document, size, room)
        self.page = page
        self._anchors = {id(one.blocks[0]): one.place.anchor for one in manual.sections_of(page)}

    def draw(self) -> None:
        self.set([block for section in manual.sections_of(self.page) for block in section.blocks])

    def block(self, block: Block, style: str) -> str:
        if len(block.spans) == 1 and block.spans[0].embeds:
            path = manual.place_of(block.spans[0].link, self.page).page
            return super().block(Block("picture", label=path), style)
        drawn = super().block(block, style)
        if anchor := self._anchors.get(id(block)):
            # Qt keeps an anchor only where text follows it.
            return re.sub(r">(?=[^<])", f'><a name="{escape(anchor)}"></a>', drawn, count=1)
        return drawn

    def words(self, span: Span) -> str:
        if span.roll:
            return self.spans((Span(f"dice: {span.roll}", ("code",)),))
        # A note keeps its line breaks, but the manual's lines are only wrapped.
        words = escape(span.text.replace("\n", " "))
        if not span.link:
            return words
        if manual.place_of(span.link, self.page).page not in {entry.page for entry in manual.contents()}:
            return words if span.text == span.link else f"{words} ({escape(span.link)})"
        return f'<a href="{escape(span.link)}" style="color:{ink("accent")}">{words}</a>'
