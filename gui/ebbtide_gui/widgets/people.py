"""Ticking characters, each by their face and name."""

from PySide6.QtCore import QSize, Qt

from ebbtide.model.character import Character
from ebbtide_gui.widgets.fields import CheckField
from ebbtide_gui.widgets.portraits import Pictures, character_likeness, likeness_icon
from ebbtide_gui.widgets.text import literal, tooltip
from ebbtide_gui.widgets.theme import px

_NAME = 118


class PersonTick(CheckField):
    """All are as wide as each other, so that they line up however they wrap."""

    def __init__(self, character: Character, pictures: Pictures, ticked: bool = True) -> None:
        super().__init__("", character.name)
        self.setText(literal(self.fontMetrics().elidedText(character.name, Qt.TextElideMode.ElideRight, px(_NAME))))
        self.setToolTip(tooltip(character.name))
        self.setIcon(likeness_icon(character_likeness(character), pictures))
        self.setIconSize(QSize(px(26), px(26)))
        self.setFixedWidth(px(_NAME + 26) + 34)
        self.setChecked(ticked)
