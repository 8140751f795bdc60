"""Dwindle's cells in the grid that takes an evening back from paper: ranks, Trauma, XP and debts."""

import re
from collections.abc import Iterator
from functools import partial

from ebbtide import limits
from ebbtide.model.bounds import check_number
from ebbtide.model.character import TRAUMA_BOXES, Character, resource_name
from ebbtide.model.names import counted, listed
from ebbtide.model.state import State
from ebbtide.model.story.people import as_known
from ebbtide.model.value import write
from ebbtide.moves.context import MoveContext
from ebbtide.moves.paper import Cell, Mention, check_named, name_among, names_begun, plain_signs, read_list, read_number
from ebbtide.refusal import Refusal
from ebbtide.rules.common.consequences import store
from ebbtide.rules.common.paper import number_cell
from ebbtide.rules.common.people import people
from ebbtide.rules.dwindle.debts import incur
from ebbtide.rules.dwindle.growth import with_ranks_fitted

_RANK_HINT = "Type the die, such as d6, or 0 if it is spent. -1 is one die down."
_TRAUMA_HINT = "Type the numbers of the full boxes, such as 1 4, or 0 for none. +4 fills box 4, and -1 clears box 1."
_DEBT_HINT = "Type +2 Pell or -1 Pell for checks, -Pell if all is settled, or Pell: a favour."


def sheet_cells(character: Character) -> Iterator[Cell]:
    who = character.id
    for resource in character.dwindle.all_ranks:
        shows, write_rank = partial(_die, who, resource), partial(_write_rank, who, resource)
        yield Cell(who, f"rank.{resource}", resource_name(resource), shows, write_rank, _RANK_HINT)
    yield Cell(who, "trauma", "Trauma", partial(_boxes, who), partial(_write_trauma, who), _TRAUMA_HINT)
    yield number_cell(who, "Healing", ("dwindle", "healing"))
    yield number_cell(who, "XP", ("dwindle", "xp"))


def debts_cell(who: int) -> Cell:
    def shows(state: State) -> str:
        debts = state.characters[who].dwindle.debts
        return ", ".join(f"{one.creditor} {one.in_words}" for one in debts if one.owed) or "none"

    def names(state: State) -> list[str]:
        return [*_creditors(state, who), *(one.name for one in people(state, {}))]

    def write_debts(table: MoveContext, text: str) -> None:
        # A favour is the GM's own words, commas and all, so it runs to a semicolon or the end.
        for part in text.split(";"):
            listing, colon, favour = part.partition(":")
            mentions = list(read_list(listing, names(table.state)))
            owed = mentions.pop() if colon and mentions else None
            for mention in mentions:
                _write_debt(table, who, mention)
            if colon:
                if not (owed and owed.name and favour.strip()) or owed.sign == "-" or owed.number is not None:
                    raise Refusal(_DEBT_HINT)
                incur(table, who, owed.name, favour.strip())

    return Cell(who, "debts", "Debts", shows, write_debts, _DEBT_HINT, names)


def _die(who: int, resource: str, state: State) -> str:
    character = state.characters[who]
    return (
        state.rules.dwindle.die_name(character.rank(resource, state.party.tier)) if character.owns(resource) else "none"
    )


def _write_rank(who: int, resource: str, table: MoveContext, text: str) -> None:
    before, tier, was = table.character(who), table.party.tier, _die(who, resource, table.state)
    dice = [table.rules.dwindle.die_name(rank) for rank in range(tier + 1)]
    had = before.rank(resource, tier)
    typed = text.lower()
    if f"d{typed}" in dice:
        if int(typed) <= tier:
            raise Refusal(f"'{typed}' could be d{typed}, or rank {typed}, which is {dice[int(typed)]}. Type the die.")
        typed = f"d{typed}"
    try:
        rank = dice.index(typed) if typed in dice else read_number(text, had, tier)
    except Refusal:
        can_be = listed(["0", *dice[1:]], "or")
        raise Refusal(f"At Tier {tier} it can be {can_be}, and '{text[:40]}' makes it none of those.") from None
    if rank != had:
        after = write(before, (*before.dwindle.path_to(resource), "now"), rank)
        store(table, before, with_ranks_fitted(table.state, before, after))
        table.announce(who, f"has {resource_name(resource)} at rank {rank}.", f"{was} → {dice[rank]}")


def _boxes(who: int, state: State) -> str:
    boxes = state.characters[who].dwindle.trauma
    return f"box {' '.join(map(str, boxes))}" if boxes else "none"


def _write_trauma(who: int, table: MoveContext, text: str) -> None:
    before, was = table.character(who), _boxes(who, table.state)
    typed = re.sub(r"box(es)?|[\s,]", "", plain_signs(text).lower())
    if not re.fullmatch(rf"0|none|([+-]?[1-{TRAUMA_BOXES}])+", typed):
        raise Refusal(f"The boxes are 1 to {TRAUMA_BOXES}. {_TRAUMA_HINT}")
    boxes = set(before.dwindle.trauma) if typed[0] in "+-" else set()
    for sign, box in re.findall(r"([+-]?)([1-9])", typed):
        if sign and (int(box) in boxes) == (sign == "+"):
            raise Refusal(f"Box {box} is already {'full' if sign == '+' else 'empty'}. {_TRAUMA_HINT}")
        boxes = boxes - {int(box)} if sign == "-" else boxes | {int(box)}
    if boxes != set(before.dwindle.trauma):
        after = write(before, ("dwindle", "trauma"), tuple(sorted(boxes)))
        now = _boxes(who, table.state.with_combatants([after]))
        table.announce(who, f"has {counted(len(boxes), 'Trauma')}.", f"{was} → {now}")
        store(table, before, after)


def _creditors(state: State, who: int) -> list[str]:
    return list(dict.fromkeys(one.creditor for one in state.characters[who].dwindle.debts if one.owed))


def _write_debt(table: MoveContext, who: int, mention: Mention) -> None:
    """The oldest debt is repaid first. A favour is settled only along with everything else."""
    check_named(mention, "+2 Pell")
    creditor, creditors = as_known(table.state, mention.name), _creditors(table.state, who)
    if mention.sign == "-" or mention.number == 0 or (not mention.sign and names_begun(creditor, creditors)):
        creditor = name_among(creditor, creditors, f"{table[who].name} owes {creditor[:40]} nothing.")
    if mention.number is None and mention.sign != "-":
        raise Refusal(f"How much is owed to {creditor[:40]}? {_DEBT_HINT}")
    settles = mention.number is None or (not mention.sign and not mention.number)
    debts = enumerate(table.character(who).dwindle.debts)
    due = {at: one for at, one in debts if one.creditor == creditor and one.owed and (settles or not one.favour)}
    owed = sum(one.owed for one in due.values())
    left = 0 if settles else mention.applied_to(owed)
    if left < 0:
        raise Refusal(f"{table[who].name} owes {creditor} only {counted(owed, 'check')}.")
    if left > owed:
        check_number("A debt", left - owed, 1, limits.WEALTH_CHECKS)
        incur(table, who, creditor, left - owed)
    elif left < owed:
        to_repay = owed - left
        for index, debt in due.items():
            paid = min(debt.owed, to_repay)
            table.write(who, ("dwindle", "debts", index, "repaid"), debt.repaid + paid)
            to_repay -= paid
        table.announce(who, f"repays {creditor}: {f'{left} still owed' if left else 'paid off'}.")
