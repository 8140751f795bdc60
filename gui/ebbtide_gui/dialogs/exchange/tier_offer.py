"""The choice that comes with ranks above the group's Tier."""

from ebbtide.model.state import State
from ebbtide_gui.panels.games.registry import panels_of
from ebbtide_gui.widgets.fields import CheckField
from ebbtide_gui.widgets.text import tooltip


class TierOffer(CheckField):
    def __init__(self) -> None:
        super().__init__("", "Raise the group's Tier")
        self.setChecked(True)

    def offer(self, state: State, top_rank: int) -> None:
        tier = state.party.tier
        self.setVisible(any(game.would_cap(top_rank) for game in panels_of(state)))
        otherwise = "" if self.isChecked() else f" (ranks will be capped at {tier})"
        self.setText(f"Raise the group's Tier from {tier} to {top_rank}{otherwise}")
        self.setToolTip(tooltip("A rank is at most the group's Tier. Capped ranks stay bought."))
