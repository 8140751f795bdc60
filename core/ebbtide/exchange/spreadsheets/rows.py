"""Between one row of cells and one character or enemy. The work is done on its fields in JSON's terms."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

from ebbtide.dice.notation import parse_dice
from ebbtide.exchange import catalogue
from ebbtide.exchange.spreadsheets.attack_words import attacks_a_round, best_bonus, strikes_in
from ebbtide.exchange.spreadsheets.cells import (
    DASHES,
    ERROR,
    Dice,
    MadeIntoDate,
    Name,
    Points,
    Rank,
    Remarks,
    quoted,
    turned_into_date,
)
from ebbtide.exchange.spreadsheets.columns import ATTACKS_IN_WORDS, DAMAGE_TAKEN, NEW_RECORD, Column
from ebbtide.exchange.spreadsheets.grid import Row, cleaned
from ebbtide.exchange.spreadsheets.lists import Counts, Names, Powers, Types
from ebbtide.exchange.spreadsheets.loose_cells import name_and_dice, says_none, says_nothing
from ebbtide.exchange.spreadsheets.sheet_fields import Listed, fields_of, made_from
from ebbtide.model.changes import plain
from ebbtide.model.links import Spellings
from ebbtide.model.power import Power
from ebbtide.model.ruleset import Ruleset
from ebbtide.model.state import State
from ebbtide.model.value import Path
from ebbtide.refusal import Refusal

# A cell's value or None, what it was taken to mean if not just what it says, and what is wrong with it.
_Reading = tuple[Any, str, str]
_PLAIN_DICE = re.compile(r"(?!.*[0-9] *\()[-+*()%0-9 dDkhlm]*")
# How spreadsheets store the days from 2000 to 2060.
_DAYS = range(36_526, 58_441)


def value_at(fields: Any, path: Path) -> Any:
    """None where there is no such record or entry."""
    try:
        for step in path:
            fields = fields[step]
    except LookupError:
        return None
    return fields


def shown(fields: Any, column: Column, tier: int) -> str | int:
    """What an export has in this column."""
    value = value_at(fields, column.path)
    if value is None:
        return ""
    cell = column.form.show(min(value, tier) if _is_current_rank(column) else value)
    return cleaned(cell) if isinstance(cell, str) else cell


def read_cell(column: Column, text: str, rules: Ruleset) -> tuple[Any, str]:
    """Return the value, and the text that the cell was taken to mean if it could not be read as it stands."""
    try:
        return column.form.read(text, rules), ""
    except MadeIntoDate:
        raise
    except Refusal as refusal:
        if (meant := column.form.plainly(text)) is None:
            raise
        try:
            return column.form.read(meant, rules), meant
        except Refusal:
            raise refusal from None


def power_called(state: State) -> Callable[[str], str | None]:
    """Finds the name of a power in the library, or else in the catalogue."""
    library, ours = Spellings(state.powers.values()), Spellings(catalogue.entries(State()))
    return lambda typed: library.find(Power, typed) or ours.find(Power, typed)


def _is_blank(column: Column, text: str) -> bool:
    """Whether it is a way of leaving the cell empty. For a number, `none` is 0, and a note may say anything."""
    form = column.form
    if text in DASHES:
        return form.empty is None and not isinstance(form, Rank)
    if isinstance(form, Names | Counts | Dice) or (isinstance(form, Name) and column.record):
        return says_none(text)
    return form.empty is None and says_nothing(text)


def _is_current_rank(column: Column) -> bool:
    return bool(column.most) and isinstance(column.form, Rank)


class RowReader:
    """Lays rows over characters or enemies. `columns` pairs each column with its index in the sheet.

    With `skip_empty`, an empty cell erases nothing. With `forgiving`, a cell that cannot be read goes to the notes.
    """

    def __init__(
        self,
        state: State,
        columns: Sequence[tuple[int, Column]],
        all_columns: Sequence[Column],
        cap: bool,
        skip_empty: bool,
        forgiving: bool,
    ) -> None:
        self.rules, self.tier, self.cap = state.rules, state.party.tier, cap
        self.skip_empty, self.forgiving = skip_empty, forgiving
        # A whole Purse is laid down before a column for one currency.
        self.columns = sorted(columns, key=lambda placed: len(placed[1].path))
        self.index = {column.path: index for index, column in columns}
        self.pairs = [column for column in all_columns if column.most]
        self.records: dict[Path, list[Column]] = {}
        for _, column in columns:
            if column.record:
                self.records.setdefault(column.record, []).append(column)
        self._fields = {
            record: [one.numbered(int(record[-1]) + 1).path for one in all_columns if one.record[:-1] == record[:-1]]
            for record in self.records
        }
        self.top_rank = 0
        # What each cell of the last row was read as, by its index, where that is not just what it says.
        self.liberties: dict[int, str] = {}
        # Why each of its cells that went to the notes could not be read.
        self.odd: dict[int, str] = {}
        # The fields that it filled, and how many attacks or weapons it gave their damage.
        self.given: Collection[Path] = ()
        self.with_dice = 0
        self._attack_cells = [index for index, one in columns if one.record == ("attacks", 0) and one.vital]
        if ("attacks", 1) in self.records:
            self._attack_cells = []
        self._arms = [record for record in self.records if record[-2] in ("weapons", "attacks")]
        # A column holds few different cells, and each is read once.
        self._readings = [(index, column, dict[str, _Reading]()) for index, column in self.columns]
        self._padding = ("",) * (max(self.index.values(), default=0) + 1)
        self.power_called = power_called(state)

    def read(self, row: Row, base: Listed, new: bool) -> tuple[Listed | None, dict[int, str]]:
        """Return the result, or else what is wrong by the index of its column; -1 is the row as a whole."""
        fields = fields_of(base)
        problems: dict[int, str] = {}
        self.liberties, self.odd = {}, {}
        given = self._given(row, None if new else fields, problems)
        if self.forgiving and new and given.get(("hp",)) == 0 and ("max_hp",) not in given:
            del given["hp",]
            self.odd[self.index["hp",]] = "nobody can have a maximum of 0 HP."
        if not problems:
            self._settle_damage_taken(given, fields, problems)
            words = self._settle_attacks_in_words(row, given)
            if ("attacks",) not in given:
                self._settle_arms(row, given, fields, problems)
            self._keep_in_notes(row, given, fields, words)
            for column in self.pairs:
                now, most = given.get(column.path), given.get(column.most)
                if type(now) is type(most) is int and now <= most and not self.cap:
                    continue
                try:
                    self._settle_pair(column, given, fields, new)
                except Refusal as refusal:
                    problems[self.index.get(column.path, -1)] = str(refusal)
        if problems:
            return None, problems
        self.given = given
        self.with_dice = len(given.get(("attacks",), ())) or sum((*one, "damage") in given for one in self._arms)
        self._settle_records(row, given, fields)
        for path, value in given.items():
            holder = fields
            for step in path[:-1]:
                holder = holder[step]
            holder[path[-1]] = dict(value) if type(value) is dict else value
        return made_from(fields, base), {}

    def _given(self, row: Row, before: Any, problems: dict[int, str]) -> dict[Path, Any]:
        given: dict[Path, Any] = {}
        cells = row.cells + self._padding
        for index, column, readings in self._readings:
            text = cells[index]
            if self.skip_empty and not text:
                continue
            if before and (column.path == ("name",) or text == str(shown(before, column, self.tier))):
                # Kept exactly, even where a cell could not say all of it.
                if text:
                    given[column.path] = value_at(before, column.path)
                continue
            value, meant, problem = readings.get(text) or readings.setdefault(text, self._reading(column, text))
            if column.path in given and isinstance(column.form, Remarks):
                given[column.path] = "\n".join(filter(None, (given[column.path], value)))
            elif value is not None:
                is_more = column.path in given and isinstance(column.form, Types)
                given[column.path] = [*dict.fromkeys((*given[column.path], *value))] if is_more else value
            if meant:
                self.liberties[index] = meant
            elif problem:
                is_vital = column.path in (("name",), ("notes",), ("secrets",), ("powers",)) or ERROR.fullmatch(text)
                (self.odd if self.forgiving and not is_vital else problems)[index] = problem
        return given

    def _settle_attacks_in_words(self, row: Row, given: dict[Path, Any]) -> str:
        """Read all of an enemy's attacks from one cell, if there is such a cell. Return its words."""
        words, index = given.pop(ATTACKS_IN_WORDS.path, ""), self.index.get(ATTACKS_IN_WORDS.path, -1)
        strikes = strikes_in(words) if words else []
        for at in self._attack_cells if not strikes else ():
            cell = row.cell(at)
            if at in self.odd or (len(self._attack_cells) == 1 and len(cell) > 12):
                found = strikes_in(cell)
                if len(found) > 1 or (found and at in self.odd and len(self._attack_cells) == 1):
                    strikes, index, words = found, at, cell
        if strikes:
            for path in [path for path in given if path[0] == "attacks"]:
                del given[path]
            self.odd.pop(index, None)
            given["attacks",] = [plain(one.attack) for one in strikes]
            self.liberties[index] = ", ".join(f"{one.attack.name} {one.attack.damage}".strip() for one in strikes)
            if (bonus := best_bonus(strikes)) is not None:
                given.setdefault(("accuracy",), bonus)
            if (actions := attacks_a_round(strikes)) > 1 and ("actions",) not in given:
                given["actions",] = actions
                self.liberties[index] += f", in {actions} actions"
        return str(words)

    def _keep_in_notes(self, row: Row, given: dict[Path, Any], fields: Any, words: str) -> None:
        """Add the words of odd cells, unless an earlier import has."""
        if self.odd or words:
            notes = given.get(("notes",), fields["notes"])
            lines = [words, *(f"{one.title}: {row.cell(index)}" for index, one in self.columns if index in self.odd)]
            given["notes",] = "\n".join(filter(None, (notes, *(line for line in lines if line not in notes))))

    def _reading(self, column: Column, text: str) -> _Reading:
        if ERROR.fullmatch(text):
            return None, "", f"{quoted(text)} is a spreadsheet's error. Mend the formula, or type the value."
        if not text or (len(text) < 10 and _is_blank(column, text)):
            return column.form.empty, "empty" if text and text not in DASHES else "", ""
        try:
            value, meant = read_cell(column, text, self.rules)
            for known in value if isinstance(column.form, Powers) else ():
                known["name"] = self._power_meant(known["name"])
        except Refusal as refusal:
            return None, "", str(refusal)
        self.top_rank = max(self.top_rank, value if _is_current_rank(column) else 0)
        return value, meant, ""

    def _settle_damage_taken(self, given: dict[Path, Any], fields: Any, problems: dict[int, str]) -> None:
        """The one column for HP is then the maximum."""
        if (taken := given.pop(DAMAGE_TAKEN.path, None)) is None:
            return
        most = given.get(("max_hp",), given.get(("hp",), fields["max_hp"]))
        if isinstance(most, tuple) or taken > most:
            problems[self.index[DAMAGE_TAKEN.path]] = (
                "this does not fit with their HP. Is it damage that they have taken?"
            )
        else:
            given["hp",], given["max_hp",] = most - taken, most

    def _settle_arms(self, row: Row, given: dict[Path, Any], fields: Any, problems: dict[int, str]) -> None:
        """Dice in a weapon's name are its damage, and a word after the dice is their type."""
        for record in self._arms:
            name, damage, kind = ((*record, field) for field in ("name", "damage", "damage_type"))
            index = self.index.get(damage, -1)
            try:
                is_news = damage not in given and given.get(name) != value_at(fields, name)
                if is_news and (found := name_and_dice(given.get(name, ""))):
                    (given[name], given[damage]), index = found, self.index[name]
                    self.liberties[index] = ", dealing ".join(found)
            except Refusal as refusal:
                problems[self.index[name]] = str(refusal)
            text = given.get(damage, "")
            if text == value_at(fields, damage) or _PLAIN_DICE.fullmatch(text):
                continue
            parts = parse_dice(text).parts()
            if len(parts) == 1:
                given[damage] = str(parts[0][0])
                if parts[0][1] and not given.get(kind):
                    given[kind] = parts[0][1]
                if given[damage] != text and index not in self.liberties:
                    self.liberties[index] = given[damage] + f", of type {parts[0][1]}" * bool(parts[0][1])

    def _power_meant(self, typed: str) -> str:
        if name := self.power_called(typed):
            return name
        raise Refusal(f"the library has no power called {quoted(typed)}. Add it there first, or leave this column out.")

    def _settle_pair(self, column: Column, given: dict[Path, Any], fields: Any, new: bool) -> None:
        """Points and their maximum, or a rank and what was bought. Where they are new, either stands for both."""
        now: Any = given.get(column.path)
        most: Any = given.get(column.most)
        if now is None and most is None:
            return
        had = value_at(fields, column.path)
        new = new or had is None
        if isinstance(now, tuple):
            if most not in (None, now[1]):
                raise Refusal(f"this gives a maximum of {now[1]:,}, but the maximum's own column says {most:,}.")
            now, most = now
        elif most is None and isinstance(column.form, Points) and now in _DAYS and now != had:
            raise turned_into_date(str(now))
        if now is None:
            now = most if new else min(most, had)
            self.top_rank = max(self.top_rank, now if new and _is_current_rank(column) else 0)
        elif most is None:
            most = now if new else max(now, value_at(fields, column.most))
        if now > most and not _is_current_rank(column):
            raise Refusal(f"{now:,} is more than its maximum, which is {most:,}.")
        most = max(now, most)  # A rank that is held was bought.
        if self.cap and _is_current_rank(column) and now != had:
            now = min(now, self.tier)
        given[column.path], given[column.most] = now, most

    def _settle_records(self, row: Row, given: dict[Path, Any], fields: Any) -> None:
        """Move the cells of weapons and the like from `given` into their records, making and dropping records."""
        lists: dict[Path, dict[Any, Any]] = {}
        for path, columns in self.records.items():
            if path[:-1] in given:
                continue
            columns = [one for one in columns if self.index[one.path] not in self.odd] if self.odd else columns
            if path[:-1] not in lists:
                lists[path[:-1]] = dict(enumerate(value_at(fields, path[:-1])))
            records, start = lists[path[:-1]], NEW_RECORD[path[-2]]
            cells = {field[-1]: given.pop(field) for field in self._fields[path] if field in given}
            filled = [column for column in columns if self._says_something(row, column)]
            vital = [one for one in columns if one.vital and (row.cell(self.index[one.path]) or not self.skip_empty)]
            # Emptying the column that says what the record is drops it. An empty Damage alone leaves a weapon be.
            defining = "damage" if path[-2] == "attacks" else next(iter(start))
            if not any(column.vital for column in filled) and any(column.path[-1] == defining for column in vital):
                records.pop(path[-1], None)
            elif filled or path[-1] in records:
                record = start | records.get(path[-1], {}) | cells
                records[path[-1]] = record | {key: value for key, value in start.items() if not record[key]}
        for path, records in lists.items():
            value_at(fields, path[:-1])[path[-1]] = [records[index] for index in sorted(records)]

    def _says_something(self, row: Row, column: Column) -> bool:
        index = self.index[column.path]
        return row.cell(index) not in ("", *DASHES) and self.liberties.get(index) != "empty"
