"""The campaign's name and time, the stash, and what is always one click away."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from ebbtide.model.purse import described
from ebbtide.model.visible import visible_goods
from ebbtide_gui.dialogs import openers
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import row
from ebbtide_gui.widgets.text import Elided, shortened, tooltip

STASH_SHOWN = 4


class TopBar(QFrame):
    def __init__(self, controller: Controller, show_player_screen: Callable[[], object]) -> None:
        super().__init__()
        self.controller = controller
        self.setProperty("role", "top")
        self.name, self.time = Elided(role="title"), Elided(role="dim")
        self.stash = Button("", partial(openers.stash, controller, self), "quiet")
        self.undo, self.redo = Button("Undo", controller.undo), Button("Redo", controller.redo)
        for button, name in ((self.stash, "Stash"), (self.undo, "Undo"), (self.redo, "Redo")):
            button.setAccessibleName(name)
            # Their text changes with each move, and must never widen the window.
            button.shrinks = True
        rest = Button("Rest", partial(openers.rest, controller, self))
        dice = Button("Dice", partial(openers.dice_tray, controller, self))
        parts = self.stash, self.undo, self.redo, rest, dice, Button("Player screen", show_player_screen)
        self.setLayout(row(self.name, (self.time, 1), *parts, spacing=10, margins=(16, 7, 14, 7)))
        controller.changed.connect(self.refresh)

    def refresh(self) -> None:
        campaign, party = self.controller.campaign, self.controller.state.party
        self.name.setText(party.name)
        self.time.setText(f"Tier {party.tier} · game session {party.session} · scene {party.scene}")
        goods = visible_goods(campaign.state, party.stash)
        more = f" · +{len(goods) - STASH_SHOWN}" if len(goods) > STASH_SHOWN else ""
        shown = described(dict(list(goods.items())[:STASH_SHOWN]), " · ") if goods else "empty"
        self.stash.relabel(shortened(f"Stash  {shown}{more}", 56))
        self.stash.setToolTip(tooltip(described(goods, "\n")))
        undone, redone = campaign.next_undo(), campaign.next_redo()
        self.undo.relabel(f"Undo: {shortened(undone.label, 28)}" if undone else "Undo")
        self.undo.bar("" if undone else "There is nothing to undo.", undone.label if undone else "")
        self.redo.setVisible(redone is not None)
        self.redo.setToolTip(tooltip(redone.label if redone else ""))
