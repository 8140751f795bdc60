"""The party's stash, and handing things between it and the characters."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from ebbtide.moves.move import Call, call
from ebbtide.session.goods import STASH, handing_over, holders, on_hand, stashing_one
from ebbtide.views.items import carried_by
from ebbtide_gui.dialogs.items.picker import ItemPicker
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import ChoiceField, NumberField, TextField
from ebbtide_gui.widgets.goods import Goods
from ebbtide_gui.widgets.layout import card, labelled, row
from ebbtide_gui.widgets.portraits import Likeness, character_likeness, likeness_icon
from ebbtide_gui.widgets.tab_order import tab_as_laid_out
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px


def show_stash(controller: Controller, parent: QWidget, giver: int = STASH) -> "StashDialog":
    """`giver` is who hands things over, to begin with."""
    dialog = StashDialog(controller, parent, giver)
    dialog.open()
    return dialog


class StashDialog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget, giver: int) -> None:
        super().__init__(parent, "The stash", "treasure-chest")
        self.controller = controller
        self.setMinimumWidth(px(660))
        self.goods = Goods(width=92)
        self.goods.counted.connect(self._set)
        self.other = TextField("Something else", "Something else, such as a sea chart")
        self.other.returnPressed.connect(self._add)
        self.giver, self.good, self.receiver = ChoiceField("From"), ChoiceField("What"), ChoiceField("To")
        self.count = NumberField("How many", 1, width=72)
        self.count.setKeyboardTracking(True)
        self.hand_over = Button("Hand over", self._hand_over, "suggested", icon="hand-extended")
        self.outcome = Label(role="dim", wrap=True)
        self.does = Label(role="small", wrap=True)
        adding = Button("Add to the stash", self._add, icon="plus"), Button("From the library…", self._pick)
        self.body.addWidget(card("", self.goods, self.does, row(self.other, *adding)))
        fields = (
            (labelled("From", self.giver), 1),
            labelled("How many", self.count),
            (labelled("What", self.good), 1),
            (labelled("To", self.receiver), 1),
        )
        self.body.addWidget(
            card("Hand over", row(*fields), row((self.outcome, 1), self.hand_over), icon="swap-horizontal")
        )
        # Enter commits a count; it must not close the dialog as well.
        close = self.add_buttons(close="Close")
        close.setDefault(False)
        close.setProperty("role", "")
        for field in (self.giver, self.good, self.receiver, self.count):
            field.committed.connect(self.refresh)
        controller.changed.connect(self.refresh)
        self._offer(self.giver, holders(controller.state.roster))
        self.giver.show_value(giver)
        self.refresh()
        if giver != STASH:
            self.good.setFocus()

    def refresh(self) -> None:
        state = self.controller.state
        self.goods.show_purse(state, state.party.goods)
        cards = (one.card for one in carried_by(state, STASH) if one.card.does)
        self.does.say(shortened("\n".join(dict.fromkeys(f"{one.name}. {' '.join(one.does)}" for one in cards)), 2_000))
        self._offer(self.giver, holders(state.roster))
        self._offer(self.receiver, [holder for holder in holders(state.roster) if holder[0] != self.giver.value()])
        self.good.offer((name, f"{name} ({count})") for name, count in on_hand(state, self.giver.value()))
        if self.good.value() is None:
            reason = f"{self.giver.currentText()} has nothing to hand over."
        elif self.receiver.value() is None:
            reason = "There is no character to hand it to."
        else:
            reason = self.controller.previews.barred(self._handing())
        self.hand_over.bar(reason)
        self.outcome.setText(reason)
        tab_as_laid_out(self)

    def _offer(self, box: ChoiceField, options: list[tuple[int, str]]) -> None:
        if options == box.options:
            return
        box.offer(options)
        box.setIconSize(QSize(px(18), px(18)))
        for index, (who, _) in enumerate(options):
            holder = self.controller.state.characters.get(who)
            if holder is None or holder.attendance != "retired":
                likeness = character_likeness(holder) if holder else Likeness("tint_ally", icon="treasure-chest")
                box.setItemIcon(index, likeness_icon(likeness, self.controller.campaign.portrait))

    def _handing(self) -> Call:
        return handing_over(self.giver.value(), self.receiver.value(), self.count.value(), self.good.value())

    def _hand_over(self) -> None:
        if self._play(self._handing()):
            self.outcome.setText(str(self.controller.campaign.recent(1)[0].lines[0]))

    def _set(self, good: str, count: int) -> None:
        self._play(call("stash set", good=good, count=count))

    def _add(self) -> None:
        if self.other.value() and self._play(stashing_one(self.controller.state, self.other.value())):
            self.other.clear()

    def _pick(self) -> None:
        controller = self.controller
        ItemPicker(controller, self, "Items for the stash", lambda name: stashing_one(controller.state, name)).open()

    def _play(self, move: Call) -> bool:
        played = self.attempt(lambda: self.controller.begin(move))
        self.refresh()
        return played
