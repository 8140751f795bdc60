"""The library's items as a spreadsheet, a row each, and what importing such a sheet would do."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.exchange.intake import Intake
from ebbtide.exchange.spreadsheets.cells import DASHES, ERROR, Dice, Name, Number, Text, Tick, quoted
from ebbtide.exchange.spreadsheets.furniture import LIKE_TOTALS
from ebbtide.exchange.spreadsheets.grid import TOP_ROWS, Grid, Row, cleaned, too_many_rows
from ebbtide.exchange.spreadsheets.headings import heading_key
from ebbtide.exchange.spreadsheets.lists import Names, joined
from ebbtide.exchange.spreadsheets.loose_cells import says_none
from ebbtide.model.arrivals import with_its_conditions
from ebbtide.model.invariants import check_entity
from ebbtide.model.item import Item, ItemPrice, WeaponDice
from ebbtide.model.library import library_of
from ebbtide.model.names import caseless, counted, listed, one_named, some
from ebbtide.model.power import PERIODS, Condition, Power, Uses
from ebbtide.model.power_words import entry_in_words
from ebbtide.model.prices import FREE, cost_in_words, price_typed
from ebbtide.model.references import references, renamed
from ebbtide.model.sentences.clauses import names_in
from ebbtide.model.sentences.reading import entry_from
from ebbtide.model.state import GAME_KEYS, Entity, State
from ebbtide.refusal import Refusal

# The columns that are exported, each with other headings that mean it. `Use` and `Worn` are the sentences of the power
# and the condition that have the item's own name.
_COLUMNS = {
    "Name": "item, item name",
    "Price": "cost, value, worth",
    "Use": "effect, when used, on use",
    "Worn": "while worn, passive",
    "Powers": "power, casts",
    "Conditions": "condition, gives",
    "Used Up": "consumable, consumed, single use",
    "Charges": "uses",
    "Damage": "dmg, damage dice, weapon damage",
    "Damage Type": "dmg type",
    "Range": "reach",
    "Tags": "tag, type, kind, category, keywords",
    "Text": "description, desc, notes, note, flavour, flavor",
}
# Read, but exported as part of the Price.
_CURRENCIES = {field.title(): f"{field} shells, {field} price" for field in ItemPrice.__struct_fields__}
_HEADINGS = {
    heading_key(heading): title
    for title, others in (_COLUMNS | _CURRENCIES).items()
    for heading in (title, *others.split(", "))
}
_CHARGES = re.compile(r"([0-9]{1,4})(?: *(?:charges?|uses?|x|×))? *(?:/|per |an? |each )? *(?:game )?([a-z ]*)")
_PROBLEMS_TOLD = 3


def items_table(state: State) -> list[list[str | int]]:
    """Return the headings, then a row for each item, oldest first."""
    rows = (_cells(state, item) for _, item in sorted(state.items.items()))
    table: list[list[str | int]] = [[*_COLUMNS]]
    return table + [[cleaned(row[title]) for title in _COLUMNS] for row in rows]


def _cells(state: State, item: Item) -> dict[str, str]:
    library, weapon = library_of(state), item.weapon
    power = library.power(item.name) if item.powers[:1] == (item.name,) else None
    condition = library.condition(item.name) if item.conditions[:1] == (item.name,) else None
    use, worn = (entry_in_words(one, state.party.games) if one else "" for one in (power, condition))
    return {
        "Name": item.name,
        "Price": cost_in_words(item.price),
        "Use": use,
        "Worn": worn,
        "Powers": joined(item.powers[bool(use) :]),
        "Conditions": joined(item.conditions[bool(worn) :]),
        "Used Up": "yes" * item.used_up,
        "Charges": f"{item.charges.count} per {item.charges.per}" if item.charges else "",
        "Damage": weapon.damage if weapon else "",
        "Damage Type": weapon.type if weapon else "",
        "Range": str(weapon.range) if weapon and weapon.range else "",
        "Tags": joined(item.tags),
        "Text": item.text,
    }


def is_of_items(grids: Sequence[Grid]) -> bool:
    """Say whether a file has a sheet with headings that only items have, and none for HP."""
    found = _best_heading(grids)
    titles = set(found[2].values()) if found else set()
    has_hp = found and any("hp" in heading_key(cell) for cell in found[1].cells)
    return not has_hp and not titles.isdisjoint(("Price", "Use", "Worn", "Used Up", "Charges"))


def plan_items(state: State, grids: Sequence[Grid]) -> Intake:
    """Add each row's item, or update the one of its name in the columns that the sheet has. It is all or nothing."""
    if not (found := _best_heading(grids)):
        raise Refusal(f"{grids[0].source} has no Name column. Nothing was imported.")
    grid, header, columns = found
    body = [row for row in grid.rows if row.number > header.number and row.cells != header.cells]
    skipped = [row for row in body if _is_no_item(row, columns)]
    if len(body) > limits.IMPORT_ROWS:
        raise too_many_rows(grid.source)
    planner = _Planner(state, grid.hides_errors)
    problems = [*filter(None, [grid.doubt]), *_repeated(header, columns)]
    for row in () if problems else body:
        try:
            if row in skipped:
                continue
            if len(row.cells) > header.width:
                raise Refusal(
                    "there are more cells than headings. Put quotation marks round text that holds a separator."
                )
            planner.take({title: row.cell(index) for index, title in columns.items()}, row.number)
        except Refusal as refusal:
            problems.append(f"{grid.row_name(row.number)}, {refusal}")
    if problems:
        more = f" And {counted(len(problems) - _PROBLEMS_TOLD, 'more problem')}." * (len(problems) > _PROBLEMS_TOLD)
        raise Refusal(f"{grid.source}, {' Also '.join(problems[:_PROBLEMS_TOLD])}{more} Nothing was imported.")
    notes = [f"{fate}: {some(names)}." for fate, names in planner.fates.items() if names]
    if unknown := [quoted(cell) for index, cell in enumerate(header.cells) if cell and index not in columns]:
        notes.append(f"Not imported: the unknown column{'s' * (len(unknown) > 1)} {some(unknown, 40)}.")
    if skipped:
        notes.append(f"Not imported: {some([grid.row_name(row.number) for row in skipped])}, taken for no item.")
    title = f"Import {counted(len(planner.fates['New'] + planner.fates['Updated']), 'item')} from {grid.source}"
    return Intake(state, title, tuple(planner.made), (*notes, *planner.notices, *grid.notes)).tried_out()


def _best_heading(grids: Sequence[Grid]) -> tuple[Grid, Row, dict[int, str]] | None:
    """Return the row, of any sheet, that names the most columns, with what each of its cells means."""
    found = (
        (grid, row, {at: title for at, cell in enumerate(row.cells) if (title := _title_for(cell))})
        for grid in grids
        for row in grid.rows[:TOP_ROWS]
    )
    return max((one for one in found if "Name" in one[2].values()), key=lambda one: len(one[2]), default=None)


def _is_no_item(row: Row, columns: dict[int, str]) -> bool:
    """Say whether a row only adds up the prices above it, or closes a block of code that the table was pasted in."""
    filled = {title: row.cell(at) for at, title in columns.items() if row.cell(at)}
    name = filled.pop("Name", "")
    return name == "```" or bool(LIKE_TOTALS.fullmatch(name) and filled.keys() <= {"Price", "Range", *_CURRENCIES})


def _title_for(heading: str) -> str:
    return _HEADINGS.get(heading_key(heading), "") if len(heading) <= limits.NAME else ""


def _repeated(header: Row, columns: dict[int, str]) -> Iterator[str]:
    for title in dict.fromkeys(columns.values()):
        if len(alike := [quoted(header.cell(at)) for at, one in columns.items() if one == title]) > 1:
            yield f"row {header.number}: {listed(alike)} both mean {title}. Keep one."


class _Planner:
    """Takes one row after another. With `skip_empty`, an empty cell erases nothing."""

    def __init__(self, state: State, skip_empty: bool) -> None:
        self.state, self.library, self.skip_empty = state, library_of(state), skip_empty
        self.names = {kind: list(names) for kind, names in names_in(state).items()}
        self.last_id = state.last_id
        self.made: list[Entity] = []
        self.notices: list[str] = []
        self.fates: dict[str, list[str]] = {"New": [], "Updated": [], "Unchanged": []}
        self._rows: dict[str, int] = {}
        self._added: set[tuple[type, str]] = set()
        self._conditions = {caseless(one.name): one.name for one in self.library.conditions.values()}

    def take(self, cells: dict[str, str], number: int) -> None:
        name = self._read("Name", cells["Name"])
        if not name:
            raise Refusal("Name: the name is missing.")
        if self._rows.setdefault(caseless(name), number) != number:
            raise Refusal(f"Name: {quoted(name)} is in row {self._rows[caseless(name)]} too.")
        before = self.library.item(name)
        shown = _cells(self.state, before or Item(0, name))
        # A cell that says what an export would say changes nothing, even where it could not say everything.
        changed = {
            title: text
            for title, text in cells.items()
            if title != "Name" and text != cleaned(shown.get(title, "-")) and (text or not self.skip_empty)
        }
        count = len(self.made)
        item = self._with_conditions(self._laid_over(before or Item(self._new_id(), name), shown, changed))
        check_entity(item)
        self.made += [item] * (item != before)
        self.fates["New" if before is None else "Updated" if len(self.made) > count else "Unchanged"].append(item.name)

    def _laid_over(self, item: Item, shown: dict[str, str], changed: dict[str, str]) -> Item:
        given = {title: self._read(title, text) for title, text in changed.items()}
        price = replace(
            given.get("Price", item.price), **{title.lower(): given[title] for title in _CURRENCIES if title in given}
        )
        old = item.weapon or WeaponDice("")
        weapon = WeaponDice(
            given.get("Damage", old.damage), given.get("Damage Type", old.type), given.get("Range", old.range)
        )
        return replace(
            item,
            text=given.get("Text", item.text),
            tags=tuple(given.get("Tags", item.tags)),
            price=price,
            powers=self._granted(item, Power, item.powers, shown["Use"], given.get("Use"), given.get("Powers")),
            conditions=self._granted(
                item, Condition, item.conditions, shown["Worn"], given.get("Worn"), given.get("Conditions")
            ),
            used_up=given.get("Used Up", item.used_up),
            charges=given.get("Charges", item.charges),
            weapon=weapon if weapon.damage else None,
        )

    def _granted(
        self, item: Item, kind: type, had: tuple[str, ...], was: str, sentence: str | None, others: list[str] | None
    ) -> tuple[str, ...]:
        """Return the names of its powers or its conditions: its own, if a sentence says one, and then the others."""
        if sentence:
            self._write(kind, item.name, sentence)
        own = (item.name,) if (was if sentence is None else sentence) else ()
        return tuple(dict.fromkeys((*own, *(had[bool(was) :] if others is None else others))))

    def _write(self, kind: type, name: str, sentence: str) -> None:
        before: Any = self.library.power(name) if kind is Power else self.library.condition(name)
        try:
            entry = entry_from(sentence, before or kind(self._new_id(), name), self.names, self.state.party.games)
        except Refusal as refusal:
            raise Refusal(f"{'Use' if kind is Power else 'Worn'}: {refusal}") from None
        self.names[kind.__name__.lower()].append(name)
        if kind is Condition:
            self._conditions[caseless(name)] = name
        if (entry := self._with_conditions(entry)) != before:
            self.made.append(entry)

    def _with_conditions(self, entry: Any) -> Any:
        """Return an entry with its conditions spelled as here, and add those that the library lacks."""
        named = [one for one in references(entry) if one.kind == "condition"]
        if any(caseless(one.name) not in self._conditions for one in named):
            _, needed, notices = with_its_conditions(self.state, entry)
            for one in needed:
                if (type(one), one.name) not in self._added and caseless(one.name) not in self._conditions:
                    self._added.add((type(one), one.name))
                    self.made.append(replace(one, id=self._new_id()))
                    self.notices += filter(None, [notices.get(one.name)])
                    if isinstance(one, Condition):
                        self._conditions[caseless(one.name)] = one.name
        return renamed(entry, lambda one: self._conditions[caseless(one.name)] if one.kind == "condition" else one.name)

    def _new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def _read(self, title: str, text: str) -> Any:
        try:
            if ERROR.fullmatch(text):
                raise Refusal(f"{quoted(text)} is a spreadsheet's error. Mend the formula, or type the value.")
            return self._value(
                title, "" if title not in ("Name", "Text") and (text in DASHES or says_none(text)) else text
            )
        except Refusal as refusal:
            raise Refusal(f"{title}: {refusal}") from None

    def _value(self, title: str, text: str) -> Any:
        rules = self.state.rules
        match title:
            case "Name" | "Damage Type":
                return Name().read(text, rules)
            case "Text" | "Use" | "Worn":
                return Text(limits.NOTES).read(text, rules)
            case "Price":
                return price_typed(text, GAME_KEYS) if text else FREE
            case "Powers":
                return [self._power(name) for name in Names().read(text, rules)]
            case "Conditions" | "Tags":
                return Names().read(text, rules)
            case "Used Up":
                return bool(text) and Tick().read(text, rules)
            case "Charges":
                return _charges(text)
            case "Damage":
                return text and Dice().read(text, rules)
        return Number(0).read(text, rules) if text else 0

    def _power(self, typed: str) -> str:
        if name := one_named(typed, self.names["power"]):
            return name
        raise Refusal(f"the library has no power called {quoted(typed)}. Add it first, or write it under Use.")


def _charges(text: str) -> Uses | None:
    """Read `2 per long rest`, `2/scene` or `3 a day`."""
    if text in ("", "0"):
        return None
    found = _CHARGES.fullmatch(" ".join(caseless(text).split()))
    said = {"day": "long rest", "fight": "scene", "encounter": "scene"}.get(found[2], found[2]) if found else ""
    if not found or not (per := next((one for one in PERIODS if one == said), None)):
        raise Refusal(f"{quoted(text)} is not so many for each {listed(PERIODS, 'or')}, such as '2 per long rest'.")
    return Uses(int(found[1]), per)
