"""What a recap tells of the sheets: harm, treasure and forgings as they came, and growth and debts in all."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import zip_longest

from msgspec.structs import replace

from ebbtide.model.character import Character, Debt, resource_name
from ebbtide.model.entry import Entry
from ebbtide.model.holdings import counts_of
from ebbtide.model.names import caseless, counted, listed
from ebbtide.model.purse import Purse, added, described
from ebbtide.model.state import State
from ebbtide.model.tiers import has_own_tiers

# These write a sheet in by hand, which is bookkeeping and not something that happened.
BY_HAND = ("edit", "bring in", "set")
_FINDS = ("loot", "treasure take", "award", "gets", "from paper")


def changed_characters(before: State, after: State) -> list[tuple[Character, Character]]:
    if before.characters is after.characters:
        return []
    return [(was, one) for one in after.roster if (was := before.characters.get(one.id)) and was != one]


def sheet_lines(before: State, entry: Entry, after: State, in_a_fight: bool) -> Iterator[str]:
    """Yield what one move did to the characters that is worth telling where it happened."""
    for was, one in changed_characters(before, after):
        yield from _harm(was, one, in_a_fight)
        if entry.move in ("mission", "unjam"):
            yield from _repairs(was, one)
        if entry.move in _FINDS:
            yield from _items(was, one, "took")
        if entry.move == "from paper":
            yield from _items(one, was, "parted with")
        if entry.move == "purchase":
            yield from _items(was, one, "bought")
        if entry.move == "buy" and (bought := one.dwindle.possessions[len(was.dwindle.possessions) :]):
            yield f"{one.name} bought {listed(bought)}."
    if entry.move == "forge":
        yield from _forging(before, entry, after)
    elif entry.move not in (*BY_HAND, "save"):
        yield from _contacts(before, after)


def goods_found(before: State, entry: Entry, after: State) -> Purse:
    return added(_goods(after), _goods(before), -1) if entry.move in _FINDS else {}


class Totals:
    """Levels, XP, lost ranks and debts over a whole game session, so that each is told once."""

    def __init__(self) -> None:
        self._tiers: dict[int, int] = {}
        self._group_tier = 0
        self._xp = Counter[int]()
        # By character and resource: the rank before its first loss, and its lowest since.
        self._ranks: dict[tuple[int, str], tuple[int, int]] = {}
        # By character, creditor and favour: the checks that were newly owed, and those that were settled.
        self._owed, self._settled = Counter[tuple[int, str, str]](), Counter[tuple[int, str, str]]()

    def add(self, before: State, entry: Entry, after: State) -> None:
        tier = after.party.tier
        if entry.move == "raise tier":
            self._group_tier = tier
        for was, one in changed_characters(before, after) if entry.move not in BY_HAND else ():
            if one.tier > was.tier and has_own_tiers(after.party):
                self._tiers[one.id] = one.tier
            self._xp[one.id] += max(0, one.dwindle.xp - was.dwindle.xp)
            for resource in (name for name in was.dwindle.all_ranks if name in one.dwindle.all_ranks):
                had, has = was.rank(resource, tier), one.rank(resource, tier)
                if has < had:
                    first, lowest = self._ranks.get((one.id, resource), (had, has))
                    self._ranks[one.id, resource] = max(first, had), min(lowest, has)
            for old, new in zip_longest(was.dwindle.debts, one.dwindle.debts):
                if old is None:
                    self._owed[_key(one, new)] += new.checks
                elif new and new.owed < old.owed:
                    self._settled[_key(one, new)] += old.owed - new.owed

    def growth(self, ending: State) -> Iterator[str]:
        if self._group_tier:
            yield f"The group reached Tier {self._group_tier}."
        for tier, names in _by_number(ending, self._tiers):
            yield f"{listed(names)} reached Tier {tier}."
        for points, names in _by_number(ending, self._xp):
            yield f"{listed(names)} gained {points} XP{' each' if len(names) > 1 else ''}."

    def dwindled(self, ending: State) -> Iterator[str]:
        die = ending.rules.dwindle.die_name
        for one in ending.roster:
            ranks = {resource_name(resource): span for (who, resource), span in self._ranks.items() if who == one.id}
            losses = [f"{name} went from a {die(first)} to a {die(low)}" for name, (first, low) in ranks.items() if low]
            if spent := [name for name, (_, low) in ranks.items() if not low]:
                losses.append(f"{listed(spent)} ran out")
            if losses:
                yield f"{one.name}'s {listed(losses)}."

    def debts(self, ending: State) -> Iterator[str]:
        for one in ending.roster:
            for key, debt in {_key(one, debt): debt for debt in one.dwindle.debts}.items():
                left = sum(other.owed for other in one.dwindle.debts if _key(one, other) == key)
                if self._is_told(key):
                    yield f"{one.name} {_debt_in_words(debt, self._owed[key], self._settled[key], left)}."

    def without_debts_told(self, ending: State) -> State:
        """Return the state without the debts that `debts` tells of, so that no open thread repeats one."""

        def untold(one: Character) -> Character:
            debts = tuple(debt for debt in one.dwindle.debts if not self._is_told(_key(one, debt)))
            return replace(one, dwindle=replace(one.dwindle, debts=debts))

        return ending.with_combatants(map(untold, ending.roster))

    def _is_told(self, key: tuple[int, str, str]) -> bool:
        return key in self._owed or key in self._settled


def _key(debtor: Character, debt: Debt) -> tuple[int, str, str]:
    return debtor.id, caseless(debt.creditor), debt.favour


def _debt_in_words(debt: Debt, owed: int, settled: int, left: int) -> str:
    if not left:
        return f"is clear of the debt to {debt.creditor}"
    if debt.favour:
        return f"owes {debt.creditor} {replace(debt, repaid=0).in_words}"
    if not owed:
        return f"repaid {debt.creditor} {counted(settled, 'check')}, and still owes {left}"
    in_all = "" if left == owed else f", and now owes {left}"
    return f"went into debt to {debt.creditor}, for {counted(owed, 'check')}{in_all}"


def _by_number(state: State, numbers: Mapping[int, int]) -> list[tuple[int, list[str]]]:
    """Return each number above 0, from the highest, with the names of the characters who have it."""
    names: dict[int, list[str]] = {}
    for one in state.roster:
        if numbers.get(one.id):
            names.setdefault(numbers[one.id], []).append(one.name)
    return sorted(names.items(), reverse=True)


def _harm(was: Character, one: Character, in_a_fight: bool) -> Iterator[str]:
    if was.hp and not one.hp and not in_a_fight:
        yield f"{one.name} fell."
    if (traumas := len(one.dwindle.trauma) - len(was.dwindle.trauma)) > 0:
        yield f"{one.name} took {'a Trauma' if traumas == 1 else f'{traumas} Traumas'}."
    if one.attendance == "retired" != was.attendance:
        yield f"{one.name} left the story."


def _goods(state: State) -> Purse:
    held = state.party.goods
    for character in state.roster:
        held = added(held, character.goods)
    return held


def _items(was: Character, one: Character, verb: str) -> Iterator[str]:
    had, has = (Counter(counts_of((*sheet.weapons, *sheet.gear))) for sheet in (was, one))
    if new := has - had:
        yield f"{one.name} {verb} {listed(name if count == 1 else f'{count} × {name}' for name, count in new.items())}."


def _forging(before: State, entry: Entry, after: State) -> Iterator[str]:
    who = next((throw.who for throw in entry.throws if throw.label == "Forge"), 0)
    was, one = before.characters.get(who), after.characters.get(who)
    if was is None or one is None:
        return
    for old, new in zip(was.weapons, one.weapons, strict=False):
        if new.tier > old.tier:
            yield f"{one.name} forged {new.name} to Tier {new.tier}."
            return
        if new != old:
            yield f"{one.name} failed at the Forge, and {new.name} was {'Shattered' if new.shattered else 'Jammed'}."
            return
    lost = {name: count for name, count in added(_goods(before), _goods(after), -1).items() if count > 0}
    yield f"{one.name} failed at the Forge, and lost {described(lost) if lost else 'nothing'}."


def _repairs(was: Character, one: Character) -> Iterator[str]:
    for old, new in zip(was.weapons, one.weapons, strict=False):
        if old.shattered and not new.shattered:
            yield f"{one.name} completed the Recovery Mission for {new.name}."


def _contacts(before: State, after: State) -> Iterator[str]:
    for key, contact in after.contacts.items() if after.contacts is not before.contacts else ():
        is_new = key not in before.contacts or before.contacts[key].known_by != contact.known_by
        if is_new and (knower := after.characters.get(contact.known_by)):
            yield f"{knower.name} knows {contact.name}{f', at {contact.place}' if contact.place else ''}."
