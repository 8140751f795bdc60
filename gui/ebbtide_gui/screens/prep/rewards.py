"""A field for a few goods, typed as `2 Prism, 1 Golden Fig`."""

from typing import Any

from ebbtide.model.purse import Purse, added, described
from ebbtide.model.visible import known_goods, visible_goods
from ebbtide.session.goods import goods_typed
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.fields import TextField
from ebbtide_gui.widgets.theme import px


class GoodsField(TextField):
    """The goods of a game that is off are not shown, and are kept."""

    def __init__(self, controller: Controller, name: str) -> None:
        super().__init__(name, f"2 {known_goods(controller.state)[0]}")
        self.controller = controller
        self.hidden: Purse = {}
        self.setFixedWidth(px(110))

    def shown(self, value: Any) -> str:
        visible = visible_goods(self.controller.state, value)
        self.hidden = added(value, visible, -1)
        return described(visible) if visible else ""

    def value(self) -> Purse:
        return added(self.hidden, goods_typed(self.controller.state, self.text()))
