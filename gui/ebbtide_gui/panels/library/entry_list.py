"""A list of powers, conditions or items, searched by all that they say and narrowed by a tag."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from ebbtide.model.item import Item
from ebbtide.model.names import caseless, fold
from ebbtide.model.power import Condition, Power
from ebbtide.model.power_words import condition_in_words, power_in_words
from ebbtide.model.state import State
from ebbtide.views.chips import condition_motif, power_motif
from ebbtide.views.items import item_card
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.entity_list import EntityList
from ebbtide_gui.widgets.fields import ChoiceField
from ebbtide_gui.widgets.motifs import item_icon, motif_icon
from ebbtide_gui.widgets.portraits import Likeness


@lru_cache(maxsize=4096)
def sentence(entry: Power | Condition, games: tuple[str, ...]) -> str:
    if isinstance(entry, Power):
        return power_in_words(entry, games) or "Does nothing yet."
    return condition_in_words(entry, games=games) or "A reminder: it changes no number."


def _likeness(entry: Power | Condition) -> Likeness:
    if isinstance(entry, Power):
        return Likeness("tint_4", icon=motif_icon(power_motif(entry), "creation"))
    return Likeness("tint_7", icon=motif_icon(condition_motif(entry), "tag"))


class EntryList(EntityList):
    """`shelf_of` returns the campaign in which an item's powers and conditions are found, if that is not this one."""

    def __init__(self, controller: Controller, name: str, shelf_of: Callable[[Any], State] | None = None) -> None:
        super().__init__(name, self._subtitle)
        self.shelf_of = shelf_of or (lambda entry: controller.state)
        self.show_likenesses(self._likeness, controller.campaign.portrait)
        self.tag = ChoiceField("Tag")
        self.tag.committed.connect(self.narrow)
        self.lines.insertWidget(1, self.tag)

    @property
    def entry(self) -> Power | Condition | None:
        return next((one for one in self.model.rows if one.id == self.current), None)

    def show_things(self, entities: Iterable[Any]) -> None:
        entities = list(entities)
        tags = {caseless(tag): tag for one in entities for tag in one.tags}
        self.tag.offer([("", "Every tag"), *sorted(tags.items())])
        self.tag.setVisible(bool(tags))
        super().show_things(entities)

    def matches(self, entity: Any, words: list[str]) -> bool:
        tag = self.tag.value()
        if tag and tag not in map(caseless, entity.tags):
            return False
        said = fold(" ".join((entity.name, self.subtitle(entity), *entity.tags, entity.text[:500]))) if words else ""
        return all(word in said for word in words)

    def _subtitle(self, entry: Power | Condition | Item) -> str:
        state = self.shelf_of(entry)
        if not isinstance(entry, Item):
            return sentence(entry, state.party.games)
        card = item_card(state, entry.name)
        return " · ".join(filter(None, (card.price, card.in_a_line))) or "A keepsake: it does nothing."

    def _likeness(self, entry: Power | Condition | Item) -> Likeness:
        if isinstance(entry, Item):
            return Likeness("tint_2", icon=item_icon(item_card(self.shelf_of(entry), entry.name).motif))
        return _likeness(entry)

    def widen(self) -> None:
        self.tag.show_value("")
        super().widen()
