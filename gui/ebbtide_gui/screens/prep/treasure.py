"""The cards of what an enemy or an encounter leaves as treasure, and of what an enemy carries."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ebbtide.model.item import Find
from ebbtide.model.visible import known_goods
from ebbtide.moves.move import call
from ebbtide_gui.dialogs import openers
from ebbtide_gui.panels.items.fields import item_name_field
from ebbtide_gui.panels.items.held import HeldItems
from ebbtide_gui.widgets.binding import Binding
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import CheckField, TextField
from ebbtide_gui.widgets.layout import card, headed
from ebbtide_gui.widgets.records import Column, Records
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import px


def treasure_card(binding: Binding, when: str) -> QWidget:
    """`when` says when it is left."""
    controller = binding.controller
    columns = (
        Column("count", "How many", _count_field),
        Column("name", "What", partial(item_name_field, controller, with_goods=True)),
        Column("is_table", "Table", lambda name: CheckField("Roll on this note", name), 1),
    )
    finds = Records("treasure", columns, lambda: Find(known_goods(controller.state)[0], "1d6"))
    top = headed("Treasure", "treasure-chest", _adding(binding, "Add an item…", carried=False))
    return card("", top, Label(when, "small", wrap=True), binding.bind(finds, "treasure"), None)


def carries_card(binding: Binding) -> QWidget:
    about = Label("Each of them wears and may use these, and drops what is left.", "small", wrap=True)
    top = headed("Carries", "bag-personal", _adding(binding, "Give it an item…", carried=True))
    return card("", top, about, binding.bind(HeldItems(binding.controller), "items"), None)


def _count_field(name: str) -> TextField:
    field = TextField(name, "2, or 2d6")
    field.setFixedWidth(px(70))
    return field


def _adding(binding: Binding, text: str, carried: bool) -> Button:
    def pick() -> None:
        if keeper := binding.subject():
            adding = partial(call, "treasure add", keeper=keeper.id, carried=carried)
            title = f"{keeper.name} carries" if carried else f"Treasure of {keeper.name}"
            openers.pick_item(binding.controller, button, title, lambda name: adding(name=name))

    button = Button(text, pick, "small")
    return button
