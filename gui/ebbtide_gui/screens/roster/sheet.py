"""One character's sheet. Each edit is a move, so there is nothing to save."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from ebbtide import limits
from ebbtide.model.character import Character
from ebbtide.model.tiers import has_own_tiers
from ebbtide.moves.move import call
from ebbtide.views.items import Carried
from ebbtide.views.lowered_hp import with_lowered_hp
from ebbtide_gui.dialogs import openers
from ebbtide_gui.dialogs.library.powers_section import PowersSection
from ebbtide_gui.dialogs.stash import show_stash
from ebbtide_gui.panels.games.reach import zones_field
from ebbtide_gui.panels.games.registry import PANELS
from ebbtide_gui.panels.items.held import HeldItems, PlainItems
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.binding import Binding
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.drafts import Drafts
from ebbtide_gui.widgets.fields import NotesField, NumberField, TextField
from ebbtide_gui.widgets.figures import Meter
from ebbtide_gui.widgets.goods import Goods
from ebbtide_gui.widgets.layout import Part, column, frame, headed, labelled, row
from ebbtide_gui.widgets.portrait_frame import Portrait
from ebbtide_gui.widgets.portraits import character_likeness
from ebbtide_gui.widgets.records import Counts
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.tab_order import tab_as_laid_out
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import px


class Sheet(QWidget):
    """`buttons` go beside the name."""

    def __init__(self, controller: Controller, chosen: Callable[[], Character | None], buttons: QBoxLayout) -> None:
        super().__init__()
        self.controller, self.chosen = controller, chosen
        self.binding = binding = Binding(controller, chosen, self)
        self.portrait = Portrait(binding)
        self.name = binding.bind(TextField("Name", role="title"), "name")
        self.hp = Meter("HP", "accent", least_most=1)
        self.cards = {game: panels.sheet_card(binding) for game, panels in PANELS.items()}
        self.about_items = Label(role="small", wrap=True)
        self.purse = Goods(width=70)
        self.purse.counted.connect(self._count)
        Drafts.of(controller).watch(self.purse)
        self.powers = PowersSection(binding)
        wide = column(*self.cards.values(), (self._notes(), 1))
        parts = Wrap((wide, 3, 620), (column(self.powers, *self._belongings()), 1, 300))
        self.setLayout(column(self._identity(buttons), (parts, 1), margins=(12, 8, 12, 8)))

    def refresh(self) -> None:
        state, character = self.controller.state, self.chosen()
        if character is None:
            return
        self.binding.refresh()
        self.portrait.show_likeness(character_likeness(character))
        self.hp.redraw()
        self.tier.setVisible(has_own_tiers(state.party))
        self.powers.show_owner(character)
        most = with_lowered_hp(state, character).max_hp
        lowered = f"maximum lowered to {most}" if most != character.max_hp else ""
        self.hp.caption.show_hint(lowered if character.hp else "down", "danger")
        self.purse.show_purse(state, character.goods)
        playing = [card for game, card in self.cards.items() if state.plays(game)]
        for card in self.cards.values():
            card.setVisible(card in playing)
        for card in playing:
            card.show_character(state, character)
        self.about_items.say(" · ".join(filter(None, (card.about_items(character) for card in playing))))
        tab_as_laid_out(self)

    def _identity(self, buttons: QBoxLayout) -> QBoxLayout:
        bind = self.binding.bind
        bind(self.hp.now, "hp")
        bind(self.hp.most, "max_hp")
        self.hp.caption.setMinimumWidth(px(170))
        self.tier = labelled("Tier", bind(NumberField("Tier", 1, 100, width=54), "tier"))
        facts = Wrap(
            (labelled("Player", bind(TextField("Player"), "player")), 2, 110),
            (labelled("Species or class", bind(TextField("Species or class"), "species")), 3, 130),
            self.tier,
            labelled("Initiative", bind(NumberField("Initiative modifier", -limits.NUMBER), "initiative")),
            labelled("Speed", bind(zones_field("Speed, in zones"), "speed")),
            (self.hp, 1, 0),
        )
        lines = column(Wrap((self.name, 1, 240), buttons, spacing=2), facts, spacing=2)
        return row(column(self.portrait, None), (lines, 1), spacing=12)

    def _belongings(self) -> list[Part]:
        bind = self.binding.bind
        held = bind(HeldItems(self.controller, _has_a_line), "items")
        plain = bind(PlainItems(self.controller), "gear")
        adding = Button("From the library…", self._pick_item, "quiet", tip="Give them an item that does something")
        stats = Counts("stat", "Value", partial(NumberField, least=-limits.NUMBER))
        for label in stats.headings:
            label.setFixedHeight(0)
        hand_over = Button("Hand over…", self._hand_over, "quiet", tip="Give goods or items to someone, or the stash")
        return [
            _card(headed("Stats", "chart-box-outline"), bind(stats, "stats")),
            _card(headed("Purse", "sack", hand_over), self.purse),
            (_card(headed("Items", "bag-personal", adding), self.about_items, held, plain, None), 1),
        ]

    def _notes(self) -> QWidget:
        notes = self.binding.bind(NotesField("Notes", "Printed on their summary"), "notes")
        secrets = self.binding.bind(NotesField("GM secrets", "Never printed or shown to the players"), "secrets")
        for field in (notes, secrets):
            field.setMinimumHeight(px(44))
            field.setMaximumHeight(px(2_000))
            field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        both = (notes, "note-text-outline"), (secrets, "incognito")
        return _card(row(*(column(headed(one.accessibleName(), icon), (one, 1), spacing=3) for one, icon in both)))

    def _count(self, good: str, count: int) -> None:
        if character := self.chosen():
            self.binding.save(("goods",), {**character.goods, good: count})
            self.refresh()

    def _pick_item(self) -> None:
        if character := self.chosen():
            getting = partial(call, "gets", who=character.id)
            openers.pick_item(self.controller, self, f"Items for {character.name}", lambda name: getting(item=name))

    def _hand_over(self) -> None:
        if character := self.chosen():
            show_stash(self.controller, self, character.id)


def _has_a_line(one: Carried) -> bool:
    """Fruit is in the purse, and a weapon of their own is among the weapons until it is stowed."""
    return not one.holding.in_purse and bool(one.card.key or (one.holding.damage and one.holding.stowed))


def _card(*parts: Part) -> QWidget:
    return frame(column(*parts, spacing=3, margins=(12, 8, 12, 8)), "card")
