"""Following a link, and the card that hovering over one shows."""

from html import escape

from ebbtide.model.character import Character
from ebbtide.model.clock import Clock
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.item import Item, Shop
from ebbtide.model.power import Condition, Power
from ebbtide.model.state import Entity, State
from ebbtide.views.story.cards import Card, card_of
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.text import shortened
from ebbtide_gui.widgets.theme import colour

_HOMES: dict[type, str] = {Character: "Roster", Encounter: "Prep", Enemy: "Prep", Clock: "Play"}
_HOMES |= dict.fromkeys((Power, Condition, Item), "Library")


def go_to(controller: Controller, entity: Entity) -> None:
    if isinstance(entity, Shop):
        controller.shop_wanted.emit(entity.id)
    else:
        controller.show(_HOMES.get(type(entity), "Story"), entity)


def hover_card(state: State, entity: Entity | None, written: str) -> str:
    """As a tooltip."""
    card = card_of(state, entity) if entity else Card(written, "Not written yet", ("Follow the link to begin it.",))
    kind = f'<span style="color:{colour("dim").name()}">{escape(card.kind)}</span>'
    head = f"<b>{escape(shortened(card.title, 80))}</b> &nbsp;{kind}"
    lines = "".join(f'<p style="margin:4px 0 0 0">{escape(shortened(line, 260))}</p>' for line in card.lines)
    return f'<table width="320"><tr><td>{head}{lines}</td></tr></table>'
