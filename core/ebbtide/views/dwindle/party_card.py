"""Dwindle on a character's card of the party sheet."""

from collections.abc import Iterator

from ebbtide.model.character import RESOURCES, Character
from ebbtide.model.names import counted
from ebbtide.model.state import State
from ebbtide.views.common.blocks import REST, Block, Row, Stack, Text
from ebbtide.views.common.game import CardPart
from ebbtide.views.common.page_parts import dotted, in_rows
from ebbtide.views.dwindle.summary import ladder_of, trauma_boxes


def card_part(state: State, character: Character, blank: bool, alone: bool) -> CardPart:
    own = character.dwindle
    figures = (f"{character.slots_used} of {own.slots} slots",) if alone else ()
    weapons = dotted(*(f"{one.name} {one.damage}{' (broken)' * one.broken}" for one in character.weapons))
    lines = (Text(weapons, "small"),) if alone and weapons else ()
    return CardPart(belongings=figures, lines=lines, foot=tuple(_foot(state, character, blank, alone)))


def _foot(state: State, character: Character, blank: bool, alone: bool) -> Iterator[Block]:
    rules, own = state.rules.dwindle, character.dwindle
    ladders = {one: ladder_of(state, character, one, blank) for one in own.all_ranks}
    dice = {
        name: rules.die_name(one.owned if one.rank is None else one.rank) if one.owned else "–"
        for name, one in ladders.items()
    }
    xp = Text("" if blank else str(own.xp), lead="XP", motif="xp")
    yield Row((Text("Trauma", motif="trauma"), trauma_boxes(character, blank), xp), (53, REST, 44), gap=2, middle=True)
    if alone:
        for pair in in_rows([(Text(one.title()), ladders[one]) for one in RESOURCES], 2):
            cells = tuple(Text(cell) if isinstance(cell, str) else cell for cell in pair)
            yield Row(cells, (35, REST, 46, REST), gap=4, middle=True)
        skills = (f"{skill} {rules.die_name(rank)}" for skill, rank in sorted(own.skills.items()) if rank)
        if knacks := dotted(*skills, *(f"{one.name} (rank {one.rank})" for one in own.abilities)):
            yield Text(knacks, "small")
    else:
        ranks = (Stack((Text(one.title(), "label"), Text(dice[one], "strong")), gap=0) for one in RESOURCES)
        yield Row(tuple(ranks), gap=2)
    marks = dotted(
        f"owes {counted(owed, 'check')}" if (owed := sum(one.owed for one in own.debts if not one.favour)) else "",
        *(f"owes {one.creditor} {one.favour}" for one in own.debts if one.favour and one.owed),
        *(f"{one.name} {dice[one.name]}" for one in own.resources),
    )
    if marks:
        yield Text(marks[0].upper() + marks[1:], "small")
