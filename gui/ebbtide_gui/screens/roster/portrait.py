"""A character's portrait: reading a picture within the limits, and the frame that it is picked or dropped into."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QRectF, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QImage,
    QImageReader,
    QImageWriter,
    QPainter,
    QPainterPath,
    QPaintEvent,
)

from ebbtide import Refusal, limits
from ebbtide.model.character import Character
from ebbtide_gui.widgets import files
from ebbtide_gui.widgets.binding import Binding
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.painting import CENTRE, paint_box, paint_text
from ebbtide_gui.widgets.theme import font, px

LONGEST_SIDE = 512
PICTURES = "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp);;All files (*)"
# Not SVG, which can refer to other files.
_FORMATS = (b"png", b"jpeg", b"webp", b"gif", b"bmp")


def read_picture(path: Path) -> QImage:
    try:
        if not path.is_file():
            raise Refusal(f"{path.name} is not a file.")
        with path.open("rb") as file:
            data = file.read(limits.PORTRAIT_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}.") from None
    return decoded(data, path.name)


def decoded(data: bytes, name: str) -> QImage:
    """Both limits are checked before any pixel is decoded."""
    if len(data) > limits.PORTRAIT_BYTES:
        raise Refusal(f"A portrait is limited to {limits.PORTRAIT_BYTES // 2**20} MB, and {name} is larger.")
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    if bytes(reader.format().data()) not in _FORMATS or reader.size().isEmpty():
        raise Refusal(f"{name} is not a PNG, JPEG, WebP, GIF or BMP picture.")
    width, height = reader.size().width(), reader.size().height()
    if width * height > limits.PORTRAIT_PIXELS:
        megapixels = limits.PORTRAIT_PIXELS // 10**6
        raise Refusal(f"A portrait is limited to {megapixels} megapixels; {name} is {width:,} × {height:,}.")
    image = reader.read()
    if image.isNull():
        raise Refusal(f"{name} cannot be read: {reader.errorString()}.")
    return image


def shrunk(image: QImage) -> bytes:
    """Return a PNG that is small enough to keep in the campaign."""
    if (longest := max(image.width(), image.height())) > LONGEST_SIDE:
        width, height = (max(1, side * LONGEST_SIDE // longest) for side in (image.width(), image.height()))
        image = image.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    QImageWriter(buffer, QByteArray(b"png")).write(image)
    return bytes(buffer.data().data())


class Portrait(Button):
    def __init__(self, binding: Binding) -> None:
        super().__init__("", self._offer, tip="Click to choose a picture, or drop one here")
        self.binding = binding
        self.image = QImage()
        self.digest = self.initials = ""
        self.setAccessibleName("Portrait")
        self.setFixedSize(px(92), px(92))
        self.setAcceptDrops(True)

    def show_character(self, character: Character) -> None:
        self.initials = "".join(word[0] for word in character.name.split()[:2]).upper()
        if character.portrait != self.digest:
            self.digest = character.portrait
            try:
                self.image = decoded(self.binding.controller.campaign.portrait(self.digest) or b"", "The portrait")
            except Refusal:
                self.image = QImage()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, rect = QPainter(self), QRectF(self.rect())
        paint_box(painter, rect, 10, "card")
        if self.image.isNull():
            paint_text(
                painter, rect.adjusted(0, 0, 0, -px(14)), self.initials, "accent", font("figure", True, 1.4), CENTRE
            )
            paint_text(painter, rect.adjusted(0, px(58), 0, 0), "Add portrait", "dim", font("tiny"), CENTRE)
        else:
            rounded, side = QPainterPath(), min(self.image.width(), self.image.height())
            rounded.addRoundedRect(rect, 10, 10)
            painter.setClipPath(rounded)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            # In a tall picture, the face is nearer the top.
            square = QRectF((self.image.width() - side) / 2, (self.image.height() - side) / 4, side, side)
            painter.drawImage(rect, self.image, square)
        paint_box(painter, rect, 10, outline="accent" if self.hasFocus() or self.underMouse() else "line")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if local := [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]:
            self._take(Path(local[0]))
        else:
            self.binding.controller.tell("Save the picture as a file first, then drop the file here.", refusal=True)

    def _offer(self) -> None:
        if not self.digest:
            self._choose()
            return
        menu = Menu(self)
        menu.add("Choose another picture…", self._choose)
        menu.add("Remove the portrait", lambda: self.binding.save(("portrait",), ""))
        menu.open_once(self)

    def _choose(self) -> None:
        if path := files.ask_open(self, "Choose a portrait", PICTURES):
            self._take(path)

    def _take(self, path: Path) -> None:
        controller = self.binding.controller
        try:
            self.binding.save(("portrait",), controller.campaign.add_portrait(shrunk(read_picture(path))))
        except Refusal as refusal:
            controller.tell(str(refusal), refusal=True)
