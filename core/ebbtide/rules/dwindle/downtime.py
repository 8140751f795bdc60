"""What each character could see to between adventures."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from ebbtide.model.character import Character, resource_name
from ebbtide.model.names import counted
from ebbtide.model.purse import LOOT
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Call, Moves, call
from ebbtide.rules.dwindle.debts import next_due

MOVES = Moves("Time")
Errand = Literal["repair", "buy", "repay", "heal"]


class Chore(Struct, frozen=True):
    """What wants doing, and the move that does it, as a button would put it."""

    errand: Errand
    what: str
    verb: str
    call: Call


def chores_of(state: State, character: Character) -> Iterator[Chore]:
    rules, tier, sheet, who = state.rules.dwindle, state.party.tier, character.dwindle, character.id
    for resource in sheet.all_ranks:
        rank, full = character.rank(resource, tier), character.full_rank(resource, tier)
        what = f"{resource_name(resource)} {rank} of {full}"
        if rank < full and resource == "class":
            yield Chore("heal", what, "Rest", call("short rest", who=(who,)))
        elif rank < full and resource == "armor":
            yield Chore("repair", what, f"{rules.repair_cost} {LOOT}", call("repair", who=who))
        elif rank < full:
            key = resource if resource in sheet.ranks else f"resource:{resource}"
            yield Chore("buy", what, f"{rules.rank_xp} XP", call("upgrade", who=who, resource=key))
    for index, weapon in enumerate(character.weapons if len(state.party.games) == 1 else ()):
        if weapon.broken:
            yield Chore("repair", f"{weapon.name}, broken", "Mend", call("mend", who=who, weapon=index))
    if sheet.xp >= rules.rank_xp:
        yield Chore("buy", f"{sheet.xp} XP to spend", "Buy…", call("upgrade", who=who))
    for index in next_due(sheet.debts):
        debt = sheet.debts[index]
        yield Chore("repay", f"{debt.in_words} to {debt.creditor}", "Repay", call("repay", who=who, index=index))
    if character.hp < character.max_hp:
        yield Chore("heal", f"HP {character.hp} of {character.max_hp}", "Heal…", call("heal", who=(who,)))
    if sheet.trauma:
        what = f"{counted(len(sheet.trauma), 'Trauma')}, {sheet.healing} of {rules.healing_fills_at}"
        yield Chore("heal", what, "Tend…", call("healing", who=who))


@MOVES.add("downtime", "List what downtime allows", yields=True)
def downtime(table: MoveContext) -> None:
    table.title = "Downtime"
    table.say(0, "Downtime.")
    for character in table.state.present:
        errands: dict[str, list[str]] = {}
        for chore in chores_of(table.state, character):
            errands.setdefault(chore.errand, []).append(chore.what)
        listing = " · ".join(f"{errand.title()}: {'; '.join(things)}" for errand, things in errands.items())
        table.say(character.id, "has things to see to." if errands else "has nothing to see to.", listing)
