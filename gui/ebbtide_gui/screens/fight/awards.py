"""A button for each of the fight's open objectives."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ebbtide.model.state import State
from ebbtide.moves.move import call
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import clear, column
from ebbtide_gui.widgets.text import shortened

# The More menu has the rest.
_MOST = 2


class Awards(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller, self._buttons = controller, column(spacing=4)
        self._objectives: object = None
        self.wanted_height = 0
        self.setLayout(self._buttons)

    def show_state(self, state: State) -> None:
        objectives = state.fight.encounter.objectives if state.fight else ()
        if objectives == self._objectives:
            return
        self._objectives, self.wanted_height = objectives, 0
        clear(self._buttons)
        for index, objective in [(index, one) for index, one in enumerate(objectives) if not one.awarded][:_MOST]:
            award = partial(self.controller.play, call("award", index=index))
            button = Button(f"Award: {shortened(objective.name, 34)}", award, "small", tip=objective.name)
            button.shrinks = True
            self._buttons.addWidget(button)
            button.show()
            self.wanted_height += button.sizeHint().height() + 4 * bool(self.wanted_height)
