"""The character summary, which a player can play from with a pencil. It holds none of the GM's secrets."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from ebbtide.model.character import Character, DwindleSheet
from ebbtide.model.names import signed
from ebbtide.model.state import State
from ebbtide.model.tiers import has_own_tiers
from ebbtide.views.common.blocks import GUTTER, INDENT, REST, Block, Boxes, Lines, Row, Sheet, Stack, Style, Text, Tile
from ebbtide.views.common.game import SummaryPart
from ebbtide.views.common.page_parts import band, campaign_line, dotted, notes, out_of, portrait_of, tally, title_of
from ebbtide.views.lowered_hp import with_lowered_hp
from ebbtide.views.player_copies import players_copy, with_players_library
from ebbtide.views.player_sight import without_the_unseen
from ebbtide.views.registry import views_of
from ebbtide.views.sheets.belongings import carried_in_words, item_lines, items_section, purse_section
from ebbtide.views.sheets.conditions import conditions_of
from ebbtide.views.sheets.credit import sheet
from ebbtide.views.sheets.powers import guard_lines, power_lines, powers_section, with_auras

Size = Literal["page", "half", "tent"]
_MOST_HP_BOXES = 120
_BLANK_HP_BOXES = 30
# A blank sheet spells its rolls out, which takes wider columns.
_BLANK_ZOOM = 0.96


def character_summary(state: State, character: Character, blank: bool = False, size: Size = "page") -> Sheet:
    """With `blank`, what is spent in play is left for the pencil: HP, points, ranks, Trauma and the purse."""
    state, character = with_players_library(state), players_copy(state, character)
    if size == "page":
        return _full_page(state, character.name, character, blank, named=True)
    parts = _parts(state, character, blank, named=True)
    carried = Text(carried_in_words(state, character, blank), lead="Carries", motif="items")
    lines = (carried, *item_lines(state, character.items), *power_lines(state, character))
    blocks = (
        _head(state, character, parts, blank, named=True, portrait=40),
        *(block for part in parts for block in part.brief),
        Stack(lines, gap=1),
        notes(),
    )
    far_side = (_name_card(character, parts),) if size == "tent" else ()
    return replace(sheet(state, character.name, blocks, 1.06), matched=True, half_page=True, far_side=far_side)


def blank_summary(state: State) -> Sheet:
    """A sheet for a character who is yet to be made, under this campaign's rules."""
    nobody = Character(0, "", dwindle=DwindleSheet(slots=state.rules.dwindle.item_slots))
    return _full_page(state, "Character", nobody, blank=True, named=False)


def _parts(state: State, character: Character, blank: bool, named: bool) -> list[SummaryPart]:
    return [game.summary(with_auras(state, character), blank, named) for game in views_of(state)]


def _full_page(state: State, title: str, character: Character, blank: bool, named: bool) -> Sheet:
    parts = _parts(state, character, blank, named)
    ties = (tie for part in parts for tie in part.ties)
    blocks = (
        _head(state, character, parts, blank, named, portrait=54),
        *(block for part in parts for block in part.blocks),
        *powers_section(state, character, blank),
        band(items_section(state, character, parts, blank), (purse_section(state, character, blank), *ties)),
        notes(character.notes),
    )
    most_zoom = min(part.most_zoom for part in parts) if named else _BLANK_ZOOM
    return replace(sheet(state, title, blocks, most_zoom), matched=True)


def _figures(character: Character, parts: list[SummaryPart]) -> dict[str, str]:
    figures = {"Initiative": signed(character.initiative)}
    for part in parts:
        figures |= part.figures
    return figures


def _head(state: State, character: Character, parts: list[SummaryPart], blank: bool, named: bool, portrait: int) -> Row:
    """The name has the left half of the page, and the figures the right. A few figures leave it more."""
    who = Row((portrait_of(character), _who(state, character, named)), (portrait, REST), gap=8, middle=True)
    tiles = [Tile(label, value if named else "") for label, value in _figures(character, parts).items()]
    tiles.append(Tile("Temp HP", str(character.temp_hp) if character.temp_hp and not blank else ""))
    most = character.max_hp if blank else _most_hp(state, character)
    hp = Text(out_of(character.hp, most, blank) if named else "", "heading", lead="HP", motif="hp")
    boxes = tally(character.hp, most, blank, _MOST_HP_BOXES) if named else Boxes(_BLANK_HP_BOXES)
    top = Row((who, Row(tuple(tiles), gap=4)), gap=GUTTER, middle=True)
    if len(tiles) < 4:
        top = Row((who, *tiles), (REST, *[48] * len(tiles)), gap=4, middle=True)
    track = Row((hp, boxes), (INDENT, REST), gap=0, middle=True)
    return Row((Stack((top, track, *_remarks(state, character, parts, blank)), gap=3),))


def _who(state: State, character: Character, named: bool) -> Stack:
    if not named:
        tier = [Lines(label="Tier")] if has_own_tiers(state.party) else []
        facts = Row((Lines(label="Species"), Lines(label="Player"), *tier), (REST, REST, 30)[: 2 + len(tier)], gap=6)
        return Stack((Lines(label="Name", pitch=20), facts), gap=8)
    player = f"played by {character.player}" if character.player else ""
    speed = f"speed {character.speed}" if character.speed != 1 else ""
    about = Text(dotted(character.species, f"character Tier {character.tier}" * has_own_tiers(state.party), speed))
    return Stack((title_of(character.name, 15), about, Text(dotted(player, campaign_line(state)), "small")), gap=0)


def _most_hp(state: State, character: Character) -> int:
    """Return their maximum as the conditions that the players know of lower it."""
    seen = without_the_unseen(state)
    return with_lowered_hp(seen, seen.characters.get(character.id, character)).max_hp


def _remarks(state: State, character: Character, parts: list[SummaryPart], blank: bool) -> Iterator[Block]:
    yield from (line for part in parts for line in part.lines)
    yield from guard_lines(state, character)
    if not blank and (conditions := conditions_of(state, character)):
        is_lowered = _most_hp(state, character) < character.max_hp
        yield Text(dotted(conditions, f"Max HP is lowered from {character.max_hp}" * is_lowered), lead="Now:")


def _name_card(character: Character, parts: list[SummaryPart]) -> Row:
    """What the rest of the table sees of a tent: who this is, and the numbers that the GM asks for."""
    style: Style = "banner" if len(character.name) <= 24 else "title"
    about = dotted(character.species, f"played by {character.player}" if character.player else "")
    figures = dotted(*(f"{label} {value}" for label, value in _figures(character, parts).items()))
    words = Stack((Text(lead=character.name, style=style), Text(about, "aloud"), Text(figures, "figure")), gap=6)
    return Row((portrait_of(character), words), (130, REST), gap=22, middle=True)
