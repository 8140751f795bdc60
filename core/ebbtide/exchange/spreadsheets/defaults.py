"""What someone was given because the sheet did not say, and what it said that the rules cannot use."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from ebbtide.exchange.spreadsheets.cells import Choice, Number, Rank, quoted
from ebbtide.exchange.spreadsheets.columns import EXPORTED, Column, Kind, titled
from ebbtide.exchange.spreadsheets.rows import shown
from ebbtide.exchange.spreadsheets.sheet_fields import Listed, fields_of
from ebbtide.model.enemy import Enemy, types_listed
from ebbtide.model.item import WeaponDice
from ebbtide.model.library import library_of
from ebbtide.model.names import some
from ebbtide.model.state import State
from ebbtide.model.value import Path


def idle_guards(state: State, entities: Sequence[Listed]) -> Iterator[str]:
    """Name the resistances and the like that have a qualifier, such as `cold 5`, and so match no damage type."""
    owners: dict[str, list[str]] = defaultdict(list)
    for one in entities:
        # An enemy's other vulnerabilities are meant as hints.
        is_enemy = isinstance(one, Enemy)
        suffered = (word for word in one.vulnerable if not is_enemy or any(map(str.isdigit, word)))
        for word in dict.fromkeys((*one.resist, *one.immune, *suffered)):
            owners[word].append(one.name)
    library = library_of(state)
    idle = [
        word for word in owners if not (types_listed(word) or word in library.damage_words or library.condition(word))
    ]
    if idle:
        named = some([f"{quoted(word)} ({some(owners[word], 2)})" for word in idle], 8)
        yield f"Kept as written, but changing no damage, since only a plain type such as 'cold' does: {named}."


class Defaults:
    """Is told of each new row, and then words the defaults that went in. `blank` is what each started as."""

    def __init__(self, state: State, kind: Kind, blank: Listed) -> None:
        maxima = {column.most for column in EXPORTED[kind]}
        fields, self.damage = fields_of(blank), titled(kind, "Damage")
        self.values = {
            column: str(shown(fields, column, state.party.tier))
            for column in EXPORTED[kind]
            if isinstance(column.form, Number | Rank | Choice)
            and column.is_in(state)
            # Hardly any sheet has a speed, and it counts only on a map.
            and not (column.record or column.path in (*maxima, ("speed",)))
        }
        self.paths = frozenset(column.path for column in self.values)
        self.values[self.damage] = blank.attacks[0].damage if isinstance(blank, Enemy) else WeaponDice().damage
        self.names: dict[frozenset[Path], list[str]] = defaultdict(list)
        self.unarmed: list[str] = []

    def add(self, entity: Listed, given: Collection[Path], with_dice: int) -> None:
        """`with_dice` is how many of its attacks or weapons were given their damage."""
        arms = entity.attacks if isinstance(entity, Enemy) else entity.weapons
        missing = self.paths.difference(given)
        self.names[missing | {self.damage.path} if len(arms) > with_dice else missing].append(entity.name)
        if isinstance(entity, Enemy) and not arms:
            self.unarmed.append(entity.name)

    def remarks(self) -> Iterator[str]:
        for_all = [one for one in self.values if self.names and all(one.path in paths for paths in self.names)]
        if for_all:
            yield f"Not given, so the defaults went in: {self._worded(for_all)}."
        columns: dict[tuple[str, ...], list[Column]] = defaultdict(list)
        for column in self.values:
            names = tuple(name for paths, group in self.names.items() if column.path in paths for name in group)
            if names and column not in for_all:
                columns[names].append(column)
        for names, alike in columns.items():
            yield f"Not given for {some(names, 4)}, so the default went in: {self._worded(alike)}."
        if self.unarmed:
            yield f"No attack was found for {some(self.unarmed, 4)}."

    def _worded(self, columns: list[Column]) -> str:
        """`HP 10, Damage 1d6; 0 for Armor and Accuracy`."""
        zeros = [one.title for one in columns if self.values[one] == "0"]
        others = [f"{one.title} {self.values[one]}" for one in columns if self.values[one] != "0"]
        rest = f"0 for {some(zeros, 5, 'other numbers')}" if zeros else ""
        return "; ".join(filter(None, (", ".join(others), rest)))
