"""A game's parts of the enemy and encounter editors. The editors are built afresh when the games change."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ebbtide.model.encounter import Encounter, Objective
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Level
from ebbtide_gui.widgets.binding import Binding
from ebbtide_gui.widgets.records import Column


class EnemyPart(QObject):
    """`figures` come after HP, `tools` at the end of that row, and `cards` under the attacks."""

    figures: Sequence[QWidget] = ()
    tools: Sequence[QWidget] = ()
    cards: Sequence[QWidget] = ()

    def __init__(self, binding: Binding) -> None:
        super().__init__(binding)
        self.binding, self.controller = binding, binding.controller

    def show_enemy(self, enemy: Enemy) -> None:
        """Show what the bound fields do not."""


class EncounterPart(QObject):
    """`switches` go beside the enemies' heading, and `cards` under the enemies.

    `level` is the difficulty that the GM is previewing, if any, and `previewed` says that it has changed.
    """

    previewed = Signal()
    switches: Sequence[QWidget] = ()
    cards: Sequence[QWidget] = ()
    hazard_columns: Sequence[Column] = ()
    objective_columns: Sequence[Column] = ()
    level: Level | None = None

    def __init__(self, binding: Binding) -> None:
        super().__init__(binding)
        self.controller = binding.controller

    def show_encounter(self, encounter: Encounter) -> None:
        """Show what the bound fields do not."""

    def as_met(self, enemy: Enemy) -> Enemy:
        """The enemy with the numbers that the party would meet."""
        return enemy

    def figures(self, enemy: Enemy) -> list[str]:
        """What a squad's row says of it, after its HP."""
        return []

    def with_reward(self, objective: Objective) -> Objective:
        """A new objective, with the reward that it starts with."""
        return objective
