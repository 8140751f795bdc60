"""A portrait: reading a picture within the limits, and the frame that it is picked or dropped into."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QRectF, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QImage,
    QImageReader,
    QImageWriter,
    QPainter,
    QPaintEvent,
)

from ebbtide import Refusal, limits
from ebbtide.views.story.bare_pictures import without_metadata
from ebbtide_gui.widgets import files
from ebbtide_gui.widgets.binding import Binding
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.icons import paint_icon
from ebbtide_gui.widgets.painting import paint_box
from ebbtide_gui.widgets.portraits import Likeness, paint_likeness
from ebbtide_gui.widgets.theme import px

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
    return without_metadata(bytes(buffer.data().data()))


class Portrait(Button):
    def __init__(self, binding: Binding, side: int = 84) -> None:
        super().__init__("", self._offer, tip="Click to choose a picture, or drop one here")
        self.binding = binding
        self.image = QImage()
        self.digest, self.likeness = "", Likeness("tint_0")
        self.setAccessibleName("Portrait")
        self.setFixedSize(px(side), px(side))
        self.setAcceptDrops(True)

    def show_likeness(self, likeness: Likeness) -> None:
        self.likeness = likeness
        if likeness.portrait != self.digest:
            self.digest = likeness.portrait
            try:
                self.image = decoded(self.binding.controller.campaign.portrait(self.digest) or b"", "The portrait")
            except Refusal:
                self.image = QImage()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, rect = QPainter(self), QRectF(self.rect())
        face = rect.adjusted(3, 3, -3, -3)
        paint_likeness(painter, face, self.likeness, self.binding.controller.campaign.portrait)
        if self.hasFocus() or self.underMouse():
            paint_box(painter, rect, rect.width() / 2, outline="accent")
        if not self.digest:
            badge = QRectF(rect.right() - px(27), rect.bottom() - px(27), px(26), px(26))
            paint_box(painter, badge, px(13), "card", "border")
            paint_icon(painter, badge.left() + px(5), badge.center().y(), "camera-plus", "text")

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
