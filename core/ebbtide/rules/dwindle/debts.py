"""Debts in Wealth checks, and favours in words."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from ebbtide import limits
from ebbtide.model.character import Debt
from ebbtide.model.names import counted
from ebbtide.model.state import State
from ebbtide.model.story.people import as_known
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Name, Number, Pick, Text
from ebbtide.moves.questions import Option, Positional
from ebbtide.moves.words import EXACT, Word, matches, spelled
from ebbtide.refusal import Refusal
from ebbtide.rules.common.people import people
from ebbtide.rules.common.targets import CHARACTER
from ebbtide.rules.dwindle.check import spend_checks

MOVES = Moves("Wealth")
_CHECKS = Number(name="checks", label="Checks", least=1, most=limits.WEALTH_CHECKS, optional=True)
_IN_CHECKS = re.compile(r"([+\-−]?[0-9]+)( checks?)?", re.IGNORECASE)


class _Creditor(Name, frozen=True, kw_only=True):
    """A new name ends at a number, a quote or `a favour`. One that is known, and typed in full, ends by itself."""

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        for match in matches(words, people(state, args)):
            if match.closeness == EXACT:
                return super().read(words[: match.length], state, args, keywords)
        end = next((at for at, word in enumerate(words) if at and word.plain in ("favour", "favor")), len(words))
        end -= 1 < end < len(words) and words[end - 1].plain == "a"
        return super().read(words[:end], state, args, keywords)


class _Owed(Text, frozen=True, kw_only=True):
    """A number of checks, or else a favour."""

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        return self.parse(spelled(words), state), len(words)

    def parse(self, text: str, state: State) -> Any:
        checks = _IN_CHECKS.fullmatch(text.strip())
        return _CHECKS.parse(checks[1], state) if checks else super().parse(text, state)


@MOVES.add(
    "owes",
    "Owe a debt or favour",
    _Creditor(name="creditor", label="Who is owed?", suggestions=people, is_a_person=True),
    _Owed(name="owed", label="How many checks, or what favour?"),
    actor=CHARACTER,
    yields=True,
)
def incur(table: MoveContext, who: int, creditor: str, owed: int | str) -> None:
    creditor = as_known(table.state, creditor)
    checks, favour = (owed, "") if isinstance(owed, int) else (1, owed)
    debt = Debt(creditor, checks, session=table.party.session, favour=favour)
    table.write(who, ("dwindle", "debts"), (*table.character(who).dwindle.debts, debt))
    in_all = _checks_owed(table, who, creditor)
    more = f"{counted(in_all, 'check')} in all" if in_all > checks and not favour else ""
    table.announce(who, f"owes {creditor} {debt.in_words}.", more)


def _checks_owed(table: MoveContext, who: int, creditor: str) -> int:
    debts = table.character(who).dwindle.debts
    return sum(one.owed for one in debts if one.creditor == creditor and not one.favour)


def next_due(debts: Sequence[Debt]) -> list[int]:
    """The indexes of those that can be repaid: the oldest debt to each creditor, and the oldest favour."""
    oldest = {(one.creditor, bool(one.favour)): index for index, one in reversed(list(enumerate(debts))) if one.owed}
    return sorted(oldest.values())


def _debts(state: State, args: Args) -> list[Option]:
    debtor = state.characters.get(args.get("who", 0))
    due = {index: debtor.dwindle.debts[index] for index in next_due(debtor.dwindle.debts)} if debtor else {}
    # A name means one debt, so beside checks that are owed, a favour needs the word.
    in_checks = {debt.creditor for debt in due.values() if not debt.favour}
    return [
        Positional(
            index, debt.creditor + " favour" * bool(debt.favour and debt.creditor in in_checks), f"{debt.in_words} owed"
        )
        for index, debt in due.items()
    ]


_DEBT = Pick(name="index", label="Which debt?", options=_debts, noun="creditor", none="They owe nothing.")


@MOVES.add("repay", "Repay a debt", _DEBT, _CHECKS, actor=CHARACTER)
def repay(table: MoveContext, who: int, index: int, checks: int = 0) -> None:
    debt = table.character(who).dwindle.debts[index]
    table.title = f"{table[who].name} repays {debt.creditor}"
    if debt.favour and checks:
        raise Refusal(f"{table[who].name} owes {debt.creditor} a favour, and no checks.")
    if debt.favour:
        table.write(who, ("dwindle", "debts", index, "repaid"), debt.checks)
        table.announce(who, f"is square with {debt.creditor}.", debt.favour)
        return
    if checks > debt.owed:
        raise Refusal(f"{table[who].name} owes {debt.creditor} only {debt.in_words}.")
    run, change = spend_checks(table, who, "wealth", checks or debt.owed)
    table.write(who, ("dwindle", "debts", index, "repaid"), debt.repaid + run.checks)
    owed = _checks_owed(table, who, debt.creditor)
    left = f"{owed} still owed" if owed else "paid off"
    table.announce(who, f"repays {debt.creditor} {counted(run.checks, 'check')}: {left}.", change)


@MOVES.add("forgive", "Forgive a debt", _DEBT, actor=CHARACTER)
def forgive(table: MoveContext, who: int, index: int) -> None:
    debt = table.character(who).dwindle.debts[index]
    table.write(who, ("dwindle", "debts", index, "repaid"), debt.checks)
    table.announce(who, f"no longer owes {debt.creditor} {debt.in_words}.")
