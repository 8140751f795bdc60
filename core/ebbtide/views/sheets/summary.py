"""The character summary: one page that a player can play from with a pencil. It holds none of the GM's secrets."""

from ebbtide.model.character import Character, DwindleSheet
from ebbtide.model.names import signed
from ebbtide.model.purse import in_order
from ebbtide.model.state import State
from ebbtide.model.visible import known_goods, visible_goods
from ebbtide.views.common.blocks import REST, Block, Boxes, Lines, Row, Sheet, Stack, Text, Tile
from ebbtide.views.common.game import SummaryPart
from ebbtide.views.common.page_parts import (
    campaign_line,
    dotted,
    grid,
    in_columns,
    notes,
    out_of,
    portrait_of,
    section,
    tally,
    title_of,
)
from ebbtide.views.player_view import players_copy, with_players_library
from ebbtide.views.registry import views_of
from ebbtide.views.sheets.conditions import conditions_of
from ebbtide.views.sheets.credit import sheet
from ebbtide.views.sheets.powers import guard_lines, powers_section, with_auras

_MOST_HP_BOXES = 120
_BLANK_HP_BOXES = 30


def character_summary(state: State, character: Character, blank: bool = False) -> Sheet:
    """With `blank`, what is spent in play is left for the pencil: HP, points, ranks, Trauma and the purse."""
    return _summary(with_players_library(state), character.name, players_copy(state, character), blank, named=True)


def blank_summary(state: State) -> Sheet:
    """A sheet for a character who is yet to be made, under this campaign's rules."""
    nobody = Character(0, "", dwindle=DwindleSheet(slots=state.rules.dwindle.item_slots))
    return _summary(state, "Character", nobody, blank=True, named=False)


def _summary(state: State, title: str, character: Character, blank: bool, named: bool) -> Sheet:
    parts = [game.summary(with_auras(state, character), blank, named) for game in views_of(state)]
    items = next((part.items for part in parts if part.items), None) or _items(character)
    beside = [part.beside_purse for part in parts if part.beside_purse]
    blocks = (
        _head(state, character, parts, blank, named),
        *(block for part in parts for block in part.blocks),
        *powers_section(state, character, blank),
        Row((items, _purse(state, character, blank), *beside), (0.27, 0.29, *[REST] * len(beside)) if beside else ()),
        notes(character.notes),
    )
    return sheet(state, title, blocks, min(part.most_zoom for part in parts))


def _head(state: State, character: Character, parts: list[SummaryPart], blank: bool, named: bool) -> Row:
    figures = {"Initiative": signed(character.initiative)}
    for part in parts:
        figures |= part.figures
    tiles = [Tile(label, value if named else "") for label, value in figures.items()]
    who: Block
    hp: Block
    if named:
        player = f"played by {character.player}" if character.player else ""
        facts = Text(dotted(character.species, f"character Tier {character.tier}", player), aside=campaign_line(state))
        who = Stack((title_of(character.name), facts), gap=0)
        hp = tally(character.hp, character.max_hp, blank, _MOST_HP_BOXES, size=10)
    else:
        facts_to_fill = Row(
            (Lines(label="Species"), Lines(label="Player"), Lines(label="Tier")), (REST, REST, 38), gap=6
        )
        who = Stack((Lines(label="Name"), facts_to_fill), gap=6)
        hp = Boxes(_BLANK_HP_BOXES, size=10)
    lines: list[Block] = [
        Row((who, *tiles), (REST, *[42] * len(tiles)), gap=5, middle=True),
        Row(
            (
                Text(out_of(character.hp, character.max_hp, blank) if named else "", "heading", lead="HP", motif="hp"),
                hp,
            ),
            (78, REST),
            gap=4,
            middle=True,
        ),
    ]
    lines += [line for part in parts for line in part.lines]
    lines += guard_lines(state, character)
    if not blank and (conditions := conditions_of(state, character)):
        lines.append(Text(conditions, lead="Now:"))
    return Row((portrait_of(character), Stack(tuple(lines), gap=7)), (62, REST), gap=10)


def _items(character: Character) -> Stack:
    carried = [[item.in_words] for item in character.items]
    return section("Items", grid(carried, least=max(5, len(carried) + 1)))


def _purse(state: State, character: Character, blank: bool) -> Stack:
    """Every good of the games has a place, so that there is somewhere to write what is won."""
    held = dict.fromkeys(known_goods(state), 0) | visible_goods(state, character.purse)
    goods = [(name, "" if blank or not count else str(count)) for name, count in in_order(held)]
    if len(goods) <= 5:
        return section("Purse", grid(goods, (REST, 36), styles=("body", "strong"), least=6))
    rows = max(10, len(goods) + len(goods) % 2)
    return section("Purse", in_columns(grid(goods, (REST, 20), styles=("small", "strong"), least=rows), gap=6))
