"""Tidal Blades on the sheet: pools, ratings, species bonuses and weapons."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal

from ebbtide import limits
from ebbtide.model.character import POOLS, Character
from ebbtide.model.item import TOP_WEAPON_TIER, own_weapon
from ebbtide.model.state import State
from ebbtide.moves.move import call
from ebbtide_gui.panels.games.reach import RANGE
from ebbtide_gui.panels.games.sheet_card import GameCard
from ebbtide_gui.panels.library.guards import DAMAGE_TYPE
from ebbtide_gui.widgets.binding import Binding
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import NumberField, TextField
from ebbtide_gui.widgets.figures import Figure, Meter
from ebbtide_gui.widgets.layout import column, headed, row
from ebbtide_gui.widgets.records import Column, Records
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Elided, Label, restyle, tooltip
from ebbtide_gui.widgets.theme import px

_RATINGS = {
    "accuracy": ("Accuracy", "Added to attacks"),
    "evasion": ("Evasion", "What an attack on them is rolled against"),
    "armor": ("Flat Armor", "Taken off all damage"),
    "spirit_rating": ("Spirit rating", "Added to Spirit Checks, spells and Forge rolls"),
    "focus_rating": ("Focus rating", "Added to Focus Checks"),
    "species_bonus": ("Species bonus", "Added to checks"),
    "species_accuracy": ("Species Accuracy", "Added to attacks and Focus Checks"),
    "forge_trait": ("Forge trait", "The species' bonus to Forge rolls"),
}


class _Fault(NamedTuple):
    attribute: str
    move: str
    cause: str
    cure: str
    tip: str


_FAULTS = (
    _Fault("jammed", "unjam", "Jam", "Clear the Jam", "A Jammed weapon cannot attack"),
    _Fault("shattered", "mission", "Shatter", "Finish Recovery Mission", "A Shattered weapon deals 1 damage"),
)


class _FaultButton(Button):
    """Sets a fault by hand. Clearing one is a move of its own, which `cured` asks for."""

    committed = Signal(object)
    cured = Signal(object)

    def __init__(self, fault: _Fault) -> None:
        super().__init__(fault.cause, self._toggle, "quiet", tip=fault.tip)
        self.fault, self.broken = fault, False
        self.setAccessibleName(fault.attribute.title())

    def show_value(self, value: bool) -> None:
        self.broken = value
        self.relabel(self.fault.cure if value else self.fault.cause)
        self.setAccessibleDescription(self.text())
        restyle(self, "danger" if value else "quiet")

    def _toggle(self) -> None:
        if self.broken:
            self.cured.emit(self)
        else:
            self.committed.emit(True)


class TidalCard(GameCard):
    def __init__(self, binding: Binding) -> None:
        super().__init__(binding)
        self.meters = {pool: Meter(pool.title(), pool) for pool in POOLS}
        for pool, meter in self.meters.items():
            binding.bind(meter.now, "tidal", "pools", pool, "now")
            binding.bind(meter.most, "tidal", "pools", pool, "most")
        self.ceiling = Elided(role="small")
        columns = (
            Column("name", "Weapon", TextField, 1),
            Column("damage", "Damage", _damage_field),
            DAMAGE_TYPE,
            RANGE,
            Column("tier", "Tier", partial(NumberField, least=1, most=TOP_WEAPON_TIER, width=48)),
            *(Column(fault.attribute, "", partial(self._fault_button, fault)) for fault in _FAULTS),
        )
        self.weapons = binding.bind(Records("weapon", columns, lambda: own_weapon("New weapon")), "weapons")
        meters = [(meter, 1) for meter in self.meters.values()]
        self.setLayout(
            column(
                headed("Tidal Blades", "waves", self.ceiling),
                Wrap((row(*meters[:2], spacing=16), 1, 270), (row(*meters[2:], spacing=16), 1, 270), spacing=16),
                self._ratings(),
                self.weapons,
                margins=(12, 10, 12, 6),
            )
        )

    def show_character(self, state: State, character: Character) -> None:
        ceilings = state.rules.tidal.pool_ceilings
        ceiling = ceilings[character.tier - 1] if character.tier <= len(ceilings) else None
        self.ceiling.setText(f"Pools usually stop at {ceiling} at Tier {character.tier}" if ceiling else "")
        for pool, meter in self.meters.items():
            meter.redraw()
            over = ceiling is not None and character.tidal.pools[pool].most > ceiling
            meter.caption.show_hint(f"above {ceiling}" if over else "", "warning")

    def _ratings(self) -> Wrap:
        tiles = []
        for attribute, (name, tip) in _RATINGS.items():
            figure = self.binding.bind(Figure(name, 0 if attribute == "armor" else -limits.NUMBER), "tidal", attribute)
            figure.setToolTip(tooltip(tip))
            tile = column(spacing=0)
            for part in (figure, Label(name, "small")):
                tile.addWidget(part, alignment=Qt.AlignmentFlag.AlignHCenter)
            tiles.append((tile, 1, 0))
        return Wrap(*tiles, spacing=8)

    def _fault_button(self, fault: _Fault, name: str) -> _FaultButton:
        button = _FaultButton(fault)
        button.cured.connect(self._cure)
        return button

    def _cure(self, button: _FaultButton) -> None:
        index = next(index for index, fields in enumerate(self.weapons.rows) if button in fields)
        if character := self.binding.subject():
            self.binding.controller.play(call(button.fault.move, who=character.id, weapon=index))


def _damage_field(name: str) -> TextField:
    field = TextField(name, "1d8+2")
    field.setFixedWidth(px(84))
    return field
