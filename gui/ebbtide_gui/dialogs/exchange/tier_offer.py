"""The choice that comes with ranks above the group's Tier."""

from ebbtide.model.state import State
from ebbtide_gui.widgets.fields import CheckField
from ebbtide_gui.widgets.text import tooltip


class TierOffer(CheckField):
    def __init__(self) -> None:
        super().__init__("", "Raise the group's Tier")
        self.setChecked(True)

    def offer(self, state: State, top_rank: int) -> None:
        tier = state.party.tier
        self.setVisible(top_rank > tier and state.plays("dwindle"))
        otherwise = "" if self.isChecked() else f" (ranks will be capped at {tier})"
        self.setText(f"Raise the group's Tier from {tier} to {top_rank}{otherwise}")
        self.setToolTip(tooltip("A rank is at most the group's Tier. Capped ranks stay bought."))
