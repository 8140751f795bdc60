"""The party sheet: a card for each character, eight to a page."""

from collections.abc import Container, Iterator, Sequence

from ebbtide.model.character import Character, Points
from ebbtide.model.names import counted, signed
from ebbtide.model.purse import described
from ebbtide.model.state import State
from ebbtide.model.tiers import has_own_tiers
from ebbtide.model.visible import visible_goods
from ebbtide.views.common.blocks import REST, Bar, Block, Card, Lines, Row, Sheet, Stack, Text, Tile
from ebbtide.views.common.game import CardPart
from ebbtide.views.common.page_parts import dotted, masthead, out_of, portrait_of, tally
from ebbtide.views.registry import views_of
from ebbtide.views.sheets.belongings import carried_in_words
from ebbtide.views.sheets.conditions import conditions_of
from ebbtide.views.sheets.credit import sheet
from ebbtide.views.sheets.powers import with_auras

# How many boxes fit on one line of a wide card, and of one that is half as wide.
_WIDE_BOXES, _NARROW_BOXES = 30, 15
_MOST_WIDE_CARDS = 4


def party_sheet(state: State, characters: Sequence[Character], blank: bool = False) -> Sheet:
    """A small party has wider cards in larger type, so that it fills its page too."""
    figures = (pair for game in views_of(state) for pair in game.party_figures().items())
    tiles = [Tile(label, "" if blank else str(figure)) for label, figure in figures]
    title = masthead(state, "The party", counted(len(characters), "character"))
    head = Row((title, *tiles), (REST, *[48] * len(tiles)), gap=5, middle=True)
    stash = "" if blank else described(visible_goods(state, state.party.goods), " · ")
    is_small = len(characters) <= _MOST_WIDE_CARDS
    across, most_zoom, most_boxes = (1, 1.5, _WIDE_BOXES) if is_small else (2, 1.18, _NARROW_BOXES)
    written = _too_long(state, characters, most_boxes)
    cards: list[Block] = [_card(state, character, blank, written) for character in characters]
    cards += [Card((Text("Notes", "label"),))] * (-len(cards) % across)
    rows = (Row(tuple(cards[first : first + across]), gap=6, wraps=True) for first in range(0, len(cards), across))
    return sheet(state, "The party", (head, Bar("Stash", motif="stash", figure=stash), *rows), most_zoom)


def character_card(state: State, character: Character) -> Card:
    return _card(state, character, False, _too_long(state, [character], _WIDE_BOXES))


def _too_long(state: State, characters: Sequence[Character], most_boxes: int) -> set[str]:
    """Return the tracks that are too long for a line of boxes on anybody's card, so that all the cards are alike."""
    tracks = (track for one in characters for track in _tracks(one, _parts(state, one, False)).items())
    return {name for name, points in tracks if points.most > most_boxes}


def _parts(state: State, character: Character, blank: bool) -> list[CardPart]:
    return [game.party_card(character, blank) for game in views_of(state)]


def _tracks(character: Character, parts: Sequence[CardPart]) -> dict[str, Points]:
    tracks = {"HP": Points(character.hp, character.max_hp)}
    for part in parts:
        tracks |= part.tracks
    return tracks


def _card(state: State, character: Character, blank: bool, written: Container[str]) -> Card:
    """The tracks that are `written` have a line in place of boxes."""
    return Card(tuple(_card_blocks(state, with_auras(state, character), blank, written)), gap=1.5)


def _card_blocks(state: State, character: Character, blank: bool, written: Container[str]) -> Iterator[Block]:
    away = character.attendance if character.attendance != "present" else ""
    about = dotted(character.player, character.species, f"own Tier {character.tier}" * has_own_tiers(state.party), away)
    name = Text(style="heading", lead=character.name, aside=about)
    parts = _parts(state, character, blank)
    figures = (figure for part in parts for figure in part.figures)
    belongings = (figure for part in parts for figure in part.belongings)
    numbers = Text(dotted(*figures, f"Initiative {signed(character.initiative)}", *belongings), "rule")
    who = Stack((name, numbers, *(line for part in parts for line in part.lines)), gap=1.5)
    yield Row((portrait_of(character), who), (33, REST), gap=6, middle=True)
    for track, points in _tracks(character, parts).items():
        now, most = points.now, points.most
        cells = (
            Text(track, motif=track.lower()),
            Text(out_of(now, most, blank), "strong"),
            Lines(pitch=10) if track in written else tally(now, most, blank, _WIDE_BOXES, size=5.6),
        )
        yield Row(cells, (53, 31, REST), gap=2, middle=True)
    for part in parts:
        yield from part.foot
    if carried := carried_in_words(state, character, blank):
        yield Text(carried, "small", lead="Carries:")
    if not blank and (conditions := conditions_of(state, character)):
        yield Text(conditions, "small", lead="Now:")
