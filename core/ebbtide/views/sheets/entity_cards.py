"""The card that stands on the GM's paper for whatever a note embeds or links to, other than a note."""

from ebbtide.model.character import Character
from ebbtide.model.clock import Clock
from ebbtide.model.encounter import Encounter, Squad
from ebbtide.model.enemy import Enemy
from ebbtide.model.item import Item, Shop
from ebbtide.model.note import Attachment, Note
from ebbtide.model.power import Condition, Power
from ebbtide.model.state import Entity, State
from ebbtide.views.common.blocks import Block, Card, Heading, Text
from ebbtide.views.sheets.clocks import clock_card
from ebbtide.views.sheets.encounter import encounter_card, squad_card
from ebbtide.views.sheets.items import printed_item, wares_table
from ebbtide.views.sheets.party import character_card
from ebbtide.views.sheets.powers import condition_card, power_card
from ebbtide.views.story.cards import card_of


def entity_card(state: State, entity: Entity) -> Block | None:
    match entity:
        case Note() | Attachment():
            return None
        case Character():
            return character_card(state, entity)
        case Enemy():
            return squad_card(state, Squad(entity.id))
        case Encounter():
            return encounter_card(state, entity)
        case Clock():
            return clock_card(state, entity)
        case Item():
            return printed_item(state, entity)
        case Shop():
            return Card((Heading(entity.name, "Shop", style="heading", motif="purse"), wares_table(state, entity)))
        case Power():
            return power_card(state, entity)
        case Condition():
            return condition_card(state, entity)
    card = card_of(state, entity)
    return Card((Heading(card.title, card.kind, style="heading"), *map(Text, card.lines)), gap=3)
