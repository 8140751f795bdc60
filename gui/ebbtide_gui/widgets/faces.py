"""Boxes for the faces of real dice."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QRegularExpression, Qt, Signal
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QWidget

from ebbtide import Refusal
from ebbtide.dice.expression import Dice, check_face, read_face
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import row
from ebbtide_gui.widgets.text import restyle
from ebbtide_gui.widgets.theme import px

MOST_BOXES = 4


def _many(dice: Dice) -> str:
    if any(term.fate for term in dice.thrown):
        return "+ 0 -"
    return f"{len(dice.sides)}{'' if dice.has_fixed_faces else ' or more'} faces"


class FaceBoxes(QWidget):
    """A box for each die, or one for many. The cursor moves on when a face can take no more digits, or on Space.

    With `as_total` its one box takes the total instead; elsewhere `=11` gives a total.
    """

    edited = Signal()

    def __init__(self, name: str, dice: Dice, as_total: bool = False, large: bool = False) -> None:
        super().__init__()
        self.dice, self.as_total = dice, as_total
        self._moved_on = False
        sides = dice.sides
        self.one_each = not as_total and dice.has_fixed_faces and len(sides) <= MOST_BOXES
        hints = [f"d{size}" for size in sides] if self.one_each else ["total" if as_total else _many(dice)]
        self.boxes = [QLineEdit(placeholderText=hint) for hint in hints]
        pattern = "-?[0-9]{0,7}" if as_total else "=-?[0-9]{0,7}|" + ("[0-9]{0,4}" if self.one_each else "[-+0-9 ,]*")
        for index, box in enumerate(self.boxes):
            box.setAccessibleName(name if len(hints) == 1 else f"{name}, die {index + 1}")
            box.setProperty("role", "face" if large else "")
            box.setAlignment(Qt.AlignmentFlag.AlignCenter)
            box.setValidator(QRegularExpressionValidator(QRegularExpression(pattern), box))
            box.setFixedWidth(px(50 if self.one_each or as_total else 130))
            box.textEdited.connect(partial(self._edited, index))
            box.installEventFilter(self)
        self.setLayout((Flow if large else row)(*self.boxes, spacing=5))
        self.setFocusProxy(self.boxes[0])

    def value(self) -> tuple[int, ...] | int | None:
        """Return the faces, a total, or None if nothing is typed. Refuses what the dice cannot show."""
        words = " ".join(self.texts()).replace(",", " ").split()
        if not words:
            return None
        if self.as_total or words[0].startswith("="):
            if not words[0].strip("=-"):
                raise Refusal("Type the total.")
            return int(words[0].removeprefix("="))
        faces = tuple(map(read_face, words))
        self.dice.check(faces)
        return faces

    def texts(self) -> list[str]:
        return [box.text() for box in self.boxes]

    def show_faces(self, faces: Sequence[int | str]) -> None:
        words = [str(face) for face in faces if face != ""]
        for box, text in zip(self.boxes, words if self.one_each else [" ".join(words)], strict=False):
            box.setText(text)
            restyle(box, False, "invalid")
        self.setFocusProxy(next((box for box in self.boxes if not box.text()), self.boxes[0]))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.one_each and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            index = next(index for index, box in enumerate(self.boxes) if box is watched)
            empty = not self.boxes[index].text()
            # The cursor may have moved on by itself already, and must not be sent on twice.
            if event.text() in (" ", ",") or (event.key() == Qt.Key.Key_Tab and empty and self._moved_on):
                self._moved_on = False
                self._go_to(index + (not empty))
                return True
            if event.key() == Qt.Key.Key_Backspace and empty and index:
                self._go_to(index - 1)
                return True
        return False

    def _edited(self, index: int, text: str) -> None:
        if self.one_each:
            sides, possible = self.dice.sides[index], True
            if text.isdigit() and text != "0":
                try:
                    check_face(read_face(text), sides)
                except Refusal:
                    possible = False
                if possible and read_face(text) * 10 > sides:
                    self._moved_on = index + 1 < len(self.boxes)
                    self._go_to(index + 1)
            restyle(self.boxes[index], not possible, "invalid")
        self.edited.emit()

    def _go_to(self, index: int) -> None:
        if index < len(self.boxes) and not self.boxes[index].hasFocus():
            self.boxes[index].setFocus()
            self.boxes[index].selectAll()
