"""The character summary: one page that a player can play from with a pencil. It holds none of the GM's secrets."""

from collections.abc import Iterator

from ebbtide.model.character import Character, DwindleSheet
from ebbtide.model.names import signed
from ebbtide.model.purse import in_order
from ebbtide.model.state import State
from ebbtide.model.visible import known_goods, visible_goods
from ebbtide.views.sheets import summary_dwindle, summary_tidal
from ebbtide.views.sheets.blocks import REST, Block, Boxes, Lines, Portrait, Row, Sheet, Stack, Text, Tile
from ebbtide.views.sheets.parts import (
    campaign_line,
    conditions_of,
    dotted,
    grid,
    in_columns,
    notes,
    out_of,
    section,
    sheet,
    tally,
    title_of,
)

_MOST_HP_BOXES = 120
_BLANK_HP_BOXES = 30
# Past this, empty slots are counted in the heading and not ruled.
_MOST_EMPTY_SLOTS = 12


def character_summary(state: State, character: Character, blank: bool = False) -> Sheet:
    """With `blank`, what is spent in play is left for the pencil: HP, points, ranks, Trauma and the purse."""
    return sheet(state, character.name, _blocks(state, character, blank, named=True), _most_zoom(state))


def blank_summary(state: State) -> Sheet:
    """A sheet for a character who is yet to be made, under this campaign's rules."""
    nobody = Character(0, "", dwindle=DwindleSheet(slots=state.rules.dwindle.item_slots))
    return sheet(state, "Character", _blocks(state, nobody, blank=True, named=False), _most_zoom(state))


def _most_zoom(state: State) -> float:
    return 1.25 if not state.plays("tidal") else 1.06 if state.plays("dwindle") else 1.12


def _blocks(state: State, character: Character, blank: bool, named: bool) -> Iterator[Block]:
    yield _head(state, character, blank, named)
    if state.plays("tidal"):
        yield from summary_tidal.blocks(state, character, blank, named)
    if state.plays("dwindle"):
        yield from summary_dwindle.blocks(state, character, blank, named)
    columns: list[Block] = [_items(state, character), _purse(state, character, blank)]
    if state.plays("dwindle"):
        columns.append(summary_dwindle.ties(state, character))
    yield Row(tuple(columns), (0.27, 0.29, REST) if state.plays("dwindle") else ())
    yield notes(character.notes)


def _head(state: State, character: Character, blank: bool, named: bool) -> Row:
    figures = {"Initiative": signed(character.initiative)}
    if state.plays("tidal"):
        tidal = character.tidal
        figures |= {"Accuracy": signed(tidal.accuracy), "Evasion": str(tidal.evasion), "Armor": str(tidal.armor)}
    tiles = [Tile(label, value if named else "") for label, value in figures.items()]
    who: Block
    hp: Block
    if named:
        player = f"played by {character.player}" if character.player else ""
        facts = Text(dotted(character.species, f"Tier {character.tier}", player), aside=campaign_line(state))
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
            (Text(out_of(character.hp, character.max_hp, blank) if named else "", "heading", lead="HP"), hp),
            (66, REST),
            gap=4,
            middle=True,
        ),
    ]
    if not state.plays("tidal") and character.stats:
        lines.append(Text(dotted(*(f"{stat} {signed(bonus)}" for stat, bonus in sorted(character.stats.items())))))
    if not blank and (conditions := conditions_of(state, character)):
        lines.append(Text(conditions, lead="Now:"))
    return Row(
        (Portrait(character.portrait, character.name[:1].upper()), Stack(tuple(lines), gap=7)), (62, REST), gap=10
    )


def _items(state: State, character: Character) -> Stack:
    if not state.plays("dwindle"):
        carried = [[item.name] for item in character.items]
        return section("Items", grid(carried, least=max(5, len(carried) + 1)))
    slots = character.dwindle.slots
    kept = ["Armor"] * (character.dwindle.ranks["armor"].bought > 0)
    kept += [item.name for item in character.items if not item.prepared]
    kept += [""] * min(slots - len(kept), _MOST_EMPTY_SLOTS)
    rows: list[list[str | Block]] = [[str(slot) if slot <= slots else "+", name] for slot, name in enumerate(kept, 1)]
    rows += [["", Text(item.name, aside="prepared")] for item in character.items if item.prepared]
    used = f"{character.slots_used} of {slots} slots" if character.id else f"{slots} slots"
    return section("Items", grid(rows, (10, REST), styles=("label",)), aside=used)


def _purse(state: State, character: Character, blank: bool) -> Stack:
    """Every good of the games has a place, so that there is somewhere to write what is won."""
    held = dict.fromkeys(known_goods(state), 0) | visible_goods(state, character.purse)
    goods = [(name, "" if blank or not count else str(count)) for name, count in in_order(held)]
    if len(goods) <= 5:
        return section("Purse", grid(goods, (REST, 36), styles=("body", "strong"), least=6))
    rows = max(10, len(goods) + len(goods) % 2)
    return section("Purse", in_columns(grid(goods, (REST, 20), styles=("small", "strong"), least=rows), gap=6))
