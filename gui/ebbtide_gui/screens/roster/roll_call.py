"""The list of characters, with a tick beside each one who is present."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ebbtide.model.character import Character
from ebbtide_gui.widgets.entity_list import EntityList, Index
from ebbtide_gui.widgets.painting import RIGHT, paint_box, paint_text
from ebbtide_gui.widgets.portraits import Pictures, character_likeness, paint_likeness
from ebbtide_gui.widgets.text import tooltip
from ebbtide_gui.widgets.theme import colour, font, px


def about(character: Character) -> str:
    away = "" if character.attendance == "present" else character.attendance.capitalize()
    return " · ".join(filter(None, (away, character.player, character.species))) or f"{character.max_hp} HP"


class RollCall(EntityList):
    """`ticked` gives the id of the character whose box was clicked, or who was current when Space was pressed."""

    ticked = Signal(int)

    def __init__(self, pictures: Pictures) -> None:
        super().__init__("Characters", about)
        self.pictures = pictures
        self.model.describe = lambda character: f"{character.name}, {character.attendance}"
        self.view.setItemDelegate(_Row(self))
        self.view.setToolTip(tooltip("Tick those who are present, with a click or Space"))


class _Row(QStyledItemDelegate):
    def __init__(self, roll_call: RollCall) -> None:
        super().__init__(roll_call)
        self.rows, self.ticked, self.pictures = roll_call.model, roll_call.ticked, roll_call.pictures

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(100), px(46))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        character, rect = self.rows.rows[index.row()], QRectF(option.rect).adjusted(0, 1, 0, -1)
        present = character.attendance == "present"
        if option.state & QStyle.StateFlag.State_Selected:
            paint_box(painter, rect, 6, "selected", "accent" if option.state & QStyle.StateFlag.State_HasFocus else "")
        if character.attendance != "retired":
            _paint_tick(painter, QRectF(rect.left() + px(9), rect.center().y() - px(8), px(16), px(16)), present)
        face = QRectF(rect.left() + px(32), rect.center().y() - px(15), px(30), px(30))
        paint_likeness(painter, face, character_likeness(character), self.pictures, faded=not present)
        top = QRectF(rect.left() + px(69), rect.top() + px(4), rect.width() - px(76), px(19))
        # In a narrow list, the name needs the room more.
        hp = f"{character.hp}/{character.max_hp}" if top.width() > px(120) else ""
        taken = paint_text(painter, top, hp, "dim" if character.hp else "danger", font("tiny"), RIGHT)
        name = top.adjusted(0, 0, -taken - px(4), 0)
        paint_text(painter, name, character.name, "text" if present else "dim", font(bold=True))
        paint_text(painter, top.translated(0, px(18)), about(character), "dim", font("small"))

    def editorEvent(self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index) -> bool:
        character = self.rows.rows[index.row()]
        if isinstance(event, QMouseEvent):
            pressed = event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
            on_box = event.position().x() < option.rect.left() + px(32)
            ticks = pressed and on_box and event.button() == Qt.MouseButton.LeftButton
        else:
            ticks = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space
        if not ticks or character.attendance == "retired":
            return False
        self.ticked.emit(character.id)
        return True


def _paint_tick(painter: QPainter, box: QRectF, ticked: bool) -> None:
    paint_box(painter, box, 4, "accent" if ticked else "window", "accent" if ticked else "dim")
    if ticked:
        painter.setPen(QPen(colour("on_accent"), px(2), c=Qt.PenCapStyle.RoundCap))
        corners = ((0.26, 0.52), (0.44, 0.7), (0.75, 0.32))
        painter.drawPolyline([box.topLeft() + QPointF(x, y) * box.width() for x, y in corners])
