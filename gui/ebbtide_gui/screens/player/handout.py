"""A handout or a picture, in the middle of the player screen."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter

from ebbtide.views.story.blocks import Block, Span, every_block, plain
from ebbtide.views.story.handouts import Handout
from ebbtide_gui.screens.player.marks import write
from ebbtide_gui.widgets.painting import CENTRE
from ebbtide_gui.widgets.portraits import Pictures
from ebbtide_gui.widgets.prose import Prose, ProseDocument
from ebbtide_gui.widgets.theme import colour

# The largest that fits is used. At the least, it runs to more pages.
_SIZES = (40, 34, 29, 25, 22)
_MARGIN, _WIDEST = 28, 1080


def handout_in_words(handout: Handout) -> str:
    """For a screen reader."""
    said = (plain(block.spans) for block in every_block(handout.blocks))
    return ". ".join(filter(None, (handout.title or "A picture", *said)))


class _Handed(Prose):
    def title(self, block: Block, role: str) -> str:
        """That something is to be read aloud is only for the GM to know."""
        return super().title(replace(block, label="") if block.label == "read-aloud" else block, role)


class HandoutPainter(QObject):
    def __init__(self, pictures: Pictures, parent: QObject) -> None:
        super().__init__(parent)
        self.document, self.page = ProseDocument(pictures, self), 0
        self._handout: Handout | None = None
        self._set_for: object = None

    def turn(self, pages: int) -> None:
        self.page = max(0, min(self.page + pages, self.document.pageCount() - 1))

    def paint(self, painter: QPainter, stage: QRectF, handout: Handout) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if not handout.title:
            image = self.document.image(handout.blocks[0].label)
            fitted = QRectF(
                stage.topLeft(), QSizeF(image.size()).scaled(stage.size(), Qt.AspectRatioMode.KeepAspectRatio)
            )
            fitted.moveCenter(stage.center())
            painter.drawImage(fitted, image)
            return
        painter.translate(stage.topLeft())
        room = QSizeF(min(_WIDEST, stage.width() - 2 * _MARGIN), stage.height() - 2 * _MARGIN)
        if (wanted := (handout, room, colour("text"))) != self._set_for:
            self.page *= self._handout is not None and self._handout.title == handout.title
            self._handout, self._set_for = handout, wanted
            self._set(handout, room)
        pages = self.document.pageCount()
        if pages > 1:
            foot = QRectF(0, stage.height() - _MARGIN, stage.width(), _MARGIN)
            write(
                painter,
                foot,
                f"Page {self.page + 1} of {pages} · the arrow keys or a click turn it",
                16,
                "dim",
                align=CENTRE,
            )
        painter.translate((stage.width() - room.width()) / 2, _MARGIN - self.page * room.height())
        self.document.drawContents(painter, QRectF(0, self.page * room.height(), room.width(), room.height()))

    def _set(self, handout: Handout, room: QSizeF) -> None:
        titled = any(block.kind == "heading" and plain(block.spans) == handout.title for block in handout.blocks[:1])
        blocks = (*[Block("heading", (Span(handout.title),), level=1)] * (not titled), *handout.blocks)
        for size in _SIZES:
            pictures = QSize(int(room.width()) - 40, int(room.height() * min(0.75, size / 48)))
            _Handed(self.document, size, pictures).set(blocks)
            self.document.setPageSize(room)
            if self.document.pageCount() == 1:
                break
        self.turn(0)
