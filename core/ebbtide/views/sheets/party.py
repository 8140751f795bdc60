"""The party sheet: a card for each character, eight to a page."""

from collections.abc import Iterator, Sequence

from ebbtide.model.character import Character, Points
from ebbtide.model.names import counted, signed
from ebbtide.model.purse import described
from ebbtide.model.state import State
from ebbtide.model.visible import visible_goods
from ebbtide.views.common.blocks import REST, Block, Card, Row, Sheet, Stack, Text
from ebbtide.views.common.page_parts import dotted, masthead, notes, out_of, portrait_of, tally
from ebbtide.views.registry import views_of
from ebbtide.views.sheets.conditions import conditions_of
from ebbtide.views.sheets.credit import sheet

_MOST_BOXES = 40


def party_sheet(state: State, characters: Sequence[Character], blank: bool = False) -> Sheet:
    party = state.party
    growth = (fact for game in views_of(state) for fact in game.party_facts())
    stash = Text("" if blank else described(visible_goods(state, party.stash), " · "), lead="Stash", motif="stash")
    cards: list[Block] = [Card(tuple(_card(state, character, blank)), gap=1.5) for character in characters]
    cards += [Text()] * (len(cards) % 2)
    rows = Stack(tuple(Row(pair, gap=6) for pair in zip(cards[::2], cards[1::2], strict=True)), gap=6)
    head = masthead(state, "The party", counted(len(characters), "character"), *growth)
    return sheet(state, "The party", (Stack((head, stash)), rows, notes()), most_zoom=1.06)


def _card(state: State, character: Character, blank: bool) -> Iterator[Block]:
    away = character.attendance if character.attendance != "present" else ""
    about = dotted(character.player, character.species, f"own Tier {character.tier}", away)
    name = Text(style="heading", lead=character.name, aside=about)
    parts = [game.party_card(character, blank) for game in views_of(state)]
    figures = (figure for part in parts for figure in part.figures)
    belongings = (figure for part in parts for figure in part.belongings)
    numbers = Text(dotted(*figures, f"Initiative {signed(character.initiative)}", *belongings))
    who = Stack((name, numbers, *(line for part in parts for line in part.lines)), gap=1.5)
    yield Row((portrait_of(character), who), (33, REST), gap=6, middle=True)
    tracks = {"HP": Points(character.hp, character.max_hp)}
    for part in parts:
        tracks |= part.tracks
    for track, points in tracks.items():
        now, most = points.now, points.most
        cells = (
            Text(track, motif=track.lower()),
            Text(out_of(now, most, blank), "strong"),
            tally(now, most, blank, _MOST_BOXES, size=5.6),
        )
        yield Row(cells, (53, 31, REST), gap=2, middle=True)
    for part in parts:
        yield from part.foot
    if not blank and (conditions := conditions_of(state, character)):
        yield Text(conditions, "small", lead="Now:")
