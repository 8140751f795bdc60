"""Dwindle on a character's card of the party sheet."""

from collections.abc import Iterator

from ebbtide.model.character import RESOURCES, Character
from ebbtide.model.names import counted
from ebbtide.model.state import State
from ebbtide.views.common.blocks import REST, Block, Ladder, Row, Stack, Text
from ebbtide.views.common.game import CardPart
from ebbtide.views.common.page_parts import dotted


def card_part(state: State, character: Character, blank: bool, alone: bool) -> CardPart:
    own = character.dwindle
    figures = (f"{own.xp} XP", f"{character.slots_used} of {own.slots} slots") if alone else ()
    weapons = dotted(*(f"{one.name} {one.damage}{' (broken)' * one.broken}" for one in character.tidal.weapons))
    lines = (Text(weapons, "small"),) * bool(alone and weapons)
    return CardPart(belongings=figures, lines=lines, foot=tuple(_ranks(state, character, blank, alone)))


def _ranks(state: State, character: Character, blank: bool, alone: bool) -> Iterator[Block]:
    rules, own = state.rules.dwindle, character.dwindle
    owned = {resource: character.full_rank(resource, state.party.tier) for resource in own.all_ranks}
    now = {resource: character.rank(resource, state.party.tier) for resource in own.all_ranks}
    marks = dotted(
        f"Trauma in box {', '.join(map(str, own.trauma))}" if own.trauma and not blank else "",
        f"owes {counted(owed, 'check')}" if (owed := sum(one.owed for one in own.debts if not one.favour)) else "",
        *(f"owes {one.creditor} {one.favour}" for one in own.debts if one.favour and one.owed),
        *(f"{one.name} {rules.die_name((owned if blank else now)[one.name])}" for one in own.resources),
    )
    if not alone:
        dice = {one: rules.die_name((owned if blank else now)[one]) if owned[one] else "–" for one in RESOURCES}
        cells = (Stack((Text(one.title(), "label"), Text(die, "strong")), gap=0) for one, die in dice.items())
        yield Row(tuple(cells), gap=2)
    else:
        ladders = [(one.title(), Ladder(rules.rank_dice, owned[one], None if blank else now[one])) for one in RESOURCES]
        skills = [f"{skill} {rules.die_name(rank)}" for skill, rank in sorted(own.skills.items()) if rank]
        knacks = Text("\n".join([*skills, *(ability.name for ability in own.abilities)]), "small")
        table = Stack(tuple(Row((Text(name), ladder), (46, REST), gap=2, middle=True) for name, ladder in ladders), 0.5)
        yield Row((table, knacks), (148, REST), gap=8)
    if marks:
        yield Text(marks[0].upper() + marks[1:], "small")
