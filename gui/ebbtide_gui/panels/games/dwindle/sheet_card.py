"""Dwindle on the sheet: ranks, XP, slots, abilities and skills, and the rest that a player writes in."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout

from ebbtide.model.character import RESOURCES, TOP_RANK, Ability, Character, OwnResource, Resource
from ebbtide.model.item import own_weapon
from ebbtide.model.names import listed
from ebbtide.model.state import State
from ebbtide_gui.panels.games.reach import RANGE
from ebbtide_gui.panels.games.sheet_card import GameCard
from ebbtide_gui.widgets.binding import Binding
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import CheckField, ChoiceField, NumberField, TextField, WordsField, titled
from ebbtide_gui.widgets.figures import Figure
from ebbtide_gui.widgets.ladder import Die
from ebbtide_gui.widgets.layout import column, headed, row
from ebbtide_gui.widgets.records import Column, Counts, Records
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Elided, Label, shortened, tooltip

_ABILITY = (
    Column("name", "Ability", TextField, 1),
    Column("kind", "Kind", partial(ChoiceField, options=titled(("damage", "healing", "restore", "text")))),
    Column("rank", "Rank", partial(NumberField, least=1, most=100, width=50)),
    Column("text", "What it does", TextField, 1),
)
_RESOURCE = (
    Column("name", "Your own resource", TextField, 1),
    Column("now", "Rank", partial(NumberField, most=TOP_RANK, width=46)),
    Column("bought", "Bought", partial(NumberField, most=TOP_RANK, width=46)),
)
_WEAPON = (
    Column("name", "Weapon", TextField, 2),
    Column("damage", "Damage", TextField, 1),
    Column("broken", "Broken", partial(CheckField, "")),
)


class DwindleCard(GameCard):
    def __init__(self, binding: Binding) -> None:
        super().__init__(binding)
        self.dice = {resource: Die() for resource in RESOURCES}
        self.note = Elided(role="small")
        ranks = [self._rank(resource) for resource in RESOURCES]
        for name, attribute, most in (("XP", "xp", 1_000_000), ("Item slots", "slots", 1_000)):
            figure = binding.bind(Figure(name, most=most), "dwindle", attribute)
            ranks.append(column(Label(name, "small"), figure, spacing=0, margins=(6, 0, 0, 0)))
        abilities = binding.bind(Records("ability", _ABILITY, lambda: Ability("New ability")), "dwindle", "abilities")
        skill_rank = partial(NumberField, most=TOP_RANK, width=46)
        self.skills = binding.bind(Counts("skill", "Rank", skill_rank, start=1), "dwindle", "skills")
        own = binding.bind(Records("resource", _RESOURCE, lambda: OwnResource("New resource")), "dwindle", "resources")
        self.weapons = binding.bind(Records("weapon", (*_WEAPON, RANGE), lambda: own_weapon("New weapon")), "weapons")
        backgrounds = binding.bind(
            WordsField("Backgrounds", "Sailor; Smuggler (five at most)"), "dwindle", "backgrounds"
        )
        possessions = binding.bind(WordsField("Possessions", "What they have bought"), "dwindle", "possessions")
        play = Button("Play ›", self._play, "quiet", tip="Use these resources, on the Dwindle screen")
        self.setLayout(
            column(
                headed("Dwindle", "dice-multiple", self.note, play),
                Wrap(*((rank, 1, 0) for rank in ranks), spacing=4),
                Wrap((column(abilities, None), 2, 400), (column(self.skills, None), 1, 180)),
                own,
                self.weapons,
                Wrap(*((row(Label(one.accessibleName(), "small"), one), 1, 260) for one in (backgrounds, possessions))),
                margins=(12, 6, 12, 6),
                spacing=5,
            )
        )

    def show_character(self, state: State, character: Character) -> None:
        tier, self.skills.usual = state.party.tier, state.rules.dwindle.skills
        self.note.setText(f"Rank now / bought · the group's Tier caps them at {tier}")
        # Beside Tidal Blades, the weapons are on its card.
        self.weapons.setVisible(len(state.party.games) == 1)
        for resource, die in self.dice.items():
            die.show_rank(state.rules.dwindle, character.rank(resource, tier))

    def about_items(self, character: Character) -> str:
        slots = f"{character.slots_used} of {character.dwindle.slots} slots used"
        armor = ", one by Armor" if character.dwindle.ranks["armor"].bought else ""
        prepared = [shortened(item.name, 20) for item in character.items if item.prepared]
        return slots + armor + (f". Prepared for this scene: {listed(prepared)}" if prepared else "")

    def _rank(self, resource: Resource) -> QBoxLayout:
        name, path = resource.title(), ("dwindle", "ranks", resource)
        now = self.binding.bind(Figure(f"{name} rank", most=TOP_RANK), *path, "now")
        bought = self.binding.bind(Figure(f"Bought {name} rank", most=TOP_RANK, size="body"), *path, "bought")
        for figure in (now, bought):
            figure.setToolTip(tooltip(figure.accessibleName()))
        numbers = row(now, Label("/", "dim"), bought, None, spacing=0)
        return row(self.dice[resource], column(Label(name, "small"), numbers, spacing=0), spacing=5)

    def _play(self) -> None:
        self.binding.controller.show("Dwindle", self.binding.subject())
